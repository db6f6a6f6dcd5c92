"""Choosing the packs that a table plays by, and finding those in force."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Protocol, TypeVar

from bot.imports.pack_layers import require_fit
from bot.rules.names import fold
from bot.rules.packs.pack import CORE, Features
from bot.rules.refusal import Refusal
from bot.store import packs
from bot.store.packs import Chosen
from bot.tables.packs import lookup
from bot.tables.table import Caller
from bot.tables.tables import Tables

T = TypeVar("T")

MAX_AT_A_TABLE = 5
NONE = "none"


class InWorker(Protocol):
    def __call__(self, job: Callable[[], T]) -> Awaitable[T]: ...


async def choose(tables: Tables, caller: Caller, typed: str, in_worker: InWorker) -> tuple[Chosen, ...]:
    """The newest version of each pack that is named, once they are known to fit together in that order."""
    names = [name for name in map(fold, typed.split(",")) if name]
    if names == [NONE]:
        return ()
    if not names or len(names) > MAX_AT_A_TABLE + (CORE in names):
        raise Refusal(f"Name 1 to {MAX_AT_A_TABLE} packs with commas between them, or none. See /pack list.")
    known, now = await lookup.every_pack(tables, caller), await lookup.in_force(tables, caller)
    chosen: list[Chosen] = []
    # A GM keeps a fellow GM's pack in the list without being able to read its file.
    shared = {each.id: each for each in now.chosen if now.is_gm}
    for found in (lookup.named(name, known) for name in names):
        if found.chosen.id not in shared:
            found.require_open()
        version = found.chosen if found.is_open else shared[found.chosen.id]
        if version in chosen:
            raise Refusal(f"{found.label} is named twice. Name each pack once.")
        if found.label != CORE:
            chosen.append(version)
    if any(each.revision for each in chosen):
        versions = await packs.versions(tables.database, caller.guild, chosen)
        await in_worker(partial(require_fit, [pack.stored for pack in versions]))
    return tuple(chosen)


async def packs_here(tables: Tables, caller: Caller) -> tuple[Features, ...]:
    if table := await tables.running(caller.channel):
        return table.packs
    return await packs.versions(tables.database, caller.guild, (await lookup.in_force(tables, caller)).chosen)
