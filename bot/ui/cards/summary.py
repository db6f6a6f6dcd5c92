"""The summary. It is public, so even its preview is made from the public view."""

import math
from statistics import fmean
from typing import NamedTuple

from bot.rules.story.counting import Score
from bot.rules.story.facts import Standings
from bot.rules.text import counted, escape, times
from bot.rules.visibility.copies import together
from bot.rules.visibility.view import View
from bot.tables.story.history import History
from bot.tables.story.report import Group, Outcome, best_said, groups_of, report_of, shares_of
from bot.tables.table import Table
from bot.ui.cards import ships, story
from bot.ui.cards.mission import goal_lines
from bot.ui.controls.history import LogFile, SummaryPage
from bot.ui.pages import paginate, turned_to
from bot.ui.pictures import Picture, Reading, Track
from bot.ui.reply import GREEN, GREY, Reply, button, embed

_CHART = "hull-by-round.png"
_CHARTED_ROUNDS = 200
_NAMED = 3
_PLURALS = {"is": "are", "has": "have", "arrives": "arrive"}
_RED = 0xD9534F
_COLOURS = {"victory": GREEN, "escape": GREEN, "defeat": _RED}


class _Point(NamedTuple):
    """A turning point: the words after the names of the copies that it befell."""

    group: str
    rest: str
    names: list[str]


def _outcome(outcome: Outcome, groups: list[Group]) -> list[str]:
    if outcome.result in ("not begun", "under way"):
        return [
            f"**Still under way**, in Round {outcome.rounds}." if outcome.rounds else "**Not begun yet.**"
        ]
    names = [ship.name for group in groups for ship in group.ships if ship.status == "escaped"]
    fled = escape(together(names)) if len(names) <= _NAMED else counted(len(names), "ship")
    remarks = story.reasons(outcome) + ([f"{fled} got away."] if names else [])
    return [" ".join([f"**{story.headline(outcome)}**, after {counted(outcome.rounds, 'round')}.", *remarks])]


def _crew(view: View, history: History, groups: list[Group]) -> list[str]:
    """Everyone aboard, and anyone who acted and has left since."""
    crewed = [ship for group in groups for ship in group.ships if view.players(ship.id)]
    posts = {
        member.character: (member.name, f"{member.seat}, {ship.name}" if len(crewed) > 1 else member.seat)
        for ship in crewed
        for member in view.players(ship.id)
    }
    posts |= {id_: (name, "") for id_, name in history.names.items() if id_ not in posts}
    lines = [
        ships.joined(
            f"**{escape(name)}**" + (f" ({escape(post)})" if post else ""),
            story.score_words(history.scoring.scores.get(id_ or 0, Score())),
        )
        for id_, (name, post) in posts.items()
    ]
    if lines and history.uncounted_until:
        lines.append(f"*Counted from the bot's upgrade, in Round {history.uncounted_until}.*")
    return lines


def _record(table: Table, view: View, group: Group) -> str:
    first, count = group.ships[0], len(group.ships)
    tallies = [view.tally(ship.id) for ship in group.ships]
    dealt, taken = sum(each.dealt for each in tallies), sum(each.taken for each in tallies)
    fate = ships.joined(escape(first.side), story.fate_words(group.fates))
    title = f"{ships.flag(first.side)} **{story.copies(group.name, count)}** · {fate}"
    if count > 1 or (first.kind != "full" and not first.has_player):
        return ships.joined(title, f"dealt {dealt}" if dealt else None)
    [tally] = tallies
    gambits = ", ".join(story.copies(name, flown) for name, flown in tally.gambits.items())
    contests = f"contests won {tally.contests_won} of {tally.contests}" if tally.contests else None
    shields = first.shields if first.shields_share is not None else None
    lines = [
        title,
        ships.joined(first.hull, shields) if first.status != "destroyed" else "",
        ships.joined(f"Damage dealt {dealt}", f"taken {taken}", contests),
        gambits and f"Gambits: {gambits}",
        "*Its condition changed elsewhere during this fight, so the newer one stays.*"
        if first.id in table.party.outdated and first.has_player and table.is_over
        else "",
    ]
    return "\n".join(filter(None, lines)) + "\n"


def _turning_points(history: History, groups: list[Group]) -> list[str]:
    """A line for each round, in which what befell several copies alike is told once."""
    copies = {f"{escape(ship.name)} ": (group.name, ship.name) for group in groups for ship in group.ships}
    rounds: dict[int, list[_Point]] = {}
    for round_, text in history.turning_points:
        start = next((start for start in copies if text.startswith(start) and _is_plain(text, start)), "")
        group, name = copies.get(start, ("", ""))
        _add_point(rounds.setdefault(round_, []), group, text.removeprefix(start), name)
    return [
        (f"Round {round_}: " if round_ else "") + " ".join(_told(names, rest) for _, rest, names in told)
        for round_, told in rounds.items()
    ]


def _add_point(told: list[_Point], group: str, rest: str, name: str) -> None:
    """It joins an earlier one that is alike, unless something else has befallen the ship since."""
    for point in reversed(told):
        if (point.group, point.rest) == (group, rest):
            point.names.append(name)
            return
        if name and name in point.names:
            break
    told.append(_Point(group, rest, [name]))


def _is_plain(text: str, start: str) -> bool:
    return text.removeprefix(start).replace(".", " ").partition(" ")[0] in _PLURALS


def _told(names: list[str], rest: str) -> str:
    if len(set(names)) > 1:
        rest = next(rest.replace(one, many, 1) for one, many in _PLURALS.items() if rest.startswith(one))
    return f"{escape(together(names))} {rest.removesuffix('.')}.".lstrip()


def _reading(view: View, group: Group, round_: int, standings: Standings) -> Reading | None:
    """Copies are drawn as their mean."""
    shares = [shares_of(view, ship.id, standings[ship.id]) for ship in group.ships if ship.id in standings]
    if not shares:
        return None
    return Reading(
        at=round_,
        hull=fmean(each.hull for each in shares),
        shields=fmean(each.shields for each in shares),
        wrecked=tuple(dict.fromkeys(system for each in shares for system in each.wrecked)),
    )


def tracks(view: View, history: History) -> tuple[Track, ...]:
    # Counted from the last, which is the one that must be there.
    rounds = list(history.standings.items())[:: -math.ceil(len(history.standings) / _CHARTED_ROUNDS)][::-1]
    return tuple(
        Track(
            name=group.name + times(len(group.ships)),
            side=group.ships[0].side,
            readings=tuple(filter(None, (_reading(view, group, *each) for each in rounds))),
            approximate=not all(view.knows(ship.id) for ship in group.ships),
            fate="" if "fighting" in group.fates and len(group.fates) == 1 else story.fate_words(group.fates),
        )
        for group in groups_of(view)
    )


def summary_card(table: Table, history: History, chart: Picture | None, page: int) -> Reply:
    view, report = table.public(), report_of(table, history)
    groups, turning = groups_of(view), report.turning_roll
    is_decided = report.outcome.result in ("victory", "defeat", "escape")
    lines = [
        *_outcome(report.outcome, groups),
        *([f"*“{escape(table.party.note)}”*"] if table.party.note else []),
        *story.section("The mission", goal_lines(view.mission())),
        *story.section("The crew", _crew(view, history, groups)),
        *story.section(
            "The roll that turned it" if is_decided else "The best roll",
            story.turning_roll_words(turning, history.names) if turning else [],
        ),
        *story.section("Heard on the comms", [each.line for each in best_said(history.said)]),
        *story.section("Turning points", _turning_points(history, groups)),
        *story.section(
            "The ships", [*(_record(table, view, group) for group in groups), *ships.scenery(view)]
        ),
    ]
    shown, paging = turned_to(paginate(lines), page, lambda page: SummaryPage(table.id, page))
    card = embed(shown, f"{escape(table.name)} · Summary", _COLOURS.get(report.outcome.result, GREY))
    return Reply(embeds=[card], rows=[[*paging, button("Log as a file", LogFile(table.id))]]).show(
        chart, _CHART
    )
