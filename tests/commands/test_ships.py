"""Making, finding, editing and deleting ships, and the sheet's controls."""

import pytest

from bot.imports.stock import stock_ships
from bot.rules.ships.sheet import Sheet
from bot.store import ships
from tests.table import Said

DAY = 24 * 3600


async def submit(person, opened, **entered):
    return Said((await person.actor.submit_modal(opened, entered)).response)


async def test_a_name_alone_makes_a_ship_that_can_fight(table):
    said = await table.ila("ship create", name="Waywarden")
    assert said.private
    assert "Medium · tier 0\nHull 28/28 · Defense 10\nSpeed +0 · Sensors +0" in said
    assert "Light laser cannon ×2" in said


async def test_the_books_example_comes_out(table):
    said = await table.ila("ship create", name="Waywarden", con=12, str=14, shield="fortress")
    assert "Hull 33/33 · Shields 57/57" in said
    assert "regeneration 5" in said
    assert "Hull 39/39 · Shields 76/76" in await table.ila("ship edit", tier=1, str=16)


async def test_a_table_of_four_numbers_sees_no_score_until_it_asks(table):
    said = await table.ila("ship create", name="Skiff", speed=3, sensors=-1, defense=14, hull=20)
    assert "Hull 20/20 · Defense 14\nSpeed +3 · Sensors -1" in said
    assert "Dex 16" not in said
    assert "Dex 16 (+3)" in await table.ila.press("Ability scores", said)


async def test_hull_follows_constitution_whether_stated_or_derived(table):
    await table.ila("ship create", name="Skiff", hull=50)
    assert "Hull 60/60" in await table.ila("ship edit", con=14)
    assert "Hull 38/38" in await table.ila("ship edit", derive="hull")
    assert "Hull 23/23" in await table.ila("ship edit", con=8)


async def test_bad_figures_are_all_named_and_nothing_is_saved(table):
    said = await table.ila.refused("ship create", name="Skiff", tier=6, str=31, speed=2, dex=20)
    for fault in ("tier: “6” is too high", "str: “31” is too high", "+2 is not the modifier of dex"):
        assert fault in said
    assert "1 to 64 characters" in await table.ila.refused("ship create", name="x" * 65)
    assert "no ships yet" in await table.ila("ship list")


async def test_a_template_is_copied_and_can_be_changed(table):
    await table.rook("ship create", name="Skiff", speed=3, hull=20)
    assert "Hull 25/25 · Defense 13" in await table.ila("ship create", name="Twin", template="skiff", hull=25)
    assert "Hull 20/20" in await table.rook("ship show")


async def test_a_name_matches_exactly_then_by_prefix_then_by_word(table):
    for name in ("Way", "Waywarden", "Wayfarer's Rest"):
        await table.ila("ship create", name=name)
    for typed, name in [
        ("WAY", "Way"),
        ("wayw", "Waywarden"),
        ("rest", "Wayfarer's Rest"),
        ("wayfarer’s", "Wayfarer's Rest"),
    ]:
        assert (await table.ila("ship show", ship=typed)).message.embeds[0].title == name
    assert "could be Way, Wayfarer's Rest or Waywarden" in await table.ila.refused("ship delete", ship="wa")
    assert "The nearest: Waywarden" in await table.ila.refused("ship delete", ship="Waywardn")
    assert "Say which ship" in await table.ila.refused("ship show")


async def test_ships_of_one_name_can_each_be_reached(table):
    await table.ila("ship create", name="Cutter", hull=71)
    await table.rook("ship create", name="cutter", hull=72)
    assert "already" in await table.ila.refused("ship create", name="CUTTER")
    assert await table.ila.suggestions("ship show", "ship", "cut") == [
        "Cutter",
        "cutter #2",
        "Cutter (stock)",
    ]
    assert "Cutter · yours\ncutter #2" in await table.ila("ship list")
    assert "Hull 72/72" in await table.ila("ship show", ship="Cutter #2")
    stock = stock_ships()["Cutter"]
    assert f"Hull {stock.max_hull}/" in await table.ila("ship show", ship="Cutter (stock)")
    await table.gm("encounter start")
    await table.gm("encounter add", ship="Cutter")
    assert "fielded against you" in await table.ila.refused("ship show", ship="Cutter")
    assert "Hull 71/71" in await table.ila("ship show", ship="Cutter #1")


async def test_ships_are_kept_per_server(table):
    await table.ila("ship create", name="Waywarden")
    elsewhere = table.env.create_guild()
    visitor = elsewhere.add_member(table.ila.actor.user)
    said = Said(
        (await visitor.slash(elsewhere.create_text_channel("dock"), "ship show", ship="Waywarden")).response
    )
    assert "No ship is called" in said


async def test_names_stay_text_and_mention_nobody(table):
    shown = r"\*\*Red\_5\_\|\|x\|\|"
    assert shown in (await table.ila("ship create", name="**Red_5_||x||")).text
    await table.ila.join(ship="red", seat="pilot", name="@everyone")
    await table.ila("ship equip", skill="scan")
    rolled = await table.ila("check", skill="scan", faces=[3])
    assert f"{shown} rolls" in rolled.text
    assert "(@everyone)" in rolled
    assert not rolled.message.message.mention_everyone
    assert shown in (await table.rook.refused("ship delete", ship="**Red_5_||x||")).text
    assert await table.ila.suggestions("ship show", "ship", "_5") == ["**Red_5_||x||"]


async def test_a_deleted_ship_can_be_restored_for_thirty_days(table):
    await table.ila("ship create", name="Skiff", hull=20)
    await table.ila("ship delete", ship="Skiff")
    sheet = await table.ila("ship create", name="SKIFF", hull=21)
    assert "already" in await table.ila.refused("ship restore", ship="Skiff")
    await table.env.advance_time(60)
    await table.ila("ship delete", ship="Skiff")
    assert "has been deleted" in await table.ila.press("Share", sheet)
    assert "deleted no ship" in await table.rook.refused("ship restore", ship="Skiff")
    await table.env.advance_time(30 * DAY - 600)
    assert await table.ila.suggestions("ship restore", "ship") == ["SKIFF"]
    assert "Hull 21/21" in await table.ila("ship restore", ship="skiff")
    await table.env.advance_time(1200)
    assert "deleted no ship" in await table.ila.refused("ship restore", ship="Skiff")


async def test_an_owner_keeps_three_hundred_ships_and_the_list_reaches_them_all(table):
    await table.ila("ship list")
    database = table.env.bot.database
    sheets = [Sheet(name=f"{number:03}".ljust(64, "*")) for number in range(299)]
    saved = [ships.SavedShip(database.new_id("ships"), table.guild.id, table.ila.id, each) for each in sheets]
    await database.write(*map(ships.save, saved))
    assert "Saved" in await table.ila("ship create", name="Last")
    assert "300 ships" in await table.ila.refused("ship create", name="One more")
    page = await table.ila("ship list")
    listed = list(page.entries)
    while more := [label for label in page.buttons if label.startswith("More")]:
        page = await table.ila.press(more[0], page)
        listed += page.entries
    assert len({entry["label"] for entry in listed}) == 300
    assert "Hull 28/28" in await table.ila.choose("Last", page)
    assert len(await table.ila.suggestions("ship show", "ship")) == 25


async def test_a_sheet_rolls_in_public_what_it_promises_its_reader(table):
    await table.ila("ship create", name="Waywarden", sensors=1)
    await table.ila("ship equip", skill="scan")
    await table.ila("crew add", name="Ace", seat="operator", proficiency=6)
    await table.rook.join(ship="Waywarden", seat="gunner", proficiency=3)
    sheet = await table.rook("ship show")
    await table.restart()
    for _ in range(2):
        said = await table.rook.choose("Scan +4", sheet, faces=[10])
        assert "= 14" in said
        assert not said.private
    assert "= 11" in await table.rook.choose("Sensors +1", sheet, faces=[10])
    assert sheet.entry("cannon 2")["description"].startswith("+4 to hit")
    assert "= 14" in await table.rook.choose("cannon 2", sheet, faces=[10, 5])
    await table.ila("ship weapon remove", name="Light laser cannon 2")
    assert "no longer aboard" in await table.rook.choose("cannon 2", sheet)


async def test_a_sheet_opened_before_a_fight_acts_in_it(table):
    await table.duel(begin=None)
    sheet = await table.ila("ship show", where=table.guild.create_text_channel("galley"))
    listed = await table.ila.choose("Waywarden", await table.ila("ship list"))
    assert "has not begun" in await table.ila.choose("cannon 2", listed)
    assert "Damage" in await table.ila.choose("cannon 2", sheet, faces=[10, 5])


async def test_a_sheet_is_shared_once_and_a_stranger_gets_no_control_that_would_refuse(table):
    sheet = await table.ila("ship create", name="Waywarden")
    shared = await table.ila.press("Share", sheet)
    assert "Hull 28/28" in shared
    assert not shared.private
    assert "shared already" in await table.ila.press("Share", sheet)
    theirs = await table.rook("ship show", ship="Waywarden")
    assert not theirs.menus
    assert "Edit" not in theirs.buttons


async def test_the_form_changes_only_what_was_changed_and_outlasts_a_restart(table):
    sheet = await table.ila("ship create", name="Skiff", dex=15)
    form = await table.ila.actor.click(sheet.message, label="Edit")
    await table.restart()
    said = await submit(table.ila, form, name="Dart", speed="+2", sensors="−1", defense="12", hull="28")
    assert "Dart" in said
    assert "Dex 15 (+2)" in said
    assert "Sensors -1" in said
    assert "Hull 33/33 · Defense 13" in await table.ila("ship edit", speed=3, tier=1)


async def test_the_form_names_bad_figures_and_derives_cleared_ones(table):
    await table.ila("ship create", name="Skiff", hull=50, defense=18)
    form = await table.ila.actor.slash(table.channel, "ship edit")
    said = await submit(table.ila, form, name="Skiff", speed="fast", sensors="0", defense="18", hull="0")
    assert "speed: “fast” should be a modifier" in said
    assert "hull: “0” is too low" in said
    form = await table.ila.actor.slash(table.channel, "ship edit")
    said = await submit(table.ila, form, name="Skiff", speed="0", sensors="0", defense="", hull="")
    assert "Hull 28/28 · Defense 10" in said


async def test_an_edit_applies_where_the_ship_fights_as_a_step_and_keeps_its_wounds(table):
    await table.duel()
    await table.gm("gm damage", ship="Waywarden", amount="20")
    said = await table.ila("ship edit", con=14, name="Wayfarer")
    assert said.private
    assert "applied in this encounter" in said
    assert "Hull 18/38" in await table.ila("encounter status")
    assert "Wayfarer's sheet has been edited" in await table.gm("encounter undo")
    assert "Hull 8/28" in await table.ila("encounter status")
    assert "Hull 1/8" in await table.ila("ship edit", con=2)


async def test_the_log_says_what_an_edit_changed_to_those_who_may_read_the_sheet(table):
    await table.duel()
    await table.ila("ship edit", hull=500)
    await table.gm("ship edit", ship="Cutter", defense=29)
    theirs, gms = await table.ila("encounter log"), await table.gm("encounter log")
    assert "Waywarden's sheet has been edited: maximum Hull 28 → 500." in gms
    assert "Cutter's sheet has been edited: Defense 11 → 29." in gms
    assert "Cutter's sheet has been edited." in theirs
    assert "→ 29" not in theirs


async def test_an_edit_made_elsewhere_leaves_the_fight_alone_and_a_gms_leaves_the_hangar_alone(table):
    await table.duel()
    galley = table.guild.create_text_channel("galley")
    assert "this encounter only" in await table.gm("ship edit", ship="Waywarden", hull=40)
    assert "Hull 28/28 · Defense 19" in await table.ila("ship edit", defense=19, where=galley)
    assert "Hull 40/40 · Defense 12" in await table.ila("ship show")


@pytest.mark.parametrize(
    ("figure", "value"), [("hull", 3), ("shields", 0), ("defense", 9), ("ram_damage", "1d4")]
)
async def test_a_figure_is_not_both_stated_and_derived(table, figure, value):
    await table.ila("ship create", name="Heron", hull=40)
    assert "Keep one of the two" in await table.ila.refused("ship edit", derive=figure, **{figure: value})
    assert "Hull 28/28 · Defense 15" in await table.ila("ship edit", derive="hull", defense=15)


async def test_a_weapon_is_not_both_positional_and_not(table):
    await table.ila("ship create", name="Heron")
    options = {"name": "Lance", "damage": "1d6", "properties": "Positional"}
    assert "Keep one of the two" in await table.ila.refused("ship weapon add", positional=False, **options)
    assert "Fitted Lance" in await table.ila("ship weapon add", positional=True, **options)


async def test_a_weapon_that_is_named_with_its_mode_takes_no_other(table):
    await table.ila("ship create", name="Heron")
    await table.ila("ship weapon add", name="Gun", damage="1d6", properties="burst 2; rapid 2; ammo 20")
    table.dice.roll_freely()
    assert "Keep one of the two" in await table.ila.refused("attack", weapon="Gun (burst)", mode="rapid")
    assert not (await table.ila("attack", weapon="Gun (burst)", mode="Burst")).private
