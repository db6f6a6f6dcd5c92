"""Finding a pack by name. A name is its owner's alone, so nobody can take one that a GM uses."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from bot.rules.names import fold, matches, pick
from bot.rules.packs.pack import BUILT_IN, builtin
from bot.rules.permissions import Act, Role
from bot.store import packs
from bot.store.packs import Chosen, PackRow
from bot.tables.table import Caller, TableSettings
from bot.tables.tables import Tables


@dataclass(frozen=True, slots=True)
class FoundPack:
    label: str
    """Its name, with a number where that alone would mean another."""
    finder: int
    row: PackRow | None = None
    """None for a built-in one."""
    is_in_force: bool = False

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


class InForce(NamedTuple):
    chosen: tuple[Chosen, ...] = ()
    is_gm: bool = False
    """The caller is one of those whose choice they are."""


async def in_force(tables: Tables, caller: Caller) -> InForce:
    """The running encounter's. Between encounters: the campaign's, the caller's own or the last GM's.

    A channel that has had no encounter has no GM yet, so there the one choice that has been made counts.
    """
    table = await tables.newest(caller.channel)
    if table and not table.is_over:
        return InForce(table.party.settings.packs, table.allows(Act.SEE_ALL, caller.user))
    if campaign := await tables.campaigns.here(caller):
        return InForce(campaign.settings.packs, campaign.is_run_by(caller.user))
    choices = dict(await packs.choices_in_channel(tables.database, caller.channel))
    others = table.party.gms if table else tuple(choices) if len(choices) == 1 else ()
    for gm in (caller.user, *others):
        if gm in choices:
            return InForce(TableSettings.model_validate_json(choices[gm]).packs, gm == caller.user)
    return InForce()


async def every_pack(tables: Tables, caller: Caller) -> list[FoundPack]:
    """The caller's own, the built-in ones, those in force here, and then the rest of the server's."""
    rows, user = await packs.in_server(tables.database, caller.guild), caller.user
    found = [FoundPack(row.name, user, row) for row in rows if row.owner == user]
    found += [FoundPack(name, user) for name in BUILT_IN]
    chosen = {each.id for each in (await in_force(tables, caller)).chosen}
    for is_in_force in (True, False):
        alike = [row for row in rows if row.owner != user and (row.id in chosen) == is_in_force]
        nearer, counts = _by_label(found), Counter(fold(row.name) for row in alike)
        for row in alike:
            is_taken = counts[fold(row.name)] > 1 or matches(row.name, nearer)
            found.append(FoundPack(f"{row.name} #{row.id}" if is_taken else row.name, user, row, is_in_force))
    return found


def _by_label(found: list[FoundPack]) -> list[tuple[str, FoundPack]]:
    return [(each.label, each) for each in found]


def named(typed: str, found: list[FoundPack]) -> FoundPack:
    """Someone else's is meant only where no nearer one answers."""
    own = _by_label([each for each in found if each.roles or not each.row])
    here = _by_label([each for each in found if each.is_in_force])
    return pick(typed, matches(typed, own) or matches(typed, here) or _by_label(found), "pack")


async def find(tables: Tables, caller: Caller, typed: str) -> FoundPack:
    return named(typed, await every_pack(tables, caller))
