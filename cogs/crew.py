"""Who is aboard."""

from typing import Any

from discord import app_commands
from discord.ext import commands

from bot.imports.faults import explained
from bot.rules.refusal import Refusal
from bot.rules.ships.crew import Crewmember, Hand
from bot.rules.ships.skills import StandIn
from bot.rules.terms import Seat, Training
from bot.rules.text import MAX_NAME, clip, escape, one_line
from bot.tables.ships import crews, lookup
from bot.tables.ships.lookup import Berth
from bot.ui.cards.saved_ships import crew_reply
from bot.ui.interaction import Visit
from bot.ui.reply import Reply
from cogs.support import autocomplete, options
from cogs.support.command import Option, command, given

_DETAILS = {
    "seat": "Only the pilot's seat restricts what a crewmember does",
    "name": "The character's name",
    "proficiency": "Their proficiency bonus; +2 unless you say otherwise",
    "rank": "Deployment rank; at 0 they add no proficiency",
    "piloting": "Their training in Piloting, which equips Maneuvering at the helm",
}
_WHO = Option("Which crewmember, if not your own", autocomplete.crew)


async def board(visit: Visit, berth: Berth, seat: Seat, details: dict[str, Any]) -> Reply:
    known_as = clip(one_line(visit.interaction.user.display_name), MAX_NAME) or seat.title()
    changed = await crews.join(visit.tables, visit.caller, berth, seat, known_as, details)
    name = changed.berth.own_hand.name if changed.berth.own_hand else known_as
    player = "" if name == known_as else f" ({known_as})"
    return crew_reply(changed, visit.user, escape(f"{name}{player} is {berth.name}'s {seat}."))


async def _member(visit: Visit, ship: str | None, crew: str | None) -> tuple[Berth, Hand]:
    berth = await lookup.find(visit.tables, visit.caller, ship)
    place = await options.place(visit, berth, crew)
    for hand in crews.crew_of(berth):
        if hand.place == place if place else hand.user == visit.user:
            return berth, hand
    raise Refusal(f"You have no seat aboard {berth.name}. Take one with /crew join, or name a crewmember.")


async def _remove(visit: Visit, ship: str | None, crew: str | None) -> Reply:
    berth, hand = await _member(visit, ship, crew)
    changed = await crews.remove(visit.tables, visit.caller, berth, hand)
    news = f"{escape(hand.name)} has left {escape(berth.name)}."
    # The rest of a crew is part of the sheet, which the table may not know.
    return crew_reply(changed, visit.user, news, announce=hand.user is not None)


@app_commands.guild_only
class Crew(commands.GroupCog, name="crew", description="Who is aboard a ship"):
    @command(ship=Option("Which ship", autocomplete.ships("fielded", "saved")), **_DETAILS)
    async def join(
        self,
        visit: Visit,
        ship: str,
        seat: Seat,
        name: str | None = None,
        proficiency: int | None = None,
        rank: int | None = None,
        piloting: Training | None = None,
    ) -> Reply:
        """Take a seat aboard a ship, or change seats."""
        details = given(locals(), "ship", "seat")
        return await board(visit, await lookup.find(visit.tables, visit.caller, ship), seat, details)

    @command(
        crew=_WHO,
        rerolls="How many d20s they may reroll in an encounter",
        skill="One of their own skills, which can stand in for the ship's",
        modifier="Their own modifier in that skill",
        **_DETAILS,
    )
    async def set_(
        self,
        visit: Visit,
        ship: str | None = None,
        crew: str | None = None,
        name: str | None = None,
        proficiency: int | None = None,
        rank: int | None = None,
        piloting: Training | None = None,
        rerolls: int | None = None,
        skill: StandIn | None = None,
        modifier: int | None = None,
    ) -> Reply:
        """Change a crewmember's figures."""
        details = given(locals(), "ship", "crew", "skill", "modifier")
        if (skill is None) != (modifier is None):
            raise Refusal("Give the skill and its modifier together, such as skill: perception, modifier: 5.")
        modifiers = {skill: modifier} if skill and modifier is not None else {}
        if not details and not modifiers:
            raise Refusal("Say what to change, such as proficiency: 3. /ship show lists the crew.")
        berth, hand = await _member(visit, ship, crew)
        changed = await crews.amend(visit.tables, visit.caller, berth, hand, details, modifiers)
        return crew_reply(changed, visit.user, "Saved.", announce=False)

    @command(away="False when you are back; left out, it switches", crew=_WHO)
    async def away(
        self, visit: Visit, away: bool | None = None, ship: str | None = None, crew: str | None = None
    ) -> Reply:
        """Let the others aboard act for you, until you are back."""
        berth, hand = await _member(visit, ship, crew)
        if hand.user is None:
            raise Refusal(f"{hand.name} has no player, so anyone aboard can act for them already.")
        away = not hand.away if away is None else away
        changed = await crews.amend(visit.tables, visit.caller, berth, hand, {"away": away}, {})
        news = "is away: anyone aboard may act for them" if away else "is back"
        return crew_reply(changed, visit.user, f"{escape(hand.name)}, of {escape(berth.name)}, {news}.")

    @command()
    async def leave(self, visit: Visit, ship: str | None = None) -> Reply:
        """Give up your seat."""
        return await _remove(visit, ship, None)

    @command(**_DETAILS)
    async def add(
        self,
        visit: Visit,
        name: str,
        seat: Seat,
        ship: str | None = None,
        proficiency: int | None = None,
        rank: int | None = None,
        piloting: Training | None = None,
    ) -> Reply:
        """Add a crewmember who has no player."""
        details = given(locals(), "ship")
        with explained():
            member = Crewmember.model_validate(details)
        berth = await lookup.find(visit.tables, visit.caller, ship)
        changed = await crews.enlist(visit.tables, visit.caller, berth, member)
        news = f"{escape(member.name)} is {escape(berth.name)}'s {seat}."
        return crew_reply(changed, visit.user, news, announce=False)

    @command(crew=Option("Which crewmember", autocomplete.crew))
    async def remove(self, visit: Visit, crew: str, ship: str | None = None) -> Reply:
        """Put a crewmember or a player ashore, as the ship's owner or the GM."""
        return await _remove(visit, ship, crew)
