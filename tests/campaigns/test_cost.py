"""What a campaign costs the database, counted in SQLite's own instructions."""

import json

REPORT = {"outcome": {"result": "victory", "rounds": 1}, "turning_roll": None, "foes": [], "party": []}
WHEN = "2025-01-01T00:00:00Z"


async def work_of(table, fights):
    """Of a fight's steps, a move between fights and the journal, in a new campaign of so many fights."""
    gm, where = table.person(f"GM of {fights}"), table.guild.create_text_channel(f"after-{fights}")
    file = {
        "campaign_format": 1,
        "name": "Long Haul",
        "ships": [{"part": "party", "sheet": {"name": f"Heron {fights}"}}],
        "fights": [{"name": "Old", "ended": WHEN, "report": REPORT}] * fights,
        "journal": [{"at": WHEN, "by": "the GM", "lines": [{"public": "Something."}]}] * fights * 10,
    }
    await gm("campaign import", file=("campaign.json", json.dumps(file).encode()), where=where)
    database, ticks, ship = table.env.bot.database, [], f"Heron {fights}"
    for connection in (database._reader, database._writer):
        await connection.set_progress_handler(lambda: ticks.append(None), 10)
    await gm("gm damage", ship=ship, amount="1", where=where)
    await gm("campaign journal", where=where)
    await gm("campaign undo", where=where)
    await gm("campaign status", where=where)
    await gm("encounter start", where=where)
    await gm("encounter add", ship=ship, where=where)
    await gm("gm damage", ship=ship, amount="1", where=where)
    await gm("encounter end", where=where)
    return len(ticks)


async def test_a_long_campaign_costs_no_more_than_a_short_one(table):
    short = await work_of(table, 2)
    assert 0 < await work_of(table, 200) < 1.25 * short


async def test_a_server_with_no_campaign_reads_none(table):
    asked = []
    await table.env.bot.database._reader.set_trace_callback(asked.append)

    await table.duel()
    await table.gm("encounter end")
    await table.ila("ship edit", tier=1)

    assert asked
    assert [sql for sql in asked if "campaigns" in sql or "journal" in sql] == []
