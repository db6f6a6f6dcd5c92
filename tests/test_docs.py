"""The manual is held to the product."""

import re
from pathlib import Path
from typing import get_args

import pytest
from discord import app_commands

from bot.rules import dice
from bot.rules.permissions import Act, Role
from bot.rules.refusal import Refusal

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
REFERENCE = (ROOT / "docs" / "commands.md").read_text("utf-8")
NOTATION = [
    (row.startswith("| refused"), example)
    for row in REFERENCE.partition("| Means | Written |")[2].partition("\n\n")[0].splitlines()
    for example in re.findall(r"`(.+?)`", row)
]


def commands_of(table):
    return [each for each in table.env.bot.tree.walk_commands() if isinstance(each, app_commands.Command)]


async def test_the_reference_lists_every_command_with_its_options_and_description(table):
    def row(command):
        options = (p.display_name if p.required else f"[{p.display_name}]" for p in command.parameters)
        return f"| `/{' '.join([command.qualified_name, *options])}` | {command.description} |"

    listed = [line for line in REFERENCE.splitlines() if re.match(r"\| `/[^`]*` \|", line)]
    assert sorted(listed) == sorted(map(row, commands_of(table)))


async def test_every_command_that_a_page_names_exists(table):
    names = [command.qualified_name for command in commands_of(table)]
    groups = {name.split()[0] for name in names}
    for page in PAGES:
        for named in re.findall(r"`/([a-z]+(?: [a-z_]+)*)", page.read_text("utf-8")):
            is_path = named == "data"
            assert is_path or named in groups or any(f"{named} ".startswith(f"{name} ") for name in names), (
                named
            )


@pytest.mark.parametrize(("refused", "example"), NOTATION)
def test_each_example_roll_does_what_its_row_says(refused, example):
    if refused:
        with pytest.raises(Refusal):
            dice.parse_command(example)
    else:
        for part, rolls in dice.roll_command(dice.parse_command(example), lambda sides: 3):
            assert "(" in rolls[0].text
            assert bool(part.expression.label) == ("# " in example or "kinetic" in example)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_page_on_permissions_prints_the_table():
    page = (ROOT / "docs" / "permissions.md").read_text("utf-8")
    printed = [[cell.strip() for cell in row.split("|")[1:-1]] for row in re.findall(r"^\| .*", page, re.M)]
    assert printed == [
        ["Act", "Its player", "Crew", "Owner", "GM", "Manager"],
        *([act.words, *("✓" * (role in act.roles) for role in get_args(Role))] for act in Act),
    ]
