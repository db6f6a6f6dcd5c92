"""Finding a pack by name. A name is its owner's alone, so nobody can take one that a GM uses."""

from collections import Counter
from dataclasses import dataclass

from bot.rules.names import fold, matches, pick
from bot.rules.packs.pack import BUILT_IN, builtin
from bot.rules.permissions import Act, Role
from bot.store import packs
from bot.store.packs import Chosen, PackRow
from bot.tables.table import Caller
from bot.tables.tables import Tables


@dataclass(frozen=True, slots=True)
class FoundPack:
    label: str
    """Its name, with a number where that alone would mean another."""
    finder: int
    row: PackRow | None = None
    """None for a built-in one."""

    @property
    def chosen(self) -> Chosen:
        return self.row.chosen if self.row else Chosen(name=self.label)

    @property
    def features(self) -> int:
        return self.row.features if self.row else len(list(builtin(self.label).entries()))

    @property
    def roles(self) -> set[Role]:
        return {"owner"} if self.row and self.row.owner == self.finder else set()

    @property
    def is_open(self) -> bool:
        """The finder may know all of it."""
        return not (self.row and self.row.has_secrets) or Act.READ_PACK.allows(self.roles)

    def require_open(self) -> None:
        if not self.is_open:
            Act.READ_PACK.require(self.roles, pack=self.label)


async def every_pack(tables: Tables, caller: Caller) -> list[FoundPack]:
    """The caller's own, the built-in ones, and then the rest of the server's."""
    rows, user = await packs.in_server(tables.database, caller.guild), caller.user
    found = [FoundPack(row.name, user, row) for row in rows if row.owner == user]
    found += [FoundPack(name, user) for name in BUILT_IN]
    nearer, counts = _by_label(found), Counter(fold(row.name) for row in rows)
    for row in rows:
        if row.owner != user:
            is_taken = counts[fold(row.name)] > 1 or matches(row.name, nearer)
            found.append(FoundPack(f"{row.name} #{row.id}" if is_taken else row.name, user, row))
    return found


def _by_label(found: list[FoundPack]) -> list[tuple[str, FoundPack]]:
    return [(each.label, each) for each in found]


def named(typed: str, found: list[FoundPack]) -> FoundPack:
    """Someone else's is meant only where none of the finder's own, or the built-in ones, answers."""
    nearer = _by_label([each for each in found if each.roles or not each.row])
    return pick(typed, matches(typed, nearer) or _by_label(found), "pack")


async def find(tables: Tables, caller: Caller, typed: str) -> FoundPack:
    return named(typed, await every_pack(tables, caller))
