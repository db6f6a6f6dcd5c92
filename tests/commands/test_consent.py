"""What a newcomer must ask for, who may answer, and what a stranger cannot touch."""

import pytest

from tests.storage.files import DAY


@pytest.fixture
async def server(table):
    table.stranger = table.person("Stranger")
    table.galley = table.guild.create_text_channel("galley")
    return table


@pytest.fixture
async def docked(server):
    await server.ila("ship create", name="Waywarden")
    return server


def pinged(table):
    """By the newest request or offer. SimCord counts every mention, allowed or not."""
    bodies = [
        call.json.get("data", call.json) for call in table.env.http_requests if isinstance(call.json, dict)
    ]
    body = [body for body in bodies if "<@" in (body.get("content") or "")][-1]
    return list(map(int, body["allowed_mentions"].get("users", ())))


async def asks(table, **options):
    said = await table.stranger("crew join", **{"ship": "Waywarden", "seat": "pilot"} | options)
    assert not said.private
    assert list(said.buttons) == ["Accept", "Decline"]
    return said


async def test_a_newcomer_asks_and_the_owner_accepts_once_even_after_a_restart(docked):
    asked = await asks(docked, proficiency=12)
    assert "asks to be Waywarden's pilot (Stranger, proficiency +12)" in asked
    assert pinged(docked) == [docked.ila.id]
    assert "Stranger" not in await docked.ila("ship show")
    assert "Only its crew" in await docked.stranger.refused("ship rest", kind="refit", ship="Waywarden")
    await docked.restart()

    for person in (docked.stranger, docked.gm):
        assert "for the ship's owner to answer" in await person.press("Accept", asked)
    assert "for the ship's owner to answer" in await docked.gm.press("Decline", asked)
    assert "Stranger is Waywarden's pilot" in await docked.ila.press("Accept", asked)
    assert "Stranger (player) · pilot · proficiency +12" in await docked.ila("ship show")


async def test_an_accepted_request_seats_nobody_a_second_time(server):
    await server.duel()
    asked = await asks(server, seat="gunner")
    assert "Stranger is Waywarden's gunner" in await server.gm.press("Accept", asked)
    await server.gm("crew remove", ship="Waywarden", crew="Stranger")
    assert "request is closed" in await server.ila.press("Accept", asked)


@pytest.mark.parametrize(("who", "answer"), [("ila", "has declined"), ("stranger", "has withdrawn")])
async def test_a_request_is_declined_or_withdrawn(docked, who, answer):
    said = await getattr(docked, who).press("Decline", await asks(docked))
    assert answer in said
    assert not said.buttons
    assert "Stranger" not in await docked.ila("ship show")


async def test_a_request_lapses_when_it_is_made_again_grows_old_or_its_seat_is_taken(docked):
    first, second = await asks(docked), await asks(docked)
    assert not pinged(docked)
    assert "request is closed" in await docked.ila.press("Accept", first)
    await docked.ila("crew join", ship="Waywarden", seat="pilot")
    assert "Ila is at Waywarden's helm" in await docked.ila.press("Accept", second)
    await docked.ila("crew leave")
    await docked.env.advance_time(7 * DAY + 1)
    assert "request is closed" in await docked.ila.press("Accept", second)


async def test_a_request_for_a_scenarios_ship_lapses_with_that_ship(server):
    server.dice.roll_freely()
    await server.gm("encounter start", scenario="Duel")
    await server.gm("encounter next")
    asked = await asks(server)
    await server.gm("encounter undo")
    await server.gm("encounter remove", ship="Waywarden")
    assert "has lapsed" in await server.gm.press("Accept", asked)


async def test_a_free_seat_in_set_up_is_one_press_only_in_the_fights_channel(server):
    card = await server.duel(begin=None)
    await asks(server, seat="gunner", where=server.galley)
    assert "Rook is Waywarden's gunner" in await server.rook.choose("Gunner of Waywarden", card)


async def test_the_fight_hears_of_a_seat_that_its_gm_granted_in_another_channel(server):
    await server.duel()
    await server.ila("crew leave")
    asked = await asks(server, where=server.galley)
    assert "Stranger" not in await server.gm("encounter status")
    await server.gm.press("Accept", asked)
    assert "Stranger is Waywarden's pilot" in server.public_messages()[-1]
    assert "Stranger" in server.trackers()[0]


async def test_a_ship_joins_a_running_fight_only_with_the_gms_consent_each_time(server):
    await server.duel()
    await server.stranger("ship create", name="Colossus", hull=100_000)
    asked = await server.stranger("encounter add", ship="Colossus")
    assert "Colossus" not in await server.gm("encounter status")
    for person in (server.stranger, server.ila):
        assert "for the GM to answer" in await person.press("Accept", asked)
    assert "Colossus joins Allies" in await server.gm.press("Accept", asked)
    await server.gm("encounter remove", ship="Colossus")
    assert "request is closed" in await server.gm.press("Accept", asked)
    again = await server.stranger("encounter add", ship="Colossus")
    await server.gm("encounter end")
    assert "has lapsed" in await server.gm.press("Accept", again)


@pytest.mark.parametrize("seated", [False, True])
async def test_a_strangers_fight_wrecks_only_a_copy(server, seated):
    stranger, there = server.stranger, {"where": server.galley}
    await server.duel(begin=None)
    if seated:
        await stranger("crew join", ship="Waywarden", seat="gunner")
    await server.gm("gm damage", ship="Waywarden", amount="5")
    await stranger("encounter start", **there)
    offer = await stranger("encounter add", ship="Waywarden", **there)
    assert "Only its owner" in await stranger.press("Bring the ship itself", offer)
    await stranger("gm damage", ship="Waywarden", amount="500", **there)
    for name in ("Waywarden", "Waywarden #1"):
        await stranger.refused("crew remove", ship=name, crew="Ila", **there)
    await stranger("encounter end", **there)

    assert "newer one stays" not in await server.gm("encounter end")
    sheet = await server.ila("ship show")
    assert "Hull 23/28" in sheet
    assert "Ila (player)" in sheet


async def test_a_strangers_copies_do_not_hold_the_original(docked):
    there = {"where": docked.galley}
    await docked.stranger("encounter start", **there)
    await docked.stranger("encounter add", ship="Waywarden", side="Enemies", count=2, **there)
    await docked.stranger("gm add", user=docked.ila.actor, **there)
    assert "Hull 28/28" in await docked.gm("ship show", ship="Waywarden")
    assert "Rook is Waywarden's gunner" in await docked.rook.join(ship="Waywarden", seat="gunner")
    await docked.gm("encounter start")
    assert "Waywarden joins Allies" in await docked.gm("encounter add", ship="Waywarden")


@pytest.mark.parametrize("way", ["button", "add", "seat", "late"])
async def test_one_press_of_its_people_brings_the_ship_that_the_gm_added(docked, way):
    await docked.ila("crew join", ship="Waywarden", seat="gunner", proficiency=4)
    await docked.gm("encounter start")
    offer = await docked.gm("encounter add", ship="Waywarden")
    assert pinged(docked) == [docked.ila.id]
    await docked.rook.choose("Gunner of Waywarden", offer)
    await docked.restart()
    if way == "late":
        await docked.gm("encounter next")

    if way == "add":
        await docked.ila("encounter add", ship="Waywarden")
    elif way == "seat":
        await docked.ila.choose("Engineer of Waywarden", offer)
    else:
        assert "is here itself" in await docked.ila.press("Bring the ship itself", offer)
    assert (await docked.ila.press("Bring the ship itself", offer)).private

    await docked.gm("gm damage", ship="Waywarden", amount="4")
    await docked.gm("encounter end")
    sheet = await docked.ila("ship show")
    assert all(words in sheet for words in ("Hull 24/28", "Ila (player)", "Rook (player)"))


async def test_a_ship_brought_in_place_of_its_copy_has_its_present_condition(server):
    await server.duel()
    await server.gm("gm damage", ship="Waywarden", amount="9")
    await server.gm("encounter end")
    await server.gm("encounter start")
    offer = await server.gm("encounter add", ship="Waywarden")
    assert "Hull 19/28" in await server.gm("encounter status")
    await server.ila("ship rest", kind="refit")
    await server.ila.press("Bring the ship itself", offer)
    assert "Hull 28/28" in await server.gm("encounter status")


async def test_an_undo_makes_it_a_copy_again(docked):
    await docked.gm("encounter start")
    await docked.ila.press("Bring the ship itself", await docked.gm("encounter add", ship="Waywarden"))
    await docked.gm("encounter undo")
    await docked.gm("gm damage", ship="Waywarden", amount="4")
    await docked.gm("encounter end")
    assert "Hull 28/28" in await docked.ila("ship show")


async def test_table_rules_are_their_gms_own(server):
    await server.duel(cutter={"hull": 777})
    await server.gm("encounter settings", initiative="rolled")
    await server.gm("encounter end")
    assert (await server.ila("encounter settings", enemy_stats="open")).private

    await server.gm("encounter undo")
    await server.gm("encounter settings", pings="off")
    assert "777" not in await server.ila("encounter status")
    await server.gm("encounter end")
    card = await server.gm("encounter start")
    assert "Initiative: rolled" in card
    assert "Enemy stats: hidden" in await server.gm("encounter settings")
    await server.gm("encounter end")
    card = await server.ila("encounter start")
    assert "Initiative: rolled" not in card
    assert "Enemy stats: open" in card


async def test_after_an_end_the_channel_stays_its_gms_until_they_agree(server):
    await server.duel()
    await server.gm("encounter end")
    asked = await server.stranger("encounter start", scenario="Duel")
    assert "takes back 1 step" in await server.gm("encounter undo")
    assert "has lapsed" in await server.gm.press("Accept", asked)
    await server.gm("encounter end")
    assert "last encounter's GM to answer" in await server.ila.press("Accept", asked)
    assert "Duel · Set-up" in await server.gm.press("Accept", asked)
    assert "Only the GM" in await server.gm.refused("encounter end")
    assert not (await server.stranger("encounter end")).private


async def test_an_hour_later_anyone_starts_and_only_an_empty_scene_gives_way(server):
    await server.duel()
    await server.gm("encounter end")
    await server.env.advance_time(3601)
    assert "Set-up" in await server.stranger("encounter start")
    assert "still running" in await server.rook.refused("encounter start")
    assert "Duel · Set-up" in await server.gm("encounter start", scenario="Duel")
    assert "still running" in await server.stranger.refused("encounter start")


async def gm_aboard_a_cutter(server):
    server.dice.roll_freely()
    await server.gm("encounter start", scenario="Ambush")
    await server.ila("crew join", ship="Waywarden", seat="pilot")
    return await server.gm("crew join", ship="Cutter 1", seat="pilot")


async def test_a_gms_seat_opens_no_seats_on_that_side_and_shuts_none_on_the_players(server):
    card = await gm_aboard_a_cutter(server)
    assert not any("Cutter" in entry["label"] for entry in card.entries)
    assert "against you" in await server.rook.refused("crew join", ship="Cutter 2", seat="pilot")
    await server.ila("crew leave")
    assert "Ila is Waywarden's pilot" in await server.ila("crew join", ship="Waywarden", seat="pilot")


async def test_a_gms_seat_shows_the_channel_nothing_of_that_side(server):
    await gm_aboard_a_cutter(server)
    await server.gm("encounter next")
    await server.ila("crew leave")
    ships = server.trackers()[0].text.split("\u200b")
    assert ["Waywarden**" in ship for ship in ships if "Defense" in ship] == [True]


async def test_a_players_new_ship_joins_their_own_side(server):
    await server.duel(begin=None, hull=777)
    await server.gm("gm side", ship="Waywarden", side="Rebels")
    await server.gm("gm side", ship="Cutter", side="Allies")
    await server.ila("ship create", name="Spy")
    await server.rook("ship create", name="Mole")
    assert "Only the GM" in await server.ila.refused("encounter add", ship="Spy", side="Allies")
    assert "not with Allies" in await server.rook.refused("encounter add", ship="Mole")
    assert "Spy joins Rebels" in await server.ila.choose("Spy", await server.ila.press("Add a ship"))
    assert "against you" in await server.ila.refused("ship show", ship="Cutter")


@pytest.mark.parametrize(("command", "options"), [("remove", {"ship": "Gatecrasher"}), ("undo", {})])
async def test_a_ship_that_the_gm_took_out_of_the_set_up_comes_back_only_by_asking(server, command, options):
    await server.duel(begin=None)
    for name in ("Gatecrasher", "Another"):
        await server.stranger("ship create", name=name)
    await server.stranger("encounter add", ship="Gatecrasher")
    await server.gm(f"encounter {command}", **options)
    await server.gm("encounter add", ship="Drone")
    await server.restart()
    await asks(server, seat="gunner")
    request = await server.stranger("encounter add", ship="Another")
    assert "Another" not in await server.gm("encounter status")
    assert "Another joins Allies" in await server.gm.press("Accept", request)


async def test_someone_put_ashore_in_set_up_asks_to_come_back_and_someone_who_left_does_not(server):
    await server.duel(begin=None)
    await server.stranger("crew join", ship="Waywarden", seat="gunner")
    await server.stranger("crew leave")
    assert "is Waywarden's gunner" in await server.stranger("crew join", ship="Waywarden", seat="gunner")
    await server.ila("crew remove", crew="Stranger")
    await asks(server, seat="gunner")


async def test_only_its_owner_withdraws_a_ship_and_may_bring_it_again(server):
    await server.duel(begin=None)
    await server.stranger("crew join", ship="Waywarden", seat="gunner")
    assert "Only its owner" in await server.stranger.refused("encounter remove", ship="Waywarden")
    await server.ila("encounter remove", ship="Waywarden")
    assert "Waywarden joins Allies" in await server.ila("encounter add", ship="Waywarden")


async def test_a_strangers_edits_push_none_of_the_set_up_out_of_undo(server):
    await server.duel(begin=None)
    await server.gm("gm damage", ship="Cutter", amount="5")
    await server.stranger("ship create", name="Gatecrasher")
    await server.stranger("encounter add", ship="Gatecrasher")
    for hull in range(30, 131):
        await server.stranger("ship edit", hull=hull)
    await server.gm("encounter undo", steps=103)
    status = await server.gm("encounter status")
    assert "Hull 23/28" not in status
    assert "Gatecrasher" not in status
    assert "Cutter" in status
