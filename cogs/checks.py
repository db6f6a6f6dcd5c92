"""A ship's checks, saves, contests, jumps and passive scores."""

from functools import partial

from discord import app_commands
from discord.ext import commands

from bot.imports.named_rolls import ship_roll
from bot.rules.names import fold, pick
from bot.rules.refusal import Refusal
from bot.rules.rolls.checks import ROLL_NAMES, Contest
from bot.rules.ships.jumps import EQUATIONS, Course, Jump, Region
from bot.rules.terms import Edge
from bot.rules.visibility.narration import passive_line
from bot.tables.rolling import check_for, contest
from bot.tables.ships import lookup
from bot.ui.cards.steps import step_reply
from bot.ui.interaction import Request
from bot.ui.reply import Reply, private
from cogs.support import autocomplete, options, rolling
from cogs.support.command import Option, command
from cogs.support.rolling import Visibility
from cogs.support.sheets import rest_or_jump

_SKILL = Option("A skill, an ability, or Speed", autocomplete.checks)
_SAVES = [(name.removesuffix(" save"), roll) for name, roll in ROLL_NAMES.items() if name.endswith(" save")]


class Checks(commands.Cog):
    @app_commands.guild_only
    @command(skill=_SKILL)
    async def check(
        self,
        request: Request,
        skill: str,
        ship: str | None = None,
        dc: str | None = None,
        edge: Edge | None = None,
        bonus: str | None = None,
        stand_in: bool = False,
        crew: str | None = None,
        visibility: Visibility = "public",
    ) -> Reply:
        """Roll a ship's skill or ability check."""
        found_ship = await lookup.find(request.tables, request.caller, ship, lookup.EVERYWHERE)
        place = await options.place(request, found_ship, crew)
        return await rolling.check(
            request,
            found_ship,
            ship_roll(skill),
            dc=options.dc(dc),
            edge=edge,
            bonus=bonus,
            stand_in=stand_in,
            crew=place,
            visibility=visibility,
        )

    @app_commands.guild_only
    @command(ability=Option("An ability; Speed is Dexterity", autocomplete.saves))
    async def save(
        self,
        request: Request,
        ability: str,
        ship: str | None = None,
        dc: str | None = None,
        edge: Edge | None = None,
        bonus: str | None = None,
        visibility: Visibility = "public",
    ) -> Reply:
        """Roll a ship's saving throw."""
        found_ship = await lookup.find(request.tables, request.caller, ship, lookup.EVERYWHERE)
        roll = pick(fold(ability).partition(" sav")[0], _SAVES, "ability")
        return await rolling.check(
            request, found_ship, roll, dc=options.dc(dc), edge=edge, bonus=bonus, visibility=visibility
        )

    @app_commands.guild_only
    @command(
        skill=_SKILL,
        opponent=Option("The other ship", autocomplete.ships(*lookup.EVERYWHERE)),
        versus=Option("What the opponent rolls, if not the same", autocomplete.checks),
        opponent_edge="Advantage or disadvantage for the opponent",
    )
    async def contest(
        self,
        request: Request,
        skill: str,
        opponent: str,
        versus: str | None = None,
        ship: str | None = None,
        edge: Edge | None = None,
        opponent_edge: Edge | None = None,
    ) -> Reply:
        """Roll an opposed check. On a tie, things stay as they were."""
        ours, theirs = [
            await lookup.find(request.tables, request.caller, name, lookup.EVERYWHERE)
            for name in (ship, opponent)
        ]
        roll, against = ship_roll(skill), ship_roll(versus or skill)
        if ours.table and ours.here and theirs.here:
            move = Contest(
                ours.here.id, roll, theirs.here.id, against, edge=edge, opponent_edge=opponent_edge
            )
            taken = await contest(request.tables, ours.table, request.caller, move)
            return step_reply(taken, request.user, with_card=False)
        if ours.reference == theirs.reference:
            raise Refusal(f"{ours.name} cannot contest itself. Name another ship as the opponent.")
        move = Contest(1, roll, 2, against, edge=edge, opponent_edge=opponent_edge)
        return await rolling.loose(request, [ours, theirs], move)

    @app_commands.guild_only
    @command(
        from_="The region that it leaves",
        to="The region that it makes for",
        rounds="Under duress, how many Astrogation checks it has time for; left out, the course is sure",
        course="fast: a day less, at -5 on each check; safe: twice as long, at +5",
        hyperdrive="Its class, if the ship lists none and it is not 1",
        edge="Advantage for charts under a day old, disadvantage for those over a week",
    )
    async def jump(
        self,
        request: Request,
        from_: Region,
        to: Region,
        rounds: app_commands.Range[int, 0, EQUATIONS] | None = None,
        course: Course = "direct",
        hyperdrive: app_commands.Range[float, 0.5, 15.0] | None = None,
        edge: Edge | None = None,
        stand_in: bool = False,
        ship: str | None = None,
    ) -> Reply:
        """Jump through hyperspace between fights: Astrogation, time, fuel and mishaps."""
        move = partial(
            Jump,
            origin=from_,
            destination=to,
            rounds=rounds,
            course=course,
            hyperdrive=hyperdrive,
            edge=edge,
            stand_in=stand_in,
        )
        return await rest_or_jump(request, ship, move)

    @app_commands.guild_only
    @command(skill=_SKILL)
    async def passive(
        self, request: Request, skill: str, ship: str | None = None, edge: Edge | None = None
    ) -> Reply:
        """A ship's passive score, privately."""
        found_ship = await lookup.find(request.tables, request.caller, ship, lookup.EVERYWHERE)
        return private(
            passive_line(await check_for(request.tables, request.caller, found_ship, ship_roll(skill), edge))
        )
