"""The part of a sheet that tells of a ship's and its crew's features."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from bot.rules.features import counters
from bot.rules.features.context import Context
from bot.rules.names import key_of
from bot.rules.outfitting.fitted import Fitting, fittings_of
from bot.rules.outfitting.limits import room_in
from bot.rules.packs.feature import Feature
from bot.rules.packs.vocabulary import Category, Handling
from bot.rules.packs.wording import gain_words
from bot.rules.ships.sheet import ADJUSTMENTS
from bot.rules.text import clip, counted, escape, times
from bot.ui.cards.ships import joined

_RULING = "⚖️"

_PER_LINE = 8
_WORDS = 200
_FIRST: tuple[Category, ...] = ("role", "reactor", "coupling", "hyperdrive", "size")
_MARKED = re.compile("(.* Mk )([IV]+)")
_HANDLINGS: dict[Handling, str] = {
    "played": "Played by the bot",
    "counted": "Counted, and settled by the table",
    "noted": "Noted, with no part in a fight",
}


def _listing(items: Iterable[str]) -> list[str]:
    unique = list(items)
    return [escape(joined(*unique[start : start + _PER_LINE])) for start in range(0, len(unique), _PER_LINE)]


def _with_counts(names: Iterable[str]) -> list[str]:
    return [name + times(count) for name, count in Counter(names).items()]


def counter_lines(at: Context) -> Iterator[str]:
    """Pools that back one another, as power dice do, have a line of their own."""
    backed = {key: backer for key in at.ruleset.counters if (backer := counters.backer(at, key))}
    pools = dict.fromkeys((*backed.values(), *backed))

    def labels(keys: Iterable[str]) -> list[str]:
        shown = (counters.shown(at, key) for key in keys if counters.maximum(at, key) != 0)
        return [each[0] for each in shown if each]

    def is_telling(key: str) -> bool:
        """A count that only some features raise is not shown until one has."""
        counter = at.ruleset.counters[key][1]
        return key not in pools and (counter.everyone or counter.start != "0" or counters.value(at, key) > 0)

    yield escape(joined(*labels(filter(is_telling, counters.held_by(at)))))
    is_coupled = any(each.feature.category == "coupling" for each in fittings_of(at))
    die = f"Power die d{at.number('power die')}" if is_coupled else None
    yield escape(joined(die, *labels(pools)))


def _uses(at: Context, feature: Feature, *, lasting: bool = False) -> list[str]:
    """Of itself and of each clause that has a name. The `lasting` are those that outlast a round."""
    clauses = {each.key: each for each in reversed(feature.clauses) if each.uses is not None}
    return [
        f"{'' if each.key == feature.key else f'{each.name}: '}{counted(left, 'use')} left"
        for each in reversed(clauses.values())
        if not (lasting and each.per == "round") and (left := counters.uses_left(at, each)) is not None
    ]


def _entry(at: Context, fitting: Fitting, count: int) -> str:
    feature = fitting.feature
    uses = [] if feature.fits else _uses(at, feature, lasting=True)
    return (
        (fitting.name if fitting.improved else feature.name)
        + times(count)
        + (f" ({', '.join(uses)})" if uses else "")
        + (f" {_RULING}" if feature.ruling else "")
    )


def _in_series(entries: Iterable[str]) -> list[str]:
    """'Frame, Mk I' and 'Frame, Mk II' are 'Frame, Mk I/II'."""
    series: dict[str, list[str]] = {}
    for entry in entries:
        marked = _MARKED.fullmatch(entry)
        series.setdefault(marked[1] if marked else entry, []).append(marked[2] if marked else "")
    return [stem + "/".join(marks) for stem, marks in series.items()]


def _place(feature: Feature) -> tuple[int, int, str]:
    """What kind of ship it is comes first."""
    if feature.category in _FIRST:
        return _FIRST.index(feature.category), feature.level, feature.name
    return len(_FIRST), 0, feature.name


def modification_lines(at: Context) -> list[str]:
    """By their handling. A plain ship that only equips skills has no more than their names."""
    at = at.by(None)
    sheet, fittings = at.ship.sheet, fittings_of(at)
    if not sheet.modifications:
        return []
    if not fittings or (sheet.is_plain and all(each.feature.only_equips for each in fittings)):
        return ["", "__Modifications__", *_listing(_with_counts(sheet.modifications))]
    lines = ["", joined("__Modifications__", *(str(each) for each in room_in(at) if each.used))]
    copies = Counter(each.feature.id for each in fittings)
    shown = {
        each.feature.id: each
        for each in sorted(fittings, key=lambda each: _place(each.feature))
        if each.name or (each.feature.kind == "modification" and not _only_includes(each.feature))
    }
    for handling, heading in _HANDLINGS.items():
        entries = [
            _entry(at, each, copies[id_]) for id_, each in shown.items() if each.feature.handled == handling
        ]
        if entries and (handling != "played" or len(entries) < len(shown)):
            lines.append(f"**{heading}**")
        lines += _listing(_in_series(entries))
    known = {each.name for each in fittings}
    if unknown := [name for name in sheet.modifications if name not in known]:
        lines += ["**With no rules here**", *_listing(_with_counts(unknown))]
    return lines


def _is_in_play(feature: Feature) -> bool:
    return any(each.timing or each.modifiers or each.mode for each in feature.clauses)


def _only_includes(feature: Feature) -> bool:
    """As a size's heading does."""
    return bool(feature.includes) and feature.category == "size" and not _is_in_play(feature)


def _held(at: Context) -> Iterator[tuple[Context, Feature]]:
    """What not every ship has, less what the rest of the sheet says in full."""
    ship, ruleset = at.ship, at.ruleset
    own = {key_of(name) for _, name, _ in ship.sheet.features.entries()} if ship.sheet.features else set()
    holdings = ruleset.of_sheet(ship.sheet)
    for feature, n in holdings.held:
        is_rare = feature.key in holdings.named.keys() | own and feature.name != ADJUSTMENTS
        is_idle = feature.category and feature.handled != "counted" and not _is_in_play(feature)
        if is_rare and (feature.ruling or not is_idle):
            yield at.by(None).with_n(n), feature
    for id_, mounted in ruleset.of_mounts(ship.sheet).items():
        yield from ((at.by(None).with_weapon(id_).with_n(n), feature) for feature, n in mounted.held)
    for member in ship.crew:
        yield from ((at.by(member).with_n(n), each) for each, n in ruleset.of_character(member.features).held)


def feature_lines(at: Context) -> list[str]:
    """What each does, with its uses, its handling and its ruling. Those who have it alike share a line."""
    alike: dict[tuple[str, str], tuple[Feature, list[str]]] = {}
    for holder, feature in _held(at):
        if not feature.clause_of and not feature.only_equips:
            _, names = alike.setdefault((feature.id, joined(*_uses(holder, feature))), (feature, []))
            if holder.member:
                names.append(holder.member.name)
            elif holder.weapon_id is not None:
                names.append(at.ship.sheet.weapon_names[holder.weapon_id])
    lines = []
    for (_, uses), (feature, names) in alike.items():
        words = joined(
            clip(", ".join(names), _WORDS),
            clip(gain_words(feature, at.ruleset), _WORDS),
            uses,
            feature.handled if feature.category or feature.handled != "played" else None,
            feature.ruling and f"{_RULING} {feature.ruling}",
        )
        lines.append(f"**{escape(feature.name)}** · {escape(words)}")
    return ["", "__Features__", *lines] if lines else []
