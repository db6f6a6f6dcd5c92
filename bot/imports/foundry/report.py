"""What an import left out or assumed."""

from bot.rules.text import first_few, listed

_MOST_NAMED = 40


class Report:
    """One sentence for each reason, naming everything that it applies to."""

    def __init__(self) -> None:
        self._names: dict[str, dict[str, None]] = {}

    def add(self, reason: str, *names: str) -> None:
        if names:
            self._names.setdefault(reason, {}).update(dict.fromkeys(names))

    def sentences(self) -> tuple[str, ...]:
        return tuple(f"{reason}: {_named(list(names))}." for reason, names in self._names.items())


def _named(names: list[str]) -> str:
    names = first_few(names, _MOST_NAMED)
    # Foundry's names have commas of their own, as in "Hyperdrive, Class 2".
    return "; ".join(names) if any("," in name for name in names) else listed(names)
