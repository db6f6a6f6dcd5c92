"""Telling Discord which commands there are, and where each may be used."""

import asyncio
import logging
from collections.abc import Collection, Iterator
from typing import Any

from discord import app_commands

from bot.ui.client import Client
from bot.ui.reply import UNREACHED

log = logging.getLogger(__name__)

Tree = app_commands.CommandTree[Client]

_LONGEST_PAUSE_SECONDS = 300
# The rest of what Discord lists is its own bookkeeping.
_COMPARED = ("description", "options", "contexts", "integration_types", "default_member_permissions")


def pauses() -> Iterator[int]:
    """The seconds to wait between tries, while Discord is down."""
    seconds = 1
    while True:
        yield seconds
        seconds = min(2 * seconds, _LONGEST_PAUSE_SECONDS)


def declare_places(tree: Tree, *, anywhere: Collection[str]) -> None:
    """The rest are for servers. Left unsaid, Discord would offer each wherever the app can be installed."""
    app = tree.client.application
    # A command may name only the kinds of install that its application allows.
    servers_only = bool(app and app.guild_integration_config and not app.user_integration_config)
    for command in tree.get_commands():
        roams = command.name in anywhere
        by_users = roams and not servers_only
        command.allowed_installs = app_commands.AppInstallationType(guild=True, user=by_users)
        command.allowed_contexts = app_commands.AppCommandContext(
            guild=True, dm_channel=roams, private_channel=by_users
        )


async def register(tree: Tree) -> bool:
    """Whether Discord now has the commands. They are sent only if they have changed."""
    client: Any = tree.client
    ours = [command.to_dict(tree) for command in tree.get_commands()]
    try:
        # Not `fetch_commands`, which misreads a command's contexts and kinds of install.
        theirs = await client.http.get_global_commands(client.application_id)
        _note_mentions(tree, {command["name"]: int(command["id"]) for command in theirs})
        if _by_name(ours) != _by_name(theirs):
            _note_mentions(tree, {command.name: command.id for command in await tree.sync()})
    except UNREACHED as error:
        log.warning("Discord did not take the list of commands, and will be asked again (%s)", error)
        return False
    return True


def _note_mentions(tree: Tree, ids: dict[str, int]) -> None:
    """A subcommand is mentioned by the id of its group."""
    names = (each.qualified_name for each in tree.walk_commands() if isinstance(each, app_commands.Command))
    tree.client.mentions = {name: f"</{name}:{id_}>" for name in names if (id_ := ids.get(name.split()[0]))}


async def keep_trying(tree: Tree) -> None:
    """Meanwhile the commands that Discord has already are answered."""
    for seconds in pauses():
        await asyncio.sleep(seconds)
        if await register(tree):
            return


def _by_name(commands: list[dict[str, Any]]) -> dict[str, Any]:
    return {command["name"]: _meaning({key: command.get(key) for key in _COMPARED}) for command in commands}


def _meaning(payload: Any) -> Any:
    """Discord and discord.py differ in which defaults they spell out."""
    if isinstance(payload, list):
        return list(map(_meaning, payload))
    if isinstance(payload, dict):
        return {
            key: _meaning(value)
            for key, value in payload.items()
            if value is not False and value not in (None, [], {})
        }
    return payload
