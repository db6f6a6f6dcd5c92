"""What a campaign's file holds. It names no user."""

from datetime import datetime
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import (
    AfterValidator,
    AwareDatetime,
    BaseModel,
    ConfigDict,
    Field,
    PlainValidator,
    StringConstraints,
    field_validator,
    model_validator,
)

from bot.imports.documents import FileKind
from bot.imports.faults import quoted
from bot.imports.pack_file import require_shallow
from bot.rules.features.effects import MAX_EFFECTS
from bot.rules.packs.definitions import Definition
from bot.rules.ships.crew import MAX_CREW, Character
from bot.rules.ships.sheet import MAX_POINTS, MAX_WEAPONS
from bot.rules.ships.weapons import SystemName
from bot.rules.story.counting import Score
from bot.rules.story.facts import ShotVerdict, Tested
from bot.rules.text import MAX_NOTE, Name, one_line
from bot.store.campaigns import ShipPart
from bot.tables.campaigns.counters import MAX_COUNTERS, MAX_VALUE
from bot.tables.campaigns.joining import MOST_SHIPS
from bot.tables.packs.choosing import MAX_AT_A_TABLE
from bot.tables.scenarios.library import MAX_SCENARIOS
from bot.tables.story.report import Report
from bot.tables.table import TableSettings

FORMAT = 2
MAX_ENTRIES = 50_000
MAX_FIGHTS = 2_000
MAX_CHARACTERS = 5_000
CAMPAIGN_FILE = FileKind(
    noun="campaign file",
    example="what /campaign export writes.",
    most_bytes=32 * 1024 * 1024,
    too_much="This file holds far more than a campaign can. Is it the one that /campaign export wrote?",
    most_toml_syntax=200_000,
    most_json_marks=2_000_000,
)
_LONGEST_TEXT = 4_000
_MOST_LISTED = 200
_LONGEST_WORDS = 500
_LARGEST = 10**9


def _plausible(time: datetime) -> datetime:
    if not 2000 <= time.year < 2200:
        raise ValueError(f"the year {time.year} should be from 2000 to 2199")
    return time


Time = Annotated[AwareDatetime, AfterValidator(_plausible)]
Points = Annotated[int, Field(ge=0, le=MAX_POINTS)]
Text = Annotated[str, StringConstraints(max_length=_LONGEST_TEXT), AfterValidator(one_line)]
Key = Annotated[str, StringConstraints(max_length=_LONGEST_WORDS)]
Moved = Annotated[dict[Key, Annotated[int, Field(ge=-_LARGEST, le=_LARGEST)]], Field(max_length=1_000)]
Fields = dict[str, Any]
"""Of a file of its own kind, and read as one."""


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class FileEffect(_Part):
    name: Name
    feature: Key = ""
    definition: Definition | None = None
    n: Points = 1
    once: bool = False
    last_round: Annotated[int, Field(ge=1, le=1_000)] | None = None
    private: bool = False
    lasting: bool = False


class FileCondition(_Part):
    hull_lost: Points = 0
    shields_lost: Points = 0
    hull_dice_spent: Points = 0
    shield_dice_spent: Points = 0
    rounds_fired: Annotated[tuple[Points, ...], Field(max_length=MAX_WEAPONS)] = ()
    """By each weapon, in order."""
    systems: Annotated[dict[SystemName, Literal[1, 2]], Field(max_length=_MOST_LISTED)] = {}
    until_encounter: Moved = {}
    until_recharge: Moved = {}
    until_refit: Moved = {}
    effects: Annotated[tuple[FileEffect, ...], Field(max_length=2 * MAX_EFFECTS)] = ()


class FilePlayer(Character):
    """A player's character. Its `place` is the name of the listed crewmember whose place it has, if any."""


class FileShip(_Part):
    part: ShipPart
    private: bool = False
    sheet: Fields
    condition: FileCondition = FileCondition()
    players: Annotated[tuple[FilePlayer, ...], Field(max_length=MAX_CREW)] = ()


class FileCounter(_Part):
    name: Name
    value: Annotated[int, Field(ge=-MAX_VALUE, le=MAX_VALUE)]
    maximum: Annotated[int, Field(ge=1, le=MAX_VALUE)] | None = None
    private: bool = False

    @model_validator(mode="after")
    def _within_its_ends(self) -> Self:
        if self.maximum and not 0 <= self.value <= self.maximum:
            raise ValueError(f"its value should be from 0 to {self.maximum:,}")
        return self


class FileLine(_Part):
    """Markdown, of which only emphasis counts. In format 1 it is plain text."""

    public: str = ""
    gm: str = ""
    """What a GM reads in its place, where that differs."""
    news: bool = False
    """The recap tells it too."""
    undone: bool = False
    """Of a fight's log."""


def _line(line: object) -> str | FileLine:
    return line if isinstance(line, str) else FileLine.model_validate(line)


Lines = tuple[Annotated[str | FileLine, PlainValidator(_line)], ...]
"""One that everyone reads alike may be its text alone, as most of a long file's are."""


class FileEntry(_Part):
    at: Time
    by: Name
    lines: Lines
    undone: bool = False


def _modest(value: Any) -> Any:
    """The bot makes its own reports, so their model has no limits of its own."""
    if isinstance(value, dict | list):
        if len(value) > _MOST_LISTED:
            raise ValueError(f"a list in it has over {_MOST_LISTED} entries")
        if isinstance(value, dict):
            return {_modest(key): _modest(inner) for key, inner in value.items()}
        return list(map(_modest, value))
    if isinstance(value, str):
        if len(value) > _LONGEST_WORDS:
            raise ValueError(f"a text in it has over {_LONGEST_WORDS} characters")
        return one_line(value)
    if isinstance(value, int | float) and not abs(value) <= _LARGEST:
        raise ValueError(f"{quoted(value)} should be a number up to {_LARGEST:,}")
    return value


class FileFight(_Part):
    name: Name
    ended: Time
    report: Report
    scores: dict[int, Score] = {}
    """By the number under which the file lists the character."""
    said: Text = ""
    said_drama: Annotated[int, Field(ge=0, le=_LARGEST)] = 0
    briefing: Annotated[str, StringConstraints(max_length=2 * MAX_NOTE), AfterValidator(one_line)] = ""
    note: Annotated[str, StringConstraints(max_length=MAX_NOTE), AfterValidator(one_line)] = ""
    log: Lines = ()

    @field_validator("report", "scores", mode="before")
    @classmethod
    def _limited(cls, value: object) -> object:
        require_shallow(value)
        return _modest(value)

    @field_validator("report")
    @classmethod
    def _tellable(cls, report: Report) -> Report:
        if report.outcome.rounds < 0:
            raise ValueError("a fight has 0 rounds or more")
        if (turning := report.turning_roll) and turning.roll.kind not in get_args(ShotVerdict) + get_args(
            Tested
        ):
            raise ValueError("its turning roll should be a shot, a save, a check or a contest")
        if not all(0 <= share <= 1 for ship in report.party for share in ship.shares[:2]):
            raise ValueError("a share of Hull or shields is from 0 to 1")
        return report


class FilePack(_Part):
    name: Name
    features: Fields | None = None
    """A built-in one has only its name."""


class FileMacro(_Part):
    name: Name
    dice: Text


class CampaignFile(_Part):
    campaign_format: Literal[1, 2]
    name: Name
    table_rules: TableSettings = TableSettings()
    packs: Annotated[tuple[FilePack, ...], Field(max_length=MAX_AT_A_TABLE)] = ()
    ships: Annotated[tuple[FileShip, ...], Field(max_length=sum(MOST_SHIPS.values()))] = ()
    counters: Annotated[tuple[FileCounter, ...], Field(max_length=MAX_COUNTERS)] = ()
    macros: Annotated[tuple[FileMacro, ...], Field(max_length=_MOST_LISTED)] = ()
    scenarios: Annotated[tuple[Fields, ...], Field(max_length=MAX_SCENARIOS)] = ()
    characters: Annotated[dict[int, Name], Field(max_length=MAX_CHARACTERS)] = {}
    fights: Annotated[tuple[FileFight, ...], Field(max_length=MAX_FIGHTS)] = ()
    journal: Annotated[tuple[FileEntry, ...], Field(max_length=MAX_ENTRIES)] = ()

    @field_validator("table_rules")
    @classmethod
    def _without_packs(cls, rules: TableSettings) -> TableSettings:
        # Their ids would name packs of the server that imports it.
        if rules.packs:
            raise ValueError("packs are listed apart from the table rules")
        return rules


def renumbered(report: Report, numbers: dict[int, int]) -> Report:
    """With its characters under other numbers. One that has none is nobody."""
    if (turning := report.turning_roll) is None:
        return report
    roll, *results = (
        fact._replace(character=numbers.get(fact.character or 0)) for fact in (turning.roll, *turning.results)
    )
    return report.model_copy(
        update={"turning_roll": turning.model_copy(update={"roll": roll, "results": results})}
    )
