"""The commands of a campaign, from its import to its deletion, with scenarios and macros."""

import orjson

from benchmarks.commands.tour import Tour
from benchmarks.loopback.fight import Fight
from benchmarks.loopback.payloads import Json
from bot.tables.campaigns.file import FORMAT

_SHIP = "party 0"


def small_campaign() -> bytes:
    return orjson.dumps(
        {"campaign_format": FORMAT, "name": "Long", "ships": [{"part": "party", "sheet": {"name": _SHIP}}]}
    )


def scenario(ships: int) -> bytes:
    fleet = [
        {"stock": "Frigate", "side": "Allies"},
        {"stock": "Cutter", "side": "Enemies", "count": ships - 1},
    ]
    return orjson.dumps({"name": "Raid", "ships": fleet})


class CampaignTour(Tour):
    """For a GM who has none yet. `elsewhere` is another channel of their server."""

    async def whole(self, elsewhere: Fight, *, each: int) -> None:
        """They keep so many each of macros, counters and scenarios."""
        fight = self.fight
        await self.run("campaign start", name="New")
        await self.plain("campaign delete", "has deleted", confirm=True)
        await self.run("campaign import", file="campaign.json")
        for number in range(each):
            await self._ask("macro save", name=f"shot {number}", dice=f"1d20+{number}")
            await self._ask("counter set", name=f"Tally {number}", value=number)
            await self._ask("scenario import", file="scenario.json", name=f"Raid {number}")
        await self._macros()
        await self._between_fights()
        await self._prepared_fight()
        elsewhere.gm = elsewhere.gm._replace(user=fight.gm.user)
        await self.timed("/campaign channel add", elsewhere.say("campaign channel add", name="Long"))
        await self.timed("/campaign channel remove", elsewhere.say("campaign channel remove"))
        await self.run("campaign recap")
        await self.run("campaign export")
        await self.plain("campaign delete", "has deleted", confirm=True)

    async def _ask(self, command: str, /, **options: object) -> Json:
        discord = self.fight.discord
        return await discord.ask(discord.command(self.fight.gm, command, **options))

    async def _macros(self) -> None:
        await self.plain("macro save", "slice", name="slice", dice="1d20+7")
        await self.run("macro list")
        await self.plain("macro share", "slice", name="slice")
        await self.timed("/roll of a macro", self.fight.say("roll", player=True, dice="slice+1d4 adv"))
        await self.plain("macro delete", "slice", name="slice")

    async def _between_fights(self) -> None:
        await self.fight.say("ship create", name="Prize", template="Raider")
        await self.run("campaign leave", ship=_SHIP)
        await self.run("campaign join", ship=_SHIP, party=True)
        await self.run("counter set", name="Fuel", value=50)
        await self.run("counter add", name="Fuel", amount=-1)
        await self.run("counter list")
        await self.timed("/gm damage, between fights", self.fight.say("gm damage", ship=_SHIP, amount="1"))
        await self.run("jump", ship=_SHIP, **{"from": "Core", "to": "Outer Rim"})
        await self.run("campaign status")
        await self.run("campaign journal")
        await self.run("campaign undo")
        await self.run("counter remove", name="Fuel")
        await self.run("ship give", ship="Prize", user=self.fight.player.user)

    async def _prepared_fight(self) -> None:
        await self.plain("scenario import", "Raid", file="scenario.json")
        await self.run("scenario list")
        await self.run("scenario export", name="Raid")
        await self.run("encounter prepare", name="Trap", scenario="Raid")
        await self.plain("encounter save", "is saved")
        await self.timed(
            "/encounter start, a saved scenario", self.fight.say("encounter start", scenario="Trap")
        )
        await self.fight.say("encounter next")
        await self.timed("/encounter end, in a campaign", self.fight.say("encounter end"))
        await self.run("scenario delete", name="Trap")
