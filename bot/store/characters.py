"""Players' characters, and their seats aboard saved ships."""

import logging
from collections.abc import Collection
from typing import NamedTuple

from pydantic import ValidationError

from bot.rules.ships.crew import Character, Crewmember
from bot.store.database import DamagedRecord, Database, Statement

log = logging.getLogger(__name__)


class SavedCharacter(NamedTuple):
    id: int
    guild: int
    user: int
    figures: Character
    """Its `seat` is the last that it took, and says nothing of where it sits."""


def _parsed(id_: int, stored: str) -> Character:
    try:
        return Character.model_validate_json(stored)
    except ValidationError as error:
        log.exception("Character %d cannot be read", id_)
        raise DamagedRecord(
            "A player's character is damaged in the database and cannot be read. "
            "It has been kept for the bot's host to restore."
        ) from error


async def _select(database: Database, clause: str, *values: object) -> list[SavedCharacter]:
    rows = await database.rows(f"SELECT id, guild, user, figures FROM characters WHERE {clause}", *values)
    return [SavedCharacter(id_, guild, user, _parsed(id_, stored)) for id_, guild, user, stored in rows]


async def own(database: Database, guild: int, user: int) -> list[SavedCharacter]:
    """The one last used first."""
    return await _select(database, "user = ? AND guild = ? ORDER BY used DESC", user, guild)


async def in_every_server(database: Database, user: int) -> list[SavedCharacter]:
    return await _select(database, "user = ? ORDER BY id", user)


async def unclaimed(database: Database, campaign: int, name: str) -> int | None:
    """Of those that an import gave the campaign, for its recap. Their user is its id, negated."""
    rows = await database.rows(
        "SELECT id FROM characters WHERE user = -? AND json_extract(figures, '$.name') = ? ORDER BY id DESC",
        campaign,
        name,
    )
    return rows[0][0] if rows else None


async def with_the_rest(database: Database, id_: int) -> dict[int, SavedCharacter]:
    """This one, and its player's others in the same server."""
    found = await _select(database, "(user, guild) = (SELECT user, guild FROM characters WHERE id = ?)", id_)
    return {character.id: character for character in found}


async def by_ids(database: Database, ids: Collection[int]) -> dict[int, Character]:
    found = await _select(database, f"id IN ({', '.join('?' * len(ids))})", *ids) if ids else []
    return {character.id: character.figures for character in found}


async def aboard(database: Database, ship: int) -> tuple[Crewmember, ...]:
    """In the order in which they came."""
    rows = await database.rows(
        """SELECT character, seats.user, seat, place, away, figures
        FROM seats JOIN characters ON id = character WHERE ship = ? ORDER BY seats.rowid""",
        ship,
    )
    return tuple(
        Crewmember(
            **dict(_parsed(id_, figures)) | {"seat": seat, "place": place},
            user=user,
            away=bool(away),
            character=id_,
        )
        for id_, user, seat, place, away, figures in rows
    )


async def seats(database: Database, guild: int, user: int) -> list[tuple[int, int]]:
    """Each ship that they are aboard, and the character who is. Deleted ships are left out."""
    return await database.rows(
        "SELECT ship, character FROM seats JOIN ships ON id = ship "
        "WHERE user = ? AND guild = ? AND deleted_at IS NULL",
        user,
        guild,
    )


async def channels_playing(database: Database, guild: int, user: int) -> list[int]:
    """Those with a running encounter that they have had a part in."""
    rows = await database.rows(
        "SELECT channel FROM attendance JOIN encounters ON id = encounter "
        "WHERE user = ? AND guild = ? AND ended_at IS NULL",
        user,
        guild,
    )
    return [channel for (channel,) in rows]


def save(character: SavedCharacter) -> Statement:
    """It becomes the one that its player last used."""
    figures = character.figures.model_dump_json(exclude_defaults=True)
    return (
        """INSERT INTO characters VALUES (
            ?1, ?2, ?3, (SELECT coalesce(max(used), 0) + 1 FROM characters WHERE user = ?3), ?4
        ) ON CONFLICT (id) DO UPDATE SET used = excluded.used, figures = excluded.figures""",
        (character.id, character.guild, character.user, figures),
    )


def hand_over(id_: int, user: int) -> Statement:
    return "UPDATE characters SET user = ? WHERE id = ?", (user, id_)


def set_seat(ship: int, member: Crewmember) -> Statement:
    return (
        """INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (user, ship) DO UPDATE
        SET character = excluded.character, seat = excluded.seat, place = excluded.place,
        away = excluded.away""",
        (member.user, ship, member.character, member.seat, member.place, member.away),
    )


def drop_seat(ship: int, user: int) -> Statement:
    return "DELETE FROM seats WHERE user = ? AND ship = ?", (user, ship)
