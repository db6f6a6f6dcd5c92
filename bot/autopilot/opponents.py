"""An opposing ship as one of the autopilot's knows it. Nothing else reads an opponent's figures."""

from functools import cache

from bot.autopilot.batteries import Battery, battery
from bot.rules.features.context import Context
from bot.rules.ships.condition import Condition
from bot.rules.ships.sheet import Sheet
from bot.rules.ships.ship import Ship
from bot.rules.ships.weapons import Weapon
from bot.rules.terms import Size, score_for
from bot.rules.visibility.view import View

_USUAL_GUNS: dict[Size, str] = {"tiny": "1d4", "huge": "3d10", "gargantuan": "3d10"}


@cache
def likeness(size: Size, speed: int, sensors: int, shields_up: bool, tier: int) -> Sheet:
    """An ordinary ship that looks like this from outside."""
    return Sheet(
        name="Likeness",
        size=size,
        tier=tier,
        shield="quick-charge" if shields_up else "none",
        abilities={"str": 14, "dex": score_for(speed), "con": 12, "wis": score_for(sensors)},
        weapons=(Weapon(name="Gun", damage=_USUAL_GUNS.get(size, "1d10")),) * 3,
    )


class Opponent:
    def __init__(self, view: View, at: Context, id_: int, *, against_shields: bool) -> None:
        """`at` is of the ship that looks, and so is `against_shields`."""
        self._view, self._at, self._against_shields = view, at, against_shields
        self.seen = seen = view.sighting(id_)
        self.shields_up = seen.shields_up
        self.is_known = view.knows(id_)
        self.sheet: Sheet
        """Its own where this side may read it, and otherwise a guess."""
        self.stamina: float
        """Its Hull and shields together."""
        if known := view.known(id_):
            self.sheet, self.stamina = known.sheet, known.hull + known.shields
        else:
            # Tier cannot be seen, and a GM mostly matches it.
            self.sheet = likeness(seen.size, seen.speed, seen.sensors, self.shields_up, at.ship.sheet.tier)
            self.stamina = seen.hull_share * self.sheet.max_hull + self.sheet.max_shields
        self.is_in_crosshairs = id_ in at.ship.crosshairs
        self.has_crosshairs = at.ship.id in seen.crosshairs
        """On the ship that looks."""
        self._ours: dict[bool, Battery] = {}
        self._theirs: dict[bool, Battery] = {}

    def as_seen(self) -> Ship:
        """Something to line a shot up against, which holds nothing that this side may not know."""
        seen = self.seen
        return self._view.known(seen.id) or Ship(
            seen.id,
            seen.name,
            self.sheet,
            seen.side,
            seen.kind,
            status=seen.status,
            condition=Condition(round((1 - seen.hull_share) * self.sheet.max_hull), systems=seen.systems),
            mark=seen.mark,
            crosshairs=seen.crosshairs,
            effects=[effect for effect in self._view.effects(seen.id) if not effect.definition],
        )

    def has(self, effect_name: str) -> bool:
        return any(effect.name == effect_name for effect in self._view.effects(self.seen.id))

    def ours_with(self, *, crosshairs: bool) -> Battery:
        if crosshairs not in self._ours:
            at = self._at
            self._ours[crosshairs] = battery(
                at.encounter, at.ship.sheet, self.sheet, self.shields_up, crosshairs
            )
        return self._ours[crosshairs]

    def theirs_with(self, *, crosshairs: bool) -> Battery:
        if crosshairs not in self._theirs:
            at, shielded = self._at, self._against_shields
            self._theirs[crosshairs] = battery(at.encounter, self.sheet, at.ship.sheet, shielded, crosshairs)
        return self._theirs[crosshairs]

    @property
    def ours(self) -> Battery:
        """This ship's weapons against it, as things stand."""
        return self._ours.get(self.is_in_crosshairs) or self.ours_with(crosshairs=self.is_in_crosshairs)

    @property
    def theirs(self) -> Battery:
        return self._theirs.get(self.has_crosshairs) or self.theirs_with(crosshairs=self.has_crosshairs)

    @property
    def our_gain(self) -> float:
        """What Crosshairs on it add to a round of this ship's fire."""
        return self.ours_with(crosshairs=True).firepower - self.ours_with(crosshairs=False).firepower

    @property
    def their_gain(self) -> float:
        return self.theirs_with(crosshairs=True).firepower - self.theirs_with(crosshairs=False).firepower

    @property
    def rounds_left(self) -> float:
        """Under this ship's fire alone."""
        return self.stamina / (self.ours.firepower + 0.1)

    @property
    def is_escaping(self) -> bool:
        return any(map(self._at.is_way_out, self._view.effects(self.seen.id)))
