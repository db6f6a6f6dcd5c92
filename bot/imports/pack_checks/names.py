"""Names of effects, counters and figures that lead nowhere."""

from collections.abc import Iterable, Iterator
from typing import get_args

from bot.imports.faults import Place, quoted
from bot.rules.features.counters import SHEET_COUNTERS
from bot.rules.features.readers import ROLL_BONUSES
from bot.rules.names import key_of, nearest
from bot.rules.packs.amounts import Figure, figures_in, parse_amount
from bot.rules.packs.figures import DICE_FIGURES, FIGURES
from bot.rules.packs.parts import Need
from bot.rules.packs.ruleset import Ruleset, core_rules
from bot.rules.packs.vocabulary import Kind
from bot.rules.ships.weapons import Category
from bot.rules.terms import DamageType

Found = Iterator[tuple[Place, str]]

_SURELY_MEANT = 92
_CAUSES = (
    *("weapon", "attack roll", "save", "normal", "extra shot", "ram", "scene"),
    *get_args(Category),
    *get_args(DamageType),
    *get_args(Kind),
)
# A target's Hull and Shield Dice follow from its size, which everyone sees.
_SECRET_DICE = [Figure(key, of_target=True) for key in DICE_FIGURES if key not in ("hull die", "shield die")]


class Unknown(str):
    """The fault of a name that leads nowhere, which is one whatever else its feature says."""

    word: str


def unknown(word: str, known: Iterable[str], what: str) -> Unknown:
    near = nearest(word, known, limit=1)
    hint = f". The nearest is “{near[0]}”" if near else ""
    fault = Unknown(f"there is no {what} called {quoted(word)}{hint}")
    fault.word = word
    return fault


def misspelt(key: str, kind: str) -> Found:
    """A slip in a built-in name would make a new feature, and leave the old one as it was."""
    built_in = core_rules().names(kind, chosen=True)
    for meant in nearest(key, built_in, limit=1, least=_SURELY_MEANT):
        if abs(len(meant) - len(key)) < 2:
            advice = f"Spell it so to change that {kind}, or give a new one a name less like it"
            yield (), f"this is nearly “{built_in[meant]}”. {advice}"


class Names:
    """All that a ruleset has a name for."""

    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self._effects = {feature.key: feature for feature in ruleset.grantable.values()}
        self.chosen = {name for each in ruleset.clauses if each.timing for name in each.names} | set(
            core_rules().features["gambit"]
        )
        self.counters = {*ruleset.counters, *SHEET_COUNTERS}
        causes = {*_CAUSES, *self.chosen, *self._effects, *self.counters, *ruleset.features["property"]}
        self._seen = {
            *(f"by {cause}" for cause in causes),
            *(key for key, figure in FIGURES.items() if figure.public),
            *(f"{key_of(system)} damage" for system in ruleset.systems),
            *(key for key, (_, counter) in ruleset.counters.items() if not counter.private),
            *(key for key, effect in self._effects.items() if not effect.is_private),
        }
        self._figures = {
            *self._seen,
            *FIGURES,
            *ROLL_BONUSES,
            *self.counters,
            *self._effects,
            *ruleset.features["property"],
            *ruleset.features["rule"],
        }
        self.lasting = self._figures - self.counters
        """What a counter's own start and maximum can be worked out from."""

    def effect(self, at: Place, name: str) -> Found:
        if key_of(name) not in (self._effects if at[-1] == "end" else self.ruleset.grantable):
            yield (
                at,
                unknown(
                    name,
                    (each.name for key, each in self.ruleset.grantable.items() if ":" not in key),
                    "effect",
                ),
            )

    def _known(self, at: Place, figures: Iterable[Figure], only: Iterable[str] | None = None) -> Found:
        known = self._figures if only is None else only
        for figure in sorted(figures, key=lambda figure: figure.key):
            if figure.key in DICE_FIGURES:
                yield at, f"{quoted(figure.key)} is dice, which can only be added to an amount"
            elif figure.key not in known:
                yield at, unknown(figure.key, known, "figure")
            elif figure.of_target and figure.key not in self._seen:
                yield (
                    at,
                    f"a target's {figure.key} can be a secret. Ask what everyone sees, such as "
                    "target.size or target.below half",
                )

    def needs(self, at: Place, needs: tuple[Need, ...]) -> Found:
        for need in needs:
            yield from self._known(at, need.condition.figures)

    def amount(self, at: Place, text: str | None, *, dice: bool, only: Iterable[str] | None = None) -> Found:
        for addend in (
            {addend for addends in parse_amount(text).by_size for addend in addends} if text else ()
        ):
            is_dice_figure = (
                isinstance(addend.node, Figure) and addend.node.key in DICE_FIGURES and not addend.sides
            )
            if (addend.sides or is_dice_figure) and not dice:
                yield at, "this is a number, and takes no dice"
            elif not is_dice_figure or addend.node in _SECRET_DICE:
                yield from self._known(at, figures_in(addend.node), only)
