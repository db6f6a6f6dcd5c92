"""A campaign's fights and journal, as its file has them."""

from dataclasses import asdict, dataclass
from datetime import UTC, datetime

from bot.rules.refusal import Refusal
from bot.rules.text import MAX_NAME, clip, unmarked
from bot.store import campaigns, encounters, people, reports
from bot.store import journal as entries
from bot.store.encounters import EncounterRow
from bot.tables import log
from bot.tables.campaigns import journal, logs
from bot.tables.campaigns.campaign import Campaign
from bot.tables.campaigns.file import (
    MAX_CHARACTERS,
    MAX_ENTRIES,
    MAX_FIGHTS,
    Fields,
    renumbered,
)
from bot.tables.campaigns.writing import Writer
from bot.tables.crew_names import CrewNames
from bot.tables.pacing import Pace
from bot.tables.story.recap import catch_up
from bot.tables.story.report import Report
from bot.tables.table import Party
from bot.tables.tables import Tables


def _time(timestamp: float) -> datetime:
    return datetime.fromtimestamp(timestamp, UTC)


def _require_at_most(count: int, most: int, what: str) -> None:
    if count > most:
        raise Refusal(
            f"A campaign's file holds up to {most:,} {what}, and this one has more. None was written."
        )


def _line(public: str, gm: str, *, news: bool = False, undone: bool = False) -> Fields | str:
    fields = {"public": public, "gm": gm != public and gm, "news": news, "undone": undone}
    given = {key: value for key, value in fields.items() if value}
    return public if given.keys() == {"public"} else given


@dataclass(frozen=True, slots=True)
class Record:
    tables: Tables
    campaign: Campaign
    file: Writer
    left_out: list[str]
    """It gains a sentence for whatever cannot go into the file."""
    with_logs: bool

    async def write_journal(self) -> None:
        names, pace, count = CrewNames(self.campaign.guild), Pace(self.campaign.guild), 0
        async for row in entries.in_order(self.tables.database, self.campaign.id):
            _require_at_most(count := count + 1, MAX_ENTRIES, "journal entries")
            entry = await journal.worded(self.tables, self.campaign, row, names)
            lines = [_line(each.public, each.gm, news=each.weight == "turning point") for each in entry.lines]
            fields = {"at": _time(row.at), "by": clip(unmarked(entry.author), MAX_NAME), "lines": lines}
            self.file.append("journal", fields | ({"undone": True} if row.undone else {}))
            await pace.give_way()

    async def write_fights(self) -> None:
        """With the names of the characters that scored in them."""
        database, campaign = self.tables.database, self.campaign
        await catch_up(self.tables, campaign)
        ids = await campaigns.fight_ids(database, campaign.id)
        _require_at_most(len(ids), MAX_FIGHTS, "fights")
        known = await people.names_of(
            database, campaign.guild, await reports.scores(database, campaign.id, 0)
        )
        _require_at_most(len(known), MAX_CHARACTERS, "characters")
        numbers = {id_: number for number, id_ in enumerate(known, 1)}
        self.file.put("characters", {numbers[id_]: name for id_, name in known.items()})
        for id_ in ids:
            if (row := await encounters.by_id(database, id_)) and (fight := await self._fight(row, numbers)):
                self.file.append("fights", fight)
        if ids and not self.with_logs:
            self.left_out.append("The fights' logs are left out.")

    async def _fight(self, row: EncounterRow, numbers: dict[int, int]) -> Fields | None:
        database = self.tables.database
        if (whole := await reports.whole(database, row.id)) is None:
            why = (
                "is damaged in the database"
                if row.ended_at
                else "is still running, and its ships are as it found them"
            )
            self.left_out.append(f"{row.name} is left out: it {why}.")
            return None
        party, names = Party.model_validate_json(row.party), CrewNames(row.guild)
        said = [each.public for each in log.load_lines(whole.said or "[]") if each.weight == "said"]
        return {
            "name": whole.name,
            "ended": _time(whole.ended_at),
            "briefing": party.briefing,
            "note": party.note,
            "report": renumbered(Report.model_validate_json(whole.report), numbers),
            "scores": {
                numbers[each]: asdict(score) for each, score in whole.scores.items() if each in numbers
            },
            "said": await names.read(database, said[0]) if said else "",
            "said_drama": whole.said_drama,
            "log": await self._log(row, secrets=logs.has_its_secrets(row, party)) if self.with_logs else [],
        }

    async def _log(self, row: EncounterRow, *, secrets: bool) -> list[Fields | str]:
        """Its sealed rolls come last."""
        found: list[Fields | str] = []
        database, names = self.tables.database, CrewNames(row.guild)
        async for step in logs.steps_of(self.tables, row):
            found += [
                _line(line.public, line.gm if secrets else "", undone=bool(step.undone))
                for line in log.load_lines(step.lines)
                if line.public or (secrets and line.gm)
            ]
        for text in await campaigns.sealed_rolls(database, row.id) if secrets else ():
            found += [_line("", f"🔒 {line}") for line in (await names.read(database, text)).split("\n")]
        return found
