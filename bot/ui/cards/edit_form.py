"""The form that edits a ship."""

import zlib
from collections.abc import Mapping

import discord

from bot.tables.ships.found import FoundShip
from bot.ui.cards.sheet import address
from bot.ui.controls.sheet import EditForm


def _values(found_ship: FoundShip) -> dict[str, str]:
    sheet = found_ship.sheet
    figures = {
        "speed": sheet.speed,
        "sensors": sheet.sensors,
        "defense": sheet.base_defense,
        "hull": sheet.max_hull,
    }
    return {"name": found_ship.name} | {field: str(figure) for field, figure in figures.items()}


def _checksum(text: str) -> str:
    return f"{zlib.crc32(text.strip().encode()):08x}"


def changed_boxes(found_ship: FoundShip, form: EditForm, entered: Mapping[str, str]) -> dict[str, str]:
    """What was left as it stood is no change, even if the ship has been edited since the form opened."""
    values = _values(found_ship)
    shown = dict(zip(values, form.shown.split() or map(_checksum, values.values()), strict=True))
    return {field: text for field, text in entered.items() if _checksum(text) != shown[field]}


def edit_form(found_ship: FoundShip) -> discord.ui.Modal:
    values = _values(found_ship)
    control = EditForm(*address(found_ship), shown=" ".join(map(_checksum, values.values())))
    form = discord.ui.Modal(title="Edit the ship", custom_id=control.code)
    for field, value in values.items():
        derivable = field in ("defense", "hull")
        box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id=field, default=value, required=not derivable
        )
        label = "Hull (maximum)" if field == "hull" else field.title()
        hint = "Clear it for the derived figure" if derivable else None
        form.add_item(discord.ui.Label(text=label, description=hint, component=box))
    # Its id says all that its answer needs, so nothing waits for it in memory and a restart does not lose it.
    form.stop()
    return form
