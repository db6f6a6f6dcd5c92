"""What a table's own features say of themselves, and what a `do` does for another ship."""

from bot.rules.round.gambit_phase import Gambit
from bot.rules.ships.ship import ALLIES
from tests.packs.house import play_by
from tests.rules.battle import FOE, HERO, THIRD, pair

GUIDE = '[action.Guide]\ntarget = "ally"\ndoes = { do = "regain action", to = "target" }'


def with_a_wingman(pack):
    """In the tactical phase, in which Foe has Crosshairs on Hero."""
    battle = pair(pack=pack).add("Wingman", ALLIES).obstacle().next()
    return battle.mark({HERO: FOE, THIRD: FOE, FOE: HERO}, 1, 20)


def test_a_friend_regains_the_action_that_its_gambit_cost():
    battle = with_a_wingman(GUIDE).play(Gambit(THIRD, "Defensive Maneuver")).turn_of(HERO)
    assert len(battle[THIRD].idle_crew) == 3
    assert len(battle.act("Guide", target=THIRD)[THIRD].idle_crew) == 4


def test_nobody_is_told_of_one_more_action_where_none_was_spent():
    told = with_a_wingman(GUIDE).turn_of(HERO).act("Guide", target=THIRD).told
    assert "has no action that it could regain" in told
    assert "more action" not in told


def test_a_ship_that_cannot_hide_can_still_hide_a_friend():
    battle = with_a_wingman('[action.Smoke]\ntarget = "ally"\ndoes = { do = "hide", to = "target" }')
    assert battle.foe.crosshairs == [HERO]
    assert battle.turn_of(HERO).act("Smoke", target=THIRD)[THIRD].hidden


async def test_the_words_for_a_feature_name_its_risk_and_whose_loss_it_is(table):
    pack = """
[effect.Storm]
when = "round starts"
roll = { save = "con", dc = 12 }
failure = { worsen = "random" }

[gambit.Shake]
does = { do = "lose crosshairs", to = "target" }
"""
    await play_by(table, pack)
    await table.duel(begin=None)
    storm = await table.gm("gm effect", name="Storm")
    assert "a Constitution save against DC 12 (on a failure, damages a random system)" in storm
    assert "The target loses Crosshairs" in await table.gm("rules", topic="Shake")
