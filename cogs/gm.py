"""The GM's hand."""

from collections.abc import Callable
from functools import partial
from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.rules.features.context import Context
from bot.rules.gm import figures as gm_figures
from bot.rules.gm import moves as gm_moves
from bot.rules.gm.effects import SCENE, EndEffect, GrantEffect
from bot.rules.gm.groups import ForOne
from bot.rules.gm.moves import Ending, Mendable
from bot.rules.gm.tactics import SetTactics
from bot.rules.names import matches, pick
from bot.rules.refusal import Refusal
from bot.rules.rolls.checks import roll_called
from bot.rules.ships.doctrine import Doctrine
from bot.rules.ships.sheet import MAX_POINTS
from bot.rules.ships.skills import SKILLS
from bot.rules.terms import ABILITIES, DamageType, Edge
from bot.tables import rolling, setup
from bot.tables.campaigns import keeping
from bot.tables.table import Table
from bot.ui.cards.rolls import call_card
from bot.ui.controls.rolls import Called
from bot.ui.interaction import Request
from bot.ui.reply import Reply, mention
from cogs.support import autocomplete, between, options, playing, ship_lists
from cogs.support.command import Option, amount_option, command

_SHIP = Option("Which ship", autocomplete.ships("fielded"))
_SHIPS = Option(
    "A ship, several with commas between, a range such as Cutter 1-3, or a side", ship_lists.suggest
)
_SHIPS_OR_SCENE = Option("A ship, several, a range or a side; left out, the whole scene", ship_lists.suggest)
_SYSTEM = Option("Which system", autocomplete.systems)
_LEVELS = ("working", "damaged", "major")
_TOUCHES: dict[str, tuple[str, ...]] = {
    "attacks": ("attack",),
    "damage": ("damage",),
    "defense": ("defense",),
    "tactical contests": ("contest",),
    "speed rolls": ("speed",),
    "speed saves": ("dex save",),
    "checks": ("check",),
    "saves": ("save",),
    "all d20 rolls": ("attack", "check", "save"),
    "nothing (a marker)": (),
    **{skill: (skill,) for skill in SKILLS},
    **{f"{ability} {kind}s": (f"{ability} {kind}",) for kind in ("save", "check") for ability in ABILITIES},
}


async def _gm_ship(request: Request, ship: str) -> tuple[Table, int]:
    table = await playing.gm_table_or_campaign(request)
    return table, options.ship(table, request.user, ship)


async def _for_ships(request: Request, ships: str, move: Callable[[int], ForOne]) -> Reply:
    table = await playing.gm_table_or_campaign(request)
    return await playing.play(request, table, ship_lists.for_ships(table, request.user, ships, move))


async def _for_ships_or_scene(
    request: Request, table: Table, ships: str | None, move: Callable[[int], ForOne]
) -> Reply:
    if ships is None or ship_lists.is_scene(table.view(request.user), ships):
        return await playing.play(request, table, move(SCENE))
    return await playing.play(request, table, ship_lists.for_ships(table, request.user, ships, move))


async def _appoint(request: Request, user: discord.Member | None, *, alone: bool) -> Reply:
    if user and user.bot:
        raise Refusal("A bot cannot be the GM. Choose a person.")
    chosen, manages = user.id if user else request.user, request.manages_channel
    table = await request.table_or_campaign()
    if table.is_between_fights:
        standing = await keeping.appoint(request.tables, request.caller, chosen, alone=alone, manages=manages)
        return between.gms_named(table.name, standing)
    taken = await setup.appoint(request.tables, table, request.caller, chosen, alone=alone, manages=manages)
    return Reply(f"By {mention(request.user)}'s choice, the {between.gms_words(taken.table.party.gms)}.")


@app_commands.guild_only
class GM(commands.GroupCog, name="gm", description="Set anything by hand"):
    @command(ship=_SHIPS, amount=amount_option("A number or dice"), type="Shields and hull halve some kinds")
    async def damage(self, request: Request, ship: str, amount: str, type: DamageType = "energy") -> Reply:
        """Deal damage, to shields first. Armor does not reduce it."""
        return await _for_ships(request, ship, partial(gm_moves.Harm, amount=amount, kind=type))

    @command(ship=_SHIPS, amount=amount_option("A number or dice"), what="Hull unless you say otherwise")
    async def heal(self, request: Request, ship: str, amount: str, what: Mendable = "hull") -> Reply:
        """Give back Hull, shields, dice, ammunition or actions, or give temporary points."""
        return await _for_ships(request, ship, partial(gm_moves.Heal, amount=amount, what=what))

    @command(ship=_SHIP, system=_SYSTEM, state="Working, Damaged or Major Damage")
    async def system(
        self, request: Request, ship: str, system: str, state: Literal["working", "damaged", "major"]
    ) -> Reply:
        """Set a system's damage."""
        table, id_ = await _gm_ship(request, ship)
        named = options.system(table.view(request.user), id_, system)
        return await playing.play(request, table, gm_moves.SetSystem(id_, named, _LEVELS.index(state)))

    @command(ship=_SHIP, target=Option("On whom", autocomplete.participants), held="False takes it away")
    async def crosshairs(self, request: Request, ship: str, target: str, held: bool = True) -> Reply:
        """Give a ship Crosshairs on another, or take it away."""
        table, id_ = await _gm_ship(request, ship)
        on = options.participant(table.view(request.user), target)
        return await playing.play(request, table, gm_moves.SetCrosshairs(id_, on, held))

    @command(ship=_SHIP, system=_SYSTEM, exposed="False covers it again")
    async def expose(self, request: Request, ship: str, system: str, exposed: bool = True) -> Reply:
        """Make a system an objective that anyone may call shots at."""
        table, id_ = await _gm_ship(request, ship)
        named = options.system(table.view(request.user), id_, system)
        return await playing.play(request, table, gm_moves.Expose(id_, named, exposed))

    @command(ship=_SHIP, hidden="False brings a lurker in where everyone can see it")
    async def reveal(self, request: Request, ship: str, hidden: bool = True) -> Reply:
        """Bring a lurker in, hidden; or show a hidden ship."""
        table, id_ = await _gm_ship(request, ship)
        return await playing.play(request, table, gm_moves.Reveal(id_, hidden))

    @command(ship=_SHIP, value="Its new initiative")
    async def initiative(self, request: Request, ship: str, value: Range[int, -99, 99]) -> Reply:
        """Set a ship's initiative."""
        table, id_ = await _gm_ship(request, ship)
        return await playing.play(request, table, gm_moves.SetInitiative(id_, value))

    @command(ship=_SHIP, side=Option("Any name makes a new side", autocomplete.sides))
    async def side(self, request: Request, ship: str, side: str) -> Reply:
        """Move a ship to another side."""
        table, id_ = await _gm_ship(request, ship)
        return await playing.play(request, table, gm_moves.SetSide(id_, options.name(side)))

    @command(
        ship=_SHIP,
        doctrine="How it fights; ships pair off unless told otherwise",
        target=Option("The ship that it guards or goes after", autocomplete.ships("fielded")),
    )
    async def tactics(
        self, request: Request, ship: str, doctrine: Doctrine, target: str | None = None
    ) -> Reply:
        """Tell the autopilot, privately, how to fly a ship."""
        table, id_ = await _gm_ship(request, ship)
        aim = None if target is None else options.ship(table, request.user, target)
        return await playing.play(request, table, SetTactics(id_, doctrine, aim))

    @command(
        name=Option("One from the table's packs, or your own, such as Nebula static", autocomplete.grantable),
        ship=_SHIPS_OR_SCENE,
        on=Option("For one of your own, the kind of roll that it touches", autocomplete.among(_TOUCHES.keys)),
        bonus="A flat bonus or penalty",
        rounds="This one included; left out, until you clear it",
        once="The first roll that it touches spends it",
        private="Name it only to those who may read the ship's sheet",
    )
    async def effect(
        self,
        request: Request,
        name: str,
        ship: str | None = None,
        on: str | None = None,
        bonus: Range[int, -100, 100] = 0,
        edge: Edge | None = None,
        rounds: Range[int, 1, 1000] | None = None,
        once: bool = False,
        private: bool = False,
    ) -> Reply:
        """Give a ship, or the whole scene, an effect for a time: a pack's, or a bonus or edge of your own."""
        table = await playing.gm_table_or_campaign(request)
        touches = None if on is None else pick(on, _TOUCHES.items(), "kind of roll")
        name, known = options.name(name), table.encounter.ruleset.grantable
        if on is None and matches(
            name, names := [(each.name, key) for key, each in known.items() if ":" not in key]
        ):
            name = pick(name, names, "effect")
        move = partial(
            GrantEffect,
            name=name,
            on=touches,
            bonus=bonus,
            edge=edge,
            rounds=rounds,
            once=once,
            private=private,
        )
        return await _for_ships_or_scene(request, table, ship, move)

    @command(effect=Option("Yours, or one from the rules", ship_lists.suggest_effects), ship=_SHIPS_OR_SCENE)
    async def clear(self, request: Request, effect: str, ship: str | None = None) -> Reply:
        """End an effect."""
        table = await playing.gm_table_or_campaign(request)
        held = ship_lists.effects_on(table.view(request.user), ship)
        if ship is None and not held:
            raise Refusal("No effect covers the whole scene. To end a ship's, name the ship or its side.")
        name = pick(effect, ((each, each) for each in held), "effect")
        return await _for_ships_or_scene(request, table, ship, partial(EndEffect, name=name))

    @command(
        ship=_SHIP,
        figure=Option("Hull, shields, dice or a pack's counter", autocomplete.settable),
        value="What it is now",
    )
    async def set_(self, request: Request, ship: str, figure: str, value: Range[int, 0, MAX_POINTS]) -> Reply:
        """Set a ship's Hull, shields, dice or any counter to a value."""
        table, id_ = await _gm_ship(request, ship)
        at = Context(table.encounter, table.encounter.ship_or_lurker(id_))
        named = pick(figure, gm_figures.settable(at).items(), "figure")
        return await playing.play(request, table, gm_figures.SetFigure(id_, named, value))

    @command(ship=_SHIPS, outcome="What becomes of it")
    async def outcome(
        self,
        request: Request,
        ship: str,
        outcome: Literal["escaped", "disabled", "destroyed", "surrendered", "captured", "back in"],
    ) -> Reply:
        """Take a ship out of the fight, or put it back in."""
        ending: Ending = "fighting" if outcome == "back in" else outcome
        return await _for_ships(request, ship, partial(gm_moves.SetOutcome, outcome=ending))

    @command(
        ship=_SHIP,
        skill=Option("A skill, an ability or a save", autocomplete.rolls),
        blind="Only you see the DC and the result",
    )
    async def call(
        self,
        request: Request,
        ship: str,
        skill: str,
        dc: str | None = None,
        edge: Edge | None = None,
        blind: bool = False,
    ) -> Reply:
        """Post a button for a ship's crew to roll a check or save."""
        table, id_ = await _gm_ship(request, ship)
        if id_ in table.encounter.lurkers or (table.is_between_fights and not table.public().knows(id_)):
            raise Refusal(
                "A call is public, and that ship is lurking or a secret. Roll for it privately, with /check."
            )
        roll, target, key = roll_called(skill), options.dc(dc), request.interaction.id
        if not blind:
            return call_card(table, Called(table.id, id_, roll, dc=target, edge=edge))
        await rolling.seal_dc(request.tables, request.caller, table, key, target)
        return call_card(table, Called(table.id, id_, roll, edge=edge, blind=True, sealed_dc=key))

    @command(user="Who")
    async def add(self, request: Request, user: discord.Member) -> Reply:
        """Share the GM's role."""
        return await _appoint(request, user, alone=False)

    @command(user="Who; left out, a member who can manage the channel takes over")
    async def transfer(self, request: Request, user: discord.Member | None = None) -> Reply:
        """Pass on the GM's role, or take it over."""
        return await _appoint(request, user, alone=True)
