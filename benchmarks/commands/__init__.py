"""Every command, one at a time, from the event to the result that its user sees.

Small is a fight of 4 ships in round 2, in a server with no others. Large is 40 ships after 200 rounds, with
60 weapons on the player's ship, 3,000 ships in the server and a pack of 420 features.
"""

import asyncio
import time
from collections import defaultdict
from collections.abc import Awaitable, Iterator
from statistics import median
from typing import Any

from benchmarks.loopback.fight import Fight, Refused
from benchmarks.loopback.payloads import Json, person
from benchmarks.loopback.server import loopback
from benchmarks.report import Figure, at_most, table
from benchmarks.throughput import for_each
from bot.imports.ship_file import write_ship
from bot.imports.stock import stock_ships
from bot.rules.packs.ruleset import core_rules
from bot.rules.ships.skills import SKILLS

REPEATS = 5
SHIPS = 3_000
SHIPS_OF_ONE_OWNER = 250

_OURS, _THEIRS, _SPARE = "Waywarden 0", "Cutter 1", "Spare"
_SKILLS = list(SKILLS)
_PACK = "House rules"
_PICTURE = "the Picture button"
_SUGGESTIONS = (
    ("ship show", "ship", ""),
    ("ship show", "ship", "hulk 29"),
    ("encounter add", "ship", "h"),
    ("attack", "weapon", ""),
    ("attack", "target", ""),
    ("action", "name", ""),
    ("check", "skill", "s"),
)


class Tour:
    """Each part leaves the table as it found it, so that it can be repeated."""

    def __init__(self, fight: Fight) -> None:
        self.fight = fight
        self.timings: dict[str, list[float]] = defaultdict(list)

    async def _timed(self, name: str, doing: Awaitable[Json]) -> Json:
        start = time.perf_counter()
        reply = await doing
        self.timings[name].append((time.perf_counter() - start) * 1e3)
        # The tracker's edit follows the reply, and is no part of the next command.
        await asyncio.sleep(0.03)
        return reply

    async def run(self, command: str, /, **options: Any) -> None:
        await self._timed(f"/{command}", self.fight.say(command, **options))

    async def step(self, command: str, /, **options: Any) -> None:
        await self.run(command, **options)
        await self.run("encounter undo")

    async def plain(self, command: str, says: str, /, **options: Any) -> None:
        """For a private line of text, which only its words tell from a refusal."""
        discord = self.fight.discord
        event = discord.command(options.pop("who", self.fight.player), command, **options)
        if says not in (said := (await self._timed(f"/{command}", discord.ask(event)))["content"]):
            raise Refused(f"/{command}: {said}")

    async def reach(self, title: str) -> None:
        for _ in range(100):
            if self.fight.title.endswith(title):
                return
            self.fight.card = await self.fight.say("encounter next")
        raise Refused(f"Play never came to {title}.")

    async def rolls(self) -> None:
        await self.run("roll", dice="1d20+5")
        await self.run("odds", dice="4d6kh3", dc="12")
        await self.run("rules", topic="Ram")
        await self.run("help", player=True)
        await self.step("check", player=True, skill="scan")
        await self.step("save", player=True, ability="Wisdom")
        await self.step("contest", skill="scan", ship=_OURS, opponent=_THEIRS)
        await self.plain("passive", "Scan", skill="scan")

    async def ships(self) -> None:
        await self.run("ship list", player=True)
        await self.run("ship show", player=True, ship=_OURS)
        await self.run("ship export", player=True, ship=_OURS)
        await self.run("ship create", player=True, name=_SPARE, template=_OURS)
        spare: Json = {"player": True, "ship": _SPARE}
        await self.run("ship edit", **spare, defense=15)
        await self.run("ship weapon remove", **spare, name="Lance")
        await self.run("ship weapon add", **spare, name="Lance", damage="2d8")
        await self.run("ship mod add", **spare, name="Galley")
        await self.run("ship mod remove", **spare, name="Galley")
        await self.run("ship equip", **spare, skill="menace")
        await self.run("ship bonus", **spare, on="damage", amount=1)
        await self.run("ship gambit", **spare, name="Ram", cost="free")
        await self.run("ship system", **spare, name="tractor beam")
        await self.run("ship rest", **spare, kind="refit")
        await self.run("crew join", **spare, seat="gunner")
        await self.run("crew set", **spare, proficiency=3)
        await self.run("crew away", **spare)
        await self.run("crew leave", **spare)
        await self.run("crew add", **spare, name="Rook", seat="engineer")
        await self.run("crew remove", **spare, crew="Rook")
        await self.run("ship import", player=True, file="ship.toml", name=_SPARE, replace=True)
        await self.plain("ship delete", "is deleted", ship=_SPARE)
        await self.run("ship restore", **spare)
        await self.plain("ship delete", "is deleted", ship=_SPARE)

    async def rulings(self) -> None:
        await self.run("gm damage", ship=_THEIRS, amount="100")
        await self.run("gm heal", ship=_THEIRS, amount="100")
        await self.step("gm set", ship=_THEIRS, figure="hull", value=100)
        await self.step("gm system", ship=_THEIRS, system="sensors", state="major")
        await self.step("gm crosshairs", ship=_THEIRS, target=_OURS)
        await self.step("gm expose", ship=_THEIRS, system="weapons")
        await self.step("gm initiative", ship=_THEIRS, value=30)
        await self.step("gm tactics", ship=_THEIRS, doctrine="hunter")
        await self.step("gm side", ship=_THEIRS, side="Pirates")
        await self.step("gm outcome", ship=_THEIRS, outcome="surrendered")
        await self.run("gm effect", ship=_THEIRS, name="Static", on="attacks", bonus=-1)
        await self.run("gm clear", ship=_THEIRS, effect="Static")
        await self.run("gm call", ship=_OURS, skill="scan")
        await self.run("gm add", user=self.fight.player.user)
        await self.run("gm transfer", user=self.fight.gm.user)
        # Room is made first, as the large fight is full.
        await self.run("encounter remove", ship=_THEIRS)
        await self.step("encounter obstacle", name="Rocks", dc="12")
        await self.run("encounter add", ship="Raider", lurking=True)
        await self.run("gm reveal", ship="Raider")
        await self.fight.say("encounter undo", steps=3)
        await self.step("encounter objective", name="Jump", skill="astrogation", dc="12", steps=3)

    async def packs(self) -> None:
        await self.run("pack import", file="pack.toml")
        await self.run("pack list")
        await self.run("pack show", name=_PACK)
        await self.run("pack export", name=_PACK)
        await self._timed("/encounter settings packs", self.fight.say("encounter settings", packs=_PACK))
        await self.run("crew learn", player=True, name="Feat 0")
        await self.run("crew reactions", player=True, name="Reaction 0", setting="off")
        await self.run("crew reactions", player=True, name="Reaction 0", setting="auto")
        await self.reach(f"{_OURS}'s turn")
        await self.step("use", player=True, name="Action 0")
        await self.run("crew forget", player=True, name="Feat 0")
        await self.fight.say("encounter settings", packs="none")
        await self.plain("pack remove", _PACK, who=self.fight.gm, name=_PACK)

    async def records(self) -> None:
        for name in ("status", "log", "summary", "history", "settings"):
            await self.run(f"encounter {name}")
        await self._timed(_PICTURE, self.fight.press("picture"))
        await self._timed("the whole log as a file", self.fight.press("logfile"))
        await self.run("privacy export", player=True)
        await self.plain("privacy delete", "Nothing is deleted yet")
        await self.step("encounter end")
        aside = Fight(self.fight.discord, 1)
        await self._timed("/encounter start", aside.say("encounter start", scenario="Ambush"))
        await aside.say("encounter end")

    async def moves(self) -> None:
        # Two hundred rounds of critical hits may have left the ship unable to make these.
        for system in core_rules().systems:
            self.fight.card = await self.fight.say("gm system", ship=_OURS, system=system, state="working")
        await self.reach("Declare")
        await self.step("engage", player=True, target=_THEIRS)
        await self.step("encounter next")
        await self.reach("Tactical")
        await self.step("gambit", player=True, name="Defensive Maneuver")
        await self.reach(f"{_OURS}'s turn")
        await self.step("attack", player=True, weapon="all", target=_THEIRS)
        await self.step("action", player=True, name="Pass")
        discord = self.fight.discord
        for command, option, text in _SUGGESTIONS:
            event = discord.command(self.fight.player, command, typing=option, **{option: text})
            await self._timed(f"suggesting /{command} {option}: “{text}”", discord.ask(event))
        await self.reach("Declare")


def _pack(each: int) -> bytes:
    """So many each of feats, reactions and actions, all but one of which are for whoever learns them."""
    entries = (
        f"""
        [feat."Feat {number}"]
        modifiers = {{ on = "{_SKILLS[number % len(_SKILLS)]}", bonus = 1 }}
        [reaction."Reaction {number}"]
        everyone = {str(number == 0).lower()}
        when = "is hit"
        does = {{ mend = "1d6" }}
        [action."Action {number}"]
        everyone = {str(number == 0).lower()}
        does = {{ mend = "1d8" }}
        """
        for number in range(each)
    )
    return f'name = "{_PACK}"{"".join(entries)}'.encode()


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
        fit: Json = {"player": True, "ship": _OURS}
        await fight.say("ship weapon add", **fit, name="Lance", damage="2d8")
        if large:
            await fight.say("ship weapon add", **fit, name="Gun", damage="1d8", count=59 - len(sheet.weapons))
            await fight.say("encounter add", ship="Cutter 0", name="Escort", count=36)
            sheet = sheet.revised(weapons=sheet.weapons[:1] * 60)
        discord.rest.files["ship.toml"] = write_ship(sheet, "toml").encode()
        discord.rest.files["pack.toml"] = _pack(140 if large else 5)
        tour = Tour(fight)
        for part in (tour.rolls, tour.ships, tour.rulings, tour.packs, tour.records, tour.moves) * REPEATS:
            await part()
        await tour.run("encounter forecast")
        medians = {name: median(timings) for name, timings in tour.timings.items()}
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
        at_most("the tactical picture, 4 ships", small[_PICTURE], 50, "{:.0f} ms"),
        at_most("the tactical picture, 40 ships", large[_PICTURE], 50, "{:.0f} ms"),
        timings,
    ]
