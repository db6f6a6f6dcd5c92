"""How the fight looks from one ship. The autopilot learns of its opponents here, and nowhere else."""

from dataclasses import dataclass
from functools import cache

from bot.autopilot.batteries import Battery, battery
from bot.autopilot.setbacks import setback
from bot.rules.authority import player_sides
from bot.rules.combat.weapon_figures import rounds_left
from bot.rules.encounter import Encounter
from bot.rules.features.context import Context
from bot.rules.packs.amounts import Figure
from bot.rules.ships.sheet import Sheet
from bot.rules.ships.ship import Ship
from bot.rules.ships.weapons import Weapon
from bot.rules.terms import FRAMES, Size, score_for
from bot.rules.visibility.ship_view import ShipView
from bot.rules.visibility.view import View

# A mission target does no harm, and is what the fight is about: it ranks this far above its whole escort.
_PRIZE = 1.5
# Staying on the marked ship keeps Crosshairs and any position in use.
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
    is_escaping: bool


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


def size_up(view: View, at: Context, id_: int, *, shields_up: bool) -> Opponent:
    """`shields_up` is of the ship that looks."""
    encounter, own, seen = at.encounter, at.ship.sheet, view.sighting(id_)
    is_shielded = seen.shields_up
    if known := view.known(id_):
        sheet, stamina = known.sheet, float(known.hull + known.shields)
    else:
        # Tier cannot be seen, and a GM mostly matches it.
        sheet = likeness(seen.size, seen.speed, seen.sensors, is_shielded, own.tier)
        stamina = seen.hull_share * sheet.max_hull + sheet.max_shields
    return Opponent(
        seen,
        sheet,
        stamina,
        ours=battery(encounter, own, sheet, is_shielded),
        theirs=battery(encounter, sheet, own, shields_up),
        is_escaping=any(map(at.is_way_out, view.effects(id_))),
    )


class Situation:
    """Good for one decision."""

    def __init__(self, encounter: Encounter, ship: Ship) -> None:
        self.encounter, self.ship = encounter, ship
        self.view = View.of_side(encounter, ship.side)
        self._at = Context(encounter, ship)
        self._shields_up = self._at.shields_up
        self._foes: dict[int, Opponent] = {}
        self.foes = [self.foe(other.id) for other in encounter.opponents(ship)]
        self.targets = sorted((foe for foe in self.foes if not foe.seen.hidden), key=self._rank)
        """Those in sight, the most pressing first."""

    def against(self, foe: Opponent) -> Context:
        return Context(self.encounter, self.ship, self.encounter.ships[foe.seen.id])

    def foe(self, id_: int) -> Opponent:
        if id_ not in self._foes:
            self._foes[id_] = size_up(self.view, self._at, id_, shields_up=self._shields_up)
        return self._foes[id_]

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
        firepower = sum(
            battery(self.encounter, ship.sheet, foes[0].sheet, False).firepower for ship in friends
        )
        return firepower * sum(ship.hull + ship.shields for ship in friends) / theirs

    def is_loaded(self, weapon: int) -> bool:
        return (
            weapon not in self.ship.condition.rounds_fired or rounds_left(self._at.with_weapon(weapon)) != 0
        )

    @property
    def ways_out(self) -> list[int | None]:
        """The participants past which it is trying to escape."""
        return [effect.against for effect in self.ship.effects if self._at.is_way_out(effect)]

    @property
    def is_escaping(self) -> bool:
        return bool(self.ways_out)

    @property
    def crosshairs_share(self) -> float:
        """What the ship's own features and the table's add to its fire while it has Crosshairs."""
        ruleset, sheet = self._at.ruleset, self.ship.sheet

        def work_out() -> float:
            modifiers = (
                modifier for held in ruleset.of_sheet(sheet).held for modifier in held.feature.modifiers
            )
            wanted = (True, Figure("crosshairs"))
            return -setback(
                each for each in modifiers if any(wanted in need.condition.tests for need in each.needs)
            )

        return ruleset.remembered(("crosshairs share", sheet.design), work_out)

    @property
    def is_fleeing(self) -> bool:
        """It has begun to, or is beaten, or has nothing to fight with."""
        ship = self.ship
        if self.is_escaping:
            return True
        if not any(map(self.is_loaded, ship.sheet.fitted)):
            return bool(self.foes) and not self.open_objectives
        return ship.hull <= _BEATEN_HULL * ship.sheet.max_hull and self.odds() < _BEATEN_ODDS

    @property
    def is_chased(self) -> bool:
        """The players have an obstacle to get away through, and no fight that is worth staying for."""
        if not self.view.obstacles or not self.is_for_players or self.is_escort:
            return False
        return not self.foes or self.odds() < 1
