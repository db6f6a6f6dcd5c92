"""A ship's own features are checked as a pack's are. What is stored with a slip still comes back."""

import json
import tomllib

import pytest

from bot.imports import upload as ship_upload
from bot.imports.scenarios import import_scenario, reading
from bot.imports.upload import import_ship
from bot.ui.interaction import Request
from tests.packs.house import play_by, upload
from tests.packs.test_slips import BRACE, MEANT, SLIPS, in_this_process

OF_A_SHIP = [each for each in SLIPS if "probe" not in each[0] and "progress" not in each[0]]
PLATED = '[modification.Plates]\nmodifiers = { on = ["max hull", "max shields"], bonus = "10 + tier" }\n'


def sheet(features, **keys):
    return {"name": "Talon", "features": tomllib.loads(features)} | keys


def ship_file(features, **keys):
    return "talon.json", json.dumps(sheet(features, **keys)).encode()


def scenario_file(features, **keys):
    return "raid.json", json.dumps({"name": "Raid", "ships": {"sheet": sheet(features, **keys)}}).encode()


@pytest.mark.parametrize(("text", "place", "advice"), OF_A_SHIP)
def test_a_slip_is_reported_with_its_place_and_what_to_write(text, place, advice):
    line, *_ = import_ship(ship_file(text)[1], "talon.json").skipped
    assert line.startswith(f"⚠️ features, {place}: ")
    assert advice in line
    assert import_scenario(scenario_file(text)[1], "raid.json", ())[1][0] == f"Talon · {line}"


@pytest.mark.parametrize(
    "text", [each for each in MEANT if not each.startswith(("[action.Patch", '[action."Boost'))]
)
def test_what_only_looks_like_a_slip_is_not_reported(text):
    assert "⚠️" not in "".join(import_ship(ship_file(text)[1], "talon.json").skipped)


async def test_a_feature_whose_name_a_pack_has_taken_is_reported(table):
    await play_by(table, BRACE + "\nrounds = 1")
    said = await table.gm("ship import", file=ship_file(BRACE))
    assert "reaction, A: a pack here has one of that name" in said
    assert "would never count" not in said


async def test_a_ship_and_a_scenario_with_a_slip_come_back_from_every_export(table):
    gm = table.gm
    await gm("campaign start", name="Rim")
    for kind, name, file in (
        ("ship", {"ship": "Talon"}, ship_file),
        ("scenario", {"name": "Raid"}, scenario_file),
    ):
        assert "would never count" in await gm(f"{kind} import", file=file(BRACE))
        exported = await (await gm(f"{kind} export", **name)).file()
        again = await gm(f"{kind} import", file=("again.toml", exported), replace=True)
        assert "would never count" in again
        assert await (await gm(f"{kind} export", **name)).file() == exported

    await gm("campaign join", ship="Talon")
    before, after = await moved(table)
    assert after["ships"] == before["ships"]
    assert "reaction" in after["ships"][0]["sheet"]["features"]
    assert "reaction" in after["scenarios"][0]["ships"][0]["sheet"]["features"]


async def moved(table):
    """The campaign's file, and that of its copy in another GM's hands."""
    file = await (await table.gm("campaign export")).file()
    annex = table.guild.create_text_channel("annex")
    await table.rook("campaign import", file=("rim.json", file), name="Core", where=annex)
    return json.loads(file), json.loads(await (await table.rook("campaign export", where=annex)).file())


@pytest.mark.parametrize(
    ("keys", "figures"),
    [
        ({}, (38, 0)),
        ({"shield": "directional"}, (38, 38)),
        ({"tier": 1}, (44, 0)),
        ({"hull": 28, "shield": "directional"}, (28, 38)),
        ({"hull": 50, "shields": 5}, (50, 5)),
    ],
)
def test_its_own_larger_hull_is_added_to_a_figure_that_is_left_out(keys, figures):
    """A Medium ship derives 28 of each, and 5 more with a tier."""
    imported = import_ship(ship_file(PLATED, **keys)[1], "talon.json")
    assert (imported.sheet.max_hull, imported.sheet.max_shields) == figures
    assert imported.skipped == (
        "The sheet's figures, as shown, are taken to include what Plates does to them.",
    )
    scenario, _ = import_scenario(scenario_file(PLATED, **keys)[1], "raid.json", ())
    assert scenario.ships[0].sheet == imported.sheet


@pytest.mark.parametrize(("keys", "hull"), [({}, 38), ({"hull": 28}, 28)])
async def test_an_export_does_not_gain_it_again(table, keys, hull):
    assert f"Hull {hull}/{hull}" in await table.gm("ship import", file=ship_file(PLATED, **keys))
    exported = await (await table.gm("ship export", ship="Talon")).file()
    assert f"Hull {hull}/{hull}" in await table.gm(
        "ship import", file=upload(exported.decode()), replace=True
    )


async def test_it_counts_in_a_fight(table):
    await table.gm("scenario import", file=scenario_file(PLATED))
    await table.gm("encounter start", scenario="Raid")
    await table.gm("gm set", ship="Talon", figure="hull", value=20)
    await table.gm("gm heal", ship="Talon", amount="30")
    assert "Hull 38/38" in await table.gm("ship show", ship="Talon")


async def test_one_that_was_kept_without_it_moves_with_its_campaign_as_it_is(table, monkeypatch):
    gm = table.gm
    await gm("campaign start", name="Rim")
    with monkeypatch.context() as earlier_release:
        for module in (ship_upload, reading):
            earlier_release.setattr(module, "with_own_outfits", lambda sheet: sheet)
        earlier_release.setattr(Request, "short_job", in_this_process)
        assert "Hull 28/28" in await gm("ship import", file=ship_file(PLATED))
        await gm("scenario import", file=scenario_file(PLATED, name="Claw"))
    await gm("campaign join", ship="Talon")

    before, after = await moved(table)
    assert (after["ships"], after["scenarios"]) == (before["ships"], before["scenarios"])
    exported = await (await gm("scenario export", name="Raid")).file()
    assert "what Plates does" in await gm("scenario import", file=("raid.toml", exported), replace=True)
