"""A ship's sheet, with controls that roll."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

import discord

from bot.rules.combat.shots import attack_roll, save_dc
from bot.rules.encounter import Encounter
from bot.rules.rolls import d20
from bot.rules.ships.crew import Crewmember
from bot.rules.ships.ship import Ship
from bot.rules.ships.skills import SKILLS
from bot.rules.terms import ABILITIES, SYSTEM_STATES, TRAININGS
from bot.rules.text import counted, escape, unmarked
from bot.tables.ships.lookup import FoundShip, Where
from bot.ui.cards.ships import joined
from bot.ui.controls.sheet import EditForm, FireFor, RollFor, Share, SheetPage
from bot.ui.offers import damage_words
from bot.ui.pages import fit, paginate, turned_to
from bot.ui.reply import BLUE, Attachment, Component, Entry, Reply, button, embed, menu

Turn = Callable[[int], SheetPage]

_PER_LINE = 8
# Leaves room in the message for an import's report.
_PAGE = 3_000


def _weapon_words(ship: Ship, index: int, member: Crewmember | None) -> str:
    weapon, mode = ship.sheet.weapons[index], ship.sheet.weapons[index].modes[0]
    gunner = member or next((each for each in ship.crew if each.seat == "gunner"), ship.pilot)
    attack = attack_roll(Encounter(), ship, gunner, weapon, mode, None)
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


def member_words(member: Crewmember) -> str:
    return _member_words(member, member.name)


def _member_words(member: Crewmember, name: str, count: int = 1) -> str:
    return joined(
        f"**{escape(name)}**{_times(count)}" + (" (player)" if member.user else ""),
        None if member.name.lower().split()[0] == member.seat else member.seat,
        f"proficiency {member.proficiency:+}",
        None if member.rank == 1 else f"rank {member.rank}",
        None if member.piloting == "none" else f"Piloting {member.piloting}",
        ", ".join(f"{skill} {bonus:+}" for skill, bonus in member.modifiers.items()),
        counted(member.rerolls, "reroll") if member.rerolls else None,
        "away" if member.away else None,
    )


def _modifier(ship: Ship, name: d20.RollName, member: Crewmember | None) -> str:
    return f"{d20.throw(Encounter(), ship, name, member).modifier:+}"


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
    yield joined(dice.format("Hull", ship.hull_dice), counted(sheet.suites, "suite") if scores else None)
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


def _fittings(ship: Ship, member: Crewmember | None) -> Iterator[tuple[str, list[str]]]:
    sheet = ship.sheet
    yield "Saves", [f"{name.title()} {_modifier(ship, d20.SAVES[name], member)}" for name in sheet.saves]
    helm = max(sheet.training["maneuvering"], ship.pilot.piloting, key=TRAININGS.index)
    training = dict(sheet.training)
    training["maneuvering"] = helm
    yield (
        "Skills",
        [
            f"{skill.title()} {_modifier(ship, skill, member)} ({level})"
            for skill, level in training.items()
            if level != "none"
        ],
    )
    yield "Bonuses", [f"{on} {bonus:+}" for on, bonus in sheet.bonuses.items()]
    yield "Free gambits", list(sheet.free_gambits)
    yield "Other systems", list(sheet.systems)


def _times(count: int) -> str:
    return f" ×{count}" if count > 1 else ""


def _weapon_lines(ship: Ship, member: Crewmember | None) -> list[str]:
    """One line for all that are alike, or a capital ship's would fill a phone's screen twice."""
    alike: dict[tuple[str, str], list[str]] = {}
    for index, (name, weapon) in enumerate(zip(ship.sheet.weapon_names, ship.sheet.weapons, strict=True)):
        alike.setdefault((weapon.name, _weapon_words(ship, index, member)), []).append(name)
    return [
        f"**{escape(names[0])}**{_times(len(names))} · {escape(words)}" for (_, words), names in alike.items()
    ]


def _crew_lines(crew: Iterable[Crewmember]) -> list[str]:
    """One line for all who are alike and known only by their seat and a number."""
    alike: dict[str, list[Crewmember]] = {}
    for member in crew:
        nameless = not member.user and member.name.rstrip("0123456789 ").lower() == member.seat
        alike.setdefault(_member_words(member, member.seat if nameless else member.name), []).append(member)
    return [_member_words(members[0], members[0].name, len(members)) for members in alike.values()]


def _listing(names: Iterable[str]) -> list[str]:
    items = [name + _times(count) for name, count in Counter(names).items()]
    return [escape(joined(*items[start : start + _PER_LINE])) for start in range(0, len(items), _PER_LINE)]


def sheet_lines(ship: Ship, member: Crewmember | None = None, *, scores: bool = False) -> list[str]:
    """With the proficiency of `member`, or else of whoever aboard is best placed."""
    sheet = ship.sheet
    lines = list(filter(None, _figures(ship, scores=scores or not sheet.is_plain)))
    lines += [f"{title}: {escape(joined(*items))}" for title, items in _fittings(ship, member) if items]
    lines += ["", "__Weapons__"]
    lines += _weapon_lines(ship, member) or ["None"]
    lines += ["", "__Crew__", *_crew_lines(ship.crew)]
    if sheet.modifications:
        lines += ["", "__Modifications__", *_listing(sheet.modifications)]
    return lines


def address(found_ship: FoundShip) -> tuple[Where, int, int]:
    return *found_ship.reference, found_ship.table.id if found_ship.table and found_ship.here else 0


def _card(found_ship: FoundShip, lines: list[str]) -> discord.Embed:
    return embed(
        lines,
        joined(escape(found_ship.name), "private" if found_ship.saved and found_ship.saved.private else None),
        BLUE,
    )


def _roll_menus(
    found_ship: FoundShip, ship: Ship, turn: Turn, page: int, *, scores: bool
) -> list[list[Component]]:
    at, member = address(found_ship), found_ship.own_member

    def rolls(names: Iterable[d20.RollName]) -> list[Entry]:
        return [
            Entry(f"{d20.ROLL_LABELS[name]} {_modifier(ship, name, member)}", RollFor(*at, name))
            for name in names
        ]

    weapons = [
        Entry(name, FireFor(*at, index), _weapon_words(ship, index, member))
        for index, name in enumerate(ship.sheet.weapon_names)
    ]
    saves = [save for ability, save in d20.SAVES.items() if scores or ability in ("dex", *ship.sheet.saves)]
    return [
        menu("check", "Roll a check", rolls(["speed", "sensors", *SKILLS, *(ABILITIES if scores else ())])),
        menu("save", "Roll a save", rolls(saves)),
        menu("fire", "Fire a weapon", weapons, page, turn),
    ]


def sheet_card(found_ship: FoundShip, page: int = 0, *, scores: bool = False) -> Reply:
    """Privately, with the controls that its reader can use."""
    ship, at = found_ship.here or found_ship.as_ship(), address(found_ship)
    shows_scores = scores or not ship.sheet.is_plain

    def turn(page: int) -> SheetPage:
        return SheetPage(*at, page, scores)

    pages = paginate(sheet_lines(ship, found_ship.own_member, scores=scores), _PAGE)
    # The weapon menu turns with the text, and may have more pages than it.
    lines, paging = turned_to(pages, page % len(pages), turn)
    buttons = [button("Share", Share(*at))]
    if found_ship.is_run_by(found_ship.finder):
        buttons.append(button("Edit", EditForm(*at)))
    if not shows_scores:
        buttons.append(button("Ability scores", SheetPage(*at, 0, True)))
    menus = (
        _roll_menus(found_ship, ship, turn, page, scores=shows_scores) if found_ship.is_open_to_rolls else []
    )
    return Reply(embeds=[_card(found_ship, lines)], rows=[*menus, [*buttons, *paging]], private=True)


def shared_sheet(found_ship: FoundShip) -> Reply:
    """A long one comes whole as a file, since those who see it may have no right to turn its pages."""
    lines = sheet_lines(found_ship.here or found_ship.as_ship())
    shown = fit(lines, _PAGE, "see the file")
    whole = "\n".join([found_ship.name, *map(unmarked, lines)])
    files = [] if shown == lines else [Attachment("sheet.txt", whole.encode())]
    return Reply(embeds=[_card(found_ship, shown)], files=files)
