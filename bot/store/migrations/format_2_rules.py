"""The second format's rules: weapons by id, effects that are features, and no user's id in a snapshot."""

import json
import logging
import re
import sqlite3
import zlib
from collections.abc import Callable
from functools import partial
from typing import Any

log = logging.getLogger(__name__)

_Json = dict[str, Any]
# What damaged JSON can raise. Such a record is left as it is, and must not keep the rest from opening.
_DAMAGE = (ValueError, LookupError, TypeError, AttributeError, zlib.error)

# Each effect of the first format's rules, by its name and what it touched, and the feature that it now is.
_FEATURES = {
    ("Maintain", "contest"): "gambit:maintain",
    ("Ready Fire", "attack roll"): "gambit:ready fire",
    ("Defensive Maneuver", "defense"): "gambit:defensive maneuver",
    ("Displasive Maneuver", "contest"): "gambit:displasive maneuver",
    ("Evasive Maneuver", "save"): "gambit:evasive maneuver",
    ("Gain Traction", ""): "gain traction",
    ("Escape", ""): "escape",
    ("Forfeits the next contest", "contest"): "forfeit",
    ("Boost engines", "contest"): "action:boost engines",
    ("Boost weapons", "damage"): "action:boost weapons",
    ("Interference", "check attack"): "interference",
    ("Lock", "attack"): "action:lock",
    ("Ionized", "attack check"): "ionized",
}
# The GM could give one of those names to an effect of their own, which then has other figures.
_USUAL_BONUS = {"Defensive Maneuver": 2, "Boost engines": 2}
_USUAL_ADVANTAGE = ("Maintain", "Ready Fire", "Evasive Maneuver", "Boost weapons", "Lock")
_USUAL_DISADVANTAGE = ("Interference", "Ionized")
_KEPT = ("once", "against", "position_on", "last_round", "until_turn_of", "private")


def _weapon_ids(sheet: _Json) -> dict[str, int]:
    """By the name that the first format knew each by. Its id is its position."""
    names = [weapon["name"] for weapon in sheet.get("weapons", ())]
    taken, seen, ids = {name.casefold() for name in names}, set(), {}
    for id_, name in enumerate(names):
        known_as, number = name, 2
        if name.casefold() in seen:
            while (known_as := f"{name} {number}").casefold() in taken:
                number += 1
            taken.add(known_as.casefold())
        seen.add(name.casefold())
        ids[known_as] = id_
    return ids


def _sheet(sheet: _Json) -> None:
    """The rules read these two from a weapon's name, and now read them from its properties."""
    for weapon in sheet.get("weapons", ()):
        name, properties = weapon["name"].lower(), list(weapon.get("properties", ()))
        is_ordnance = weapon.get("category") in ("tertiary", "quaternary")
        if (
            is_ordnance
            and "cluster" in name
            and not any(re.fullmatch(r"ammo ?\d+", each) for each in properties)
        ):
            properties.append("ammo 12")
        forces_a_save = weapon.get("save") or any(each.startswith(("burst", "rapid")) for each in properties)
        if forces_a_save and re.search("(?<!anti-)(?<!anti )(?:missile|torpedo)", name):
            properties.append("guided")
        if properties:
            weapon["properties"] = properties


def _condition(condition: _Json, ids: dict[str, int]) -> None:
    if fired := condition.get("rounds_fired"):
        condition["rounds_fired"] = {ids[name]: rounds for name, rounds in fired.items() if name in ids}


def _effect(old: _Json) -> _Json:
    name, on = old["name"], old.get("on", [])
    effect = {"name": name} | {key: old[key] for key in _KEPT if key in old}
    edge = (
        "advantage" if name in _USUAL_ADVANTAGE else "disadvantage" if name in _USUAL_DISADVANTAGE else None
    )
    is_usual = old.get("edge") == edge and (
        name == "Displasive Maneuver" or old.get("bonus") == _USUAL_BONUS.get(name)
    )
    if (feature := _FEATURES.get((name, " ".join(on)))) and is_usual and (on or "against" in old):
        return effect | {"feature": feature, "name": "Forfeit" if feature == "forfeit" else name}
    changes = {key: old[key] for key in ("bonus", "edge") if key in old}
    return effect | {
        "definition": {"name": name, "kind": "effect", "modifiers": [{"on": on} | changes] if changes else []}
    }


def _orders(orders: _Json, ids: dict[str, int]) -> None:
    # A weapon that has fired and since been removed still took up a shot.
    orders["fired"] = [ids.get(name, -1) for name in orders.get("fired", ())]
    done = orders.pop("done", [])
    orders["called_shot"] = "called shot" in done
    orders["counters"] = {f"action:{name.lower()}:": 1 for name in done if name != "called shot"}
    if boosts := sum(name.startswith("Boost") for name in done):
        orders["counters"]["boosts"] = boosts


def _snapshot(encounter: _Json, sheets: dict[str, _Json]) -> None:
    ships = encounter.get("ships", {})
    for ship in (*ships.values(), *encounter.get("lurkers", {}).values()):
        ids = _weapon_ids(sheets[ship["sheet"]])
        _condition(ship.get("condition", {}), ids)
        _orders(ship.get("orders", {}), ids)
        ship["effects"] = [_effect(effect) for effect in ship.get("effects", ())]
    for choice in encounter.get("choices", ()):
        weapon, volley = choice.pop("weapon", None), choice.pop("barrage", None)
        choice["kind"] = "critical" if weapon else "escape"
        if weapon:
            ship = ships[str(choice["ship"])]
            choice |= {"weapon": ship["orders"]["fired"][-1], "mode": "normal"}
        if volley:
            by = {"ship": choice["ship"], "place": choice["place"], "gm": volley["by"].get("gm", False)}
            status = ships[str(choice["target"])].get("status", "fighting")
            encounter["volley"] = volley | {"by": by, "target": choice["target"], "target_status": status}


def _changed(stored: str | bytes, change: Callable[[_Json], None]) -> str:
    record = json.loads(stored)
    change(record)
    return json.dumps(record, ensure_ascii=False, separators=(",", ":"))


def _convert_ships(connection: sqlite3.Connection) -> None:
    for id_, sheet, condition in connection.execute("SELECT id, sheet, condition FROM ships").fetchall():
        try:
            ids = _weapon_ids(json.loads(sheet))
            row = _changed(sheet, _sheet), _changed(condition, partial(_condition, ids=ids)), id_
        except _DAMAGE:
            log.exception("Ship %d cannot be read, and is left as it was", id_)
        else:
            connection.execute("UPDATE ships SET sheet = ?, condition = ? WHERE id = ?", row)


def _convert_encounter(connection: sqlite3.Connection, encounter: int) -> None:
    """A sheet keeps its revision, by which the snapshots know it."""
    rows = connection.execute(
        "SELECT revision, sheet FROM sheets WHERE encounter = ?", (encounter,)
    ).fetchall()
    sheets = {revision: json.loads(sheet) for revision, sheet in rows}
    connection.executemany(
        "UPDATE sheets SET sheet = ? WHERE encounter = ? AND revision = ?",
        [(_changed(sheet, _sheet), encounter, revision) for revision, sheet in rows],
    )

    def replay(record: _Json) -> None:
        if record["tag"] == "add ship":
            _condition(record["move"].get("condition", {}), _weapon_ids(sheets[record["move"]["sheet"]]))

    steps = "SELECT rowid, snapshot, replay FROM steps WHERE encounter = ? AND snapshot IS NOT NULL"
    for rowid, snapshot, replayed in connection.execute(steps, (encounter,)).fetchall():
        try:
            converted = _changed(zlib.decompress(snapshot), lambda record: _snapshot(record, sheets))
            row = zlib.compress(converted.encode(), 1), replayed and _changed(replayed, replay), rowid
        except _DAMAGE:
            log.exception("A step of encounter %d cannot be read, and is left as it was", encounter)
        else:
            connection.execute("UPDATE steps SET snapshot = ?, replay = ?, format = 2 WHERE rowid = ?", row)


def _convert_encounters(connection: sqlite3.Connection) -> None:
    for (encounter,) in connection.execute("SELECT id FROM encounters").fetchall():
        try:
            _convert_encounter(connection, encounter)
        except _DAMAGE:
            log.exception("Encounter %d cannot be read, and is left as it was", encounter)


STEPS = (_convert_ships, _convert_encounters)
