"""The form that edits a ship."""

import discord

from bot.rules.ships.sheet import Sheet
from bot.tables.ships.lookup import FoundShip
from bot.ui.cards.sheet import address
from bot.ui.controls.sheet import EditForm


def form_values(sheet: Sheet) -> dict[str, str]:
    figures = {
        "speed": sheet.speed,
        "sensors": sheet.sensors,
        "defense": sheet.base_defense,
        "hull": sheet.max_hull,
    }
    return {"name": sheet.name} | {field: str(figure) for field, figure in figures.items()}


def edit_form(found_ship: FoundShip) -> discord.ui.Modal:
    form = discord.ui.Modal(title="Edit the ship", custom_id=EditForm(*address(found_ship)).code)
    for field, value in form_values(found_ship.sheet).items():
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
