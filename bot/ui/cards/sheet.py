"""A ship's sheet, with controls that roll."""

from collections.abc import Callable, Iterable, Iterator
from textwrap import wrap

import discord

from bot.rules.combat.damage import reduction_of
from bot.rules.combat.weapon_figures import (
    attack_roll,
    magazine,
    mode_of,
    rounds_left,
    save_dc,
    shots_a_round,
)
from bot.rules.features import counters
from bot.rules.features.context import Context
from bot.rules.features.training import RollName, training
from bot.rules.packs.ruleset import Ruleset
from bot.rules.rolls import d20
from bot.rules.rolls.pools import amount_words
from bot.rules.ships.crew import Crewmember
from bot.rules.ships.skills import SKILLS
from bot.rules.terms import ABILITIES, SYSTEM_STATES
from bot.rules.text import counted, escape, listed, times
from bot.rules.visibility.events import hull_of, shields_of
from bot.rules.visibility.ship_view import sheet_effects
from bot.tables.ships.found import FoundShip, Where
from bot.ui.cards.sheet_features import counter_lines, feature_lines, modification_lines
from bot.ui.cards.ships import joined
from bot.ui.controls.sheet import EditForm, FireFor, RollFor, Share, SheetPage
from bot.ui.offers import damage_words
from bot.ui.pages import fit_or_attach, paginate, turned_to
from bot.ui.reply import BLUE, Component, Entry, Reply, button, embed, menu
from bot.ui.topics import own_explanations

PageTurn = Callable[[int], SheetPage]

_FEW_FEATURES = 8
_LINE = 600
# Leaves room in the message for an import's report.
_PAGE = 3_000


def _weapon_words(at: Context, id_: int) -> str:
    ship = at.ship
    gunner = at.member or next((each for each in ship.crew if each.seat == "gunner"), ship.pilot)
    armed, weapon = at.by(gunner).with_weapon(id_), ship.sheet.fitted[id_]
    mode, left = mode_of(armed, None), rounds_left(armed)
    attack, mounted = attack_roll(armed, mode), at.ruleset.of_mounts(ship.sheet).get(id_)
    held = mounted.held if mounted else ()
    modifications = listed(each.name + times(n) for each, n in held if not each.clause_of)
    return joined(
        f"DC {save_dc(attack)} {d20.ROLL_LABELS[d20.SAVES[mode.save]]}"
        if mode.save
        else f"{attack.modifier:+} to hit",
        f"{damage_words(armed, mode)} {weapon.damage_type}",
        None if left is None else f"ammunition {left}/{magazine(armed)}",
        *counters.of_weapon(armed),
        "positional" if weapon.positional else None,
        weapon.system and f"damages {weapon.system}",
        ", ".join(word for word in weapon.properties if not word.startswith("ammo ")),
        modifications and f"with {modifications}",
    )


def member_words(member: Crewmember) -> str:
    return _member_words(member, member.name)


def _member_words(member: Crewmember, name: str, count: int = 1) -> str:
    return joined(
        f"**{escape(name)}**{times(count)}" + (" (player)" if member.user else ""),
        None if member.name.lower().split()[0] == member.seat else member.seat,
        f"proficiency {member.proficiency:+}",
        None if member.rank == 1 else f"rank {member.rank}",
        None if member.piloting == "none" else f"Piloting {member.piloting}",
        ", ".join(
            f"{skill.title() if skill in ABILITIES else skill} {bonus:+}"
            for skill, bonus in member.modifiers.items()
        ),
        counted(member.rerolls, "reroll") if member.rerolls else None,
        escape(", ".join(member.features)),
        escape(", ".join(f"{name} {setting}" for name, setting in member.reactions.items())),
        "away" if member.away else None,
    )


def _modifier(at: Context, name: RollName) -> str:
    return f"{d20.gather_roll(at, name).modifier:+}"


def _figures(at: Context, *, scores: bool, shared: bool) -> Iterator[str]:
    ship, sheet = at.ship, at.ship.sheet
    reduction = reduction_of(at.by(None))
    armor = f"{sheet.armor} armor" if sheet.damage_reduction is None else "armor"
    yield joined(
        sheet.size.title(),
        f"tier {sheet.tier}",
        f"{armor} (stops {reduction})" if reduction else None,
        None if sheet.shield == "none" else f"{sheet.shield} shields",
    )
    hull, shields = hull_of(ship).words, shields_of(ship, at.shields_up).words
    yield f"**{joined(hull, shields, f'Defense {at.by(None).defense}')}**"
    yield f"**Speed {sheet.speed:+} · Sensors {sheet.sensors:+}**"
    ram = at.quantity("ram damage")
    shots = counted(shots_a_round(at.by(None)), "shot")
    yield joined(
        f"Initiative {sheet.initiative}", f"{shots} a round", f"Ram {amount_words(ram.dice, ram.flat)}"
    )
    dice = f"{{}} Dice {{}}/{sheet.hit_dice} (d{sheet.frame.die})"
    yield joined(dice.format("Hull", ship.hull_dice), counted(sheet.suites, "suite") if scores else None)
    if sheet.max_shields:
        regeneration = at.total("regeneration", sheet.regeneration)
        yield joined(dice.format("Shield", ship.shield_dice), f"regeneration {regeneration}")
    yield escape(
        joined(*(f"{name}: {SYSTEM_STATES[level]}" for name, level in ship.condition.systems.items()))
    )
    yield escape(joined(*sheet_effects(at, shared=shared)))
    yield from counter_lines(at)
    if scores:
        words = [
            f"{name.title()} {score} ({sheet.modifiers[name]:+})" for name, score in sheet.abilities.items()
        ]
        yield from (joined(*words[:3]), joined(*words[3:]))
        figures = {
            "Hull": sheet.hull,
            "shields": sheet.shields,
            "Defense": sheet.defense,
            "ram damage": sheet.ram_damage,
        }
        if stated := [name for name, figure in figures.items() if figure is not None]:
            yield f"*Stated, not derived: {listed(stated)}. /ship edit derive changes that.*"


def _fittings(at: Context) -> Iterator[tuple[str, list[str]]]:
    sheet = at.ship.sheet
    yield "Saves", [f"{name.title()} {_modifier(at, d20.SAVES[name])}" for name in sheet.saves]
    levels = {skill: training(at, skill) for skill in SKILLS}
    yield (
        "Skills",
        [
            f"{skill.title()} {_modifier(at, skill)} ({level})"
            for skill, level in levels.items()
            if level != "none"
        ],
    )
    yield "Bonuses", [f"{on} {bonus:+}" for on, bonus in sheet.bonuses.items()]
    yield "Free gambits", list(sheet.free_gambits)
    yield "Other systems", list(sheet.systems)


def _own_rule_lines(ruleset: Ruleset) -> list[str]:
    """In full, and from their keys: no GM chose them, so this is where one learns what they do."""
    return [
        f"**{escape(name)}** · {escape(part)}"
        for name, sentences in own_explanations(ruleset)
        for part in wrap(" ".join(sentences), _LINE)
    ]


def _weapon_lines(at: Context) -> list[str]:
    """One line for all that are alike, or a capital ship's would fill a phone's screen twice."""
    alike: dict[tuple[str, str], list[str]] = {}
    for id_, name in at.ship.sheet.weapon_names.items():
        alike.setdefault((at.ship.sheet.fitted[id_].name, _weapon_words(at, id_)), []).append(name)
    return [
        f"**{escape(names[0])}**{times(len(names))} · {escape(words)}" for (_, words), names in alike.items()
    ]


def _crew_lines(crew: Iterable[Crewmember]) -> list[str]:
    """One line for all who are alike and known only by their seat and a number."""
    alike: dict[str, list[Crewmember]] = {}
    for member in crew:
        nameless = not member.user and member.name.rstrip("0123456789 ").lower() == member.seat
        alike.setdefault(_member_words(member, member.seat if nameless else member.name), []).append(member)
    return [_member_words(members[0], members[0].name, len(members)) for members in alike.values()]


def _parts(at: Context, *, scores: bool, shared: bool) -> tuple[list[str], list[str]]:
    """What a ship has, and then what its features do."""
    ship, sheet = at.ship, at.ship.sheet
    lines = list(filter(None, _figures(at, scores=scores or not sheet.is_plain, shared=shared)))
    lines += [f"{title}: {escape(joined(*items))}" for title, items in _fittings(at) if items]
    if sheet.notes:
        lines += ["", "__Notes__", escape(sheet.notes)]
    lines += ["", "__Weapons__"]
    lines += _weapon_lines(at) or ["None"]
    lines += ["", "__Crew__", *_crew_lines(ship.crew), *modification_lines(at)]
    own_rules = ["", "__Its own rules__", *_own_rule_lines(at.ruleset)] if sheet.features else []
    return lines, [*feature_lines(at), *own_rules]


def sheet_lines(at: Context) -> list[str]:
    has, does = _parts(at, scores=False, shared=True)
    return has + does


def _pages(at: Context, *, scores: bool) -> list[list[str]]:
    """A long account of the features starts a page of its own, which keeps the first one short."""
    has, does = _parts(at, scores=scores, shared=False)
    if len(does) > _FEW_FEATURES:
        return paginate(has, _PAGE) + paginate(does, _PAGE)
    return paginate(has + does, _PAGE)


def address(found_ship: FoundShip) -> tuple[Where, int, int]:
    return *found_ship.reference, found_ship.table.id if found_ship.table and found_ship.here else 0


def _card(found_ship: FoundShip, lines: list[str]) -> discord.Embed:
    return embed(
        lines,
        joined(escape(found_ship.name), "private" if found_ship.saved and found_ship.saved.private else None),
        BLUE,
    ).set_thumbnail(url=found_ship.sheet.portrait)


def _roll_menus(
    found_ship: FoundShip, at: Context, turn: PageTurn, page: int, *, scores: bool
) -> list[list[Component]]:
    place, ship = address(found_ship), at.ship

    def rolls(names: Iterable[RollName]) -> list[Entry]:
        return [
            Entry(f"{d20.ROLL_LABELS[name]} {_modifier(at, name)}", RollFor(*place, name)) for name in names
        ]

    weapons = [
        Entry(name, FireFor(*place, id_), _weapon_words(at, id_))
        for id_, name in ship.sheet.weapon_names.items()
    ]
    saves = [save for ability, save in d20.SAVES.items() if scores or ability in ("dex", *ship.sheet.saves)]
    return [
        menu("check", "Roll a check", rolls(["speed", "sensors", *SKILLS, *(ABILITIES if scores else ())])),
        menu("save", "Roll a save", rolls(saves)),
        menu("fire", "Fire a weapon", weapons, page, turn),
    ]


def sheet_card(found_ship: FoundShip, page: int = 0, *, scores: bool = False) -> Reply:
    """Privately, with the controls that its reader can use."""
    context, at = found_ship.context().by(found_ship.own_member), address(found_ship)
    ship = context.ship
    shows_scores = scores or not ship.sheet.is_plain

    def turn(page: int) -> SheetPage:
        return SheetPage(*at, page, scores)

    pages = _pages(context, scores=scores)
    # The weapon menu turns with the text, and may have more pages than it.
    lines, paging = turned_to(pages, page % len(pages), turn)
    buttons = [button("Share", Share(*at))]
    if found_ship.is_run_by(found_ship.finder):
        buttons.append(button("Edit", EditForm(*at)))
    if not shows_scores:
        buttons.append(button("Ability scores", SheetPage(*at, 0, True)))
    menus = (
        _roll_menus(found_ship, context, turn, page, scores=shows_scores)
        if found_ship.is_open_to_rolls
        else []
    )
    return Reply(embeds=[_card(found_ship, lines)], rows=[*menus, [*buttons, *paging]], private=True)


def shared_sheet(found_ship: FoundShip) -> Reply:
    """A long one comes whole as a file, since those who see it may have no right to turn its pages."""
    lines = sheet_lines(found_ship.context())
    shown, files = fit_or_attach(lines, _PAGE, title=found_ship.name, filename="sheet.txt")
    return Reply(embeds=[_card(found_ship, shown)], files=files)
