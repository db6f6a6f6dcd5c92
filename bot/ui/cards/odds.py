"""Odds and the forecast."""

from bot.autopilot.forecast import Forecast
from bot.odds.distribution import Odds
from bot.rules.dice import Expression
from bot.rules.text import counted, escape
from bot.ui.cards.ships import flag, joined
from bot.ui.offers import percent
from bot.ui.pages import PAGE, fit
from bot.ui.pictures import Picture
from bot.ui.reply import BLUE, Attachment, Reply, embed

_CHART = "odds.png"


def _figure(number: float) -> str:
    return f"{number:,.3f}".rstrip("0").rstrip(".")


def _chance(chance: float) -> str:
    """Never rounded to a certainty."""
    if 0 < chance < 0.00001:
        return "under 0.001%"
    return "over 99.999%" if 0.99999 < chance < 1 else f"{_figure(100 * chance)}%"


def odds_card(expression: Expression, dc: int | None, odds: Odds, chart: Picture) -> Reply:
    about = "" if odds.exact else "about "
    lines = [] if odds.chance is None else [f"**{about}{_chance(odds.chance)}** to reach DC {dc}"]
    lines.append(f"Mean {about}{_figure(odds.mean)}")
    lines.append(
        "Exact."
        if odds.exact
        else f"An estimate from {odds.samples:,} rolls: the exact odds are out of reach."
    )
    if expression.repeats > 1:
        lines.append("These are the odds of each one of the repeats.")
    card = embed(lines, f"Odds of {escape(str(expression))}", BLUE).set_image(url=f"attachment://{_CHART}")
    return Reply(embeds=[card], files=[Attachment(_CHART, chart.png, chart.alt)], private=True)


def forecast_card(forecast: Forecast) -> Reply:
    low, usual, high = forecast.rounds
    lines = [
        f"{flag(side.name)} {escape(side.name)}: **{percent(side.chance)}** ± {100 * side.margin:.0f} to win"
        for side in forecast.sides
    ]
    if forecast.undecided:
        lines.append(f"Undecided: {percent(forecast.undecided)}")
    lines += [f"Usually {counted(usual, 'more round')} (half of all battles take {low} to {high}).", ""]
    lines += [
        joined(
            f"**{escape(ship.name)}**",
            f"likely Hull {ship.hull}/{ship.max_hull}",
            f"lost in {percent(ship.loss)}",
            f"escapes in {percent(ship.escaped)}" if ship.escaped else None,
        )
        for ship in forecast.ships
    ]
    lurkers = " Lurkers join at once." if forecast.with_lurkers else ""
    card = embed(fit(lines, PAGE, "other ships"), f"Forecast: {forecast.verdict} for the players", BLUE)
    card.set_footer(
        text=f"From {counted(forecast.battles, 'battle')}, with the autopilot on every side.{lurkers}"
    )
    return Reply(embeds=[card], private=True)
