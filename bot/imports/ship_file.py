"""The ship file's schema: from people's data to a sheet, and back."""

import json
import re
from collections.abc import Mapping
from typing import Any, TypeVar

import tomli_w
from pydantic import BaseModel, Field, ValidationError

from bot.imports.catalogue import catalogue_weapon, weapon_names, with_implied_properties
from bot.imports.documents import FileFormat
from bot.imports.faults import Faults, Place, faults_in, quoted, refusal_for
from bot.imports.following import tidied
from bot.imports.modifications import SINGLE, single_named
from bot.imports.own_features import read_own_features
from bot.imports.pack_file import require_shallow
from bot.imports.properties import NUMBERED, properties_in
from bot.imports.spelling import MODIFIERS, file_keys, respell_table, spelled
from bot.rules.names import nearest
from bot.rules.outfitting.deployments import TOP_RANK, every_deployment, ranked, ranks_in, total_rank
from bot.rules.outfitting.fitted import takes_the_place_of
from bot.rules.packs.fittings import installed
from bot.rules.packs.pack import Features
from bot.rules.packs.ruleset import Ruleset, core_rules, ruleset_of
from bot.rules.refusal import Refusal
from bot.rules.ships.crew import Character
from bot.rules.ships.sheet import Sheet
from bot.rules.ships.weapons import Weapon
from bot.rules.terms import ABILITIES, FRAMES, GENERATORS, STANDS_FOR, Size, modifier, score_for
from bot.rules.text import MAX_NAME, listed

Model = TypeVar("Model", bound=BaseModel)


class _ListedCrew(Character):
    """With the one key of a file's crewmember that is no field of a character."""

    deployments: dict[str, int] = Field(default_factory=dict)


_SHEET_KEYS = (
    file_keys(Sheet)
    | dict.fromkeys((*ABILITIES, *STANDS_FOR), int)
    | dict.fromkeys(SINGLE, str)
    | {"crew": tuple[_ListedCrew, ...]}
)


def read_sheet(
    fields: Mapping[str, object], packs: tuple[Features, ...] = (), *, over: Sheet | None = None
) -> Sheet:
    """The sheet that these fields describe, or one refusal that names every faulty one.

    A key or a score that they leave out is that of the sheet which they are laid `over`.
    """
    faults: Faults = {}
    require_shallow(fields)
    ship = _respelled(fields, faults)
    if over and isinstance(ship["abilities"], dict):
        base = _respelled(ship_fields(over), faults)
        if ship.get("shield") == "none":
            base.pop("shields", None)
        ship = base | ship | {"abilities": base["abilities"] | ship["abilities"]}
    _name_mixed_up_keys(ship, faults)
    ruleset = ruleset_of("default", packs)
    _gather_fittings(ship, ruleset, faults)
    for index, member in enumerate(crew if isinstance(crew := ship.get("crew"), tuple) else ()):
        if isinstance(member, dict):
            _gather_deployments(member, ruleset, ("crew", index), faults)
    size: Size = ship["size"] if spelled(ship.get("size"), FRAMES) else "medium"
    if isinstance(weapons := ship.get("weapons"), tuple):
        ship["weapons"] = tuple(
            _weapon(weapon, size, ("weapons", index), faults) if isinstance(weapon, dict) else weapon
            for index, weapon in enumerate(weapons)
        )
    if isinstance(gambits := ship.get("free_gambits"), tuple):
        ship["free_gambits"] = tuple(
            _gambit(name, packs, ("free_gambits", index), faults) for index, name in enumerate(gambits)
        )
    if isinstance(kinds := ship.get("features"), dict):
        ship["features"] = read_own_features(fields, kinds, packs, faults)
    return _validated(Sheet, ship, faults)


def _respelled(fields: Mapping[str, object], faults: Faults) -> dict[str, Any]:
    ship = respell_table(fields, _SHEET_KEYS, (), faults)
    _gather_scores(ship, faults)
    return ship


def read_weapon(fields: Mapping[str, object], size: Size) -> Weapon:
    """One weapon for a ship of this size: from the catalogue, changed from it, or custom."""
    faults: Faults = {}
    weapon = respell_table(fields, file_keys(Weapon), (), faults)
    return _validated(Weapon, _weapon(weapon, size, (), faults), faults)


def _validated(model: type[Model], fields: dict[str, Any], faults: Faults) -> Model:
    try:
        # Strict, because what may be respelled has been: `true` must not now pass for 1.
        valid = model.model_validate(fields, strict=True)
    except ValidationError as error:
        raise refusal_for(faults_in(error) | faults) from None
    if faults:
        raise refusal_for(faults)
    return valid


def _gather_scores(ship: dict[str, Any], faults: Faults) -> None:
    """Moves loose scores, and those that `speed` and `sensors` stand for, under `abilities`."""
    loose = {key: ship.pop(key) for key in (*ABILITIES, *STANDS_FOR) if key in ship}
    if not isinstance(scores := ship.setdefault("abilities", {}), dict):
        return
    for key, value in loose.items():
        if key in ABILITIES and scores.setdefault(key, value) is not value:
            faults[key,] = "this is given under abilities too. Keep one"
    for key, ability in STANDS_FOR.items():
        if (wanted := loose.get(key)) is None:
            continue
        if type(wanted) is not int or wanted not in MODIFIERS:
            faults[key,] = f"{quoted(wanted)} should be a modifier, from {MODIFIERS[0]} to {MODIFIERS[-1]:+}"
        elif (
            type(score := scores.setdefault(ability, score_for(wanted))) is int and modifier(score) != wanted
        ):
            faults[key,] = f"{wanted:+} is not the modifier of {ability} {quoted(score)}. Keep one of the two"


def _gather_fittings(ship: dict[str, Any], ruleset: Ruleset, faults: Faults) -> None:
    """Moves the role, reactor and coupling under `modifications`. The figures have them in already."""
    for category in SINGLE:
        typed, names = ship.pop(category, "none"), ship.get("modifications", ())
        if spelled(typed, ["none"]) or not isinstance(names, tuple):
            continue
        try:
            feature = single_named(category, str(typed)[:MAX_NAME], ruleset)
        except Refusal as refusal:
            faults[category,] = str(refusal).rstrip(".")
            continue
        others = filter(None, (installed(ruleset, name) for name in names if isinstance(name, str)))
        if (rival := next((each for each in others if takes_the_place_of(feature, each)), None)) is None:
            ship["modifications"] = (*names, feature.name)
        elif rival is not feature:
            faults[category,] = f"a ship has one {category}, and modifications lists {rival.name}. Keep one"


def _gather_deployments(member: dict[str, Any], ruleset: Ruleset, place: Place, faults: Faults) -> None:
    """Moves them under `features`. A rank that is left out is their sum."""
    ranks, names, known = member.pop("deployments", {}), member.get("features", ()), every_deployment(ruleset)
    if not isinstance(ranks, dict):
        faults[*place, "deployments"] = "this should be a table of ranks, as in { gunner = 3 }"
    elif isinstance(names, tuple):
        for typed, rank in ranks.items():
            short = spelled(str(typed).lower().removesuffix(" deployment"), known)
            had = ranks_in((name for name in names if isinstance(name, str)), ruleset).values()
            if short is None:
                faults[*place, "deployments", str(typed)] = f"this should be {listed(known, 'or')}"
            elif type(rank) is not int or not 0 <= rank <= TOP_RANK:
                faults[*place, "deployments", typed] = f"{quoted(rank)} should be a rank, 0 to {TOP_RANK}"
            elif any(held.feature is known[short] for held in had):
                faults[*place, "deployments", typed] = "this is given twice. Keep one"
            elif rank:
                member["features"] = names = (*names, ranked(known[short], rank))
        if total := total_rank((name for name in names if isinstance(name, str)), ruleset):
            member.setdefault("rank", total)


def _name_mixed_up_keys(ship: dict[str, Any], faults: Faults) -> None:
    """A make and its figure have names that are easily taken for each other."""
    for make, figure in (("armor", "defense"), ("shield", "shields")):
        if type(number := ship.get(make)) is int or (isinstance(number, str) and number.isdecimal()):
            faults[make,] = f"this is the kind of {make}. Give a number under “{figure}”"
    if kind := spelled(ship.get("shields"), GENERATORS):
        faults["shields",] = f"this is a number of points. Give “{kind}” under “shield”"


def _weapon(weapon: dict[str, Any], size: Size, place: Place, faults: Faults) -> dict[str, Any]:
    if isinstance(entries := weapon.get("properties"), tuple):
        properties: list[object] = []
        for index, entry in enumerate(entries):
            meant = properties_in(entry) if isinstance(entry, str) and len(entry) <= MAX_NAME else [entry]
            if meant is None:
                faults[*place, "properties", index] = (
                    f"{quoted(entry)} cannot be read. Write each property by itself, as in: keen 1; ammo 6"
                )
            properties += meant or ()
        weapon = weapon | {"properties": tuple(properties)}
    weapon = with_implied_properties(_over_catalogue(weapon, size, place, faults))
    words = weapon.get("properties")
    if isinstance(words, tuple):
        for index, word in enumerate(words):
            if word in NUMBERED:
                faults[*place, "properties", index] = f"“{word}” needs its number, as in “{word} 2”"
        if "auto" in words and not any(str(word).startswith(("burst", "rapid")) for word in words):
            faults[place] = "an “auto” weapon needs “burst N” or “rapid N”, or it has no way to fire"
    return weapon


def _over_catalogue(weapon: dict[str, Any], size: Size, place: Place, faults: Faults) -> dict[str, Any]:
    """The weapon's own fields, over those of its namesake in the catalogue."""
    if not isinstance(name := weapon.get("name"), str):
        return weapon
    if (namesake := catalogue_weapon(name, size)) is None:
        if "damage" not in weapon:
            near = listed(nearest(name[:MAX_NAME], weapon_names(size), limit=3), "or")
            faults[*place, "damage"] = (
                f"{quoted(name)} is not in the catalogue. Give its damage, or choose {near}"
            )
        return weapon
    # A weapon with damage of its own is its owner's, down to the spelling of its name.
    return namesake.model_dump() | weapon | {"name": name if "damage" in weapon else namesake.name}


def _gambit(name: object, packs: tuple[Features, ...], place: Place, faults: Faults) -> object:
    known = [gambit.name for gambit in (*core_rules().gambits, *ruleset_of("default", packs).gambits)]
    if (gambit := spelled(name, known)) is None:
        faults[place] = f"{quoted(name)} should be {listed(dict.fromkeys(known), 'or')}"
    return gambit or name


def _weapon_fields(weapon: Weapon, size: Size) -> dict[str, Any]:
    """Only what reading its name would not bring back."""
    if (namesake := catalogue_weapon(weapon.name, size)) is None:
        return weapon.model_dump(mode="json", exclude_defaults=True)
    stated = {"name"} | {key for key in Weapon.model_fields if getattr(weapon, key) != getattr(namesake, key)}
    if weapon.name != namesake.name:
        stated.add("damage")
    fields = weapon.model_dump(mode="json", include=stated)
    return {key: "none" if value is None else value for key, value in fields.items()}


def ship_fields(sheet: Sheet) -> dict[str, Any]:
    """Keys that read back with the same figures. Defaults are left out, but for those often edited."""
    sheet = tidied(sheet)
    always = sheet.model_dump(mode="json", include={"name", "size", "tier", "armor", "shield", "abilities"})
    ship = always | sheet.model_dump(
        mode="json", exclude_defaults=True, exclude={"crew": {"__all__": {"place"}}}
    )
    for key in ("weapon_ids", "next_weapon_id"):
        ship.pop(key, None)
    for member, fields in zip(sheet.crew, ship.get("crew", ()), strict=True):
        if ranks_in(member.features, core_rules()):
            fields["rank"] = member.rank
    if sheet.is_plain:
        del ship["abilities"]
        ship = {"name": sheet.name, "speed": sheet.speed, "sensors": sheet.sensors} | ship
    if sheet.weapons:
        ship["weapons"] = [_weapon_fields(weapon, sheet.size) for weapon in sheet.weapons]
    return ship


def write_ship(sheet: Sheet, format: FileFormat) -> str:
    ship = ship_fields(sheet)
    if format == "json":
        return json.dumps(ship, indent=2, ensure_ascii=False) + "\n"
    # Left to itself, tomli-w packs short entries onto a line each, where they are harder to add to.
    blocks = [f"[[{key}]]\n{_entry(entry)}" for key in ("weapons", "crew") for entry in ship.pop(key, ())]
    return "\n".join([tomli_w.dumps(ship), *blocks])


def _entry(entry: dict[str, Any]) -> str:
    """One weapon or crewmember. Only a crewmember has tables inside."""
    return re.sub(r"\n\[(modifiers|reactions)\]\n", r"\n[crew.\1]\n", tomli_w.dumps(entry))
