"""Seeing what a bot in another process has done."""

import asyncio
import json
import sqlite3
from contextlib import closing


async def until(condition):
    for _ in range(3_000):
        if condition():
            return
        await asyncio.sleep(0.02)
    raise AssertionError("it never happened")


def rows(discord, sql, *values):
    with closing(sqlite3.connect(f"file:{discord.database}?mode=ro", uri=True)) as database:
        return database.execute(sql, values).fetchall()


def steps_stored(discord):
    return rows(discord, "SELECT count(*) FROM steps")[0][0]


def calls(discord, kind):
    return [call for call in discord.rest.calls if call.kind == kind]


def text_of(message):
    return json.dumps([message.get("content"), message.get("embeds")], ensure_ascii=False).replace("**", "")
