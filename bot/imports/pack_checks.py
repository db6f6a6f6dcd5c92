"""What is wrong with a pack of the right shape: names that lead nowhere, and keys that would do nothing."""

from collections import Counter as Tally
from collections.abc import Iterable, Iterator
from typing import cast

from bot.imports.faults import Faults, Place, quoted
from bot.rules.features.amounts import Figure, figures_in, parse_amount
from bot.rules.features.counters import SHEET_COUNTERS
from bot.rules.features.figures import DICE_FIGURES, FIGURES
from bot.rules.features.model import (
    VERBS,
    Counter,
    Definition,
    Feature,
    Kind,
    Modifier,
    Need,
    Outcome,
    System,
    Test,
)
from bot.rules.features.packs import Features
from bot.rules.features.ruleset import Ruleset, core_rules
from bot.rules.features.tags import D20_ROLLS, DAMAGE, KINDS, NUMBERS, PERMISSIONS, TAGS, WITH_DICE
from bot.rules.names import key_of, nearest
from bot.rules.text import listed

MAX_NESTING = 4
# Of modifiers and their figures on one kind of roll: each is weighed again for every entry of every menu.
MAX_ON_ONE_ROLL = 150

_SURELY_MEANT = 92
_WITH_NO_OTHER_SHIP = ("encounter starts", "round starts", "turn starts", "turn ends", "counter changes")
_OF_A_WEAPON = ("on a shot", "fires", "hits", "misses", "critical hit")
_TELLING = ("probe", "search", "sweep", "progress")
_QUALIFIERS = {
    "type": ("damage",),
    "half": ("damage",),
    "what": ("mend", "damage"),
    "edge": ("damage", "mend"),
    "says": ("damage", "mend"),
    "notable": ("damage", "mend"),
    "add": ("counter",),
    "becomes": ("counter",),
    "n": ("grant",),
    "success": ("roll",),
    "failure": ("roll",),
}
_FITS = {
    "bonus": (*D20_ROLLS, *DAMAGE, *WITH_DICE, *NUMBERS),
    "becomes": ("defense", "ram damage", "shots", "save dc", "magazine", "regeneration"),
    "edge": (*D20_ROLLS, *DAMAGE, "mending"),
    "fails": D20_ROLLS,
    "wins_ties": ("contest",),
    "ban": (*PERMISSIONS, *KINDS, *DAMAGE),
    "resist": DAMAGE,
    "cost": KINDS,
    "equips": tuple(tag for tag in D20_ROLLS if "attack" not in tag),
    "ability": D20_ROLLS,
}
_ON_A_FEATURE = ("bonus", "edge", "fails", "ban", "cost")
_AGAINST = (*D20_ROLLS, *DAMAGE, "critical range", "hiding")

Found = Iterator[tuple[Place, str]]


def faults_of(features: Features, ruleset: Ruleset, earlier: Ruleset, *, of_a_ship: bool = False) -> Faults:
    """`ruleset` has these features laid over the `earlier` one."""
    checker = _Checker(ruleset, earlier, of_a_ship)
    faults: Faults = {}
    for kind, name, entry in features.entries():
        for place, problem in checker.entry(kind, name, entry):
            faults.setdefault((kind, name, *place), problem)
    return faults | dict(checker.weight())


def _near(word: str, known: Iterable[str], what: str) -> str:
    near = nearest(word, known, limit=1)
    return f"there is no {what} called {quoted(word)}" + (f". The nearest is “{near[0]}”" if near else "")


def _misspelt(key: str, kind: str) -> Found:
    """A slip in a built-in name would make a new feature, and leave the old one as it was."""
    built_in = core_rules().names(kind)
    for meant in nearest(key, built_in, limit=1, least=_SURELY_MEANT):
        if abs(len(meant) - len(key)) < 2:
            advice = f"Spell it so to change that {kind}, or give a new one a name less like it"
            yield (), f"this is nearly “{built_in[meant]}”. {advice}"


class _Checker:
    def __init__(self, ruleset: Ruleset, earlier: Ruleset, of_a_ship: bool) -> None:
        self._ruleset, self._earlier, self._of_a_ship = ruleset, earlier, of_a_ship
        self._effects = {feature.key: feature for feature in ruleset.grantable.values()}
        self._chosen = {feature.key for feature in ruleset.everything if feature.timing} | set(
            core_rules().features["gambit"]
        )
        self._counters = {*ruleset.counters, *SHEET_COUNTERS}
        self._seen = {
            *(key for key, figure in FIGURES.items() if figure.public),
            *(f"{key_of(system)} damage" for system in ruleset.systems),
            *(key for key, (_, counter) in ruleset.counters.items() if not counter.private),
            *(key for key, effect in self._effects.items() if not effect.is_private),
        }
        self._figures = {
            *self._seen,
            *FIGURES,
            *self._counters,
            *self._effects,
            *ruleset.features["property"],
        }
        self._weights: Tally[str] = Tally()

    def entry(self, kind: str, name: str, entry: Definition | System | Counter) -> Found:
        key, known = key_of(name), self._earlier.names(kind)
        if self._of_a_ship and key in known:
            yield (), "the table's rules have this, and a ship cannot change them. Give it another name"
        elif entry.remove:
            if key not in known:
                yield (), _near(name, known, f"{kind} to remove")
        elif isinstance(entry, Counter):
            if key in FIGURES:
                yield (), "that is the name of a built-in figure. Give it another"
            for field in ("start", "max"):
                yield from self._amount((field,), getattr(entry, field), dice=False, only=FIGURES)
        elif isinstance(entry, System):
            for level in ("damaged", "major"):
                yield from self._feature((level,), Feature.of(name, "system", getattr(entry, level)))
        else:
            if key not in known and kind in ("gambit", "action"):
                yield from _misspelt(key, kind)
            if feature := self._ruleset.features[cast(Kind, kind)].get(key):
                yield from self._feature((), feature)

    def weight(self) -> Found:
        for tag, weight in self._weights.items():
            if weight > MAX_ON_ONE_ROLL:
                yield (
                    (),
                    f"the modifiers on {quoted(tag)} and their conditions come to {weight:,} parts, "
                    f"and the most is {MAX_ON_ONE_ROLL}",
                )

    def _feature(self, at: Place, feature: Feature) -> Found:
        for field, problem in self._misfits(feature):
            yield (*at, field), problem
        for field in ("needs", "warns"):
            yield from self._needs((*at, field), getattr(feature, field))
        for field in ("modifiers", "gives"):
            for index, modifier in enumerate(getattr(feature, field)):
                yield from self._modifier(
                    (*at, field, index), modifier, feature.needs if not feature.timing else ()
                )
        for index, name in enumerate(feature.includes):
            yield from self._effect((*at, "includes", index), name)
        for name, amount in feature.spend.items():
            if key_of(name) not in self._counters:
                yield (*at, "spend"), _near(name, self._counters, "counter")
            yield from self._amount((*at, "spend"), amount, dice=False)
        yield from self._amount((*at, "uses"), feature.uses, dice=False)
        yield from self._amount((*at, "mode"), feature.mode.ammunition if feature.mode else None, dice=False)
        if feature.roll:
            yield from self._test((*at, "roll"), feature.roll, feature)
        to_target = feature.recipient == "target" or bool(feature.roll and feature.roll.target_save)
        for field in ("does", "success", "failure"):
            yield from self._outcomes(
                (*at, field), getattr(feature, field), feature, 1, directed=to_target and field != "does"
            )

    def _misfits(self, feature: Feature) -> Iterator[tuple[str, str]]:
        kind, when = feature.kind, feature.when
        acts = feature.roll or feature.does or feature.success or feature.failure or feature.gives
        if kind in ("gambit", "action", "reaction") and feature.modifiers:
            yield (
                "modifiers",
                f"these would count all the time. For what the {kind} grants when it is used, write gives",
            )
        if kind in ("gambit", "action") and when not in (
            None,
            "chosen",
            "on a shot" if kind == "action" else None,
        ):
            yield (
                "when",
                f"a {kind} is chosen. For what happens by itself, write a rule or a reaction".replace(
                    "a action", "an action"
                ),
            )
        if kind == "gambit" and feature.target in ("ally", "system", "objective"):
            yield "target", "a gambit is made against the marked target. For another, write an action"
        if kind == "reaction" and when in (None, "chosen", "on a shot"):
            yield "when", "a reaction needs to say what sets it off, such as “is hit”"
        if when not in (None, "chosen") and feature.target in ("enemy", "ally", "system", "objective"):
            yield (
                "target",
                "nobody is there to choose one. Its target is the other ship in what set it off, or a "
                "group such as allies",
            )
        if when and not (acts or feature.says):
            yield "when", "nothing happens then. Add gives, does or a roll"
        if (
            when is None
            and acts
            and kind in ("rule", "effect", "system", "property")
            and feature.cost is None
        ):
            yield (
                "when",
                "say when this happens. For what always counts write modifiers, and for what crews "
                'choose, when = "chosen"',
            )
        if feature.failure and not feature.roll and when != "on a shot":
            yield "failure", "there is no roll to fail. Add one"
        if when == "on a shot" and feature.roll:
            yield "roll", "the shot is its roll. Put another under success"
        if feature.mode and kind != "property":
            yield "mode", "only a weapon property gives a way to fire"
        if feature.has_duration and not feature.gives and kind not in ("effect", "modification", "feat"):
            yield (
                "rounds" if feature.rounds else "until" if feature.until else "once",
                "there is nothing here to last so long. Add gives, or say it on the effect",
            )
        if not feature.timing and (feature.uses or feature.cost or feature.spend):
            yield (
                "uses" if feature.uses else "cost" if feature.cost else "spend",
                "modifiers always count, and are never used up. Write gives, and say when",
            )
        if feature.to == "target" and not self._has_target(feature):
            yield "to", 'this has no target. Add target = "enemy" or "ally"'

    def _has_target(self, feature: Feature) -> bool:
        if feature.target:
            return feature.target not in ("system", "objective")
        return feature.kind == "gambit" or feature.timing not in ("chosen", *_WITH_NO_OTHER_SHIP)

    def _effect(self, at: Place, name: str) -> Found:
        if key_of(name) not in (self._effects if at[-1] == "end" else self._ruleset.grantable):
            yield (
                at,
                _near(
                    name,
                    (each.name for key, each in self._ruleset.grantable.items() if ":" not in key),
                    "effect",
                ),
            )

    def _known(self, at: Place, figures: Iterable[Figure], only: Iterable[str] | None = None) -> Found:
        known = self._figures if only is None else only
        for figure in sorted(figures, key=lambda figure: figure.key):
            if figure.key in DICE_FIGURES:
                yield at, f"{quoted(figure.key)} is dice, which can only be added to an amount"
            elif figure.key not in known:
                yield at, _near(figure.key, known, "figure")
            elif figure.of_target and figure.key not in self._seen:
                yield (
                    at,
                    f"a target's {figure.key} can be a secret. Ask what everyone sees, such as "
                    "target.size or target.below half",
                )

    def _needs(self, at: Place, needs: tuple[Need, ...]) -> Found:
        for need in needs:
            yield from self._known(at, need.condition.figures)

    def _amount(self, at: Place, text: str | None, *, dice: bool, only: Iterable[str] | None = None) -> Found:
        for addend in (
            {addend for addends in parse_amount(text).by_size for addend in addends} if text else ()
        ):
            is_dice_figure = (
                isinstance(addend.node, Figure) and addend.node.key in DICE_FIGURES and not addend.sides
            )
            if (addend.sides or is_dice_figure) and not dice:
                yield at, "this is a number, and takes no dice"
            elif not is_dice_figure or addend.node == Figure(getattr(addend.node, "key", ""), of_target=True):
                yield from self._known(at, figures_in(addend.node), only)

    def _modifier(
        self, at: Place, modifier: Modifier, more: tuple[Need, ...] = (), *, in_a_roll: bool = False
    ) -> Found:
        changes = [change for change in _FITS if getattr(modifier, change)]
        tags = (*modifier.on, *modifier.against)
        if not changes:
            yield at, f"this changes nothing. Add {listed(_FITS, 'or')}"
        if bool(tags) == in_a_roll:
            yield (
                at,
                "in a roll, leave out on and against"
                if in_a_roll
                else "say what it changes, with on or against",
            )
        for field in ("on", "against", "but"):
            for tag in getattr(modifier, field):
                if tag not in TAGS and tag not in self._chosen:
                    yield (*at, field), _near(tag, (*sorted(TAGS), *self._chosen), "roll, figure or feature")
                elif field != "but":
                    yield from self._fit((*at, field), tag, changes, against=field == "against")
        yield from self._needs((*at, "needs"), modifier.needs)
        text = modifier.bonus or modifier.becomes
        yield from self._amount(
            (*at, "bonus" if modifier.bonus else "becomes"), text, dice=set(tags).isdisjoint(NUMBERS)
        )
        parts = sum(len(need.that) // 10 + 1 for need in (*modifier.needs, *more)) + len(text or "") // 10 + 1
        for tag in tags:
            self._weights["a d20" if tag in D20_ROLLS and tag in ("d20", "check", "save") else tag] += parts

    def _fit(self, at: Place, tag: str, changes: list[str], *, against: bool) -> Found:
        if against and tag not in _AGAINST:
            yield at, f"{quoted(tag)} is not made against a ship. Write on"
        for change in changes:
            if tag not in _FITS[change] and not (tag in self._chosen and change in _ON_A_FEATURE):
                fitting = [other for other, tags in _FITS.items() if tag in tags] or _ON_A_FEATURE
                yield at, f"{change} does nothing to {quoted(tag)}, which takes {listed(fitting, 'or')}"
            elif tag in DAMAGE and change in (("edge",) if against else ("resist", "ban")):
                yield (
                    at,
                    f"{change} counts for damage that is "
                    f"{'dealt. Write on' if against else 'taken. Write against'}",
                )

    def _test(self, at: Place, test: Test, feature: Feature) -> Found:
        if len([kind for kind in ("check", "save", "target_save", "dice") if getattr(test, kind)]) != 1:
            yield at, "a roll has one of check, save, target_save and dice"
        elif (test.dc and test.versus) or (test.versus and not test.check):
            yield (*at, "versus"), "versus is for a check, in place of its dc"
        elif not (
            test.dc
            or test.versus
            or test.check in ("search", "objective")
            or any(each.do in ("hide", "search", "sweep") for each in feature.outcomes)
        ):
            yield (*at, "dc"), "this is missing. Add it"
        if (test.target_save or test.versus not in (None, "passive scan")) and not self._has_target(feature):
            yield at, 'nobody is there to roll against. Add target = "enemy", or a group such as "markers"'
        if test.check == "objective" and feature.target != "objective":
            yield at, 'add target = "objective"'
        yield from self._amount((*at, "dc"), test.dc, dice=False)
        yield from self._amount((*at, "dice"), test.dice, dice=True)
        yield from self._needs((*at, "unless"), test.unless)
        for index, modifier in enumerate(test.modifiers):
            yield from self._modifier((*at, "modifiers", index), modifier, in_a_roll=True)

    def _outcomes(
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
                yield from self._outcomes(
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
        if outcome.to == "target" and not self._has_target(feature):
            yield (*at, "to"), 'this has no target. Add target = "enemy" or "ally" to the feature'
        if outcome.to == "weapon" and not (
            outcome.grant and (feature.kind in ("property", "effect") or feature.when in _OF_A_WEAPON)
        ):
            yield (*at, "to"), "only an effect is granted to a weapon, and only by a property or a shot"
        if outcome.damage and not directed and self._has_target(feature):
            yield at, 'say who takes it: to = "target" or to = "self"'
        if self._of_a_ship and outcome.do in _TELLING:
            yield (*at, "do"), "only a pack that the GM has chosen can do this, and not a ship's own feature"
        yield from self._names(at, outcome, feature)
        yield from self._needs((*at, "needs"), outcome.needs)
        for field in ("damage", "mend", "add", "becomes", "n"):
            yield from self._amount((*at, field), getattr(outcome, field), dice=True)
        if outcome.roll:
            yield from self._test((*at, "roll"), outcome.roll, feature)

    def _names(self, at: Place, outcome: Outcome, feature: Feature) -> Found:
        for field in ("grant", "end"):
            if name := getattr(outcome, field):
                yield from self._effect((*at, field), name)
        if outcome.counter and key_of(outcome.counter) not in self._counters:
            yield (*at, "counter"), _near(outcome.counter, self._counters, "counter")
        systems = (
            *map(key_of, self._ruleset.systems),
            "random",
            *(("chosen",) if feature.target == "system" else ()),
        )
        for field in ("worsen", "repair"):
            if (name := getattr(outcome, field)) and key_of(name) not in systems:
                yield (*at, field), _near(name, systems, "system")
