"""Events as lines of Markdown, for one audience."""

from collections.abc import Callable, Iterable, Sequence

from bot.rules.dice import Rolled
from bot.rules.encounter import Obstacle
from bot.rules.features.effects import Effect
from bot.rules.rolls.d20 import D20Roll, net_edge
from bot.rules.ships.crew import Crewmember
from bot.rules.ships.ship import Ship
from bot.rules.text import escape
from bot.rules.visibility.events import Event, Naming, Part, PoolRoll, Roll, Secret, Term
from bot.rules.visibility.view import View

_MOST_FACES = 24


Namer = Callable[[Crewmember], str]
"""Gives the Markdown that stands for a crewmember."""


def by_name(member: Crewmember) -> str:
    return escape(member.name)


def narrate(events: Iterable[Event], view: View) -> list[str]:
    return [line for event in events if (event.public or view.gm) and (line := line_of(event, view))]


def line_of(event: Event, view: View, namer: Namer = by_name) -> str:
    return event.template.format(*[_words(part, view, namer) for part in event.parts])


def is_same_for_all(event: Event, public: View) -> bool:
    """It holds nothing that the public may not know, so every audience reads the one line."""
    return all(
        public.knows(part.about if isinstance(part, Secret) else part.ship)
        for part in event.parts
        if isinstance(part, Secret | Roll | PoolRoll)
    )


def _words(part: Part, view: View, namer: Namer) -> str:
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
            return _roll(part, namer, known=view.knows(part.ship))
        case PoolRoll():
            return _pool_roll(part, known=view.knows(part.ship))
        case Rolled():
            return f"{part.text} = **{part.total}**"
    return str(part)


def _source(source: str | Naming, namer: Namer) -> str:
    return escape(source) if isinstance(source, str) else source.template.format(namer(source.member))


def _sum(terms: Sequence[Term], effects: Sequence[Effect], namer: Namer = by_name) -> str:
    named = [*terms, *((effect.name, effect.bonus) for effect in effects)]
    return "".join(
        f" {'−' if bonus < 0 else '+'} {abs(bonus)} {_source(source, namer)}".rstrip()
        for index, (source, bonus) in enumerate(named)
        # A modifier of 0 is worth showing when it is all there is, to say which one applied.
        if bonus or (index == 0 and source)
    )


def edge_note(effects: Sequence[Effect], *, known: bool = True) -> str:
    """Each source of advantage or disadvantage, those that cancelled too."""
    if not effects:
        return ""
    notes = []
    for edge in ("advantage", "disadvantage"):
        if sources := [effect for effect in effects if effect.edge == edge]:
            names = dict.fromkeys(escape(effect.name) for effect in sources if known or not effect.private)
            notes.append(f"{edge}: {', '.join(names)}" if names else edge)
    if notes and net_edge(effects) is None:
        notes.append("they cancel")
    notes += [f"fails: {escape(effect.name)}" for effect in effects if effect.fails]
    return f" *({'; '.join(notes)})*" if notes else ""


def _roll(roll: Roll, namer: Namer, *, known: bool) -> str:
    kept = roll.faces.index(roll.natural)
    faces = [str(face) if index == kept else f"~~{face}~~" for index, face in enumerate(roll.faces)]
    if roll.rerolled and roll.rerolled[0] < len(faces):
        die, was = roll.rerolled
        faces[die] = f"~~{was}~~ rerolled to {faces[die]}"
    working = _sum(roll.terms, roll.effects, namer) if known else ""
    extra = f" + [{roll.extra.text}]" if roll.extra else ""
    total = f"{'=' if known else '→'} **{roll.total}**"
    return f"d20 ({', '.join(faces)}){working}{extra} {total}{edge_note(roll.effects, known=known)}"


def passive_line(throw: D20Roll) -> str:
    edge = {None: "", "advantage": " + 5", "disadvantage": " − 5"}[throw.edge]
    working = f"10{_sum(throw.terms, throw.effects)}{edge} = **{throw.passive}**{edge_note(throw.effects)}"
    return f"{escape(throw.ship.name)}'s passive {throw.label}: {working}"


def _faces(faces: list[int]) -> str:
    shown = ", ".join(map(str, faces[:_MOST_FACES]))
    return shown if len(faces) <= _MOST_FACES else f"{shown} and {len(faces) - _MOST_FACES} more"


def _pool_roll(rolled: PoolRoll, *, known: bool) -> str:
    dropped = f", ~~{_faces(rolled.dropped)}~~" if rolled.dropped else ""
    dice = f"{rolled.dice} ({_faces(rolled.faces)}{dropped})" if rolled.dice else ""
    terms = [term for term in rolled.terms if term[1]]
    working = f"{dice}{_sum(terms, rolled.effects)} =" if known else f"{dice} →"
    return f"{working.lstrip(' +')} **{rolled.total}**{edge_note(rolled.effects, known=known)}"
