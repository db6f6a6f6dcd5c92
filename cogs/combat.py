"""A round's moves: marks, gambits, attacks and actions."""

from discord import app_commands
from discord.ext import commands

from bot.rules.authority import own_ship
from bot.rules.combat.attacks import Attack, Critical, Volley
from bot.rules.combat.shots import EXTRA_DICE
from bot.rules.features.actions import ACTIONS
from bot.rules.features.attempts import FREE_ACTIONS, Action
from bot.rules.features.gambits import GAMBITS
from bot.rules.names import fold, matches, pick, pick_word
from bot.rules.refusal import Refusal, refuse_unused
from bot.rules.rolls.checks import LooseShots
from bot.rules.round.declare import Engage, aimed_at
from bot.rules.round.gambit_phase import PASS, Gambit
from bot.rules.ships.ship import Ship
from bot.rules.ships.weapons import Mode
from bot.rules.terms import Edge
from bot.rules.visibility.view import View
from bot.tables.ships import access
from bot.tables.table import Table
from bot.ui.interaction import Request
from bot.ui.reply import Reply
from cogs.support import autocomplete, options, playing, rolling
from cogs.support.command import Option, command

_ALL = "all"
_SHIP = Option("Which ship, if not your own or the awaited one", autocomplete.ships("fielded"))
_TARGET = Option("The marked ship unless you say otherwise", autocomplete.targets)


def _gambit(text: str) -> str:
    return pick_word(text, (*GAMBITS, PASS), "gambit")


def _own(request: Request, table: Table, text: str | None) -> Ship:
    """Checked before a weapon or crewmember is looked up, or the nearest names would list an enemy's."""
    return own_ship(table.encounter, options.ship(table, request.user, text), table.actor(request.user))


def _weapon(ship: Ship, text: str | None, mode: Mode | None) -> tuple[int | None, Mode | None]:
    if text is None:
        return None, mode
    weapons, names = ship.sheet.weapons, ship.sheet.weapon_names
    for index, weapon in enumerate(weapons):
        for offered in weapon.modes:
            if fold(text) == fold(f"{names[index]} ({offered})"):
                return index, offered
    # Of several that are just alike, any will do, so take one that has not fired.
    alike = [
        index for _, index in matches(text, ((weapon.name, index) for index, weapon in enumerate(weapons)))
    ]
    if alike and all(weapons[index] == weapons[alike[0]] for index in alike):
        return min(
            alike, key=lambda index: (names[index] in ship.orders.fired, ship.rounds_left(index) == 0)
        ), mode
    return pick(text, ((name, index) for index, name in enumerate(names)), "weapon"), mode


def _critical_answer(view: View, target: int, text: str) -> str:
    return pick_word(text, (EXTRA_DICE, *view.sighting(target).all_systems), "answer")


def _place(ship: Ship, text: str | None) -> str | None:
    return text and options.member(ship.crew, text)


class Combat(commands.Cog):
    @app_commands.guild_only
    @command(
        target=Option("An opposing ship, or an obstacle", autocomplete.marks),
        then=Option("The gambit to make, if it is legal after the contest", autocomplete.planned_gambits),
        ship=_SHIP,
    )
    async def engage(
        self, request: Request, target: str, then: str | None = None, ship: str | None = None
    ) -> Reply:
        """Mark your target for this round."""
        table = await request.table()
        marked = options.participant(table.view(request.user), target)
        return await playing.play(
            request, table, Engage(_own(request, table, ship).id, marked, then and _gambit(then))
        )

    @app_commands.guild_only
    @command(name=Option("A gambit, or Pass", autocomplete.gambits), ship=_SHIP)
    async def gambit(
        self,
        request: Request,
        name: str,
        edge: Edge | None = None,
        bonus: str | None = None,
        ship: str | None = None,
    ) -> Reply:
        """Fly a Pilot Gambit against your marked target."""
        table = await request.table()
        return await playing.play(
            request, table, Gambit(_own(request, table, ship).id, _gambit(name), edge, bonus)
        )

    @app_commands.guild_only
    @command(
        target=_TARGET,
        weapon=Option("One weapon, or all; else the first that can fire", autocomplete.shots),
        system=Option("Call a shot at a system", autocomplete.called_systems),
        on_crit=Option("What a critical hit does: damage, or a system", autocomplete.critical_answers),
        mode="For a weapon that has rapid or burst fire",
    )
    async def attack(
        self,
        request: Request,
        target: str | None = None,
        weapon: str | None = None,
        system: str | None = None,
        on_crit: str | None = None,
        mode: Mode | None = None,
        edge: Edge | None = None,
        bonus: str | None = None,
        crew: str | None = None,
        ship: str | None = None,
    ) -> Reply:
        """Fire a weapon, or all of them. With no encounter, it only rolls."""
        everything = weapon is not None and fold(weapon) == _ALL
        if everything and crew:
            raise Refusal("Each shot takes its own crewmember, so leave crew out when firing all.")
        table = await request.tables.running(request.channel)
        if table is None:
            refuse_unused(
                "With no encounter here an attack only rolls, so it",
                system=system,
                on_crit=on_crit,
            )
            found_ship = await access.find_readable(request.tables, request.caller, ship)
            own = found_ship.as_ship()
            index, mode = _weapon(own, None if everything else weapon, mode)
            indices = tuple(range(len(own.sheet.weapons)))[: own.sheet.shots] if everything else (index or 0,)
            return await rolling.loose(
                request,
                [found_ship],
                LooseShots(
                    own.id, indices, mode, edge, bonus, _place(own, crew), target and options.name(target)
                ),
            )
        own, view = _own(request, table, ship), table.view(request.user)
        question = view.question()
        if on_crit and question and question[0] == own.id and question[2]:
            refuse_unused(
                "A critical hit is waiting, and its answer", weapon=weapon, system=system, mode=mode,
                edge=edge, bonus=bonus, crew=crew,
                target=target and options.participant(view, target) != question[1],
            )  # fmt: skip
            return await playing.play(
                request, table, Critical(own.id, _critical_answer(view, question[1], on_crit))
            )
        aim = options.participant(view, target) if target else None
        if system or on_crit:
            aim = aimed_at(table.encounter, own, aim).id
            system, on_crit = (
                system and options.system(view, aim, system),
                on_crit and _critical_answer(view, aim, on_crit),
            )
        if everything:
            return await playing.play(
                request, table, Volley(own.id, aim, False, mode, system, on_crit, edge, bonus)
            )
        index, mode = _weapon(own, weapon, mode)
        return await playing.play(
            request, table, Attack(own.id, aim, index, mode, system, on_crit, edge, bonus, _place(own, crew))
        )

    @app_commands.guild_only
    @command(
        name=Option("An action; or Pass, Escape or Stay", autocomplete.actions),
        target=_TARGET,
        system=Option("The system to repair", autocomplete.systems),
        objective=Option("The objective of a Scenario action", autocomplete.objectives),
        ship=_SHIP,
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
    ) -> Reply:
        """Patch, repair, boost, hide, search, lock, board and more, or pass."""
        table = await request.table()
        own, view = _own(request, table, ship), table.view(request.user)
        goals = ((goal.name, goal.id) for goal in view.objectives.values())
        move = Action(
            own.id,
            pick_word(name, (*ACTIONS, *FREE_ACTIONS), "action"),
            options.participant(view, target) if target else None,
            system and options.system(view, own.id, system),
            pick(objective, goals, "objective") if objective else None,
            *(edge, bonus, stand_in, _place(own, crew)),
        )
        return await playing.play(request, table, move)
