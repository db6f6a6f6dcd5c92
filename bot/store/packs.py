"""A server's packs, and the versions of them that tables play by."""

import asyncio
import logging
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from pydantic import BaseModel, ConfigDict

from bot.rules.packs.pack import Pack, builtin
from bot.rules.packs.ruleset import ruleset_of
from bot.rules.table_rules import GambitSetting
from bot.store.database import DamagedRecord, Database, Statement

log = logging.getLogger(__name__)


class Chosen(BaseModel):
    """One version of a pack, as table rules name it. A built-in one has only its name."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    name: str
    id: int = 0
    revision: str = ""


class PackRow(NamedTuple):
    id: int
    guild: int
    owner: int
    name: str
    revision: str
    features: int
    has_secrets: bool

    @property
    def chosen(self) -> Chosen:
        return Chosen(name=self.name, id=self.id, revision=self.revision)


class PackFile(NamedTuple):
    """As it was imported."""

    name: str
    content: bytes


async def _select(database: Database, clause: str, value: int) -> list[PackRow]:
    rows = await database.rows(
        f"SELECT {', '.join(PackRow._fields)} FROM packs WHERE {clause} ORDER BY id", value
    )
    return list(map(PackRow._make, rows))


async def in_server(database: Database, guild: int) -> list[PackRow]:
    return await _select(database, "guild = ?", guild)


async def owned(database: Database, user: int) -> list[PackRow]:
    """In every server."""
    return await _select(database, "owner = ?", user)


async def file_of(database: Database, id_: int) -> PackFile | None:
    rows = await database.rows("SELECT filename, file FROM packs WHERE id = ?", id_)
    return PackFile(*rows[0]) if rows else None


async def stored_version(database: Database, guild: int, chosen: Chosen) -> str:
    """As JSON, for a worker to parse. Empty where it is missing."""
    if not chosen.revision:
        return builtin(chosen.name).stored
    rows = await database.rows(
        "SELECT pack FROM pack_versions WHERE guild = ? AND revision = ?", guild, chosen.revision
    )
    return str(rows[0][0]) if rows else ""


@lru_cache(maxsize=128)
def _parsed(stored: str) -> Pack:
    pack = Pack.model_validate_json(stored)
    # Every use of it needs its revision, which is better worked out here than on the event loop.
    _ = pack.revision
    return pack


async def version(database: Database, guild: int, chosen: Chosen) -> Pack:
    """Parsed once, off the event loop, and then shared by every table that plays by it."""
    if not chosen.revision:
        return builtin(chosen.name)
    try:
        return await asyncio.to_thread(_parsed, await stored_version(database, guild, chosen))
    except ValueError as error:
        log.exception("Version %s of pack %d cannot be read", chosen.revision, chosen.id)
        raise DamagedRecord(
            f"The pack {chosen.name} is damaged in the database and cannot be read. "
            "Import it again, or choose others with /encounter settings."
        ) from error


async def versions(
    database: Database, guild: int, chosen: Iterable[Chosen], gambits: GambitSetting = "default"
) -> tuple[Pack, ...]:
    """Their rules are laid out off the event loop too, ready for a table with that setting of gambits."""
    found = tuple([await version(database, guild, each) for each in chosen])
    if found:
        await asyncio.to_thread(ruleset_of, gambits, found)
    return found


async def choices_in_channel(database: Database, channel: int) -> list[tuple[int, str]]:
    """Each GM whose table rules there have packs, and those rules as JSON."""
    return await database.rows(
        "SELECT gm, settings FROM channels WHERE id = ? AND json_array_length(settings, '$.packs')",
        channel,
    )


async def choices_of_gm(database: Database, guild: int, gm: int) -> list[tuple[int, str]]:
    """Each channel where their table rules have packs, and those rules as JSON."""
    return await database.rows(
        """SELECT id, settings FROM channels
        WHERE gm = ? AND guild = ? AND json_array_length(settings, '$.packs')""",
        gm,
        guild,
    )


def save(row: PackRow, file: PackFile) -> Statement:
    return "INSERT OR REPLACE INTO packs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", (*row, *file)


def add_version(guild: int, pack: Pack) -> Statement:
    return "INSERT OR REPLACE INTO pack_versions VALUES (?, ?, ?)", (guild, pack.revision, pack.stored)


def drop(id_: int) -> Statement:
    return "DELETE FROM packs WHERE id = ?", (id_,)


def set_pins(encounter: int, chosen: Iterable[Chosen]) -> list[Statement]:
    """The caller holds the server's ships lock, or else a version could go between its reading and this."""
    pins = [(encounter, each.revision) for each in chosen if each.revision]
    return [
        ("DELETE FROM pack_pins WHERE encounter = ?", (encounter,)),
        *(("INSERT OR IGNORE INTO pack_pins VALUES (?, ?)", pin) for pin in pins),
    ]


def drop_unused_versions(guild: int) -> Statement:
    return (
        """DELETE FROM pack_versions WHERE guild = ?1
        AND revision NOT IN (SELECT revision FROM packs WHERE guild = ?1)
        AND NOT EXISTS (
            SELECT 1 FROM pack_pins JOIN encounters ON id = encounter
            WHERE pack_pins.revision = pack_versions.revision AND encounters.guild = ?1
        )
        AND NOT EXISTS (
            SELECT 1 FROM channels WHERE guild = ?1 AND instr(settings, pack_versions.revision)
            UNION ALL SELECT 1 FROM campaigns WHERE guild = ?1 AND instr(settings, pack_versions.revision)
        )""",
        (guild,),
    )
