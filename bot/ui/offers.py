"""What a ship could do now, with odds, cost and risk, or why not. Menus and autocomplete share these."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from operator import attrgetter

from bot.rules import legal_moves
from bot.rules.combat.attacks import Attack
from bot.rules.combat.weapon_figures import Mode, damage_of, every_mode, loaded, rounds_left, weapon_of
from bot.rules.features.context import Context
from bot.rules.features.counters import SHEET_COUNTERS, of_weapon
from bot.rules.legal_moves import Candidate
from bot.rules.names import key_of
from bot.rules.packs.feature import Feature
from bot.rules.packs.ruleset import Ruleset
from bot.rules.packs.wording import gain_words, risk_lead, risk_words
from bot.rules.rolls.pools import amount_words
from bot.rules.text import clip, counted, sentence
from bot.rules.visibility.previews import Preview
from bot.rules.visibility.ship_view import ShipView
from bot.rules.visibility.view import View
from bot.ui.reply import MENU_SIZE

# What Discord shows of an entry's detail.
_ROOM = 100
_MOST_SORTED = 2 * MENU_SIZE
COSTS_NOTHING = "Costs no action"


Words = tuple[str, str]
"""A label and its detail."""


Worder = Callable[[Candidate, Preview], Words]


class Offer:
    """It is planned and worded only when asked, as a card shows few of those that it could."""

    __slots__ = ("_candidate", "_preview", "_ship", "_view", "_word", "feature", "move", "name")

    def __init__(self, view: View, ship: int, candidate: Candidate, word: Worder) -> None:
        self._view, self._ship, self._candidate, self._word = view, ship, candidate, word
        self.name, self.move, self.feature = candidate
        self._preview: Preview | None = None

    @property
    def preview(self) -> Preview:
        self._preview = self._preview or self._view.preview(self._ship, self.move)
        return self._preview

    @property
    def locked(self) -> bool:
        return self.preview.refusal is not None

    @property
    def is_sensible(self) -> bool:
        """Open, and no likely mistake."""
        preview = self.preview
        return preview.refusal is None and not preview.warning

    @property
    def words(self) -> Words:
        preview = self.preview
        if preview.refusal:
            return f"🔒 {self.name}", preview.refusal
        return self._word(self._candidate, preview)


def open_first(offered: list[Offer]) -> list[Offer]:
    """A list too long to plan whole goes by name, by which a move can then be found."""
    if len(offered) > _MOST_SORTED:
        return sorted(offered, key=lambda offer: offer.name.casefold())
    return sorted(offered, key=attrgetter("locked"))


def percent(chance: float) -> str:
    """Never rounded to a certainty that it is not."""
    if 0 < chance < 0.005 or 0.995 <= chance < 1:
        return "<1%" if chance < 0.5 else ">99%"
    return f"{chance:.0%}"


@lru_cache(maxsize=4096)
def _words(name: str, preview: Preview, gain: str, risk: str = "", costs: tuple[str, ...] = ()) -> Words:
    """Most are the same from card to card."""
    chance, warning = "" if preview.chance is None else percent(preview.chance), preview.warning or ""
    label = " · ".join(filter(None, (name, chance, *costs)))
    # What can go wrong is never the part that is cut off.
    room = _ROOM - sum(len(part) + 2 for part in (warning, risk) if part)
    gain = clip(sentence(gain), room) if room > 20 or room >= len(gain) else ""
    return f"⚠️ {label}" if warning else label, ". ".join(filter(None, (warning, gain, risk)))


def of_features(
    view: View, id_: int, candidates: Iterable[Candidate], *, plain: str = "", lead: str = ""
) -> list[Offer]:
    """`plain` describes a move that is no feature, and `lead` goes before the name of one that is."""
    ruleset, ship = view.ruleset(id_), view.known(id_)
    is_alone = ship is not None and len(ship.crew) == 1
    ways_out = ruleset.remembered("ways out", partial(_ways_out, ruleset))

    def word(candidate: Candidate, preview: Preview) -> Words:
        if (feature := candidate.feature) is None:
            return _words(candidate.name, preview, plain)
        key = "offer", preview.cost, preview.uses_left, is_alone
        work_out = partial(_feature_words, feature, ruleset, preview, is_alone=is_alone)
        gain, risk, costs = ruleset.remembered_of(feature, key, work_out)
        if feature.kind == "gambit" and feature.key in ways_out:
            gain = f"begin an escape: {view.sighting(id_).way_out}"
        return _words(lead + candidate.name, preview, gain, risk, costs)

    return [Offer(view, id_, each, word) for each in candidates]


def _ways_out(ruleset: Ruleset) -> set[str]:
    """The gambits that begin an escape, which then waits on the ship's pursuer."""
    return {
        each.key
        for each in ruleset.gambits
        if ruleset.leads_to(each, "offer escape") and not each.can("offer escape")
    }


def _feature_words(
    feature: Feature, ruleset: Ruleset, preview: Preview, *, is_alone: bool
) -> tuple[str, str, tuple[str, ...]]:
    """Its gain, its risk and its costs."""
    # An action's own words say what a failure still gives.
    risk = risk_words(feature, ruleset) if feature.kind == "gambit" or not feature.says else feature.risk
    cost: str = preview.cost or ""
    if cost == "action":
        cost = "" if feature.kind != "gambit" else "no shot this round" if is_alone else "pilot's action"
    unsaid = {*SHEET_COUNTERS, *(key for key, (_, counter) in ruleset.counters.items() if counter.quiet)}
    spent = [f"{amount} {name}" for name, amount in feature.spend.items() if key_of(name) not in unsaid]
    once_a_turn = (feature.uses, feature.per) == ("1", "round")
    uses = [] if preview.uses_left is None or once_a_turn else [f"{counted(preview.uses_left, 'use')} left"]
    return gain_words(feature, ruleset), risk and f"{risk_lead(feature)}: {risk}", (cost, *spent, *uses)


def gambits(view: View, ship: int) -> list[Offer]:
    return of_features(view, ship, view.gambits(ship), plain="No gambit: the pilot keeps their action")


def damage_words(at: Context, mode: Mode) -> str:
    quantity, added = damage_of(at, mode)
    own = tuple((count * (1 + mode.doubled), sides) for count, sides in quantity.dice)
    dice = own + tuple(pair for each in added for pair in each.dice)
    return amount_words(dice, quantity.flat + sum(each.bonus for each in added))


def _weapon_words(at: Context, mode: Mode) -> str:
    weapon, left = weapon_of(at), rounds_left(at)
    notes = [
        f"{damage_words(at, mode)} {weapon.damage_type}",
        "the target saves" if mode.save else "",
        f"damages {weapon.system}" if weapon.system else "",
        "" if left is None else f"spends {mode.ammunition} of {left} ammunition",
        *of_weapon(at),
    ]
    return " · ".join(filter(None, notes))


def of_weapons(
    view: View, at: Context, target: int | None, candidates: Iterable[Candidate]
) -> Iterator[Offer]:
    def word(candidate: Candidate, preview: Preview) -> Words:
        move = candidate.move
        assert isinstance(move, Attack)
        gunner = next(member for member in at.ship.crew if member.place == preview.gunner)
        armed = Context(at.encounter, at.ship, at.encounter.ships.get(target or 0), gunner, move.weapon)
        mode = next(each for each in every_mode(armed) if each.name == move.mode)
        return _words(candidate.name, preview, _weapon_words(loaded(armed, mode), mode))

    return (Offer(view, at.ship.id, each, word) for each in candidates)


def shots(view: View, at: Context, target: int | None) -> list[Offer]:
    return list(of_weapons(view, at, target, legal_moves.shots(at.encounter, at.ship, target)))


def added_to_shots(view: View, at: Context, target: int | None, *, lead: str = "") -> list[Offer]:
    candidates = legal_moves.added_to_shots(at.encounter, at.ship, target)
    return of_features(view, at.ship.id, candidates, lead=lead)


def called_shots(view: View, at: Context, target: ShipView) -> list[Offer]:
    def word(candidate: Candidate, preview: Preview) -> Words:
        major = "Major " * (candidate.name in target.systems)
        gain = "" if preview.warning else f"A hit deals {major}Damage to it, and none to the Hull"
        return _words(candidate.name, preview, gain)

    candidates = legal_moves.called_shots(at.encounter, at.ship, target.id)
    return [Offer(view, at.ship.id, each, word) for each in candidates]


def actions(view: View, at: Context, target: int | None) -> list[Offer]:
    candidates = legal_moves.actions(at.encounter, at.ship, target)
    return of_features(view, at.ship.id, candidates, plain=COSTS_NOTHING)
