"""The bot's process: `python -m benchmarks.loopback.launcher PORT crosshairs|idle`.

It points discord.py at loopback before anything can connect, so the bot needs no hook for that.
"""

import cProfile
import signal
import sys

PROFILE = "bot.prof"


def _point_at(port: int) -> None:
    import yarl
    from discord.gateway import DiscordWebSocket
    from discord.http import Route

    # Webhooks, and so replies, use this same Route.
    Route.BASE = f"http://127.0.0.1:{port}/api/v10"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")


def _profile_between_signals() -> None:
    profile = cProfile.Profile()
    signal.signal(signal.SIGUSR1, lambda *_: profile.enable())
    signal.signal(signal.SIGUSR2, lambda *_: profile.dump_stats(PROFILE))


def main(port: str, bot: str) -> None:
    _point_at(int(port))
    _profile_between_signals()
    if bot == "idle":
        from benchmarks.loopback import idle

        idle.main()
    else:
        from bot import cli

        cli.main(["run"])


if __name__ == "__main__":
    main(*sys.argv[1:])
