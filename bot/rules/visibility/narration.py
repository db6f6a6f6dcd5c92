"""Events as lines of Markdown, for one audience."""

from collections.abc import Callable, Iterable, Sequence

from bot.rules.dice import Rolled
from bot.rules.encounter import Obstacle
from bot.rules.features.applied import Applied
from bot.rules.packs.amounts import parse_amount
from bot.rules.packs.wording import modifier_words
from bot.rules.rolls.d20 import D20Roll
from bot.rules.rolls.pools import net_edge
from bot.rules.ships.crew import Crewmember
from bot.rules.ships.ship import Ship
from bot.rules.text import escape, listed, sentence
from bot.rules.visibility.events import (
    UNKNOWN_EFFECT,
    Changes,
    Event,
    EventPart,
    Naming,
    PoolRoll,
    Roll,
    Secret,
    Term,
)
from bot.rules.visibility.view import View

_MOST_FACES = 24
_WITH_MODIFIERS = (Roll, PoolRoll, Changes)
_ROLLS = (Roll, PoolRoll, Rolled)


Knows = Callable[[int | None], bool]
"""Whether the audience may read a ship's sheet."""
Namer = Callable[[Crewmember], str]
"""Gives the Markdown that stands for a crewmember."""


def by_name(member: Crewmember) -> str:
    return escape(member.name)


def narrate(events: Iterable[Event], view: View) -> list[str]:
    return [line for event in events if (event.public or view.gm) and (line := line_of(event, view))]


def line_of(event: Event, view: View, namer: Namer = by_name) -> str:
    return event.template.format(*[words_of(part, view, namer) for part in event.parts])


def has_roll(event: Event) -> bool:
    return any(isinstance(part, _ROLLS) for part in event.parts)


def outcome_of(event: Event, view: View) -> str:
    """Its line, with only the total of each roll."""
    return event.template.format(
        *[f"**{part.total}**" if isinstance(part, _ROLLS) else words_of(part, view) for part in event.parts]
    )


def rolls_in(event: Event, view: View) -> list[str]:
    """The working that `outcome_of` leaves out."""
    return [words_of(part, view) for part in event.parts if isinstance(part, _ROLLS)]


def is_same_for_all(event: Event, public: View) -> bool:
    """It holds nothing that the public may not know, so every audience reads the one line."""
    for part in event.parts:
        if isinstance(part, Secret):
            if not public.knows(part.about):
                return False
        elif isinstance(part, _WITH_MODIFIERS) and not (
            public.knows(part.ship) and all(public.knows(each.secret_of) for each in part.modifiers)
        ):
            return False
    return True


def words_of(part: EventPart, view: View, namer: Namer = by_name) -> str:
    match part:
        case str():
            return escape(part)
        case Ship() | Obstacle():
            return escape(part.name)
        case Crewmember():
            return namer(part)
        case Secret():
            return escape(view.read(part))
        case Roll():
            return _roll(part, namer, view.knows)
        case PoolRoll():
            return _pool_roll(part, view.knows)
        case Changes(is_sentence=True):
            return sentence(_changes(part)) if view.knows(part.ship) else UNKNOWN_EFFECT
        case Changes():
            return f": {_changes(part)}" if view.knows(part.ship) else ""
        case Rolled():
            return f"{part.text} = **{part.total}**"
    return str(part)


def _source(source: str | Naming, namer: Namer) -> str:
    return escape(source) if isinstance(source, str) else source.template.format(namer(source.member))


def _knows_all(ship: int | None) -> bool:
    return True


def _sum(
    terms: Sequence[Term], applied: Sequence[Applied], knows: Knows = _knows_all, namer: Namer = by_name
) -> str:
    named = [
        *terms,
        *((each.name if knows(each.secret_of) else "unexplained", each.bonus) for each in applied),
    ]
    return "".join(
        f" {'−' if bonus < 0 else '+'} {abs(bonus)} {_source(source, namer)}".rstrip()
        for index, (source, bonus) in enumerate(named)
        # A modifier of 0 is worth showing when it is all there is, to say which one applied.
        if bonus or (index == 0 and source)
    )


def edge_note(applied: Sequence[Applied], knows: Knows = _knows_all) -> str:
    """Each source of advantage or disadvantage, those that cancelled too."""
    if not applied:
        return ""
    notes = []
    for edge in ("advantage", "disadvantage"):
        if sources := [each for each in applied if each.edge == edge]:
            names = dict.fromkeys(escape(each.name) for each in sources if knows(each.secret_of))
            notes.append(f"{edge}: {', '.join(names)}" if names else edge)
    if notes and net_edge(applied) is None:
        notes.append("they cancel")
    failing = (each for each in applied if each.modifier.fails)
    notes += [f"fails: {escape(each.name)}" if knows(each.secret_of) else "fails" for each in failing]
    return f" *({'; '.join(notes)})*" if notes else ""


def _changes(changes: Changes) -> str:
    def words(each: Applied) -> str:
        """Dice are named, and any other amount is given as what it came to."""
        modifier = each.modifier.model_copy(update={"needs": (), "least": each.least and str(each.least)})
        if modifier.bonus and parse_amount(modifier.bonus).has_dice:
            return f"{modifier_words(modifier)} ({each.bonus:+})"
        return modifier_words(modifier.model_copy(update={"bonus": modifier.bonus and str(each.bonus)}))

    return escape(listed(map(words, changes.modifiers)) or "it takes effect")


def _roll(roll: Roll, namer: Namer, knows: Knows) -> str:
    # A feature can make the die count as a face that it did not show.
    shown = roll.faces if roll.natural in roll.faces else (*roll.faces, roll.natural)
    known, kept = knows(roll.ship), shown.index(roll.natural)
    faces = [str(face) if index == kept else f"~~{face}~~" for index, face in enumerate(shown)]
    if roll.rerolled and roll.rerolled[0] < len(faces):
        die, was = roll.rerolled
        faces[die] = f"~~{was}~~ rerolled to {faces[die]}"
    working = _sum(roll.terms, roll.modifiers, knows, namer) if known else ""
    extra = f" + [{roll.extra.text}]" if roll.extra else ""
    total = f"{'=' if known else '→'} **{roll.total}**"
    return f"d20 ({', '.join(faces)}){working}{extra} {total}{edge_note(roll.modifiers, knows)}"


def passive_line(check: D20Roll) -> str:
    edge = {None: "", "advantage": " + 5", "disadvantage": " − 5"}[check.edge]
    working = (
        f"10{_sum(check.terms, check.modifiers)}{edge} = **{check.passive}**{edge_note(check.modifiers)}"
    )
    return f"{escape(check.ship.name)}'s passive {check.label}: {working}"


def _faces(faces: list[int]) -> str:
    shown = ", ".join(map(str, faces[:_MOST_FACES]))
    return shown if len(faces) <= _MOST_FACES else f"{shown} and {len(faces) - _MOST_FACES} more"


def _pool_roll(rolled: PoolRoll, knows: Knows) -> str:
    dropped = f", ~~{_faces(rolled.dropped)}~~" if rolled.dropped else ""
    dice = f"{rolled.dice} ({_faces(rolled.faces)}{dropped})" if rolled.dice else ""
    terms = [("", 0), *(term for term in rolled.terms if term[1])]
    working = f"{dice}{_sum(terms, rolled.modifiers, knows)} =" if knows(rolled.ship) else f"{dice} →"
    return f"{working.lstrip(' +')} **{rolled.total}**{edge_note(rolled.modifiers, knows)}"
