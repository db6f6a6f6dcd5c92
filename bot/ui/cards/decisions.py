"""The card for the decision at hand: Declare, Tactical, Turn, a choice, or a pause."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial

from bot.autopilot.decisions import Auto
from bot.rules.combat.attacks import Critical
from bot.rules.combat.volleys import Volley
from bot.rules.combat.weapon_figures import shots_a_round
from bot.rules.features.context import Context
from bot.rules.packs.wording import gain_words
from bot.rules.round.actions import LEAVE, STAY, Action
from bot.rules.round.declare import NO_MARK, Engage
from bot.rules.round.gambit_phase import PASS, Gambit
from bot.rules.round.questions import React
from bot.rules.round.rounds import PAUSES, Next
from bot.rules.step import Move
from bot.rules.terms import MAJOR_DAMAGE, SYSTEM_STATES
from bot.rules.text import clip, escape, listed, sentence
from bot.rules.visibility.ship_view import ShipView
from bot.rules.visibility.view import Asked, View
from bot.tables.table import Table
from bot.ui import offers
from bot.ui.cards import people, ships
from bot.ui.cards.setup import setup_card
from bot.ui.controls.history import Undo
from bot.ui.controls.play import Finish, Panel, Play
from bot.ui.pages import fit
from bot.ui.reply import GOLD, Component, Entry, Reply, Style, button, embed, menu

_ROOM = 1_300
_MENUS = 3


@dataclass(slots=True)
class _Card:
    table: Table
    view: View
    focus: int | None
    target: int | None
    page: int
    moment: str
    title: str = ""
    lines: list[str] = field(default_factory=list)
    menus: list[list[Component]] = field(default_factory=list)
    buttons: list[Component] = field(default_factory=list)

    def play(self, move: Move) -> Play:
        return Play(self.table.id, self.moment, move)

    def button(self, label: str, move: Move, style: Style = "secondary") -> None:
        self.buttons.append(button(label, self.play(move), style))

    def menu(
        self, name: str, prompt: str, entries: Sequence[Entry | Callable[[], Entry]], ship: int | None
    ) -> None:
        self.menus.append(
            menu(name, prompt, entries, self.page, lambda page: Panel(self.table.id, ship, self.target, page))
        )

    def entry(self, offer: offers.Offer, lead: str = "") -> Entry:
        label, detail = offer.words
        return Entry(lead + label if lead and label[0].isalnum() else label, self.play(offer.move), detail)

    def entries(self, offered: Iterable[offers.Offer], lead: str = "") -> list[Callable[[], Entry]]:
        return [partial(self.entry, offer, lead) for offer in offered]

    def is_readers(self, ship: ShipView) -> bool:
        """A public card is everyone's, and a player's own has only the controls that they may use."""
        return self.view.actor.gm or self.view.is_aboard(ship.id)

    def deciding(self, awaited: list[ShipView]) -> list[ShipView]:
        """Those that get a menu: the players' ships, and the GM's one at a time. The rest share one."""
        if self.focus is not None:
            return [self.view.sighting(self.focus)]
        theirs = list(filter(self.is_readers, awaited))
        played = [ship for ship in theirs if ship.has_player]
        shown = played + [ship for ship in theirs if not ship.has_player][:1]
        return shown if len(shown) == len(theirs) <= _MENUS else shown[: _MENUS - 1]

    def others(self, awaited: list[ShipView], shown: list[ShipView]) -> None:
        if rest := [ship for ship in awaited if ship not in shown and self.is_readers(ship)]:
            entries = [Entry(ship.name, Panel(self.table.id, ship.id)) for ship in rest]
            self.menu("others", "Decide for another ship", entries, None)


def decision_card(
    table: Table, view: View, *, focus: int | None = None, target: int | None = None, page: int = 0
) -> Reply:
    """Four rows at most are the decision's; the fifth is the GM's."""
    if view.phase == "setup":
        return setup_card(table, view, page)
    card = _Card(table, view, focus, target, page, view.moment)
    awaited = [view.sighting(id_) for id_ in table.awaited()]
    if question := view.question():
        {"critical": _critical, "escape": _escape, "reaction": _reaction}[question.kind](card, question)
    elif view.paused:
        card.title, card.lines = "Paused", [PAUSES[view.paused], "The GM can end the encounter, or play on."]
        card.buttons.append(button("End and post the summary", Finish(table.id, view.moment), "success"))
    elif not awaited:
        card.title, card.lines = "Paused", ["The GM moves play on with **Next**."]
    else:
        {"declare": _declare, "tactical": _tactical, "turns": _turn}[view.phase](card, awaited)
    lines = [*fit(card.lines, _ROOM, "/encounter status"), "", *people.waiting_for(table, view)]
    reply = Reply(embeds=[embed(lines, f"Round {view.round} · {card.title}", GOLD)])
    if view.actor.gm:
        reply.rows = [*card.menus, card.buttons, _gm_controls(card, awaited)]
    elif any(map(card.is_readers, awaited)):
        reply.rows = [*card.menus, card.buttons]
    return reply


def _gm_controls(card: _Card, awaited: list[ShipView]) -> list[Component]:
    controls = [
        button("Play on" if card.view.paused else "Next", card.play(Next())),
        button("Undo", Undo(card.table.id, card.table.beat)),
    ]
    if any(not ship.has_player for ship in awaited):
        controls.insert(0, button("Auto", card.play(Auto()), "primary"))
    return controls


def _marks(view: View, ship: ShipView, mark: int) -> str:
    return f"{ships.flag(ship.side)} {escape(ship.name)} marks {escape(view.name(mark))}"


def _declare(card: _Card, awaited: list[ShipView]) -> None:
    view = card.view
    card.title = "Declare"
    card.lines = ["Mark a target. Two ships that mark each other contest Crosshairs."]
    waiting = {ship.id for ship in awaited}
    fleet = {ship.id: ship for ship in view.sightings()}
    marks = {ship.id: ship.mark for ship in fleet.values() if ship.mark and ship.id not in waiting}
    card.lines += [_marks(view, fleet[id_], mark) for id_, mark in marks.items()]
    shown = card.deciding(awaited)
    for ship in shown:
        entries = []
        for name, move, _ in view.marks(ship.id):
            assert isinstance(move, Engage)
            if seen := fleet.get(target := move.target):
                threat = f"Marks {ship.name}: a contest" if marks.get(target) == ship.id else None
                detail = ships.joined(threat, f"Speed {seen.speed:+}", seen.hull, *ships.state(seen))
            elif target == NO_MARK:
                detail = "No contest and no gambit, while every opponent is hidden"
            else:
                detail = f"Obstacle: a Speed roll against DC {view.obstacles[target].dc}"
            entries.append(Entry(name, card.play(move), detail))
        card.menu(f"mark {ship.id}", f"{ship.name}: choose a target", entries, ship.id)
        if ship.mark and (ship.has_player or len(shown) == 1):
            who = "" if len(shown) == 1 else f"{ship.name}: "
            card.button(f"{who}Keep {view.name(ship.mark)}", Engage(ship.id, ship.mark), "primary")
    card.others(awaited, shown)


def _tactical(card: _Card, awaited: list[ShipView]) -> None:
    view = card.view
    card.title = "Tactical"
    held = [line for _, ship in view.names() for line in ships.crosshairs(view, ship)]
    shown = card.deciding(awaited)
    card.lines = [
        "Choose a gambit against the marked target, or pass.",
        # A phone cuts a menu's prompt short, so the target is named here.
        *(_marks(view, ship, ship.mark) for ship in shown if ship.mark),
        *(held or ["Nobody has Crosshairs."]),
    ]
    for ship in shown:
        entries = card.entries(offers.gambits(view, ship.id))
        card.menu(f"gambit {ship.id}", f"{ship.name}: choose a gambit", entries, ship.id)
    passing = [ship for ship in shown if ship.has_player] or shown
    for ship in passing:
        card.button(PASS if len(shown) == 1 else f"Pass: {ship.name}", Gambit(ship.id, PASS))
    card.others(awaited, shown)
    if unknown := [ship for ship in shown if not view.knows(ship.id)]:
        card.buttons.append(button("Odds (private)", Panel(card.table.id, unknown[0].id)))


def _turn(card: _Card, awaited: list[ShipView]) -> None:
    view, [seen] = card.view, awaited
    card.title = f"{escape(seen.name)}'s turn"
    targets = [view.sighting(id_) for id_ in view.attackable(seen.id)]
    wanted = (card.target, view.target_of(seen.id))
    target = next((ship for id_ in wanted for ship in targets if ship.id == id_), None)
    card.lines = [ships.brief(seen), *ships.crosshairs(view, seen.id), *ships.scene_effects(view)]

    at = view.context(seen.id)
    if target and view.could_fire(seen.id, target.id):
        fire_all = f"Fire all at {clip(target.name, 50)}" if len(targets) > 1 else "Fire all"
        # One player cannot end a turn in which another has yet to act, and a public card is for them all.
        players = sum(each.is_played for each in view.players(seen.id))
        is_shared = at is not None and players > 1 and any(each.is_played for each in at.ship.idle_crew)
        ending = Volley(seen.id, target.id, then_pass=True)
        can_end = not is_shared or (view.actor.user is not None and not view.preview(seen.id, ending).refusal)
        if can_end:
            card.button(f"{fire_all} and end turn", ending, "danger")
        card.button(fire_all, Volley(seen.id, target.id), "secondary" if can_end else "danger")
    card.button(PASS, Action(seen.id, PASS))
    if at:
        _turn_menus(card, at, target, targets)
    else:
        card.buttons.append(button("All options (private)", Panel(card.table.id, seen.id)))
    if target:
        card.lines += ["", f"Target: {ships.brief(target)}"]


def _turn_menus(card: _Card, at: Context, target: ShipView | None, targets: list[ShipView]) -> None:
    view, ship, idle = card.view, at.ship, at.ship.idle_crew
    aim = target.id if target else None
    names = [escape(member.name) for member in idle[:6]] + (
        [f"{len(idle) - 6} more"] if len(idle) > 6 else []
    )
    still = f"Still to act: {listed(names)}" if idle else "Only a bonus action is left."
    card.lines += [still, f"Shots left: {view.shots_left(ship, aim)}"]
    elsewhere = [
        Entry(f"Switch to {other.name}", Panel(card.table.id, ship.id, other.id), ships.standing(other))
        for other in targets
        if other is not target
    ]
    if target and idle and len(ship.orders.fired) < min(shots_a_round(at), len(ship.sheet.weapons)):
        shots = offers.shots(view, at, aim)
        lock = "🔒 " if all(offer.locked for offer in shots) else ""
        added = card.entries(offers.added_to_shots(view, at, aim), "With ")
        card.menu("fire", f"{lock}Fire a weapon at {target.name}", card.entries(shots) + added, ship.id)
        called = offers.called_shots(view, at, target)
        systems: Sequence[Entry | Callable[[], Entry]] = card.entries(called)
        if called and all(offer.locked for offer in called):
            systems = [card.entry(called[0])._replace(label="🔒 Aim at a system")]
        card.menu(
            "aim",
            "Aim at a system" + (", or another ship" if elsewhere else ""),
            [*systems, *elsewhere],
            ship.id,
        )
    elif elsewhere:
        card.menu("aim", "Choose another target", elsewhere, ship.id)
    card.menu("act", "Take another action", card.entries(offers.actions(view, at, aim)), ship.id)


def _critical(card: _Card, question: Asked) -> None:
    ship, target = card.view.sighting(question.ship), card.view.sighting(question.about)
    card.title = "Critical hit"
    card.lines = [
        f"{escape(ship.name)}'s gunner chooses: roll the damage dice twice, or deal normal damage and "
        f"damage one of {escape(target.name)}'s systems.",
        ships.brief(target),
    ]
    entries = [
        Entry(system, card.play(Critical(ship.id, system)), f"Leaves it at {SYSTEM_STATES[level + 1]}")
        for system in target.all_systems
        if (level := target.systems.get(system, 0)) < MAJOR_DAMAGE
    ]
    card.menu("system", "Damage a system", entries, ship.id)
    card.button("Extra dice", Critical(ship.id), "danger")


def _escape(card: _Card, question: Asked) -> None:
    ship, about = card.view.sighting(question.ship), question.about
    card.title = "A way out"
    past = "" if about == ship.id else f" past {escape(card.view.name(about))}"
    card.lines = [
        f"{escape(ship.name)} has a clear run{past}. It can leave the "
        "encounter now, at no cost. If it stays, the attempt ends."
    ]
    card.button(LEAVE, Action(ship.id, LEAVE), "success")
    card.button(STAY, Action(ship.id, STAY))


def _reaction(card: _Card, question: Asked) -> None:
    view, ship, name = card.view, question.ship, question.feature
    card.title = "A reaction"
    card.lines = [f"{escape(view.name(ship))} can react{f' with **{escape(name)}**' if name else ''}."]
    ruleset = view.ruleset(ship)
    if feature := next((each for each in ruleset.clauses if each.name == name and each.is_optional), None):
        card.lines.append(escape(sentence(gain_words(feature, ruleset))) + ".")
    card.button("React", React(ship), "primary")
    card.button("Hold", React(ship, use=False))
