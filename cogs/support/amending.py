"""Changing a character or a crewmember, by a command or from a menu."""

from contextlib import suppress
from functools import partial

from bot.imports import learning
from bot.rules.packs.feature import Feature
from bot.rules.packs.ruleset import Ruleset
from bot.rules.packs.vocabulary import MAX_WORDS
from bot.rules.packs.wording import gain_words
from bot.rules.refusal import Refusal
from bot.rules.ships.crew import Character, Crewmember
from bot.rules.text import clip, escape
from bot.tables.ships import characters, crews, lookup
from bot.tables.ships.characters import Amendment
from bot.tables.ships.found import FoundShip
from bot.ui.cards.learning import choice_menus
from bot.ui.cards.saved_ships import character_reply, crew_reply
from bot.ui.interaction import Request
from bot.ui.pages import fit
from bot.ui.reply import Reply
from cogs.support import aboard, options

_NEWS = 1_100


async def member_named(request: Request, ship: str | None, crew: str | None) -> tuple[FoundShip, Crewmember]:
    found_ship = await lookup.find(request.tables, request.caller, ship, or_original=crew is not None)
    place = await options.place(request, found_ship, crew)
    for member in crews.crew_of(found_ship):
        if member.place == place if place else member.user == request.user:
            return found_ship, member
    raise Refusal(
        f"You have no seat aboard {found_ship.name}. Take one with /crew join, or name a crewmember."
    )


async def _own_seat(request: Request) -> tuple[FoundShip, Crewmember] | None:
    """Where that is clear without naming a ship."""
    with suppress(Refusal):
        return await member_named(request, None, None)
    return None


async def amend(request: Request, change: Amendment, *, ship: str | None, crew: str | None) -> Reply:
    """The crewmember who is named, or else the user's own character, seated or not."""
    seat = await (member_named(request, ship, crew) if ship or crew else _own_seat(request))
    if seat is None:
        known_as = aboard.known_as(request)
        amended = await characters.amend_own(request.tables, request.caller, change, known_as=known_as)
        return character_reply(amended, request.user)
    found_ship, member = seat
    changed = await crews.amend(request.tables, request.caller, found_ship, member, change)
    return crew_reply(changed, request.user, "Saved.", announce=False)


async def teach(
    request: Request,
    change: Amendment,
    ruleset: Ruleset,
    feat: Feature | None,
    *,
    ship: str | None,
    crew: str | None,
) -> Reply:
    """With a word, where the reply is private, on the `feat` and on what follows from the change."""
    news: list[str] = []
    taught: list[Character] = []

    def told(character: Character) -> Character:
        changed = change(character)
        news[:] = learning.learning_news(character, changed, ruleset)
        taught[:] = [changed]
        return changed

    reply = await amend(request, told, ship=ship, crew=crew)
    if reply.private and (feat or news):
        what = (
            f" **{escape(feat.name)}**: {escape(clip(gain_words(feat, ruleset), MAX_WORDS))}." if feat else ""
        )
        reply.content = "\n".join([f"Saved.{what}", *fit(list(map(escape, news)), _NEWS, "/ship show")])
    if reply.private and taught and not (ship or crew):
        reply.rows = choice_menus(taught[0], ruleset)
    return reply


async def take_feat(
    request: Request, name: str, *, ship: str | None = None, crew: str | None = None
) -> Reply:
    ruleset = await options.rules_for(request, ship)
    feat = learning.feat_named(name, ruleset)
    change = partial(learning.with_feat, feat=feat, ruleset=ruleset)
    return await teach(request, change, ruleset, feat, ship=ship, crew=crew)
