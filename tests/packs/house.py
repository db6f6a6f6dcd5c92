"""The manual's example pack, and bringing a pack to the table."""

import re
from pathlib import Path

PAGE = (Path(__file__).parents[2] / "docs" / "packs.md").read_text("utf-8")
EXAMPLE = re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)[1]
RULES = dict(enumerate(re.split(r"^# \d+\. .*$", EXAMPLE, flags=re.MULTILINE)[1:], 1))


def upload(text, name="House"):
    return f"{name}.toml", text.encode()


async def bring(person, text, name="House"):
    said = await person("pack import", file=upload(text, name))
    assert "Imported" in said, said
    return said


async def play_by(table, text, name="House"):
    await bring(table.gm, text, name)
    said = await table.gm("encounter settings", packs=name)
    assert f"Packs: {name}" in said, said
    return said
