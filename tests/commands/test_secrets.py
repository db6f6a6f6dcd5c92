"""What a player can learn of an enemy, by any route."""

import pytest

# Figures and names that appear nowhere else, so that any leak can be searched for.
ENEMY = {"hull": 977, "defense": 23, "armor": "deflection"}
SECRETS = ("977", "Defense 23", "Voidcaster", "deflection", "armor stops")


async def everything_a_player_can_ask(table):
    ila, tracker = table.ila, table.trackers()[0]
    said = [await ila(command) for command in ("encounter status", "encounter log", "help")]
    said += [await ila.press(label, tracker) for label in ("What now?", "Log")]
    said += [await ila("encounter summary", preview=True), await ila("ship list")]
    said += [await ila(command, ship="Cutter") for command in ("ship show", "ship export", "attack")]
    said += [
        await ila("attack", ship="Cutter", weapon="zzz"),
        await ila("passive", skill="scan", ship="Cutter"),
    ]
    said += [await ila("ship create", name="Copy", template="Cutter")]
    words = [str(each.whole()) for each in said]
    words += [str(each.whole()) for each in table.public_messages()]
    words += [(await ila.press("Picture", tracker)).message.attachments[0].description]
    for command, option in (("attack", "weapon"), ("attack", "crew"), ("action", "name"), ("gambit", "name")):
        for ship in ("Cutter", "Waywarden"):
            words += await ila.suggestions(command, option, ship=ship)
    return "\n".join(words)


async def exchange_fire(table):
    await table.to_turns(cutter=ENEMY)
    await table.gm("ship weapon add", ship="Cutter", name="Voidcaster", damage="1d4")
    await table.ila("attack", on_crit="damage", faces=[20, 4, 4])
    await table.ila("action", name="pass")
    await table.gm("attack", weapon="Voidcaster", faces=[15, 2])


async def test_no_route_shows_a_player_an_enemys_figures_or_equipment(table):
    await exchange_fire(table)
    seen = await everything_a_player_can_ask(table)
    assert "Hull scratched" in seen
    assert [secret for secret in SECRETS if secret in seen] == []
    log = await table.gm("encounter log")
    assert all(secret in log for secret in ("977", "Defense 23", "Voidcaster", "armor stops"))


async def test_attack_odds_wait_until_the_defense_is_known(table):
    card = await table.to_turns()
    assert "%" not in card.entry("Light laser cannon")["label"]
    card = await table.ila("action", name="probe", faces=[15])
    # +3 against Defense 11 needs an 8.
    assert "65%" in card.entry("Light laser cannon")["label"]
    assert "Hull 28/28" in await table.ila("ship show", ship="Cutter")


async def test_open_stats_show_every_figure(table):
    await table.duel(cutter=ENEMY)
    await table.gm("encounter settings", enemy_stats="open")
    assert "Hull 977/977" in await table.ila("encounter status")


async def test_where_players_oppose_each_other_the_channel_shows_neithers_figures(table):
    await table.rook("ship create", name="Rival", hull=977)
    await table.duel(begin=None)
    await table.gm("encounter add", ship="Rival", side="Enemies")
    await table.rook.press("Bring the ship itself")
    await table.gm("encounter next")
    assert "/" not in table.trackers()[0].text
    assert "Hull 977/977" in await table.rook("encounter status")
    assert "977" not in await table.ila("encounter status")


async def test_a_lurker_is_told_to_the_gm_alone_until_it_is_found(table):
    await table.to_turns()
    shown = [said.whole() for said in table.public_messages()]
    added = await table.gm("encounter add", ship="Raider", lurking=True, faces=[12])
    assert added.private
    assert "No passive Scan notices it" in added
    assert (await table.gm("gm damage", ship="Raider", amount="1")).private
    assert [said.whole() for said in table.public_messages()] == shown
    assert "No ship is called" in await table.ila.refused("attack", target="Raider")
    assert await table.ila.suggestions("attack", "target") == ["Cutter · Hull intact"]
    assert "finds nothing" in await table.ila("action", name="search", faces=[2])
    assert "Waywarden finds Raider" in await table.ila("action", name="search", faces=[20])


async def test_the_gm_hears_privately_of_a_scenarios_lurker_and_can_bring_it_in(table):
    card = await table.gm("encounter start", scenario="ambush", faces=[19])
    assert "Raider" not in card
    [aside] = card.asides
    assert "Raider lurks" in aside
    assert "Raider is out there, hidden" in await table.gm("gm reveal", ship="raider")


async def test_a_shot_in_another_channel_keeps_a_fielded_enemys_dc_to_itself(table):
    await table.duel()
    await table.gm("ship weapon add", ship="Cutter", name="Proton torpedo")
    elsewhere = table.guild.create_text_channel("hangar")
    said = await table.gm("attack", ship="Cutter", weapon="proton", where=elsewhere, faces=[1, 2])
    assert "save, for half damage" in said
    assert "DC" not in said


@pytest.mark.parametrize(
    ("command", "options"),
    [("action", {"name": "Patch"}), ("attack", {"target": "Waywarden"}), ("engage", {"target": "Waywarden"})],
)
async def test_a_gm_who_moves_a_lurker_is_told_to_bring_it_in(table, command, options):
    await table.to_turns()
    await table.gm("encounter add", ship="Raider", lurking=True, faces=[20])

    assert "Raider is lurking" in await table.gm.refused(command, ship="Raider", **options)
    assert "No ship is called" in await table.ila.refused(command, ship="Raider", **options)
