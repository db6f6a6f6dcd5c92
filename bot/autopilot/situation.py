"""How the fight looks from one ship. Little of it is worked out until a decision asks."""

from collections.abc import Iterator
from functools import cached_property
from operator import attrgetter

from bot.autopilot.batteries import battery
from bot.autopilot.briefs import brief_of
from bot.autopilot.doctrines import ward_of
from bot.autopilot.opponents import Opponent
from bot.rules.authority import player_sides
from bot.rules.combat.expected_damage import working_out_guns
from bot.rules.combat.weapon_figures import rounds_left
from bot.rules.encounter import Encounter
from bot.rules.features.context import Context
from bot.rules.missions.escapes import awaited_objective
from bot.rules.ships.ship import Ship
from bot.rules.visibility.view import View

_BEATEN_HULL = 1 / 3
_BEATEN_ODDS = 0.05
_NEARLY_DONE = 2


class Situation:
    """Good for one decision. Of an opposing `Ship`, it is to be asked only what anyone can see."""

    def __init__(self, encounter: Encounter, ship: Ship) -> None:
        self.encounter, self.ship, self.doctrine = encounter, ship, ship.doctrine
        self.at, self.brief = Context(encounter, ship), brief_of(encounter, ship.side)
        self._foes: dict[int, Opponent] = {}
        self._opposing: list[Ship] | None = None

    @property
    def opposing(self) -> list[Ship]:
        if self._opposing is None:
            ships, side = self.encounter.ships.values(), self.ship.side
            self._opposing = [other for other in ships if other.side != side and other.status == "fighting"]
        return self._opposing

    @cached_property
    def in_sight(self) -> list[Ship]:
        return [other for other in self.opposing if not other.hidden]

    @property
    def has_lost_sight(self) -> bool:
        """Of some opposing ship."""
        return any(map(attrgetter("hidden"), self.opposing))

    @cached_property
    def view(self) -> View:
        return View.of_side(self.encounter, self.ship.side)

    @cached_property
    def _shields_up(self) -> bool:
        return self.at.shields_up

    def sees(self, id_: int | None) -> Ship | None:
        """That ship, if it is one of those in sight."""
        other = self.encounter.ships.get(id_ or 0)
        return (
            other
            if other and other.side != self.ship.side and other.status == "fighting" and not other.hidden
            else None
        )

    def against(self, foe: Opponent) -> Context:
        return Context(self.encounter, self.ship, self.encounter.ships[foe.seen.id])

    def foe(self, id_: int) -> Opponent:
        if id_ not in self._foes:
            self._foes[id_] = Opponent(self.view, self.at, id_, against_shields=self._shields_up)
        return self._foes[id_]

    def sizing_up(self) -> Iterator[None]:
        """Work out, one at a time, the batteries that a decision may ask for all together."""
        encounter, own = self.encounter, self.ship.sheet
        foes = [self.foe(other.id) for other in self.opposing]
        yield
        for foe in {(foe.sheet.design, foe.shields_up): foe for foe in foes}.values():
            for crosshairs in (False, True):
                yield from working_out_guns(encounter, own, foe.sheet.size, crosshairs=crosshairs)
                yield from working_out_guns(encounter, foe.sheet, own.size, crosshairs=crosshairs)
                foe.ours_with(crosshairs=crosshairs)
                foe.theirs_with(crosshairs=crosshairs)
                yield
        for friend in self.friends if self._fighters else ():
            yield from working_out_guns(
                encounter, friend.sheet, self._fighters[0].sheet.size, crosshairs=False
            )
            self._firepower_of(friend)
            yield

    @property
    def threats(self) -> list[Ship]:
        """Those likely to fire at this ship. One that marks nothing is counted by whom it last fired at."""
        mine = (self.ship.id, None)
        return [
            other
            for other in self.opposing
            if (other.mark or other.this_round.target) in mine and other.kind != "target"
        ]

    @cached_property
    def attackers(self) -> list[Opponent]:
        return [self.foe(other.id) for other in self.threats]

    @cached_property
    def incoming(self) -> float:
        return sum(foe.theirs.firepower for foe in self.attackers)

    @cached_property
    def friends(self) -> list[Ship]:
        """This side's ships in the fight, this one among them."""
        side = self.ship.side
        return [
            ship for ship in self.encounter.ships.values() if ship.side == side and ship.status == "fighting"
        ]

    @cached_property
    def _fighters(self) -> list[Ship]:
        return [other for other in self.opposing if other.kind != "target"]

    @cached_property
    def player_sides(self) -> set[str]:
        return player_sides(self.encounter)

    @property
    def is_for_players(self) -> bool:
        return self.ship.side in self.player_sides

    @property
    def convoy(self) -> list[Ship]:
        """The friends that the fight is about keeping alive."""
        return [ship for ship in self.friends if ship.kind == "target" or ship.id in self.brief.wards]

    @property
    def open_objectives(self) -> list[int]:
        """The players' side works at any. Another side has only those that are decisive for it."""
        unmet = [objective.id for objective in self.encounter.objectives.values() if not objective.is_met]
        return unmet if not unmet or self.is_for_players else list(filter(self.is_decisive, unmet))

    def is_decisive(self, objective: int) -> bool:
        awaited = awaited_objective(self.encounter, self.ship)
        if objective in self.brief.objectives or (awaited and awaited.id == objective):
            return True
        return self.is_for_players and not self.brief.is_stated and (bool(self.convoy) or self.is_chased)

    def _firepower_of(self, friend: Ship) -> float:
        return battery(self.encounter, friend.sheet, self.foe(self._fighters[0].id).sheet, False).firepower

    @cached_property
    def odds(self) -> float:
        """This side's strength over the others', each as firepower times stamina: Lanchester's square law."""
        foes = [self.foe(other.id) for other in self._fighters]
        theirs = sum(foe.theirs.firepower for foe in foes) * sum(foe.stamina for foe in foes)
        if not theirs:
            return float("inf")
        friends = [ship for ship in self.friends if ship.kind != "target"]
        return (
            sum(map(self._firepower_of, friends)) * sum(ship.hull + ship.shields for ship in friends) / theirs
        )

    def is_loaded(self, weapon: int) -> bool:
        return weapon not in self.ship.condition.rounds_fired or rounds_left(self.at.with_weapon(weapon)) != 0

    @property
    def is_escaping(self) -> bool:
        return bool(self.ship.effects) and any(map(self.at.is_way_out, self.ship.effects))

    @property
    def is_fleeing(self) -> bool:
        """It has begun to, or has nothing to fight with, or is as hurt as its doctrine will bear."""
        ship = self.ship
        if self.is_escaping:
            return True
        if not any(map(self.is_loaded, ship.sheet.fitted)):
            return bool(self.opposing) and not self.open_objectives
        if self.doctrine == "flee when hurt":
            return 2 * ship.hull < ship.sheet.max_hull
        if ship.hull > _BEATEN_HULL * ship.sheet.max_hull or self.doctrine == "duellist":
            return False
        return not ward_of(self.encounter, ship) and self._has_few_friends and self.odds < _BEATEN_ODDS

    @property
    def _has_few_friends(self) -> bool:
        """One ship's wounds do not decide a fleet's fight."""
        return len(self.friends) <= max(3, len(self._fighters) // 2)

    @property
    def is_chased(self) -> bool:
        """The players have an obstacle to get away through, and no fight that is worth staying for."""
        if not self.encounter.obstacles or not self.is_for_players or self.brief.is_stated or self.convoy:
            return False
        return self.doctrine != "duellist" and (not self.opposing or self.odds < 1)

    @property
    def is_racing(self) -> bool:
        """It must escape before a clock runs out, and has no time to fight."""
        return self.brief.has_deadline and self.ship.id in self.brief.runners

    @property
    def is_leaving(self) -> bool:
        """It fights on while it has boarders on another ship, or its way out will be some time in coming."""
        ship, awaited = self.ship, awaited_objective(self.encounter, self.ship)
        is_far_off = awaited is not None and awaited.steps - awaited.progress > _NEARLY_DONE
        if (is_far_off and not self.is_racing) or ship.id in self.encounter.boardings:
            return False
        return (
            self.is_fleeing or ship.id in self.brief.runners or (self.is_chased and not self.open_objectives)
        )
