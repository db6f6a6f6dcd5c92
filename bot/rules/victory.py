"""Who has won. The summary and the forecast both ask here."""

from typing import Literal, NamedTuple

from bot.rules.authority import player_sides
from bot.rules.encounter import Encounter
from bot.rules.ships.ship import ALLIES, Ship

_LOST = ("disabled", "destroyed", "surrendered", "captured")


class Verdict(NamedTuple):
    players: str
    """The players' side, or the first of them."""
    winner: str | None = None
    by: Literal["last side", "objectives", "getaway"] | None = None
    lost_convoys: tuple[str, ...] = ()
    """The sides that have lost half of their mission targets, and with them the fight."""
    is_over: bool = False


def judge(encounter: Encounter) -> Verdict:
    """The last side in the fight wins. The players also win by doing what they came for."""
    ships = [ship for ship in encounter.ships.values() if ship.status != "removed"]
    with_players = player_sides(encounter)
    players = min((ship.side for ship in ships), key=lambda side: side not in with_players, default=ALLIES)
    convoys: dict[str, list[Ship]] = {}
    for ship in ships:
        if ship.kind == "target":
            convoys.setdefault(ship.side, []).append(ship)
    lost = tuple(
        side
        for side, convoy in convoys.items()
        if 2 * sum(ship.status in _LOST for ship in convoy) >= len(convoy)
    )
    standing = [side for side in encounter.standing_sides if side not in lost]
    opposed = len({ship.side for ship in ships}) > 1

    runners = [ship for ship in ships if (ship.side, ship.kind) == (players, "full")]
    through = sum(ship.broke_through and ship.status == "escaped" for ship in runners)
    if (
        players not in convoys
        and 2 * through > len(runners)
        and all(ship.status != "fighting" for ship in runners)
    ):
        return Verdict(players, players, "getaway", lost, is_over=True)
    decisive = players in convoys or not (opposed or encounter.obstacles)
    objectives = encounter.objectives.values()
    if decisive and players in standing and objectives and all(objective.is_met for objective in objectives):
        return Verdict(players, players, "objectives", lost, is_over=True)
    if opposed and len(standing) == 1:
        return Verdict(players, standing[0], "last side", lost, is_over=True)
    return Verdict(players, lost_convoys=lost, is_over=not standing)
