"""Dice notation. `parse` and `roll` are for one expression, and their `_command` twins for a whole /roll."""

from bot.rules.dice.command import Command, parse_command
from bot.rules.dice.evaluator import RollDie
from bot.rules.dice.expression import Expression
from bot.rules.dice.parser import parse
from bot.rules.dice.pool import Pool, parse_pool
from bot.rules.dice.rolls import LoneD20, Result, Rolled, roll, roll_command
from bot.rules.dice.words import AskedRoll

__all__ = [
    "AskedRoll",
    "Command",
    "Expression",
    "LoneD20",
    "Pool",
    "Result",
    "RollDie",
    "Rolled",
    "parse",
    "parse_command",
    "parse_pool",
    "roll",
    "roll_command",
]
