"""What a ship could do now, with odds, cost and risk, or why not. Menus and autocomplete share these."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache, partial
from operator import attrgetter

from bot.rules import legal_moves
from bot.rules.combat.attacks import Attack
from bot.rules.combat.weapon_figures import Mode, damage_of, mode_of, rounds_left, weapon_of
from bot.rules.features.context import Context
from bot.rules.features.counters import SHEET_COUNTERS
from bot.rules.legal_moves import Candidate
from bot.rules.names import key_of
from bot.rules.packs.feature import Feature
from bot.rules.packs.ruleset import Ruleset
from bot.rules.packs.wording import gain_words, risk_lead, risk_words
from bot.rules.rolls.pools import notation
from bot.rules.step import Move
from bot.rules.text import clip, counted, sentence
from bot.rules.visibility.previews import Preview
from bot.rules.visibility.ship_view import ShipView
from bot.rules.visibility.view import View
from bot.ui.reply import MENU_SIZE

# What Discord shows of an entry's detail.
_ROOM = 100


Words = tuple[str, str]
"""A label and its detail."""


@dataclass(slots=True)
class Offer:
    name: str
    move: Move
    locked: bool
    _words: Words | Callable[[], Words]

    @property
    def words(self) -> Words:
        return self._words if isinstance(self._words, tuple) else self._words()


def percent(chance: float) -> str:
    """Never rounded to a certainty that it is not."""
    if 0 < chance < 0.005 or 0.995 <= chance < 1:
        return "<1%" if chance < 0.5 else ">99%"
    return f"{chance:.0%}"


def _offers(
    view: View, ship: int, candidates: Iterable[Candidate], word: Callable[[Candidate, Preview], Words]
) -> list[Offer]:
    """The open ones first. Of more than a page, only those that are shown have their odds worked out."""

    def words(candidate: Candidate, preview: Preview | None = None) -> Words:
        preview = preview or view.preview(ship, candidate.move)
        return (f"🔒 {candidate.name}", preview.refusal) if preview.refusal else word(candidate, preview)

    listed, found = list(candidates), []
    for each in listed:
        if len(listed) > MENU_SIZE:
            found.append(Offer(each.name, each.move, not view.is_open(ship, each.move), partial(words, each)))
        else:
            preview = view.preview(ship, each.move)
            found.append(Offer(each.name, each.move, preview.refusal is not None, words(each, preview)))
    return sorted(found, key=attrgetter("locked"))


@lru_cache(maxsize=4096)
def _words(name: str, preview: Preview, gain: str, risk: str = "", costs: tuple[str, ...] = ()) -> Words:
    """Most are the same from card to card."""
    chance, warning = "" if preview.chance is None else percent(preview.chance), preview.warning or ""
    label = " · ".join(filter(None, (name, chance, *costs)))
    # What can go wrong is never the part that is cut off.
    room = _ROOM - sum(len(part) + 2 for part in (warning, risk) if part)
    gain = clip(sentence(gain), room) if room > 20 or room >= len(gain) else ""
    return f"⚠️ {label}" if warning else label, ". ".join(filter(None, (warning, gain, risk)))


def _feature_offers(view: View, id_: int, candidates: Iterable[Candidate], plain: str) -> list[Offer]:
    """`plain` describes a move that is no feature."""
    ruleset, ship = view.ruleset(id_), view.known(id_)
    is_alone = ship is not None and len(ship.crew) == 1

    def word(candidate: Candidate, preview: Preview) -> Words:
        if (feature := candidate.feature) is None:
            return _words(candidate.name, preview, plain)
        key = "offer", preview.cost, preview.uses_left, is_alone
        work_out = partial(_feature_words, feature, ruleset, preview, is_alone=is_alone)
        return _words(candidate.name, preview, *ruleset.remembered_of(feature, key, work_out))

    return _offers(view, id_, candidates, word)


def _feature_words(
    feature: Feature, ruleset: Ruleset, preview: Preview, *, is_alone: bool
) -> tuple[str, str, tuple[str, ...]]:
    """Its gain, its risk and its costs."""
    # An action's own words say what a failure still gives.
    risk = risk_words(feature, ruleset) if feature.kind == "gambit" or not feature.says else feature.risk
    cost: str = preview.cost or ""
    if cost == "action":
        cost = "" if feature.kind != "gambit" else "no shot this round" if is_alone else "pilot's action"
    spent = [
        f"{amount} {name}" for name, amount in feature.spend.items() if key_of(name) not in SHEET_COUNTERS
    ]
    once_a_turn = (feature.uses, feature.per) == ("1", "round")
    uses = [] if preview.uses_left is None or once_a_turn else [f"{counted(preview.uses_left, 'use')} left"]
    return gain_words(feature, ruleset), risk and f"{risk_lead(feature)}: {risk}", (cost, *spent, *uses)


def gambits(view: View, ship: int) -> list[Offer]:
    return _feature_offers(view, ship, view.gambits(ship), "No gambit: the pilot keeps their action")


def damage_words(at: Context, mode: Mode) -> str:
    quantity, added = damage_of(at, mode)
    own = tuple((count * (1 + mode.doubled), sides) for count, sides in quantity.dice)
    dice = notation(own + tuple(pair for each in added for pair in each.dice))
    flat = quantity.flat + sum(each.bonus for each in added)
    return f"{dice}{flat:+}" if dice and flat else dice or str(flat)


def _weapon_words(at: Context, mode: Mode) -> str:
    weapon, left = weapon_of(at), rounds_left(at)
    notes = [
        f"{damage_words(at, mode)} {weapon.damage_type}",
        "the target saves" if mode.save else "",
        f"damages {weapon.system}" if weapon.system else "",
        "" if left is None else f"spends {mode.ammunition} of {left} ammunition",
    ]
    return " · ".join(filter(None, notes))


def shots(view: View, at: Context, target: int | None) -> list[Offer]:
    def word(candidate: Candidate, preview: Preview) -> Words:
        move = candidate.move
        assert isinstance(move, Attack)
        armed = Context(at.encounter, at.ship, at.encounter.ships.get(target or 0), weapon_id=move.weapon)
        return _words(candidate.name, preview, _weapon_words(armed, mode_of(armed, move.mode)))

    return _offers(view, at.ship.id, legal_moves.shots(at.encounter, at.ship, target), word)


def added_to_shots(view: View, at: Context, target: int | None) -> list[Offer]:
    candidates = legal_moves.added_to_shots(at.encounter, at.ship, target)
    return _feature_offers(view, at.ship.id, candidates, "")


def called_shots(view: View, at: Context, target: ShipView) -> list[Offer]:
    def word(candidate: Candidate, preview: Preview) -> Words:
        major = "Major " * (candidate.name in target.systems)
        gain = "" if preview.warning else f"A hit deals {major}Damage to it, and none to the Hull"
        return _words(candidate.name, preview, gain)

    return _offers(view, at.ship.id, legal_moves.called_shots(at.encounter, at.ship, target.id), word)


def actions(view: View, at: Context, target: int | None) -> list[Offer]:
    candidates = legal_moves.actions(at.encounter, at.ship, target)
    return _feature_offers(view, at.ship.id, candidates, "Costs no action")
