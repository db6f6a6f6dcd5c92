"""Each ended fight of a campaign in brief, so that a recap adds up rows and reads no log."""

from collections.abc import Iterable, Mapping
from dataclasses import astuple, fields
from typing import NamedTuple

from bot.rules.story.counting import Score
from bot.store.database import Database, Statement

_SCORES = [field.name for field in fields(Score)]
_SINCE = "JOIN campaign_encounters USING (encounter) WHERE campaign = ?1 AND encounter >= ?2"


class ReportRow(NamedTuple):
    encounter: int
    result: str
    rounds: int
    drama: int
    """Of its turning roll."""
    said_step: int | None
    said_drama: int
    """Of the best line that was said. The words stay in the log alone, where they can be erased."""
    report: str


class Fought(NamedTuple):
    id: int
    result: str
    rounds: int
    ended_at: float


class Reported(NamedTuple):
    name: str
    ended_at: float
    report: str


class Whole(NamedTuple):
    name: str
    ended_at: float
    report: str
    said: str | None
    """The lines of the step in which the best was said."""
    said_drama: int
    scores: dict[int, Score]


async def whole(database: Database, encounter: int) -> Whole | None:
    rows = await database.rows(
        """SELECT name, ended_at, report, lines, said_drama
        FROM reports JOIN encounters ON id = reports.encounter
        LEFT JOIN steps ON steps.encounter = id AND number = said_step WHERE id = ?""",
        encounter,
    )
    sql = f"SELECT character, {', '.join(_SCORES)} FROM report_scores WHERE encounter = ?"
    scored = {character: Score(*totals) for character, *totals in await database.rows(sql, encounter)}
    return Whole._make((*rows[0], scored)) if rows else None


async def unreported(database: Database, campaign: int) -> list[int]:
    rows = await database.rows(
        """SELECT id FROM campaign_encounters JOIN encounters ON id = encounter
        WHERE campaign = ? AND ended_at NOT NULL AND id NOT IN (SELECT encounter FROM reports)""",
        campaign,
    )
    return [id_ for (id_,) in rows]


async def fought(database: Database, campaign: int) -> list[Fought]:
    """Each that was begun, in the order in which they were opened."""
    rows = await database.rows(
        f"""SELECT id, result, rounds, ended_at FROM reports JOIN encounters ON id = reports.encounter
        {_SINCE} AND rounds ORDER BY id""",
        campaign,
        0,
    )
    return list(map(Fought._make, rows))


async def by_ids(database: Database, ids: Iterable[int]) -> dict[int, Reported]:
    rows = await database.rows(
        """SELECT id, name, ended_at, report FROM reports JOIN encounters ON id = encounter
        WHERE id IN (SELECT value FROM json_each(?))""",
        str(list(ids)),
    )
    return {id_: Reported(*rest) for id_, *rest in rows}


async def scores(database: Database, campaign: int, since: int) -> dict[int, Score]:
    """By character."""
    sums = ", ".join(f"sum({name})" for name in _SCORES)
    rows = await database.rows(
        f"SELECT character, {sums} FROM report_scores {_SINCE} GROUP BY character", campaign, since
    )
    return {character: Score(*totals) for character, *totals in rows}


async def old_foes(database: Database, campaign: int, since: int) -> list[tuple[str, int, str, int]]:
    """Of each that was met twice or more: its name, in how many fights, a fate, and how often it met that."""
    return await database.rows(
        f"""WITH met AS (SELECT * FROM report_fates {_SINCE})
        SELECT name, fights, status, sum(ships) FROM met JOIN (
            SELECT name, count(DISTINCT encounter) AS fights FROM met GROUP BY name
        ) USING (name) WHERE fights > 1 GROUP BY name, status ORDER BY fights DESC, name, max(encounter)""",
        campaign,
        since,
    )


async def most_dramatic(database: Database, campaign: int, since: int) -> int | None:
    rows = await database.rows(
        f"SELECT encounter FROM reports {_SINCE} AND drama ORDER BY drama DESC, encounter DESC LIMIT 1",
        campaign,
        since,
    )
    return rows[0][0] if rows else None


async def best_said(database: Database, campaign: int, since: int, limit: int) -> list[tuple[str, int]]:
    """The lines and drama of those steps, in the order said."""
    return await database.rows(
        f"""SELECT lines, said_drama FROM (
            SELECT encounter, said_step AS number, said_drama FROM reports {_SINCE} AND said_step NOT NULL
            ORDER BY said_drama DESC, encounter DESC LIMIT ?3
        ) JOIN steps USING (encounter, number) ORDER BY encounter""",
        campaign,
        since,
        limit,
    )


async def news(
    database: Database, campaign: int, start: float, end: float, limit: int
) -> list[tuple[float, str]]:
    """The time and lines of the journal's public entries that hold a turning point, the newest first."""
    return await database.rows(
        """SELECT at, lines FROM journal WHERE campaign = ? AND at >= ? AND at < ?
        AND instr(lines, '"turning point"') AND NOT (secret OR undone) ORDER BY at DESC, id DESC LIMIT ?""",
        campaign,
        start,
        end,
        limit,
    )


def put(row: ReportRow, scored: Mapping[int, Score], met: Iterable[tuple[str, str, int]]) -> list[Statement]:
    """`met` has the name, fate and number of each kind of foe."""
    score = f"INSERT INTO report_scores VALUES (?, ?{', ?' * len(_SCORES)})"
    return [
        ("DELETE FROM reports WHERE encounter = ?", (row.encounter,)),
        ("INSERT INTO reports VALUES (?, ?, ?, ?, ?, ?, ?)", row),
        *((score, (row.encounter, character, *astuple(each))) for character, each in scored.items()),
        *(("INSERT INTO report_fates VALUES (?, ?, ?, ?)", (row.encounter, *each)) for each in met),
    ]
