"""Plays the database that is kept for the present format: python -m tests.storage.played

Once a format is released its file is never played again: it stands for the databases that hosts have.
"""

import asyncio
import lzma
from pathlib import Path
from tempfile import TemporaryDirectory

import simcord

from bot.app import create_bot
from bot.store.backup import back_up
from bot.store.migrations import MIGRATIONS
from tests.table import Dice, Table


def kept(format_):
    return Path(__file__).with_name(f"format-{format_}.sqlite.xz")


async def play(table):
    gm, ila, rook = table.gm, table.ila, table.rook
    hangar = table.guild.create_text_channel("hangar")
    await ila("ship create", name="Old Faithful", template="Frigate", private=True)
    await ila("ship delete", ship="Old Faithful")

    await table.to_turns(str=16)
    await gm("gm damage", ship="Waywarden", amount="5")
    await gm("gm outcome", ship="Cutter", outcome="surrendered")
    await gm("encounter end", note="The Cutter struck her colours.")

    await gm("encounter settings", pings="off")
    await gm("encounter start", name="Return match")
    await rook.join(ship="Waywarden", seat="gunner", name="Brannock")
    await rook("crew set", rerolls=1, skill="perception", modifier=4)
    await ila("crew add", name="Cog", seat="engineer")
    await ila("encounter add", ship="Waywarden")
    await gm("encounter add", ship="Cutter")
    await gm("encounter next", faces=[15, 5])
    await gm("encounter next")
    await gm("encounter obstacle", name="Ice ring", dc="13", damage="2d6")
    await gm("encounter objective", name="Plot the jump", skill="astrogation", dc="12", steps=3)
    await gm("encounter add", ship="Raider", name="Stalker", lurking=True, faces=[20])
    await gm("gm effect", ship="Cutter", name="Nebula static", on="attacks", bonus=-2, rounds=3)
    await gm("gm system", ship="Cutter", system="sensors", state="damaged")
    await rook("roll", dice="1d100", visibility="gm", faces=[77])
    card = await rook.press("Show my card", await rook("help"))
    assert "Extra dice" in (await rook.press("Fire all", card, faces=[20])).buttons

    await ila("macro save", name="slice", dice="1d20+7")
    await gm("campaign start", name="Long Haul")
    await gm("counter set", name="Credits", value=500)
    await gm("encounter prepare", name="Next week", scenario="Chase")
    await gm("encounter save")

    await gm("campaign channel add", name="Long Haul", where=hangar)
    await gm("ship create", name="Heron", where=hangar)
    await gm("campaign join", ship="Heron", party=True, where=hangar)
    await table.person("Nia").join(ship="Heron", seat="engineer", where=hangar)
    await gm("gm damage", ship="Heron", amount="20", where=hangar)
    await gm("action", name="Patch", ship="Heron", say="Hold together", faces=[15, 4], where=hangar)


async def main():
    with TemporaryDirectory() as folder:
        database, copy, dice = Path(folder) / "crosshairs.db", Path(folder) / "copy.db", Dice()
        bot = create_bot(database, roll=dice)
        async with simcord.run(bot, settle_timeout=60) as env:
            try:
                await play(Table(env, database, dice))
            finally:
                await bot.close()
        back_up(database, copy)
        kept(len(MIGRATIONS)).write_bytes(lzma.compress(copy.read_bytes()))


if __name__ == "__main__":
    asyncio.run(main())
