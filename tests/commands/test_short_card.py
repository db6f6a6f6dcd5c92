"""The channel's card has the few moves that suit the awaited seat. The rest are one press away."""

from bot.rules.encounter import Actor
from bot.rules.visibility.previews import Previews
from bot.ui.controls.ids import decode
from bot.ui.controls.play import Play
from tests.legal import legal_moves
from tests.packs.house import play_by


def names(card):
    return [entry["label"].partition(" · ")[0] for entry in card.entries]


async def awaiting(table, seat):
    """Waywarden is damaged, and only Rook has yet to act."""
    await table.duel()
    await table.rook.join(ship="Waywarden", seat=seat)
    await table.gm("gm damage", ship="Waywarden", amount="5")
    await table.gm("encounter next")
    return await table.ila.press("Pass")


async def test_a_gunner_is_offered_the_guns_first(table):
    assert names(await awaiting(table, "gunner"))[0] == "Light laser cannon"


async def test_an_engineer_is_offered_repairs_and_boosts_first(table):
    assert names(await awaiting(table, "engineer"))[:3] == ["Patch", "Boost weapons", "Boost engines"]


async def test_an_operator_is_offered_the_sensors(table):
    offered = names(await awaiting(table, "operator"))
    assert {"Probe", "Lock", "Interfere"} <= set(offered)
    assert len(offered) <= 5


async def test_what_is_locked_and_why_is_one_press_away(table):
    card = await table.duel(begin=(5, 15))
    assert not any("🔒" in name for name in names(card))
    assert "needs Crosshairs" in (await table.ila.more(card)).entry("🔒 Ram")["description"]


async def test_a_players_card_has_none_of_the_gms_controls_and_only_the_gms_own_has_them(table):
    card, gms = await table.to_turns(), {"Next", "Undo", "Auto", "Auto round"}
    assert {"My ship", "Picture", "Log", "Orders", "More"} <= card.buttons.keys()
    assert not gms & card.buttons.keys()
    assert not gms & (await table.ila.more(card)).buttons.keys()
    assert {"Next", "Undo"} <= (await table.gm.more(card)).buttons.keys()
    assert gms <= (await table.ila.press("Pass", card)).buttons.keys()


async def test_reroll_is_shown_only_to_those_who_can_use_it(table):
    await table.to_turns()
    card = await table.ila("attack", faces=[2])
    assert "Reroll" not in card.buttons
    assert "Reroll" not in (await table.ila.more(card)).buttons
    assert "Reroll" in (await table.gm.more(card)).buttons
    await table.gm("encounter undo")
    await table.ila("crew set", rerolls=1)
    assert "Reroll" in (await table.ila("attack", faces=[2])).buttons


def many_features(count):
    kinds = ['cost = "action"', 'cost = "bonus action"', 'cost = "bonus action"\nwhen = "on a shot"']
    return 'name = "Many"\n' + "".join(
        f'[action."Trick {n}"]\neveryone = false\n{kinds[n % 3]}\ngives = {{ on = "attack", bonus = 1 }}\n'
        for n in range(count)
    )


async def test_with_many_features_the_card_plans_only_a_few_and_the_full_one_hides_none(table, monkeypatch):
    await play_by(table, many_features(39), "Many")
    await table.duel()
    for n in range(39):
        await table.ila("crew learn", name=f"Trick {n}")
    planned, preview = [], Previews.of
    monkeypatch.setattr(Previews, "of", lambda *asked: planned.append(asked) or preview(*asked))
    card = await table.gm("encounter next")
    assert len(planned) <= 15
    assert len(card.entries) <= 8
    assert any("Trick" in name for name in names(card))

    pages = [await table.ila.more(card)]
    pages.append(await table.ila.choose("More…", pages[0]))
    controls = [decode(entry["value"]) for page in pages for entry in page.entries]
    offered = {control.move for control in controls if isinstance(control, Play)}
    encounter = (await table.env.bot.tables.required(table.channel.id)).encounter
    legal = legal_moves(encounter, encounter.ships[1], Actor(table.ila.id))
    # Pass is a button, and an action with no target named is the same as with the only one.
    assert {getattr(move, "name", move) for move in legal} - {"Pass"} <= {
        getattr(move, "name", move) for move in offered
    }
    assert "Take a bonus or free action" in [menu["placeholder"] for menu in pages[0].menus]


async def test_a_mode_that_only_another_of_the_crew_may_not_use_at_this_target_is_offered(table):
    await play_by(
        table, '[feat.Eager]\nmodifiers = { on = "normal fire", ban = true, needs = "target.intact" }'
    )
    await table.to_turns()
    await table.ila("ship weapon add", name="Twin laser cannon")
    await table.ila("crew learn", name="Eager")
    card = await table.gm.press("More", await table.gm("gm damage", ship="Waywarden", amount="1"))
    assert "Twin laser cannon" in [entry["label"].partition(" · ")[0] for entry in card.entries]
