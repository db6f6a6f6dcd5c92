"""What has been worked out once, kept within a bound."""

from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Memory(dict[K, V]):
    """It is read as fast as any dict, as reading does not reorder it."""

    __slots__ = ("_most",)

    def __init__(self, most: int) -> None:
        self._most = most

    def keep(self, key: K, value: V) -> V:
        """The oldest makes way."""
        if len(self) >= self._most:
            del self[next(iter(self))]
        self[key] = value
        return value
