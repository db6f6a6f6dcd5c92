"""Putting data as people type it into the spelling that the models use.

The models' own annotations say what is wanted where, so a new field needs nothing here. A value that
cannot be respelled is passed on as it is, for validation to name.
"""

import re
from collections.abc import Collection, Iterable, Mapping
from functools import cache, lru_cache
from itertools import filterfalse, islice
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from pydantic import BaseModel

from bot.imports.faults import Faults, Place, quoted
from bot.imports.properties import BOOK_PROPERTIES
from bot.rules.names import fold, nearest
from bot.rules.packs.pack import MAX_FEATURES
from bot.rules.ships.sheet import MAX_MODIFICATIONS, Sheet
from bot.rules.terms import ABILITIES, STANDS_FOR, modifier
from bot.rules.text import MAX_NAME, listed, one_line

# Longer than any list or table may be, so what is cut here is still refused, and quickly.
_MOST_ENTRIES = max(MAX_MODIFICATIONS, MAX_FEATURES) + 1
MODIFIERS = range(modifier(1), modifier(30) + 1)
_FEW_KEYS = 20
_MISSPELT = 70
"""In points of likeness, out of 100. A key that is further off means something else."""
_SCORES = ((), ("abilities",))
"""The places where an ability's name is a ship's score."""
_KEPT_BY_THE_BOT = ("place", "weapon_ids", "next_weapon_id", "raised")
# Their entries can have commas in them, so a line of them cannot be split.
_NEVER_SPLIT = ("modifications", "features", "includes", "aliases", "needs", "warns", "unless")
_SYNONYMS = {name.lower(): ability for ability, name in ABILITIES.items()} | {
    "armour": "armor",
    "defence": "defense",
    "expertise": "expert",
    "manoeuvring": "maneuvering",
    "manoeuvre": "maneuver",
}
_BONUS_SYNONYMS = {
    **{f"{name}save": f"{ability}save" for name, ability in STANDS_FOR.items()},
    **dict.fromkeys(("speedroll", "speedrolls"), "speed"),
    **dict.fromkeys(("attacks", "attackroll", "attackrolls"), "attack"),
}
# What other games and sheets call a key. Most are nearer in spelling to a key that means something else.
_OTHER_NAMES = {
    "defense": ("ac", "armor class"),
    "hull": ("hp", "hit points", "health", "hull points", "hull hp"),
    "shields": ("sp", "shield points", "shield hp", "shield hit points", "temp hp"),
    "armor": ("armor type",),
    "shield": ("shield type", "shield generator"),
    "tier": ("level",),
    "abilities": ("ability scores", "scores", "stats"),
    "saves": ("saving throws",),
    "proficiency": ("prof", "proficiency bonus"),
    "modifications": ("mods",),
    "damage": ("dmg", "damage dice"),
    "seat": ("role", "station"),
    "damage_reduction": ("dr",),
    "to_hit": ("attack modifier",),
    "needs": ("if", "need", "requires"),
    "says": ("description", "text"),
    "when": ("trigger",),
    "modifiers": ("modifier",),
    "gives": ("give", "grants"),
    "does": ("outcomes",),
    "failure": ("fail", "on failure"),
    "success": ("on success",),
    "becomes": ("set",),
    "mend": ("heal",),
    "rounds": ("duration",),
    "versus": ("vs",),
    "property": ("properties", "weapon property"),
    **{
        kind: (f"{kind}s",)
        for kind in (
            "gambit",
            "action",
            "reaction",
            "rule",
            "modification",
            "feat",
            "effect",
            "system",
            "counter",
        )
    },
}
_KEY_NAMED = {name: key for key, names in _OTHER_NAMES.items() for name in names} | {
    phrase: key
    for key in ("hull", "shields")
    for name in (key, *_OTHER_NAMES[key])
    for phrase in (f"max {name}", f"maximum {name}", f"{name} max")
}
_TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
# "1.000" is left out: it is one to some people and a thousand to others.
_WHOLE_NUMBER = re.compile(r"([+-]?\d{1,18})(?:\.00?)?")


@lru_cache(maxsize=1024)
def _essence(word: str) -> str:
    """The form in which 'Quick Charge', 'quick-charge' and 'quickCharge' are one word."""
    essence = "".join(_SYNONYMS.get(part, part) for part in re.split(r"[\s'_\-‐–]+", fold(word)))
    return _BONUS_SYNONYMS.get(essence, essence)


def spelled(word: object, vocabulary: Iterable[str]) -> str | None:
    """The word of the vocabulary that this is, however it was typed."""
    if not isinstance(word, str) or len(word) > MAX_NAME:
        return None
    essence = _essence(word)
    return next((known for known in vocabulary if _essence(known) == essence), None)


@cache
def file_keys(model: type[BaseModel]) -> dict[str, Any]:
    """Less those that are the bot's own record, and no key of a file."""
    hints = get_type_hints(model, include_extras=True)
    return {name: hints[name] for name in model.model_fields if name not in _KEPT_BY_THE_BOT}


def _key(typed: object, keys: Collection[str]) -> str | None:
    if key := spelled(typed, keys):
        return key
    other = spelled(typed, (name for name, key in _KEY_NAMED.items() if key in keys))
    return _KEY_NAMED[other] if other else None


def _keys_within(wanted: Any) -> Collection[str]:
    origin, parts = get_origin(wanted), get_args(wanted)
    if origin in (Annotated, Union, UnionType, tuple):
        return _keys_within(parts[0])
    if origin is dict:
        return get_args(parts[0]) if get_origin(parts[0]) is Literal else ()
    return file_keys(wanted) if origin is None and issubclass(wanted, BaseModel) else ()


def _unknown_key(key: str, known: Mapping[str, Any], place: Place) -> str:
    if (
        place
        and place[0] in ("weapons", "crew", "abilities", "skills", "bonuses")
        and _key(key, (*Sheet.model_fields, *STANDS_FOR))
    ):
        return "this key belongs to the ship itself. Move it to the top of the file"
    if fold(key) == "penalty" and "bonus" in known:
        return "there is no such key. Write a bonus below 0, as in bonus = -1"
    if "damage_type" in known and "properties" in known:
        if spelled(key, ("count", "quantity", "qty", "number")):
            return "there is no such key. List the weapon once for each that is fitted"
        if spelled(key, (*BOOK_PROPERTIES, "ammunition")):
            return 'this is one of its properties, as in properties = ["ammo 6", "guided"]'
    if "sheet" in known and _key(key, file_keys(Sheet)):
        return "this key belongs under sheet, as in sheet = { hull = 40 }. Wounds go under figures"
    if plural := spelled(f"{key}s", known):
        return f"there is no such key. The nearest is “{plural}”"
    # Nearly every table has a name, so that one points nowhere.
    holders = [each for each in known if fold(key) != "name" and _key(key, _keys_within(known[each]))]
    if holders:
        return f"this key belongs under {listed(holders, 'or')}"
    if near := nearest(key[:MAX_NAME], known, limit=1, least=_MISSPELT):
        return f"there is no such key. The nearest is “{near[0]}”"
    hint = f"The keys here are {listed(known)}" if len(known) <= _FEW_KEYS else "Move it, or remove it"
    return f"there is no such key. {hint}"


def _is_blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


def _taken_for_a_score(value: object) -> str | None:
    """Two scores have each modifier, and which it is shows once something raises it."""
    number = _respell_scalar(value, int)
    if type(number) is not int or number not in MODIFIERS or (number > 0 and "+" not in fold(str(value))):
        return None
    scores = (str(score) for score in range(1, 31) if modifier(score) == number)
    return f"{quoted(value)} is a modifier. Give the score, which for {number:+} is {listed(scores, 'or')}"


def respell_table(
    table: Mapping[Any, object], wanted: Mapping[str, Any], place: Place, faults: Faults
) -> dict[str, Any]:
    """The table under the `wanted` keys. A null or blank value is the same as one left out."""
    respelled: dict[str, Any] = {}
    typed_as: dict[str, object] = {}
    for typed, value in list(table.items())[:_MOST_ENTRIES]:
        key = _key(typed, wanted)
        if key is None:
            faults[*place, str(typed)] = _unknown_key(str(typed), wanted, place)
        elif key in typed_as:
            faults[*place, key] = (
                f"this is given twice, as {quoted(typed_as[key])} and {quoted(typed)}. Keep one"
            )
        elif key in ABILITIES and place in _SCORES and (mistaken := _taken_for_a_score(value)):
            faults[*place, key] = mistaken
        elif not _is_blank(value):
            typed_as[key] = typed
            respelled[key] = _respell(value, wanted[key], (*place, key), faults)
    return respelled


def _respell_list(value: object, wanted: Any, place: Place, faults: Faults) -> object:
    if isinstance(value, str) and place[-1] not in _NEVER_SPLIT:
        value = [entry.strip() for entry in re.split("[;,]", value) if entry.strip()]
    elif place[0] not in Sheet.model_fields.keys() - {"features"} and not isinstance(value, list | tuple):
        # In a feature, a list of one may go without its brackets.
        value = [value]
    elif place in (("weapons",), ("crew",)) and isinstance(value, Mapping):
        value = [value]
    if not isinstance(value, list | tuple):
        return value
    if place == ("saves",) and len(value) > len(ABILITIES):
        faults[place] = f"there are too many. The most is {len(ABILITIES)}"
    entries = enumerate(islice(filterfalse(_is_blank, value), _MOST_ENTRIES))
    return tuple(_respell(entry, wanted, (*place, index), faults) for index, entry in entries)


def _respell_word(value: object, vocabulary: tuple[str, ...]) -> object:
    if vocabulary == tuple(ABILITIES) and (name := spelled(value, STANDS_FOR)):
        return STANDS_FOR[name]
    return spelled(value, vocabulary) or value


def _respell_scalar(value: object, wanted: type) -> object:
    if type(value) not in (str, int, float) or (isinstance(value, int) and value.bit_length() > 64):
        return value
    text = one_line(str(value))
    if wanted is bool:
        return _TRUTHS.get(text.lower(), value)
    if wanted is int:
        number = _WHOLE_NUMBER.fullmatch(text.replace("−", "-"))
        return int(number[1]) if number else value
    return value if wanted is float else text


def _respell(value: object, wanted: Any, place: Place, faults: Faults) -> object:
    origin, parts = get_origin(wanted), get_args(wanted)
    if origin in (Annotated, Union, UnionType):
        optional_word = NoneType in parts and get_origin(parts[0]) is Literal
        return (
            None if optional_word and spelled(value, ["none"]) else _respell(value, parts[0], place, faults)
        )
    if wanted is Sheet:
        # A sheet within another file is read by itself, as it has keys that are no fields.
        return value
    if origin is Literal:
        return _respell_word(value, parts)
    if origin is tuple:
        return _respell_list(value, parts[0], place, faults)
    if origin is dict and get_origin(parts[0]) is not Literal:
        if isinstance(value, list) and _keys_within(parts[1]):
            faults[place] = f'put each under its name, as in [{".".join(map(str, place))}."Its name"]'
        entries = islice(value.items(), _MOST_ENTRIES) if isinstance(value, Mapping) else None
        return (
            value
            if entries is None
            else {name: _respell(entry, parts[1], (*place, name), faults) for name, entry in entries}
        )
    if origin is dict:
        keys = dict.fromkeys(get_args(parts[0]), parts[1])
    elif issubclass(wanted, BaseModel):
        keys = file_keys(wanted)
        value = (
            {"name" if "name" in keys and "on" not in keys else next(iter(keys)): value}
            if isinstance(value, str)
            else value
        )
    else:
        return _respell_scalar(value, wanted)
    return respell_table(value, keys, place, faults) if isinstance(value, Mapping) else value
