"""An encounter's title, briefing and note. They are in no snapshot, so a step that sets one keeps the old."""

from dataclasses import replace

from pydantic import BaseModel

from bot.store import encounters
from bot.store import steps as stored
from bot.store.steps import StepRow
from bot.tables.changes import Change
from bot.tables.table import Table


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
