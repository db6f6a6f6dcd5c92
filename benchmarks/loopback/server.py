"""The two halves together, and what a person can do: type a command, or use a control."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from aiohttp import web
from discord import AppCommandOptionType as OptionType

from benchmarks.loopback import payloads
from benchmarks.loopback.gateway import Gateway
from benchmarks.loopback.payloads import Json, Person
from benchmarks.loopback.process import Process
from benchmarks.loopback.rest import TOKEN, Rest

PATIENCE_SECONDS = 60


class Loopback:
    def __init__(self, folder: Path, channels: int) -> None:
        self.folder = folder
        self.database = folder / "crosshairs.db"
        self.gateway = Gateway(servers=-(-channels // payloads.CHANNELS_IN_GUILD))
        self.rest = Rest(self.gateway)
        self.port = 0
        self.processes: list[Process] = []

    @property
    def bot(self) -> Process:
        return self.processes[-1]

    async def launch(self, bot: str = "crosshairs", **settings: str) -> Process:
        usual = {"DISCORD_TOKEN": TOKEN, "CROSSHAIRS_DATABASE": str(self.database)}
        self.processes.append(await Process.start(bot, self.port, self.folder, usual | settings))
        return self.bot

    async def connect(self, bot: str = "crosshairs") -> Process:
        """Launch a bot, and wait until it is on the gateway."""
        self.gateway.ready.clear()
        process = await self.launch(bot)
        waits = [asyncio.create_task(self.gateway.ready.wait()), asyncio.create_task(process.exit_code())]
        await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
        for wait in waits:
            wait.cancel()
        if not self.gateway.ready.is_set():
            raise RuntimeError(f"The bot did not connect:\n{process.output}")
        return process

    async def send(self, event: Json) -> None:
        self.rest.interactions.open(event)
        await self.gateway.dispatch("INTERACTION_CREATE", event)

    async def ask(self, event: Json) -> Json:
        """Send an interaction, and wait for what its user sees."""
        seen: asyncio.Future[Json] = asyncio.get_running_loop().create_future()
        self.rest.interactions.open(event, seen)
        await self.send(event)
        async with asyncio.timeout(PATIENCE_SECONDS):
            return await seen

    def command(self, who: Person, name: str, /, *, typing: str | None = None, **values: Any) -> Json:
        """Typed by what the bot registered. With `typing`, it asks for that option's suggestions."""
        first, *rest = name.split()
        known = self.rest.commands[first]
        data = level = {"id": known["id"], "name": first, "type": 1}
        for word in rest:
            known = next(option for option in known["options"] if option["name"] == word)
            level["options"] = [{"name": word, "type": known["type"]}]
            [level] = level["options"]
        types = {option["name"]: option["type"] for option in known.get("options", ())}
        level["options"] = [
            {"name": key, "type": types[key], "value": self._resolved(data, types[key], value)}
            | ({"focused": True} if key == typing else {})
            for key, value in values.items()
        ]
        return payloads.interaction(who, payloads.AUTOCOMPLETE if typing else payloads.COMMAND, data)

    def _resolved(self, data: Json, kind: int, value: Any) -> Any:
        """A user is given by their id, and a file by its name among `rest.files`."""
        if kind == OptionType.user.value:
            id_ = str(value)
            data["resolved"] = {
                "users": {id_: payloads.user(value)},
                "members": {id_: payloads.member(value)},
            }
        elif kind == OptionType.attachment.value:
            url = f"http://127.0.0.1:{self.port}/cdn/v1/attachments/{value}"
            file = payloads.attachment(value, url, len(self.rest.files[value]))
            id_ = file["id"]
            data["resolved"] = {"attachments": {id_: file}}
        else:
            return value
        return id_


def click(who: Person, message: Json, code: str, menu: str | None = None) -> Json:
    """A button by its id, or an entry of a menu by its value."""
    button = {"component_type": 2, "custom_id": code}
    data = {"component_type": 3, "custom_id": menu, "values": [code]} if menu else button
    return payloads.interaction(who, payloads.CLICK, data, message)


@asynccontextmanager
async def loopback(channels: int = payloads.CHANNELS_IN_GUILD) -> AsyncIterator[Loopback]:
    """Whatever was launched is gone when it ends, and so is its database."""
    with TemporaryDirectory(prefix="crosshairs-") as folder:
        discord = Loopback(Path(folder), channels)
        runner = web.ServerRunner(web.Server(discord.rest.serve, access_log=None), shutdown_timeout=1)
        await runner.setup()
        try:
            await web.TCPSite(runner, "127.0.0.1", 0, backlog=1_024).start()
            discord.port = runner.addresses[0][1]
            discord.gateway.url = f"ws://127.0.0.1:{discord.port}/gateway"
            yield discord
        finally:
            for process in discord.processes:
                await process.kill()
            await runner.cleanup()
