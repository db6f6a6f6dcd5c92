"""The party, recurring ships, ships that are kept, and ships that are given."""

import pytest


async def test_a_recurring_ship_leaves_the_players_no_trace(crew):
    async def seen():
        replies = [
            await crew.ila(command) for command in ("campaign status", "campaign journal", "ship list")
        ]
        return [each.whole() for each in replies], await crew.ila.suggestions("gm damage", "ship")

    before, messages = await seen(), len(crew.public_messages())
    await crew.gm("gm damage", ship="Vesper", amount="1d6", faces=[3])
    await crew.gm("action", name="Patch", ship="Vesper", faces=[15, 1])
    await crew.gm("ship edit", ship="Vesper", tier=2)
    await crew.gm("campaign undo")
    await crew.gm.refused("gm call", ship="Vesper", skill="scan")

    assert (await seen(), len(crew.public_messages())) == (before, messages)
    assert "Vesper" not in str(before)
    assert "Hull 26/28" in await crew.gm("campaign status")


async def test_a_nemesis_keeps_its_wounds_even_when_it_comes_as_a_lurker(crew):
    await crew.gm("gm damage", ship="Vesper", amount="3")
    await crew.gm("encounter start")
    await crew.gm("encounter add", ship="Vesper", lurking=True, faces=[10])
    await crew.gm("gm reveal", ship="Vesper")
    await crew.gm("gm damage", ship="Vesper", amount="10")
    await crew.gm("encounter add", ship="Vesper", name="Decoy")
    await crew.gm("gm damage", ship="Decoy", amount="20")
    await crew.gm("encounter end")
    assert "Hull 15/28" in await crew.gm("campaign status")

    await crew.gm("encounter undo")
    assert "Hull 25/28" in await crew.gm("campaign status")


async def test_a_fight_outside_the_campaign_neither_heals_nor_hurts_it(crew):
    outside = crew.guild.create_text_channel("outside")
    await crew.gm("gm damage", ship="Vesper", amount="3")
    await crew.gm("encounter start", where=outside)
    await crew.gm("encounter add", ship="Vesper", where=outside)
    await crew.gm("encounter end", where=outside)

    assert "Hull 25/28" in await crew.gm("campaign status")


async def test_a_ship_that_fled_recurs_with_the_wounds_of_its_last_fight(table):
    await table.duel()
    await table.gm("gm damage", ship="Cutter", amount="13")
    await table.gm("gm outcome", ship="Cutter", outcome="escaped")
    await table.gm("encounter end")
    await table.gm("campaign start", name="Long Haul")

    assert "Hull 15/28" in await table.gm("campaign join", ship="Cutter")


async def test_its_crew_keep_a_lent_ship_once_with_their_seats_and_its_later_wounds(crew):
    newcomer = crew.person("Nia")
    await crew.gm("encounter start")
    await crew.gm("encounter add", ship="Vesper", count=2, side="Allies", name="Loaner")
    await newcomer.join(ship="Loaner 1", seat="pilot")
    await crew.ila.refused("campaign join", ship="Loaner 1")

    assert "joins the party" in await newcomer.granted("campaign join", ship="Loaner 1")
    assert "already" in await newcomer.refused("campaign join", ship="Loaner 1")
    await crew.gm("gm damage", ship="Loaner 1", amount="8")
    await crew.gm("encounter end")

    status = await crew.ila("campaign status")
    assert "Hull 20/28" in status
    assert "Nia (pilot)" in status


async def test_a_prize_reaches_a_player_with_its_wounds_and_an_undo_takes_it_back(crew):
    await crew.gm("encounter start")
    await crew.gm("encounter add", ship="Vesper")
    await crew.gm("gm damage", ship="Vesper", amount="20")
    await crew.gm("gm outcome", ship="Vesper", outcome="captured")
    await crew.gm("encounter end")

    given = await crew.gm("ship give", ship="Vesper", user=crew.rook.actor)
    assert "Hull 8/28" in await crew.ila("campaign status")
    assert "Vesper · yours" in await crew.rook("ship list")

    await crew.gm.press("Undo", given)
    assert "Vesper" not in await crew.rook("ship list")
    assert "Vesper · yours" in await crew.gm("ship list")


async def test_a_captured_stock_ship_is_given_once(crew):
    await crew.gm("encounter start")
    await crew.gm("encounter add", ship="Raider")
    await crew.gm("gm outcome", ship="Raider", outcome="captured")
    await crew.gm("encounter end")
    await crew.rook.refused("ship give", ship="Raider", user=crew.rook.actor)

    assert "joins the party" in await crew.gm("ship give", ship="Raider", user=crew.rook.actor)
    assert "Only its owner" in await crew.gm.refused("ship give", ship="Raider", user=crew.ila.actor)


async def test_any_other_gift_waits_for_its_receiver(table):
    await table.ila("ship create", name="Heron")
    offer = await table.ila("ship give", ship="Heron", user=table.rook.actor)

    assert "whoever is asked" in await table.ila.press("Accept", offer)
    assert "now belongs to" in await table.rook.press("Accept", offer)
    assert "closed" in await table.rook.press("Accept", offer)
    assert "Only its owner" in await table.ila.refused("ship delete", ship="Heron")


async def test_a_stranger_asks_to_join_even_after_a_set_up_that_they_came_to(crew, meddler):
    assert "Accept" in (await meddler("campaign join", ship="Magpie")).buttons
    await crew.gm("encounter start")
    await crew.gm("encounter add", ship="Waywarden")
    await crew.gm.press("Accept", await meddler("encounter add", ship="Magpie"))
    assert "Accept" in (await meddler("crew join", ship="Waywarden", seat="gunner")).buttons
    assert "Accept" in (await meddler("campaign join", ship="Magpie")).buttons
    await crew.gm("encounter end")
    asked = await meddler("campaign join", ship="Magpie")

    assert "Only a GM" in await meddler.press("Accept", asked)
    assert "joins the party" in await crew.gm.press("Accept", asked)
    await crew.rook("ship create", name="Skiff")
    assert "joins the party" in await crew.rook("campaign join", ship="Skiff")


async def test_whoever_the_gm_has_begun_a_fight_with_needs_no_asking_until_they_are_put_out(crew, meddler):
    crew.dice.roll_freely()
    await crew.gm("encounter start")
    await meddler.granted("encounter add", ship="Magpie")
    await crew.gm("encounter add", ship="Vesper")
    await crew.gm("encounter next")
    assert "joins the party" in await meddler("campaign join", ship="Magpie")
    await crew.gm("campaign leave", ship="Magpie")

    assert "Accept" in (await meddler("campaign join", ship="Magpie")).buttons


async def test_a_prize_is_out_of_reach_of_the_fight_that_it_came_from(table):
    await table.gm("encounter start")
    await table.gm("encounter add", ship="Raider")
    await table.gm("encounter end")
    await table.rook.press("Accept", await table.gm("ship give", ship="Raider", user=table.rook.actor))
    before = (await table.rook("ship show")).text

    await table.gm("encounter undo")
    await table.gm("gm outcome", ship="Raider", outcome="destroyed")
    await table.gm("encounter end")

    assert (await table.rook("ship show")).text == before


async def test_a_gm_who_has_passed_on_the_role_can_take_their_recurring_ship_out(crew):
    await crew.rook.press("Accept", await crew.gm("gm transfer", user=crew.rook.actor))
    assert "/campaign leave" in await crew.gm.refused("ship rest", ship="Vesper", kind="refit")
    assert "Vesper" not in await crew.ila.suggestions("campaign leave", "ship")
    assert "Vesper" in await crew.gm.suggestions("campaign leave", "ship")

    left = await crew.gm("campaign leave", ship="Vesper")

    assert left.private
    assert "Vesper leaves the campaign" in left
    assert "Recurring ships" not in await crew.rook("campaign status")
    assert "Vesper" not in await crew.ila("campaign journal")


async def test_a_seat_aboard_a_copy_elsewhere_is_no_way_into_the_party(crew, meddler):
    where, friend, guest = meddler.channel, crew.person("Friend"), crew.person("Nia")
    await guest("ship create", name="Skiff")
    await guest.granted("campaign join", ship="Skiff")
    await meddler("encounter start", where=where)
    offer = await meddler("encounter add", ship="Waywarden", where=where)
    for person in (friend, guest):
        await person("crew join", ship="Waywarden", seat="gunner", where=where)

    await crew.ila.press("Bring the ship itself", offer)

    assert "Friend" not in await crew.gm("campaign status")
    assert "Nia: takes the gunner's seat" in await crew.gm("campaign journal")


async def test_a_prize_is_given_once_though_the_end_is_undone_unless_the_gift_is_too(crew):
    await crew.gm("encounter start")
    await crew.gm("encounter add", ship="Raider", name="Prize")
    await crew.gm("gm outcome", ship="Prize", outcome="captured")
    await crew.gm("encounter end")
    given = await crew.gm("ship give", ship="Prize", user=crew.rook.actor)

    for command in ("encounter undo", "encounter end") * 2:
        await crew.gm(command)
        await crew.restart()
        await crew.gm.refused("ship give", ship="Prize", user=crew.ila.actor)
    assert "Prize · yours" not in await crew.ila("ship list")

    await crew.gm.press("Undo", given)
    assert "joins the party" in await crew.gm("ship give", ship="Prize", user=crew.ila.actor)


async def given_from_a_wave_that_has_yet_to_come(crew):
    """Rook has been given Prize, and then the fight has been undone to just after the wave was set."""
    crew.dice.roll_freely()
    await crew.gm("encounter start")
    for name in ("Waywarden", "Drone"):
        await crew.gm("encounter add", ship=name)
    await crew.gm("mission wave", ship="Raider", round=1, name="Prize")
    await crew.gm("encounter next")
    await crew.gm("gm outcome", ship="Prize", outcome="captured")
    await crew.gm("encounter end")
    assert "joins the party" in await crew.gm("ship give", ship="Prize", user=crew.rook.actor)
    await crew.gm("encounter undo", steps=3)
    await crew.restart()


async def test_a_waves_prize_is_given_once_though_its_arrival_is_undone(crew):
    await given_from_a_wave_that_has_yet_to_come(crew)
    await crew.gm("encounter add", ship="Raider", name="Latecomer")
    await crew.gm("encounter next")
    await crew.gm("gm outcome", ship="Prize, Latecomer", outcome="captured")
    await crew.gm("encounter end")

    offered = await crew.gm.suggestions("ship give", "ship")
    assert not [each for each in offered if "Prize" in each]
    assert "give away" in await crew.gm.refused("ship give", ship="Prize", user=crew.gm.actor)
    assert "joins the party" in await crew.gm("ship give", ship="Latecomer", user=crew.ila.actor)


async def test_a_wave_that_takes_the_place_of_an_undone_one_is_a_prize_of_its_own(crew):
    await given_from_a_wave_that_has_yet_to_come(crew)
    await crew.gm("encounter undo")
    await crew.gm("mission wave", ship="Raider", round=1, name="Other")
    await crew.gm("encounter next")
    await crew.gm("encounter end")

    assert "joins the party" in await crew.gm("ship give", ship="Other", user=crew.ila.actor)


async def test_a_copy_that_comes_in_the_same_wave_as_a_nemesis_gives_it_no_wounds(crew):
    crew.dice.roll_freely()
    await crew.gm("encounter start")
    for name in ("Waywarden", "Drone"):
        await crew.gm("encounter add", ship=name)
    await crew.gm("mission wave", ship="Vesper", round=1, count=2, name="Scout")
    await crew.gm("mission wave", ship="Vesper", round=1)
    await crew.gm("mission wave", ship="Vesper", round=1, name="Decoy")
    await crew.gm("encounter next")
    await crew.gm("gm damage", ship="Scout 1-2, Decoy", amount="20")
    await crew.gm("gm damage", ship="Vesper", amount="3")
    await crew.gm("encounter end")

    assert "Hull 25/28" in await crew.gm("campaign status")


async def test_neither_a_new_name_nor_a_gift_gives_the_party_two_ships_of_one_name(crew):
    await crew.rook("ship create", name="Skiff")
    await crew.rook("campaign join", ship="Skiff")
    assert "The party has a Waywarden" in await crew.rook.refused("ship edit", ship="Skiff", name="Waywarden")

    assert "Saved" in await crew.rook("ship edit", ship="Skiff", name="Vesper")
    assert "The party has a Vesper" in await crew.gm.refused("ship give", ship="Vesper", user=crew.ila.actor)


async def test_the_gm_alone_is_told_when_a_nemesis_does_not_take_its_wounds_home(crew):
    second = crew.guild.create_text_channel("second")
    await crew.gm("campaign channel add", name="Long Haul", where=second)
    for where, amount in ((crew.channel, "5"), (second, "9")):
        await crew.gm("encounter start", where=where)
        await crew.gm("encounter add", ship="Vesper", where=where)
        await crew.gm("gm damage", ship="Vesper", amount=amount, where=where)
    assert not (await crew.gm("encounter end", where=second)).asides

    summary = await crew.gm("encounter end")

    assert "elsewhere" not in summary
    assert "Vesper's condition changed elsewhere" in summary.asides[0]


async def test_the_gm_alone_is_told_that_an_undone_end_leaves_a_kept_ship_as_it_is(crew):
    await crew.gm("encounter start")
    await crew.gm("encounter add", ship="Raider")
    await crew.gm("encounter end")
    await crew.gm("campaign join", ship="Raider")

    undone = await crew.gm("encounter undo")

    assert "kept" not in undone
    assert "Raider has been kept or given away" in undone.asides[0]


async def test_no_undo_gives_the_party_two_ships_of_one_name(crew):
    await crew.rook("ship create", name="Skiff")
    await crew.rook("campaign join", ship="Skiff")
    await crew.ila("ship edit", ship="Waywarden", name="Heron")
    await crew.rook("ship edit", ship="Skiff", name="waywarden")
    journal = await crew.gm("campaign journal")
    assert "The party has a Waywarden" in await crew.gm.choose("Heron", journal)

    left = await crew.gm("campaign leave", ship="Heron")
    await crew.rook("ship edit", ship="waywarden", name="Heron")
    assert "The party has a Heron" in await crew.gm.press("Undo", left)


async def test_a_ship_whose_name_the_party_has_taken_is_restored_outside_it(crew):
    await crew.rook("ship create", name="Skiff")
    await crew.rook("campaign join", ship="Skiff")
    await crew.ila("ship delete", ship="Waywarden")
    await crew.rook("ship edit", ship="Skiff", name="Waywarden")

    restored = await crew.ila("ship restore", ship="Waywarden")

    assert "has left Long Haul. The party has a Waywarden already" in restored
    assert (await crew.gm("campaign status")).text.count("Hull Dice") == 2
    await crew.ila("ship edit", ship="Waywarden", name="Heron")
    assert "joins the party" in await crew.ila.granted("campaign join", ship="Heron")


async def test_a_name_that_a_recurring_ship_shares_means_the_party_ship_in_every_command(crew):
    await crew.rook("ship create", name="Vesper", hull=40)
    await crew.rook("campaign join", ship="Vesper")
    numbered = "Vesper #2"
    for command in ("gm damage", "gm system", "ship edit", "campaign leave", "encounter add"):
        offered = await crew.gm.suggestions(command, "ship", "Vesper")
        assert sorted(offered) == ["Vesper", numbered], command
        assert numbered not in await crew.rook.suggestions(command, "ship", "Vesper")

    hit = await crew.gm("gm damage", ship="Vesper", amount="1")
    assert "Vesper takes 1 energy damage: Hull 39/40" in hit
    assert "Hull 39/40" in await crew.gm("ship edit", ship="Vesper", speed=3)
    assert (await crew.gm("gm damage", ship=numbered, amount="2")).private
    assert "Hull 26/28" in await crew.gm("ship edit", ship=numbered, speed=3)
    assert numbered in await crew.gm("campaign status")
    assert "#" not in await crew.rook("campaign journal")


async def test_a_request_lapses_without_naming_a_ship_that_has_changed_hands(crew):
    nia = crew.person("Nia")
    await nia("ship create", name="Heron")
    stale = {
        crew.gm: await nia("campaign join", ship="Heron"),
        crew.ila: await nia("ship give", ship="Heron", user=crew.ila.actor),
    }
    await nia.granted("ship give", ship="Heron", user=crew.rook.actor)
    await crew.rook("ship edit", ship="Heron", name="Ghost", private=True)

    for person, request in stale.items():
        answer = await person.press("Accept", request)
        assert "has lapsed" in answer
        assert "Ghost" not in answer


async def test_a_gift_that_cannot_be_made_is_refused_in_words_for_whoever_reads_them(table):
    for person in (table.ila, table.rook):
        await person("ship create", name="Heron")

    assert "You own Heron" in await table.ila.refused("ship give", ship="Heron", user=table.ila.actor)
    assert "You have a ship called" in await table.ila.granted(
        "ship give", ship="Heron", user=table.rook.actor
    )


async def test_an_import_numbers_a_recurring_ship_and_not_its_namesake_in_the_party(crew):
    await crew.rook("ship create", name="Vesper")
    await crew.rook("campaign join", ship="Vesper")
    file = await (await crew.gm("campaign export")).file()
    where, importer = crew.guild.create_text_channel("second"), crew.person("Nia")

    await importer("campaign import", file=("campaign.json", file), where=where)

    assert "Vesper 2" in await importer("campaign status", where=where)
    assert "Vesper 2" not in await crew.ila("campaign status", where=where)


async def test_a_gift_does_not_tell_the_gm_the_name_of_a_players_private_ship(crew):
    await crew.ila("ship create", name="Shade", private=True)
    await crew.gm("ship create", name="Shade")

    offer = await crew.gm("ship give", ship="Shade", user=crew.ila.actor)
    answer = await crew.ila.press("Accept", offer)

    assert "already" not in offer
    assert answer.private
    assert "You have a ship called Shade already" in answer


async def test_an_undone_end_says_nothing_of_a_gift_that_was_undone(crew):
    await crew.gm("encounter start")
    await crew.gm("encounter add", ship="Raider", count=2)
    await crew.gm("encounter end")
    await crew.gm("ship give", ship="Raider 1", user=crew.ila.actor)
    await crew.gm.press("Undo", await crew.gm("ship give", ship="Raider 2", user=crew.rook.actor))

    [notice] = (await crew.gm("encounter undo")).asides

    assert "Raider 1 has been kept or given away" in notice
    assert "Raider 2" not in notice


async def test_an_owner_takes_a_ship_out_of_a_campaign_that_has_no_channel(crew):
    await crew.gm("campaign channel remove")
    assert "no ship of yours" in await crew.rook.refused("campaign leave", ship="Waywarden")

    left = await crew.ila("campaign leave", ship="Waywarden")

    assert left.private
    assert "Waywarden leaves the campaign" in left
    await crew.gm.refused("ship edit", ship="Waywarden", hull=3)


async def test_in_another_campaigns_channel_a_name_means_the_ship_that_is_there(crew, meddler):
    where = meddler.channel
    await meddler("ship create", name="Waywarden")
    await meddler("campaign join", ship="Waywarden", party=True, where=where)
    await crew.ila.refused("campaign leave", ship="Waywarden", where=where)

    assert (await crew.ila("campaign leave", ship="Waywarden #1", where=where)).private

    assert "Waywarden leaves the campaign" in await crew.gm("campaign journal")
    assert "leaves" not in await meddler("campaign journal", where=where)


@pytest.mark.parametrize("by_gift", [True, False])
async def test_no_undo_makes_a_ship_recur_with_a_player_aboard(crew, by_gift):
    if by_gift:
        await crew.gm("ship give", ship="Vesper", user=crew.ila.actor)
    else:
        await crew.gm("campaign leave", ship="Vesper")
        await crew.gm("ship edit", ship="Vesper", private=False)
    journal = await crew.gm("campaign journal")
    await crew.rook.join(ship="Vesper", seat="pilot")

    assert "with Rook aboard" in await crew.gm.choose("Vesper", journal)

    await crew.rook("crew leave", ship="Vesper")
    assert "The GM takes back" in await crew.gm.choose("Vesper", journal)
    assert "Recurring ships\nVesper" in await crew.gm("campaign status")


async def test_a_prize_whose_name_only_holds_that_of_a_gms_ship_is_not_given_for_it(crew):
    await crew.gm("encounter start")
    await crew.gm("encounter add", ship="Waywarden")
    await crew.gm("encounter add", ship="Cutter", name="Vesper's Escort")
    await crew.gm("encounter next", faces=[15, 5])
    await crew.gm("gm outcome", ship="Vesper's Escort", outcome="surrendered")
    await crew.gm("encounter end")

    assert "Vesper now belongs" in await crew.gm("ship give", ship="Vesper", user=crew.ila.actor)
