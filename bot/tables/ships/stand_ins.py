"""A draft holds only copies with nobody aboard, so that nothing done to it reaches a ship or a character."""

from dataclasses import replace

from bot.rules.refusal import Refusal
from bot.rules.scene import AddShip
from bot.rules.ships.condition import Condition
from bot.rules.ships.crew import Aboard, whole_crew
from bot.rules.ships.ship import ALLIES, ENEMIES
from bot.store.ships import SavedShip
from bot.tables.ships.found import FoundShip
from bot.tables.ships.sources import offered_source, saved_id
from bot.tables.table import Table


def drafted(condition: Condition) -> Condition:
    """A saved ship's, for its copy in a draft.

    A scenario leaves out a lasting effect. The others are marked so too, as the ship may have lost them by
    the time that the draft is saved, and nothing else would tell them from those that the GM gave.
    """
    return replace(condition, effects=[replace(effect, lasting=True) for effect in condition.effects])


def stand_in(saved: SavedShip, gm: int, side: str) -> AddShip:
    """For a player's ship. Its crew have the characters' figures, and none of their names."""
    crew = tuple(
        member.figures.model_copy(update={"name": member.place})
        for member in whole_crew(saved.sheet.complement, saved.players)
    )
    return AddShip(
        sheet=saved.sheet.revised(crew=crew),
        side=side,
        source=offered_source(saved.id),
        condition=drafted(saved.condition),
        aboard=Aboard(owner=gm),
    )


def for_draft(asked: AddShip, draft: Table, found_ship: FoundShip) -> AddShip:
    """A player's ship gets a stand-in, unless it is set against the players."""
    saved, gm = found_ship.saved, found_ship.finder
    if saved is None:
        return asked
    part = found_ship.campaign.ships[saved.id] if found_ship.campaign else None
    is_players = part == "party" if part else saved.owner != gm or bool(saved.players)
    if is_players and asked.count == 1 and asked.side != ENEMIES and not (asked.lurking or asked.arrival):
        if any(saved_id(ship) == saved.id for ship in draft.encounter.ships.values()):
            raise Refusal(f"{found_ship.name} is in this draft already.")
        return replace(stand_in(saved, gm, asked.side or ALLIES), kind=asked.kind, name=asked.name)
    recurs = part == "recurring" and asked.count == 1
    return replace(asked, source="", condition=drafted(saved.condition) if recurs else asked.condition)
