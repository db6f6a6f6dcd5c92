"""A step as a card tells it: each outcome in one line, and its working below in small text.

Only the passages that are shown are worded.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from bot.rules.ships.ship import Ship
from bot.rules.text import counted, escape, times
from bot.rules.visibility.copies import together
from bot.rules.visibility.events import Damaged, Event, Fired
from bot.rules.visibility.gathering import FOLLOWS, SET_OFF, VERB, Deed, Salvo, Shot, gather, is_lost_on
from bot.rules.visibility.narration import has_roll, line_of, outcome_of, rolls_in, words_of
from bot.rules.visibility.view import View

SMALL = "-# "

_BY_ITSELF = "⚡ {}'s "
_NAME, _WHOSE = "**{}**", " ({})"
_LEADS = _BY_ITSELF + _NAME, "⚡ {} reacts with " + _NAME
_OPENS_WITH_A_ROLL = _NAME + ": {}: {}"
# So that the eye can find the shots that struck.
_STRUCK, _MISSED = "💥", "💨"
_PLURALS = {"is": "are", "has": "have", "flies": "fly", "tries": "try", "passes": "pass"}


class Passage(NamedTuple):
    outcome: str
    working: list[str]


def _sentences(parts: Iterable[str]) -> str:
    *rest, last = parts
    return " ".join(
        [*(each if each.rstrip("*”").endswith((".", ":")) else f"{each}." for each in rest), last]
    )


def _unhung(line: str) -> str:
    return line.removeprefix(FOLLOWS)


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
        elif is_lost_on(view, event):
            continue
        elif event.gist == "works out the shot" or (has_roll(event) and "**" not in event.template):
            working.append(_unhung(line_of(event, view)).removesuffix("."))
        else:
            outcomes.append(_unhung(outcome_of(event, view)))
            working += rolls_in(event, view)
    return outcomes, working


def _deed_passage(deed: Deed, view: View) -> Passage:
    lead = _for_all(deed) if len(deed.names) > 1 else deed.lead
    # A counter that moves by itself, as a reactor's does in every turn, is no headline.
    is_routine = lead.gist == "tells its readers" and lead.template.startswith(_BY_ITSELF)
    if (lead.weight == "detail" or is_routine) and not deed.after:
        return Passage(SMALL + _unhung(line_of(lead, view)), [])
    after = deed.after
    if lead.template.endswith(_OPENS_WITH_A_ROLL) and after and isinstance(after[0].gist, Damaged):
        # The damage says what its roll came to.
        lead, rolling = _parted(lead)
        after = [replace(rolling, template=FOLLOWS + "{}: {}", parts=rolling.parts[1:]), *after]
    outcomes, working = _consequences(after, view)
    if isinstance(lead.gist, Damaged):
        opening, rolled = _consequences([lead], view)
        if lead.template.startswith(_LEADS):
            # Damage that took no roll has nothing else to say what dealt it.
            opening.insert(0, line_of(_parted(lead)[0], view))
    else:
        opening, rolled = [_unhung(outcome_of(lead, view))], rolls_in(lead, view)
    lines = [line_of(event, view) for event in deed.before]
    told = _named_once(opening + outcomes, lead, view)
    return Passage(_sentences(told), [*lines, " · ".join(rolled + working)])


def _parted(lead: Event) -> tuple[Event, Event]:
    """The opening of a feature that was set off: the ship and its name, and then its name and the rest."""
    opening, _, rest = lead.template.partition(_NAME)
    whose = _WHOSE if rest.startswith(_WHOSE) else ""
    named, others = lead.parts[: 2 + bool(whose)], lead.parts[2 + bool(whose) :]
    return (
        replace(lead, template=opening + _NAME + whose, parts=named),
        replace(lead, template="{}" + rest.removeprefix(whose), parts=(named[1], *others)),
    )


def _named_once(sentences: list[str], lead: Event, view: View) -> Iterator[str]:
    """Until another ship comes into them, sentences do not repeat the name of the ship that acts."""
    ship = lead.parts[0] if lead.parts else None
    if not isinstance(ship, Ship) or (len(sentences) == 1 and not lead.template.startswith(SET_OFF)):
        yield from sentences
        return
    name, is_alone = escape(ship.name), True
    others = [escape(other) for other, id_ in view.names() if id_ != ship.id]
    if lead.template.startswith(SET_OFF):
        opening = sentences[0].replace(f": {name}'s ", ": its ", 1).replace(f": {name} ", ": it ", 1)
        sentences = sentences if any(other in sentences[0] for other in others) else [opening, *sentences[1:]]
    for index, sentence in enumerate(sentences):
        is_alone = is_alone and not any(other in sentence for other in others)
        for after, instead in (("'s ", "Its "), (": ", ""), (" ", "It ")) if index and is_alone else ():
            if sentence.startswith(name + after):
                yield instead + sentence.removeprefix(name + after)
                break
        else:
            yield sentence


def _stepping_in(reaction: Deed, view: View) -> str:
    events = (each for each in (_parted(reaction.lead)[1], *reaction.after) if not is_lost_on(view, each))
    return _sentences(_unhung(line_of(each, view)) for each in events).removesuffix(".")


def _for_all(deed: Deed) -> Event:
    template = VERB.sub(lambda verb: "{} " + _PLURALS.get(verb[1], verb[1][:-1]), deed.lead.template, count=1)
    parts = together(deed.names), *deed.lead.parts[1:]
    return replace(deed.lead, template=template.replace(" its ", " their "), parts=parts)


def _shot_working(shot: Shot, view: View, label: str, rolls: list[str], *, is_as_before: bool) -> str:
    fired = shot.fired
    saving = fired.save and f"{escape(fired.target.name)}'s {fired.save}: "
    roll = saving + words_of(fired.roll, view)
    verdict = f", {fired.verdict}" if label or fired.save or fired.outcome not in ("", fired.verdict) else ""
    against = "" if is_as_before else words_of(fired.against, view)
    parts = [f"{label and f'{label}: '}{roll}{against}{verdict}"]
    parts += [*(f"⚡ {_stepping_in(each, view)}" for each in shot.reactions), *rolls]
    kinds = " and".join(f" {hurt.kind}{words_of(hurt.note, view)}" for hurt in shot.damage)
    place = max((index for index, part in enumerate(parts) if part.startswith("Damage")), default=-1)
    # The kind goes with the total, before any remark on the roll.
    total, bold, remark = parts[place].rpartition("**")
    kind, bracket, note = kinds.partition(" (")
    parts[place] = total + bold + kind + remark + bracket + note
    return " · ".join(parts)


def _salvo_passage(salvo: Salvo, view: View) -> Passage:
    shots, first = salvo.shots, salvo.shots[0].fired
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
        label = _label(shot.fired, view, by_several=len(names) > 1) if len(shots) > 1 else ""
        is_as_before = before is not None and before.fired.against == shot.fired.against
        working.append(_shot_working(shot, view, label, rolls, is_as_before=is_as_before))
    reacted = Counter(line_of(_parted(each.lead)[0], view) for shot in shots for each in shot.reactions)
    lines = [_sentences(outcomes), *(f"{line}{times(count)}." for line, count in reacted.items())]
    return Passage("\n".join(lines), working)


def _label(fired: Fired, view: View, *, by_several: bool) -> str:
    label = f"{escape(fired.ship.name) if by_several else ''}{words_of(fired.weapon, view)}".strip()
    return (label or "Shot") + (f" at {escape(fired.system)}" if fired.system else "")


def tell(events: list[Event], view: View) -> Iterator[Passage]:
    """Of events that the audience may know of."""
    gathered = gather(events, view)
    for each in gathered.told:
        outcome, working = _deed_passage(each, view) if isinstance(each, Deed) else _salvo_passage(each, view)
        yield Passage(outcome, [SMALL + line for line in working if line])
    yield from (Passage(line_of(event, view), []) for event in gathered.broken_off)
    if gathered.is_cut:
        yield Passage("*… and more: see /encounter log.*", [])
