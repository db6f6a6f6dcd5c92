"""A decision that gives way as it is worked out, so that a large one holds up no other table."""

from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")

Thinking = Generator[None, None, T]


def at_once(thinking: Thinking[T]) -> T:
    try:
        while True:
            next(thinking)
    except StopIteration as done:
        result: T = done.value
        return result
