"""Who is aboard."""

from functools import partial

from discord import app_commands
from discord.ext import commands

from bot.imports import learning
from bot.imports.faults import explained
from bot.rules.outfitting.deployments import TOP_RANK
from bot.rules.refusal import Refusal
from bot.rules.ships.crew import Character, ReactionSetting
from bot.rules.ships.skills import StandIn
from bot.rules.terms import Ability, Seat, Training
from bot.rules.text import escape
from bot.tables.ships import characters, crews, lookup
from bot.ui.cards.saved_ships import crew_reply
from bot.ui.interaction import Request
from bot.ui.reply import Reply
from cogs.support import aboard, autocomplete, options
from cogs.support.amending import amend, member_named, take_feat, teach
from cogs.support.command import Option, command

_DETAILS = {
    "seat": "Only the pilot's seat restricts what a crewmember does",
    "name": "The character's name",
    "proficiency": "Their proficiency bonus; +2 unless you say otherwise",
    "rank": "Deployment rank; at 0 they add no proficiency",
    "piloting": "Their training in Piloting, which equips Maneuvering at the helm",
}
_WHO = Option("Which crewmember, if not your own", autocomplete.crew)


async def _remove(request: Request, ship: str | None, crew: str | None) -> Reply:
    found_ship, member = await member_named(request, ship, crew)
    changed = await crews.remove(request.tables, request.caller, found_ship, member)

    def news(ship: str) -> str:
        return f"{member.name} has left {ship}."

    if member.user is not None:
        return await aboard.announced(request, changed, news)
    # The rest of a crew is part of the sheet, which the table may not know.
    return crew_reply(changed, request.user, escape(news(found_ship.name)), announce=False)


@app_commands.guild_only
class Crew(commands.GroupCog, name="crew", description="Who is aboard a ship"):
    @command(ship=Option("Which ship", autocomplete.ships("fielded", "saved")), **_DETAILS)
    async def join(
        self,
        request: Request,
        ship: str,
        seat: Seat,
        name: str | None = None,
        proficiency: int | None = None,
        rank: int | None = None,
        piloting: Training | None = None,
    ) -> Reply:
        """Take a seat aboard a ship, or change seats."""
        details = options.filled(name=name, proficiency=proficiency, rank=rank, piloting=piloting)
        found_ship = await lookup.find(request.tables, request.caller, ship)
        return await aboard.take_seat(request, found_ship, seat, details)

    @command(
        crew=_WHO,
        rerolls="How many d20s they may reroll in an encounter",
        skill="One of their own skills, which can stand in for the ship's",
        modifier="Their own modifier in that skill or ability",
        ability="One of their own abilities, which some deployments' features add",
        **_DETAILS,
    )
    async def set_(
        self,
        request: Request,
        ship: str | None = None,
        crew: str | None = None,
        name: str | None = None,
        proficiency: int | None = None,
        rank: int | None = None,
        piloting: Training | None = None,
        rerolls: int | None = None,
        skill: StandIn | None = None,
        modifier: int | None = None,
        ability: Ability | None = None,
    ) -> Reply:
        """Change a crewmember's figures."""
        details = options.filled(
            name=name, proficiency=proficiency, rank=rank, piloting=piloting, rerolls=rerolls
        )
        own = skill or ability
        if (own is None) != (modifier is None) or (skill and ability):
            raise Refusal(
                "Give one skill or ability and its modifier together, such as skill: perception, modifier: 5."
            )
        modifiers = {own: modifier} if own and modifier is not None else {}
        if not details and not modifiers:
            raise Refusal("Say what to change, such as proficiency: 3. /ship show lists the crew.")

        def change(character: Character) -> Character:
            return characters.revised(character, **details, modifiers=character.modifiers | modifiers)

        return await amend(request, change, ship=ship, crew=crew)

    @command(
        deployment=Option("Which of the six", autocomplete.deployments),
        rank="1 to 5; 0 takes it away",
        crew=_WHO,
    )
    async def deploy(
        self,
        request: Request,
        deployment: str,
        rank: app_commands.Range[int, 0, TOP_RANK],
        ship: str | None = None,
        crew: str | None = None,
    ) -> Reply:
        """Give a character a rank in a deployment, with the features that come with it."""
        ruleset = await options.rules_for(request, ship)
        feat = learning.deployment_named(deployment, ruleset)
        change = partial(learning.with_rank, deployment=feat, rank=rank, ruleset=ruleset)
        return await teach(request, change, ruleset, feat if rank else None, ship=ship, crew=crew)

    @command(name=Option("A technique, a style, a venture, or a pack's feat", autocomplete.feats), crew=_WHO)
    async def learn(
        self, request: Request, name: str, ship: str | None = None, crew: str | None = None
    ) -> Reply:
        """Give a character a feat, which goes with them from ship to ship."""
        return await take_feat(request, name, ship=ship, crew=crew)

    @command(name=Option("Which feat", autocomplete.learned_names), crew=_WHO)
    async def forget(
        self, request: Request, name: str, ship: str | None = None, crew: str | None = None
    ) -> Reply:
        """Take a feat away from a character."""
        ruleset = await options.rules_for(request, ship)
        change = partial(learning.without_feat, typed=name, ruleset=ruleset)
        return await teach(request, change, ruleset, None, ship=ship, crew=crew)

    @command(
        name=Option("Which reaction", autocomplete.reactions),
        setting="auto: used when it could change the result; ask: play waits for an answer; off: never used",
        crew=_WHO,
    )
    async def reactions(
        self,
        request: Request,
        name: str,
        setting: ReactionSetting,
        ship: str | None = None,
        crew: str | None = None,
    ) -> Reply:
        """Say whether a reaction is used by itself, asks first, or is never used."""
        ruleset = await options.rules_for(request, ship)

        def change(character: Character) -> Character:
            return characters.revised(
                character, reactions=learning.reactions_with(character, name, setting, ruleset)
            )

        return await amend(request, change, ship=ship, crew=crew)

    @command(away="False when you are back; left out, it switches", crew=_WHO)
    async def away(
        self, request: Request, away: bool | None = None, ship: str | None = None, crew: str | None = None
    ) -> Reply:
        """Let the others aboard act for you, until you are back."""
        found_ship, member = await member_named(request, ship, crew)
        if member.user is None:
            raise Refusal(f"{member.name} has no player, so anyone aboard can act for them already.")
        away = not member.away if away is None else away
        changed = await crews.set_away(request.tables, request.caller, found_ship, member.user, away=away)
        state = "is away: anyone aboard may act for them" if away else "is back"
        return await aboard.announced(request, changed, lambda ship: f"{member.name}, of {ship}, {state}.")

    @command()
    async def leave(self, request: Request, ship: str | None = None) -> Reply:
        """Give up your seat."""
        return await _remove(request, ship, None)

    @command(**_DETAILS)
    async def add(
        self,
        request: Request,
        name: str,
        seat: Seat,
        ship: str | None = None,
        proficiency: int | None = None,
        rank: int | None = None,
        piloting: Training | None = None,
    ) -> Reply:
        """Add a crewmember who has no player."""
        details = options.filled(name=name, seat=seat, proficiency=proficiency, rank=rank, piloting=piloting)
        with explained():
            member = Character.model_validate(details)
        found_ship = await lookup.find(request.tables, request.caller, ship, or_original=True)
        changed = await crews.enlist(request.tables, request.caller, found_ship, member)
        news = f"{escape(member.name)} is {escape(found_ship.name)}'s {seat}."
        return crew_reply(changed, request.user, news, announce=False)

    @command(crew=Option("Which crewmember", autocomplete.crew))
    async def remove(self, request: Request, crew: str, ship: str | None = None) -> Reply:
        """Put a crewmember or a player ashore, as the ship's owner or the GM."""
        return await _remove(request, ship, crew)
