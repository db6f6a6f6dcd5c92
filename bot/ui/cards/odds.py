"""The odds of a roll, with their chart."""

from typing import NamedTuple

import discord

from bot.odds.distribution import Odds
from bot.rules.dice import AskedRoll
from bot.rules.text import escape
from bot.ui.pictures import Picture
from bot.ui.reply import BLUE, Reply, embed


class Charted(NamedTuple):
    part: AskedRoll
    odds: Odds
    chart: Picture


def _figure(number: float) -> str:
    return f"{number:,.3f}".rstrip("0").rstrip(".")


def _chance(chance: float) -> str:
    """Never rounded to a certainty."""
    if 0 < chance < 0.00001:
        return "under 0.001%"
    return "over 99.999%" if 0.99999 < chance < 1 else f"{_figure(100 * chance)}%"


def odds_card(rolls: list[Charted]) -> Reply:
    reply = Reply(private=True)
    for number, (part, odds, chart) in enumerate(rolls, 1):
        reply.embeds.append(_odds_embed(part, odds))
        reply.show(chart, f"odds-{number}.png")
    return reply


def _odds_embed(part: AskedRoll, odds: Odds) -> discord.Embed:
    expression, dc = part.expression, part.dc
    about = "" if odds.exact else "about "
    lines = [f"**{escape(expression.label)}**"] if expression.label else []
    if odds.chance is not None:
        lines.append(f"**{about}{_chance(odds.chance)}** to reach DC {dc}")
    lines.append(f"Mean {about}{_figure(odds.mean)}")
    lines.append(
        "Exact."
        if odds.exact
        else f"An estimate from {odds.samples:,} rolls: the exact odds are out of reach."
    )
    if expression.repeats > 1:
        lines.append("These are the odds of each one of the repeats.")
    return embed(lines, f"Odds of {escape(str(expression))}", BLUE)
