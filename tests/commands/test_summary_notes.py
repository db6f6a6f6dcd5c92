"""The GM's note at the top of a summary."""

from tests.storage.files import sql


async def test_each_preview_posts_its_own_note(table):
    await table.duel(begin=None)
    first = await table.gm("encounter summary", note="The first draft", preview=True)
    second = await table.gm("encounter summary", note="The second draft", preview=True)
    await table.restart()
    assert "The first draft" in await table.gm.press("Post it", first)
    assert "The second draft" in await table.gm.press("Post it", second)


async def test_an_end_and_its_note_are_saved_together_or_not_at_all(table):
    await table.duel(begin=None)
    sql(
        table.database,
        """CREATE TRIGGER fail BEFORE UPDATE ON encounters WHEN NEW.party LIKE '%Well fought%'
        BEGIN SELECT raise(FAIL, 'no'); END""",
    )
    assert "Nothing was changed" in await table.gm.refused("encounter end", note="Well fought")
    await table.restart()
    assert "Set-up" in await table.gm("encounter status")
