"""Figures, their goals, and the machine that they were measured on."""

import os
import platform
import re
import sqlite3
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple


class Figure(NamedTuple):
    what: str
    figure: str
    goal: str = ""
    met: bool | None = None
    detail: str = ""

    @property
    def cells(self) -> tuple[str, ...]:
        verdict = {True: "met", False: "**missed**", None: ""}[self.met]
        return self.what, self.figure, self.goal, verdict, self.detail


def at_least(what: str, value: float, goal: float, form: str, detail: str = "") -> Figure:
    return Figure(what, form.format(value), f"≥ {form.format(goal)}", value >= goal, detail)


def at_most(what: str, value: float, goal: float, form: str, detail: str = "") -> Figure:
    return Figure(what, form.format(value), f"≤ {form.format(goal)}", value <= goal, detail)


def table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (heads, ["---"] * len(heads), *rows))


def hardware() -> str:
    model = re.search(r"model name\s*: (.+)", Path("/proc/cpuinfo").read_text())
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    return (
        f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores, {memory:.0f} GiB; "
        f"{platform.system()}, Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}; "
        f"load average {os.getloadavg()[1]:.1f} over the last 5 minutes."
    )
