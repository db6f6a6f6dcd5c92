"""Tables and shorthands for the tests of orders."""

HOUR = 3600


async def now(table):
    return await table.env.bot.tables.newest(table.channel.id)


async def ship_called(table, name):
    return next(ship for ship in (await now(table)).encounter.ships.values() if ship.name == name)


async def fill_in(person, card, faces=(), **boxes):
    """Open the form from an orders card, and send it."""
    shown = await person.actor.click(card.message, label="Write orders")
    person.table.dice.script(*faces)
    entered = {name: value if name == "say" else [value] for name, value in boxes.items()}
    return person._heard(await person.actor.submit_modal(shown, entered))


async def form_of(person, card):
    """Each box's entries, by its name."""
    shown = await person.actor.click(card.message, label="Write orders")
    boxes = [each["component"] for each in shown.modal["components"]]
    return {box["custom_id"]: [entry["label"] for entry in box.get("options", ())] for box in boxes}


async def skirmish(table, ships, *, obstacle=False, **settings):
    """Each ship has its people in their seats, against two Cutters of the autopilot's. Nobody falls soon."""
    gm = table.gm
    table.dice.roll_freely()
    await gm("ship create", name="Cutter", hull=5000)
    await gm("encounter settings", **{"autopilot": "on", "pictures": "off"} | settings)
    await gm("encounter start", name="Trial")
    for name, crew in ships.items():
        owner = next(iter(crew))
        await owner("ship create", name=name, hull=5000)
        await owner("encounter add", ship=name)
        for person, seat in crew.items():
            await person.join(ship=name, seat=seat)
    await gm("encounter add", ship="Cutter", count=2)
    if obstacle:
        # It gives the Cutters a choice of marks, for which Declare waits.
        await gm("encounter obstacle", name="Ice", dc="10")
    return await gm("encounter next")
