from types import SimpleNamespace

import pytest


async def running(table):
    """The duel, on Waywarden's turn, with two Drones beside the Cutter."""
    await table.duel(begin=None)
    await table.gm("encounter add", ship="Drone", count=2, kind="minor")
    await table.gm("encounter settings", gambits="off")
    return await table.gm("encounter next")


async def test_a_mission_by_command_is_on_the_tracker_pauses_play_and_heads_the_summary(table):
    gm = table.gm
    await running(table)
    assert "To win: Cutter is captured" in await gm("mission win", goal="captured", target="cut")
    await gm("mission win", goal="defeated", target="Drone", count=1)
    await gm("mission clock", name="Patrol", rounds=3)
    await gm("mission lose", goal="clock", target="Patrol")
    await gm("gm outcome", ship="Drone 2", outcome="destroyed")
    status = await table.ila("encounter status")
    assert "To win, all of these\n▫️ Cutter is captured\n✅ Drone 1 or Drone 2 is defeated" in status
    assert "Lost if\n▫️ “Patrol” runs out" in status
    assert "⏱ Patrol · 3 rounds left" in status

    assert "The mission is won" in await gm("gm outcome", ship="Cutter", outcome="surrendered")
    assert "The mission is won" in await table.ila("encounter status")
    assert "victory for Allies" in await gm("encounter forecast")
    assert "Mission accomplished" in await gm.press("End and post the summary")


async def test_goals_are_dropped_by_number_or_words_and_clocks_are_set_and_removed(table):
    gm = table.gm
    await running(table)
    await gm("mission win", goal="wrecked", target="Cutter, Drone 1", system="weap")
    await gm("mission lose", goal="escaped", target="Enemies", count=1)
    assert await gm.suggestions("mission drop", "goal") == [
        "1 · Win: Cutter and Drone 1 have weapons at Major Damage",
        "2 · Lose: 1 ship of Enemies escapes",
    ]
    await gm("mission drop", goal="2")
    await gm("mission drop", goal="weapons")
    assert "how many rounds" in await gm.refused("mission clock", name="Doom")
    await gm("mission clock", name="Doom", rounds=2)
    assert "Doom: 5 rounds left, stopped" in await gm("mission clock", name="doom", rounds=5, running=False)
    await gm("encounter remove", ship="Doom")
    status = await gm("encounter status")
    assert not any(word in status for word in ("To win", "Lost if", "Doom"))


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("win", {"goal": "defeated", "target": "Cutter"}),
        ("needs", {"goals": "any"}),
        ("briefing", {"text": "Surrender."}),
        ("clock", {"name": "Doom", "rounds": 1}),
        ("wave", {"ship": "Raider", "round": 2}),
        ("escape", {}),
    ],
)
async def test_a_player_states_no_mission(table, command, options):
    await table.duel(begin=None)
    assert "GM" in await table.ila.refused(f"mission {command}", **options)


async def test_a_briefing_is_on_the_set_up_card_and_can_be_undone(table):
    await table.duel(begin=None)
    assert r"Take \*her\* whole" in await table.gm("mission briefing", text="Take *her* whole")
    assert "whole" not in await table.gm("encounter undo")


async def test_a_wave_is_secret_until_it_comes_and_outlasts_a_restart_an_undo_and_a_reroll(table):
    gm, ila = table.gm, table.ila

    async def seen():
        cards = [await ila("encounter status"), await ila("encounter log"), *table.public_messages()]
        options = [("ship show", "ship"), ("attack", "target"), ("encounter remove", "ship")]
        suggested = [await ila.suggestions(*each) for each in (*options, ("mission win", "target"))]
        return [card.whole() for card in cards], suggested

    await running(table)
    before = await seen()
    said = await gm("mission wave", ship="Raider", name="Wolf", count=2, side="Pack", round=2)
    assert (said.private, await seen()) == (True, before)
    assert said.text.count("will come") == 1
    assert "Wolf ×2 will come in Round 2" in said
    assert "comes in Round 2" in await gm("encounter status")
    assert "have not seen" in await gm.refused("mission win", goal="captured", target="Wolf (unseen 1)")
    assert "has begun" in await gm.refused("mission wave", ship="Raider", round=1)
    await table.restart()

    await gm("gm initiative", ship="Waywarden", value=-50)
    while "Waywarden's turn" not in table.last:
        await gm("encounter next")
    await gm("attack", target="Cutter", faces=[2])
    for _ in range(2):
        await gm("action", name="Search", faces=[2])
    assert "Wolf 1 and 2 arrive." in await gm("attack", target="Cutter", faces=[3])
    again = await gm.choose("The 3", await gm.press("Reroll"), faces=[4])
    assert "Wolf 1 and 2 arrive." in again
    assert "Wolf 3" not in await gm("encounter status")
    await gm("encounter undo")
    assert "Wolf" not in await ila("encounter status")
    assert "Wolf 1 and 2 arrive." in await gm("encounter next")


async def test_the_menus_say_whom_to_outrun(table):
    gm, ila = table.gm, table.ila
    await table.duel(begin=None)
    await gm("encounter add", ship="Interceptor")
    await gm("encounter objective", name="Jump", skill="astrogation", dc="10", steps=1)
    assert "must complete “Jump”, then outrun the fastest" in await gm("mission escape", objective="jump")
    await gm("encounter next")
    await ila("engage", target="Cutter", faces=[15, 5])
    card = await ila.press("More")
    assert card.entry("Escape")["description"] == "Begin an escape: complete “Jump”, then outrun Interceptor"
    await ila.choose("Escape", card)
    while "Round 2 · Declare" not in table.last:
        await gm("encounter next")
    assert table.last.entry("Interceptor")["description"].startswith("Waywarden must outrun this to escape")
    assert "outrun" not in table.last.entry("Cutter")["description"]
    await gm("mission escape", pursuer="Cutter")
    assert "Escape · must outrun Cutter" in await ila("encounter status")


async def test_a_player_boards_from_the_menu_and_the_tracker_keeps_the_count(table):
    await table.to_turns()
    said = await table.ila.choose("Board", await table.ila.press("More"), faces=[15, 5])
    assert "Ila goes across" in said
    status = await table.ila("encounter status")
    assert ("1 boarder on Cutter" in status, "boarded by Waywarden, ground 2/4" in status) == (True, True)
    assert "Cutter is captured" in await table.gm("mission boarding", ship="Waywarden", ground=4)


async def test_the_channels_card_offers_a_hail_once_the_target_is_beaten(table):
    card = await table.to_turns()
    assert not any("Hail" in entry["label"] for entry in card.entries)
    await table.gm("gm set", ship="Cutter", figure="hull", value=13)
    assert "Cutter has surrendered" in await table.ila.choose("Hail: Menace", faces=[1, 15])


async def test_a_clock_cannot_take_a_ships_name(table):
    await running(table)
    for name in ("cutter", "Drone"):
        assert "another name" in await table.gm.refused("mission clock", name=name, rounds=2)


async def test_a_wave_comes_without_those_that_were_destroyed_and_tells_of_one_that_is_disabled(table):
    gm = table.gm
    await running(table)
    for name, outcome in (("Shade", "destroyed"), ("Hulk", "disabled")):
        await gm("mission wave", ship="Raider", name=name, round=2)
        await gm("gm outcome", ship=name, outcome=outcome)
    while "Round 2" not in (said := await gm("encounter next")):
        pass
    assert "Hulk arrives, disabled" in said
    assert "Shade" not in await table.ila("encounter status")
    assert "Shade" not in await gm("encounter summary")


async def test_the_summary_does_not_count_damage_that_was_dealt_in_secret(table):
    gm = table.gm
    await running(table)
    await gm("mission wave", ship="Raider", round=2)
    await gm("gm damage", ship="Raider", amount="7")
    await gm("gm reveal", ship="Raider")
    await gm("gm damage", ship="Raider", amount="2")
    assert "taken 2" in await gm("encounter summary")


@pytest.mark.parametrize(
    ("command", "change"), [("gm outcome", {"outcome": "destroyed"}), ("gm side", {"side": "Allies"})]
)
async def test_the_tracker_stops_naming_a_pursuer_that_is_none(table, command, change):
    await running(table)
    await table.gm("mission escape", pursuer="Cutter")
    await table.gm(command, ship="Cutter", **change)
    assert "must outrun the fastest ship that marks it" in await table.ila("encounter status")


async def test_the_escape_of_a_side_with_no_ship_left_can_be_lifted(table):
    gm = table.gm
    await table.duel(begin=None)
    await gm("gm side", ship="Cutter", side="Pirates")
    await gm("mission escape", side="Pirates", pursuer="Waywarden")
    await gm("encounter remove", ship="Cutter")
    await gm("mission escape", side="Pirates")
    assert "To escape" not in await gm("encounter status")


async def test_moving_a_ship_to_its_own_side_is_refused_and_costs_nobody_their_crosshairs(table):
    await table.duel()
    assert "with Enemies already" in await table.gm.refused("gm side", ship="Cutter", side="enemies")
    assert "Waywarden has Crosshairs on Cutter" in await table.ila("encounter status")


async def test_the_players_fall_is_not_the_escape_of_an_opponent_that_they_were_to_let_go(table):
    await running(table)
    await table.gm("mission win", goal="escaped", target="Cutter")
    assert "The mission is lost" in await table.gm("gm outcome", ship="Waywarden", outcome="destroyed")


async def test_a_ship_that_is_revealed_as_a_wreck_is_said_to_be_one(table):
    await running(table)
    await table.gm("mission wave", ship="Raider", round=2)
    await table.gm("gm outcome", ship="Raider", outcome="destroyed")
    assert "Raider is out there, destroyed" in await table.gm("gm reveal", ship="Raider")


async def test_a_lone_pilot_who_is_across_can_give_up_out_of_turn(table):
    await table.ila("ship create", name="Dart", template="Cutter")
    await table.ila("crew join", ship="Dart", seat="pilot")
    await table.gm("encounter settings", gambits="off")
    await table.gm("encounter start")
    await table.ila("encounter add", ship="Dart")
    await table.gm("encounter add", ship="Hauler")
    await table.gm("gm effect", name="Held fast", ship="Hauler")
    await table.gm("encounter next")
    assert "has boarded" in await table.ila("action", name="Board")
    table.dice.roll_freely()
    await table.gm("mission boarding", ship="Dart", ground=3)
    await table.gm("encounter next")
    assert "Round 2 · Hauler's turn" in await table.ila("action", name="Pass")

    assert "Recall" in str(await table.ila.suggestions("action", "name"))
    await table.rook.refused("action", name="Recall", ship="Dart")
    assert "uses Recall" in await table.ila("action", name="Recall")
    assert "ground" not in await table.ila("encounter status")
    assert "Round 3 · Dart's turn" in await table.gm("encounter next")


async def boarded_by(table, *names):
    """On Cutter's turn, the last of the round."""
    await table.to_turns()
    await table.gm("gm effect", name="Held fast", ship="Cutter")
    for name in names:
        await table.ila("crew add", name=name, seat="gunner")
        await table.ila("action", name="Board", crew=name)
    await table.gm("encounter next")


async def test_a_boarder_who_is_taken_off_the_crew_no_longer_counts(table):
    await boarded_by(table, "Bo", "Cy")
    await table.ila("crew remove", crew="Bo")

    assert "1 boarder on Cutter" in await table.ila("encounter status")
    # 12 and 2 for one boarder ties with 10 and 4 for the defenders.
    assert "hold ground 2/4" in await table.gm("encounter next", faces=(12, 10, 15, 5))


async def test_a_boarding_with_nobody_left_ends_with_no_contest(table):
    await boarded_by(table, "Bo")
    await table.ila("crew remove", crew="Bo")

    assert "no boarder left on Cutter" in await table.gm("encounter next", faces=(15, 5))
    assert "boarded by" not in await table.ila("encounter status")


async def lone_boarder(table):
    """Every die shows half its sides, so each contest ties: 2 for one boarder, and 2 for two defenders."""
    await table.gm("ship import", file=("barge.toml", b'name = "Barge"\nsize = "large"\nweapons = []'))
    await table.ila("ship create", name="Dart", size="small")
    await table.gm("encounter start")
    await table.gm("encounter settings", gambits="off", autopilot="on")
    await table.ila("encounter add", ship="Dart")
    await table.ila.join(ship="Dart", seat="pilot")
    await table.gm("encounter add", ship="Barge")
    await table.gm("gm effect", name="Held fast", ship="Barge")
    await table.gm("encounter next")
    table.dice.random = SimpleNamespace(randint=lambda low, sides: sides // 2)
    return await table.ila("action", name="Board")


async def test_a_lone_pilot_who_is_across_gets_a_turn_to_recall_though_nobody_else_is_awaited(table):
    card = await lone_boarder(table)
    assert "Round 2 · Dart's turn" in card
    assert "boarders return" in await table.ila.choose("Recall", card)


async def test_a_lone_pilot_who_passes_fights_on(table):
    card = await lone_boarder(table)
    card = await table.ila.press("Pass", card)
    assert "hold ground 2/5" in card
    assert "Round 3 · Dart's turn" in card


async def test_a_boarder_who_asks_for_another_seat_is_told_to_come_back_first(table):
    await lone_boarder(table)
    assert "once they are back" in await table.ila.refused("crew join", ship="Dart", seat="gunner")
