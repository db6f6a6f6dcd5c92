"""Saved ships."""

import logging
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError

from bot.rules.names import fold
from bot.rules.ships.condition import Condition
from bot.rules.ships.crew import Crewmember
from bot.rules.ships.sheet import Sheet
from bot.store import characters
from bot.store.database import DamagedRecord, Database, Statement

log = logging.getLogger(__name__)

_CONDITION = TypeAdapter(Condition)
_RUN = """id IN (
    SELECT ship FROM campaign_people JOIN campaign_ships USING (campaign) WHERE user = ?1 AND role = 'gm'
)"""
_CREWED = "id IN (SELECT ship FROM seats WHERE user = ?1)"


@dataclass(frozen=True, slots=True)
class SavedShip:
    id: int
    guild: int
    owner: int
    sheet: Sheet
    private: bool = False
    players: tuple[Crewmember, ...] = ()
    """Read from its seats, and never saved with the ship."""
    condition: Condition = field(default_factory=Condition)
    version: int = 0
    """Of the condition, so that an encounter can tell whether it has changed elsewhere."""
    deleted_at: float | None = None

    def in_condition(self, condition: Condition) -> "SavedShip":
        return replace(self, condition=condition, version=self.version + 1)


class Listing(NamedTuple):
    id: int
    name: str
    owned: bool
    crewed: bool


class Nearby(NamedTuple):
    """A ship as someone sees it from one channel."""

    id: int
    name: str
    owner: int
    owned: bool
    crewed: bool
    is_here: bool
    """It is in that channel's campaign."""
    recurs: bool
    distance: int
    """0 for theirs in that campaign, 1 for theirs in no other, 2 for the campaign's, 3 for theirs, else 4."""


@lru_cache(maxsize=512)
def parse_sheet(stored: str) -> Sheet:
    """Cached, so that all the encounters which field one stock ship share its derived figures."""
    return Sheet.model_validate_json(stored)


def parse_condition(stored: str) -> Condition:
    return _CONDITION.validate_json(stored)


def dump_condition(condition: Condition) -> str:
    return _CONDITION.dump_json(condition, exclude_defaults=True).decode()


async def load(database: Database, id_: int) -> SavedShip | None:
    found = await database.rows(
        "SELECT name, guild, owner, sheet, private, condition, version, deleted_at FROM ships WHERE id = ?",
        id_,
    )
    if not found:
        return None
    [(name, guild, owner, stored, private, condition, version, deleted_at)] = found
    try:
        sheet, wear = parse_sheet(stored), parse_condition(condition)
    except ValidationError as error:
        log.exception("Ship %d cannot be read", id_)
        raise DamagedRecord(
            f"{name} is damaged in the database and cannot be read. It has been kept for the bot's "
            "host to restore; until then, make or import it under another name."
        ) from error
    return SavedShip(
        id=id_,
        guild=guild,
        owner=owner,
        sheet=sheet,
        private=bool(private),
        players=await characters.aboard(database, id_),
        condition=wear,
        version=version,
        deleted_at=deleted_at,
    )


async def exists(database: Database, id_: int) -> bool:
    """A deleted ship does, until it is past restoring."""
    return bool(await database.rows("SELECT 1 FROM ships WHERE id = ?", id_))


async def visible(
    database: Database, guild: int, user: int, campaign: int | None, containing: str = "", limit: int = -1
) -> list[Nearby]:
    """Those that the user may know of, the nearest first. `campaign` is the channel's."""
    rows = await database.rows(
        f"""SELECT id, name, owner, owned, crewed, is_here, is_here AND part = 'recurring', CASE
            WHEN owned OR crewed THEN iif(is_here, 0, iif(is_elsewhere, 3, 1)) ELSE iif(is_here, 2, 4)
        END AS distance FROM (
            SELECT id, name, folded, owner, private, part, owner = ?1 AS owned, {_CREWED} AS crewed,
            coalesce(campaign = ?5 AND (part = 'party' OR {_RUN}), 0) AS is_here,
            campaign != ?5 AS is_elsewhere
            FROM ships INDEXED BY ships_by_name LEFT JOIN campaign_ships ON ?5 NOT NULL AND ship = id
            WHERE guild = ?2 AND deleted_at IS NULL AND instr(folded, ?3)
        ) WHERE NOT private OR owned OR crewed OR {_RUN}
        ORDER BY distance, owned DESC, instr(folded, ?3) > 1, folded LIMIT ?4""",
        user,
        guild,
        fold(containing),
        limit,
        campaign,
    )
    return list(map(Nearby._make, rows))


async def own(database: Database, guild: int, user: int) -> list[Listing]:
    """Those that the user owns or crews."""
    rows = await database.rows(
        f"""SELECT id, name, owner = ?1, {_CREWED} FROM ships NOT INDEXED
        WHERE id IN (
            SELECT id FROM ships WHERE owner = ?1 AND guild = ?2 UNION SELECT ship FROM seats WHERE user = ?1
        )
        AND guild = ?2 AND deleted_at IS NULL ORDER BY folded""",
        user,
        guild,
    )
    return list(map(Listing._make, rows))


async def deleted(database: Database, guild: int, user: int, since: float) -> list[tuple[str, int]]:
    """The most recently deleted first."""
    return await database.rows(
        "SELECT name, id FROM ships WHERE owner = ? AND guild = ? AND deleted_at > ? "
        "ORDER BY deleted_at DESC",
        user,
        guild,
        since,
    )


def save(ship: SavedShip) -> Statement:
    return (
        """INSERT INTO ships (id, guild, owner, name, folded, private, deleted_at, version, condition, sheet)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE
        SET owner = excluded.owner, name = excluded.name, folded = excluded.folded,
        private = excluded.private, deleted_at = excluded.deleted_at, version = excluded.version,
        condition = excluded.condition, sheet = excluded.sheet""",
        (
            ship.id,
            ship.guild,
            ship.owner,
            ship.sheet.name,
            fold(ship.sheet.name),
            ship.private,
            ship.deleted_at,
            ship.version,
            dump_condition(ship.condition),
            ship.sheet.stored,
        ),
    )
