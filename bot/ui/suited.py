"""The few moves that suit whoever is awaited. Only these are planned and worded for the channel's card."""

from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import chain, islice, zip_longest

from bot.rules import legal_moves
from bot.rules.features.context import Context
from bot.rules.legal_moves import Candidate
from bot.rules.packs.feature import Feature
from bot.rules.packs.holdings import FOR_EVERYONE
from bot.rules.packs.ruleset import core_rules
from bot.rules.round.actions import Action
from bot.rules.ships.crew import Crewmember
from bot.rules.terms import Seat
from bot.rules.visibility.view import View
from bot.ui import offers
from bot.ui.offers import Offer

_GAMBITS = 6
_FOR_ONE_SEAT, _FOR_EACH_OF_SEVERAL, _IN_ALL = 5, 3, 8
_SPECIAL = 2
# However much a pack offers, and however much of that is locked, a card plans no more for one list.
_MOST_TRIED = 12


def _first(offered: Iterable[Offer], count: int) -> Iterator[Offer]:
    return islice((offer for offer in islice(offered, _MOST_TRIED) if offer.is_sensible), count)


def _is_chosen(feature: Feature) -> bool:
    """Learned or installed, which someone did in order to use it."""
    return feature.kind not in FOR_EVERYONE or not feature.everyone


def _is_special(feature: Feature) -> bool:
    """That, or else one of the table's house rules."""
    return _is_chosen(feature) or feature.key not in core_rules().features[feature.kind]


def gambits(view: View, ship: int, *, with_pass: bool) -> list[Offer]:
    """The pilot's own and the table's first, and then those that are open only at times."""
    *flown, passing = offers.gambits(view, ship)

    def rank(offer: Offer) -> tuple[bool, ...]:
        assert offer.feature
        return not _is_chosen(offer.feature), not _is_special(offer.feature), not offer.feature.needs

    shown = set(_first(sorted(flown, key=rank), _GAMBITS))
    return [offer for offer in flown if offer in shown] + [passing] * with_pass


def turn_moves(view: View, at: Context, target: int | None) -> list[Offer]:
    ship = at.ship
    playing = [member for member in ship.idle_crew if member.is_played]
    awaited = playing or ship.idle_crew or ship.crew
    seats = list(dict.fromkeys(member.seat for member in awaited))
    candidates = list(filter(_is_aimed, legal_moves.actions(at.encounter, ship, target)))
    actions = offers.of_features(view, ship.id, candidates, plain=offers.COSTS_NOTHING)
    added = offers.added_to_shots(view, at, target, lead="With ") if target else []
    trained = sum(bool(member.features) for member in playing)
    found = list(_first(_own(at, awaited, [*added, *actions]), max(_SPECIAL, trained)))
    usual = [offer for offer in actions if not (offer.feature and _is_special(offer.feature))]
    # It is listed only at its moment, which nobody should have to look for.
    found += _first((offer for offer in usual if offer.feature and offer.feature.situational), 1)
    for seat in seats:
        suiting = _for_seat(view, at, target, seat, usual, others=seats)
        most = _FOR_ONE_SEAT if len(seats) == 1 else _FOR_EACH_OF_SEVERAL
        listed = [offer.move for offer in found]
        found += list(_first((offer for offer in suiting if offer.move not in listed), most))
    return found[:_IN_ALL]


def _is_aimed(candidate: Candidate) -> bool:
    """A repair with nothing broken is listed only to say so, which the full card does."""
    move, feature = candidate.move, candidate.feature
    assert isinstance(move, Action)
    needs_aim = feature and feature.target not in (None, "friend")
    return not needs_aim or bool(move.target or move.system or move.objective)


def _own(at: Context, awaited: Sequence[Crewmember], offered: list[Offer]) -> Iterator[Offer]:
    """What the awaited crew have learned and what is fitted to the ship, and then the table's own."""
    special = [(offer, offer.feature) for offer in offered if offer.feature and _is_special(offer.feature)]
    if special:
        ruleset, seats = at.ruleset, {None, *(member.seat for member in awaited)}

        def among(keys: Container[str]) -> list[Offer]:
            return [offer for offer, feature in special if feature.key in keys and feature.seat in seats]

        # Each member's first comes before anyone's second.
        trained = (ruleset.of_character(member.features).named for member in awaited if member.features)
        learned = (_first(among(keys), _SPECIAL) for keys in trained)
        by_turns = filter(None, chain.from_iterable(zip_longest(*learned)))
        yield from dict.fromkeys(chain(by_turns, among(ruleset.of_sheet(at.ship.sheet).named)))
        yield from (offer for offer, feature in special if not _is_chosen(feature) and feature.seat in seats)


def _for_seat(
    view: View, at: Context, target: int | None, seat: Seat, actions: list[Offer], *, others: list[Seat]
) -> Iterator[Offer]:
    """Its own work, and what the moment calls for if no other awaited seat would see to it."""
    timely, its_own, aimed = [], [], []
    for offer in actions:
        feature = offer.feature
        whose = (feature and (feature.seat or feature.prefers)) or "operator"
        is_free_to_it = whose == seat or (whose not in others and seat == others[0])
        if feature and feature.target in ("enemy", "ally"):
            aimed += [offer] * is_free_to_it
        elif feature is None or feature.needs or feature.target:
            timely += [offer] * is_free_to_it
        elif whose == seat or (whose == "operator" and target is None):
            its_own.append(offer)
    shots = offers.of_weapons(view, at, target, legal_moves.best_shots(at, target))
    if seat == "gunner":
        return chain(_first(shots, _FOR_EACH_OF_SEVERAL), timely, its_own, _first(aimed, 1))
    if seat == "operator":
        return chain(timely, aimed, its_own)
    return chain(timely, its_own, _first(() if "gunner" in others else shots, 1), _first(aimed, 1))
