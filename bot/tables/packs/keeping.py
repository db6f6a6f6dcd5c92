"""Importing, exporting and removing a server's packs."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from bot.imports.pack_file import name_fault
from bot.imports.pack_layers import read_among, which_fit
from bot.rules.names import fold
from bot.rules.packs.pack import Pack, builtin_files
from bot.rules.permissions import Act, Role
from bot.rules.refusal import Refusal
from bot.store import campaigns, encounters, packs
from bot.store.database import Statement
from bot.store.packs import Chosen, PackFile, PackRow
from bot.tables.packs import lookup
from bot.tables.packs.choosing import InWorker
from bot.tables.packs.lookup import FoundPack
from bot.tables.packs.secrets import secrets_of
from bot.tables.table import Caller, TableSettings
from bot.tables.tables import Tables

MAX_IN_A_SERVER = 25
MAX_OF_A_MEMBER = 10
"""So that nobody can leave the server's other GMs without room."""


class ImportedPack(NamedTuple):
    pack: Pack
    bases: tuple[Pack, ...]
    replaced: bool
    behind: list[int]
    """The owner's channels that keep the old version, as their other packs do not fit the new one."""


class Removed(NamedTuple):
    name: str
    file: PackFile | None
    """For someone who may read it, so that a slip loses nothing."""
    behind: list[int]


class _Choice(NamedTuple):
    """A GM's table rules, for one channel or for a campaign."""

    settings: TableSettings
    channels: tuple[int, ...]
    save: Callable[..., Statement]


def require_usable(name: str) -> None:
    if fault := name_fault(name):
        raise Refusal(fault)


def pack_row(id_: int, owner: Caller, pack: Pack) -> PackRow:
    return PackRow(
        id=id_,
        guild=owner.guild,
        owner=owner.user,
        name=pack.name,
        revision=pack.revision,
        features=len(list(pack.entries())),
        has_secrets=any(secrets_of(pack)),
    )


def require_room(rows: list[PackRow], user: int) -> None:
    """For another of theirs among the server's."""
    if sum(row.owner == user for row in rows) >= MAX_OF_A_MEMBER:
        raise Refusal(f"One member keeps {MAX_OF_A_MEMBER} packs in a server. Make room with /pack remove.")
    if len(rows) >= MAX_IN_A_SERVER:
        raise Refusal(
            f"A server keeps {MAX_IN_A_SERVER} packs. Make room with /pack remove: a pack's owner can, "
            "and so can a member who can manage the server."
        )


async def keep(tables: Tables, caller: Caller, file: PackFile, in_worker: InWorker) -> ImportedPack:
    """It takes the place of the caller's own pack of that name, and of nobody else's."""
    database, guild = tables.database, caller.guild
    readable = [each for each in await lookup.every_pack(tables, caller) if each.is_open]
    others = [await packs.stored_version(database, guild, each.chosen) for each in readable]
    pack, bases = await in_worker(partial(read_among, file.content, file.name, others))
    async with tables.ships_lock(guild):
        rows = await packs.in_server(database, guild)
        old = next(
            (row for row in rows if (row.owner, fold(row.name)) == (caller.user, fold(pack.name))), None
        )
        if old is None:
            require_room(rows, caller.user)
        row = pack_row(old.id if old else database.new_id("packs"), caller, pack)
        followed, behind = await _follow(tables, row, pack, in_worker)
        await database.write(
            packs.save(row, file),
            packs.add_version(guild, pack),
            *followed,
            packs.drop_unused_versions(guild),
        )
        tables.campaigns.forget(guild)
    return ImportedPack(pack, bases, replaced=old is not None, behind=behind)


async def _follow(
    tables: Tables, row: PackRow, new: Pack | None, in_worker: InWorker
) -> tuple[list[Statement], list[int]]:
    """Its owner's own table rules take the new version, or lose the pack, wherever the rest still fit.

    Any other GM's keep the version that they chose. Gives the statements, and the channels that are left.
    """

    def changed(chosen: tuple[Chosen, ...]) -> tuple[Chosen, ...]:
        return tuple(row.chosen if each.id == row.id else each for each in chosen if new or each.id != row.id)

    async def stored(chosen: Chosen) -> str:
        return (
            new.stored
            if new and chosen.id == row.id
            else await packs.stored_version(tables.database, row.guild, chosen)
        )

    async def affected() -> list[_Choice]:
        found = await _choices_of(tables, row.guild, row.owner)
        return [each for each in found if changed(each.settings.packs) != each.settings.packs]

    stacks = list({changed(each.settings.packs) for each in await affected()})
    job = partial(which_fit, [[await stored(each) for each in stack] for stack in stacks])
    fitting = dict(zip(stacks, await in_worker(job) if any(stacks) else [True] * len(stacks), strict=True))
    statements, behind = [], list[int]()
    # Read anew, as their other table rules may have changed while the worker ran.
    for settings, channels, save in await affected():
        if fitting.get(stack := changed(settings.packs)):
            statements.append(save(settings=settings.model_copy(update={"packs": stack}).model_dump_json()))
        else:
            behind += channels[:1]
    return statements, behind


async def _choices_of(tables: Tables, guild: int, gm: int) -> list[_Choice]:
    own = [
        _Choice(
            TableSettings.model_validate_json(settings),
            (channel,),
            partial(encounters.set_channel_settings, guild=guild, channel=channel, gm=gm),
        )
        for channel, settings in await packs.choices_of_gm(tables.database, guild, gm)
    ]
    return own + [
        _Choice(each.settings, each.channels, partial(campaigns.set_settings, each.id))
        for each in await tables.campaigns.in_server(guild)
        if each.is_run_by(gm)
    ]


async def files_of(tables: Tables, found: FoundPack) -> list[PackFile]:
    found.require_open()
    if found.row is None:
        return [PackFile(name, text.encode()) for name, text in builtin_files(found.label).items()]
    if (file := await packs.file_of(tables.database, found.row.id)) is None:
        raise Refusal(f"{found.label} has just been removed.")
    return [file]


async def remove(
    tables: Tables, caller: Caller, typed: str, in_worker: InWorker, *, manages: bool
) -> Removed:
    """Whoever `manages` the server can, so that nobody can keep it full."""
    async with tables.ships_lock(caller.guild):
        found = await lookup.find(tables, caller, typed)
        if (row := found.row) is None:
            raise Refusal(f"{found.label} is built in, and stays. Choose packs with /encounter settings.")
        manager: set[Role] = {"manager"} if manages else set()
        Act.REMOVE_PACK.require(found.roles | manager, pack=found.label)
        file = await packs.file_of(tables.database, row.id) if found.is_open else None
        # Only its owner's word changes the owner's tables.
        followed, behind = await _follow(tables, row, None, in_worker) if found.roles else ([], [])
        await tables.database.write(packs.drop(row.id), *followed, packs.drop_unused_versions(row.guild))
        tables.campaigns.forget(row.guild)
    return Removed(row.name, file, behind)
