async def test_odds_give_the_exact_chance_the_mean_and_a_chart(table):
    said = await table.ila("odds", dice="1d20+5", dc="medium", edge="advantage")
    assert f"{100 * (1 - 0.45**2):g}% to reach DC 15" in said
    assert "Mean 18.825\nExact." in said
    assert (await said.file()).startswith(b"\x89PNG")
    assert "Mean 7\n" in await table.ila("odds", dice="2d6")
    assert "100% to reach" in await table.ila("odds", dice="2d6", dc="2")
    assert "0% to reach" in await table.ila("odds", dice="2d6", dc="13")
    assert "under 0.001%" in await table.ila("odds", dice="10d6", dc="60")
    assert "over 99.999%" in await table.ila("odds", dice="10d6", dc="11")
    assert "Mean 3,500,000\n" in await table.ila("odds", dice="1d6*1000*1000")
    assert "An estimate from" in await table.ila("odds", dice="1000d10000")
    assert "55% to reach DC 15" in await table.ila("odds", dice="+5 vs 15 secret")
    both = await table.ila("odds", dice="1d20+7 # to hit; 3d6 t4 # hits", dc="18")
    assert "to hit\n50% to reach DC 18" in both
    assert "hits\nMean 1.5\nExact." in both
    assert len(both.message.attachments) == 2
    assert "“r2”" in await table.ila.refused("odds", dice="2d6r2")


async def test_the_odds_of_a_ships_roll_count_its_damage(table):
    await table.duel()
    assert "50% to reach DC 13" in await table.ila("odds", dice="dex save", dc="13")
    assert "50% to reach DC 13" in await table.ila("odds", dice="dex save dc 13")
    assert "Mean 10\n" in await table.ila("odds", dice="speed -1d4")
    await table.gm("gm system", ship="Waywarden", system="propulsion", state="damaged")
    assert "25% to reach DC 13" in await table.ila("odds", dice="dex save", dc="13")
