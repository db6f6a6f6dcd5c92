"""The reply to a step: what happened, then the card for what comes next."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from bot.rules.permissions import Act
from bot.rules.visibility.telling import SMALL, Passage, tell
from bot.rules.visibility.view import View
from bot.tables.changes import Change
from bot.tables.reroll import is_open_to_players
from bot.ui.cards.decisions import decision_card
from bot.ui.cards.rolls import reroll_button
from bot.ui.cards.tracker import scene_of
from bot.ui.controls.history import ReadLog
from bot.ui.pages import paginate, shortened, width
from bot.ui.reply import MAX_CONTENT, Reply, button, embed, mention

_ROOM = 3_000
# The rest is for a line that a command adds.
_ROOM_IN_CONTENT = MAX_CONTENT - 450
MOST_PINGS = 40
_EVERYONE = re.compile("@(?=everyone|here)")


def _fitted(passages: Iterable[Passage], elsewhere: str) -> tuple[list[str], bool]:
    """The lines, and whether they are all there. The working goes first when room is short."""
    whole: list[str] = []
    outcomes: list[str] = []
    used = 0
    for outcome, working in passages:
        whole += [outcome, *map(shortened, working)]
        outcomes.append(outcome)
        used += width(outcome) + 1
        if used > _ROOM:
            return [*paginate(outcomes, _ROOM)[0], f"*… and more: {elsewhere}.*"], False
    if width("\n".join(whole)) <= _ROOM:
        return whole, True
    return [*outcomes, f"{SMALL}For the working, {elsewhere}."], False


def _unchanged(lines: Iterable[str]) -> list[Passage]:
    """An undo has no events, but the first line of each step that it takes back."""
    return [Passage(line, []) for line in lines if line]


def _secret_reply(taken: Change, mover: int, preface: tuple[str, ...]) -> Reply:
    # Only a GM can undo.
    told = list(tell(taken.events, taken.table.view(mover))) or _unchanged(line.gm for line in taken.lines)
    reply = _for_your_eyes([*_unchanged(preface), *(each for each in told if each.outcome)])
    if taken.step and taken.rolls:
        reply.rows.append([reroll_button(taken.table, taken.step)])
    return reply


def _for_your_eyes(passages: list[Passage]) -> Reply:
    lines, _ = _fitted(passages, "see /encounter log")
    return Reply(embeds=[embed(lines).set_footer(text="The table sees nothing of this.")], private=True)


def _story(taken: Change, view: View) -> tuple[list[str], bool]:
    if not taken.events:
        return _fitted(_unchanged(line.public.removeprefix("↳ ") for line in taken.lines), "press **Log**")
    passages = tell([event for event in taken.events if event.public], view)
    return _fitted((each for each in passages if each.outcome), "press **Log**")


def step_reply(taken: Change, mover: int, *preface: str, with_card: bool = True) -> Reply:
    table = taken.table
    if taken.secret:
        return _secret_reply(taken, mover, preface)
    if taken.step and taken.step.beat and taken.step.beat != table.beat:
        # Free rolls have followed a step that is now rerolled, and this card's Undo is for the step.
        table = replace(table, beat=taken.step.beat)
    view = table.public()
    told, is_whole = _story(taken, view)
    log = None if is_whole else ReadLog(table.id, beat=table.beat)
    reroll = reroll_button(table, taken.step) if taken.step and taken.rolls else None
    if with_card:
        # The GM, who can always reroll, has that under More.
        is_offered = reroll and (view.phase == "setup" or is_open_to_players(table, taken.rolls))
        key = taken.step.key if taken.step and reroll else ""
        reply = decision_card(table, view, reroll=reroll if is_offered else None, log=log, step=key)
        _follow_on(reply, taken, mover, view, has_preface=bool(preface))
    else:
        reply = Reply(rows=[[*([reroll] if reroll else []), *([button("Log", log)] if log else [])]])
    _put_before(reply, [*preface, *told])
    if table.allows(Act.SEE_ALL, mover) and (
        unseen := _unchanged(line.gm for line in taken.lines if not line.public)
    ):
        reply.aside = _for_your_eyes(unseen)
    return reply


def _put_before(reply: Reply, story: list[str]) -> None:
    """As the message's own text, which has a phone's whole width, unless only an embed has the room."""
    # It could ping nobody, but here it would look as if it had.
    content = _EVERYONE.sub("@\u200b", "\n".join(filter(None, (reply.content, *story))))
    if width(content) <= _ROOM_IN_CONTENT:
        reply.content = content or None
    elif story:
        reply.embeds.insert(0, embed(story))


def _follow_on(reply: Reply, taken: Change, mover: int, view: View, *, has_preface: bool) -> None:
    """Each person is mentioned once for each decision, and never for their own move."""
    table, called = taken.table, taken.newly_awaited(besides=mover)[:MOST_PINGS]
    if called and table.party.settings.pings == "on":
        reply.content, reply.pings = f"{' '.join(map(mention, called))} your move.", called
    opens_round = taken.opens_round
    reply.continues = not (called or opens_round or has_preface)
    if opens_round and table.party.settings.pictures == "on":
        reply.scene = partial(scene_of, table, view)
