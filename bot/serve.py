"""Running against Discord itself."""

import asyncio
import gc
import logging
import signal
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import discord
from filelock import FileLock, Timeout
from platformdirs import user_data_path
from pydantic import Field, PositiveInt, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.app import Crosshairs, create_bot
from bot.rules.refusal import Refusal
from bot.ui.client import PERMISSIONS
from bot.ui.pictures.sample import draw_sample
from bot.ui.registration import pauses
from bot.ui.reply import UNREACHED

log = logging.getLogger(__name__)

_WHERE_TOKENS_ARE = (
    "Open https://discord.com/developers/applications, choose or create your application, and press "
    "Reset Token on its Bot page. Then set DISCORD_TOKEN, or put DISCORD_TOKEN=... in a file called .env."
)
_BAD_TOKEN = f"Discord did not accept the token. {_WHERE_TOKENS_ARE}"
_BAD_SHARDS = "Discord did not accept the shards. Raise CROSSHAIRS_SHARD_COUNT, or leave it out."
# By the gateway's close code.
_TURNED_AWAY = {4004: _BAD_TOKEN, 4010: _BAD_SHARDS, 4011: _BAD_SHARDS}
_PARTING_SECONDS = 2
_SPARE_LOGINS = 100


class HostSettings(BaseSettings):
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


def _token(settings: HostSettings) -> str:
    token = settings.token.get_secret_value().strip() if settings.token else ""
    if not token:
        raise Refusal(
            f"Crosshairs has no Discord token. {_WHERE_TOKENS_ARE} To try it without one: crosshairs demo"
        )
    if not token.isprintable():
        raise Refusal(f"The token should be one line, and is not. {_WHERE_TOKENS_ARE}")
    return token


def serve(settings: HostSettings) -> None:
    token = _token(settings)
    if not set(settings.shard_ids or ()) <= set(range(settings.shard_count or 0)):
        raise Refusal(
            "CROSSHAIRS_SHARD_IDS needs CROSSHAIRS_SHARD_COUNT, the number of shards in all, "
            "and counts them from 0."
        )
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    # Resolved, so that every path to the file leads to one lock.
    database = settings.database.expanduser().resolve()
    database.parent.mkdir(parents=True, exist_ok=True)
    try:
        # Each bot keeps tables in memory, so a second one on the file would write over the first one's play.
        with FileLock(f"{database}.lock", timeout=0), suppress(KeyboardInterrupt, asyncio.CancelledError):
            asyncio.run(_until_stopped(partial(_sharded_bot, database, settings), token))
    except Timeout:
        raise Refusal(
            f"Another Crosshairs is using {database}. Stop it, or give this one its own CROSSHAIRS_DATABASE."
        ) from None
    except discord.LoginFailure:
        raise Refusal(_BAD_TOKEN) from None
    except discord.ConnectionClosed as error:
        raise Refusal(
            _TURNED_AWAY.get(error.code, f"Discord closed the connection (code {error.code}). Start again.")
        ) from None
    except discord.HTTPException as error:
        raise Refusal(f"Discord refused to let the bot start ({error}).") from None


def _sharded_bot(database: Path, settings: HostSettings) -> Crosshairs:
    bot = create_bot(database)
    bot.shard_ids = settings.shard_ids
    bot.shard_count = settings.shard_count  # type: ignore[assignment]  # None asks Discord.
    return bot


async def _until_stopped(new_bot: Callable[[], Crosshairs], token: str) -> None:
    # SIGTERM then stops it as Ctrl-C does, by cancelling this task.
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    assert task is not None
    signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(task.cancel))
    # Once it is connected, discord.py outlasts an outage by itself.
    for seconds in pauses():
        try:
            await _run_and_close(new_bot(), token)
            return
        except (*UNREACHED, discord.GatewayNotFound) as error:
            if isinstance(error, discord.HTTPException) and error.status < 500 and error.status != 429:
                raise
            log.warning("Discord could not be reached (%s). The next try is in %d s.", error, seconds)
        await asyncio.sleep(seconds)


async def _run_and_close(bot: Crosshairs, token: str) -> None:
    running = asyncio.create_task(_run(bot, token))
    try:
        # Shielded, as discord.py can swallow a cancellation that comes while it is connecting.
        await asyncio.shield(running)
    except asyncio.CancelledError:
        running.cancel()
        await asyncio.wait([running], timeout=_PARTING_SECONDS)
        await bot.finish(_PARTING_SECONDS)
        raise
    finally:
        await bot.close()


async def _run(bot: Crosshairs, token: str) -> None:
    await bot.login(token)
    collect_seldom()
    invite = discord.utils.oauth_url(bot.application_id or 0, permissions=PERMISSIONS)
    print(f"Invite Crosshairs to a server: {invite}", flush=True)
    await _wait_for_logins(bot)
    await _warm_up(bot)
    await bot.connect()


async def _warm_up(bot: Crosshairs) -> None:
    """Every fight opens with a picture, and starting a process takes many times as long as drawing one."""
    try:
        await bot.pictures.warm_up(draw_sample)
    except OSError as error:
        log.warning("No process could be started for pictures (%s). Play does not need them.", error)


async def _wait_for_logins(bot: Crosshairs) -> None:
    """Discord resets the token of a bot that uses up its day's logins, as one restarted in a loop would."""
    logins = await bot.fetch_session_start_limits()
    if logins.remaining < _SPARE_LOGINS:
        seconds = logins.reset_after / 1_000
        log.warning("Only %d of the day's logins are left. Connecting in %d s.", logins.remaining, seconds)
        await asyncio.sleep(seconds)


def collect_seldom() -> None:
    """A full collection walks every table in memory while no one is answered, and by default a busy bot
    would make one every second. The young ones stay frequent, which keeps them short. What is loaded by now
    is never garbage, and need not be walked at all."""
    gc.freeze()
    gc.set_threshold(4_000, 0, 1_000)
