"""/crew."""

import pytest

LISTED = b"""name = "Heron"
crew = [{name = "Ash", seat = "pilot", proficiency = 4}, {name = "Bel", seat = "gunner", proficiency = 5},
        {name = "Cor", seat = "gunner", proficiency = 6}]"""


@pytest.fixture
async def docked(table):
    await table.gm("ship create", name="Waywarden")
    return table


def names(said):
    return [line.split("**")[1] for line in said.message.embeds[0].description.splitlines()]


async def test_players_take_over_free_places_and_then_add_their_own(docked):
    said = await docked.ila.join(ship="way", seat="engineer", name="Kest", proficiency=3, rank=2)
    assert "Kest (Ila) is Waywarden's engineer" in said
    assert "engineer · proficiency +3 · rank 2" in await docked.ila("ship show")
    await docked.rook.join(ship="way", seat="engineer")
    said = await docked.rook("crew set", rank=1)
    assert names(said) == ["Pilot", "Kest", "Gunner", "Gunner 2", "Rook"]
    assert names(await docked.ila("crew leave")) == ["Pilot", "Engineer", "Gunner", "Gunner 2", "Rook"]


async def test_there_is_one_pilot_and_no_two_share_a_name(docked):
    await docked.ila.join(ship="way", seat="pilot")
    assert "Ila is at Waywarden's helm" in await docked.rook.refused("crew join", ship="way", seat="pilot")
    assert "Ila is at Waywarden's helm" in await docked.gm.refused("crew add", name="Ace", seat="pilot")
    assert "already" in await docked.rook.refused("crew join", ship="way", seat="gunner", name="ILA")
    assert "already" in await docked.gm.refused("crew set", crew="Engineer", name="ila")
    assert "already" in await docked.gm.refused("crew add", name="ila", seat="gunner")


async def test_a_player_takes_their_figures_to_another_seat(docked):
    await docked.ila.join(ship="way", seat="pilot", proficiency=4)
    said = await docked.ila.join(ship="way", seat="gunner")
    assert names(said) == ["Pilot", "Engineer", "Ila", "Gunner 2"]
    assert "gunner · proficiency +4" in said


async def test_a_player_keeps_their_own_name_in_a_seat_that_the_sheet_came_to_list(docked):
    await docked.gm("crew add", name="Ace", seat="operator")
    await docked.ila.join(ship="way", seat="gunner")
    await docked.rook.join(ship="way", seat="gunner")
    said = await docked.rook("crew set", rank=1)
    assert names(said) == ["Pilot", "Engineer", "Ila", "Rook", "Ace"]
    assert "lists its own" in await docked.gm.refused("ship edit", proficiency=4)


async def test_a_listed_character_is_played_as_they_are_and_stays_in_their_seat(table):
    await table.gm("ship import", file=("heron.toml", LISTED))
    await table.ila.join(ship="Heron", seat="gunner", name="Cor")
    said = await table.ila("ship show")
    assert "Cor (player) · gunner · proficiency +6" in said
    said = await table.ila.join(ship="Heron", seat="gunner", rank=3)
    assert "Cor (player) · gunner · proficiency +6 · rank 3" in said
    assert names(await table.ila.join(ship="Heron", seat="operator")) == ["Ash", "Bel", "Cor", "Ila"]


async def test_a_seated_pilot_can_still_be_changed_after_the_sheet_is_replaced(docked):
    await docked.ila.join(ship="way", seat="pilot")
    await docked.gm("ship import", file=("heron.toml", LISTED), name="Waywarden", replace=True)
    assert names(await docked.ila("crew set", name="Ila", rank=2)) == ["Ila", "Bel", "Cor"]


async def test_set_changes_only_what_is_given_and_names_a_bad_figure(docked):
    await docked.ila.join(ship="way", seat="pilot")
    await docked.ila("crew set", skill="perception", modifier=0, rerolls=1)
    said = await docked.ila("crew set", skill="piloting", modifier=4, piloting="expert")
    assert "Piloting expert · perception +0, piloting +4 · 1 reroll" in said
    assert "proficiency: “13” is too high" in await docked.ila.refused("crew set", proficiency=13)
    assert "together" in await docked.ila.refused("crew set", skill="perception")
    assert "Say what to change" in await docked.ila.refused("crew set")
    assert "no seat aboard" in await docked.gm.refused("crew set", ship="way", rank=2)


async def test_the_owner_removes_anyone_but_the_last_pilot_and_a_shipmate_nobody(docked):
    await docked.ila.join(ship="way", seat="gunner")
    await docked.rook.join(ship="way", seat="gunner")
    assert await docked.gm.suggestions("crew remove", "crew", "ila") == ["Ila (gunner)"]
    assert "for Ila's player" in await docked.rook.refused("crew remove", crew="Ila")
    assert "Only its owner" in await docked.rook.refused("crew remove", crew="Engineer")
    assert "always has a pilot" in await docked.gm.refused("crew remove", crew="Pilot")
    await docked.gm("crew remove", crew="Ila")
    await docked.gm("crew remove", crew="Engineer")
    assert names(await docked.gm("crew add", name="Ace", seat="pilot")) == ["Ace", "Gunner", "Rook"]


async def test_seats_in_a_fight_are_announced_kept_by_an_undo_and_taken_home(table):
    await table.to_turns()
    joined = await table.rook.join(ship="Waywarden", seat="gunner", proficiency=5)
    assert not joined.private
    assert "Rook is Waywarden's gunner" in joined
    assert "Ila has left Waywarden" in await table.gm("crew remove", ship="Waywarden", crew="Ila")
    await table.gm("encounter undo")
    await table.gm("encounter end")
    assert await table.rook.suggestions("crew set", "crew") == [
        "Pilot (pilot)", "Engineer (engineer)", "Rook (gunner)", "Gunner 2 (gunner)",
    ]  # fmt: skip


async def test_a_seat_taken_elsewhere_counts_in_the_fight_and_away_lends_it(table):
    await table.to_turns()
    galley = table.guild.create_text_channel("galley")
    await table.rook.join(ship="Waywarden", seat="gunner", proficiency=5, where=galley)
    assert "for Rook's player" in await table.ila.refused("attack", crew="Rook")
    assert "is away" in await table.rook("crew away")
    assert "5 proficiency (Rook)" in await table.ila("attack", crew="Rook", faces=[2])
    assert "is back" in await table.rook("crew away")
    assert "has no player" in await table.ila.refused("crew away", crew="Engineer")


async def test_a_change_of_seats_gives_no_second_action(table):
    await table.to_turns()
    await table.ila("attack", crew="Ila", faces=[2])
    elsewhere = table.guild.create_text_channel("galley")
    for where in (table.channel, elsewhere):
        said = await table.ila.refused("crew join", ship="Waywarden", seat="engineer", where=where)
        assert "Ila has acted this round" in said
    table.dice.roll_freely()
    while "Round 2" not in table.last:
        await table.gm("encounter next")
    assert "Ila is Waywarden's engineer" in await table.ila("crew join", ship="Waywarden", seat="engineer")
