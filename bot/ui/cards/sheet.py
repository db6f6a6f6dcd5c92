"""A ship's sheet, with controls that roll."""

from collections.abc import Iterator

import discord

from bot.rules import d20
from bot.rules.crew import Hand
from bot.rules.encounter import Encounter
from bot.rules.sheet import Sheet
from bot.rules.ship import Ship
from bot.rules.shots import attack_throw, save_dc
from bot.rules.skills import SKILLS
from bot.rules.terms import ABILITIES, SYSTEM_STATES
from bot.rules.text import counted, escape
from bot.tables.berths import Berth, Where
from bot.ui.cards.ships import joined
from bot.ui.controls import EditForm, FireFor, RollFor, Share, SheetPage
from bot.ui.offers import damage_words
from bot.ui.pages import paginate, turned_to
from bot.ui.reply import BLUE, Entry, Reply, button, embed, mention, menu

_PER_LINE = 8


def _is_plain(sheet: Sheet) -> bool:
    """Speed and Sensors say all that its scores would, so its table need never see them."""
    scores = sheet.abilities
    return all(
        score % 2 == 0 if ability in ("dex", "wis") else score == 10 for ability, score in scores.items()
    )


def weapon_words(ship: Ship, index: int) -> str:
    weapon, mode = ship.sheet.weapons[index], ship.sheet.weapons[index].modes[0]
    gunner = next((hand for hand in ship.crew if hand.seat == "gunner"), ship.pilot)
    attack = attack_throw(Encounter(), ship, gunner, weapon, mode, None)
    save, left = weapon.save_for(mode), ship.rounds_left(index)
    return joined(
        f"DC {save_dc(attack, weapon)} {d20.ROLL_LABELS[d20.SAVES[save]]}"
        if save
        else f"{attack.modifier:+} to hit",
        f"{damage_words(ship, weapon, mode)} {weapon.damage_type}",
        None if left is None else f"ammunition {left}/{weapon.magazine}",
        "positional" if weapon.positional else None,
        weapon.system and f"damages {weapon.system}",
        ", ".join(word for word in weapon.properties if not word.startswith("ammo ")),
    )


def hand_words(hand: Hand) -> str:
    return joined(
        f"**{escape(hand.name)}**" + (f" {mention(hand.user)}" if hand.user else ""),
        hand.seat,
        f"proficiency {hand.proficiency:+}",
        None if hand.rank == 1 else f"rank {hand.rank}",
        None if hand.piloting == "none" else f"Piloting {hand.piloting}",
        ", ".join(f"{skill} {bonus:+}" for skill, bonus in hand.modifiers.items()),
        counted(hand.rerolls, "reroll") if hand.rerolls else None,
        "away" if hand.away else None,
    )


def _modifier(ship: Ship, name: d20.RollName) -> str:
    return f"{d20.throw(Encounter(), ship, name).modifier:+}"


def _figures(ship: Ship, *, scores: bool) -> Iterator[str]:
    sheet = ship.sheet
    yield joined(
        sheet.size.title(),
        f"tier {sheet.tier}",
        None if sheet.armor == "lightweight" else f"{sheet.armor} armor (stops {sheet.plating.reduction})",
        None if sheet.shield == "none" else f"{sheet.shield} shields",
    )
    shields = f"Shields {ship.shields}/{sheet.max_shields}" if sheet.max_shields else None
    yield f"**{joined(f'Hull {ship.hull}/{sheet.max_hull}', shields, f'Defense {ship.defense}')}**"
    yield f"**Speed {sheet.speed:+} · Sensors {sheet.sensors:+}**"
    yield joined(
        f"Initiative {sheet.initiative}", f"{counted(sheet.shots, 'shot')} a round", f"Ram {sheet.ram_pool}"
    )
    dice = f"{{}} Dice {{}}/{sheet.hit_dice} (d{sheet.frame.die})"
    yield joined(dice.format("Hull", ship.hull_dice), counted(sheet.suites, "suite"))
    if shields:
        yield joined(dice.format("Shield", ship.shield_dice), f"regeneration {sheet.regeneration}")
    yield escape(
        joined(*(f"{name}: {SYSTEM_STATES[level]}" for name, level in ship.condition.systems.items()))
    )
    if scores:
        words = [
            f"{name.title()} {score} ({sheet.modifiers[name]:+})" for name, score in sheet.abilities.items()
        ]
        yield from (joined(*words[:3]), joined(*words[3:]))


def _fittings(ship: Ship) -> Iterator[tuple[str, list[str]]]:
    sheet = ship.sheet
    yield "Saves", [f"{name.title()} {_modifier(ship, d20.SAVES[name])}" for name in sheet.saves]
    training = dict(sheet.training)
    if ship.pilot.piloting != "none":
        training["maneuvering"] = ship.pilot.piloting
    yield (
        "Skills",
        [
            f"{skill.title()} {_modifier(ship, skill)} ({level})"
            for skill, level in training.items()
            if level != "none"
        ],
    )
    yield "Bonuses", [f"{on} {bonus:+}" for on, bonus in sheet.bonuses.items()]
    yield "Free gambits", list(sheet.free_gambits)
    yield "Other systems", list(sheet.systems)


def _listing(items: list[str]) -> list[str]:
    return [escape(joined(*items[start : start + _PER_LINE])) for start in range(0, len(items), _PER_LINE)]


def sheet_lines(ship: Ship, *, scores: bool = False) -> list[str]:
    sheet = ship.sheet
    lines = list(filter(None, _figures(ship, scores=scores or not _is_plain(sheet))))
    lines += [f"{title}: {escape(joined(*items))}" for title, items in _fittings(ship) if items]
    lines += ["", "__Weapons__"]
    lines += [
        f"**{escape(name)}** · {escape(weapon_words(ship, index))}"
        for index, name in enumerate(sheet.weapon_names)
    ] or ["None"]
    lines += ["", "__Crew__", *map(hand_words, ship.crew)]
    if sheet.modifications:
        lines += ["", "__Modifications__", *_listing(list(sheet.modifications))]
    return lines


def address(berth: Berth) -> tuple[Where, int, int]:
    return *berth.reference, berth.table.id if berth.table and berth.here else 0


def sheet_card(berth: Berth, page: int = 0, *, scores: bool = False, shared: bool = False) -> Reply:
    ship, at = berth.here or berth.as_ship(), address(berth)

    def turn(page: int) -> SheetPage:
        return SheetPage(*at, page, scores)

    pages = paginate(sheet_lines(ship, scores=scores), 3_000)
    lines, paging = turned_to(pages, page % len(pages), turn)
    secret = " · private" if berth.saved and berth.saved.private else ""
    card = embed(lines, escape(berth.name) + secret, BLUE)
    if shared:
        return Reply(embeds=[card], rows=[paging])
    plain = _is_plain(ship.sheet) and not scores
    checks: list[d20.RollName] = ["speed", *SKILLS, *(() if plain else ABILITIES)]
    saves: list[d20.RollName] = list(d20.SAVES.values())
    rolls = [
        [Entry(f"{d20.ROLL_LABELS[name]} {_modifier(ship, name)}", RollFor(*at, name)) for name in names]
        for names in (checks, saves)
    ]
    weapons = [
        Entry(name, FireFor(*at, index), weapon_words(ship, index))
        for index, name in enumerate(ship.sheet.weapon_names)
    ]
    buttons = [button("Share", Share(*at)), button("Edit", EditForm(*at))]
    if plain:
        buttons.append(button("Ability scores", SheetPage(*at, 0, True)))
    rows = [
        menu("check", "Roll a check", rolls[0]),
        menu("save", "Roll a save", rolls[1]),
        menu("fire", "Fire a weapon", weapons, page, turn),
        [*buttons, *paging],
    ]
    return Reply(embeds=[card], rows=rows, private=True)


def form_values(sheet: Sheet) -> dict[str, str]:
    figures = {
        "speed": sheet.speed,
        "sensors": sheet.sensors,
        "defense": sheet.base_defense,
        "hull": sheet.max_hull,
    }
    return {"name": sheet.name} | {field: str(figure) for field, figure in figures.items()}


def edit_form(berth: Berth) -> discord.ui.Modal:
    form = discord.ui.Modal(title="Edit the ship", custom_id=EditForm(*address(berth)).code)
    for field, value in form_values(berth.sheet).items():
        label = "Hull (maximum)" if field == "hull" else field.title()
        form.add_item(
            discord.ui.Label(text=label, component=discord.ui.TextInput(custom_id=field, default=value))
        )
    # Its id says all that its answer needs, so nothing waits for it in memory and a restart does not lose it.
    form.stop()
    return form
