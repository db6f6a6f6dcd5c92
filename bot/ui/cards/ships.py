"""A ship in a line or two, as a view sees it."""

from bot.rules.ships.ship import ALLIES, ENEMIES, PRESENT
from bot.rules.terms import SYSTEM_STATES
from bot.rules.text import escape
from bot.rules.visibility.ship_view import ShipView
from bot.rules.visibility.view import View

_KINDS = {"full": "", "minor": "minor ship", "target": "mission target"}
_BAR = 8


def flag(side: str) -> str:
    """Shapes as well as colours, for readers who cannot tell the colours apart."""
    return {ALLIES: "🔷", ENEMIES: "🔺"}.get(side, "🟡")


def joined(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


def bar(share: float) -> str:
    """Full only when whole, and empty only at nothing."""
    filled = round(share * _BAR) if share in (0, 1) else min(_BAR - 1, max(1, round(share * _BAR)))
    return "▰" * filled + "▱" * (_BAR - filled)


def is_out(ship: ShipView) -> bool:
    return ship.status not in PRESENT


def standing(ship: ShipView) -> str:
    return joined(ship.hull, ship.shields, None if ship.defense is None else f"Defense {ship.defense}")


def state(ship: ShipView, *, status: str | None = None) -> list[str]:
    """Everything out of the ordinary, in plain text. `status` is said in place of its own."""
    words = ["lurking" if ship.lurking else "hidden"] if ship.hidden else []
    words += [] if ship.status == "fighting" else [status or ship.status]
    words += [f"{system}: {SYSTEM_STATES[level]}" for system, level in ship.systems.items()]
    words += [f"{system} exposed" for system in ship.exposed]
    return words + ship.effects + ship.mission_notes


def description(ship: ShipView) -> str:
    return joined(ship.size.title(), _KINDS[ship.kind], f"Speed {ship.speed:+}", f"Sensors {ship.sensors:+}")


def brief(ship: ShipView) -> str:
    return f"{flag(ship.side)} **{escape(ship.name)}** · {escape(joined(standing(ship), *state(ship)))}"


def crosshairs(view: View, ship: int) -> list[str]:
    return [
        f"🎯 {escape(view.name(ship))} has Crosshairs on {escape(view.name(held))}"
        for held in view.crosshairs(ship)
    ]


def scene_effects(view: View) -> list[str]:
    return [f"🌌 Every ship: {escape(words)}" for words in view.scene_effects()]


def scenery(view: View) -> list[str]:
    lines = scene_effects(view) + [
        f"🪨 **{escape(obstacle.name)}** · " + joined("obstacle", f"DC {obstacle.dc}", obstacle.damage)
        for obstacle in view.obstacles.values()
    ]
    return lines + [
        f"{'✅' if goal.is_met else '🏁'} **{escape(goal.name)}** · "
        f"{goal.progress}/{goal.steps} · {goal.skill.title()} DC {goal.dc}"
        for goal in view.objectives.values()
    ]
