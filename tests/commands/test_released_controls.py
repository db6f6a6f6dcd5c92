"""Controls live on in old messages. These ids are as release 0.1.0 wrote them."""

import discord

from tests.table import Said

TURN = [
    ('["p",1,"1tu1",["volley",1,2,true]]', "Cutter's turn"),
    ('["p",1,"1tu1",["attack",1,2,1,"normal"]]', "fires Light laser cannon 2 at Cutter"),
    ('["p",1,"1tu1",["attack",1,2,null,null,"comms"]]', "at Cutter's comms"),
    ('["p",1,"1tu1",["action",1,"Probe",2]]', "Probe on Cutter"),
    ('["p",1,"1tu1",["action",1,"Repair",null,"sensors"]]', "Repair on sensors"),
    ('["p",1,"1tu1",["action",1,"Scenario",null,null,3]]', "Scenario on Jump"),
    ('["p",1,"1tu1",["action",1,"Pass"]]', "ends its turn"),
    ('["p",1,"1tu1",["next"]]', "ends its turn"),
    ('["roll","fielded",1,1,"speed"]', "rolls Speed"),
    ('["fire","fielded",1,1,1]', "fires Light laser cannon 2"),
    ('["call",1,1,"scan",10]', "DC 10"),
]
TACTICAL = [
    ('["p",1,"1ta",["gambit",1,"Ready Fire"]]', "flies Ready Fire"),
    ('["p",1,"1ta",["auto"]]', "Cutter"),
]
PRIVATE = [
    ('["panel",1,2]', "Tactical"),
    ('["rerolls",1]', "Choose one die"),
    ('["sheet","saved",1,0]', "Hull 28/28"),
    ('["log",1]', "Trial"),
    ('["roster",1]', "Choose a ship"),
]


async def press(table, code):
    view = discord.ui.View().add_item(discord.ui.Button(label="Old", custom_id=code))
    # The bot answers by the id alone, as it does after a restart.
    view.stop()
    message = await table.env.bot.get_channel(table.channel.id).send("An old card", view=view)
    return await table.gm.press("Old", Said(message))


async def test_they_mean_what_they_did(table):
    await table.duel()
    table.dice.roll_freely()
    for code, words in PRIVATE:
        assert words in await press(table, code)
    for code, words in TACTICAL:
        assert words in await press(table, code)
        await table.gm("encounter undo")
    await table.gm("encounter objective", name="Jump", skill="astrogation", dc="10", steps=3)
    await table.gm("gm system", ship="Waywarden", system="sensors", state="damaged")
    await table.gm("encounter next")
    for code, words in TURN:
        said = await press(table, code)
        assert words in said
        assert not said.private
        await table.gm("encounter undo")
