"""A fleet that comes all at once shares the event loop with other tables."""

import asyncio
import json

from bot.rules.ships import crew
from bot.store.ships import parse_sheet
from bot.tables import pacing


async def test_its_crews_are_listed_one_at_a_time_when_it_is_staged_and_after_a_restart(table, monkeypatch):
    # Ships that share a sheet share its crew.
    sheets = [
        {"name": f"Picket {letter}", "weapons": [{"name": "Gun", "damage": "1d4"}]} for letter in "ABCDEF"
    ]
    ships = [{"sheet": sheet, "side": ("Allies", "Enemies")[n % 2]} for n, sheet in enumerate(sheets)]
    await table.gm("scenario import", file=("fleet.json", json.dumps({"ships": ships}).encode()))
    in_this_turn, bursts, whole_crew = [], [], crew.whole_crew

    def counting(listed, players):
        in_this_turn.append(listed)
        bursts.append(len(in_this_turn))
        asyncio.get_running_loop().call_soon(in_this_turn.clear)
        return whole_crew(listed, players)

    monkeypatch.setattr(crew, "whole_crew", counting)
    monkeypatch.setattr(pacing, "_SLICE_SECONDS", -1)
    await table.gm("encounter start", scenario="fleet")
    await table.gm("encounter next")
    await table.restart()
    parse_sheet.cache_clear()
    await table.gm("encounter status")

    assert len(bursts) >= 2 * len(ships)
    assert max(bursts) == 1
