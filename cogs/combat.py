"""A round's moves: marks, gambits and actions."""

from discord import app_commands
from discord.ext import commands

from bot.rules.features.context import Context
from bot.rules.names import fold, matches, pick, pick_word
from bot.rules.refusal import refuse_unused
from bot.rules.round.actions import FREE_ACTIONS, Action
from bot.rules.round.declare import NO_MARK, Engage
from bot.rules.round.gambit_phase import Gambit
from bot.rules.ships.ship import Ship
from bot.rules.terms import Edge
from bot.rules.visibility.view import View
from bot.ui.interaction import Request
from bot.ui.reply import Reply
from cogs.support import aiming, autocomplete, options, playing
from cogs.support.command import Option, command

_SHIP = Option("Which ship, if not your own or the awaited one", autocomplete.ships("fielded"))
_TARGET = Option("The marked ship unless you say otherwise", autocomplete.targets)


def _gambit(view: View, ship: Ship, text: str) -> str:
    return pick_word(text, (each.name for each in view.gambits(ship.id)), "gambit")


async def _use(
    request: Request,
    name: str,
    *,
    target: str | None,
    system: str | None,
    objective: str | None,
    crew: str | None,
    ship: str | None,
    edge: Edge | None = None,
    bonus: str | None = None,
    stand_in: bool = False,
    weapon: str | None = None,
    say: str | None,
) -> Reply:
    table = await request.table_or_campaign()
    own, view = options.own_ship(table, request.user, ship), table.view(request.user)
    goals = ((goal.name, goal.id) for goal in view.objectives.values())
    first, others = aiming.targets(view, target)
    weapons = ((name, id_) for id_, name in own.sheet.weapon_names.items())
    move = Action(
        own.id,
        options.feature(Context(table.encounter, own), name, "chosen", "on a shot", also=FREE_ACTIONS),
        target=first,
        others=others,
        weapon=pick(weapon, weapons, "weapon") if weapon else None,
        system=system and options.system(view, own.id, system),
        objective=pick(objective, goals, "objective") if objective else None,
        edge=edge,
        bonus=bonus,
        stand_in=stand_in,
        crew=crew and options.member(own.crew, crew),
    )
    return await playing.play_typed(request, table, move, say)


class Combat(commands.Cog):
    @app_commands.guild_only
    @command(
        target=Option("An opposing ship, or an obstacle", autocomplete.marks),
        then=Option("The gambit to make, if it is legal after the contest", autocomplete.planned_gambits),
        ship=_SHIP,
        say=playing.SAY,
    )
    async def engage(
        self,
        request: Request,
        target: str,
        then: str | None = None,
        ship: str | None = None,
        say: str | None = None,
    ) -> Reply:
        """Mark your target for this round."""
        table = await request.table()
        view, own = table.view(request.user), options.own_ship(table, request.user, ship)
        is_named = matches(target, options.participants(view))
        marked = (
            NO_MARK
            if fold(target) in ("nothing", "none") and not is_named
            else options.participant(view, target)
        )
        move = Engage(own.id, marked, then and _gambit(view, own, then))
        return await playing.play_typed(request, table, move, say)

    @app_commands.guild_only
    @command(name=Option("A gambit, or Pass", autocomplete.gambits), ship=_SHIP, say=playing.SAY)
    async def gambit(
        self,
        request: Request,
        name: str,
        edge: Edge | None = None,
        bonus: str | None = None,
        ship: str | None = None,
        say: str | None = None,
    ) -> Reply:
        """Fly a Pilot Gambit against your marked target."""
        table = await request.table()
        own = options.own_ship(table, request.user, ship)
        move = Gambit(own.id, _gambit(table.view(request.user), own, name), edge=edge, bonus=bonus)
        return await playing.play_typed(request, table, move, say)

    @app_commands.guild_only
    @command(
        name=Option("An action; or Pass, Escape or Stay", autocomplete.actions),
        target=_TARGET,
        system=Option("The system to repair", autocomplete.systems),
        objective=Option("The objective of a Scenario action", autocomplete.objectives),
        ship=_SHIP,
        say=playing.SAY,
    )
    async def action(
        self,
        request: Request,
        name: str,
        target: str | None = None,
        system: str | None = None,
        objective: str | None = None,
        edge: Edge | None = None,
        bonus: str | None = None,
        stand_in: bool = False,
        crew: str | None = None,
        ship: str | None = None,
        say: str | None = None,
    ) -> Reply:
        """Patch, repair, boost, hide, search, lock, board and more, or pass."""
        return await _use(
            request,
            name,
            target=target,
            system=system,
            objective=objective,
            edge=edge,
            bonus=bonus,
            stand_in=stand_in,
            crew=crew,
            ship=ship,
            say=say,
        )

    @app_commands.guild_only
    @command(
        name=Option("A feature of your ship or your character", autocomplete.features),
        target=Option(
            "A ship, a system or an objective; for an area, several ships with commas", autocomplete.aims
        ),
        weapon=Option("For a feature that works on or with one weapon", autocomplete.weapons),
        ship=_SHIP,
        say=playing.SAY,
    )
    async def use(
        self,
        request: Request,
        name: str,
        target: str | None = None,
        crew: str | None = None,
        ship: str | None = None,
        say: str | None = None,
        weapon: str | None = None,
    ) -> Reply:
        """Use a feature: anything that your ship, your character or the table's packs can do."""
        table = await request.table_or_campaign()
        own = options.own_ship(table, request.user, ship)
        at = Context(table.encounter, own)
        if table.encounter.phase in ("declare", "tactical") and (
            found := matches(name, ((each.name, each) for each in at.held("chosen") if each.kind == "gambit"))
        ):
            refuse_unused(
                "A gambit is the pilot's, against the marked target, so it",
                target=target,
                crew=crew,
                weapon=weapon,
            )
            return await playing.play_typed(
                request, table, Gambit(own.id, pick(name, found, "gambit").name), say
            )
        aimed = {each.name: each.target for each in at.held("chosen") if each.kind != "gambit"}
        aim = aimed.get(options.feature(at, name, "chosen", "on a shot", also=FREE_ACTIONS))
        return await _use(
            request,
            name,
            target=None if aim in ("system", "objective") else target,
            system=target if aim == "system" else None,
            objective=target if aim == "objective" else None,
            weapon=weapon,
            crew=crew,
            ship=ship,
            say=say,
        )
