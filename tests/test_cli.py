import io
import json
from contextlib import redirect_stdout

import pytest

from bot.cli import main
from bot.imports.upload import MAX_FILE_BYTES
from tests.imports.actors import actor, gun, item

HERON = """\
name = "Heron"
size = "medium"
tier = 1
shield = "directional"
weapons = ["Laser cannon"]

[abilities]
str = 14
dex = 16
con = 12
wis = 8
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.setenv("CROSSHAIRS_DATABASE", str(tmp_path / "crosshairs.db"))
    return tmp_path


@pytest.fixture
def ship(folder, capsys):
    def check(content, *options):
        (folder / "ship").write_bytes(content if isinstance(content, bytes) else content.encode())
        main(["ship", "ship", *options])
        return capsys.readouterr().out

    return check


def refusal(run, *arguments):
    """Python prints an exit's message to stderr, and ends with status 1."""
    with pytest.raises(SystemExit) as caught:
        run(*arguments)
    assert isinstance(caught.value.code, str)
    return caught.value.code


def test_ship_prints_a_sheet_without_markdown(ship):
    sheet = ship(HERON.replace("Heron", "*Heron*"))

    assert sheet.startswith("*Heron*\n")
    assert "Hull 39/39 · Shields 45/45 · Defense 13" in sheet
    assert "Laser cannon" in sheet
    assert "**" not in sheet
    assert "Skipped" not in sheet


def test_ship_prints_its_figures_as_json(ship):
    figures = json.loads(ship(HERON, "--json"))

    assert [(weapon["name"], weapon["damage"]) for weapon in figures.pop("weapons")] == [
        ("Laser cannon", "1d10")
    ]
    assert figures == {
        "name": "Heron",
        "size": "medium",
        "tier": 1,
        "abilities": {"str": 14, "dex": 16, "con": 12, "int": 10, "wis": 8, "cha": 10},
        # Six d8: the first counts 8 and the others 5, each with the modifier.
        "hull": 33 + 6 * 1,
        "shields": 33 + 6 * 2,
        "defense": 13,
        "speed": 3,
        "sensors": -1,
        "initiative": 11,
        "shots": 3,
        "skipped": [],
    }


def test_ship_prints_utf_8_to_a_pipe_whose_encoding_lacks_some_of_its_letters(ship):
    with redirect_stdout(io.TextIOWrapper(io.BytesIO(), encoding="cp1252", write_through=True)) as pipe:
        ship(HERON.replace("Heron", "Heron 鷺"))
    assert pipe.buffer.getvalue().startswith("Heron 鷺".encode())


def test_a_ship_saved_on_windows_reads_the_same(ship):
    assert ship(HERON.replace("\n", "\r\n").encode("utf-8-sig"), "--json") == ship(HERON, "--json")


def test_ship_names_what_it_skipped_of_a_foundry_export_in_both_forms(ship):
    export = json.dumps(actor(gun("Twin laser"), item("Lucky dice", "loot")))

    skipped = json.loads(ship(export, "--json"))["skipped"]

    assert "Lucky dice" in " ".join(skipped)
    assert ship(export).endswith("\n- ".join(["Skipped or assumed", *skipped]) + "\n")


@pytest.mark.parametrize("options", [(), ("--json",)])
@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "This file is empty"),
        ('name = "Heron', "not valid TOML"),
        ('{"name": "Heron",}', "not valid JSON"),
        (HERON.replace("tier = 1", "tier = 9"), "tier"),
        (HERON.encode("utf-16"), "not UTF-8"),
        pytest.param(" " * (MAX_FILE_BYTES + 1), "up to 5 MB", id="too large"),
    ],
)
def test_a_bad_ship_file_gets_its_cause_and_no_output(ship, capsys, content, cause, options):
    assert cause in refusal(ship, content, *options)
    assert capsys.readouterr().out == ""


def test_a_ship_file_that_is_not_there_is_named():
    assert refusal(main, ["ship", "heron.toml"]) == "heron.toml: No such file or directory."


def test_a_folder_is_no_ship_file(folder):
    assert refusal(main, ["ship", str(folder)]) == f"{folder}: Is a directory."


def test_run_without_a_token_says_where_to_get_one_and_makes_no_database(folder):
    assert "has no Discord token" in refusal(main, ["run"])
    assert list(folder.iterdir()) == []


def test_a_bad_setting_is_named(monkeypatch):
    monkeypatch.setenv("CROSSHAIRS_SHARD_COUNT", "many")
    assert "shard_count" in refusal(main, ["run"])


def test_with_no_command_it_shows_its_usage(capsys):
    with pytest.raises(SystemExit, match="2"):
        main([])
    assert "usage: crosshairs" in capsys.readouterr().err


def test_pack_gives_each_features_handling_category_grade_and_price(capsys):
    main(["pack", "sw5e", "--json"])
    features = {each["name"]: each for each in json.loads(capsys.readouterr().out)["features"]}
    terms = [features["Automated Protocols"][key] for key in ("handling", "category", "grade", "price")]
    assert terms == ["played", "engineering", 2, 7_000]
    main(["pack", "sw5e"])
    assert capsys.readouterr().out.partition("\nCasino\n")[2].splitlines()[1] == "  Handling: noted."
