import random
import socket

import pytest
from aiohttp import ClientSession
from yarl import URL

from bot.cli import main
from bot.demo import demo_page
from bot.demo.offer import BY_THE_BOOK, THE_CHAIR
from bot.demo.table import practice_table
from bot.imports.scenarios import scenarios
from tests.table import Said

ONWARD = ("End and post", "Auto round", "and end turn", "Extra dice")


def seeded():
    """No fixture, as SimCord must be left in the task that entered it."""
    dice = random.Random(3)
    return practice_table(lambda sides: dice.randint(1, sides))


def seen(practice):
    return [Said(message) for message in practice.channel.history(viewer=practice.visitor)]


async def press(practice, card, label):
    await practice.visitor.click(card.message, label=label)
    await practice.follow()


async def play_to_the_offer(practice):
    while "What next?" not in (card := [said for said in seen(practice) if not said.private][-1]):
        if label := next((each for words in ONWARD for each in card.buttons if words in each), None):
            await press(practice, card, label)
        else:
            menu = card.menus[0]
            await practice.visitor.select(
                card.message, [card.entries[0]["value"]], custom_id=menu["custom_id"]
            )
            await practice.follow()
    return card


async def test_every_scenario_opens_on_its_story_and_a_card_for_the_visitor():
    async with seeded() as practice:
        await practice.follow()
        for name, scenario in scenarios().items():
            offer = seen(practice)[-1]
            await practice.visitor.select(offer.message, [offer.entry(name)["value"]], custom_id="next fight")
            await practice.follow()
            await press(practice, seen(practice)[-1], "Begin")
            story, card = seen(practice)[-2:]
            assert scenario.briefing in story
            assert "(Ila)" in card
            await practice.rook.slash(practice.channel, "encounter end")
            await practice.follow()


async def test_the_fight_by_the_book_and_then_the_gms_chair_are_played_to_their_summaries():
    async with seeded() as practice:
        await practice.start(BY_THE_BOOK)
        await press(practice, seen(practice)[-1], "My ship")
        for words in ("Role: Gunship", "Flare Pods", "Pilot Deployment 2", "Heat 0/"):
            assert words in seen(practice)[-1]
        offer = await play_to_the_offer(practice)
        assert "Salvage Rights · Summary" in seen(practice)[-2]

        await press(practice, offer, THE_CHAIR)
        assert "You are the GM" in seen(practice)[-1]
        assert not any("Table rules" in said for said in seen(practice))
        await press(practice, seen(practice)[-1], "Begin")
        await practice.visitor.slash(practice.channel, "encounter status")
        assert "Raider" in seen(practice)[-1]
        assert "Packs" not in seen(practice)[-1]
        await play_to_the_offer(practice)
        assert "Rook (pilot)" in seen(practice)[-2]


async def test_a_choice_ends_a_fight_that_the_visitor_has_started():
    async with seeded() as practice:
        await practice.follow()
        offer = seen(practice)[-1]
        await practice.visitor.slash(practice.channel, "encounter start", scenario="Duel")
        await press(practice, offer, BY_THE_BOOK)
        await press(practice, seen(practice)[-1], "Begin")
        assert "Waiting for Magpie" in seen(practice)[-1]


async def test_the_page_needs_its_key_and_its_own_origin():
    async with demo_page("Duel") as address, ClientSession() as session:
        url = URL(address)
        key = {"X-Simcord-Capability": url.fragment}
        for headers, status in ((key, 200), ({}, 401), (key | {"Origin": "http://elsewhere.test"}, 401)):
            async with session.post(url.with_path("/api/pages"), json={}, headers=headers) as answer:
                assert answer.status == status


def test_a_port_that_cannot_be_had_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(SystemExit, match=f"Port {port} is in use. Give another"):
            main(["demo", "--port", str(port), "--no-browser"])
    with pytest.raises(SystemExit, match="There is no port 70000"):
        main(["demo", "--port", "70000", "--no-browser"])
