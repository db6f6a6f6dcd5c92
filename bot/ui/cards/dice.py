"""Plain rolls, and their rerolls."""

from dataclasses import replace

import discord

from bot.rules.dice import Expression, LoneD20, Result
from bot.rules.dice.expression import titled
from bot.rules.refusal import Refusal
from bot.rules.text import escape
from bot.rules.visibility.events import Roll
from bot.ui.controls.dice import RollAgain
from bot.ui.controls.rolls import LooseReroll, SealedReroll
from bot.ui.pages import PAGE, fit, width
from bot.ui.reply import MAX_ID, Attachment, Component, Reply, button, embed, mention

# Leaves room for the line that a reroll adds.
_CONTENT = 1_800
_ROLL_AGAIN = "Roll again"
# So that twenty repeats fit one message.
_WORKING = 80


def _verdict(total: int, dc: int | None) -> str:
    return "" if dc is None else f" against DC {dc}, **{'success' if total >= dc else 'failure'}**"


def _edge_note(expression: Expression) -> str:
    if len(set(expression.edges)) > 1:
        return " *(advantage and disadvantage cancel)*"
    return f" *({expression.edge})*" if expression.edge else ""


def _heading(label: str) -> list[str]:
    return [f"**{escape(label)}**"] if label else []


def dice_lines(results: list[Result], label: str) -> list[str]:
    lines = _heading(label) if len(results) > 1 else []
    for (expression, dc, _), rolls in results:
        lines += _heading(expression.label if len(results) > 1 else titled(label, expression.label))
        note = _edge_note(expression)
        for rolled in rolls:
            unit = (" success" if rolled.total == 1 else " successes") if expression.counts_successes else ""
            lines.append(f"🎲 {rolled.text} = **{rolled.total}**{unit}{note}{_verdict(rolled.total, dc)}")
    return lines


def dice_card(
    results: list[Result], asked: RollAgain, user: int, *, private: bool = False, named: bool = False
) -> Reply:
    """Discord names whoever typed a command, but not whoever pressed a button, who must be `named`."""
    reply = lines_reply(dice_lines(results, asked.label))
    reply.private = private
    if named:
        reply.content = f"{mention(user)} rolls:\n{reply.content or ''}".strip()
    buttons = reroll_buttons(lone_reroll(results, user))
    if not private:
        again = button(_ROLL_AGAIN, asked)
        if width(again["custom_id"]) > MAX_ID:
            # A footer is plain text, so it comes back as it was sent.
            reply.embeds.append(discord.Embed().set_footer(text=f"{asked.dice}\n{asked.label}".strip()))
            again = button(_ROLL_AGAIN, replace(asked, dice="", label=""))
        buttons.append(again)
    reply.rows = [buttons]
    return reply


def asked_again(control: RollAgain, message: discord.Message | None) -> RollAgain:
    """With the dice and label that `dice_card` had no room for in the id."""
    if control.dice:
        return control
    if not (message and message.embeds and (footer := message.embeds[-1].footer.text)):
        raise Refusal("The dice of that roll were removed from its message. Type them into /roll.")
    dice, _, label = footer.partition("\n")
    return replace(control, dice=dice, label=label)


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


def reroll_of(
    user: int, d20: LoneD20 | Roll | None, total: int, dc: int | None, *, contest: bool = False
) -> LooseReroll | None:
    """Of its first die."""
    if d20 is None or abs(total) > 10**9:
        return None
    rest = total - (d20.kept if isinstance(d20, LoneD20) else d20.natural)
    return LooseReroll(user, die=0, faces=d20.faces, rest=rest, edge=d20.edge, dc=dc, contest=contest)


def lone_reroll(results: list[Result], user: int) -> LooseReroll | None:
    (part, (rolled, *repeats)), *others = results
    return None if repeats or others else reroll_of(user, rolled.d20, rolled.total, part.dc)


def reroll_buttons(roll: LooseReroll | None, *, sealed: int | None = None) -> list[Component]:
    """`sealed` is the id of a roll that is stored, and must be changed there."""
    if roll is None:
        return []
    return [
        button(
            "Reroll" if len(roll.faces) == 1 else f"Reroll the {face}",
            SealedReroll(sealed, die) if sealed else roll if die == roll.die else replace(roll, die=die),
        )
        for die, face in enumerate(roll.faces)
    ]


def _contest_verdict(total: int, theirs: int) -> str:
    if total == theirs:
        return f" against {theirs}, **a tie**: things stay as they were"
    return f" against {theirs}, **{'a win' if total > theirs else 'a loss'}**"


def reroll_line(roll: LooseReroll, face: int) -> str:
    faces = tuple(face if die == roll.die else old for die, old in enumerate(roll.faces))
    total = LoneD20(faces, roll.edge).kept + roll.rest
    verdict = _contest_verdict(total, roll.dc or 0) if roll.contest else _verdict(total, roll.dc)
    return (
        f"🔁 The ~~{roll.faces[roll.die]}~~ is rerolled to {face}, so the total is now **{total}**{verdict}"
    )


def rerolled(message: discord.Message, roll: LooseReroll, face: int) -> Reply:
    """The same message with the reroll under it, and no Reroll button left."""
    line = reroll_line(roll, face)
    again = [dict(each.to_dict()) for each in _buttons(message) if each.label == _ROLL_AGAIN]
    return Reply(f"{message.content}\n{line}".strip(), message.embeds, rows=[again], in_place=True)


def offers_reroll(message: discord.Message) -> bool:
    return any(each.label != _ROLL_AGAIN for each in _buttons(message))


def _buttons(message: discord.Message) -> list[discord.Button]:
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    return [each for row in rows for each in row.children if isinstance(each, discord.Button)]
