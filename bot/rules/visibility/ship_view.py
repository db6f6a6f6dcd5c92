"""A ship as one audience sees it."""

import re

from bot.rules.encounter import Encounter
from bot.rules.features import counters
from bot.rules.features.context import Context
from bot.rules.features.effects import Effect
from bot.rules.missions.boarding import ground_words, party_of, waits_for_recall
from bot.rules.missions.clocks import arrival_words
from bot.rules.missions.escapes import awaited_objective, needs_words
from bot.rules.packs.feature import Feature
from bot.rules.packs.parts import Modifier
from bot.rules.packs.ruleset import Ruleset
from bot.rules.packs.wording import modifier_words
from bot.rules.ships.ship import Ship
from bot.rules.text import clip, counted
from bot.rules.visibility.events import Secret, hull_band, hull_of, shields_of

_N = re.compile(r"\bn\b")
"""In an amount, the number that the effect was given with."""


class ShipView:
    """What takes work is worked out when it is asked for, as most cards show little of most ships."""

    def __init__(self, encounter: Encounter, ship: Ship, name: str, *, known: bool) -> None:
        """`known` says whether the audience may read its sheet."""
        self._at, self._known, sheet = Context(encounter, ship), known, ship.sheet
        self.id, self.name, self.side = ship.id, name, ship.side
        self.kind, self.status = ship.kind, ship.status
        self.size, self.speed, self.sensors = sheet.size, sheet.speed, sheet.sensors
        self.systems, self.exposed = ship.condition.systems, ship.exposed
        self.mark, self.crosshairs = ship.mark, ship.crosshairs
        self.hidden, self.lurking = ship.hidden is not None, ship.lurking
        self.has_player = ship.aboard.has_player

    def _read(self, secret: Secret) -> str:
        return secret.words if self._known else secret.instead

    @property
    def initiative(self) -> int:
        return self._at.encounter.initiative(self._at.ship)

    @property
    def hull(self) -> str:
        return self._read(hull_of(self._at.ship))

    @property
    def hull_share(self) -> float:
        ship = self._at.ship
        return hull_share(ship.hull, ship.sheet.max_hull, known=self._known)

    @property
    def shields(self) -> str:
        return self._read(shields_of(self._at.ship, self.shields_up))

    @property
    def shields_share(self) -> float | None:
        ship = self._at.ship
        return ship.shields / ship.sheet.max_shields if self._known and ship.sheet.max_shields else None

    @property
    def shields_up(self) -> bool:
        return self._at.shields_up

    @property
    def defense(self) -> int | None:
        return self._at.defense if self._known else None

    @property
    def all_systems(self) -> tuple[str, ...]:
        return self._at.systems

    @property
    def waits_for_recall(self) -> bool:
        return self._known and waits_for_recall(self._at.encounter, self._at.ship)

    @property
    def pursuer(self) -> int | None:
        """Whom it must outrun, once it has begun an escape."""
        at = self._at
        is_escaping = any(at.is_way_out(each) for each in at.ship.effects if self._known or not each.private)
        return at.pursuer.id if is_escaping and at.pursuer else None

    @property
    def way_out(self) -> str:
        """What an escape would take as things stand, to follow “must”."""
        at = self._at
        waits_for = awaited_objective(at.encounter, at.ship)
        return needs_words(at.pursuer, waits_for, usual="gain Crosshairs on anything")

    @property
    def mission_notes(self) -> list[str]:
        """Of its wave, its escape and any boarding. Only the GM is ever shown a ship of a wave."""
        encounter, ship = self._at.encounter, self._at.ship
        notes = [f"must {self.way_out}"] if ship.effects and self.pursuer else []
        if arrival := encounter.waves.get(ship.id):
            notes.append(f"comes {arrival_words(encounter, arrival)}")
        for sender, boarding in encounter.boardings.items():
            if sender == ship.id:
                party = counted(len(party_of(encounter, ship)), "boarder")
                notes.append(f"{party} on {encounter.ships[boarding.target].name}")
            elif boarding.target == ship.id:
                notes.append(f"boarded by {encounter.ships[sender].name}, {ground_words(boarding, ship)}")
        return notes + ([f"boarded by {ship.boarded_by}"] if ship.boarded_by else [])

    @property
    def effects(self) -> list[str]:
        """Its effects and counters, in words."""
        at, known, ruleset = self._at, self._known, self._at.ruleset
        words = [
            effect_label(at.encounter, ruleset, effect, known=known)
            for effect in at.ship.effects
            if known or not effect.private
        ]
        for key in counters.held_by(at):
            counter = ruleset.counters[key][1]
            if counter.quiet or (not known and ruleset.is_secret(key)):
                continue
            # One that stands at 0, where it began, would only be clutter.
            if counters.value(at, key) or (counter.start != "0" and counters.maximum(at, key) != 0):
                words.append(counters.label(at, key))
        return words


def hull_share(hull: int, maximum: int, *, known: bool) -> float:
    return hull / maximum if known else hull_band(hull, maximum)[1]


def sheet_effects(at: Context, *, shared: bool) -> list[str]:
    """A sheet that is shared reaches people who may not read it, so it names no private one."""
    return [
        effect_label(at.encounter, at.ruleset, each, known=True)
        for each in at.ship.effects
        if not (shared and each.private)
    ]


def effect_label(encounter: Encounter, ruleset: Ruleset, effect: Effect, *, known: bool) -> str:
    """The amounts of the table's rules are everyone's to know; those of any other, its readers'."""
    if known and effect.definition:
        amounts = _amounts(effect.definition, ruleset, once=effect.once)
    else:
        feature = ruleset.grantable.get(effect.feature)
        amounts = ruleset.remembered(
            ("amounts", effect.feature, effect.once),
            lambda: _amounts(feature, ruleset, once=effect.once) if feature else [],
        )
    amounts = [_N.sub(str(effect.n) if known else "?", each) for each in amounts]
    left = effect.last_round and effect.last_round - max(1, encounter.round) + 1
    time = [] if not left else ["this round"] if left == 1 else [f"{left} rounds left"]
    name = effect.name + (f" on {encounter.participant(effect.against).name}" if effect.against else "")
    return f"{name} ({clip(', '.join(amounts + time), 90)})" if amounts or time else name


def _amounts(feature: Feature, ruleset: Ruleset, *, once: bool) -> list[str]:
    """A ban on what others do is told to them when they try."""
    if feature.says and any(each.needs for each in feature.modifiers):
        # A condition reads badly when it is worded from its keys.
        return [feature.says.removesuffix(".")]
    told = (each for each in feature.modifiers if each.on or not each.ban)
    return [_briefly(each, ruleset, once=once) for each in told][:2]


def _briefly(modifier: Modifier, ruleset: Ruleset, *, once: bool) -> str:
    """A label has no room for a condition of several parts, which /rules gives."""
    tests = [is_wanted for need in modifier.needs for is_wanted, _ in need.condition.tests]
    if len(tests) < 2:
        return modifier_words(modifier, ruleset, once=once)
    words = modifier_words(modifier.model_copy(update={"needs": ()}), ruleset, once=once)
    # One that only names exceptions holds as a rule.
    return f"{words} at times" if any(tests) else words
