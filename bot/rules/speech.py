"""A line in character, which goes with a move."""

from bot.rules.authority import own_member
from bot.rules.encounter import Actor
from bot.rules.refusal import Refusal
from bot.rules.ships.ship import Ship
from bot.rules.step import Step
from bot.rules.text import one_line
from bot.rules.visibility.events import Event

MAX_SAID = 200


def spoken(text: str | None) -> str:
    """What was typed, as the one line that is kept."""
    words = one_line(text or "")
    if len(words) > MAX_SAID:
        raise Refusal(f"A line has at most {MAX_SAID} characters, and that one has {len(words):,}.")
    return words


def speak(step: Step, ship: Ship, actor: Actor, words: str) -> None:
    """Whoever has no seat speaks as the ship, since its listed crew may be a secret."""
    speaker = own_member(ship, actor) or ship
    step.events.append(Event("💬 {}: “{}”", (speaker, words), "said", public=True, speaker=actor.user))
