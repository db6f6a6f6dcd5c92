"""The journal hears of every change to a party ship, and the GM can take it back."""

import json

import pytest


async def test_an_edit_is_told_and_the_gm_undoes_it_under_later_wounds(crew):
    await crew.ila("ship edit", str=30)
    await crew.gm("gm damage", ship="Waywarden", amount="5")
    await crew.restart()

    assert "Strength 10 → 30" in await crew.rook("campaign journal")
    assert (await crew.rook("campaign journal")).menus == []
    assert "takes back" in await crew.gm.choose("Strength", await crew.gm("campaign journal"))

    assert "30" not in (await (await crew.ila("ship export")).file()).decode()
    assert "Hull 23/28" in await crew.ila("campaign status")
    assert "undone" in await crew.rook("campaign journal")


async def test_it_has_what_is_done_in_any_channel_and_by_any_way(crew, meddler):
    where = meddler.channel
    await crew.ila("ship weapon add", name="Zapper", damage="1d6", where=where)
    await crew.rook("crew set", proficiency=6, where=where)
    await meddler("encounter start", name="Away", where=where)
    await crew.ila("encounter add", ship="Waywarden", where=where)
    await meddler("gm damage", ship="Waywarden", amount="9", where=where)
    await meddler("encounter end", where=where)
    assert (await crew.rook("ship rest", kind="refit", where=where)).private
    await crew.rook("crew leave", where=where)
    await crew.ila("ship delete", ship="Waywarden")

    journal = await crew.gm("campaign journal")
    assert "Away" not in journal
    for words in (
        "gains Zapper",
        "Rook: proficiency 2 → 6",
        "Hull 28 → 19",
        "refit",
        "goes ashore",
        "deleted",
    ):
        assert words in journal


async def test_an_undo_acts_once_and_never_over_a_later_change(crew):
    first = await crew.gm("gm damage", ship="Waywarden", amount="5")
    refit = await crew.ila("ship rest", kind="refit")

    assert "Only a GM" in await crew.ila.press("Undo", refit)
    assert "later entry first" in await crew.gm.press("Undo", first)
    await crew.gm("campaign undo")
    assert "undone already" in await crew.gm.press("Undo", refit)
    assert "Hull 23/28" in await crew.ila("campaign status")
    await crew.gm.press("Undo", first)
    assert "Hull 28/28" in await crew.ila("campaign status")


async def test_the_gm_edits_a_party_ship_for_good_and_has_no_hand_in_it_once_it_leaves(crew):
    assert "Saved." in await crew.gm("ship edit", ship="Waywarden", tier=1)
    hit = await crew.gm("gm damage", ship="Waywarden", amount="5")
    assert "tier 1" in await crew.ila("campaign status")
    await crew.ila("campaign leave", ship="Waywarden")

    assert "has left" in await crew.gm.press("Undo", hit)
    assert "Only its owner" in await crew.gm.refused("ship edit", ship="Waywarden", tier=2)


async def test_a_private_sheets_changes_are_for_the_gm(crew):
    await crew.ila("ship edit", private=True)
    await crew.ila("ship mod add", name="Smuggling hold")

    assert "Smuggling" not in await crew.person("Guest")("campaign journal")
    assert "Smuggling hold" in await crew.gm("campaign journal")


async def test_it_turns_back_a_page_at_a_time(crew):
    for value in range(11):
        await crew.gm("counter set", name="Days", value=value)

    newest = await crew.ila("campaign journal")
    assert "joins the party" not in newest
    assert "joins the party" in await crew.ila.press("Older ▶", newest)


async def test_the_gm_undoes_a_characters_figures_and_a_change_of_seats(crew):
    await crew.rook("crew set", proficiency=12)
    await crew.rook("crew set", rank=5)
    await crew.rook("crew join", ship="Waywarden", seat="gunner")

    await crew.gm.choose("proficiency 2 → 12", await crew.gm("campaign journal"))
    await crew.gm("campaign undo")

    [character] = json.loads(await (await crew.rook("privacy export")).file())["characters"]
    assert (character["proficiency"], character["rank"]) == (2, 5)
    assert "Rook (engineer)" in await crew.ila("campaign status")


async def test_a_seat_is_taken_back_or_given_back_and_only_one_who_left_is_asked(crew):
    await crew.person("Nia").join(ship="Waywarden", seat="gunner")
    await crew.gm("campaign undo")
    await crew.ila("crew remove", crew="Rook")
    await crew.gm("campaign undo")
    assert "Ila (pilot), Rook (engineer)\n" in await crew.ila("campaign status")

    await crew.rook("crew leave")
    asked = await crew.gm("campaign undo")

    assert "put you back aboard Waywarden" in asked
    assert "whoever is asked" in await crew.gm.press("Accept", asked)
    assert "Rook (engineer)" not in await crew.ila("campaign status")
    await crew.rook.press("Accept", asked)
    assert "Rook (engineer)" in await crew.ila("campaign status")


async def test_a_change_that_a_character_earned_in_another_campaign_is_undone_only_with_consent(
    crew, meddler
):
    await meddler("campaign join", ship="Magpie", party=True, where=meddler.channel)
    await crew.rook.join(ship="Magpie", seat="gunner", where=meddler.channel)
    await crew.rook("crew set", ship="Magpie", rank=3, where=meddler.channel)

    assert "take back a change to your character" in await crew.gm("campaign undo")
    assert "takes back" in await meddler("campaign undo", where=meddler.channel)


@pytest.mark.parametrize(
    ("command", "asks"),
    [("ship delete", "restore Waywarden, which you deleted"), ("campaign leave", "bring Waywarden back")],
)
async def test_what_only_its_owner_could_decide_is_undone_once_they_agree(crew, command, asks):
    await crew.ila(command, ship="Waywarden")
    assert "this asks them" in (await crew.gm("campaign journal")).entries[0]["description"]

    asked = await crew.gm("campaign undo")
    await crew.restart()

    assert asks in asked
    assert "No ship is in the party" in await crew.rook("campaign status")
    assert "takes back" in await crew.ila.press("Accept", asked)
    assert "Hull 28/28" in await crew.rook("campaign status")
    assert "closed" in await crew.ila.press("Accept", asked)


async def test_a_gift_between_players_is_taken_from_its_receiver_only_with_consent(crew):
    await crew.rook.press("Accept", await crew.ila("ship give", ship="Waywarden", user=crew.rook.actor))

    await crew.rook.press("Accept", await crew.gm("campaign undo"))

    assert "Waywarden · yours" in await crew.ila("ship list")


async def test_a_ship_that_the_gm_put_out_comes_back_unasked_unless_it_has_been_used_since(crew):
    await crew.gm.press("Undo", await crew.gm("campaign leave", ship="Waywarden"))
    assert "Hull 28/28" in await crew.rook("campaign status")

    left = await crew.gm("campaign leave", ship="Waywarden")
    await crew.ila("ship edit", tier=1)

    assert "Accept" in (await crew.gm.press("Undo", left)).buttons


async def test_a_press_that_is_made_again_is_an_entry_of_its_own(crew):
    await crew.gm("encounter start")
    card = await crew.gm("encounter add", ship="Waywarden")
    await crew.rook.choose("Gunner of Waywarden", card)
    await crew.rook("crew join", ship="Waywarden", seat="engineer")
    await crew.rook.choose("Gunner of Waywarden", card)
    await crew.gm("encounter end")

    values = [entry["value"] for entry in (await crew.gm("campaign journal")).entries]

    assert len(values) == len(set(values))
    for seat in ("gunner", "engineer", "gunner"):
        assert f"takes the {seat}'s seat" in await crew.gm.choose("seat", await crew.gm("campaign journal"))


@pytest.mark.parametrize(
    ("command", "options", "told"),
    [
        ("crew add", {"name": "Bob", "seat": "operator"}, "Waywarden: gains Bob (operator)."),
        ("crew set", {"crew": "Gunner 2", "proficiency": 4}, "Waywarden: Gunner 2: proficiency 2 → 4."),
    ],
)
async def test_the_first_change_to_a_default_crew_is_told_by_itself(crew, command, options, told):
    await crew.ila(command, **options)
    assert told in await crew.rook("campaign journal")
