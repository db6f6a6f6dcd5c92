"""A bot's process, and what it has used. The figures come from /proc, and so need Linux."""

import asyncio
import os
import re
import signal
import sys
from contextlib import suppress
from pathlib import Path
from typing import Self
from uuid import uuid4

_ROOT = Path(__file__).parents[2]
_PATIENCE_SECONDS = 60


class Process:
    def __init__(self, process: asyncio.subprocess.Process, log: Path) -> None:
        self._process = process
        self._log = log

    @classmethod
    async def start(cls, bot: str, port: int, folder: Path, settings: dict[str, str]) -> Self:
        """It runs in `folder`, so that it finds no .env file, and takes none of the caller's settings."""
        inherited = {key: value for key, value in os.environ.items() if not re.match("DISCORD|CROSSH", key)}
        log = folder / f"{uuid4()}.log"
        with log.open("wb") as output:
            process = await asyncio.create_subprocess_exec(
                sys.executable,
                "-m",
                "benchmarks.loopback.launcher",
                str(port),
                bot,
                cwd=folder,
                env=inherited | settings | {"PYTHONPATH": str(_ROOT)},
                stdout=output,
                stderr=output,
                process_group=0,
            )
        return cls(process, log)

    @property
    def output(self) -> str:
        return self._log.read_text()

    @property
    def processor_seconds(self) -> float:
        """Of all its threads, and none of its workers."""
        threads = Path(f"/proc/{self._process.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9

    @property
    def resident_bytes(self) -> int:
        pages = Path(f"/proc/{self._process.pid}/statm").read_text().split()[1]
        return int(pages) * os.sysconf("SC_PAGE_SIZE")

    def send(self, number: signal.Signals) -> None:
        self._process.send_signal(number)

    async def exit_code(self) -> int:
        return await asyncio.wait_for(self._process.wait(), _PATIENCE_SECONDS)

    async def kill(self) -> None:
        """With its workers, as a power cut would."""
        if self._process.returncode is None:
            with suppress(ProcessLookupError):
                self.send(signal.SIGKILL)
                # Python's resource tracker outlasts this one, and removes the semaphores that they leave.
                os.killpg(self._process.pid, signal.SIGTERM)
            await self._process.wait()
