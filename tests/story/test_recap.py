"""A campaign's fights, added up."""

import pytest

from bot.tables.story import recap
from tests.storage.files import count, sql


async def fight(table, name, *, fate=None, say=None):
    """Ila hits the GM's private Talon once, for 8."""
    await table.gm("encounter start", name=name)
    await table.ila("encounter add", ship="Heron")
    await table.gm("encounter add", ship="Talon")
    await table.gm("encounter add", ship="Raider", name="Ghost", lurking=True, faces=[20])
    await table.gm("encounter next", faces=[15, 5])
    await table.gm("encounter next")
    await table.ila("attack", faces=[18, 8], **{"say": say} if say else {})
    if fate:
        await table.gm("gm outcome", ship="Talon", outcome=fate)
    return await table.gm("encounter end")


@pytest.fixture
async def saga(table):
    await table.gm("campaign start", name="Saga")
    await table.ila("ship create", name="Heron", speed=2)
    await table.ila("crew join", ship="Heron", seat="pilot")
    await table.gm("ship create", name="Talon", hull=37, private=True)
    await fight(table, "First blood", fate="escaped", say="Run, then.")
    return table


async def test_it_adds_up_the_fights_and_holds_no_secret(saga):
    await saga.restart()
    await fight(saga, "The return", fate="captured")
    said = await saga.gm("campaign recap", note="Well flown.")
    assert not said.private
    for words in (
        "2 fights in 2 rounds: 2 victories.",
        "Well flown.",
        "1. First blood\nVictory for Allies, after 1 round against Talon (escaped).",
        "Ila · 2 hits in 2 shots · 16 damage · won 2 of 2 contests",
        "Ila hits Talon, which takes 8 damage.",
        "💬 Ila: “Run, then.”",
        "Talon · met in 2 fights · escaped, captured",
    ):
        assert words in said
    assert "Heron (Allies): 100% after fight 1" in said.message.attachments[0].description
    assert "Ghost" not in said
    assert "37" not in said
    assert "1 hit in 1 shot" in await saga.gm("campaign recap", fights=1)


async def test_it_tells_what_befell_the_party_between_fights_unless_that_was_undone(saga):
    await saga.ila.granted("campaign join", ship="Heron")
    await saga.gm("campaign join", ship="Talon")
    await saga.ila("ship edit", ship="Heron", tier=1)
    await saga.gm("ship edit", ship="Talon", tier=3)
    await saga.ila("ship edit", ship="Heron", tier=2)
    await saga.gm("campaign undo")
    assert "*Afterwards:* Heron reaches tier 1.\n" in await saga.gm("campaign recap")


async def test_the_gm_previews_and_posts_once_and_a_player_only_reads(saga):
    preview = await saga.gm("campaign recap", note="So far", preview=True)
    assert preview.private
    await saga.restart()
    posted = await saga.gm.press("Post it", preview)
    assert (posted.private, posted.text) == (False, preview.text)
    assert (await saga.gm.press("Post it", preview)).private
    own = await saga.ila("campaign recap")
    assert own.private
    assert "Post it" not in own.buttons
    await saga.ila.refused("campaign recap", note="Mine")


async def test_an_end_that_is_undone_counts_only_as_it_ends_again(saga):
    await saga.gm("encounter undo", steps=2)
    assert "no fight to look back on" in await saga.gm.refused("campaign recap")
    await saga.gm("gm outcome", ship="Talon", outcome="destroyed")
    await saga.gm("encounter end")
    said = await saga.gm("campaign recap")
    assert "1 fight in 1 round" in said
    assert "Talon (destroyed)" in said


async def test_a_report_that_is_missing_is_made_again(saga):
    before = (await saga.gm("campaign recap")).text
    sql(saga.database, "UPDATE encounters SET ended_at = ended_at")
    assert count(saga.database, "reports") == 0
    sql(saga.database, "DELETE FROM report_scores")
    sql(saga.database, "DELETE FROM report_fates")
    assert (await saga.gm("campaign recap")).text == before


async def test_an_erased_player_is_in_no_recap(saga):
    await saga.ila("privacy delete", confirm=True)
    said = await saga.gm("campaign recap")
    assert "Heron hits Talon" in said
    assert "Ila" not in said
    assert "Run, then" not in said


async def test_many_fights_are_paged_and_no_log_is_read(saga, monkeypatch):
    for id_ in range(2, 201):
        for table, columns in (
            ("encounters", "guild, channel, name, started_at, ended_at, party"),
            ("reports", "result, rounds, drama, said_step, said_drama, report"),
        ):
            sql(saga.database, f"INSERT INTO {table} SELECT {id_}, {columns} FROM {table} LIMIT 1")
    sql(saga.database, "INSERT OR IGNORE INTO campaign_encounters SELECT 1, id FROM encounters")
    monkeypatch.delattr(recap, "history_of")
    said = await saga.gm("campaign recap")
    assert "200 fights" in said
    assert "195. First blood" in said
    earlier = await saga.rook.press("◀ 194 earlier fights", said)
    assert earlier.private
    assert "189. First blood" in earlier


@pytest.mark.parametrize("a_page", [1, 2, 6])
async def test_news_is_told_once_though_an_earlier_fight_ends_after_it(saga, monkeypatch, a_page):
    monkeypatch.setattr(recap, "FIGHTS_A_PAGE", a_page)
    saga.dice.roll_freely()
    there = saga.guild.create_text_channel("hangar")
    await saga.gm("campaign channel add", name="Saga", where=there)
    await saga.ila.granted("campaign join", ship="Heron")
    for where in (saga.channel, there):
        await saga.gm("encounter start", scenario="Duel", where=where)
        await saga.gm("encounter next", where=where)
    await saga.env.advance_time(60)
    await saga.gm("encounter end", where=there)
    await saga.ila("ship edit", ship="Heron", tier=1, where=there)
    await saga.env.advance_time(60)
    await saga.gm("encounter end")

    pages = [await saga.gm("campaign recap")]
    while earlier := [label for label in pages[-1].buttons if "earlier" in label]:
        pages.append(await saga.rook.press(earlier[0], pages[-1]))

    assert sum("Heron reaches tier 1" in page for page in pages) == 1
