"""Finding what is stored about one person, and taking it out."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.store.campaigns import drop_imported_secrets
from bot.store.database import Database, Statement
from bot.store.encounters import EncounterRow


class StoredStep(NamedTuple):
    """The parts of a step that can name someone."""

    number: int
    secret: bool
    user: int | None
    replay: str | None
    lines: str


async def guilds(database: Database, user: int) -> list[int]:
    """Where they have a ship, pack, scenario, character, name or request, table rules or a campaign."""
    rows = await database.rows(
        """SELECT guild FROM ships WHERE owner = ?1
        UNION SELECT guild FROM packs WHERE owner = ?1
        UNION SELECT guild FROM scenarios WHERE owner = ?1
        UNION SELECT guild FROM characters WHERE user = ?1
        UNION SELECT guild FROM requests WHERE user = ?1
        UNION SELECT guild FROM channels WHERE gm = ?1
        UNION SELECT guild FROM campaign_people JOIN campaigns ON id = campaign WHERE user = ?1
        UNION SELECT guild FROM requests WHERE subject IN ('gift ' || ?1, 'gm ' || ?1, 'undo ' || ?1)
        UNION SELECT guild FROM campaigns WHERE id IN (
            SELECT campaign FROM journal WHERE reader = ?1 OR maker = ?1
            OR id IN (SELECT entry FROM journal_ships WHERE giver = ?1 OR receiver = ?1)
        )
        UNION SELECT guild FROM aliases WHERE user = ?1""",
        user,
    )
    return [guild for (guild,) in rows]


async def owned(database: Database, user: int) -> list[int]:
    """Their ships, the deleted ones too."""
    return [id_ for (id_,) in await database.rows("SELECT id FROM ships WHERE owner = ? ORDER BY id", user)]


async def crewed(database: Database, user: int) -> list[int]:
    return [id_ for (id_,) in await database.rows("SELECT ship FROM seats WHERE user = ?", user)]


async def characters(database: Database, user: int) -> list[int]:
    return [id_ for (id_,) in await database.rows("SELECT id FROM characters WHERE user = ?", user)]


async def table_rules(database: Database, user: int) -> list[tuple[int, str]]:
    """Each channel's, as JSON."""
    return await database.rows("SELECT id, settings FROM channels WHERE gm = ? ORDER BY id", user)


async def aliases(database: Database, user: int) -> dict[int, list[str]]:
    """The names under which they appear in logs from before there were characters, by server."""
    found: dict[int, list[str]] = {}
    for guild, name in await database.rows("SELECT guild, name FROM aliases WHERE user = ?", user):
        found.setdefault(guild, []).append(name)
    return found


async def attended(database: Database, user: int) -> list[EncounterRow]:
    rows = await database.rows(
        "SELECT encounters.* FROM attendance JOIN encounters ON id = encounter WHERE user = ? ORDER BY id",
        user,
    )
    return list(map(EncounterRow._make, rows))


async def name_of(database: Database, guild: int, id_: int) -> str | None:
    """A character's, or by a negative id an alias. None once it is erased."""
    rows = await database.rows(
        """SELECT iif(json_valid(figures), json_extract(figures, '$.name'), NULL) FROM characters
        WHERE id = ?1 AND guild = ?2 UNION ALL SELECT name FROM aliases WHERE id = -?1 AND guild = ?2""",
        id_,
        guild,
    )
    return rows[0][0] if rows else None


async def names_of(database: Database, guild: int, characters: Iterable[int]) -> dict[int, str]:
    """Of those that have not been erased."""
    rows = await database.rows(
        """SELECT id, json_extract(figures, '$.name') FROM characters
        WHERE guild = ? AND id IN (SELECT value FROM json_each(?)) AND json_valid(figures) ORDER BY id""",
        guild,
        str(list(characters)),
    )
    return dict(rows)


async def sealed_by(database: Database, user: int) -> list[tuple[int, int, str]]:
    """Each roll's server, encounter and text. A blind roll has no roller on record."""
    return await database.rows(
        """SELECT guild, encounter, text FROM secret_rolls JOIN encounters ON encounters.id = encounter
        WHERE roller = ? ORDER BY secret_rolls.id""",
        user,
    )


async def steps(database: Database, encounter: int, after: int, limit: int) -> list[StoredStep]:
    rows = await database.rows(
        """SELECT number, secret, user, replay, lines FROM steps
        WHERE encounter = ? AND number > ? ORDER BY number LIMIT ?""",
        encounter,
        after,
        limit,
    )
    return list(map(StoredStep._make, rows))


def rewrite_step(encounter: int, step: StoredStep) -> Statement:
    return (
        "UPDATE steps SET user = ?, replay = ?, lines = ? WHERE encounter = ? AND number = ?",
        (step.user, step.replay, step.lines, encounter, step.number),
    )


def drop_old_notes(encounter: int) -> Statement:
    """Those that an undo would bring back."""
    return (
        """UPDATE steps SET old_labels = json_replace(old_labels, '$.note', '')
        WHERE encounter = ? AND json_valid(old_labels)""",
        (encounter,),
    )


def drop_holdings(user: int, guild: int) -> list[Statement]:
    """Their seats go with their characters. Nothing is read, so what is damaged goes too."""
    statements = (
        "DELETE FROM ships WHERE owner = ? AND guild = ?",
        "DELETE FROM packs WHERE owner = ? AND guild = ?",
        "DELETE FROM scenarios WHERE owner = ? AND guild = ?",
        "DELETE FROM characters WHERE user = ? AND guild = ?",
        "DELETE FROM aliases WHERE user = ? AND guild = ?",
        "DELETE FROM requests WHERE user = ? AND guild = ?",
        "DELETE FROM channels WHERE gm = ? AND guild = ?",
        """DELETE FROM campaign_people
        WHERE user = ? AND campaign IN (SELECT id FROM campaigns WHERE guild = ?)""",
    )
    return [(sql, (user, guild)) for sql in statements]


def drop_from_journals(user: int) -> list[Statement]:
    """Their sealed rolls and words, what a reroll or an undo of a gift needs, and what waits for them."""
    statements = (
        "DELETE FROM journal WHERE reader = ?1",
        """UPDATE journal SET maker = NULL,
        terms = iif(json_valid(terms), json_remove(terms, '$.replay'), '{}'),
        lines = iif(json_valid(lines), (
            SELECT json_group_array(json(value)) FROM json_each(lines)
            WHERE json_extract(value, '$[5]') IS NOT ?1
        ), '[]') WHERE maker = ?1""",
        "DELETE FROM journal_ships WHERE giver = ?1 OR receiver = ?1",
        "DELETE FROM requests WHERE subject IN ('gift ' || ?1, 'gm ' || ?1, 'undo ' || ?1)",
    )
    return [(sql, (user,)) for sql in statements]


def drop_campaign_secrets(campaign: int) -> list[Statement]:
    """For when its only GM goes: they must not pass to whoever takes it over."""
    return [
        ("DELETE FROM journal WHERE campaign = ? AND secret AND reader IS NULL", (campaign,)),
        (
            """UPDATE journal SET lines = (
                SELECT json_group_array(json(value)) FROM json_each(lines)
                WHERE json_extract(value, '$[2]') != ''
            ) WHERE campaign = ? AND NOT secret AND json_valid(lines)""",
            (campaign,),
        ),
        ("DELETE FROM counters WHERE campaign = ? AND private", (campaign,)),
        *drop_imported_secrets(campaign),
    ]


def drop_attendance(user: int, encounter: int) -> Statement:
    return "DELETE FROM attendance WHERE user = ? AND encounter = ?", (user, encounter)


def drop_sealed(user: int) -> Statement:
    return "DELETE FROM secret_rolls WHERE roller = ?", (user,)
