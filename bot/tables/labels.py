"""An encounter's title, briefing and note. They are in no snapshot, so a step that sets one keeps the old."""

from dataclasses import replace

from pydantic import BaseModel

from bot.rules.refusal import Refusal
from bot.store import control_values, encounters
from bot.store import steps as stored
from bot.store.steps import StepRow
from bot.tables.steps import Change
from bot.tables.table import Table
from bot.tables.tables import Tables


class Labels(BaseModel):
    """Only those that are given count."""

    name: str = ""
    briefing: str = ""
    note: str = ""


def _labels_of(table: Table) -> Labels:
    return Labels(name=table.name, briefing=table.party.briefing, note=table.party.note)


def relabelled(taken: Change, given: Labels) -> Change:
    """With no step, and so beyond an undo."""
    table = taken.table
    labels = _labels_of(table).model_copy(update=given.model_dump(exclude_unset=True))
    party = table.party.but(briefing=labels.briefing, note=labels.note)
    statements = [encounters.set_name(table.id, labels.name), encounters.set_party(table.id, party.stored)]
    return replace(
        taken, table=replace(table, name=labels.name, party=party), statements=taken.statements + statements
    )


def labelled(taken: Change, labels: Labels) -> Change:
    """The step that was just taken, which now sets these too."""
    table = taken.table
    old = _labels_of(table).model_dump_json(include=labels.model_fields_set)
    kept = stored.set_old_labels(table.id, table.head, old)
    return relabelled(replace(taken, statements=[*taken.statements, kept]), labels)


def restored(taken: Change, undone: StepRow) -> Change:
    return relabelled(taken, Labels.model_validate_json(undone.old_labels)) if undone.old_labels else taken


async def keep_note(tables: Tables, encounter: int, id_: int, note: str, user: int) -> None:
    """That of a preview, for its button to post."""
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
