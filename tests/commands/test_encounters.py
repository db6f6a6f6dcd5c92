import pytest


async def test_a_three_ship_fight_is_played_to_its_summary_across_a_restart(table):
    gm, ila = table.gm, table.ila
    await ila("ship create", name="Waywarden", speed=3, sensors=2, str=14)
    await gm("ship create", name="Cutter", size="small", speed=1, hull=10)
    await gm("encounter start", name="Toll")
    await ila("encounter add", ship="way")
    assert "Cutter 1 and 2 join Enemies" in await gm("encounter add", ship="Cutter", count=2)
    assert "Round 1 · Declare" in await gm("encounter next")
    said = await ila("engage", target="cutter 1", then="Ready Fire", faces=[12, 4])
    assert "Waywarden has Crosshairs on Cutter 1" in said
    assert "Crosshairs on Cutter 2" not in said
    await gm("encounter next")
    assert "Cutter 1 is destroyed" in await ila("attack", faces=[2, 15, 8])
    before = await gm("encounter status")

    await table.restart()

    assert (await gm("encounter status")).text == before.text
    await ila("action", name="Pass")
    # A hit for 6, and then round 2's contest.
    said = await gm("attack", faces=[14, 6, 3, 18])
    assert "Hull 22/28" in said
    assert "Round 2" in said
    assert "Cutter 2 has Crosshairs on Waywarden" in said
    await gm("encounter next")
    said = await ila("attack", weapon="all", faces=[10, 4, 10, 4])
    assert "Only one side is left" in said
    assert "Victory for Allies" in said
    summary = await gm("encounter end", note="Paid in full.")
    assert not summary.private
    for words in (
        "Victory for Allies, after 2 rounds",
        "Paid in full.",
        "Damage dealt 22 · taken 6 · contests won 1 of 2",
        "Gambits: Ready Fire",
        "Round 1: Cutter 1 is destroyed",
    ):
        assert words in summary
    assert (await summary.file()).startswith(b"\x89PNG")
    assert "## Round 2" in (await (await ila.press("Log as a file", summary)).file()).decode()


async def test_each_channel_thread_and_forum_post_has_its_own_encounter(table):
    await table.duel()
    for place in await table.thread_and_post():
        assert "No encounter is running" in await table.gm.refused("encounter status", where=place)
        await table.rook("encounter start", scenario="duel", where=place)
        await table.rook("encounter next", where=place, faces=[10, 3])
        assert len(table.trackers(place)) == 1
    assert "Trial · Round 1" in await table.gm("encounter status")


async def test_a_second_encounter_cannot_start_over_a_running_one(table):
    await table.duel()
    assert "Trial is still running" in await table.rook.refused("encounter start")


async def test_an_encounter_with_one_side_says_how_to_get_another(table):
    await table.gm("encounter start")
    await table.gm("encounter add", ship="Cutter", count=2)
    assert "/gm side" in await table.gm.refused("encounter next")
    await table.gm("gm side", ship="Cutter 1", side="Pirates")
    assert "Round 1" in await table.gm("encounter next", faces=[3, 4])


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("encounter next", {}),
        ("encounter end", {}),
        ("encounter summary", {}),
        ("encounter undo", {}),
        ("encounter forecast", {}),
        ("encounter remove", {"ship": "Cutter"}),
        ("encounter obstacle", {"name": "Rocks", "dc": "10"}),
        ("encounter objective", {"name": "Jump", "skill": "data", "dc": "10", "steps": 1}),
        ("encounter settings", {"enemy_stats": "open"}),
        ("gm damage", {"ship": "Cutter", "amount": "5"}),
        ("gm call", {"ship": "Cutter", "skill": "scan"}),
    ],
)
async def test_only_the_gm_runs_the_table(table, command, options):
    await table.duel()
    assert "Only the GM" in await table.ila.refused(command, **options)


async def test_only_a_ships_own_people_and_the_gm_act_for_it(table):
    await table.duel()
    assert "Only its crew and the GM" in await table.ila.refused("gambit", name="Pass", ship="Cutter")
    assert "not aboard" in await table.rook.refused("gambit", name="Pass")
    await table.rook.join(ship="Waywarden", seat="gunner")
    assert "Ila's player" in await table.rook.refused("gambit", name="Maintain")
    assert "flies Maintain" in await table.gm("gambit", name="Maintain", ship="Waywarden")


async def test_a_misspelt_or_ambiguous_name_does_nothing_and_lists_the_nearest(table):
    await table.gm("encounter start", scenario="Ambush", faces=[10])
    await table.ila.join(ship="Waywarden", seat="pilot")
    await table.gm("encounter next")
    assert "could be Cutter 1 or Cutter 2" in await table.ila.refused("engage", target="cutter")
    assert "The nearest: Cutter 1" in await table.ila.refused("engage", target="Kutter 1")


async def test_a_ship_added_mid_round_arrives_at_the_next_declare(table):
    await table.to_turns()
    assert "arrives at the start of the next round" in await table.gm(
        "encounter add", ship="Drone", kind="minor"
    )
    assert "arrives next round" in await table.ila.refused("attack", target="Drone")
    await table.gm("encounter next")
    assert "Drone arrives" in await table.gm("encounter next")


async def test_removing_a_ship_ends_the_crosshairs_on_it(table):
    await table.duel()
    assert "Only one side is left" in await table.gm("encounter remove", ship="Cutter")
    assert "Crosshairs" not in await table.ila("encounter status")


async def test_an_objective_is_worked_on_and_an_obstacle_escaped_through(table):
    await table.duel(begin=None)
    await table.gm("encounter obstacle", name="Rocks", dc="medium", damage="1d6")
    await table.gm("encounter objective", name="Plot the jump", skill="astro", dc="10", steps=1)
    await table.gm("mission escape", pursuer="Rocks")
    await table.gm("encounter next")
    await table.ila("engage", target="rocks", then="escape")
    assert "takes 4 kinetic" in await table.gm("engage", target="Waywarden", then="Pass", faces=[12, 4])
    assert "completes the objective Plot the jump" in await table.ila("action", name="scenario", faces=[10])
    await table.gm("encounter next")
    await table.gm("encounter next")
    assert "A way out" in await table.gm("encounter next", faces=[13])
    await table.ila.press("Escape")
    assert "An escape, after 2 rounds" in await table.gm.press("End and post the summary")


async def test_the_channel_remembers_its_table_rules(table):
    await table.gm("encounter settings", gambits="off", initiative="rolled")
    card = await table.duel(begin=(2, 19))
    assert "Cutter rolls initiative" in card
    assert "Cutter's turn" in card
    assert "without engagements" in await table.ila.refused("gambit", name="Maintain")
    await table.gm("encounter end")
    assert "Gambits: off" in await table.gm("encounter start")


async def test_a_strict_table_opens_only_push_it_without_crosshairs(table):
    await table.gm("encounter settings", gambits="strict")
    card = await table.ila.more(await table.duel(begin=(5, 15)))
    open_ = [
        entry["label"].split(" · ")[0] for entry in card.menus[0]["options"] if "🔒" not in entry["label"]
    ]
    assert open_ == ["Push It", "Pass"]


async def test_the_summary_can_be_previewed_posted_and_found_again(table):
    await table.duel()
    preview = await table.gm("encounter summary", note="So far, so good.", preview=True)
    assert preview.private
    assert "So far" not in await table.ila("encounter summary", preview=True)
    posted = await table.gm.press("Post it", preview)
    assert not posted.private
    assert posted.text == preview.text
    assert (await table.gm.press("Post it", preview)).private
    await table.gm("encounter end")
    await table.gm("encounter start", name="Second")
    assert "So far, so good." in await table.ila.choose("Trial", await table.ila("encounter history"))
    assert "Trial · Summary" in await table.gm("encounter summary", encounter="trial")


async def test_the_forecast_is_private_and_changes_nothing(table):
    await table.duel(hull=500, cutter={"hull": 1})
    before = await table.gm("encounter status")
    forecast = await table.gm("encounter forecast")
    assert forecast.private
    assert "trivial for the players" in forecast
    assert (await table.gm("encounter status")).text == before.text


async def test_the_autopilot_plays_enemies_in_the_same_message_and_undo_takes_it_back(table):
    await table.to_turns()
    await table.gm("encounter settings", autopilot="on")
    before = await table.gm("encounter status")
    table.dice.roll_freely()
    said = await table.ila("action", name="Pass")
    assert "Cutter fires" in said
    assert "Round 2" in said
    await table.gm("encounter undo")
    assert (await table.gm("encounter status")).text == before.text


async def test_past_forty_participants_or_a_long_name_the_refusal_names_the_limit(table):
    await table.gm("encounter start")
    await table.gm("encounter add", ship="Drone", count=40)
    assert "holds 40 participants" in await table.gm.refused("encounter add", ship="Drone")
    assert "holds 40 participants" in await table.gm.refused("encounter obstacle", name="Rock", dc="5")
    assert "64 characters" in await table.gm.refused("encounter add", ship="Drone", name="x" * 65)
    assert "1,000 characters" in await table.gm.refused("encounter end", note="x" * 1_001)
    assert "x" * 1_000 in await table.gm("encounter end", note="x" * 1_000)
