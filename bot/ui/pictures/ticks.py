"""Where to label an axis."""

from itertools import count


def round_step(span: int, most: int) -> int:
    """The least of 1, 2, 5, 10, 20... that covers `span` in at most `most` steps."""
    steps = (digit * int(10**power) for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if step * most >= span)
