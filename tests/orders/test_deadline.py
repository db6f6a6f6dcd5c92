import pytest

from tests.orders.ordering import HOUR, now, ship_called, skirmish

RESERVES = b"""name = "Reserves"

[action.Nova]
target = "enemy"
uses = 1
per = "recharge"
does = { damage = "200", to = "target" }

[modification.Lucky]
uses = 9
per = "recharge"
modifiers = { on = "attack", bonus = 1 }

[modification.Stinger]
when = "hits"
uses = 9
per = "refit"
does = { damage = "1", to = "target" }

[action.Overload]
when = "on a shot"
cost = "free"
uses = 9
per = "recharge"
gives = { on = "damage", bonus = 50 }

[reaction.Brace]
when = "is hit"
uses = 9
per = "recharge"
does = { mend = "1" }
"""


def posts(table, words):
    return [said for said in table.public_messages() if words in said]


async def wait(table, hours):
    # An hour at a time, so that each timer is set at the time at which it would be.
    for _ in range(hours):
        await table.env.advance_time(HOUR)


async def test_there_is_none_unless_the_gm_sets_one(table):
    await table.to_turns()
    assert "Deadline: off" in await table.ila("encounter settings")
    await table.ila.refused("encounter settings", deadline=1)
    await table.env.advance_time(1000 * HOUR)
    assert "Waywarden's turn" in table.last
    assert not posts(table, "deadline has passed")


async def test_one_reminder_comes_first_and_both_survive_a_restart(table):
    await table.gm("encounter settings", deadline=4)
    await table.to_turns()
    table.dice.roll_freely()
    await table.restart()
    await wait(table, 3)
    [reminder] = posts(table, "waiting for you")
    assert [user.id for user in reminder.message.mentions] == [table.ila.id]
    assert not posts(table, "deadline has passed")
    await table.restart()
    await wait(table, 2)
    [played] = posts(table, "deadline has passed")
    assert "Waywarden fires" in played
    assert [user.id for user in played.message.mentions] == [table.gm.id]
    assert len(posts(table, "waiting for you")) == 1
    assert "Waiting for Cutter" in table.trackers()[0]


async def test_a_deadline_that_is_set_late_still_gives_its_notice(table):
    await table.gm("encounter settings", remind=1)
    await table.to_turns()
    await table.env.advance_time(100 * HOUR)
    table.dice.roll_freely()
    await table.gm("encounter settings", deadline=4)
    await wait(table, 2)
    assert len(posts(table, "take over")) == 1
    assert not posts(table, "deadline has passed")
    await wait(table, 2)
    assert posts(table, "deadline has passed")


async def test_a_move_in_time_puts_it_off(table):
    await table.gm("encounter settings", deadline=4)
    await table.to_turns()
    await wait(table, 3)
    await table.ila("attack", faces=[2])
    await wait(table, 3)
    assert not posts(table, "deadline has passed")


async def test_standing_orders_that_are_kept_for_it_play_only_then(table):
    await table.gm("encounter settings", deadline=2)
    await table.to_turns()
    table.dice.roll_freely()
    await table.ila("orders", action="Interfere", standing="at the deadline")
    await table.gm("action", name="Pass")
    assert "Waywarden's turn" in await table.gm("encounter next")
    await wait(table, 3)
    [played] = posts(table, "deadline has passed")
    assert "Ila's standing orders are played" in played
    assert "tries Interfere" in played


async def test_it_plays_the_absent_players_whole_round_and_nobody_elses(table):
    ila, rook = table.ila, table.rook
    await skirmish(table, {"Waywarden": {ila: "pilot", rook: "gunner"}}, deadline=2)
    await wait(table, 2)
    await table.env.advance_time(60)
    assert (await now(table)).awaited_people() == [rook.id]
    assert "Round 2" in await rook("orders", action="Fire all")


async def test_a_player_who_comes_back_decides_for_themselves_again(table):
    ila, rook = table.ila, table.rook
    await skirmish(table, {"Red 1": {ila: "pilot"}, "Red 2": {rook: "pilot"}}, deadline=2)
    await rook("engage", target="Cutter 1")
    await wait(table, 2)
    await table.env.advance_time(60)
    await ila("check", skill="scan")
    await rook("orders", won="Pass", lost="Pass", action="Pass")
    assert (await now(table)).awaited_people() == [ila.id]


async def test_it_spends_nothing_that_takes_a_rest_and_stops_after_three_rounds_with_nobody_moving(table):
    gm, ila = table.gm, table.ila
    await gm("pack import", file=("reserves.toml", RESERVES))
    await skirmish(table, {"Waywarden": {ila: "pilot"}}, deadline=2, packs="Reserves", system_effects="off")
    await ila("ship weapon add", ship="Waywarden", name="Torpedo", damage="20d10", properties="ammunition 4")
    for name in ("Lucky", "Stinger"):
        assert name in await ila("ship mod add", ship="Waywarden", name=name)
    await gm("gm damage", ship="Waywarden", amount="2600")
    await ila("orders", action="Nova", standing="at the deadline")
    await ila.press("Cancel orders", await ila("orders"))
    await wait(table, 16)

    encounter = (await now(table)).encounter
    assert (encounter.round, encounter.paused) == (4, "idle")
    assert len(posts(table, "deadline has passed")) == len(posts(table, "waiting for you")) == 4
    assert posts(table, "only a rest gives back")
    ship = await ship_called(table, "Waywarden")
    spent = ship.condition
    assert (spent.until_recharge, spent.until_refit, spent.rounds_fired, spent.hull_dice_spent) == (
        {},
        {},
        {},
        0,
    )
    assert ship.tally.dealt


async def test_a_secret_step_does_not_show_by_ending_an_absence(table):
    ila, rook = table.ila, table.rook
    await skirmish(table, {"Red 1": {ila: "pilot"}, "Red 2": {rook: "pilot"}}, deadline=2)
    await rook("engage", target="Cutter 1")
    await wait(table, 2)
    await table.env.advance_time(60)
    await ila("check", skill="scan", visibility="gm")
    assert "Round 2" in await rook("orders", won="Pass", lost="Pass", action="Pass")


async def test_the_gms_ships_are_left_to_a_gm_who_has_not_turned_the_autopilot_on(table):
    await skirmish(table, {"Waywarden": {table.ila: "pilot"}}, deadline=2, autopilot="off", obstacle=True)
    await wait(table, 8)
    [played] = posts(table, "deadline has passed")
    assert "passed for Waywarden." in played
    both, last = posts(table, "waiting for you")
    assert "A player's standing orders" in both
    assert "take over" not in last
    state = await now(table)
    assert (state.awaited_people(), state.encounter.phase) == ([table.gm.id], "declare")


async def test_the_others_moves_give_an_absent_player_no_more_time_nor_a_second_reminder(table):
    ila, rook = table.ila, table.rook
    await skirmish(table, {"Red 1": {ila: "pilot"}, "Red 2": {rook: "pilot"}}, deadline=4)
    await wait(table, 3)
    await rook("engage", target="Cutter 1")
    await rook("check", skill="scan")
    assert f"The deadline is <t:{(await now(table)).moved_at + HOUR:.0f}"[:-2] in await ila("orders")
    await table.restart()
    await wait(table, 1)
    await table.env.advance_time(60)
    assert len(posts(table, "waiting for you")) == len(posts(table, "passed for Red 1.")) == 1
    assert "You missed a deadline" in await ila("orders")


async def test_someone_who_comes_to_be_awaited_without_a_step_is_reminded_before_they_are_played_for(table):
    await skirmish(table, {"Waywarden": {table.ila: "pilot"}}, deadline=4, autopilot="off", obstacle=True)
    await table.ila("engage", target="Cutter 1")
    await table.gm("gm side", ship="Cutter 2", side="Allies")
    await wait(table, 6)
    await table.rook.join(ship="Cutter 2", seat="pilot")
    await wait(table, 3)
    assert f"<@{table.rook.id}>" in posts(table, "waiting for you")[-1]
    assert not posts(table, "deadline has passed")


async def test_a_lone_player_who_is_away_is_not_played_for_at_once(table):
    await skirmish(table, {"Waywarden": {table.ila: "pilot"}}, deadline=4)
    await table.ila("crew away")
    assert (await now(table)).encounter.moment == "1de"


async def test_a_round_that_the_deadline_opens_has_its_picture(table, round_pictures):
    await skirmish(table, {"Waywarden": {table.ila: "pilot"}}, deadline=2)
    await table.gm("encounter settings", pictures="on")
    await wait(table, 3)
    [played] = posts(table, "deadline has passed")
    assert (await played.file()).startswith(b"\x89PNG")


@pytest.mark.parametrize(("status", "rounds"), [(403, 1), (400, 2)])
async def test_nobody_is_played_for_until_discord_has_taken_their_reminder(table, status, rounds):
    await skirmish(table, {"Waywarden": {table.ila: "pilot"}}, deadline=4)
    table.env.inject_error("POST", "/channels/*/messages", status=status)
    await wait(table, 4)
    assert (await now(table)).encounter.round == 1
    await wait(table, 2)
    assert (await now(table)).encounter.round == rounds


async def test_the_rest_of_the_crew_act_without_a_second_deadline_for_those_who_acted_in_time(table):
    ila, rook = table.ila, table.rook
    await skirmish(table, {"Waywarden": {ila: "pilot", rook: "gunner"}}, deadline=2)
    await ila("engage", target="Cutter 1", then="Pass")
    await ila("action", name="Lock")
    await wait(table, 2)
    await table.env.advance_time(60)
    assert (await now(table)).encounter.round == 2
