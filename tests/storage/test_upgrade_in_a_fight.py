"""A fight that release 0.1.0 began, played to its end after the upgrade."""

from bot.store.backup import back_up
from bot.store.migrations import MIGRATIONS
from bot.ui.controls.history import Undo
from bot.ui.controls.rolls import RerollMenu
from bot.ui.reply import Reply, button
from tests.storage.files import restore, sql
from tests.storage.played import kept


async def test_it_goes_on_from_its_last_card_to_the_summary(played_table, tmp_path):
    table = await played_table(kept(1))
    gm, ila, rook = table.gm, table.ila, table.rook
    table.dice.roll_freely()
    assert sql(table.database, "PRAGMA user_version") == [(len(MIGRATIONS),)]
    [(beat,)] = sql(table.database, "SELECT max(beat) FROM steps WHERE encounter = 2")
    controls = [button("Undo", Undo(2, beat)), button("Reroll", RerollMenu(2))]
    await table.env.bot.get_channel(table.channel.id).send(**Reply("A card", rows=[controls]).arguments())
    old = table.public_messages()[-1]

    assert "miss" in await gm.choose("The 20", await gm.press("Reroll", old), faces=[2])
    assert "takes back 1 step" in await gm.press("Undo", old)
    assert "Waiting for Waywarden (Ila, Brannock)" in table.trackers()[0]
    back_up(table.database, backup := tmp_path / "backup.db")
    await gm("encounter end")
    await restore(table, backup.read_bytes())

    await rook("orders", action="Fire all")
    await ila("orders", action="Pass")
    log = await gm("encounter log")
    assert "(undone)" in log
    assert "orders are played" in log
    await gm("gm outcome", ship="Cutter", outcome="surrendered")
    summary = await gm("encounter end")
    assert "Counted from the bot's upgrade, in Round 1." in summary
    assert "upgrade" not in await gm("encounter summary", encounter="Trial")
    assert "Brannock" in await ila("ship show", ship="Waywarden")
