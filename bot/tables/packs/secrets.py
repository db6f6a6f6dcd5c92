"""The features that a pack keeps from players: those that it marks private, and that not every ship has."""

from collections.abc import Iterator, Set
from typing import Any

from bot.rules.names import key_of
from bot.rules.packs.definitions import Definition
from bot.rules.packs.pack import DEFINED, Features
from bot.rules.packs.ruleset import Ruleset, core_rules, ruleset_of
from bot.rules.packs.vocabulary import Kind
from bot.rules.ships.ship import Ship
from bot.tables.packs.choosing import packs_here
from bot.tables.packs.lookup import in_force
from bot.tables.table import Caller
from bot.tables.tables import Tables

_COMMON: tuple[Kind, ...] = ("gambit", "action", "reaction", "rule")


def secrets_of(pack: Features) -> Iterator[tuple[Kind, str]]:
    """Each one's kind and key."""
    for kind in DEFINED:
        for name, definition in getattr(pack, kind).items():
            is_rare = kind not in _COMMON or not definition.everyone
            if definition.private and is_rare and key_of(name) not in core_rules().features[kind]:
                yield kind, key_of(name)


def _without_secrets(ruleset: Ruleset, held: Set[str]) -> Ruleset:
    """The keys that are `held` are no secret to their holder."""
    secrets = ruleset.remembered(
        "secrets", lambda: [each for pack in ruleset.packs for each in secrets_of(pack)]
    )
    removals: dict[str, Any] = {}
    for kind, key in secrets:
        if key not in held:
            removals.setdefault(kind, {})[key] = Definition.model_construct(remove=True)
    if not removals:
        return ruleset
    known = ruleset_of(ruleset.gambit_setting, (*ruleset.packs, Features.model_construct(None, **removals)))
    return known.with_own(ruleset.own) if ruleset.own else known


def _held_by(ship: Ship, ruleset: Ruleset) -> set[str]:
    holdings = [
        ruleset.of_sheet(ship.sheet),
        *(ruleset.of_character(member.features) for member in ship.crew),
        *map(ruleset.of_effect, ship.effects),
    ]
    traits = {key for weapon in ship.sheet.weapons for key in weapon.traits}
    return traits.union(*(each.named for each in holdings))


async def known_rules(tables: Tables, caller: Caller, ship: Ship | None = None) -> Ruleset:
    """The channel's, with those of a ship that the caller may read. To list and explain, never to play by."""
    table = await tables.running(caller.channel)
    ruleset = table.encounter.ruleset if table else ruleset_of("default", await packs_here(tables, caller))
    if ship and ship.sheet.features:
        ruleset = ruleset.with_own(ship.sheet.features)
    if not ruleset.packs or (await in_force(tables, caller)).is_gm:
        return ruleset
    return _without_secrets(ruleset, _held_by(ship, ruleset) if ship else set())
