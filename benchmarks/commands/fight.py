"""The commands of a fight and its ships. Each part leaves the table as it found it."""

from typing import Any

from benchmarks.commands.tour import Tour
from benchmarks.loopback.fight import Fight, Refused, choices
from benchmarks.loopback.payloads import Json
from benchmarks.loopback.server import click
from bot.rules.packs.ruleset import core_rules
from bot.rules.ships.skills import SKILLS

OURS, _THEIRS, _SPARE = "Waywarden 0", "Cutter 1", "Spare"
_SKILLS = list(SKILLS)
_PACK = "House rules"
PICTURE = "the Picture button"
_SUGGESTIONS = (
    ("ship show", "ship", ""),
    ("ship show", "ship", "hulk 29"),
    ("encounter add", "ship", "h"),
    ("attack", "weapon", ""),
    ("attack", "target", ""),
    ("action", "name", ""),
    ("check", "skill", "s"),
)


class FightTour(Tour):
    async def step(self, command: str, /, **options: Any) -> None:
        await self.run(command, **options)
        await self.run("encounter undo")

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
        await self.step("contest", skill="scan", ship=OURS, opponent=_THEIRS)
        await self.plain("passive", "Scan", player=True, skill="scan")

    async def ships(self) -> None:
        await self.run("ship list", player=True)
        await self.run("ship show", player=True, ship=OURS)
        await self.run("ship export", player=True, ship=OURS)
        await self.run("ship create", player=True, name=_SPARE, template=OURS)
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
        await self.run("ship upgrade", **spare)
        await self.run("ship rest", **spare, kind="refit")
        await self.run("crew join", **spare, seat="gunner")
        await self.run("crew set", **spare, proficiency=3)
        await self.run("crew deploy", **spare, deployment="Gunner", rank=5)
        await self.run("crew deploy", **spare, deployment="Gunner", rank=0)
        await self.run("crew away", **spare)
        await self.run("crew leave", **spare)
        await self.run("crew add", **spare, name="Rook", seat="engineer")
        await self.run("crew remove", **spare, crew="Rook")
        await self.run("ship import", player=True, file="ship.toml", name=_SPARE, replace=True)
        await self.plain("ship delete", "is deleted", **spare)
        await self.run("ship restore", **spare)
        await self.plain("ship delete", "is deleted", **spare)

    async def rulings(self) -> None:
        await self.run("gm damage", ship=_THEIRS, amount="100")
        await self.run("gm heal", ship=_THEIRS, amount="100")
        await self.step("gm set", ship=_THEIRS, figure="hull", value=100)
        await self.step("gm system", ship=_THEIRS, system="sensors", state="major")
        await self.step("gm crosshairs", ship=_THEIRS, target=OURS)
        await self.step("gm expose", ship=_THEIRS, system="weapons")
        await self.step("gm initiative", ship=_THEIRS, value=30)
        await self.step("gm tactics", ship=_THEIRS, doctrine="hunter")
        await self.step("gm side", ship=_THEIRS, side="Pirates")
        await self.step("gm outcome", ship=_THEIRS, outcome="surrendered")
        await self.run("gm effect", ship=_THEIRS, name="Static", on="attacks", bonus=-1)
        await self.run("gm clear", ship=_THEIRS, effect="Static")
        await self.run("gm call", ship=OURS, skill="scan")
        await self.run("gm add", user=self.fight.player.user)
        await self.run("gm transfer", user=self.fight.gm.user)
        # Room is made first, as the large fight is full.
        await self.run("encounter remove", ship=_THEIRS)
        await self.step("encounter obstacle", name="Rocks", dc="12")
        await self.run("encounter add", ship="Raider", lurking=True)
        await self.run("gm reveal", ship="Raider")
        await self.fight.say("encounter undo", steps=3)
        await self.step("encounter objective", name="Jump", skill="astrogation", dc="12", steps=3)

    async def missions(self) -> None:
        await self.run("mission clock", name="Patrol", rounds=6)
        await self.run("mission win", goal="captured", target=_THEIRS)
        await self.run("mission lose", goal="clock", target="Patrol")
        await self.run("mission needs", goals="any")
        await self.run("mission drop", goal="Patrol")
        await self.run("mission briefing", text="Take it whole.")
        await self.run("mission escape", pursuer=_THEIRS)
        await self.fight.say("encounter remove", ship="Cutter 2")
        await self.run("mission wave", ship="Raider", clock="Patrol")
        await self.fight.say("encounter undo", steps=9)

    async def packs(self) -> None:
        await self.run("pack import", file="pack.toml")
        await self.run("pack list")
        await self.run("pack show", name=_PACK)
        await self.run("pack export", name=_PACK)
        await self.timed("/encounter settings packs", self.fight.say("encounter settings", packs=_PACK))
        await self.run("crew learn", player=True, name="Feat 0")
        await self.run("crew reactions", player=True, name="Reaction 0", setting="off")
        await self.run("crew reactions", player=True, name="Reaction 0", setting="auto")
        await self.reach(f"{OURS}'s turn")
        await self.step("use", player=True, name="Action 0")
        await self.run("crew forget", player=True, name="Feat 0")
        await self.fight.say("encounter settings", packs="none")
        await self.plain("pack remove", _PACK, name=_PACK)

    async def records(self) -> None:
        for name in ("status", "log", "summary", "history", "settings"):
            await self.run(f"encounter {name}")
        await self.timed(PICTURE, self.fight.press("picture"))
        await self.timed("the whole log as a file", self.fight.press("logfile"))
        await self.run("privacy export", player=True)
        await self.plain("privacy delete", "Nothing is deleted yet", player=True)
        await self.step("encounter end")
        aside = Fight(self.fight.discord, 1)
        await self.timed("/encounter start", aside.say("encounter start", scenario="Ambush"))
        await aside.say("encounter end")

    async def moves(self) -> None:
        # Two hundred rounds of critical hits may have left the ship unable to make these.
        for system in core_rules().systems:
            self.fight.card = await self.fight.say("gm system", ship=OURS, system=system, state="working")
        await self.reach("Declare")
        await self.run("orders", player=True, action="Fire all", target=_THEIRS)
        card = await self.timed("/orders, to see them", self.fight.say("orders", player=True))
        [cancel, *_] = (each for each in choices(card) if each.label.startswith("Cancel"))
        await self.fight.discord.ask(click(self.fight.player, card, cancel.code))
        await self.step("engage", player=True, target=_THEIRS)
        await self.step("encounter next")
        await self.reach("Tactical")
        await self.step("gambit", player=True, name="Defensive Maneuver")
        await self.reach(f"{OURS}'s turn")
        await self.step("attack", player=True, weapon="all", target=_THEIRS)
        await self.step("action", player=True, name="Pass")
        await self.fight.say("gm outcome", ship=_THEIRS, outcome="disabled")
        await self.fight.say("action", player=True, name="Board", target=_THEIRS)
        await self.run("mission boarding", ship=OURS, ground=1)
        await self.fight.say("encounter undo", steps=3)
        discord = self.fight.discord
        for command, option, text in _SUGGESTIONS:
            event = discord.command(self.fight.player, command, typing=option, **{option: text})
            await self.timed(f"suggesting /{command} {option}: “{text}”", discord.ask(event))
        await self.reach("Declare")


def pack(each: int) -> bytes:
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
