"""Files at the limits of what users may bring."""

import orjson

from benchmarks.loopback.payloads import Json
from bot.imports.own_features import MAX_OWN_FEATURES
from bot.imports.pack_checks.weight import MAX_IN_MENUS, MAX_PARTS
from bot.rules.packs.pack import MAX_FEATURES
from bot.rules.ships.crew import MAX_CREW, MAX_LEARNED
from bot.rules.ships.sheet import MAX_WEAPONS
from bot.tables.campaigns.file import FORMAT, MAX_ENTRIES, MAX_FIGHTS
from bot.tables.campaigns.joining import MOST_SHIPS


def weapons() -> list[Json]:
    return [{"name": f"Gun {number}", "damage": f"2d8+{number}"} for number in range(MAX_WEAPONS)]


def pack() -> bytes:
    """At once at its limits for menus, triggers, and each kind of modifier that a shot gathers."""
    entries = [
        f'[action."Action {number}"]\nroll = {{ check = "scan", dc = 12 }}\nsuccess = {{ mend = "1d4" }}'
        for number in range(MAX_IN_MENUS)
    ]
    for number in range(MAX_PARTS):
        entries += [
            f'[rule."Bonus {number}"]\nmodifiers = '
            f'{{ on = ["d20", "damage", "defense", "shots"], bonus = 1 }}',
            f'[rule."Trigger {number}"]\nwhen = "turn starts"\ndoes = {{ mend = "1" }}',
        ]
    return "\n".join(['name = "Heavy"', *entries]).encode()


def learned_actions() -> bytes:
    entries = (
        f'[action."Action {number}"]\neveryone = false\ntarget = "enemy"\n'
        f'roll = {{ check = "scan", dc = 12 }}\nsuccess = {{ damage = "{number % 9 + 1}d4", to = "target" }}'
        for number in range(MAX_FEATURES)
    )
    return "\n".join(['name = "Heavy"', *entries]).encode()


def learned_crew() -> list[Json]:
    return [
        {
            "name": f"Hand {hand}",
            "seat": "gunner" if hand else "pilot",
            "features": [f"Action {(10 * hand + each) % MAX_FEATURES}" for each in range(MAX_LEARNED)],
        }
        for hand in range(MAX_CREW)
    ]


def own_features() -> Json:
    """As many as a ship may have, each as long as there is room for, and each reaching every ship."""
    action = {
        "cost": "free",
        "target": "enemies",
        "roll": {"target_save": "dex", "dc": "8 + enemies + allies"},
        "failure": [
            {"damage": "1d4 + enemies", "needs": "enemies + markers > 0"},
            {"worsen": "random"},
            {"damage": "1", "to": "enemies"},
            {"repair": "random", "to": "everyone"},
            {"worsen": "random", "to": "enemies"},
        ],
    }
    return {"action": {f"Action {number}": action for number in range(MAX_OWN_FEATURES)}}


def scenario(ships: int) -> bytes:
    crew = [{"name": f"Hand {hand}", "seat": "gunner" if hand else "pilot"} for hand in range(MAX_CREW)]
    sheet = {"weapons": weapons(), "features": own_features(), "crew": crew}
    fleet = [
        {
            "name": f"Hulk {number}",
            "side": ("Allies", "Enemies")[number % 2],
            "sheet": sheet | {"hull": 900 + number},
        }
        for number in range(ships)
    ]
    return orjson.dumps({"name": "Armada", "ships": fleet})


def campaign(fights: int = MAX_FIGHTS, entries: int = MAX_ENTRIES - 100) -> bytes:
    """With room for a few more entries, so that it can still be exported after a move."""
    time, characters = "2025-01-01T00:00:00Z", [str(number) for number in range(1, 7)]
    fight = {
        "name": "Old",
        "ended": time,
        "report": {
            "outcome": {"result": "victory", "rounds": 1},
            "turning_roll": None,
            "foes": [{"name": f"Foe {number}", "fates": {"destroyed": 2}} for number in range(5)],
            "party": [],
        },
        "scores": {number: {"hits": 1, "shots": 2} for number in characters},
        "said": "Break left.",
        "log": [f"**Hand {number}** fires, and something happens." for number in range(150)],
    }
    entry = {"at": time, "by": "Someone", "lines": ["Something happens. " * 2]}
    return orjson.dumps(
        {
            "campaign_format": FORMAT,
            "name": "Long",
            "ships": [
                {"part": part, "sheet": {"name": f"{part} {number}", "weapons": weapons()}}
                for part, most in MOST_SHIPS.items()
                for number in range(most)
            ],
            "characters": {number: f"Hand {number}" for number in characters},
            "fights": [fight] * fights,
            "journal": [entry] * entries,
        }
    )
