"""What a ship could do now, with odds, cost and risk, or why not. Menus and autocomplete share these."""

from collections.abc import Iterator
from dataclasses import dataclass

from bot.rules.combat.attacks import Attack
from bot.rules.combat.hits import damage_terms
from bot.rules.features.actions import ACTIONS
from bot.rules.features.attempts import STOP_HIDING, Action
from bot.rules.features.gambits import GAMBITS
from bot.rules.round.gambit_phase import PASS, Gambit, is_free
from bot.rules.ships.ship import Ship
from bot.rules.ships.weapons import Mode, Weapon
from bot.rules.step import Move
from bot.rules.visibility.view import ShipView, View


@dataclass(slots=True)
class Offer:
    name: str
    move: Move
    label: str
    detail: str
    locked: bool


def percent(chance: float) -> str:
    """Never rounded to a certainty that it is not."""
    if 0 < chance < 0.005 or 0.995 <= chance < 1:
        return "<1%" if chance < 0.5 else ">99%"
    return f"{chance:.0%}"


def _offer(view: View, ship: int, move: Move, name: str, detail: str, cost: str = "") -> Offer:
    preview = view.preview(ship, move)
    if preview.refusal:
        return Offer(name, move, f"🔒 {name}", preview.refusal, locked=True)
    odds = "" if preview.chance is None else percent(preview.chance)
    label = " · ".join(filter(None, (name, odds, cost)))
    if preview.warning:
        return Offer(name, move, f"⚠️ {label}", f"{preview.warning}. {detail}", locked=False)
    return Offer(name, move, label, detail, locked=False)


def _open_first(offers: Iterator[Offer]) -> list[Offer]:
    return sorted(offers, key=lambda offer: offer.locked)


def _sentence(words: str) -> str:
    return words[0].upper() + words[1:]


def gambits(view: View, id_: int) -> list[Offer]:
    ship = view.known(id_)

    def offers() -> Iterator[Offer]:
        for name, rule in GAMBITS.items():
            cost = "" if ship is None else "free" if is_free(ship, name) else "pilot's action"
            if ship and len(ship.crew) == 1 and not is_free(ship, name):
                cost = "no shot this round"
            detail = _sentence(rule.gain) + (f". On a failure: {rule.risk}" if rule.risk else "")
            yield _offer(view, id_, Gambit(id_, name), name, detail, cost)
        yield _offer(view, id_, Gambit(id_, PASS), PASS, "No gambit: the pilot keeps their action")

    return _open_first(offers())


def damage_words(ship: Ship, weapon: Weapon, mode: Mode) -> str:
    flat = weapon.pool.flat + sum(bonus for _, bonus in damage_terms(ship, weapon, mode))
    dice = "+".join(f"{count * (2 if mode == 'rapid' else 1)}d{sides}" for count, sides in weapon.pool.dice)
    return f"{dice}{flat:+}" if dice and flat else dice or str(flat)


def shots(view: View, ship: Ship, target: int | None) -> list[Offer]:
    def offers() -> Iterator[Offer]:
        for index, (name, weapon) in enumerate(zip(ship.sheet.weapon_names, ship.sheet.weapons, strict=True)):
            left = ship.rounds_left(index)
            for mode in weapon.modes:
                notes = [
                    f"{damage_words(ship, weapon, mode)} {weapon.damage_type}",
                    "the target saves" if weapon.save_for(mode) else "",
                    f"damages {weapon.system}" if weapon.system else "",
                    "" if left is None else f"spends {weapon.rounds_for(mode)} of {left} ammunition",
                ]
                label = name if mode == "normal" else f"{name} ({mode})"
                move = Attack(ship.id, target, index, mode)
                yield _offer(view, ship.id, move, label, " · ".join(filter(None, notes)))

    return _open_first(offers())


def called_shots(view: View, ship: Ship, target: ShipView) -> list[Offer]:
    offers = [
        _offer(
            view,
            ship.id,
            Attack(ship.id, target.id, system=system),
            system,
            f"A hit deals {'Major ' if system in target.systems else ''}Damage to it, and none to the Hull",
        )
        for system in target.all_systems
    ]
    return _open_first(iter(offers))


def actions(view: View, ship: Ship, target: int | None) -> list[Offer]:
    def offers() -> Iterator[Offer]:
        for name, rule in ACTIONS.items():
            moves = [(name, Action(ship.id, name, target if rule.aimed_at == "ship" else None))]
            if rule.aimed_at == "system":
                systems = ship.condition.systems
                moves = [
                    (f"{name} {system}", Action(ship.id, name, system=system)) for system in systems
                ] or moves
            elif rule.aimed_at == "objective":
                unmet = [goal for goal in view.objectives.values() if not goal.is_met]
                moves = [(goal.name, Action(ship.id, name, objective=goal.id)) for goal in unmet] or moves
            for label, move in moves:
                yield _offer(view, ship.id, move, label, _sentence(rule.gain))
        if ship.hidden:
            yield _offer(view, ship.id, Action(ship.id, STOP_HIDING), STOP_HIDING, "Costs no action")

    return _open_first(offers())
