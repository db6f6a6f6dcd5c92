"""Dice notation: `parse` reads it, and `roll` throws it with the dice that it is handed."""

from bot.rules.dice.evaluator import RollDie
from bot.rules.dice.expression import Expression
from bot.rules.dice.parser import parse
from bot.rules.dice.pool import Pool, parse_pool
from bot.rules.dice.rolls import LoneD20, Rolled, roll

__all__ = ["Expression", "LoneD20", "Pool", "RollDie", "Rolled", "parse", "parse_pool", "roll"]
