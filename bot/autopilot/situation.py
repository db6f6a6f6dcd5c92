"""How the fight looks from one ship. The autopilot learns of its opponents here, and nowhere else."""

from dataclasses import dataclass
from functools import cache

from bot.autopilot.expected_damage import Battery, battery
from bot.rules.encounter import Encounter
from bot.rules.features.effects import ESCAPE
from bot.rules.ships.sheet import Sheet
from bot.rules.ships.ship import Ship
from bot.rules.ships.weapons import Weapon
from bot.rules.terms import FRAMES, Size, score_for
from bot.rules.visibility.view import ShipView, View, player_sides

# A mission target does no harm, and is what the fight is about: it ranks this far above its whole escort.
_PRIZE = 1.5
# Staying on the marked ship keeps Crosshairs and Gain Traction in use.
_LOYALTY = 1.3
_BEATEN_HULL = 1 / 3
_BEATEN_ODDS = 0.05


@dataclass(slots=True)
class Opponent:
    seen: ShipView
    sheet: Sheet
    """Its own where this side may read it, and otherwise a guess."""
    stamina: float
    """Its Hull and shields together."""
    ours: Battery
    """This ship's weapons against it."""
    theirs: Battery


@cache
def likeness(size: Size, speed: int, sensors: int, shields_up: bool, tier: int) -> Sheet:
    """An ordinary ship that looks like this from outside."""
    capital = FRAMES[size].rank >= FRAMES["huge"].rank
    return Sheet(
        name="Likeness",
        size=size,
        tier=tier,
        shield="quick-charge" if shields_up else "none",
        abilities={"str": 14, "dex": score_for(speed), "con": 12, "wis": score_for(sensors)},
        weapons=(Weapon(name="Gun", damage="3d10" if capital else "1d10"),) * 3,
    )


class Situation:
    """Good for one decision."""

    def __init__(self, encounter: Encounter, ship: Ship) -> None:
        self.encounter, self.ship = encounter, ship
        self.view = View.of_side(encounter, ship.side)
        self._shields_up = encounter.shields_up(ship)
        self.foes = [self.foe(other.id) for other in encounter.opponents(ship)]
        self.targets = sorted((foe for foe in self.foes if not foe.seen.hidden), key=self._rank)
        """Those in sight, the most pressing first."""

    def foe(self, id_: int) -> Opponent:
        own, seen = self.ship.sheet, self.view.sighting(id_)
        if known := self.view.known(id_):
            sheet, stamina = known.sheet, float(known.hull + known.shields)
        else:
            # Tier cannot be seen, and a GM mostly matches it.
            sheet = likeness(seen.size, seen.speed, seen.sensors, seen.shields_up, own.tier)
            stamina = seen.hull_share * sheet.max_hull + sheet.max_shields
        return Opponent(
            seen, sheet, stamina, battery(own, sheet, seen.shields_up), battery(sheet, own, self._shields_up)
        )

    def _rank(self, foe: Opponent) -> float:
        """The harm that is ended by each round spent shooting at it, negated to sort first."""
        threat = foe.theirs.firepower + 1
        if foe.seen.kind == "target":
            escort = (other for other in self.foes if other.seen.kind != "target")
            threat = _PRIZE * (sum(other.theirs.firepower for other in escort) + 1)
        loyalty = _LOYALTY if foe.seen.id == self.ship.mark else 1
        return -loyalty * threat * (foe.ours.firepower + 0.1) / max(1, foe.stamina)

    @property
    def attackers(self) -> list[Opponent]:
        """Those likely to fire at this ship."""
        mine = (self.ship.id, None)
        return [foe for foe in self.foes if foe.seen.kind != "target" and foe.seen.mark in mine]

    @property
    def incoming(self) -> float:
        return sum(foe.theirs.firepower for foe in self.attackers)

    @property
    def friends(self) -> list[Ship]:
        """This side's ships in the fight, this one among them."""
        side = self.ship.side
        return [
            ship for ship in self.encounter.ships.values() if (ship.side, ship.status) == (side, "fighting")
        ]

    @property
    def is_for_players(self) -> bool:
        return self.ship.side in player_sides(self.encounter)

    @property
    def is_escort(self) -> bool:
        return any(ship.kind == "target" for ship in self.friends)

    @property
    def open_objectives(self) -> list[int]:
        objectives = self.view.objectives.values()
        unmet = [objective.id for objective in objectives if not objective.is_met]
        return unmet if unmet and self.is_for_players else []

    def odds(self) -> float:
        """This side's strength over the others', each as firepower times stamina: Lanchester's square law."""
        foes = [foe for foe in self.foes if foe.seen.kind != "target"]
        theirs = sum(foe.theirs.firepower for foe in foes) * sum(foe.stamina for foe in foes)
        if not theirs:
            return float("inf")
        friends = [ship for ship in self.friends if ship.kind != "target"]
        firepower = sum(battery(ship.sheet, foes[0].sheet, False).firepower for ship in friends)
        return firepower * sum(ship.hull + ship.shields for ship in friends) / theirs

    @property
    def is_fleeing(self) -> bool:
        """It has begun to, or is beaten, or has nothing to fight with."""
        ship = self.ship
        if any(effect.name == ESCAPE for effect in ship.effects):
            return True
        if not any(ship.rounds_left(index) != 0 for index in range(len(ship.sheet.weapons))):
            return bool(self.foes) and not self.open_objectives
        return ship.hull <= _BEATEN_HULL * ship.sheet.max_hull and self.odds() < _BEATEN_ODDS

    @property
    def is_chased(self) -> bool:
        """The players have an obstacle to get away through, and no fight that is worth staying for."""
        if not self.view.obstacles or not self.is_for_players or self.is_escort:
            return False
        return not self.foes or self.odds() < 1
