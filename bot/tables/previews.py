"""The note of a previewed summary or recap, which is kept for its button to post."""

from bot.rules.refusal import Refusal
from bot.store import control_values
from bot.tables.table import Table
from bot.tables.tables import Tables


async def keep_note(tables: Tables, encounter: int, id_: int, note: str, user: int) -> None:
    await tables.database.write(control_values.add(encounter, id_, note, user=user))


async def kept_note(tables: Tables, encounter: int, id_: int) -> str:
    if (note := await control_values.get(tables.database, encounter, id_)) is None:
        raise Refusal("That preview's note is no longer on record. Write it again, in a new preview.")
    return note


async def summary_note(tables: Tables, table: Table, id_: int | None) -> str:
    """A button with no `id_` is from when an encounter had only one preview."""
    if id_:
        return await kept_note(tables, table.id, id_)
    note = await control_values.get(tables.database, table.id, table.id)
    return table.party.note if note is None else note
