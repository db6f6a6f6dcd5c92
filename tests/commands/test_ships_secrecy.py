"""Who may see, copy, change, join or roll for a ship that is not theirs."""

import pytest

SECRETS = {"hull": 777, "defense": 23}


def routes(name):
    return [
        ("ship show", {"ship": name}),
        ("ship export", {"ship": name}),
        ("ship create", {"name": "Copy", "template": name}),
        ("ship edit", {"ship": name}),
        ("ship edit", {"ship": name, "private": False}),
        ("ship delete", {"ship": name}),
        ("ship rest", {"ship": name, "kind": "recharge", "hull_dice": 20}),
        ("ship weapon remove", {"ship": name, "name": "what"}),
        ("ship mod remove", {"ship": name, "name": "what"}),
        ("crew join", {"ship": name, "seat": "gunner"}),
        ("crew add", {"ship": name, "name": "Mole", "seat": "gunner"}),
        ("crew set", {"ship": name, "crew": "what", "rank": 2}),
        ("crew remove", {"ship": name, "crew": "what"}),
        ("crew away", {"ship": name, "crew": "what"}),
        ("check", {"ship": name, "skill": "scan"}),
        ("check", {"ship": name, "skill": "scan", "crew": "what"}),
        ("save", {"ship": name, "ability": "con"}),
        ("passive", {"ship": name, "skill": "scan"}),
        ("contest", {"ship": name, "skill": "scan", "opponent": "Drone"}),
        ("attack", {"ship": name, "weapon": "what"}),
        ("encounter add", {"ship": name}),
    ]


async def try_everything(person, name, where=None):
    return [(await person.refused(command, where=where, **options)).text for command, options in routes(name)]


async def hints(person, name):
    asked = [("ship weapon remove", "name"), ("ship mod remove", "name"), ("crew remove", "crew")]
    return [
        hint for command, option in asked for hint in await person.suggestions(command, option, ship=name)
    ]


async def test_a_private_ship_is_as_if_it_were_not_there(table):
    await table.gm("encounter start")
    await table.ila("ship create", name="Waywarden")
    without = await try_everything(table.ila, "Phantom")
    await table.rook("ship create", name="Phantom", private=True)
    assert await try_everything(table.ila, "Phantom") == without
    assert await table.ila.suggestions("ship show", "ship", "pha") == []
    assert "Phantom" not in await table.ila("ship list")


async def test_a_private_ship_is_open_to_its_crew_but_only_its_owner_shares_it(table):
    await table.rook("ship create", name="Phantom", sensors=3)
    await table.ila.join(ship="Phantom", seat="pilot")
    seen_before = await table.gm("ship show", ship="Phantom")
    own = await table.rook("ship edit", private=True)
    assert "is private" in await table.gm.press("Ability scores", seen_before)
    assert "Only its owner" in await table.ila.press("Share", await table.ila("ship show"))
    assert "d20 (5) → 8" in await table.ila("check", skill="scan", faces=[5])
    assert not (await table.rook.press("Share", own)).private


@pytest.mark.parametrize("here", [True, False])
async def test_no_route_opens_an_enemys_sheet_in_this_channel_or_another(table, here):
    await table.duel(cutter=SECRETS)
    await table.gm("crew add", ship="Cutter", name="Mole", seat="operator")
    await table.gm("ship mod add", ship="Cutter", name="Hardened Prow")
    where = table.channel if here else table.guild.create_text_channel("galley")
    if not here:
        await table.ila("encounter start", where=where)
    for refusal in await try_everything(table.ila, "Cutter", where):
        assert not any(secret in refusal for secret in ("777", "23", "Mole", "Prow", "laser", "Dice"))
    assert await hints(table.ila, "Cutter") == []
    assert "fielded against you" in await table.ila.choose("Cutter", await table.ila("ship list"))
    assert "would show them" in await table.gm.press(
        "Share", await table.gm("ship show", ship="Cutter", where=where)
    )
    await table.gm("encounter end")
    assert "Hull 777/777" in await table.ila("ship show", ship="Cutter")


async def test_being_gm_elsewhere_gives_no_seat_aboard_an_enemy(table):
    await table.duel(begin=None)
    await table.gm("ship create", name="Nemesis")
    galley = table.guild.create_text_channel("galley")
    await table.ila("encounter start", where=galley)
    await table.ila("encounter add", ship="Nemesis", where=galley)
    await table.gm("encounter add", ship="Nemesis")
    assert "against you" in await table.ila.refused("crew join", ship="Nemesis #", seat="pilot", where=galley)
    await table.ila("crew join", ship="Nemesis", seat="pilot", where=galley)
    assert "against you" in await table.ila.refused("ship show", ship="Nemesis")


async def test_owning_the_original_gives_no_hold_on_the_gms_copies(table):
    await table.duel(begin=None)
    await table.gm("encounter add", ship="Waywarden", count=2, name="Mimic")
    await table.gm("encounter remove", ship="Mimic 2")
    assert "applied in this encounter" in await table.ila("ship edit", hull=1)
    assert "Hull 28/28" in await table.gm("ship show", ship="Mimic")
    await table.gm("encounter remove", ship="Waywarden")
    assert "fielded against you" in await table.ila.refused("ship show", ship="Mimic")
    assert "Only its owner" in await table.ila.refused("ship edit", ship="Mimic", hull=1)


async def test_a_stock_enemy_is_closed_under_its_stock_name_too(table):
    await table.duel(begin=None)
    await table.gm("encounter add", ship="Raider", count=2)
    for name in ("Raider (stock)", "Raider 1"):
        assert "fielded against you" in await table.ila.refused("ship show", ship=name)


async def test_a_probe_opens_an_enemys_sheet_to_be_read_and_no_more(table):
    await table.to_turns(cutter=SECRETS | {"private": True})
    await table.ila("action", name="Probe", faces=[15])
    sheet = await table.ila("ship show", ship="Cutter")
    assert "Hull 777/777" in sheet
    assert not sheet.menus
    assert "Only its owner" in await table.ila.press("Share", sheet)


async def test_open_stats_open_an_enemys_sheet_but_not_its_seats(table):
    await table.duel(cutter=SECRETS | {"private": True})
    await table.gm("encounter settings", enemy_stats="open")
    assert "Hull 777/777" in await table.ila("ship show", ship="Cutter")
    assert "against you" in await table.ila.refused("crew join", ship="Cutter", seat="gunner")


async def test_a_lurker_changes_nothing_that_a_player_gets(table):
    await table.duel()
    await table.gm("ship create", name="Phantom", private=True)
    await table.gm("ship create", name="Shade")

    async def all_that_ila_gets():
        sheets = [(await table.ila("ship show", ship=name)).whole() for name in ("Shade", "Raider")]
        names = await table.ila.suggestions("ship show", "ship")
        return sheets, names, await try_everything(table.ila, "Phantom"), await hints(table.ila, "Phantom")

    without = await all_that_ila_gets()
    for name in ("Phantom", "Shade", "Raider"):
        await table.gm("encounter add", ship=name, lurking=True, faces=[19])
    assert (await table.gm("ship edit", ship="Shade (lurker", private=False)).private
    assert await all_that_ila_gets() == without


async def test_the_table_hears_nothing_of_an_enemys_crew(table):
    await table.duel()
    assert (await table.gm("crew add", ship="Cutter", name="Mole", seat="operator")).private
    assert (await table.gm("crew remove", ship="Cutter", crew="Mole")).private
    assert "Mole" not in await table.ila("encounter log")


async def test_no_old_control_tells_the_new_name_of_a_ship_that_has_become_private(table):
    await table.ila("ship create", name="Heron")
    sheet = await table.rook("ship show", ship="Heron")
    await table.gm("encounter start")
    roster = await table.gm.press("Add a ship")
    offer = await table.gm("encounter add", ship="Heron")
    aside = table.guild.create_text_channel("aside")
    await table.ila("ship edit", ship="Heron", name="Ghost", private=True, where=aside)

    for answer in (
        await table.rook.press("Ability scores", sheet),
        await table.gm.choose("Heron", roster),
        await table.rook.press("Bring the ship itself", offer),
    ):
        assert "that ship" in answer.text.lower()
        assert "Ghost" not in answer


@pytest.mark.parametrize("opening", ["encounter start", "campaign start"])
async def test_a_gms_roll_for_a_private_ship_that_is_not_in_the_fight_is_private(table, opening):
    await table.gm("ship create", name="Ghost", private=True)
    await table.ila("ship create", name="Wren", private=True)
    await table.gm(opening, name="Trial")

    assert (await table.gm("check", skill="scan", ship="Ghost", faces=[9])).private
    assert (await table.gm("contest", skill="scan", ship="Raider", opponent="Ghost", faces=[9, 8])).private
    assert "Ghost" not in str((table.public_messages(), table.options_shown()))
    assert not (await table.ila("check", skill="scan", ship="Wren", faces=[9])).private
