"""Seats of format 1 held their own figures. This database was played by release 0.1.0:

Ila owns Heron and Egret, and has the same figures aboard both. Rook has a different Kest aboard each.
In #hold a Duel has ended, with Ila as Vex. In #galley Rook boarded Wreck after Ila had deleted it.
In #bridge, with gambits off, a Duel is running in which Rook, as Dash, has just fired.
"""

from pathlib import Path

import pytest

from tests.storage.files import count, forms_of, raw, sql

PLAYED = Path(__file__).with_name("format-1-crews.sqlite.xz")


@pytest.fixture
async def old(played_table):
    table = await played_table(PLAYED, "galley", "hold")
    table.dice.roll_freely()
    return table


async def test_every_seat_keeps_its_figures(old):
    heron, egret = [await old.ila("ship show", ship=name) for name in ("Heron", "Egret")]
    assert "Kest (player) · gunner · proficiency +5" in heron
    assert "Kest (player) · engineer · proficiency +3 · rank 2 · away" in egret
    assert "Ila (player) · pilot · proficiency +2 · Piloting expert" in heron
    assert "Ila (player) · operator · proficiency +2 · Piloting expert" in egret
    assert "Salvor (player) · pilot · proficiency +7" in await old.rook("ship show", where=old.galley)
    assert "Salvor" in await old.ila("ship restore", ship="Wreck")
    assert sql(old.database, "PRAGMA foreign_key_check") == []


async def test_seats_that_were_alike_are_one_character_and_the_others_stay_apart(old):
    await old.ila("crew set", rank=4)
    await old.rook("crew set", ship="Heron", rank=9)
    egret = await old.ila("ship show", ship="Egret")
    assert "rank 4 · Piloting expert" in egret
    assert "proficiency +3 · rank 2" in egret


async def test_whoever_has_acted_still_has_until_it_is_undone(old):
    assert "Dash has used this round's action" in await old.rook.refused("attack", crew="Dash")
    await old.gm("encounter undo")
    assert "4 proficiency (Dash)" in await old.rook("attack", crew="Dash")


async def test_an_ended_fight_comes_back_with_its_crew(old):
    await old.gm("encounter undo", where=old.hold)
    await old.ila("crew set", rank=3, where=old.hold)
    assert "Vex (player) · gunner · proficiency +6 · rank 3" in await old.ila("ship show", where=old.hold)


async def test_a_channels_table_rules_stand(old):
    await old.gm("encounter end")
    assert "Gambits: off" in await old.gm("encounter start")


async def test_every_name_and_figure_is_erased_with_its_player(old):
    await old.rook("privacy delete", confirm=True)
    stored = raw(old.database)
    assert not any(form in stored for form in (*forms_of(old.rook.id), b"Kest", b"Dash", b"Salvor"))


async def test_damaged_crews_do_not_keep_the_rest_from_opening(played_table):
    def damage(path, _):
        sql(path, "UPDATE ships SET players = '{' WHERE name = 'Egret'")
        sql(path, "UPDATE encounters SET party = '{' WHERE id = 2")

    table = await played_table(PLAYED, meddle=damage)
    assert "Kest" in await table.ila("ship show", ship="Heron")
    assert count(table.database, "encounters") == 3
