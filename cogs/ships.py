"""Ship sheets. These commands answer privately."""

from functools import partial
from typing import Literal

import discord
from discord import app_commands

from bot.imports.documents import FileFormat
from bot.imports.edits import edited, new_ship, with_places_of
from bot.imports.faults import explained
from bot.imports.modifications import refit_news, warnings
from bot.imports.ship_file import write_ship
from bot.imports.upload import SHIP_FILE, import_ship
from bot.rules.refusal import Refusal
from bot.rules.ships.rests import Rest, RestKind
from bot.rules.terms import Armor, Shield, Size
from bot.rules.text import escape
from bot.tables.ships import editing, giving, leftovers, lookup, restoring
from bot.tables.ships.editing import RESTORE_DAYS
from bot.ui.cards.saved_ships import import_report
from bot.ui.cards.sheet import sheet_card
from bot.ui.files import stem_of
from bot.ui.interaction import Answer, Request
from bot.ui.reply import Attachment, Reply
from bot.ui.reply import private as private_reply
from cogs.support import autocomplete, between, options
from cogs.support.command import Option, amount_option, command
from cogs.support.sheets import KEEPABLE, change, form_for, listing, readable, rest_or_jump

_FIGURES: dict[str, str | Option] = {
    "size": "Medium unless you say otherwise",
    "tier": "0 to 5",
    "speed": "Its Speed, which is the Dexterity modifier",
    "sensors": "Its Sensors, which is the Wisdom modifier",
    "defense": "In place of the derived Defense",
    "hull": "In place of the derived maximum Hull",
    "str_": "Strength score, 1 to 30: damage, shots and shields",
    "dex": "Dexterity score, 1 to 30",
    "con": "Constitution score, 1 to 30: Hull",
    "int_": "Intelligence score, 1 to 30",
    "wis": "Wisdom score, 1 to 30",
    "cha": "Charisma score, 1 to 30",
    "armor": "Heavier armor stops damage and caps Defense",
    "shield": "The kind of shield generator",
    "role": Option(
        "From the book: brings a score, armor and equipment. /ship mod add changes reactor and coupling",
        autocomplete.of_category("role"),
    ),
    "private": "Keep the sheet from everyone but you and its crew",
}
_ANY_SHIP = Option("Which ship, if not your own", autocomplete.ships(*lookup.EVERYWHERE))


def _blank_for_none(text: str | None) -> str | None:
    """Discord sends no empty option."""
    return "" if text and text.strip().casefold() == "none" else text


class Sheets:
    """The commands of /ship that keep whole ships. `cogs.fittings.Ships` is the cog that serves them."""

    @command(
        name="Its name",
        template=Option("A ship to start from", autocomplete.ships("saved", "stock")),
        reactor=Option("Recovers power dice", autocomplete.of_category("reactor")),
        coupling=Option("Stores power dice", autocomplete.of_category("coupling")),
        **_FIGURES,
    )
    async def create(
        self,
        request: Request,
        name: str,
        template: str | None = None,
        size: Size | None = None,
        tier: int | None = None,
        speed: int | None = None,
        sensors: int | None = None,
        defense: int | None = None,
        hull: int | None = None,
        str_: int | None = None,
        dex: int | None = None,
        con: int | None = None,
        int_: int | None = None,
        wis: int | None = None,
        cha: int | None = None,
        armor: Armor | None = None,
        shield: Shield | None = None,
        private: bool = False,
        role: str | None = None,
        reactor: str | None = None,
        coupling: str | None = None,
    ) -> Reply:
        """Make a ship that can fight at once. Only the name is needed."""
        figures = options.filled(
            name=options.name(name), size=size, tier=tier, speed=speed, sensors=sensors, defense=defense,
            hull=hull, str=str_, dex=dex, con=con, int=int_, wis=wis, cha=cha, armor=armor, shield=shield,
            role=role, reactor=reactor, coupling=coupling,
        )  # fmt: skip
        model = (await readable(request, template, ("saved", "stock"))).sheet if template else None
        packs = (await options.rules_here(request)).packs
        with explained():
            sheet = new_ship(model, figures, packs)
        reply = sheet_card(await editing.create(request.tables, request.caller, sheet, private=private))
        reply.content = "Saved. Bring it to a fight with /encounter add; players take seats with /crew join."
        if role or reactor or coupling:
            bare = sheet.revised(modifications=model.modifications if model else ())
            reply.content += "".join(f"\n{escape(each)}" for each in warnings(bare, sheet, packs))
        return reply

    @command(
        name="A new name",
        shields="In place of the derived maximum shields",
        ram_damage=amount_option("In place of the derived ram damage"),
        proficiency="Of the default crew",
        notes="Anything to keep on its sheet; none clears them",
        portrait="An image's https link, which the bot never fetches; none clears it",
        derive="Go back to the derived figure for one that was stated",
        **_FIGURES,
    )
    async def edit(
        self,
        request: Request,
        ship: str | None = None,
        name: str | None = None,
        size: Size | None = None,
        tier: int | None = None,
        speed: int | None = None,
        sensors: int | None = None,
        defense: int | None = None,
        hull: int | None = None,
        str_: int | None = None,
        dex: int | None = None,
        con: int | None = None,
        int_: int | None = None,
        wis: int | None = None,
        cha: int | None = None,
        armor: Armor | None = None,
        shield: Shield | None = None,
        shields: int | None = None,
        ram_damage: str | None = None,
        proficiency: int | None = None,
        derive: Literal["hull", "shields", "defense", "ram_damage"] | None = None,
        private: bool | None = None,
        notes: str | None = None,
        portrait: str | None = None,
        role: str | None = None,
    ) -> Answer:
        """Change a ship. With no options but the ship, opens a form."""
        figures = options.filled(
            name=name, size=size, tier=tier, speed=speed, sensors=sensors, defense=defense, hull=hull,
            str=str_, dex=dex, con=con, int=int_, wis=wis, cha=cha, armor=armor, shield=shield,
            shields=shields, ram_damage=ram_damage, proficiency=proficiency, role=role,
            notes=_blank_for_none(notes), portrait=_blank_for_none(portrait),
        )  # fmt: skip
        if not figures and derive is None and private is None:
            return form_for(await lookup.find(request.tables, request.caller, ship, or_original=True))
        if derive in figures:
            raise Refusal(f"{derive} states that figure, and derive would drop it. Keep one of the two.")
        derived: dict[str, None] = {derive: None} if derive else {}
        packs = (await options.rules_here(request)).packs
        return await change(
            request,
            ship,
            lambda sheet: edited(sheet.revised(**derived), figures, packs),
            partial(refit_news, packs=packs),
            private=private,
            renames=name is not None,
        )

    @command(ship=_ANY_SHIP)
    async def show(self, request: Request, ship: str | None = None) -> Reply:
        """A ship's sheet, with controls that roll."""
        return sheet_card(await readable(request, ship))

    @command()
    async def list_(self, request: Request) -> Reply:
        """The ships of this server, yours first."""
        return await listing(request)

    @command(ship=Option("Which ship", autocomplete.ships("saved")))
    async def delete(self, request: Request, ship: str) -> Reply:
        """Delete one of your ships. It can be restored for 30 days."""
        found_ship = await lookup.find(request.tables, request.caller, ship, ("saved",))
        await editing.delete(request.tables, request.caller, found_ship)
        return private_reply(
            f"{escape(found_ship.name)} is deleted. /ship restore brings it back for {RESTORE_DAYS} days."
        )

    @command(ship=Option("Which ship", autocomplete.deleted_ships))
    async def restore(self, request: Request, ship: str) -> Reply:
        """Bring back a ship that you deleted."""
        found_ship, news = await restoring.restore(request.tables, request.caller, ship)
        reply = sheet_card(found_ship)
        if news:
            reply.content = escape(news)
        return reply

    @command(
        file="A ship file in TOML or JSON, or a Foundry VTT export",
        private=_FIGURES["private"],
        name="Save it under another name",
        replace="Overwrite your ship of that name, keeping its players and condition",
        damage="From Foundry: bring the Hull and shields that it has lost",
    )
    async def import_(
        self,
        request: Request,
        file: discord.Attachment,
        private: bool | None = None,
        name: str | None = None,
        replace: bool = False,
        damage: bool = False,
    ) -> Reply:
        """Make a ship from a file."""
        content = await options.attached(request, file, SHIP_FILE)
        packs = (await options.rules_here(request)).packs
        imported = await request.short_job(partial(import_ship, content, file.filename, packs, damage=damage))
        sheet = edited(imported.sheet, {"name": name})
        found_ship = await editing.namesake(request.tables, request.caller, sheet.name) if replace else None
        if found_ship:
            overwrite = partial(with_places_of, sheet)
            changed = await editing.edit(
                request.tables,
                request.caller,
                found_ship,
                overwrite,
                private=private,
                condition=imported.condition,
            )
            found_ship = changed.found_ship
        else:
            advice = "Import it with replace: True to overwrite that one, or give it another name."
            found_ship = await editing.create(
                request.tables,
                request.caller,
                sheet,
                private=bool(private),
                if_taken=advice,
                condition=imported.condition,
            )
        return import_report(found_ship, imported.skipped)

    @command(ship=_ANY_SHIP, format="TOML unless you say otherwise")
    async def export(self, request: Request, ship: str | None = None, format: FileFormat = "toml") -> Reply:
        """A ship as a file, to edit or to import elsewhere."""
        sheet = (await readable(request, ship)).sheet
        stem = stem_of(sheet.name, "ship")
        return Reply(files=[Attachment(f"{stem}.{format}", write_ship(sheet, format).encode())], private=True)

    @command(
        kind="A recharge restores shields and half the Shield Dice; a refit, everything",
        hull_dice="How many Hull Dice to spend in a recharge",
    )
    async def rest(
        self,
        request: Request,
        kind: RestKind,
        hull_dice: app_commands.Range[int, 0, 21] = 0,
        ship: str | None = None,
    ) -> Reply:
        """Recharge or refit a ship between encounters."""
        return await rest_or_jump(request, ship, partial(Rest, kind=kind, hull_dice=hull_dice))

    @command(ship=KEEPABLE, user="Its new owner")
    async def give(self, request: Request, ship: str, user: discord.Member) -> Reply:
        """Pass on a ship of yours or, as the GM, one from this channel's last fight."""
        if user.bot:
            raise Refusal("A bot cannot own a ship. Choose a person.")
        choice = await leftovers.choose(request.tables, request.caller, ship)
        gift = await giving.give(request.tables, request.caller, choice, user.id)
        return await between.given(request, gift, user.id)
