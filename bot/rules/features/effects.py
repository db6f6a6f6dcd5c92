"""Effects are data: what changes, on which rolls, and until when. Figures are derived when read."""

from dataclasses import dataclass

from bot.rules.terms import DAMAGED, MAJOR_DAMAGE, Edge

# These four are asked for by name, as they change what a ship may do and not only what it rolls.
ESCAPE = "Escape"
TRACTION = "Gain Traction"
LOCK = "Lock"
IONIZED = "Ionized"


@dataclass(frozen=True, slots=True)
class Effect:
    name: str
    on: tuple[str, ...] = ()
    """What it touches: 'attack', 'defense', 'contest', 'dex save', 'scan' and the like."""
    edge: Edge | None = None
    bonus: int = 0
    fails: bool = False
    wins_ties: bool = False
    once: bool = False
    """Spent by the first roll that it touches."""
    against: int | None = None
    """Counts against this participant alone, and ends when it leaves."""
    position_on: int | None = None
    """Was won by position on this ship, whose Push It takes it away."""
    last_round: int | None = None
    until_turn_of: int | None = None
    private: bool = False
    """Comes from the sheet, so it is not named to those who cannot read that."""


FORFEIT = Effect("Forfeits the next contest", ("contest",), fails=True, once=True)

SYSTEM_EFFECTS: dict[tuple[str, int], Effect] = {
    ("propulsion", DAMAGED): Effect("damaged propulsion", ("dex check", "dex save"), "disadvantage"),
    ("propulsion", MAJOR_DAMAGE): Effect("wrecked propulsion", ("contest",), fails=True),
    ("weapons", DAMAGED): Effect("damaged weapons", ("attack",), "disadvantage"),
    ("sensors", DAMAGED): Effect("damaged sensors", ("scan", "probe"), "disadvantage"),
    ("sensors", MAJOR_DAMAGE): Effect("wrecked sensors", ("attack",), "disadvantage"),
    ("comms", DAMAGED): Effect("damaged comms", ("cha check",), "disadvantage"),
    ("comms", MAJOR_DAMAGE): Effect("wrecked comms", ("cha check",), fails=True),
}
