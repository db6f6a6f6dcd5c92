"""How much longer another server's /roll waits while each of the worst legal inputs runs.

Someone rolls every few milliseconds. The figure is their longest wait, less the median on a quiet bot.
"""

import asyncio
import gc
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from statistics import median

import orjson

from benchmarks import heaviest
from benchmarks.loopback.fight import STURDY_HULL, Fight, Refused, choices
from benchmarks.loopback.interactions import Missed
from benchmarks.loopback.payloads import CHANNELS_IN_GUILD, Json, person
from benchmarks.loopback.server import Loopback, click, loopback
from benchmarks.report import Figure, at_most
from bot.imports.own_features import MAX_OWN_FEATURES
from bot.imports.stock import stock_ships
from bot.imports.upload import MAX_FILE_BYTES
from bot.rules.packs.pack import MAX_FEATURES
from bot.rules.ships.crew import MAX_CREW
from bot.rules.ships.sheet import MAX_WEAPONS

GOAL_MS = 50
LIMIT_SECONDS = 60
"""For one input."""
SCENE_SECONDS = 240
"""For a scene's setting up and all of its inputs."""
SHIPS = 40
ROUNDS = 45
NAMES = 530
FORECASTS = 10
ODDS = ("1000d10000", "500d10000kh250", "100d100!kh50*100d100")

_BYSTANDER = person(CHANNELS_IN_GUILD)
_QUIET_ROLLS = 50
_PRESSES = 2
_PAUSE_SECONDS = 0.005

Input = Callable[[], Awaitable[object]]


@asynccontextmanager
async def _bot() -> AsyncIterator[Loopback]:
    async with loopback(2 * CHANNELS_IN_GUILD) as discord:
        await discord.connect()
        yield discord


async def _wait(discord: Loopback, command: str = "roll") -> float:
    """The bystander's, in milliseconds."""
    start = time.perf_counter()
    with suppress(Missed):
        await discord.ask(discord.command(_BYSTANDER, command, dice="2d6"))
    waited = time.perf_counter() - start
    await asyncio.sleep(_PAUSE_SECONDS)
    return waited * 1e3


async def _stall(discord: Loopback, what: str, heavy: Input, command: str = "roll") -> Figure:
    async def run() -> None:
        with suppress(Missed):
            await heavy()
        # The tracker's edit follows the reply.
        await asyncio.sleep(0.2)

    what = f"`/{command}` waits longer during {what}"
    quiet = median([await _wait(discord, command) for _ in range(_QUIET_ROLLS)])
    waits, start, running = [], time.perf_counter(), asyncio.create_task(run())
    # A collection in this process would be timed as a wait for the bot.
    gc.disable()
    try:
        async with asyncio.timeout(LIMIT_SECONDS):
            while not running.done():
                waits.append(await _wait(discord, command))
            await running
    except TimeoutError:
        running.cancel()
        return _unfinished(what, f"The input had not ended after {LIMIT_SECONDS} s.")
    finally:
        gc.enable()
    detail = f"{len(waits):,} asked in {time.perf_counter() - start:.1f} s; {quiet:.1f} ms on a quiet bot"
    return at_most(what, max(waits) - quiet, GOAL_MS, "{:,.0f} ms", detail)


def _unfinished(what: str, why: str) -> Figure:
    return Figure(what, "unfinished", f"≤ {GOAL_MS} ms", met=False, detail=why)


async def _autopilot(*, weapons: int | None) -> list[Figure]:
    """No two ships are alike, so nothing that is worked out for one serves another."""
    async with _bot() as discord:
        fight = Fight(discord, 0)
        await fight.say("encounter start")
        for number in range(SHIPS):
            name, (speed, sensors) = f"Frigate {number:02}", divmod(number, 7)
            await fight.say(
                "ship create", name=name, template="Frigate", speed=speed - 2, sensors=sensors - 2
            )
            if weapons:
                more = weapons - len(stock_ships()["Frigate"].weapons)
                await fight.say("ship weapon add", ship=name, name="Gun", damage=f"2d8+{number}", count=more)
            await fight.say("encounter add", ship=name, side=("Allies", "Enemies")[number % 2])
        await fight.say("encounter settings", autopilot="on")
        what = f"{SHIPS} differing Frigates on autopilot" + (f", {weapons} weapons each" if weapons else "")
        return [await _stall(discord, what, partial(fight.say, "encounter next"))]


async def _heavy_pack() -> list[Figure]:
    async with _bot() as discord:
        fight = Fight(discord, 0)
        await fight.open_sturdy(SHIPS)
        more = MAX_WEAPONS - len(stock_ships()["Freighter"].weapons)
        await fight.say("ship weapon add", player=True, name="Gun", damage="2d8", count=more)
        discord.rest.files["pack.toml"] = heaviest.pack()

        async def play() -> None:
            await fight.say("pack import", file="pack.toml")
            await fight.say("encounter settings", packs="Heavy", autopilot="on")
            while fight.round < 3:
                fight.card = await fight.say("encounter next")

        what = f"two rounds by the heaviest pack, with {SHIPS} ships and {MAX_WEAPONS} weapons"
        return [await _stall(discord, what, play)]


async def _heavy_ship(what: str, ship: Json, pack: bytes | None = None) -> list[Figure]:
    """The autopilot flies it against all the rest, and each press of Auto goes on where the last stopped."""
    async with _bot() as discord:
        fight = Fight(discord, 0)
        await fight.say("encounter start")
        if pack:
            discord.rest.files["pack.toml"] = pack
            await fight.say("pack import", file="pack.toml")
            await fight.say("encounter settings", packs="Heavy")
        sheet = {"name": "Hulk", "hull": STURDY_HULL, "weapons": heaviest.weapons()} | ship
        discord.rest.files["ship.json"] = orjson.dumps(sheet)
        await fight.say("ship import", file="ship.json")
        await fight.say("ship create", name="Picket", template="Cutter", hull=STURDY_HULL)
        await fight.say("encounter add", ship="Hulk", side="Allies")
        await fight.say("encounter add", ship="Picket", count=SHIPS - 1)
        await fight.say("encounter settings", autopilot="on")

        async def play() -> None:
            fight.card = await fight.say("encounter next")
            for _ in range(_PRESSES):
                fight.card = await discord.ask(click(fight.gm, fight.card, _auto(fight.card)))

        return [await _stall(discord, f"the autopilot's turns with {what}, against {SHIPS - 1}", play)]


def _auto(card: Json) -> str:
    return next(choice.code for choice in choices(card) if choice.label.startswith(("Auto", "Play on")))


async def _long_record() -> list[Figure]:
    async with _bot() as discord:
        fight = Fight(discord, 0)
        await fight.open_sturdy(SHIPS)
        # Or ships that are wrecked would stop adding to the log.
        await fight.say("encounter settings", autopilot="on", system_effects="off")
        for number in range(NAMES):
            await fight.say("crew set", player=True, name=f"Captain {number}")
            while fight.round <= number * ROUNDS // NAMES:
                fight.card = await fight.say("encounter next")

        async def erase() -> None:
            said = await discord.ask(discord.command(fight.player, "privacy delete", confirm=True))
            if "Your data is deleted" not in said["content"]:
                raise Refused(said["content"])

        record = f"{ROUNDS} rounds of {SHIPS} ships"
        inputs: dict[str, Input] = {
            f"`/encounter log` of {record}": partial(fight.say, "encounter log"),
            "that log as a file": partial(fight.press, "logfile"),
            "its summary": partial(fight.say, "encounter summary"),
            "its picture": partial(fight.press, "picture"),
            "`/privacy export` by its player": partial(fight.say, "privacy export", player=True),
            f"`/privacy delete` by its player, of {NAMES} names": erase,
        }
        return [await _stall(discord, what, heavy) for what, heavy in inputs.items()]


async def _long_campaign() -> list[Figure]:
    async with _bot() as discord:
        fight = Fight(discord, 0)
        discord.rest.files["campaign.json"] = heaviest.campaign()
        inputs: dict[str, Input] = {
            "the import of the largest campaign": partial(fight.say, "campaign import", file="campaign.json"),
            "its status": partial(fight.say, "campaign status"),
            "damage to its whole party": partial(fight.say, "gm damage", ship="Allies", amount="1d6"),
            "its journal": partial(fight.say, "campaign journal"),
            "its recap": partial(fight.say, "campaign recap"),
            "its export": partial(fight.say, "campaign export"),
            "its deletion": partial(fight.say, "campaign delete", confirm=True),
        }
        return [await _stall(discord, what, heavy) for what, heavy in inputs.items()]


async def _heavy_scenario() -> list[Figure]:
    async with _bot() as discord:
        fight = Fight(discord, 0)
        discord.rest.files["scenario.json"] = heaviest.scenario(SHIPS)

        async def play() -> None:
            # Its answer looks like a refusal. If it is one, the start is refused too.
            await discord.ask(discord.command(fight.gm, "scenario import", file="scenario.json"))
            await fight.say("encounter start", scenario="Armada")
            await fight.say("encounter next")

        return [
            await _stall(
                discord, f"the import and start of a scenario of {SHIPS} of the heaviest ships", play
            )
        ]


async def _by_the_book() -> list[Figure]:
    """On a bot that has not yet read the book's pack."""
    async with _bot() as discord:
        fight = Fight(discord, 0)

        async def play() -> None:
            await fight.open_sturdy(SHIPS)
            await fight.say("encounter settings", packs="sw5e", autopilot="on")
            await fight.say("crew deploy", player=True, deployment="Gunner", rank=5)
            await fight.say("orders", player=True)
            while fight.round < 3:
                fight.card = await fight.say("encounter next")

        return [await _stall(discord, f"two rounds by the book, with {SHIPS} ships", play)]


async def _forecasts() -> list[Figure]:
    async with _bot() as discord:
        fights = [Fight(discord, channel) for channel in range(FORECASTS)]
        for fight in fights:
            await fight.open_sturdy()

        async def forecast() -> None:
            """Ships this sturdy use all of a forecast's time."""
            await asyncio.gather(
                *(discord.ask(discord.command(each.gm, "encounter forecast")) for each in fights)
            )

        what = f"{FORECASTS} forecasts in one server"
        return [await _stall(discord, what, forecast, command) for command in ("roll", "odds")]


async def _short_jobs() -> list[Figure]:
    async with _bot() as discord:
        fight = Fight(discord, 0)
        ship = orjson.dumps({"name": "Hulk", "hull": STURDY_HULL, "weapons": heaviest.weapons()})
        discord.rest.files["ship.json"] = ship.ljust(MAX_FILE_BYTES)

        async def odds() -> None:
            for dice in ODDS:
                await fight.say("odds", dice=dice)

        return [
            await _stall(discord, "the largest import", partial(fight.say, "ship import", file="ship.json")),
            await _stall(discord, "the hardest `/odds`", odds),
        ]


SCENES: dict[str, Callable[[], Awaitable[list[Figure]]]] = {
    "autopilot": partial(_autopilot, weapons=None),
    "autopilot with every weapon": partial(_autopilot, weapons=MAX_WEAPONS),
    "the heaviest pack": _heavy_pack,
    "learned actions": partial(
        _heavy_ship,
        f"{MAX_CREW} crew who have learned {MAX_FEATURES} actions",
        {"crew": heaviest.learned_crew()},
        heaviest.learned_actions(),
    ),
    "a ship's own features": partial(
        _heavy_ship,
        f"{MAX_OWN_FEATURES} heavy features of a ship's own",
        {"features": heaviest.own_features()},
    ),
    "a long record": _long_record,
    "a long campaign": _long_campaign,
    "a heavy scenario": _heavy_scenario,
    "by the book": _by_the_book,
    "forecasts": _forecasts,
    "short jobs": _short_jobs,
}


async def measure() -> list[Figure]:
    figures = []
    for name, scene in SCENES.items():
        try:
            async with asyncio.timeout(SCENE_SECONDS):
                figures += await scene()
        except (TimeoutError, Missed):
            figures.append(_unfinished(f"stalls: {name}", "The bot stalled while the scene was set up."))
    return figures
