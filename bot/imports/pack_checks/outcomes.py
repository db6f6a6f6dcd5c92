"""Rolls and outcomes that could not be played."""

from bot.imports.faults import Place
from bot.imports.pack_checks.misfits import has_target
from bot.imports.pack_checks.modifiers import ModifierChecks
from bot.imports.pack_checks.names import Found, Names, unknown
from bot.rules.names import key_of
from bot.rules.packs.feature import Feature
from bot.rules.packs.parts import VERBS, Outcome, Test
from bot.rules.text import listed

MAX_NESTING = 4

_OF_A_WEAPON = ("on a shot", "fires", "hits", "misses", "critical hit", "deals damage")
_ON_STRIKING = ("hits", "critical hit", "deals damage")
_ONLY_IN_PACKS = ("probe", "search", "sweep", "progress", "surrender", "destroy", "gain initiative")
_QUALIFIERS = {
    "type": ("damage",),
    "half": ("damage",),
    "what": ("mend", "damage"),
    "edge": ("damage", "mend"),
    "says": ("damage", "mend"),
    "notable": ("damage", "mend"),
    "add": ("counter",),
    "draws": ("counter",),
    "becomes": ("counter",),
    "n": ("grant",),
    "rounds": ("grant",),
    "until": ("grant",),
    "success": ("roll",),
    "failure": ("roll",),
}


class OutcomeChecks:
    def __init__(self, names: Names, modifiers: ModifierChecks, *, of_a_ship: bool) -> None:
        self._names, self._modifiers, self._of_a_ship = names, modifiers, of_a_ship

    def roll(self, at: Place, test: Test, feature: Feature) -> Found:
        if len([kind for kind in ("check", "save", "target_save", "dice") if getattr(test, kind)]) != 1:
            yield at, "a roll has one of check, save, target_save and dice"
        elif (test.dc and test.versus) or (
            test.versus and not (test.check or (test.dice and test.versus in ("defense", "hull")))
        ):
            yield (*at, "versus"), "versus is for a check, in place of its dc"
        elif not (
            test.dc
            or test.versus
            or test.check in ("search", "objective")
            or any(each.do in ("hide", "search", "sweep") for each in feature.outcomes)
        ):
            yield (*at, "dc"), "this is missing. Add it"
        if (test.target_save or test.versus not in (None, "passive scan")) and not has_target(feature):
            yield at, 'nobody is there to roll against. Add target = "enemy", or a group such as "markers"'
        if test.check == "objective" and feature.target != "objective":
            yield at, 'add target = "objective"'
        yield from self._names.amount((*at, "dc"), test.dc, dice=False)
        yield from self._names.amount((*at, "dice"), test.dice, dice=True)
        yield from self._names.needs((*at, "unless"), test.unless)
        for index, modifier in enumerate(test.modifiers):
            yield from self._modifiers.modifier((*at, "modifiers", index), modifier, in_a_roll=True)

    def outcomes(
        self, at: Place, outcomes: tuple[Outcome, ...], feature: Feature, depth: int, *, directed: bool
    ) -> Found:
        for index, outcome in enumerate(outcomes):
            place = (*at, index)
            if depth > MAX_NESTING:
                yield place, f"outcomes go at most {MAX_NESTING} deep"
                return
            yield from self._outcome(place, outcome, feature, directed=directed or outcome.to is not None)
            inner = directed or outcome.to is not None or bool(outcome.roll and outcome.roll.target_save)
            for field in ("one_of", "then", "success", "failure"):
                yield from self.outcomes(
                    (*place, field), getattr(outcome, field), feature, depth + 1, directed=inner
                )

    def _outcome(self, at: Place, outcome: Outcome, feature: Feature, *, directed: bool) -> Found:
        verbs = [verb for verb in VERBS if getattr(outcome, verb)]
        if len(verbs) != 1:
            yield (
                at,
                f"give each of {listed(verbs)} its own braces"
                if verbs
                else f"say what happens, with {listed(VERBS, 'or')}",
            )
            return
        for field, fitting in _QUALIFIERS.items():
            if field in outcome.model_fields_set and verbs[0] not in fitting:
                yield (*at, field), f"this goes with {listed(fitting, 'or')}, and not with {verbs[0]}"
        if outcome.to == "their weapon" and not outcome.grant:
            yield (*at, "to"), "only an effect is granted to a weapon"
        if outcome.to in ("target", "their weapon") and not has_target(feature):
            yield (*at, "to"), 'this has no target. Add target = "enemy" or "ally" to the feature'
        if outcome.to == "weapon" and not (
            outcome.grant and (feature.kind in ("property", "effect") or feature.when in _OF_A_WEAPON)
        ):
            yield (*at, "to"), "only an effect is granted to a weapon, and only by a property or a shot"
        if outcome.damage and not directed and has_target(feature):
            yield at, 'say who takes it: to = "target" or to = "self"'
        if (outcome.grant or outcome.worsen) and not directed and feature.when in _ON_STRIKING:
            yield at, 'say who gets it: to = "target" for the ship that was hit, or to = "self"'
        if outcome.do in ("surrender", "destroy") and not outcome.to and has_target(feature):
            yield at, 'say who surrenders or is destroyed: to = "target" or to = "self"'
        if self._of_a_ship and outcome.do in _ONLY_IN_PACKS:
            yield (*at, "do"), "only a pack that the GM has chosen can do this, and not a ship's own feature"
        yield from self._named(at, outcome, feature)
        yield from self._names.needs((*at, "needs"), outcome.needs)
        for field in ("damage", "mend", "add", "becomes", "n"):
            yield from self._names.amount((*at, field), getattr(outcome, field), dice=True)
        yield from self._names.amount((*at, "rounds"), outcome.rounds, dice=False)
        if outcome.fire:
            yield from self._names.needs((*at, "fire"), outcome.fire.needs)
        if outcome.roll:
            yield from self.roll((*at, "roll"), outcome.roll, feature)

    def _named(self, at: Place, outcome: Outcome, feature: Feature) -> Found:
        for field in ("grant", "end"):
            if name := getattr(outcome, field):
                yield from self._names.effect((*at, field), name)
        if outcome.play and key_of(outcome.play) not in (playable := self._names.ruleset.playable):
            yield (
                (*at, "play"),
                unknown(outcome.play, (each.name for each in playable.values()), "feature to play"),
            )
        elif outcome.play and self._of_a_ship:
            yield (
                (*at, "play"),
                "only a pack that the GM has chosen can do this, and not a ship's own feature",
            )
        if outcome.counter and key_of(outcome.counter) not in self._names.counters:
            yield (*at, "counter"), unknown(outcome.counter, self._names.counters, "counter")
        systems = (
            *map(key_of, self._names.ruleset.systems),
            "random",
            *(("chosen",) if feature.target == "system" else ()),
        )
        for field in ("worsen", "repair"):
            if (name := getattr(outcome, field)) and key_of(name) not in systems:
                yield (*at, field), unknown(name, systems, "system")
