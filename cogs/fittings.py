"""The commands of /ship that fit a ship out: weapons, modifications, skills and bonuses."""

from functools import partial
from typing import Literal, get_args

from discord import app_commands
from discord.ext import commands

from bot.imports import fittings, modifications
from bot.rules.rolls.checks import roll_called
from bot.rules.ships.sheet import MAX_WEAPONS, BonusOn
from bot.rules.ships.weapons import Category
from bot.rules.terms import Ability, DamageType, Training
from bot.tables.ships import editing, lookup
from bot.ui.cards.upgrade import upgrade_card
from bot.ui.interaction import Request
from bot.ui.reply import Reply
from cogs.ships import Sheets
from cogs.support import autocomplete, options
from cogs.support.command import Option, amount_option, command
from cogs.support.sheets import change


@app_commands.guild_only
class Ships(Sheets, commands.GroupCog, name="ship", description="Ship sheets"):
    """All of /ship. Discord takes a group from one cog only, so this inherits the other commands."""

    weapon = app_commands.Group(name="weapon", description="A ship's weapons")
    mod = app_commands.Group(name="mod", description="A ship's modifications")

    @command(
        "add",
        weapon,
        name=Option("From the catalogue, or a name of your own", autocomplete.catalogue),
        damage=amount_option("Such as 3d8; needed for a weapon of your own"),
        damage_type="Energy unless you say otherwise",
        category="Tertiary and quaternary weapons are ordnance",
        save="The target's saving throw, in place of an attack roll",
        properties="Such as: keen 1; ammo 6; heavy",
        positional="Fires only from a position won by a gambit",
        system=Option("A system that each hit damages", autocomplete.every_system),
        count="How many to fit",
    )
    async def add_weapon(
        self,
        request: Request,
        name: str,
        ship: str | None = None,
        damage: str | None = None,
        damage_type: DamageType | None = None,
        category: Category | None = None,
        save: Ability | None = None,
        properties: str | None = None,
        positional: bool | None = None,
        system: str | None = None,
        count: app_commands.Range[int, 1, MAX_WEAPONS] = 1,
    ) -> Reply:
        """Fit a weapon."""
        fields = options.filled(
            name=name,
            damage=damage,
            damage_type=damage_type,
            category=category,
            save=save,
            properties=properties,
            positional=positional,
            system=system,
        )
        ruleset = await options.rules_here(request)
        return await change(
            request,
            ship,
            lambda sheet: fittings.with_weapon(sheet, fields, count),
            lambda _, sheet: fittings.weapon_news(sheet, ruleset),
        )

    @command("remove", weapon, name=Option("Which weapon", autocomplete.weapons))
    async def remove_weapon(self, request: Request, name: str, ship: str | None = None) -> Reply:
        """Take a weapon off."""
        return await change(request, ship, lambda sheet: fittings.without_weapon(sheet, name))

    @command(
        "add",
        mod,
        name=Option(
            "Type to search the book; any other name is kept on the sheet", autocomplete.modifications
        ),
        weapon=Option("For one that goes on a weapon", autocomplete.mountable),
        scores=Option("For one that changes scores of your choice", autocomplete.scores),
    )
    async def add_mod(
        self,
        request: Request,
        name: str,
        ship: str | None = None,
        weapon: str | None = None,
        scores: str | None = None,
    ) -> Reply:
        """Install a modification, a role, a reactor, a coupling or a hyperdrive."""
        name, packs = options.name(name), (await options.rules_here(request)).packs
        return await change(
            request,
            ship,
            lambda sheet: modifications.with_modification(sheet, name, packs, weapon=weapon, scores=scores),
            lambda before, after: modifications.installation_news(before, after, name, packs),
        )

    @command("remove", mod, name=Option("Which modification", autocomplete.installed))
    async def remove_mod(self, request: Request, name: str, ship: str | None = None) -> Reply:
        """Take a modification out."""
        packs = (await options.rules_here(request)).packs
        return await change(
            request,
            ship,
            lambda sheet: modifications.without_modification(sheet, name, packs),
            partial(modifications.refit_news, packs=packs),
        )

    @command()
    async def upgrade(self, request: Request, ship: str | None = None) -> Reply:
        """Take a ship to its next tier, a choice at a time."""
        found_ship = await lookup.find(request.tables, request.caller, ship, or_original=True)
        editing.require_editor(found_ship)
        return upgrade_card(found_ship, (await options.rules_here(request)).packs)

    @command(
        skill=Option("A skill, or a save such as Wisdom save", autocomplete.rolls),
        level="Proficient unless you say otherwise",
    )
    async def equip(
        self, request: Request, skill: str, level: Training = "proficient", ship: str | None = None
    ) -> Reply:
        """Set a skill or a saving throw directly."""
        roll = roll_called(skill)
        return await change(
            request,
            ship,
            lambda sheet: fittings.with_training(sheet, roll, level),
            lambda _, sheet: fittings.training_news(sheet, roll),
        )

    @command(
        on=Option("What it applies to", autocomplete.among(lambda: get_args(BonusOn))),
        amount="0 takes it away",
    )
    async def bonus(self, request: Request, on: str, amount: int, ship: str | None = None) -> Reply:
        """Give a ship a flat bonus to attacks, damage, Defense, Speed rolls, a save or a skill."""
        return await change(request, ship, lambda sheet: fittings.with_bonus(sheet, on, amount))

    @command(
        name=Option("Which gambit", autocomplete.every_gambit),
        cost="Whether it spends the pilot's action",
    )
    async def gambit(
        self, request: Request, name: str, cost: Literal["free", "action"], ship: str | None = None
    ) -> Reply:
        """Make a gambit free for this ship's pilot, or cost an action again."""
        ruleset = await options.rules_here(request)
        return await change(
            request, ship, lambda sheet: fittings.with_gambit(sheet, name, ruleset, free=cost == "free")
        )

    @command(name="Such as life support", tracked="False takes it off the ship")
    async def system(
        self, request: Request, name: str, tracked: bool = True, ship: str | None = None
    ) -> Reply:
        """Give a ship a system of your own, which can be aimed at, damaged and repaired."""
        system, ruleset = options.name(name), await options.rules_here(request)
        return await change(
            request, ship, lambda sheet: fittings.with_system(sheet, system, ruleset, tracked=tracked)
        )
