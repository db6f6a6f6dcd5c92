"""Every command, one at a time, from the event to the result that its user sees.

Small is a fight of 4 ships in round 2, in a server with no others. Large is 40 ships after 200 rounds, with
60 weapons on the player's ship, 3,000 ships in the server and a pack of 420 features; and a campaign of 60
ships, 200 fights and 2,000 entries, whose GM has 30 each of macros, counters and scenarios of 20 ships.
"""

import asyncio
from collections.abc import Iterator
from statistics import median

from benchmarks import heaviest
from benchmarks.commands.campaign import CampaignTour, scenario, small_campaign
from benchmarks.commands.fight import OURS, PICTURE, FightTour, pack
from benchmarks.commands.tour import Timings
from benchmarks.loopback.fight import Fight
from benchmarks.loopback.payloads import Json, person
from benchmarks.loopback.server import loopback
from benchmarks.report import Figure, at_most, table
from benchmarks.throughput import for_each
from bot.imports.ship_file import write_ship
from bot.imports.stock import stock_ships

REPEATS = 5
CAMPAIGN_REPEATS = 3
SHIPS = 3_000
SHIPS_OF_ONE_OWNER = 250

_FIRST_CAMPAIGN = 3


async def _crowd_server(fight: Fight) -> None:
    async def create(number: int) -> None:
        owner = person(2, number // SHIPS_OF_ONE_OWNER)
        await fight.discord.ask(fight.discord.command(owner, "ship create", name=f"Hulk {number}"))

    await for_each(range(SHIPS), create)


async def _tour(*, large: bool) -> tuple[dict[str, float], set[str]]:
    """The median milliseconds of each, and the commands that the bot has."""
    async with loopback() as discord:
        await discord.connect()
        fight, sheet = Fight(discord, 0), stock_ships()["Freighter"]
        await fight.open_sturdy()
        await asyncio.gather(fight.play_to(200 if large else 2), *([_crowd_server(fight)] if large else []))
        fit: Json = {"player": True, "ship": OURS}
        await fight.say("ship weapon add", **fit, name="Lance", damage="2d8")
        if large:
            await fight.say("ship weapon add", **fit, name="Gun", damage="1d8", count=59 - len(sheet.weapons))
            await fight.say("encounter add", ship="Cutter 0", name="Escort", count=36)
            sheet = sheet.revised(weapons=sheet.weapons[:1] * 60)
        discord.rest.files["ship.toml"] = write_ship(sheet, "toml").encode()
        discord.rest.files["pack.toml"] = pack(140 if large else 5)
        discord.rest.files["campaign.json"] = heaviest.campaign(200, 2_000) if large else small_campaign()
        discord.rest.files["scenario.json"] = scenario(20 if large else 4)
        timings: Timings = {}
        tour = FightTour(fight, timings)
        parts = tour.rolls, tour.ships, tour.rulings, tour.missions, tour.packs, tour.records, tour.moves
        for part in parts * REPEATS:
            await part()
        await tour.run("encounter forecast")
        for channel in range(_FIRST_CAMPAIGN, _FIRST_CAMPAIGN + CAMPAIGN_REPEATS):
            campaign = CampaignTour(Fight(discord, channel), timings)
            await campaign.whole(Fight(discord, _FIRST_CAMPAIGN + CAMPAIGN_REPEATS), each=30 if large else 3)
        medians = {name: median(each) for name, each in timings.items()}
        return medians, {name for command in discord.rest.commands.values() for name in _names(command, "/")}


def _names(command: Json, prefix: str) -> Iterator[str]:
    name = prefix + command["name"]
    below = [option for option in command.get("options", ()) if option["type"] in (1, 2)]
    yield from (each for option in below for each in _names(option, f"{name} ")) if below else [name]


async def measure() -> list[Figure | str]:
    (small, _), (large, registered) = await _tour(large=False), await _tour(large=True)
    slowest = sorted(large, key=lambda name: -large[name])
    suggestion = next(name for name in slowest if name.startswith("suggesting") and " ship:" in name)
    timings = table(
        ("Command, slowest first", "Small, ms", "Large, ms"),
        [
            *((name, f"{small[name]:,.1f}", f"{large[name]:,.1f}") for name in slowest),
            *((name, "not timed", "not timed") for name in sorted(registered - large.keys())),
        ],
    )
    return [
        at_most(f"autocomplete with {SHIPS:,} ships", large[suggestion], 10, "{:.1f} ms", suggestion),
        at_most("the tactical picture, 4 ships", small[PICTURE], 50, "{:.0f} ms"),
        at_most("the tactical picture, 40 ships", large[PICTURE], 50, "{:.0f} ms"),
        timings,
    ]
