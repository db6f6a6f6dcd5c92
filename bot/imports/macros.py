"""Saved rolls: a macro's name stands wherever dice or a number could, and is written out as plain notation.

Nothing after this knows of macros, so a stored move or a button means the same when one is changed or is
somebody else's.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import NamedTuple, Self

from bot.imports.named_rolls import is_ships_roll, named_roll
from bot.rules import dice
from bot.rules.dice.cursor import Cursor
from bot.rules.dice.expression import SHORT_EDGES, titled
from bot.rules.dice.parser import split_rolls, within_length
from bot.rules.dice.suffixes import SUFFIXES
from bot.rules.dice.tree import Chain
from bot.rules.names import fold, nearest
from bot.rules.refusal import Refusal
from bot.rules.terms import Edge
from bot.rules.text import clip, one_line

MAX_MACROS = 100
MAX_MACRO_NAME = 32
_MAX_NESTING = 5
_NEARLY = 75
"""In points of likeness, out of 100."""

_DICE = r"\d* ?d ?(?:\d+|%|f(?=[kdt][hl\d]|\b))"
_NAME = re.compile(r"[^\W\d_]\w*(?:[ '’-]\w+)*")
_NOTATION = re.compile(rf"{_DICE}|(?:min|max|x\d*|d)\b", re.IGNORECASE)
_WORD_FOR_DICE = re.compile(
    rf"(?:(?:^|;) *(?:\d+ ?[x#]?)?|[-+*/%({{,−–—×÷]) *(?!{_NOTATION.pattern})[^\W\d]", re.IGNORECASE
)
_REPEATS = re.compile(r"(?P<times>\d+)(?: ?x ?| ?# ?| )(?=[^\W\d]|[({])")
_BEFORE_OPERAND = re.compile(r"(?:[-+ ({]|m(?:in|ax) ?\()*")
_OPERAND = re.compile(rf"{_DICE}{SUFFIXES}|\d+|[a-z'’ ]+")
_AFTER_OPERAND = re.compile(rf"(?: ?\[[^\]]*\]| ?,? ?[)}}]{SUFFIXES})* ?(?P<operator>//|[-+*/%,])")
_BARE_MODIFIER = re.compile(r"[+−-] ?\d")
_BINDS_BEFORE = re.compile(r"[-*/%][-+ ]*$")
_BINDS_AFTER = re.compile(r" ?[*/%\[]")


@dataclass(frozen=True, slots=True)
class Macro:
    name: str
    dice: str
    siblings: "Macros | None" = field(default=None, compare=False)
    """Its owner's macros, which are those that its dice may name."""


Macros = Mapping[str, Macro]
"""By their folded names."""


def macro_name(typed: str) -> str:
    name = one_line(typed)
    if len(name) > MAX_MACRO_NAME or not _NAME.fullmatch(name):
        raise Refusal(
            f"A macro's name starts with a letter, and has up to {MAX_MACRO_NAME} letters, digits, spaces "
            f"and hyphens, as in sneak attack. “{clip(name, MAX_MACRO_NAME + 1)}” does not."
        )
    if _NOTATION.match(name):
        raise Refusal(f"“{name}” starts as dice notation does. Choose another name.")
    return name


def may_name_macro(text: str) -> bool:
    """Most rolls are plain dice, and need not wait for anyone's macros to be read."""
    return bool(_WORD_FOR_DICE.search(one_line(text)))


def written_out(text: str, macros: Macros) -> str:
    """For all that /roll takes. Text that names no macro is left as it is."""
    return _Expansion(macros).command(text)


def amount_written_out(text: str, macros: Macros) -> str:
    """For a bonus or an amount, which takes only a macro's arithmetic."""
    cursor, expansion = Cursor(one_line(within_length(text))), _Expansion(macros)
    return expansion.with_operands(cursor) if any(expansion.uses(cursor)) else text


def with_hint(written: str, macros: Macros, read: Callable[[str], object]) -> str:
    """If `read` refuses it, and a word in the place of dice is nearly a macro's name, that is said too."""
    text = one_line(written)
    words = (_NAME.match(text, start.end() - 1) for start in _WORD_FOR_DICE.finditer(text))
    names = [macro.name for macro in macros.values()]
    near = [name for word in words if word for name in nearest(word[0], names, limit=1, least=_NEARLY)]
    if near:
        try:
            read(written)
        except Refusal as refusal:
            raise Refusal(f"{refusal} The nearest macro: {near[0]}.") from None
    return written


def require_rollable(macro: Macro, macros: Macros) -> None:
    _Expansion(macros).rolls_of(macro)


def names_in(text: str, macros: Macros) -> set[str]:
    """Of the macros that the text itself names."""
    expansion = _Expansion(macros)
    return {use.macro.name for roll in split_rolls(text) for use in expansion.uses(Cursor(roll))}


@dataclass(frozen=True, slots=True)
class _Roll:
    """One roll, with what its words asked for set apart from its arithmetic."""

    arithmetic: str
    is_sum: bool
    has_d20: bool
    is_ships: bool
    repeats: int
    edges: tuple[Edge, ...]
    dc: int | None
    secret: bool
    label: str

    @classmethod
    def all_in(cls, text: str) -> list[Self]:
        if named := named_roll(text, dc=None, edge=None):
            bonus = str(named.part.expression.root).removeprefix("1d20")
            return [replace(cls.of(named.part), arithmetic=f"{named.roll}{bonus}", is_ships=True)]
        return [cls.of(part) for part in dice.parse_command(text).parts]

    @classmethod
    def of(cls, part: dice.AskedRoll) -> Self:
        expression = part.expression
        return cls(
            arithmetic=str(expression.root),
            is_sum=isinstance(expression.root, Chain),
            has_d20=any(each.sides == 20 for each in expression.dice),
            is_ships=False,
            repeats=expression.repeats,
            edges=expression.edges,
            dc=part.dc,
            secret=part.secret,
            label=expression.label,
        )

    def between(self, before: str, after: str) -> str:
        needs_brackets = self.is_sum and (_BINDS_BEFORE.search(before) or _BINDS_AFTER.match(after))
        return f"({self.arithmetic})" if needs_brackets else self.arithmetic

    def __str__(self) -> str:
        words = [f"{self.repeats}x"] if self.repeats > 1 else []
        words += [self.arithmetic, *(SHORT_EDGES[edge] for edge in self.edges)]
        words += [f"dc {self.dc}"] if self.dc is not None else []
        words += ["secret"] if self.secret else []
        return " ".join([*words, f"# {self.label}"] if self.label else words)


class _Use(NamedTuple):
    start: int
    end: int
    macro: Macro


@dataclass(frozen=True, slots=True)
class _Expansion:
    macros: Macros
    within: tuple[Macro, ...] = ()
    """The macros whose dice are being written out, the outermost first."""

    def command(self, text: str) -> str:
        cursors = [Cursor(roll) for roll in split_rolls(within_length(text))]
        if not any(use for cursor in cursors for use in self.uses(cursor)):
            return text
        written = ""
        for cursor in cursors:
            written = _short_enough("; ".join(filter(None, [written, self._roll(cursor)])))
        return written

    def uses(self, cursor: Cursor) -> Iterator[_Use]:
        """Each macro in the arithmetic, which ends where the words begin."""
        text = cursor.text
        at = repeats.end() if (repeats := _REPEATS.match(text)) else 0
        while before := _BEFORE_OPERAND.match(text, at):
            if use := self._named_at(cursor.typed, before.end()):
                yield use
                at = use.end
            elif operand := _OPERAND.match(text, before.end()):
                at = operand.end()
            else:
                return
            after = _AFTER_OPERAND.match(text, at)
            if not after or (after["operator"] == "," and not _is_in_brackets(text[: after.end()])):
                return
            at = after.end()

    def _named_at(self, typed: str, start: int) -> _Use | None:
        """The longest name that fits. Inside its own dice a macro's name can only be the ship's roll."""
        if not (words := _NAME.match(typed, start)):
            return None
        for word in reversed(list(re.finditer(r"\w+", words[0][: MAX_MACRO_NAME + 1]))):
            macro = self.macros.get(fold(words[0][: word.end()]))
            if macro and not (macro in self.within and is_ships_roll(macro.name)):
                return _Use(start, start + word.end(), macro)
        return None

    def _dice_of(self, macro: Macro) -> str:
        if macro in self.within:
            raise Refusal(f"The macro {macro.name} would use itself. Write its dice out in full.")
        if len(self.within) == _MAX_NESTING:
            raise Refusal(f"Macros go at most {_MAX_NESTING} deep. Write {macro.name} out in full.")
        return _Expansion(macro.siblings or self.macros, (*self.within, macro)).command(macro.dice)

    def rolls_of(self, macro: Macro) -> list[_Roll]:
        return _Roll.all_in(self._dice_of(macro))

    def _operand(self, macro: Macro) -> _Roll:
        # Only at the start of a roll does `+5` bring a d20 with it.
        written = self._dice_of(macro)
        is_modifier = _BARE_MODIFIER.match(written)
        roll, *others = (
            [_Roll.of(dice.AskedRoll(dice.parse(written)))] if is_modifier else _Roll.all_in(written)
        )
        if others or roll.is_ships or roll.repeats > 1 or roll.edges or roll.secret or roll.dc is not None:
            raise Refusal(
                f"The macro {macro.name} is “{macro.dice}”, which is more than dice to add. "
                "It goes only at the start of a /roll or /odds."
            )
        return roll

    def with_operands(self, cursor: Cursor, start: int = 0) -> str:
        """The text from `start` on, with each macro as its arithmetic."""
        written, at, operand_of = "", start, cache(self._operand)
        for use in self.uses(cursor):
            if use.start >= start:
                operand = operand_of(use.macro).between(cursor.text[: use.start], cursor.text[use.end :])
                written, at = _short_enough(written + cursor.typed[at : use.start] + operand), use.end
        return written + cursor.typed[at:]

    def _roll(self, cursor: Cursor) -> str:
        """A macro at its start gives the roll its label, edge and DC."""
        repeats = _REPEATS.match(cursor.text)
        first = next(self.uses(cursor), None)
        if first is None or first.start != (repeats.end() if repeats else 0):
            return self.with_operands(cursor)
        rolls, rest = self.rolls_of(first.macro), self.with_operands(cursor, first.end)
        has_d20 = any(roll.has_d20 for roll in rolls)
        # As with the options of /roll, what follows is for the attack and not for its damage.
        made = [_followed(roll, rest if roll.has_d20 or not has_d20 else "") for roll in rolls]
        times = int(repeats["times"]) if repeats else 1
        if times != 1 and rolls[0].is_ships:
            raise Refusal(f"The macro {first.macro.name} is a ship's roll, which is made once.")
        if not times:
            raise Refusal("A roll takes 1 repeat or more.")
        name = "" if self.within else first.macro.name
        return "; ".join(
            str(replace(roll, repeats=roll.repeats * times, label=titled(saved.label or name, roll.label)))
            for saved, roll in zip(rolls, made, strict=True)
        )


def _followed(saved: _Roll, rest: str) -> _Roll:
    """With what was typed after its name."""
    [roll] = _Roll.all_in(_short_enough(saved.between("", Cursor(rest).text) + rest))
    if saved.edges and roll.has_d20 and not saved.has_d20:
        raise Refusal(f"The edge of “{saved}” would pass to the d20. Make them two rolls, with a semicolon.")
    return replace(
        roll,
        repeats=saved.repeats,
        edges=tuple(dict.fromkeys((*saved.edges, *roll.edges))),
        dc=saved.dc if roll.dc is None else roll.dc,
        secret=saved.secret or roll.secret,
    )


def _is_in_brackets(start: str) -> bool:
    return start.count("(") + start.count("{") > start.count(")") + start.count("}")


def _short_enough(written: str) -> str:
    try:
        return within_length(written)
    except Refusal as refusal:
        raise Refusal(f"Its macros count as they are written out. {refusal}") from None
