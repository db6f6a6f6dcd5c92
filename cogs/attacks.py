"""Firing a ship's weapons."""

from discord import app_commands
from discord.ext import commands

from bot.rules.combat.attacks import Attack, Critical
from bot.rules.combat.firing import EXTRA_DICE
from bot.rules.combat.targets import aimed_at
from bot.rules.combat.volleys import Volley
from bot.rules.combat.weapon_figures import modes_of, rounds_left
from bot.rules.features.context import Context
from bot.rules.names import fold, key_of, matches, pick, pick_word
from bot.rules.refusal import Refusal, refuse_unused
from bot.rules.rolls.checks import LooseShots
from bot.rules.step import Move
from bot.rules.terms import Edge
from bot.rules.visibility.view import View
from bot.tables.ships import access
from bot.ui.interaction import Request
from bot.ui.reply import Reply
from cogs.support import aiming, autocomplete, options, playing, rolling
from cogs.support.command import Option, command

_ALL = "all"


def _weapon(at: Context, text: str | None, mode: str | None) -> tuple[int | None, str | None]:
    ship, weapons, names = at.ship, at.ship.sheet.fitted, at.ship.sheet.weapon_names
    mode = mode and key_of(mode)
    if text is None:
        return None, mode
    for id_, name in names.items():
        for offered in modes_of(at.with_weapon(id_)) if "(" in text else ():
            if fold(text) == fold(f"{name} ({offered.name})"):
                if mode and mode != key_of(offered.name):
                    raise Refusal(f"{name} ({offered.name}) names another mode. Keep one of the two.")
                return id_, offered.name
    # Of several that are just alike, any will do, so take one that has not fired.
    alike = [id_ for _, id_ in matches(text, ((weapon.name, id_) for id_, weapon in weapons.items()))]
    if alike and all(weapons[id_] == weapons[alike[0]] for id_ in alike):
        return min(
            alike, key=lambda id_: (id_ in ship.this_round.fired, rounds_left(at.with_weapon(id_)) == 0)
        ), mode
    return pick(text, ((name, id_) for id_, name in names.items()), "weapon"), mode


def _critical_answer(view: View, target: int, text: str) -> str:
    return pick_word(text, (EXTRA_DICE, *view.sighting(target).all_systems), "answer")


class Attacks(commands.Cog):
    @app_commands.guild_only
    @command(
        target=Option(
            "The marked ship unless you say otherwise; for an area, several with commas", autocomplete.targets
        ),
        weapon=Option("One weapon, or all; else the best that can fire", autocomplete.shots),
        system=Option("Call a shot at a system", autocomplete.called_systems),
        on_crit=Option("What a critical hit does: damage, or a system", autocomplete.critical_answers),
        mode=Option("For a weapon that has rapid or burst fire", autocomplete.modes),
        using=Option("A feature to add to this shot, or several joined by +", autocomplete.added_to_shots),
        say=playing.SAY,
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
        say: str | None = None,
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
                say=say,
            )
            found_ship = await access.find_readable(request.tables, request.caller, ship)
            own = found_ship.as_ship()
            id_, mode = _weapon(found_ship.context(), None if everything else weapon, mode)
            ids = tuple(own.sheet.fitted)[: own.sheet.shots if everything else 1] if id_ is None else (id_,)
            return await rolling.loose(
                request,
                [found_ship],
                LooseShots(
                    own.id,
                    ids,
                    mode=mode,
                    edge=edge,
                    bonus=bonus,
                    crew=crew and options.member(own.crew, crew),
                    at=target and options.name(target),
                ),
            )
        own, view = options.own_ship(table, request.user, ship), table.view(request.user)
        question = view.question()
        if on_crit and question and (question.ship, question.kind) == (own.id, "critical"):
            refuse_unused(
                "A critical hit is waiting, and its answer", weapon=weapon, system=system, mode=mode,
                edge=edge, bonus=bonus, crew=crew, using=using,
                target=target and options.participant(view, target) != question.about,
            )  # fmt: skip
            return await playing.play_typed(
                request, table, Critical(own.id, _critical_answer(view, question.about, on_crit)), say
            )
        aim, others = aiming.targets(view, target)
        if everything and others:
            raise Refusal("An area is one weapon's, so name that weapon, or one target.")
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
            added = using and aiming.additions(at, using)
            move = Attack(
                own.id,
                target=aim,
                weapon=id_,
                mode=mode,
                system=system,
                on_crit=on_crit,
                edge=edge,
                bonus=bonus,
                crew=crew and options.member(own.crew, crew),
                using=added,
                others=others,
            )
        return await playing.play_typed(request, table, move, say)
