"""Two weeks of escorting a convoy, in a forum post."""

import pytest

DAY = 24 * 3600


@pytest.fixture
async def post(table):
    """The table, moved to a forum post where Waywarden escorts a hauler and a raider lurks at Hide 19."""
    _, table.channel = await table.thread_and_post()
    gm = table.gm
    await gm("encounter start", name="The Long Haul")
    await gm("encounter add", ship="Freighter", name="Waywarden", side="Allies")
    await gm("encounter add", ship="Hauler", side="Allies", kind="target")
    await gm("encounter add", ship="Bomber")
    await gm("encounter obstacle", name="Asteroids", dc="12", damage="2d6")
    assert (await gm("encounter add", ship="Raider", lurking=True, faces=[15])).private
    await gm("encounter settings", remind=48)
    await table.ila.choose("Pilot of Waywarden")
    await table.rook.choose("Gunner of Waywarden")
    await gm.press("Begin")
    await gm.choose("Hauler")
    return table


async def test_an_escort_outlasts_an_absence_a_restart_and_a_mistake_and_escapes(post):
    gm, ila, rook, days = post.gm, post.ila, post.rook, post.env.advance_time

    # One post covers Ila's mark and gambit.
    await days(DAY)
    assert "flies Escape" in await ila("engage", target="aster", then="escape", faces=[14])
    await gm.press("Pass")

    # Rook has gone quiet. He is nudged once, and then the GM lets Ila act for him.
    await days(5 * DAY)
    [nudge] = [said for said in post.public_messages() if "the table is waiting" in said]
    assert f"<@{rook.id}>" in nudge
    assert "ask the GM" in await ila.refused("action", name="Search", crew="Rook")
    card = await gm("crew away", ship="Waywarden", crew="Rook")
    assert "Waiting for Waywarden (Ila)" in card

    await days(2 * DAY)
    await post.restart()
    assert not any("Raider" in said for said in post.public_messages())
    assert "Waywarden finds Raider" in await ila.choose("Search", card, faces=[18])
    await ila.press("Pass")

    # The GM's finger slips.
    await days(3 * DAY)
    assert "Hull 8/33" in await gm("gm damage", ship="Waywarden", amount="40")
    assert "takes back 1 step" in await gm.press("Undo")
    assert "Hull 33/33" in await ila("encounter status")
    await gm.press("Next")

    await days(3 * DAY)
    await ila.press("Waywarden: Keep Asteroids")
    await gm("engage", ship="Raider", target="Hauler")
    assert "A way out" in await gm("engage", ship="Bomber", target="Hauler", faces=[16])
    assert "Waywarden has escaped" in await ila.press("Escape")
    assert "Waywarden is out of the fight (escaped)" in await ila("help")

    # Rook comes back to find what he missed.
    missed = await rook("encounter log")
    assert "finds Raider" in missed
    [mistake] = [line for line in missed.text.splitlines() if "takes 40" in line]
    assert "(undone)" in mistake
    assert "Waywarden got away" in await gm("encounter end")


async def test_the_tracker_and_help_name_the_person_who_is_awaited(post):
    await post.env.advance_time(60)
    assert "Waiting for Waywarden (Ila)" in post.trackers()[0]
    assert "Waiting for Waywarden (Ila)" in await post.rook("help")


async def test_help_reminds_a_player_that_they_are_away(post):
    await post.rook("crew away")
    assert "away until you use </crew away:" in await post.rook("help")


async def test_damage_by_the_gms_hand_is_told_as_a_line_of_its_own(post):
    said = await post.gm("gm damage", ship="Waywarden", amount="4")
    assert said.text.startswith("Waywarden takes **4**")
