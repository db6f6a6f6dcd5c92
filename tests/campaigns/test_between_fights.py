"""The GM's hand, calls, repairs, rests and features, with no encounter running."""

import json

import pytest

from bot.rules.features.loadout import Loadout
from tests.storage.files import sql

TRIGGERS = b"""name = "Ours"
[rule.Sealant]
when = "takes damage"
uses = 1
does = [{ mend = 2 }, { damage = 5, to = "enemies" }]
"""
SECOND_WIND = b"""name = "Ours"
[action."Second wind"]
uses = 1
does = { mend = 3 }
"""


async def test_the_gms_hand_works_and_the_wounds_go_into_the_next_fight(crew):
    hit = await crew.gm("gm damage", ship="Waywarden", amount="2d6", faces=[4, 6])
    await crew.gm("gm system", ship="Waywarden", system="sensors", state="damaged")
    await crew.gm("gm effect", ship="Waywarden", name="Mynocks", on="defense", bonus=-1)
    await crew.restart()

    assert not hit.private
    assert "Hull 18/28" in hit
    await crew.gm("encounter start")
    await crew.gm("encounter add", ship="Waywarden")
    status = await crew.ila("encounter status")
    assert all(words in status for words in ("18/28", "Defense 11", "sensors: Damaged", "Mynocks"))


async def test_an_effect_with_rounds_lasts_one_fight_and_one_without_until_a_refit(crew):
    await crew.gm("gm effect", ship="Waywarden", name="Mynocks", on="defense", bonus=-1)
    await crew.gm("gm effect", ship="Waywarden", name="Polish", on="attacks", bonus=1, rounds=5)
    await crew.gm("encounter start")
    await crew.gm("encounter add", ship="Waywarden")
    assert "Polish" in await crew.ila("encounter status")
    await crew.gm("gm outcome", ship="Waywarden", outcome="escaped")
    await crew.gm("encounter end")

    status = await crew.ila("campaign status")
    assert "Mynocks (" in status
    assert "Polish (" not in status
    await crew.rook("ship rest", kind="refit")
    assert "Mynocks (" not in await crew.ila("campaign status")


async def test_the_crew_patch_and_repair_by_the_rules_of_a_fight(crew):
    await crew.gm("gm set", ship="Waywarden", figure="Hull", value=0)
    await crew.gm("gm system", ship="Waywarden", system="sensors", state="major")
    assert "disabled" in await crew.rook.refused("action", name="Repair")

    assert "Hull 6/28" in await crew.rook("action", name="Patch", faces=[19, 6])
    await crew.rook("action", name="Repair", faces=[15])

    status = await crew.ila("campaign status")
    assert "Hull Dice 4/5" in status
    assert "sensors: Damaged" in status
    assert "Patch" in (await crew.rook.suggestions("action", "name"))[0]


@pytest.mark.parametrize("name", ["Boost engines", "Boost shields", "Probe", "Search", "Pass"])
async def test_what_is_of_use_only_in_a_fight_is_refused_before_any_roll(crew, name):
    assert "fight" in await crew.rook.refused("action", name=name)


async def test_a_packs_feature_works_and_its_uses_are_counted_until_the_next_fight(crew):
    await crew.gm("pack import", file=("ours.toml", SECOND_WIND))
    await crew.gm("encounter settings", packs="Ours")
    await crew.gm("gm damage", ship="Waywarden", amount="10")

    assert "Hull 21/28" in await crew.ila("use", name="Second wind")
    assert "no uses left" in await crew.ila.refused("use", name="Second wind")


async def test_what_would_not_last_is_refused(crew):
    assert "nothing that a ship keeps" in await crew.gm.refused("gm initiative", ship="Waywarden", value=3)
    assert "nothing that a ship keeps" in await crew.gm.refused("gm reveal", ship="Vesper")
    assert "nothing that a ship keeps" in await crew.gm.refused("gm crosshairs", ship="Vesper", target="Way")
    assert "no scene" in await crew.gm.refused("gm effect", name="Fog", on="attacks", bonus=-1)


async def test_a_call_is_answered_once_and_only_by_the_crew(crew, meddler):
    call = await crew.gm("gm call", ship="Waywarden", skill="scan", dc="12")
    await crew.restart()

    assert "Only its crew" in await meddler.press("Roll Scan", call)
    assert "success" in await crew.ila.press("Roll Scan", call, faces=[11])
    assert "counted once" in await crew.ila.press("Roll Scan", call)
    assert "Scan" in await crew.rook("campaign journal")


async def test_blind_and_sealed_rolls_are_for_the_campaigns_gm(crew):
    call = await crew.gm("gm call", ship="Waywarden", skill="scan", dc="17", blind=True)
    blind = await crew.ila.press("Roll Scan", call, faces=[11])
    sealed = await crew.ila("roll", dice="1d100", visibility="gm", faces=[73])

    assert "DC 17, failure" in await crew.gm.press("Open", blind)
    assert "GM alone" in await crew.ila.press("Open", blind)
    assert "73" in await crew.ila.press("Open", sealed)
    assert "roller and the GM" in await crew.rook.press("Open", sealed)
    assert "DC" not in await crew.ila("campaign journal")


async def test_a_check_spends_an_effect_that_is_for_one_roll(crew):
    await crew.gm("gm effect", ship="Waywarden", name="Tip", on="scan", bonus=4, once=True)

    assert "Tip" in await crew.ila("check", skill="scan", faces=[10])
    assert "Tip" not in await crew.ila("check", skill="scan", faces=[10])


async def test_a_ship_that_is_fighting_elsewhere_is_left_to_that_fight(crew):
    thread, _ = await crew.thread_and_post()
    await crew.gm("encounter start", name="Ambush", where=thread)
    await crew.gm("encounter add", ship="Waywarden", where=thread)

    assert "still running" in await crew.gm.refused("gm damage", ship="Waywarden", amount="3")
    assert "before Ambush" in await crew.ila("campaign status")


async def test_another_campaigns_gm_can_do_nothing_to_the_party(crew, meddler):
    await crew.gm("gm damage", ship="Waywarden", amount="5")
    before = (await crew.gm("campaign status")).text, (await crew.gm("campaign journal")).text

    for where in (crew.channel, meddler.channel):
        for command, options in (
            ("gm heal", {"amount": "5"}),
            ("action", {"name": "Patch"}),
            ("ship rest", {"kind": "refit"}),
            ("ship edit", {"tier": 3}),
            ("jump", {"from": "Core", "to": "Core"}),
            ("campaign join", {}),
            ("campaign leave", {}),
            ("ship give", {"user": meddler.actor}),
        ):
            await meddler.refused(command, ship="Waywarden", where=where, **options)
    for command in ("campaign undo", "campaign delete", "gm transfer"):
        assert "Only a GM of Long Haul" in await meddler.refused(command)
    assert before == ((await crew.gm("campaign status")).text, (await crew.gm("campaign journal")).text)


async def test_standing_gms_run_its_fights_and_know_its_secrets(crew):
    second = crew.person("Second")
    offer = await crew.gm("gm add", user=second.actor)
    await second.refused("gm damage", ship="Vesper", amount="3")
    assert "whoever is asked" in await crew.gm.press("Accept", offer)
    assert f"GMs of Long Haul are now <@{crew.gm.id}> and <@{second.id}>" in await second.press(
        "Accept", offer
    )

    assert "Hull 25/28" in await second("gm damage", ship="Vesper", amount="3")
    assert "Vesper" in await second("ship show", ship="Vesper")
    await crew.gm("encounter start")
    assert "joins Enemies" in await second("encounter add", ship="Vesper")


async def test_damage_to_several_ships_shows_the_players_only_their_own(crew):
    hit = await crew.gm("gm damage", ship="Waywarden, Vesper", amount="1d6", faces=[4])

    assert "Hull 24/28" in hit
    assert "Vesper" not in hit
    assert "Vesper" in hit.asides[0]
    assert "Vesper" not in await crew.ila("campaign journal")


async def test_a_private_ships_features_are_suggested_only_to_those_who_act_for_it(crew, meddler):
    sheet = b'name = "Skiff"\n[features.action."Bilge trick"]\ndoes = { mend = 1 }\n'
    await crew.ila("ship import", file=("skiff.toml", sheet), private=True)
    await crew.ila("campaign join", ship="Skiff")

    for person, is_told in ((crew.ila, True), (crew.gm, True), (crew.rook, False), (meddler, False)):
        for command in ("use", "action"):
            assert ("Bilge" in str(await person.suggestions(command, "name", ship="Skiff"))) == is_told
    for command in ("use", "action"):
        for name in ("bilge", "bilge trock"):
            assert "Only its crew and the GM" in await meddler.refused(command, name=name, ship="Skiff")


async def test_a_recurring_ships_features_are_set_off_in_secret_and_reach_no_other_ship(crew):
    await crew.gm("pack import", file=("ours.toml", TRIGGERS))
    await crew.gm("encounter settings", packs="Ours")
    messages = len(crew.public_messages())

    hit = await crew.gm("gm damage", ship="Vesper", amount="10")

    assert "Sealant" in hit
    assert "Hull 20/28" in await crew.gm("campaign status")
    assert "Hull 28/28" in await crew.ila("campaign status")
    assert len(crew.public_messages()) == messages
    assert "Sealant" not in await crew.ila("campaign journal")
    assert "Vesper" not in (await crew.gm("gm damage", ship="Waywarden", amount="10")).whole()[1]
    assert (await crew.gm("campaign status")).text.count("Hull 20/28 ·") == 2


async def test_a_line_in_character_goes_into_the_journal_and_is_its_speakers_to_erase(crew):
    await crew.gm("gm damage", ship="Waywarden, Vesper", amount="10")

    assert "Rook: “Hold \\*still\\*”" in await crew.rook(
        "action", name="Patch", say="Hold *still*", faces=[19, 6]
    )
    await crew.gm.join(ship="Vesper", seat="pilot")
    assert (await crew.gm("action", name="Patch", ship="Vesper", say="Soon", faces=[19, 1])).private
    journal = await crew.ila("campaign journal")
    assert "Hold" in journal
    assert "Soon" not in journal
    assert "Hold" in json.loads(await (await crew.rook("privacy export")).file())["campaigns"][0]["said"][0]

    await crew.rook("privacy delete", confirm=True)
    assert "Hold" not in await crew.gm("campaign journal")
    assert "Hull 24/28" in await crew.ila("campaign journal")
    assert str(crew.rook.id) not in str(sql(crew.database, "SELECT * FROM journal"))


async def test_a_move_compiles_the_features_of_no_ship_that_it_cannot_reach(crew, monkeypatch):
    compiled, compile_ = set(), Loadout.__init__

    def noted(loadout, encounter, ship, *others):
        compiled.add(ship.name)
        compile_(loadout, encounter, ship, *others)

    monkeypatch.setattr(Loadout, "__init__", noted)
    for ship in ("Waywarden", "Vesper"):
        compiled.clear()
        await crew.gm("gm damage", ship=ship, amount="1")
        assert compiled == {ship}


async def test_a_ship_that_is_mended_is_not_said_to_be_in_a_fight(crew):
    await crew.gm("gm damage", ship="Waywarden", amount="40")

    assert "Waywarden is under way again." in await crew.gm("gm heal", ship="Waywarden", amount="5")


async def test_temporary_hull_is_kept_for_the_next_fight_and_ends_with_it(crew):
    gm = crew.gm
    assert "Hull 28/28 +7" in await gm(
        "gm heal", ship="Waywarden", amount="2d6", what="temporary hull", faces=[3, 4]
    )
    await gm.refused("gm heal", ship="Waywarden", amount="5", what="temporary hull")
    assert "Hull 28/28 +5" in await gm("gm damage", ship="Waywarden", amount="2")
    await gm("campaign undo")
    await crew.restart()
    assert "Hull 28/28 +7" in await crew.ila("campaign status")
    assert "Hull 28/28 +7" in await crew.ila("ship show")

    await gm("encounter start")
    await gm("encounter add", ship="Waywarden")
    await gm("encounter add", ship="Cutter")
    await gm("encounter next", faces=[15, 5])
    assert "Hull 28/28 +4" in await gm("gm damage", ship="Waywarden", amount="3")
    await gm("encounter end")
    assert "Hull 28/28 +" not in await crew.ila("campaign status")
    assert "temporary Hull 7 → 0" in await crew.ila("campaign journal")


async def test_temporary_shields_are_kept_until_the_ships_first_turn(crew):
    gm = crew.gm
    await gm("gm set", ship="Waywarden", figure="Temporary shields", value=6)
    assert "Shields 0/0 +6" in await crew.ila("ship show")
    await gm("encounter start")
    for name in ("Waywarden", "Vesper"):
        await gm("encounter add", ship=name)
    await gm("encounter next", faces=[15, 5])
    assert "Shields 0/0 +6" in await crew.ila("encounter status")
    await gm("encounter next")
    assert "+6" not in await crew.ila("encounter status")


async def test_temporary_points_go_with_a_campaigns_file_and_end_with_a_refit(crew):
    await crew.gm("gm heal", ship="Waywarden", amount="7", what="temporary hull")
    await crew.gm("gm heal", ship="Vesper", amount="99999999999", what="temporary hull")
    file = await (await crew.gm("campaign export")).file()
    await crew.ila("ship rest", kind="refit")
    assert "Hull 28/28 +" not in await crew.ila("campaign status")

    heir, channel = crew.person("Heir"), crew.guild.create_text_channel("anew")
    await heir("campaign import", file=("haul.json", file), name="Anew", where=channel)
    assert "Hull 28/28 +7" in await heir("campaign status", where=channel)


async def test_no_action_is_given_back(crew):
    assert "none to give back" in await crew.gm.refused(
        "gm heal", ship="Waywarden", amount="1d4", what="action"
    )


async def test_a_sheet_names_the_effects_that_change_its_figures(crew):
    await crew.ila("jump", **{"from": "Core", "to": "Core"}, rounds=0, faces=[6])
    await crew.gm("gm effect", ship="Waywarden", name="Curse", on="attacks", bonus=-1, private=True)

    sheet = await crew.ila("ship show")

    assert "Defense 10" in sheet
    assert "Warped hull (−2 Defense)" in sheet
    assert "Curse (−1 on attacks)" in sheet
    assert "Curse" not in await crew.ila.press("Share", sheet)


async def test_clearing_an_effect_from_several_ships_tells_nothing_of_a_recurring_one(crew):
    await crew.gm("gm effect", name="Static", ship="Waywarden, Vesper", on="attacks", bonus=-1)

    assert "name the ship" in await crew.gm.refused("gm clear", effect="Static")
    said = await crew.gm("gm clear", effect="Static", ship="Waywarden, Vesper")

    assert "Waywarden loses Static" in said
    assert "Vesper loses Static" in await crew.gm("campaign journal")
    assert "Vesper" not in await crew.ila("campaign journal")
    assert "Vesper" not in str((crew.public_messages(), crew.options_shown()))


@pytest.mark.parametrize("in_a_fight", [False, True])
async def test_a_roll_for_a_recurring_ship_that_nobody_sees_is_private(crew, in_a_fight):
    crew.dice.roll_freely()
    if in_a_fight:
        await crew.gm("encounter start")
    rolls = [
        ("check", {"skill": "scan", "ship": "Vesper"}),
        ("save", {"ability": "dex", "ship": "Vesper"}),
        ("contest", {"skill": "hide", "ship": "Vesper", "opponent": "Waywarden"}),
        ("contest", {"skill": "scan", "ship": "Waywarden", "opponent": "Vesper"}),
        ("roll", {"dice": "scan"}),
        *([] if in_a_fight else [("attack", {"ship": "Vesper"})]),
    ]
    for command, options in rolls:
        assert "Vesper" in (said := await crew.gm(command, **options))
    assert (await crew.gm.press("Reroll", said)).private

    assert not [said for said in crew.public_messages() if "Vesper" in said]


async def test_a_destroyed_ship_is_not_said_to_be_disabled(crew):
    await crew.gm("gm outcome", ship="Vesper", outcome="destroyed")

    status = await crew.gm("campaign status")
    assert "Hull 0/28 · Defense 11\nout of action" in status
    assert "disabled" not in status


async def test_a_fight_that_never_ends_holds_a_ship_only_until_it_is_hurt_in_another(crew):
    lost, _ = await crew.thread_and_post()
    for where in (lost, crew.channel):
        await crew.gm("encounter start", where=where)
        await crew.gm("encounter add", ship="Waywarden", where=where)
    await crew.gm("gm damage", ship="Waywarden", amount="9")
    await crew.gm("encounter end")

    assert "Hull 28/28" in await crew.ila("ship rest", kind="refit")


async def test_a_player_who_was_seated_on_a_recurring_ship_is_told_why_it_does_not_rest(crew):
    await crew.gm("ship edit", ship="Vesper", private=False)
    await crew.rook.join(ship="Vesper", seat="pilot")

    assert "recurs in Long Haul" in await crew.rook.refused("ship rest", ship="Vesper", kind="refit")


async def test_a_fight_ends_with_its_thread_and_its_wounds_come_home(crew):
    thread, _ = await crew.thread_and_post()
    await crew.gm("encounter start", name="Ambush", where=thread)
    for ship in ("Waywarden", "Drone"):
        await crew.gm("encounter add", ship=ship, where=thread)
    await crew.gm("encounter next", faces=(15, 5), where=thread)
    await crew.gm("gm damage", ship="Waywarden", amount="9", where=thread)
    await crew.delete(thread)

    assert "Hull 19/28" in await crew.gm("campaign status")
    journal = await crew.ila("campaign journal")
    assert "Ambush" in journal
    assert "someone outside" not in journal
    assert "Ambush" in await crew.ila("campaign recap")
    assert "Hull 28/28" in await crew.ila("ship rest", kind="refit")


async def test_a_fight_ends_with_its_channel_outside_a_campaign_too(table):
    elsewhere = table.guild.create_text_channel("hangar")
    await table.duel()
    await table.gm("gm damage", ship="Waywarden", amount="9")
    await table.delete(table.channel)

    assert "Hull 19/28" in await table.ila("ship show", ship="Waywarden", where=elsewhere)
    assert "Hull 28/28" in await table.ila("ship rest", kind="refit", ship="Waywarden", where=elsewhere)


async def test_deleting_another_channel_leaves_a_fight_running(table):
    await table.duel()
    await table.delete(table.guild.create_text_channel("hangar"))
    assert "Round 1 · Tactical" in await table.gm("encounter status")
