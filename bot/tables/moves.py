"""Moves as plain values, by tag and never by class path."""

from collections.abc import Mapping
from typing import Any

from pydantic import TypeAdapter

from bot.rules import attacks, attempts, checks, marks, rounds, rulings, scene, tactical
from bot.rules.sheet import Sheet
from bot.rules.step import Move
from bot.tactics.autopilot import Auto

MOVES: dict[str, type[Move]] = {
    move.tag: move
    for move in (
        *(marks.Engage, tactical.Gambit, attacks.Attack, attacks.Volley, attacks.Critical, attempts.Action),
        *(checks.Check, checks.Contest, rounds.Next, rounds.Settle, rounds.End, Auto),
        *(scene.AddShip, scene.AddObstacle, scene.AddObjective, scene.Setting, scene.Remove, scene.Revise),
        *(rulings.Harm, rulings.Heal, rulings.SetSystem, rulings.Expose, rulings.SetCrosshairs),
        *(rulings.Reveal, rulings.SetInitiative, rulings.SetSide, rulings.SetOutcome),
        *(rulings.GrantEffect, rulings.EndEffect),
    )
}
_CODECS: dict[str, TypeAdapter[Any]] = {tag: TypeAdapter(move) for tag, move in MOVES.items()}


def fields_of(move: Move) -> dict[str, Any]:
    fields: dict[str, Any] = _CODECS[move.tag].dump_python(move, mode="json", exclude_defaults=True)
    return fields


def move_from(tag: str, fields: Mapping[str, Any], sheets: Mapping[str, Sheet]) -> Move:
    move: Move = _CODECS[tag].validate_python(fields, context=sheets)
    return move
