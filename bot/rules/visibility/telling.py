"""A step as a card tells it: each outcome in one line, and its working below in small text.

The log keeps every event as its own sentence. This gathers them, and words only the passages that are shown.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from bot.rules.ships.ship import Ship
from bot.rules.text import counted, escape
from bot.rules.visibility.copies import split_number, together
from bot.rules.visibility.events import Damaged, Event, Fired
from bot.rules.visibility.narration import has_roll, is_same_for_all, line_of, outcome_of, rolls_in, words_of
from bot.rules.visibility.view import View

SMALL = "-# "

_FOLLOWS = "↳ "
# Many times what a card has room for. A step can have thousands, and to gather them all would hold up others.
_MOST_GATHERED = 500
_BY_ITSELF = "⚡ {}'s "
# So that the eye can find the shots that struck.
_STRUCK, _MISSED = "💥", "💨"
_VERB = re.compile(r"\{\} ([a-z]+s)\b")
_PLURALS = {"is": "are", "has": "have", "flies": "fly", "tries": "try", "passes": "pass"}

Copies = tuple[str, str]


class Passage(NamedTuple):
    outcome: str
    working: list[str]


def _copies(ship: Ship) -> Copies:
    return ship.side, split_number(ship.name)[0]


def _subject(event: Event) -> Ship | None:
    first = event.parts[0] if event.parts else None
    return first if isinstance(first, Ship) and event.template.startswith("{} ") else None


def _sentences(parts: Iterable[str]) -> str:
    *rest, last = parts
    return " ".join(
        [*(each if each.rstrip("*”").endswith((".", ":")) else f"{each}." for each in rest), last]
    )


def _unhung(line: str) -> str:
    return line.removeprefix(_FOLLOWS)


def _is_lost_on(view: View, event: Event) -> bool:
    """All that it could say to this audience is that they may not know."""
    return event.gist == "tells its readers" and not is_same_for_all(event, view)


def _as_taken(damage: list[Damaged], view: View) -> str:
    """Of one ship. Without it, an outcome's damage would not tally with the Hull that it ends on."""
    dealt, lost = sum(hurt.amount for hurt in damage), sum(hurt.lost for hurt in damage)
    if lost == dealt or not view.knows(damage[0].ship.id):
        return ""
    return f", {'cut' if lost < dealt else 'raised'} to {lost}"


def _consequences(events: Iterable[Event], view: View) -> tuple[list[str], list[str]]:
    """What came of something, and the rolls behind that."""
    outcomes, working = list[str](), list[str]()
    for event in events:
        if isinstance(hurt := event.gist, Damaged):
            taken = f"{escape(hurt.ship.name)} takes **{hurt.amount}** {hurt.kind} damage"
            outcomes.append(f"{taken}{_as_taken([hurt], view)}: {words_of(hurt.standing, view)}")
            working += filter(None, [words_of(hurt.note, view).strip().removeprefix("(").removesuffix(")")])
        elif _is_lost_on(view, event):
            continue
        elif event.gist == "works out the shot" or (has_roll(event) and "**" not in event.template):
            working.append(_unhung(line_of(event, view)).removesuffix("."))
        else:
            outcomes.append(_unhung(outcome_of(event, view)))
            working += rolls_in(event, view)
    return outcomes, working


@dataclass(slots=True)
class _Deed:
    """An event, with those that led to it and those that hang from it."""

    lead: Event
    before: list[Event]
    after: list[Event] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    """Of all the copies that did just this."""

    def passage(self, view: View) -> Passage:
        lead = self._for_all() if len(self.names) > 1 else self.lead
        # A counter that moves by itself, as a reactor's does in every turn, is no headline.
        is_routine = lead.gist == "tells its readers" and lead.template.startswith(_BY_ITSELF)
        if (lead.weight == "detail" or is_routine) and not self.after:
            return Passage(SMALL + _unhung(line_of(lead, view)), [])
        outcomes, working = _consequences(self.after, view)
        if isinstance(lead.gist, Damaged):
            opening, rolled = _consequences([lead], view)
        else:
            opening, rolled = [_unhung(outcome_of(lead, view))], rolls_in(lead, view)
        lines = [line_of(event, view) for event in self.before]
        return Passage(_sentences(opening + outcomes), [*lines, " · ".join(rolled + working)])

    def _for_all(self) -> Event:
        template = _VERB.sub(
            lambda verb: "{} " + _PLURALS.get(verb[1], verb[1][:-1]), self.lead.template, count=1
        )
        parts = together(self.names), *self.lead.parts[1:]
        return replace(self.lead, template=template.replace(" its ", " their "), parts=parts)


@dataclass(slots=True)
class _Shot:
    fired: Fired
    after: list[Event] = field(default_factory=list)
    damage: list[Damaged] = field(default_factory=list)

    def working(self, view: View, label: str, rolls: list[str], *, is_as_before: bool) -> str:
        fired = self.fired
        saving = fired.save and f"{escape(fired.target.name)}'s {fired.save}: "
        roll = saving + words_of(fired.roll, view)
        verdict = (
            f", {fired.verdict}" if label or fired.save or fired.outcome not in ("", fired.verdict) else ""
        )
        against = "" if is_as_before else words_of(fired.against, view)
        parts = [f"{label and f'{label}: '}{roll}{against}{verdict}", *rolls]
        kinds = " and".join(f" {hurt.kind}{words_of(hurt.note, view)}" for hurt in self.damage)
        place = max((index for index, part in enumerate(parts) if part.startswith("Damage")), default=-1)
        # The kind goes with the total, before any remark on the roll.
        total, bold, remark = parts[place].rpartition("**")
        kind, bracket, note = kinds.partition(" (")
        parts[place] = total + bold + kind + remark + bracket + note
        return " · ".join(parts)


@dataclass(slots=True)
class _Salvo:
    """Every shot of one ship, or of its copies, at one target."""

    shots: list[_Shot] = field(default_factory=list)

    def passage(self, view: View) -> Passage:
        shots, first = self.shots, self.shots[0].fired
        names = list(dict.fromkeys(shot.fired.ship.name for shot in shots))
        damage = [hurt for shot in shots for hurt in shot.damage]
        hits = sum(shot.fired.landed for shot in shots)
        if len(shots) == 1:
            weapon, aim = words_of(first.weapon, view), f"'s {escape(first.system)}" if first.system else ""
            result = f"**{first.outcome or first.verdict}**"
        else:
            weapon = aim = ""
            result = f"**{counted(hits, 'hit') if hits else 'no hit'}** in {len(shots)} shots"
        verb = "fires" if len(names) == 1 else "fire"
        line = f"{_STRUCK if hits else _MISSED} {escape(together(names))} {verb}{weapon} at "
        line += f"{escape(first.target.name)}{aim}: {result}"
        outcomes = [f"{line}."]
        if damage:
            total = sum(hurt.amount for hurt in damage)
            dealt = f"**{total}** damage" if hits else f"**{total}** damage all the same"
            outcomes = [f"{line}, {dealt}{_as_taken(damage, view)}.", words_of(damage[-1].standing, view)]
        working = []
        for before, shot in zip([None, *shots], shots, strict=False):
            more, rolls = _consequences(shot.after, view)
            outcomes += more
            label = self._label(shot.fired, view, by_several=len(names) > 1) if len(shots) > 1 else ""
            is_as_before = before is not None and before.fired.against == shot.fired.against
            working.append(shot.working(view, label, rolls, is_as_before=is_as_before))
        return Passage(_sentences(outcomes), working)

    @staticmethod
    def _label(fired: Fired, view: View, *, by_several: bool) -> str:
        label = f"{escape(fired.ship.name) if by_several else ''}{words_of(fired.weapon, view)}".strip()
        return (label or "Shot") + (f" at {escape(fired.system)}" if fired.system else "")


class _Gathering:
    def __init__(self) -> None:
        self.told: list[_Deed | _Salvo] = []
        self.before: list[Event] = []
        self._hang_from: _Deed | _Shot | None = None
        self._shot: _Shot | None = None
        self._awaits_damage = False
        self._copies: Copies | None = None
        """Those who are firing. Their salvos, by target, may yet be added to."""
        self._salvos: dict[int, _Salvo] = {}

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
        else:
            self._close_salvos_on(event)
            if self._hang_from and event.template.startswith(_FOLLOWS) and not self._is_next_struck(event):
                self._hang_from.after.append(event)
            else:
                self._do(event)

    def _is_next_struck(self, event: Event) -> bool:
        """Of several ships that are struck at once, one's damage does not follow from another's fall."""
        last = self._hang_from
        is_fall = isinstance(last, _Deed) and last.lead.weight == "turning point"
        return is_fall and isinstance(event.gist, Damaged)

    def _turn_to(self, copies: Copies | None) -> None:
        if copies is None or copies != self._copies:
            self._copies, self._salvos = copies, {}

    def _fire(self, fired: Fired) -> None:
        self._turn_to(_copies(fired.ship))
        if fired.target.id not in self._salvos:
            self._salvos[fired.target.id] = _Salvo()
            self.told.append(self._salvos[fired.target.id])
        self._hang_from = self._shot = _Shot(fired)
        self._awaits_damage = False
        self._salvos[fired.target.id].shots.append(self._shot)

    def _close_salvos_on(self, event: Event) -> None:
        """A salvo ends on how its target stands, which must not come before older news of that."""
        if self._hang_from is not self._shot or not event.template.startswith(_FOLLOWS):
            for part in event.parts:
                if isinstance(part, Ship):
                    self._salvos.pop(part.id, None)

    def _do(self, event: Event) -> None:
        deed = _Deed(event, self.before)
        self._hang_from, self.before = deed, []
        if event.weight == "heading":
            self._turn_to(None)
            self._shot = None
        self.told.append(deed)


def _merged(told: list[_Deed | _Salvo], view: View) -> Iterator[_Deed | _Salvo]:
    """Copies that do the same, one after another, are told of once."""
    run: list[_Deed | _Salvo] = []
    copies, alike = None, dict[str, _Deed]()
    for each in told:
        subject = each.shots[0].fired.ship if isinstance(each, _Salvo) else _subject(each.lead)
        if subject is None or _copies(subject) != copies:
            yield from run
            run, copies, alike = [], subject and _copies(subject), {}
        if subject and isinstance(each, _Deed) and _is_plain(each):
            same = alike.setdefault(line_of(each.lead, view).removeprefix(escape(subject.name)), each)
            if subject.name not in same.names:
                same.names.append(subject.name)
            if same is not each and len(same.names) > 1:
                continue
        run.append(each)
    yield from run


def _is_plain(deed: _Deed) -> bool:
    return not (deed.before or deed.after or has_roll(deed.lead)) and bool(_VERB.match(deed.lead.template))


def _is_news(event: Event) -> bool:
    """That a ship with no player did nothing is none."""
    subject = _subject(event)
    return event.weight != "detail" or subject is None or subject.aboard.has_player


def _is_idle(told: _Deed | _Salvo, view: View) -> bool:
    return isinstance(told, _Deed) and not (told.before or told.after) and _is_lost_on(view, told.lead)


def tell(events: list[Event], view: View) -> Iterator[Passage]:
    """Of events that the audience may know of. If none is news, they are all that there is to tell."""
    gathering = _Gathering()
    is_cut = False
    for event in filter(_is_news, events) if any(map(_is_news, events)) else events:
        if is_cut := gathering.is_full and not event.template.startswith(_FOLLOWS):
            break
        gathering.add(event)
    told = [each for each in gathering.told if not _is_idle(each, view)]
    for each in _merged(told or gathering.told, view):
        outcome, working = each.passage(view)
        yield Passage(outcome, [SMALL + line for line in working if line])
    # A question has broken the move off before its outcome.
    yield from (Passage(line_of(event, view), []) for event in gathering.before)
    if is_cut:
        yield Passage("*… and more: see /encounter log.*", [])
