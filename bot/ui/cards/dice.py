"""Plain rolls, and their rerolls."""

import discord

from bot.rules.dice import Expression, LoneD20, Rolled
from bot.rules.text import escape
from bot.rules.visibility.events import Roll
from bot.ui.controls.rolls import LooseReroll
from bot.ui.pages import PAGE, fit, width
from bot.ui.reply import Attachment, Component, Reply, button, embed

# Leaves room for the line that a reroll adds.
_CONTENT = 1_800


# So that twenty repeats fit one message.
_WORKING = 80


def _verdict(total: int, dc: int | None) -> str:
    return "" if dc is None else f" against DC {dc}, **{'success' if total >= dc else 'failure'}**"


def _edge_note(expression: Expression) -> str:
    if len(set(expression.edges)) > 1:
        return " *(advantage and disadvantage cancel)*"
    return f" *({expression.edge})*" if expression.edge else ""


def dice_lines(expression: Expression, rolls: tuple[Rolled, ...], label: str, dc: int | None) -> list[str]:
    note = _edge_note(expression)
    lines = [f"🎲 {rolled.text} = **{rolled.total}**{note}{_verdict(rolled.total, dc)}" for rolled in rolls]
    return [f"**{escape(label)}**", *lines] if label else lines


def _without_working(line: str) -> str:
    """Its start and its outcome. People's text is escaped, so only a total can follow ` = **`."""
    working, equals, outcome = line.rpartition(" = **")
    if len(working) <= _WORKING:
        return line
    return f"{working[:_WORKING].rpartition('(')[0]}… {equals.lstrip()}{outcome}"


def lines_reply(lines: list[str]) -> Reply:
    """Every die is shown: in the message where there is room, else in a file beside each line's end."""
    text = "\n".join(lines)
    if width(text) <= _CONTENT:
        return Reply(text)
    if width(text) <= PAGE:
        return Reply(embeds=[embed(lines)])
    shown = fit([_without_working(line) for line in lines], PAGE, "see the file")
    return Reply(embeds=[embed(shown)], files=[Attachment("roll.md", text.encode())])


def reroll_buttons(
    user: int, d20: LoneD20 | Roll | None, total: int, dc: int | None, *, contest: bool = False
) -> list[Component]:
    if d20 is None or abs(total) > 10**9:
        return []
    rest = total - (d20.kept if isinstance(d20, LoneD20) else d20.natural)
    return [
        button(
            "Reroll" if len(d20.faces) == 1 else f"Reroll the {face}",
            LooseReroll(user, die, d20.faces, rest, d20.edge, dc, contest),
        )
        for die, face in enumerate(d20.faces)
    ]


def _contest_verdict(total: int, theirs: int) -> str:
    if total == theirs:
        return f" against {theirs}, **a tie**: things stay as they were"
    return f" against {theirs}, **{'a win' if total > theirs else 'a loss'}**"


def rerolled(message: discord.Message, roll: LooseReroll, face: int) -> Reply:
    """The same message with the reroll under it, and no button left."""
    faces = tuple(face if die == roll.die else old for die, old in enumerate(roll.faces))
    total = LoneD20(faces, roll.edge).kept + roll.rest
    verdict = _contest_verdict(total, roll.dc or 0) if roll.contest else _verdict(total, roll.dc)
    line = (
        f"🔁 The ~~{roll.faces[roll.die]}~~ is rerolled to {face}, so the total is now **{total}**{verdict}"
    )
    return Reply(f"{message.content}\n{line}".strip(), message.embeds, in_place=True)
