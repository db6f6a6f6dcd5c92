"""What a sheet's fittings add to its figures, and the record by which a removal takes back just that."""

from collections import Counter
from collections.abc import Iterable
from typing import TypeVar

from bot.rules.features.context import Context
from bot.rules.names import key_of
from bot.rules.outfitting.fitted import Fitting, fittings_of
from bot.rules.packs.fittings import installed
from bot.rules.packs.layers import carried_layers
from bot.rules.ships.sheet import POINTS, Raise

T = TypeVar("T")


def raises_between(was: Context, now: Context) -> tuple[Counter[str], tuple[Raise, ...]]:
    """How far each figure moves from one sheet to the next, and the record for the next.

    A pack may have changed or gone since a fitting was installed. One that came in a file has no record, and
    is taken to have added what the rules now say.
    """
    change: Counter[str] = Counter()
    unmatched, come, kept = list(was.ship.sheet.raised), _as_the_rules_say(now), []
    for old, _ in _as_the_rules_say(was):
        record = _take(unmatched, (each for each in unmatched if each.by == old.by))
        staying = _take(come, (each for each in come if each[0].by == old.by))
        if staying is None:
            change.subtract((record or old).figures)
            continue
        moved = Counter(staying[0].figures)
        moved.subtract(old.figures)
        change.update(moved)
        if record:
            moved.update(record.figures)
            kept.append(_raise(old.by, moved))
    for new, needs_record in come:
        change.update(new.figures)
        kept += [new] * needs_record
    return change, (*unmatched, *kept)


def _take(entries: list[T], wanted: Iterable[T]) -> T | None:
    if (found := next(iter(wanted), None)) is not None:
        entries.remove(found)
    return found


def _raise(name: str, figures: Counter[str]) -> Raise:
    return Raise(by=key_of(name), figures={figure: amount for figure, amount in figures.items() if amount})


def _as_the_rules_say(at: Context) -> list[tuple[Raise, bool]]:
    """For each fitting, with whether it needs a record."""
    sheet, fittings = at.ship.sheet, fittings_of(at)
    own = (installed(at.ruleset, name) for name in (sheet.features.modification if sheet.features else ()))
    ids = {each.feature.id for each in fittings}
    fittings += [Fitting(each) for each in own if each and each.id not in ids]
    found = [
        (_raise(name, Counter()), True) for name in sheet.modifications if not installed(at.ruleset, name)
    ]
    for each in fittings:
        figures = Counter[str]({figure: at.number(amount) for figure, amount in each.outfit.raises.items()})
        figures.update(each.improved)
        found.append((_raise(each.name or each.feature.name, figures), _needs_a_record(each)))
    return found


def _needs_a_record(fitting: Fitting) -> bool:
    """The book's never change, but a derived Hull or shields counts only what is on record."""
    feature = fitting.feature
    if not fitting.outfit.raises.keys().isdisjoint(POINTS):
        return True
    in_the_book = carried_layers().features[feature.kind].get(feature.key)
    return bool(fitting.name) and not (in_the_book and in_the_book.outfit == feature.outfit)
