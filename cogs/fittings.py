"""What is fitted to a ship: weapons, modifications, skills and bonuses."""

from collections.abc import Mapping
from typing import Any, Literal, get_args

from discord import app_commands
from discord.ext import commands

from bot.imports.ship_file import read_weapon
from bot.rules.checks import roll_called
from bot.rules.gambits import GAMBITS
from bot.rules.names import pick
from bot.rules.refusal import Refusal
from bot.rules.sheet import BonusOn, Sheet
from bot.rules.skills import SKILLS, modification_key
from bot.rules.terms import Ability, DamageType, Training
from bot.rules.weapons import Category
from bot.ui.reply import Reply
from bot.ui.visit import Visit
from cogs import suggest, typed
from cogs.command import Option, command, given
from cogs.ships import Sheets, change


@app_commands.guild_only
class Ships(Sheets, commands.GroupCog, name="ship", description="Ship sheets"):
    weapon = app_commands.Group(name="weapon", description="A ship's weapons")
    mod = app_commands.Group(name="mod", description="A ship's modifications")

    @command(
        "add",
        weapon,
        name=Option("From the catalogue, or a name of your own", suggest.catalogue),
        damage="Such as 3d8; needed for a weapon of your own",
        damage_type="Energy unless you say otherwise",
        category="Tertiary and quaternary weapons are ordnance",
        save="The target's saving throw, in place of an attack roll",
        properties="Such as: keen 1; ammo 6; heavy",
        positional="Fires only after Gain Traction",
        system="A system that each hit damages",
        count="How many to fit",
    )
    async def add_weapon(
        self,
        visit: Visit,
        name: str,
        ship: str | None = None,
        damage: str | None = None,
        damage_type: DamageType | None = None,
        category: Category | None = None,
        save: Ability | None = None,
        properties: str | None = None,
        positional: bool | None = None,
        system: str | None = None,
        count: app_commands.Range[int, 1, 60] = 1,
    ) -> Reply:
        """Fit a weapon."""
        fields = given(locals(), "ship", "count")
        return await change(
            visit,
            ship,
            lambda sheet: sheet.revised(weapons=sheet.weapons + (read_weapon(fields, sheet.size),) * count),
        )

    @command("remove", weapon, name=Option("Which weapon", suggest.weapons))
    async def remove_weapon(self, visit: Visit, name: str, ship: str | None = None) -> Reply:
        """Take a weapon off."""

        def remove(sheet: Sheet) -> Sheet:
            index = pick(name, ((label, index) for index, label in enumerate(sheet.weapon_names)), "weapon")
            return sheet.revised(weapons=sheet.weapons[:index] + sheet.weapons[index + 1 :])

        return await change(visit, ship, remove)

    @command(
        "add",
        mod,
        name=Option("Those listed equip a skill; any other is kept on the sheet", suggest.modifications),
    )
    async def add_mod(self, visit: Visit, name: str, ship: str | None = None) -> Reply:
        """Install a modification."""
        return await change(
            visit, ship, lambda sheet: sheet.revised(modifications=(*sheet.modifications, typed.name(name)))
        )

    @command("remove", mod, name=Option("Which modification", suggest.installed))
    async def remove_mod(self, visit: Visit, name: str, ship: str | None = None) -> Reply:
        """Take a modification out."""

        def remove(sheet: Sheet) -> Sheet:
            kept = list(sheet.modifications)
            same = (mod for mod in kept if modification_key(mod) == modification_key(name))
            kept.remove(next(same, None) or pick(name, ((mod, mod) for mod in kept), "modification"))
            return sheet.revised(modifications=tuple(kept))

        return await change(visit, ship, remove)

    @command(
        skill=Option("A skill, or a save such as Wisdom save", suggest.rolls),
        level="Proficient unless you say otherwise",
    )
    async def equip(
        self, visit: Visit, skill: str, level: Training = "proficient", ship: str | None = None
    ) -> Reply:
        """Set a skill or a saving throw directly."""
        roll = roll_called(skill)

        def set_level(sheet: Sheet) -> Sheet:
            if roll in SKILLS:
                return sheet.revised(skills=_with(sheet.skills, roll, None if level == "none" else level))
            if level not in ("none", "proficient"):
                raise Refusal("A ship is proficient in a save or it is not. For more, use /ship bonus.")
            ability = "dex" if roll == "speed" else roll[:3]
            return sheet.revised(
                saves=tuple(_with(dict.fromkeys(sheet.saves), ability, level != "none" or None))
            )

        return await change(visit, ship, set_level)

    @command(
        on=Option("What it applies to", suggest.among(lambda: get_args(BonusOn))), amount="0 takes it away"
    )
    async def bonus(self, visit: Visit, on: str, amount: int, ship: str | None = None) -> Reply:
        """Give a ship a flat bonus to attacks, damage, Defense, Speed rolls, a save or a skill."""
        kind = pick(on, ((kind, kind) for kind in get_args(BonusOn)), "kind of bonus")
        return await change(
            visit, ship, lambda sheet: sheet.revised(bonuses=_with(sheet.bonuses, kind, amount or None))
        )

    @command(
        name=Option("Which gambit", suggest.among(GAMBITS.keys)),
        cost="Whether it spends the pilot's action",
    )
    async def gambit(
        self, visit: Visit, name: str, cost: Literal["free", "action"], ship: str | None = None
    ) -> Reply:
        """Make a gambit free for this ship's pilot, or cost an action again."""
        gambit = pick(name, ((name, name) for name in GAMBITS), "gambit")

        def set_cost(sheet: Sheet) -> Sheet:
            free = _with(dict.fromkeys(sheet.free_gambits), gambit, cost == "free" or None)
            return sheet.revised(free_gambits=tuple(free))

        return await change(visit, ship, set_cost)


def _with(entries: Mapping[Any, object], key: str, value: object) -> dict[str, object]:
    """With this entry set or, for None, left out."""
    others = {other: old for other, old in entries.items() if other != key}
    return others if value is None else others | {key: value}
