"""The named figures that amounts and conditions can use. What is true or false is 1 or 0."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple, get_args

from bot.rules.features import counters, groups
from bot.rules.names import key_of
from bot.rules.ships.skills import Personal
from bot.rules.ships.weapons import Category, Weapon
from bot.rules.terms import ABILITIES, DAMAGED, FRAMES, MAJOR_DAMAGE, STANDS_FOR, Ability, Armor, Seat

if TYPE_CHECKING:
    from bot.rules.features.context import Context
    from bot.rules.ships.ship import ThisRound

Reader = Callable[["Context"], int]

FACTS = (
    "landed",
    "critical",
    "saved",
    "for half",
    "hostile",
    "advantage",
    "disadvantage",
    "both dice",
    "worked",
    "spared",
    "at 0 hull",
    "lowest face",
    "highest face",
)
"""What can be true of the shot, the roll or the damage at hand."""


class NamedFigure(NamedTuple):
    read: Reader
    public: bool = False
    """Anyone can see it, so a pack may ask it of a target, and a DC that uses it is shown."""
    label: str = ""
    """Its name in a sum."""


def _public(readers: dict[str, Reader]) -> dict[str, NamedFigure]:
    return {key: NamedFigure(read, public=True) for key, read in readers.items()}


def _secret(readers: dict[str, Reader]) -> dict[str, NamedFigure]:
    return {key: NamedFigure(read) for key, read in readers.items()}


def _constant(value: int) -> Reader:
    return lambda at: value


def _modifier(ability: Ability) -> Reader:
    return lambda at: at.ship.sheet.modifiers[ability]


def _score(ability: Ability) -> Reader:
    return lambda at: at.ship.sheet.abilities[ability]


def _is_category(category: str) -> Reader:
    return lambda at: at.weapon is not None and at.weapon.category == category


def _has_armor(armor: str) -> Reader:
    return lambda at: at.ship.sheet.armor == armor


def _own(key: Personal) -> Reader:
    return lambda at: (at.member or at.ship.pilot).modifiers.get(key, 0)


def in_cause(tag: str) -> Reader:
    return lambda at: at.cause is not None and tag in at.cause.tags


def _has_crosshairs(at: "Context") -> bool:
    if (target := at.target) is None:
        return False
    ended = at.cause.crosshairs if at.cause else ()
    return target.id in at.ship.crosshairs or (at.ship.id, target.id) in ended


def _has_marked(at: "Context") -> bool:
    if (target := at.target) is None:
        return False
    return target.id == at.ship.mark or (at.cause is not None and (at.ship.id, target.id) in at.cause.marks)


def _is_close(at: "Context") -> bool:
    """Where nobody contests position, the table judges it."""
    contests = at.ship.kind == "full" and at.encounter.rules.gambits != "off"
    return not contests or (at.target is not None and at.target.id in at.ship.crosshairs)


def _is_hidden(at: "Context") -> bool:
    return at.ship.hidden is not None or (at.cause is not None and at.cause.unseen == at.ship.id)


def _so_far(at: "Context") -> "ThisRound":
    """A shot's modifiers see the round as its odds did, without it. A feature that it sets off counts it."""
    cause = at.cause
    if cause and cause.before and at.weighs_its_shot:
        return cause.before
    return at.ship.this_round


def _actions_left(at: "Context") -> int:
    acted = _so_far(at).acted
    return len([member for member in at.ship.crew if member.place not in acted])


def _is_twin(at: "Context") -> bool:
    """The weapon at hand is of the same make as the one that fired last."""
    fired, weapon = _so_far(at).fired, at.weapon
    last = at.ship.sheet.fitted.get(fired[-1]) if fired else None
    return bool(weapon and last) and _make(weapon) == _make(last)


def _make(weapon: Weapon | None) -> object:
    return weapon and (weapon.damage, weapon.damage_type, weapon.properties)


def _sustains(at: "Context") -> bool:
    ships = at.encounter.ships.values()
    return any(effect.source == at.ship.id for ship in ships for effect in ship.effects)


def _marks_an_ally(at: "Context") -> bool:
    marked = at.encounter.ships.get(getattr(at.target, "mark", None) or 0)
    return marked is not None and groups.is_among(at, marked, "allies")


def _hiding_places(at: "Context") -> int:
    seen_to_hide = [each for each in at.encounter.ships.values() if each.hidden and each.hidden.place_known]
    return sum(each.status == "fighting" and each.side != at.ship.side for each in seen_to_hide)


def _is_seat(seat: str) -> Reader:
    return lambda at: at.member is not None and at.member.seat == seat


def _abilities() -> dict[str, NamedFigure]:
    figures = {
        key: NamedFigure(_modifier(ability), public=True, label=key.title())
        for key, ability in STANDS_FOR.items()
    }
    for ability, name in ABILITIES.items():
        for key in (ability, name.lower()):
            figures[key] = NamedFigure(_modifier(ability), ability in STANDS_FOR.values(), name)
            figures[f"{key} score"] = NamedFigure(_score(ability))
    return figures


_SEEN: dict[str, Reader] = {
    "size": lambda at: at.ship.sheet.frame.rank,
    "crosshairs": _has_crosshairs,
    "marked": _has_marked,
    "shields up": lambda at: at.shields_up,
    "intact": lambda at: at.ship.condition.hull_lost == 0,
    "below half": lambda at: 2 * at.ship.hull < at.ship.sheet.max_hull,
    "below quarter": lambda at: 4 * at.ship.hull < at.ship.sheet.max_hull,
    "disabled": lambda at: at.ship.status == "disabled",
    "down": lambda at: at.ship.hull == 0,
    "hidden": _is_hidden,
    "held": lambda at: at.is_held,
    "boarded": lambda at: any(each.target == at.ship.id for each in at.encounter.boardings.values()),
    "boarders": lambda at: len(sent.boarders) if (sent := at.encounter.boardings.get(at.ship.id)) else 0,
    "pursuer": lambda at: at.pursuer is None or at.pursuer is at.target,
    "ally marked": _marks_an_ally,
    "minor": lambda at: at.ship.kind == "minor",
    "obstacle": _constant(0),
    "players": lambda at: at.ship.aboard.has_player,
    "has acted": lambda at: at.ship.this_round.had_turn,
    "shots fired": lambda at: len(_so_far(at).fired),
    "systems damaged": lambda at: len(at.ship.condition.systems),
    "allies": lambda at: len(at.group("allies")),
    "enemies": lambda at: len(at.group("enemies")),
    "markers": lambda at: len(at.group("markers")),
    "round": lambda at: at.encounter.round,
    "obstacles": lambda at: len(at.encounter.obstacles),
    "hiding places": _hiding_places,
    "chosen system": lambda at: at.ship.condition.systems.get(at.system, 0),
    "amount": lambda at: at.amount,
    "gambits": lambda at: at.encounter.rules.gambits != "off",
    "close": _is_close,
    "wingmates": lambda at: len(groups.wingmates(at)),
    "sustaining": _sustains,
    "natural": lambda at: at.cause.natural if at.cause else 0,
    **{fact: in_cause(fact) for fact in FACTS},
    **{size: _constant(frame.rank) for size, frame in FRAMES.items()},
    "damaged": _constant(DAMAGED),
    "major": _constant(MAJOR_DAMAGE),
}

_ON_THE_SHEET: dict[str, Reader] = {
    "tier": lambda at: at.ship.sheet.tier,
    "hull": lambda at: at.ship.hull,
    "max hull": lambda at: at.ship.sheet.max_hull,
    "hull lost": lambda at: at.ship.condition.hull_lost,
    "hull dice": lambda at: counters.as_read(at, "hull dice"),
    "max hull dice": lambda at: at.ship.sheet.hit_dice,
    "power die": lambda at: 2 + 2 * at.ship.sheet.tier if at.ship.sheet.tier else 1,
    **{f"{armor} armor": _has_armor(armor) for armor in get_args(Armor)},
    "shields": lambda at: at.ship.shields,
    "max shields": lambda at: at.ship.sheet.max_shields,
    "shields lost": lambda at: at.ship.condition.shields_lost,
    "shield dice": lambda at: counters.as_read(at, "shield dice"),
    "defense": lambda at: at.ship.sheet.base_defense,
    "regeneration": lambda at: at.ship.sheet.regeneration,
    "flat dex save": lambda at: at.ship.sheet.bonuses.get("dex save", 0),
    "four numbers": lambda at: at.ship.sheet.is_plain,
    "crew": lambda at: len(at.ship.crew),
    "actions left": _actions_left,
    "actions left after": lambda at: _actions_left(at) - at.actions_spent,
    "shots left": lambda at: max(0, min(at.ship.sheet.shots, len(at.ship.sheet.weapons)) - _so_far(at).shots),
    "primary weapons left": lambda at: sum(
        weapon.category == "primary" and id_ not in _so_far(at).fired
        for id_, weapon in at.ship.sheet.fitted.items()
    ),
    "proficiency": lambda at: (at.member or at.ship.pilot).bonus,
    "rank": lambda at: (at.member or at.ship.pilot).rank,
    "acted": lambda at: at.member is not None and at.member.place in _so_far(at).acted,
    "bonus acted": lambda at: at.member is not None and at.member.place in at.ship.this_round.bonus_acted,
    **{f"own {key_of(key)}": _own(key) for key in get_args(Personal)},
    "overflow": lambda at: at.cause.overflow if at.cause else 0,
    "ammunition": lambda at: at.cause.ammunition if at.cause else 1,
    **{seat: _is_seat(seat) for seat in get_args(Seat)},
    **{category: _is_category(category) for category in get_args(Category)},
    "ordnance": lambda at: at.weapon is not None and at.weapon.is_ordnance,
    "twin": _is_twin,
    # The property's own name is taken by the ability.
    "constitution needed": lambda at: at.weapon.traits.get("constitution", 0) if at.weapon else 0,
    "n": lambda at: at.n,
}

FIGURES: dict[str, NamedFigure] = _public(_SEEN) | _secret(_ON_THE_SHEET) | _abilities()

FIXED = frozenset(
    (
        *("size", "tier", "max hull", "max shields", "four numbers", "crew", "ordnance", "damaged", "major"),
        *("max hull dice", "power die", "defense", "regeneration", "flat dex save", "constitution needed"),
        *(f"{armor} armor" for armor in get_args(Armor)),
        *get_args(Category),
        *FRAMES,
        *_abilities(),
    )
)
"""These follow from the sheet, the weapon at hand and the size of the crew, and from nothing else."""

DICE_FIGURES = (
    "hull die",
    "shield die",
    "weapon die",
    "weapon dice",
    "hull dice pool",
    "same die",
    "ram damage",
)
"""These stand for dice, and so can only be added."""
