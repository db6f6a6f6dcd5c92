"""Every move that the rules would allow a ship now."""

from bot.rules.encounter import AUTOMATIC
from bot.rules.engine import why_not
from bot.rules.legal_moves import candidates


def legal_moves(encounter, ship, actor=AUTOMATIC):
    moves = dict.fromkeys(candidate.move for candidate in candidates(encounter, ship))
    return [move for move in moves if why_not(encounter, move, actor) is None]
