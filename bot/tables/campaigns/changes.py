"""A change to a campaign's ship, as what an undo needs."""

import json
from dataclasses import dataclass, replace
from typing import Any

from bot.store import campaigns, ships
from bot.store.campaigns import ShipPart
from bot.store.database import Statement
from bot.store.journal import ShipRow
from bot.store.ships import SavedShip


@dataclass(frozen=True, slots=True)
class Member:
    """A saved ship, and what it is to the campaign."""

    saved: SavedShip
    part: ShipPart | None

    @property
    def fields(self) -> dict[str, Any]:
        saved = self.saved
        return {
            "sheet": saved.sheet.stored,
            "condition": ships.dump_condition(saved.condition),
            "private": saved.private,
            "deleted": saved.deleted_at is not None,
            "part": self.part,
        }

    def with_fields(self, fields: dict[str, Any], at: float) -> "Member":
        saved, whole = self.saved, self.fields | fields
        sheet = ships.parse_sheet(whole["sheet"])
        if "condition" in fields:
            saved = saved.in_condition(ships.parse_condition(fields["condition"]).fitted(sheet, sheet))
        else:
            saved = replace(saved, condition=saved.condition.fitted(saved.sheet, sheet))
        deleted_at = at if whole["deleted"] else None
        return Member(
            replace(saved, sheet=sheet, private=whole["private"], deleted_at=deleted_at), whole["part"]
        )


@dataclass(frozen=True, slots=True)
class ShipChange:
    old: Member
    new: Member

    def statements(self, campaign: int) -> list[Statement]:
        saved, part = self.new.saved, self.new.part
        moved = [] if part == self.old.part else [campaigns.set_part(campaign, saved.id, part)]
        return [ships.save(saved), *moved]

    @property
    def row(self) -> ShipRow:
        """Only what differs, so that a later change to something else does not stand in an undo's way."""
        old, new = self.old.fields, self.new.fields
        changed = [key for key in old if old[key] != new[key]]
        if self.new.part is None:
            # All of it, so that an undo can tell whether it has changed hands or been used since.
            was = json.dumps({"part": self.old.part})
            return ShipRow(self.new.saved.id, was, json.dumps(new), receiver=self.new.saved.owner)
        giver, receiver = self.old.saved.owner, self.new.saved.owner
        return ShipRow(
            ship=self.new.saved.id,
            old=json.dumps({key: old[key] for key in changed}),
            new=json.dumps({key: new[key] for key in changed}),
            giver=None if giver == receiver else giver,
            receiver=None if giver == receiver else receiver,
        )
