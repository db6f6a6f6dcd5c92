"""Running against Discord itself."""

import asyncio
import logging
import signal
from contextlib import suppress
from pathlib import Path

import aiohttp
import discord
from filelock import FileLock, Timeout
from platformdirs import user_data_path
from pydantic import Field, PositiveInt, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.app import Crosshairs, create_bot
from bot.rules.refusal import Refusal
from bot.ui.client import PERMISSIONS

_WHERE_TOKENS_ARE = (
    "Open https://discord.com/developers/applications, choose or create your application, and press "
    "Reset Token on its Bot page. Then set DISCORD_TOKEN, or put DISCORD_TOKEN=... in a file called .env."
)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="CROSSHAIRS_",
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
    )

    token: SecretStr | None = Field(None, validation_alias="DISCORD_TOKEN")
    database: Path = user_data_path("crosshairs", appauthor=False) / "crosshairs.db"
    shard_count: PositiveInt | None = None
    """Left out, Discord says how many."""
    shard_ids: list[int] | None = None


def serve(settings: Settings) -> None:
    if settings.token is None:
        raise Refusal(
            f"Crosshairs has no Discord token. {_WHERE_TOKENS_ARE} To try it without one: crosshairs demo"
        )
    if settings.shard_ids and not settings.shard_count:
        raise Refusal("CROSSHAIRS_SHARD_IDS needs CROSSHAIRS_SHARD_COUNT, the number of shards in all.")
    discord.utils.setup_logging(level=logging.INFO)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    database = settings.database.expanduser()
    database.parent.mkdir(parents=True, exist_ok=True)
    bot = create_bot(database)
    bot.shard_ids = settings.shard_ids
    bot.shard_count = settings.shard_count  # type: ignore[assignment]  # None asks Discord.
    try:
        # Each bot keeps tables in memory, so a second one on the file would write over the first one's play.
        with FileLock(f"{database}.lock", timeout=0), suppress(KeyboardInterrupt, asyncio.CancelledError):
            asyncio.run(_until_stopped(bot, settings.token))
    except Timeout:
        raise Refusal(
            f"Another Crosshairs is using {database}. Stop it, or give this one its own CROSSHAIRS_DATABASE."
        ) from None
    except discord.LoginFailure:
        raise Refusal(f"Discord did not accept the token. {_WHERE_TOKENS_ARE}") from None
    except (aiohttp.ClientError, discord.HTTPException, discord.GatewayNotFound) as error:
        raise Refusal(
            f"Discord could not be reached ({error}). Check the connection, and start again."
        ) from None


async def _until_stopped(bot: Crosshairs, token: SecretStr) -> None:
    # SIGTERM then stops it as Ctrl-C does, by cancelling this task.
    signal.signal(signal.SIGTERM, signal.getsignal(signal.SIGINT))
    try:
        await bot.login(token.get_secret_value().strip())
        invite = discord.utils.oauth_url(bot.application_id or 0, permissions=PERMISSIONS)
        print(f"Invite Crosshairs to a server: {invite}", flush=True)
        await bot.connect()
    finally:
        await bot.close()
