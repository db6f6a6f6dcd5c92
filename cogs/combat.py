"""A round's moves: marks, gambits, attacks and actions."""

from collections.abc import Iterable

from discord import app_commands
from discord.ext import commands

from bot.rules.authority import own_ship
from bot.rules.combat.attacks import Attack, Critical, Volley
from bot.rules.combat.shots import EXTRA_DICE
from bot.rules.combat.targets import aimed_at
from bot.rules.combat.weapon_figures import modes_of, rounds_left
from bot.rules.encounter import Encounter
from bot.rules.features.context import Context
from bot.rules.features.model import When
from bot.rules.names import fold, key_of, matches, pick, pick_word
from bot.rules.refusal import Refusal, refuse_unused
from bot.rules.rolls.checks import LooseShots
from bot.rules.round.actions import FREE_ACTIONS, Action
from bot.rules.round.declare import NO_MARK, Engage
from bot.rules.round.gambit_phase import Gambit
from bot.rules.ships.ship import Ship
from bot.rules.step import Move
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


def _gambit(view: View, ship: Ship, text: str) -> str:
    return pick_word(text, (each.name for each in view.gambits(ship.id)), "gambit")


def _own(request: Request, table: Table, text: str | None) -> Ship:
    """Checked before a weapon or crewmember is looked up, or the nearest names would list an enemy's."""
    return own_ship(table.encounter, options.ship(table, request.user, text), table.actor(request.user))


def _weapon(at: Context, text: str | None, mode: str | None) -> tuple[int | None, str | None]:
    ship, weapons, names = at.ship, at.ship.sheet.fitted, at.ship.sheet.weapon_names
    mode = mode and key_of(mode)
    if text is None:
        return None, mode
    for id_, name in names.items():
        for offered in modes_of(at.with_weapon(id_)) if "(" in text else ():
            if fold(text) == fold(f"{name} ({offered.name})"):
                return id_, offered.name
    # Of several that are just alike, any will do, so take one that has not fired.
    alike = [id_ for _, id_ in matches(text, ((weapon.name, id_) for id_, weapon in weapons.items()))]
    if alike and all(weapons[id_] == weapons[alike[0]] for id_ in alike):
        return min(
            alike, key=lambda id_: (id_ in ship.orders.fired, rounds_left(at.with_weapon(id_)) == 0)
        ), mode
    return pick(text, ((name, id_) for id_, name in names.items()), "weapon"), mode


def _usable(at: Context, text: str, *whens: When, also: Iterable[str] = ()) -> str:
    """The name of a feature that the ship or its crew have."""
    names = [each.name for when in whens for each in at.held(when) if each.kind != "gambit"]
    gambit = at.ruleset.features["gambit"].get(key_of(text))
    if gambit and not matches(text, ((name, name) for name in (*names, *also))):
        return gambit.name
    return pick_word(text, (*names, *also), "action" if also else "feature")


def _critical_answer(view: View, target: int, text: str) -> str:
    return pick_word(text, (EXTRA_DICE, *view.sighting(target).all_systems), "answer")


def _place(ship: Ship, text: str | None) -> str | None:
    return text and options.member(ship.crew, text)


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
) -> Reply:
    table = await request.table()
    own, view = _own(request, table, ship), table.view(request.user)
    goals = ((goal.name, goal.id) for goal in view.objectives.values())
    move = Action(
        own.id,
        _usable(Context(table.encounter, own), name, "chosen", "on a shot", also=FREE_ACTIONS),
        target=options.participant(view, target) if target else None,
        system=system and options.system(view, own.id, system),
        objective=pick(objective, goals, "objective") if objective else None,
        edge=edge,
        bonus=bonus,
        stand_in=stand_in,
        crew=_place(own, crew),
    )
    return await playing.play(request, table, move)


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
        view, own = table.view(request.user), _own(request, table, ship)
        is_named = matches(target, options.participants(view))
        marked = (
            NO_MARK
            if fold(target) in ("nothing", "none") and not is_named
            else options.participant(view, target)
        )
        return await playing.play(request, table, Engage(own.id, marked, then and _gambit(view, own, then)))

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
        own = _own(request, table, ship)
        return await playing.play(
            request, table, Gambit(own.id, _gambit(table.view(request.user), own, name), edge, bonus)
        )

    @app_commands.guild_only
    @command(
        target=_TARGET,
        weapon=Option("One weapon, or all; else the best that can fire", autocomplete.shots),
        system=Option("Call a shot at a system", autocomplete.called_systems),
        on_crit=Option("What a critical hit does: damage, or a system", autocomplete.critical_answers),
        mode=Option("For a weapon that has rapid or burst fire", autocomplete.modes),
        using=Option("A feature to add to this shot", autocomplete.added_to_shots),
    )
    async def attack(
        self,
        request: Request,
        target: str | None = None,
        weapon: str | None = None,
        system: str | None = None,
        on_crit: str | None = None,
        mode: str | None = None,
        edge: Edge | None = None,
        bonus: str | None = None,
        crew: str | None = None,
        ship: str | None = None,
        using: str | None = None,
    ) -> Reply:
        """Fire a weapon, or all of them. With no encounter, it only rolls."""
        everything = weapon is not None and fold(weapon) == _ALL
        if everything and crew:
            raise Refusal("Each shot takes its own crewmember, so leave crew out when firing all.")
        if everything and using:
            raise Refusal("A feature is added to one shot, so name a weapon or leave that option out.")
        table = await request.tables.running(request.channel)
        if table is None:
            refuse_unused(
                "With no encounter here an attack only rolls, so it",
                system=system,
                on_crit=on_crit,
                using=using,
            )
            found_ship = await access.find_readable(request.tables, request.caller, ship)
            own = found_ship.as_ship()
            id_, mode = _weapon(Context(Encounter(), own), None if everything else weapon, mode)
            ids = tuple(own.sheet.fitted)[: own.sheet.shots if everything else 1] if id_ is None else (id_,)
            return await rolling.loose(
                request,
                [found_ship],
                LooseShots(
                    own.id, ids, mode, edge, bonus, _place(own, crew), target and options.name(target)
                ),
            )
        own, view = _own(request, table, ship), table.view(request.user)
        question = view.question()
        if on_crit and question and (question.ship, question.kind) == (own.id, "critical"):
            refuse_unused(
                "A critical hit is waiting, and its answer", weapon=weapon, system=system, mode=mode,
                edge=edge, bonus=bonus, crew=crew, using=using,
                target=target and options.participant(view, target) != question.about,
            )  # fmt: skip
            return await playing.play(
                request, table, Critical(own.id, _critical_answer(view, question.about, on_crit))
            )
        aim = options.participant(view, target) if target else None
        if system or on_crit:
            aim = aimed_at(table.encounter, own, aim).id
            system, on_crit = (
                system and options.system(view, aim, system),
                on_crit and _critical_answer(view, aim, on_crit),
            )
        at = Context(table.encounter, own)
        id_, mode = _weapon(at, None if everything else weapon, mode)
        move: Move = Volley(own.id, aim, mode=mode, system=system, on_crit=on_crit, edge=edge, bonus=bonus)
        if not everything:
            added = using and _usable(at, using, "on a shot")
            move = Attack(
                own.id,
                aim,
                id_,
                mode,
                system=system,
                on_crit=on_crit,
                edge=edge,
                bonus=bonus,
                crew=_place(own, crew),
                using=added,
            )
        return await playing.play(request, table, move)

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
        )

    @app_commands.guild_only
    @command(
        name=Option("A feature of your ship or your character", autocomplete.features),
        target=Option("An opposing or allied ship, a system or an objective", autocomplete.aims),
        ship=_SHIP,
    )
    async def use(
        self,
        request: Request,
        name: str,
        target: str | None = None,
        crew: str | None = None,
        ship: str | None = None,
    ) -> Reply:
        """Use a feature: anything that your ship, your character or the table's packs can do."""
        table = await request.table()
        own = _own(request, table, ship)
        at = Context(table.encounter, own)
        if table.encounter.phase in ("declare", "tactical") and (
            found := matches(name, ((each.name, each) for each in at.held("chosen") if each.kind == "gambit"))
        ):
            refuse_unused(
                "A gambit is the pilot's, against the marked target, so it", target=target, crew=crew
            )
            return await playing.play(request, table, Gambit(own.id, pick(name, found, "gambit").name))
        aimed = {each.name: each.target for each in at.held("chosen") if each.kind != "gambit"}
        triggered = (
            each
            for each in at.ruleset.everything
            if each.key == key_of(name) and each.timing not in ("chosen", "on a shot")
        )
        if key_of(name) not in map(key_of, aimed) and (feature := next(triggered, None)):
            remedy = (
                "/crew reactions can make it ask first." if feature.is_optional else "/rules explains it."
            )
            raise Refusal(f"{feature.name} is not chosen: it works by itself for whoever has it. {remedy}")
        aim = aimed.get(_usable(at, name, "chosen", "on a shot", also=FREE_ACTIONS))
        return await _use(
            request,
            name,
            target=None if aim in ("system", "objective") else target,
            system=target if aim == "system" else None,
            objective=target if aim == "objective" else None,
            crew=crew,
            ship=ship,
        )
