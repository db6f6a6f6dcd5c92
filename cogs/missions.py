"""Stating what a fight is about: its goals, clocks, waves and way out."""

from collections.abc import Iterable

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.rules.missions.moves import AddClock, AddGoal, DropGoal, SetClock, SetEscape, SetGround, SetNeeds
from bot.rules.missions.state import MAX_ROUND, Arrival, Goal, GoalFact, GoalResult, Needs
from bot.rules.names import fold, matches, pick, pick_word
from bot.rules.refusal import Refusal
from bot.rules.ships.naming import free_name
from bot.rules.ships.ship import ALLIES, ENEMIES, Kind
from bot.rules.text import escape
from bot.rules.visibility.copies import split_number
from bot.rules.visibility.view import View
from bot.tables import setup
from bot.tables.ships import fielding, lookup
from bot.ui.cards.steps import step_reply
from bot.ui.interaction import Request
from bot.ui.reply import Reply
from cogs.support import autocomplete, options, playing
from cogs.support.autocomplete.source import typed
from cogs.support.command import Option, command

Subject = tuple[tuple[int, ...], str]
"""What a goal is about: ids, or a side."""


def _sides(view: View) -> list[str]:
    return list(dict.fromkeys((ALLIES, ENEMIES, *(ship.side for ship in view.sightings()))))


def _objectives(view: View) -> list[tuple[str, int]]:
    return [(each.name, each.id) for each in view.objectives.values()]


def _clocks(view: View) -> list[tuple[str, int]]:
    return [(each.name, each.id) for each in view.clocks.values()]


def _goals(view: View) -> list[tuple[str, Goal]]:
    return [(f"{seen.goal.result.title()}: {seen.words}", seen.goal) for seen in view.mission().goals]


def _subjects(view: View, fact: str | None) -> dict[str, Subject]:
    """A name without its number stands for all the copies."""
    if fact in ("objective", "clock"):
        things = _objectives(view) if fact == "objective" else _clocks(view)
        return {name: ((id_,), "") for name, id_ in things}
    ships = [ship for ship in view.sightings() if ship.status != "removed"]
    copies: dict[str, list[int]] = {}
    for ship in ships:
        copies.setdefault(split_number(ship.name)[0], []).append(ship.id)
    return {
        **{side: ((), side) for side in _sides(view)},
        **{name: (tuple(ids), "") for name, ids in copies.items()},
        **{ship.name: ((ship.id,), "") for ship in ships},
    }


def _subject(view: View, fact: GoalFact, text: str) -> Subject:
    known = _subjects(view, fact).items()
    if fact in ("objective", "clock"):
        return pick(text, known, fact)
    names = [text] if matches(text, known) else [name for name in text.split(",") if name.strip()]
    found = [pick(name.strip(), known, "ship or side") for name in names or [text]]
    if len(found) > 1 and any(side for _, side in found):
        raise Refusal("A goal is about ships or about one side. Give the side a goal of its own.")
    return tuple(id_ for ids, _ in found for id_ in ids), found[0][1]


async def _add_goal(
    request: Request,
    result: GoalResult,
    fact: GoalFact,
    *,
    target: str,
    count: int | None,
    system: str | None,
) -> Reply:
    table = await playing.gm_table(request)
    view = table.view(request.user)
    about, side = _subject(view, fact, target)
    if system and fact == "wrecked":
        ships = (ship for ship in view.sightings() if ship.id in about or ship.side == side)
        system = pick_word(
            system, dict.fromkeys(each for ship in ships for each in ship.all_systems), "system"
        )
    goal = Goal(result, fact, about, side=side, count=count, system=system or "")
    return await playing.play(request, table, AddGoal(goal))


async def _public_view(request: Request) -> View:
    """A mission names only what everyone has seen."""
    return (await request.table()).public()


async def _suggest_subjects(request: Request, text: str) -> Iterable[str]:
    return _subjects(await _public_view(request), typed(request, "goal"))


async def _suggest_systems(request: Request, text: str) -> Iterable[str]:
    return dict.fromkeys(
        each for ship in (await _public_view(request)).sightings() for each in ship.all_systems
    )


async def _suggest_goals(request: Request, text: str) -> Iterable[autocomplete.Suggestion]:
    """By number, as a goal's words can be longer than a suggestion's value may be."""
    goals = enumerate(_goals(await _public_view(request)), 1)
    return [(str(number), f"{number} · {words}") for number, (words, _) in goals]


async def _suggest_clocks(request: Request, text: str) -> Iterable[str]:
    return [name for name, _ in _clocks(await _public_view(request))]


_GOAL: dict[str, str | Option] = {
    "goal": "What becomes of ships; or that an objective is complete, or a clock runs out",
    "target": Option("Ships with commas between, a side, an objective or a clock", _suggest_subjects),
    "count": "How many of the ships, if not all",
    "system": Option("The system that is to be wrecked", _suggest_systems),
}


@app_commands.guild_only
class Missions(commands.GroupCog, name="mission", description="What wins and loses this encounter"):
    @command(**_GOAL)
    async def win(
        self,
        request: Request,
        goal: GoalFact,
        target: str,
        count: Range[int, 1, MAX_ROUND] | None = None,
        system: str | None = None,
    ) -> Reply:
        """Add something that the players must bring about."""
        return await _add_goal(request, "win", goal, target=target, count=count, system=system)

    @command(**_GOAL)
    async def lose(
        self,
        request: Request,
        goal: GoalFact,
        target: str,
        count: Range[int, 1, MAX_ROUND] | None = None,
        system: str | None = None,
    ) -> Reply:
        """Add something that the players must not let happen."""
        return await _add_goal(request, "lose", goal, target=target, count=count, system=system)

    @command(goals="All of them unless you say otherwise")
    async def needs(self, request: Request, goals: Needs) -> Reply:
        """Say whether a win takes all of the mission's goals, or any one."""
        return await playing.play(request, await request.table(), SetNeeds(goals))

    @command(goal=Option("Which goal", _suggest_goals))
    async def drop(self, request: Request, goal: str) -> Reply:
        """Take a goal out of the mission."""
        table = await playing.gm_table(request)
        goals = _goals(table.public())
        numbered = {str(number): each for number, (_, each) in enumerate(goals, 1)}
        return await playing.play(request, table, DropGoal(numbered.get(goal) or pick(goal, goals, "goal")))

    @command(text="The players read it")
    async def briefing(self, request: Request, text: str) -> Reply:
        """Say in your own words what the fight is about."""
        words = options.note(text)
        taken = await setup.brief(request.tables, await request.table(), request.caller, words)
        is_on_the_card = not taken.table.encounter.is_live
        return step_reply(taken, request.user, *([] if is_on_the_card else [f"*{escape(words)}*"]))

    @command(
        name=Option("A new clock, or one to set", _suggest_clocks),
        rounds="How many it has left",
        running="False stops it, until you start it again",
    )
    async def clock(
        self,
        request: Request,
        name: str,
        rounds: Range[int, 0, MAX_ROUND] | None = None,
        running: bool | None = None,
    ) -> Reply:
        """Add or set a clock, which runs down by one as each round ends."""
        table, name = await playing.gm_table(request), options.name(name)
        for known, id_ in _clocks(table.public()):
            if fold(known) == fold(name):
                return await playing.play(request, table, SetClock(id_, rounds, running))
        if not rounds:
            raise Refusal(f"There is no clock “{name}” yet. To add it, say how many rounds it has.")
        # Under a numbered name, the same command would add another clock where it meant to set this one.
        if free_name(table.encounter, name) != name:
            raise Refusal(f"Something else here is called “{name}”. Give the clock another name.")
        return await playing.play(request, table, AddClock(name, rounds, running=running is not False))

    @command(
        ship=Option("One of the server's ships, or a stock one", autocomplete.ships("saved", "stock")),
        round_="It comes as this round starts",
        clock=Option("It comes when this clock has run out", _suggest_clocks),
        count="How many copies",
        side=Option("Enemies unless you say otherwise", autocomplete.sides),
        kind="A minor ship makes no gambits; a mission target takes no turn",
        name="What to call it here",
    )
    async def wave(
        self,
        request: Request,
        ship: str,
        round_: Range[int, 1, MAX_ROUND] | None = None,
        clock: str | None = None,
        count: Range[int, 1] = 1,
        side: str | None = None,
        kind: Kind = "full",
        name: str | None = None,
    ) -> Reply:
        """Have ships arrive on a round or a clock, unseen until then."""
        table = await playing.gm_table(request)
        if round_ and round_ <= table.encounter.round:
            raise Refusal(f"Round {round_} has begun. Choose a later one, or use /encounter add.")
        arrival = Arrival(round_, pick(clock, _clocks(table.public()), "clock") if clock else None)
        taken = await fielding.field(
            request.tables,
            table,
            request.caller,
            await lookup.find(request.tables, request.caller, ship, ("saved", "stock")),
            side=side and options.name(side),
            kind=kind,
            count=count,
            name=name and options.name(name),
            arrival=arrival,
        )
        return step_reply(taken, request.user)

    @command(
        pursuer=Option("A ship or an obstacle; left out, the fastest that marks", autocomplete.participants),
        objective=Option("Nobody leaves before it is complete", autocomplete.objectives),
        side=Option("Whose escape; the players' unless you say otherwise", autocomplete.sides),
    )
    async def escape(
        self,
        request: Request,
        pursuer: str | None = None,
        objective: str | None = None,
        side: str | None = None,
    ) -> Reply:
        """Name whom a side must outrun to escape, and what its escape waits for."""
        table = await playing.gm_table(request)
        view = table.view(request.user)
        # The terms of a side whose last ship has gone can still be lifted.
        sides = dict.fromkeys((*_sides(view), *table.encounter.escapes))
        move = SetEscape(
            pick_word(side, sides, "side") if side else view.verdict().players,
            pursuer=options.participant(view, pursuer) if pursuer else None,
            objective=pick(objective, _objectives(view), "objective") if objective else None,
        )
        return await playing.play(request, table, move)

    @command(
        ship=Option("The ship that sent the boarders", autocomplete.ships("fielded")),
        ground="0 repels them, and the full count captures",
    )
    async def boarding(self, request: Request, ship: str, ground: Range[int, 0, MAX_ROUND]) -> Reply:
        """Set how much ground a ship's boarders hold."""
        table = await playing.gm_table(request)
        return await playing.play(request, table, SetGround(options.ship(table, request.user, ship), ground))
