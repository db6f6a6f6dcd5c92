"""A fleet that comes all at once shares the event loop with other tables."""

import asyncio
import json

from bot.rules.ships import crew
from bot.tables import pacing


async def test_its_crews_are_listed_one_at_a_time_when_it_is_staged_and_after_a_restart(table, monkeypatch):
    fleets = {"Allies": ("Cutter", "Bomber", "Gunship"), "Enemies": ("Raider", "Corvette", "Frigate")}
    ships = [{"stock": stock, "side": side} for side, fleet in fleets.items() for stock in fleet]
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
    await table.gm("encounter status")

    assert len(bursts) >= len(ships)
    assert max(bursts) == 1
