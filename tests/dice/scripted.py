"""Dice that show what a test tells them to."""

from bot.rules.dice import parse, roll


def rolls(expression, *faces):
    """Rolls with exactly these faces, each of which must fit its die."""
    left = list(faces)

    def die(sides):
        assert 1 <= left[0] <= sides
        return left.pop(0)

    results = roll(parse(expression) if isinstance(expression, str) else expression, die)
    assert not left
    return results


def rolled(expression, *faces):
    [result] = rolls(expression, *faces)
    return result
