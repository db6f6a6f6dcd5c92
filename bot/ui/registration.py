"""Telling Discord which commands there are, and where each may be used."""

import asyncio
import logging
from collections.abc import Collection, Iterator
from typing import Any

from discord import app_commands

from bot.ui.reply import UNREACHED

log = logging.getLogger(__name__)

Tree = app_commands.CommandTree[Any]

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
    ours = [command.to_dict(tree) for command in tree.get_commands()]
    try:
        # Not `fetch_commands`, which misreads a command's contexts and kinds of install.
        theirs = await tree.client.http.get_global_commands(tree.client.application_id)
        if _by_name(ours) != _by_name(theirs):
            await tree.sync()
    except UNREACHED as error:
        log.warning("Discord did not take the list of commands, and will be asked again (%s)", error)
        return False
    return True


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
