"""A campaign's fights, added up from a report of each."""

import math
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple, cast

from bot.rules.refusal import Refusal
from bot.rules.ships.ship import Status
from bot.rules.story.counting import Score
from bot.store import encounters, people, reports
from bot.store.database import Statement
from bot.store.reports import ReportRow
from bot.tables import log
from bot.tables.campaigns.campaign import Campaign
from bot.tables.crew_names import CrewNames
from bot.tables.story.history import History, Said, history_of
from bot.tables.story.report import QUOTES, Report, best_said, report_of
from bot.tables.table import Table
from bot.tables.tables import Tables, Unreadable

FIGHTS_A_PAGE = 6
_NEWS_A_PAGE = 12


class Fight(NamedTuple):
    id: int
    number: int
    name: str
    ended_at: float
    report: Report


class OldFoe(NamedTuple):
    name: str
    fights: int
    fates: dict[Status, int]
    """In the order in which they last befell it."""


@dataclass(frozen=True, slots=True)
class Recap:
    results: Counter[str]
    rounds: int
    fights: list[Fight]
    """Those of one page, in order."""
    news: dict[int, list[str]]
    """What befell the party after each of them, by its number."""
    earlier: int
    """How many come before them."""
    scores: dict[int, Score]
    names: dict[int, str]
    foes: list[OldFoe]
    """Those met more than once, the most often first."""
    best_roll: Fight | None
    said: list[str]


def filed(
    encounter: int, report: Report, scores: dict[int, Score], said: tuple[int, int] | None
) -> list[Statement]:
    """`said` is the step and the drama of its best line."""
    row = ReportRow(
        encounter=encounter,
        result=report.outcome.result,
        rounds=report.outcome.rounds,
        drama=report.turning_roll.drama if report.turning_roll else 0,
        said_step=said[0] if said else None,
        said_drama=said[1] if said else 0,
        report=report.model_dump_json(),
    )
    met = [(foe.name, *fate) for foe in report.foes for fate in foe.fates.items()] if row.rounds else []
    return reports.put(row, scores, met)


async def keep_report(tables: Tables, table: Table, history: History) -> None:
    """Of a campaign's fight that has ended."""
    if not (table.is_over and table.party.campaign):
        return
    said = max(reversed(history.said), key=lambda each: each.drama, default=None)
    best = (said.step, said.drama) if said else None
    statements = filed(table.id, report_of(table, history), history.scoring.scores, best)
    async with tables.lock(table.channel):
        # The end may have been undone while its log was read.
        newest = await tables.newest_locked(table.channel)
        if newest is None or newest.id != table.id or (newest.is_over and newest.head == table.head):
            await tables.database.write(*statements)


async def catch_up(tables: Tables, campaign: Campaign) -> None:
    """An end whose summary was never made, as in a crash, has no report yet."""
    for id_ in await reports.unreported(tables.database, campaign.id):
        if row := await encounters.by_id(tables.database, id_):
            with suppress(Unreadable):
                table = await tables.load(row)
                await keep_report(tables, table, await history_of(tables, table))


async def _said(tables: Tables, campaign: Campaign, since: int) -> list[str]:
    """More are read than are shown, so that several people can be heard."""
    database, names = tables.database, CrewNames(campaign.guild)
    said = [
        Said(order, line.speaker or 0, line.public, drama)
        for order, (lines, drama) in enumerate(
            await reports.best_said(database, campaign.id, since, 3 * QUOTES)
        )
        for line in log.load_lines(lines)
        if line.weight == "said"
    ]
    return [await names.read(database, each.line) for each in best_said(said)]


async def _news(
    tables: Tables, campaign: Campaign, fights: list[Fight], until: float
) -> dict[int, list[str]]:
    database, names, found = tables.database, CrewNames(campaign.guild), dict[int, list[str]]()
    # Fights in several channels need not end in the order in which they were opened.
    start = min(fight.ended_at for fight in fights)
    for at, lines in reversed(await reports.news(database, campaign.id, start, until, _NEWS_A_PAGE)):
        after = max(fight.number for fight in fights if fight.ended_at <= at)
        for line in log.load_lines(lines):
            if line.public and line.weight == "turning point":
                found.setdefault(after, []).append(await names.read(database, line.public.removeprefix("↳ ")))
    return found


async def _old_foes(tables: Tables, campaign: Campaign, since: int) -> list[OldFoe]:
    foes: dict[str, OldFoe] = {}
    for name, fights, status, ships in await reports.old_foes(tables.database, campaign.id, since):
        foes.setdefault(name, OldFoe(name, fights, {})).fates[cast(Status, status)] = ships
    return list(foes.values())


async def recap_of(tables: Tables, campaign: Campaign, *, last: int | None = None, page: int = 0) -> Recap:
    """Of its `last` fights, or of all. Page 0 has the newest."""
    database = tables.database
    await catch_up(tables, campaign)
    every = await reports.fought(database, campaign.id)
    if not every:
        raise Refusal(f"{campaign.name} has no fight to look back on yet. One counts once it has ended.")
    numbers = {each.id: number for number, each in enumerate(every, 1)}
    fought = every[-last:] if last else every
    since = fought[0].id
    end = max(len(fought) - page * FIGHTS_A_PAGE, 1)
    shown = [each.id for each in fought[max(0, end - FIGHTS_A_PAGE) : end]]
    best = await reports.most_dramatic(database, campaign.id, since)
    fights = {
        id_: Fight(id_, numbers.get(id_, 0), row.name, row.ended_at, Report.model_validate_json(row.report))
        for id_, row in (await reports.by_ids(database, filter(None, (*shown, best)))).items()
    }
    scores = await reports.scores(database, campaign.id, since)
    page_of_fights = [fights[id_] for id_ in shown if id_ in fights]
    until = min((each.ended_at for each in fought[end:]), default=math.inf)
    return Recap(
        results=Counter(each.result for each in fought),
        rounds=sum(each.rounds for each in fought),
        fights=page_of_fights,
        news=await _news(tables, campaign, page_of_fights, until),
        earlier=end - len(shown),
        scores=scores,
        names=await people.names_of(database, campaign.guild, scores),
        foes=await _old_foes(tables, campaign, since),
        best_roll=fights.get(best or 0),
        said=await _said(tables, campaign, since),
    )
