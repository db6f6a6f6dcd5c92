"""The card of a ship's turn."""

from functools import partial

from bot.rules.authority import may_play
from bot.rules.combat.volleys import Volley
from bot.rules.combat.weapon_figures import shots_a_round
from bot.rules.features.context import Context
from bot.rules.round.actions import Action
from bot.rules.round.gambit_phase import PASS
from bot.rules.text import clip, escape, first_few
from bot.rules.visibility.copies import together
from bot.rules.visibility.ship_view import ShipView
from bot.ui import offers, suited
from bot.ui.cards import ships
from bot.ui.cards.decisions.card import Card, Entries
from bot.ui.controls.play import Panel
from bot.ui.offers import Offer
from bot.ui.reply import Entry

_NAMED = 10
_OTHER_TARGETS = 3


def turn(card: Card, awaited: list[ShipView]) -> None:
    view, [seen] = card.view, awaited
    targets, usual = view.attackable(seen.id), view.target_of(seen.id)
    aim = card.target if card.target in targets else usual
    target, at = view.sighting(aim) if aim else None, view.context(seen.id)
    card.title = f"{escape(seen.name)}'s turn"
    card.lines = [
        ships.brief(seen),
        *([f"Target: {ships.brief(target)}"] if target else []),
        *ships.crosshairs(view, seen.id),
        *ships.scene_effects(view),
    ]
    if target and view.could_fire(seen.id, target.id):
        label = f"Fire all at {clip(target.name, 50)}" if len(targets) > 1 else "Fire all"
        _fire_all(card, label, Volley(seen.id, target.id, then_pass=True), at)
    card.button(PASS, Action(seen.id, PASS))
    if at is None:
        return
    card.portrait = at.ship.sheet.portrait
    crew = "The whole crew is across: Pass to fight on" if seen.waits_for_recall else _still_to_act(at)
    card.note = ships.joined(crew, f"Shots left: {view.shots_left(at.ship, aim)}")
    elsewhere = [partial(_switch, card, seen.id, other) for other in targets if other != aim]
    if card.is_short:
        few = card.entries(suited.turn_moves(view, at, aim))
        card.menu("few", "Choose an action", [*few, *elsewhere[:_OTHER_TARGETS]], seen.id)
    else:
        _every_move(card, at, target, elsewhere)


def _fire_all(card: Card, label: str, ending: Volley, at: Context | None) -> None:
    view, ship = card.view, ending.ship
    # One player cannot end a turn in which another has yet to act, and a public card is for them all.
    players = sum(each.is_played for each in view.players(ship))
    is_shared = at is not None and players > 1 and any(each.is_played for each in at.ship.idle_crew)
    can_end = not is_shared or (not card.is_short and view.is_open(ship, ending))
    if can_end:
        card.button(f"{label} and end turn", ending, "danger")
    if at:
        card.button(
            "Fire all" if can_end and card.is_short else label,
            Volley(ship, ending.target),
            "secondary" if can_end else "danger",
        )


def _still_to_act(at: Context) -> str:
    players_first = sorted(at.ship.idle_crew, key=lambda member: not member.is_played)
    idle = first_few([member.name for member in players_first], _NAMED)
    return f"Still to act: {together(idle)}" if idle else "Only a bonus action is left"


def _switch(card: Card, ship: int, to: int) -> Entry:
    other = card.view.sighting(to)
    return Entry(f"Switch to {other.name}", Panel(card.table.id, ship, to), ships.standing(other))


def _readers(card: Card, at: Context, offered: list[Offer]) -> list[Offer]:
    """Less what only other players have learned, which is on their own cards."""
    own, others = set[str](), set[str]()
    for member in at.ship.crew:
        learned = at.ruleset.of_character(member.features).named
        (own if may_play(card.view.actor, member) else others).update(learned)
    others -= own
    return [each for each in offered if not (each.feature and each.feature.key in others and each.locked)]


def _every_move(card: Card, at: Context, target: ShipView | None, elsewhere: Entries) -> None:
    view, ship, aim = card.view, at.ship, target.id if target else None
    if (
        target
        and ship.idle_crew
        and len(ship.this_round.fired) < min(shots_a_round(at), len(ship.sheet.weapons))
    ):
        shots = offers.open_first(offers.shots(view, at, aim))
        lock = "🔒 " if all(offer.locked for offer in shots) else ""
        added = offers.open_first(_readers(card, at, offers.added_to_shots(view, at, aim, lead="With ")))
        card.menu("fire", f"{lock}Fire a weapon at {target.name}", card.entries(shots + added), ship.id)
        called = offers.open_first(offers.called_shots(view, at, target))
        systems: Entries = card.entries(called)
        if called and all(offer.locked for offer in called):
            systems = [card.entry(called[0])._replace(label="🔒 Aim at a system")]
        prompt = "Aim at a system" + (", or another ship" if elsewhere else "")
        card.menu("aim", prompt, [*systems, *elsewhere], ship.id)
    else:
        card.menu("aim", "Choose another target", elsewhere, ship.id)

    actions = _readers(card, at, offers.actions(view, at, aim))
    extra = [offer for offer in actions if offer.feature and offer.feature.usual_cost != "action"]
    # The GM's own controls take the row that these would have.
    if extra and not view.gm:
        actions = [offer for offer in actions if not offer.feature or offer.feature.usual_cost == "action"]
        card.menu("bonus", "Take a bonus or free action", card.entries(offers.open_first(extra)), ship.id)
    card.menu("act", "Take another action", card.entries(offers.open_first(actions)), ship.id)
