"""What a sheet's fittings add to its figures, and the record by which a removal takes back just that."""

from collections import Counter
from typing import NamedTuple, TypeVar

from bot.rules.features.context import Context
from bot.rules.names import key_of
from bot.rules.outfitting.fitted import Fitting, fittings_of
from bot.rules.packs.fittings import installed
from bot.rules.packs.layers import carried_layers
from bot.rules.ships.sheet import POINTS, Raise


class _ByTheRules(NamedTuple):
    """What today's rules say that one fitting adds, which may not be what it did add."""

    by: str
    figures: Counter[str]
    needs_record: bool


Entry = TypeVar("Entry", Raise, _ByTheRules)


def raises_between(was: Context, now: Context) -> tuple[Counter[str], tuple[Raise, ...]]:
    """How far each figure moves from one sheet to the next, and the record for the next.

    A pack may have changed or gone since a fitting was installed. One that came in a file has no record, and
    is taken to have added what the rules now say.
    """
    change, records, renewed = Counter[str](), list(was.ship.sheet.raised), []
    fitted_now = _by_the_rules(now)
    for old in _by_the_rules(was):
        record, staying = _take(records, old.by), _take(fitted_now, old.by)
        if staying:
            # Its amounts may follow the ship's tier or size.
            growth = staying.figures.copy()
            growth.subtract(old.figures)
            change.update(growth)
            if record:
                growth.update(record.figures)
                renewed.append(_record(old.by, growth))
        else:
            change.subtract((record or old).figures)
    for new in fitted_now:
        change.update(new.figures)
        if new.needs_record:
            renewed.append(_record(new.by, new.figures))
    return change, (*records, *renewed)


def _take(entries: list[Entry], by: str) -> Entry | None:
    """Only the first, as a sheet may have several copies of a fitting."""
    return next((entries.pop(place) for place, each in enumerate(entries) if each.by == by), None)


def _record(by: str, figures: Counter[str]) -> Raise:
    return Raise(by=by, figures={figure: amount for figure, amount in figures.items() if amount})


def _by_the_rules(at: Context) -> list[_ByTheRules]:
    sheet, fittings = at.ship.sheet, fittings_of(at)
    own = (installed(at.ruleset, name) for name in (sheet.features.modification if sheet.features else ()))
    ids = {each.feature.id for each in fittings}
    fittings += [Fitting(each) for each in own if each and each.id not in ids]
    unknown = (name for name in sheet.modifications if not installed(at.ruleset, name))
    found = [_ByTheRules(key_of(name), Counter(), needs_record=True) for name in unknown]
    for each in fittings:
        figures = Counter[str]({figure: at.number(amount) for figure, amount in each.outfit.raises.items()})
        figures.update(each.improved)
        found.append(_ByTheRules(key_of(each.name or each.feature.name), figures, _needs_a_record(each)))
    return found


def _needs_a_record(fitting: Fitting) -> bool:
    """The book's never change, but a derived Hull or shields counts only what is on record."""
    feature = fitting.feature
    if not fitting.outfit.raises.keys().isdisjoint(POINTS):
        return True
    in_the_book = carried_layers().features[feature.kind].get(feature.key)
    return bool(fitting.name) and not (in_the_book and in_the_book.outfit == feature.outfit)
