"""Random ships, crews and table rules, with names that are hard on a card."""

from typing import get_args

from bot.imports.stock import stock_ships
from bot.rules.packs.ruleset import core_rules
from bot.rules.ships.sheet import Sheet
from bot.rules.ships.skills import SKILLS
from bot.rules.terms import ABILITIES, TRAININGS, Armor, DamageType, Seat, Shield, Size
from tests.properties.packs import INSTALLED, LEARNED

GM, STRANGER = 1, 9
PLAYERS = (2, 3, 4)

NAMES = ("Kestrel", "Kestrel", "Moth", "Old Tern", "*_{0}_* @everyone", "彗星", "🚀" * 64, "*" * 64)
SIDES = ("Allies", "Enemies", "enemies", "Pirates", "_" * 64)
SYSTEMS = tuple(core_rules().systems)
OWN_SYSTEMS = ("reactor", "life support", "the aft tractor beam bay")
SETTINGS = {
    "gambits": ("default", "default", "default", "strict", "off"),
    "initiative": ("passive", "rolled"),
    "system_effects": ("on", "on", "off"),
    "enemy_stats": ("hidden", "hidden", "open"),
    "autopilot": ("off", "off", "on"),
    "pings": ("on", "on", "off"),
    "deadline": (0, 24, 24),
}
_PROPERTIES = (
    *("ammo 2", "ammo 5", "keen 6", "heavy", "saturate", "constitution 15", "homing"),
    *("rapid 2", "burst 3", "ionizing", "ionizing", "dc 14", "positional", "searing"),
)


def maybe(rng, choices, chance=0.2):
    return rng.choice(choices) if rng.random() < chance else None


def some(rng, choices, most):
    return rng.sample(list(choices), rng.randint(0, most))


def random_settings(rng, count):
    return {name: rng.choice(SETTINGS[name]) for name in rng.sample(list(SETTINGS), count)}


def _weapon(rng):
    properties = some(rng, _PROPERTIES, 2)
    return {
        "name": rng.choice(("Cannon", "Cannon", "Torpedo", "Cluster missile", "~" * 64)),
        "damage": rng.choice(("1d4", "1d8", "2d6+1", "4d10")),
        "damage_type": maybe(rng, get_args(DamageType), 0.4) or rng.choice(("energy", "energy", "ion")),
        "category": rng.choice(("primary", "primary", "secondary", "tertiary")),
        "save": maybe(rng, ("dex", "con")),
        "on_save": rng.choice(("half", "none")),
        "properties": properties + ["auto"] * ("burst 3" in properties and rng.random() < 0.5),
        "system": maybe(rng, (*SYSTEMS, *OWN_SYSTEMS), 0.15),
    }


def random_character(rng):
    return {
        "proficiency": rng.randint(0, 6),
        "rank": rng.randint(0, 3),
        "rerolls": rng.randint(0, 5),
        "modifiers": {"perception": rng.randint(-2, 9)},
        "features": tuple(some(rng, LEARNED, 3)),
        "reactions": {name: rng.choice(("ask", "ask", "ask", "off")) for name in some(rng, LEARNED, 5)},
    }


def _crew(rng):
    seats = ["pilot", *rng.choices(get_args(Seat)[1:], k=rng.randint(0, 3))]
    return [{"name": f"Hand {n}", "seat": seat, **random_character(rng)} for n, seat in enumerate(seats)]


def random_sheet(rng):
    if rng.random() < 0.2:
        return rng.choice(list(stock_ships().values()))
    return Sheet(
        name=rng.choice(NAMES),
        size=rng.choice((*get_args(Size), "small", "medium", "medium")),
        tier=rng.choice((0, 0, 1, 5)),
        armor=rng.choice(get_args(Armor)),
        shield=maybe(rng, get_args(Shield), 0.6) or "none",
        hull=maybe(rng, (1, 12, 60), 0.3),
        abilities={ability: rng.randint(4, 20) for ability in ABILITIES},
        saves=some(rng, ABILITIES, 2),
        skills={skill: rng.choice(TRAININGS) for skill in some(rng, SKILLS, 4)},
        free_gambits=some(rng, core_rules().names("gambit").values(), 2),
        modifications=some(rng, INSTALLED, 3),
        systems=some(rng, OWN_SYSTEMS, 2),
        weapons=[_weapon(rng) for _ in range(rng.choice((0, 1, 2, 2, 3, 4, 4, 14)))],
        crew=_crew(rng) if rng.random() < 0.5 else (),
    )


def random_edit(rng):
    """A few fields of another sheet, to revise one with."""
    other = random_sheet(rng)
    fields = [field for field in Sheet.model_fields if field not in ("weapon_ids", "next_weapon_id")]
    return {field: getattr(other, field) for field in rng.sample(fields, 4)}
