"""What the outsiders have of their own, so that their commands get past a refusal and show every control."""

from functools import partial

_FLAK = b"""name = "Flak"

[action.Flak]
target = "area"
most = 2
does = { damage = 1, to = "target" }
"""


async def set_up(fight, listen, try_controls):
    """`listen` is called before a card is spent, and `try_controls` while some would still work."""
    await _newcomer(fight)
    await fight.rival("orders", action="Pass")
    await fight.rival("ship show")
    await _second_gm(fight, listen)
    await _second_campaign(fight, listen, try_controls)


async def _newcomer(fight):
    stranger = fight.stranger
    await stranger("ship create", name="Dinghy")
    await stranger("ship upgrade")
    await stranger("ship list")
    await stranger("crew deploy", deployment="Gunner", rank=1)
    await stranger("check", skill="scan", where=fight.hangar)
    await stranger.press("Open", await stranger("check", skill="scan", visibility="gm"))
    await stranger("campaign join", ship="Dinghy")
    await stranger("campaign journal")
    await stranger("ship give", ship="Dinghy", user=fight.rook.actor)
    for number in range(14):
        await stranger("macro save", name=f"long{'x' * number}", dice=f"1d6 # {'word ' * 56}")
    await stranger("macro list")


async def _second_gm(fight, listen):
    """A wing of three, and a copy of an insider's ship."""
    galley = fight.homes[fight.other_gm]
    gm = partial(fight.other_gm, where=galley)
    await fight.other_gm.press("Add a ship", await gm("encounter start"))
    await listen()
    await gm("encounter add", ship="Tender")
    await gm("encounter add", ship="Raider", count=2)
    await gm("encounter forecast", make="hard")
    await gm("encounter add", ship="Raider", name="Wing", side="Allies", count=3)
    for number, pilot in enumerate((fight.stranger, fight.rival, fight.other_campaigns_gm), 1):
        await pilot("crew join", ship=f"Wing {number}", seat="pilot", where=galley)
    await listen()
    await gm("encounter next")
    ordered = await fight.rival("orders", action="Pass", standing="at the deadline", where=galley)
    await listen()
    await fight.rival.press("Cancel orders", ordered)
    await gm("encounter summary", preview=True)


async def _second_campaign(fight, listen, try_controls):
    person = fight.other_campaigns_gm
    gm = partial(person, where=fight.homes[person])
    await gm("campaign start", name="Short Haul")
    await gm("counter set", name="Credits", value=9)
    await gm("ship create", name="Punt")
    await gm("campaign join", ship="Punt", party=True)
    await person.press("Reroll", await gm("jump", **{"from": "Core", "to": "Core"}, rounds=1))
    await listen()
    await gm("campaign leave", ship="Punt")
    await gm("macro save", name="salvo", dice="1d4")
    await gm("pack import", file=("flak.toml", _FLAK))
    await gm("encounter settings", packs="Flak", gambits="off")
    for _ in range(2):
        await gm("encounter start", scenario="Duel")
        await gm("encounter next")
        await gm("encounter end")
    await gm("campaign recap", preview=True)
    await gm("encounter start", scenario="Duel")
    await gm("encounter add", ship="Raider", side="Pirates")
    await person.more(await gm("encounter next"))
    await person.press("Reroll", await gm("check", skill="scan"))
    await try_controls()
    await gm("encounter end")
    await gm("encounter prepare", name="Ice")
    await gm("encounter add", ship="Tender")
    await listen()
