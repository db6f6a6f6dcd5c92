"""The forecast, and the change of enemies that it proposes."""

from collections.abc import Iterator
from typing import get_args

from bot.autopilot.balancing import Difficulty, Proposal
from bot.autopilot.battle import MAX_ROUNDS
from bot.autopilot.forecast import Forecast
from bot.autopilot.rebalancing import skill_words
from bot.rules.text import counted, escape, listed
from bot.rules.victory import Verdict
from bot.ui.cards.ships import flag, joined
from bot.ui.controls.forecast import AcceptChange, MakeIt
from bot.ui.offers import percent
from bot.ui.pages import PAGE, fit
from bot.ui.reply import BLUE, Component, Reply, button, embed, private

_NAMED = 8
_TOO_WIDE = 0.25
"""A margin that takes in more than one verdict on each side."""


def forecast_card(forecast: Forecast, table: int) -> Reply:
    verdict = "a stalemate" if forecast.is_stalemate else f"{forecast.verdict} for the players"
    if any(side.margin > _TOO_WIDE for side in forecast.sides):
        verdict = f"perhaps {verdict}, from too few battles to be sure"
    return _card(forecast, f"Forecast: {verdict}", [], _other_ways(forecast, table))


def decided_card(verdict: Verdict, *, has_waves: bool) -> Reply:
    result = f"victory for {escape(verdict.winner)}" if verdict.winner else "nobody wins"
    wave = " Play on to let a wave come, and ask again once it is here." if has_waves else ""
    return private(f"There is nothing to forecast, as the fight is decided already: {result}.{wave}")


def proposal_card(proposal: Proposal, table: int, state: str) -> Reply:
    forecast, change, wanted = proposal.forecast, proposal.change, proposal.wanted
    buttons = _other_ways(forecast, table)
    if change is None:
        found = (
            "It is that already." if forecast.verdict == wanted else "No change that comes nearer was found."
        )
        return _card(forecast, f"To make it {wanted}", [found, ""], buttons)
    lines = [*(f"- {line}." for line in _changes(proposal)), ""]
    if forecast.verdict == wanted:
        lines.append(f"It would then be **{wanted}** for the players:")
    else:
        lines.append(
            f"That is the nearest that was found. It would be **{forecast.verdict}** for the players:"
        )
    accept = AcceptChange(table, state, change.ships, change.skill, change.source)
    return _card(forecast, f"To make it {wanted}", lines, [button("Accept", accept, "success"), *buttons])


def _changes(proposal: Proposal) -> Iterator[str]:
    if names := [f"**{escape(name)}**" for name in proposal.leaving]:
        more = [counted(len(names) - _NAMED, "other")] if len(names) > _NAMED else []
        yield f"Remove {listed([*names[:_NAMED], *more])}"
    if proposal.joining:
        name, count = proposal.joining
        yield f"Add {count} × **{escape(name)}**"
    if proposal.skill is not None:
        yield skill_words(proposal.skill)


def _other_ways(forecast: Forecast, table: int) -> list[Component]:
    return [
        button(f"Make it {difficulty}", MakeIt(table, difficulty))
        for difficulty in get_args(Difficulty)
        if difficulty != forecast.verdict
    ]


def _card(forecast: Forecast, title: str, preface: list[str], buttons: list[Component]) -> Reply:
    low, usual, high = forecast.rounds
    lines = preface + [
        f"{flag(side.name)} {escape(side.name)}: **{percent(side.chance)}** ± {100 * side.margin:.0f} to win"
        for side in forecast.sides
    ]
    if forecast.undecided:
        lines.append(f"Undecided: {percent(forecast.undecided)}")
    length = f"Usually {counted(usual, 'more round')} (half of all battles take {low} to {high})."
    lines += [
        f"Most battles have no winner after {MAX_ROUNDS} more rounds." if forecast.is_stalemate else length,
        "",
    ]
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
    card = embed(fit(lines, PAGE, "other ships"), title, BLUE)
    card.set_footer(
        text=f"From {counted(forecast.battles, 'battle')}, with the autopilot on every side.{lurkers}"
    )
    return Reply(embeds=[card], rows=[buttons], private=True)
