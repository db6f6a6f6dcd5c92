"""Gathering a step's events under their outcomes. The log keeps each as a sentence of its own."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.rules.ships.ship import Ship
from bot.rules.text import escape
from bot.rules.visibility.copies import split_number
from bot.rules.visibility.events import Amended, Damaged, Event, Fired
from bot.rules.visibility.narration import has_roll, is_same_for_all, line_of
from bot.rules.visibility.view import View

FOLLOWS = "↳ "
SET_OFF = "⚡ {}"
# Many times what a card has room for. A step can have thousands, and to gather them all would hold up others.
_MOST_GATHERED = 500
VERB = re.compile(r"\{\} ([a-z]+s)\b")

Copies = tuple[str, str]


def _copies(ship: Ship) -> Copies:
    return ship.side, split_number(ship.name)[0]


def _subject(event: Event) -> Ship | None:
    first = event.parts[0] if event.parts else None
    return first if isinstance(first, Ship) and event.template.startswith("{} ") else None


def is_lost_on(view: View, event: Event) -> bool:
    """All that it could say to this audience is that they may not know."""
    return event.gist == "tells its readers" and not is_same_for_all(event, view)


@dataclass(slots=True, eq=False)
class Deed:
    """An event, with those that led to it and those that hang from it."""

    lead: Event
    before: list[Event]
    after: list[Event] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    """Of all the copies that did just this."""


@dataclass(slots=True)
class Shot:
    fired: Fired
    after: list[Event] = field(default_factory=list)
    damage: list[Damaged] = field(default_factory=list)
    reactions: list[Deed] = field(default_factory=list)
    """Those that stepped into its roll."""


@dataclass(slots=True, eq=False)
class Salvo:
    """Every shot of one ship, or of its copies, at one target."""

    shots: list[Shot] = field(default_factory=list)


class Gathered(NamedTuple):
    told: Iterator[Deed | Salvo]
    broken_off: list[Event]
    """Those that led to a question, and so have no outcome yet."""
    is_cut: bool


class _Gathering:
    def __init__(self) -> None:
        self.told: list[Deed | Salvo] = []
        self.before: list[Event] = []
        self._hang_from: Deed | Shot | None = None
        self._shot: Shot | None = None
        self._awaits_damage = False
        self._copies: Copies | None = None
        """Those who are firing. Their salvos, by target, may yet be added to."""
        self._salvos: dict[int, Salvo] = {}
        self._salvos_at_shot: dict[int, Salvo] = {}
        self._added: list[Deed] = []
        """What has been added to the shot at hand."""

    @property
    def is_full(self) -> bool:
        """Not while a salvo is open, whose totals would come out short."""
        return len(self.told) >= _MOST_GATHERED and not self._salvos

    def add(self, event: Event) -> None:
        gist, shot = event.gist, self._shot
        if isinstance(gist, Fired):
            self._fire(gist)
        elif gist == "leads to the next":
            self.before.append(event)
        elif shot and isinstance(gist, Amended) and (reaction := self._reaction_to(shot, gist)):
            reaction.after.append(event)
            shot.reactions.append(reaction)
            self.told.pop()
            # It was part of the shot, and so has closed no salvo.
            self._hang_from, self._salvos = shot, dict(self._salvos_at_shot)
        elif shot and gist == "works out the shot":
            shot.after.append(event)
            self._awaits_damage = self._awaits_damage or has_roll(event)
        elif (
            shot
            and self._awaits_damage
            and isinstance(gist, Damaged)
            and gist.ship.id == shot.fired.target.id
        ):
            shot.damage.append(gist)
            self._hang_from, self._awaits_damage = shot, False
            self._put_added_before(self._salvos.get(gist.ship.id))
        else:
            self._close_salvos_on(event)
            if self._hang_from and event.template.startswith(FOLLOWS) and not self._is_next_struck(event):
                self._hang_from.after.append(event)
            else:
                self._do(event)

    def _reaction_to(self, shot: Shot, amended: Amended) -> Deed | None:
        last = self.told[-1]
        is_reaction = isinstance(last, Deed) and last.lead.template.startswith(SET_OFF) and not last.before
        is_its_roll = amended.roll.purpose == shot.fired.roll.purpose
        return last if isinstance(last, Deed) and is_reaction and is_its_roll else None

    def _is_next_struck(self, event: Event) -> bool:
        """Of several ships that are struck at once, one's damage does not follow from another's fall."""
        last = self._hang_from
        is_fall = isinstance(last, Deed) and last.lead.weight == "turning point"
        return is_fall and isinstance(event.gist, Damaged)

    def _turn_to(self, copies: Copies | None) -> None:
        if copies is None or copies != self._copies:
            self._copies, self._salvos = copies, {}

    def _fire(self, fired: Fired) -> None:
        self._turn_to(_copies(fired.ship))
        if fired.target.id not in self._salvos:
            self._salvos[fired.target.id] = Salvo()
            self.told.append(self._salvos[fired.target.id])
        self._hang_from = self._shot = Shot(fired)
        self._awaits_damage = False
        self._salvos[fired.target.id].shots.append(self._shot)
        self._salvos_at_shot = dict(self._salvos)
        self._put_added_before(self._salvos[fired.target.id])

    def _put_added_before(self, salvo: Salvo | None) -> None:
        """A salvo is told where its first shot was, which may be before this one was prepared."""
        added, self._added = self._added, []
        if salvo:
            for deed in added:
                self.told.remove(deed)
                self.told.insert(self.told.index(salvo), deed)

    def _close_salvos_on(self, event: Event) -> None:
        """A salvo ends on how its target stands, which must not come before older news of that."""
        if self._hang_from is not self._shot or not event.template.startswith(FOLLOWS):
            for part in event.parts:
                if isinstance(part, Ship):
                    self._salvos.pop(part.id, None)

    def _do(self, event: Event) -> None:
        deed = Deed(event, self.before)
        self._hang_from, self.before = deed, []
        if event.weight == "heading":
            self._turn_to(None)
            self._shot = None
        if event.gist == "adds to the shot":
            self._added.append(deed)
        self.told.append(deed)


def _merged(told: list[Deed | Salvo], view: View) -> Iterator[Deed | Salvo]:
    """Copies that do the same, one after another, are told of once."""
    run: list[Deed | Salvo] = []
    copies, alike = None, dict[str, Deed]()
    for each in told:
        subject = each.shots[0].fired.ship if isinstance(each, Salvo) else _subject(each.lead)
        if subject is None or _copies(subject) != copies:
            yield from run
            run, copies, alike = [], subject and _copies(subject), {}
        if subject and isinstance(each, Deed) and _is_plain(each):
            same = alike.setdefault(line_of(each.lead, view).removeprefix(escape(subject.name)), each)
            if subject.name not in same.names:
                same.names.append(subject.name)
            if same is not each and len(same.names) > 1:
                continue
        run.append(each)
    yield from run


def _is_plain(deed: Deed) -> bool:
    return not (deed.before or deed.after or has_roll(deed.lead)) and bool(VERB.match(deed.lead.template))


def _is_news(event: Event) -> bool:
    """That a ship with no player did nothing is none."""
    subject = _subject(event)
    return event.weight != "detail" or subject is None or subject.aboard.has_player


def _is_idle(told: Deed | Salvo, view: View) -> bool:
    return isinstance(told, Deed) and not (told.before or told.after) and is_lost_on(view, told.lead)


def gather(events: list[Event], view: View) -> Gathered:
    """If none of the events is news, they are all that there is to tell."""
    gathering = _Gathering()
    is_cut = False
    for event in filter(_is_news, events) if any(map(_is_news, events)) else events:
        if is_cut := gathering.is_full and not event.template.startswith(FOLLOWS):
            break
        gathering.add(event)
    told = [each for each in gathering.told if not _is_idle(each, view)]
    return Gathered(_merged(told or gathering.told, view), gathering.before, is_cut)
