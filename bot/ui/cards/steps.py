"""The reply to a step: what happened, then the card for what comes next."""

from dataclasses import replace

from bot.rules.permissions import Act
from bot.rules.visibility.narration import line_of
from bot.tables.log import Line
from bot.tables.steps import Change
from bot.ui.cards.decisions import decision_card
from bot.ui.cards.rolls import reroll_button
from bot.ui.controls.history import ReadLog
from bot.ui.pages import fit, paginate
from bot.ui.reply import Reply, button, embed, mention

_ROOM = 3_000
MOST_PINGS = 40


def _newly_awaited(taken: Change, mover: int) -> list[int]:
    """Each person is mentioned once for each decision, and never for their own move."""
    if taken.table.party.settings.pings == "off":
        return []
    return [user for user in taken.newly_awaited() if user != mover][:MOST_PINGS]


def _telling(lines: list[Line]) -> tuple[list[str], bool]:
    """The public lines, and whether they are all there. Details go first when room is short."""
    told = [line.public for line in lines if line.public]
    if paginate(told, _ROOM) == [told]:
        return told, True
    chief = [line.public for line in lines if line.public and line.weight != "detail"]
    return fit(chief, _ROOM, "press **Log**"), False


def _secret_lines(taken: Change, reader: int) -> list[str]:
    view = taken.table.view(reader)
    return [line for event in taken.events if (line := line_of(event, view))]


def _secret_reply(taken: Change, mover: int, preface: tuple[str, ...]) -> Reply:
    # Only an undo has lines and no events, and only a GM can undo.
    lines = [*preface, *(_secret_lines(taken, mover) or (line.gm for line in taken.lines))]
    reply = _for_your_eyes(lines)
    if taken.step and taken.rolls:
        reply.rows.append([reroll_button(taken.table, taken.step)])
    return reply


def _for_your_eyes(lines: list[str]) -> Reply:
    card = embed(fit(lines, _ROOM, "/encounter log")).set_footer(text="The table sees nothing of this.")
    return Reply(embeds=[card], private=True)


def step_reply(taken: Change, mover: int, *preface: str, with_card: bool = True) -> Reply:
    table = taken.table
    if taken.secret:
        return _secret_reply(taken, mover, preface)
    if taken.step and taken.step.beat and taken.step.beat != table.beat:
        # Free rolls have followed a step that is now rerolled, and this card's Undo is for the step.
        table = replace(table, beat=taken.step.beat)
    told, whole = _telling(taken.lines)
    reply = decision_card(table, table.public()) if with_card else Reply(rows=[[]])
    if told and not preface:
        # A consequence with nothing above it, such as damage by the GM's hand, hangs from nothing.
        told[0] = told[0].removeprefix("↳ ")
    if preface or told:
        reply.embeds.insert(0, embed([*preface, *told]))
    if taken.step and taken.rolls:
        reply.rows[-1].append(reroll_button(table, taken.step))
    if table.allows(Act.SEE_ALL, mover) and (
        unseen := [line.gm for line in taken.lines if not line.public and line.gm]
    ):
        reply.aside = _for_your_eyes(unseen)
    if not whole:
        reply.rows[-1].append(button("Log", ReadLog(table.id, beat=table.beat)))
    if with_card and (pings := _newly_awaited(taken, mover)):
        reply.content, reply.pings = f"{' '.join(map(mention, pings))} your move.", pings
    return reply
