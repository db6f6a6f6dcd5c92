"""Forking the bot from a process that has imported it, as importing would take most of a test's time.

`python -m tests.load.forking` is that process. It reads one launch a line, and prints each bot's process id.
"""

import asyncio
import json
import os
import sys
from importlib import import_module
from pathlib import Path

from benchmarks.loopback import launcher


class Fork:
    """Stands in for asyncio's process. The bot is not our child, so its exit code comes in a file."""

    def __init__(self, pid, log):
        self.pid, self._exit_file = pid, _exit_file(log)

    @classmethod
    async def start(cls, server, _python, _option, _module, *arguments, cwd, env, stdout, **_):
        launch = {"arguments": arguments, "folder": str(cwd), "environment": env, "log": stdout.name}
        print(json.dumps(launch), file=server.stdin, flush=True)
        return cls(int(server.stdout.readline()), stdout.name)

    @property
    def returncode(self):
        code = self._exit_file.read_text() if self._exit_file.exists() else ""
        return int(code) if code else None

    def send_signal(self, number):
        os.kill(self.pid, number)

    async def wait(self):
        while self.returncode is None:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        return self.returncode


def _exit_file(log):
    return Path(log).with_suffix(".exit")


def _watch(pid, log):
    _, status = os.waitpid(pid, 0)
    _exit_file(log).write_text(str(os.waitstatus_to_exitcode(status)))
    os._exit(0)


def _become_the_bot(arguments, folder, environment, log):
    os.setpgid(0, 0)
    print(os.getpid(), flush=True)
    with Path(log).open("ab") as output:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(output.fileno(), stream.fileno())
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    launcher.main(*arguments)


def _serve():
    for module in ("bot.cli", "bot.serve"):
        import_module(module)
    for launch in map(json.loads, sys.stdin):
        if os.fork() == 0:
            if pid := os.fork():
                _watch(pid, launch["log"])
            _become_the_bot(**launch)
            return


if __name__ == "__main__":
    _serve()
