"""The insiders' campaign: a fight behind it, secrets of its own, and the next fights in preparation."""

from functools import partial

RECURRING = "BaleFire"
PARTY = ("Tender", "Skiff")
SECRETS = (
    *(RECURRING, "GallowGlass", "HexaPla", "8642"),
    *("WhinChat", "OrpiMent", "BilgeWort"),
    *("DrossWick", "9137", "FenWort"),
    *("GloamTide", "ThornBack", "MurkWater", "SableFish", "WormWood"),
)
"""Of the recurring ship, of the party's private ship, of macros, and of what is prepared."""
OPEN_NAMES = (*PARTY, "Long Haul", "Credits", "salvo")
GUESSES = (*PARTY, RECURRING.lower(), "skuawing")
_SKIFF = b'name = "Skiff"\n[features.action.BilgeWort]\ndoes = { mend = 1 }'


async def set_up(fight):
    gm, ila, rook = fight.insiders
    await gm("campaign start", name="Long Haul")
    await gm("campaign channel add", name="Long Haul", where=fight.hangar)
    await fight.build(gm, RECURRING, weapon="GallowGlass", hull=8642, dex=30)
    await ila("ship import", file=("skiff.toml", _SKIFF), private=True)
    await ila("ship weapon add", ship="Skiff", name="WhinChat gun", damage="2d6")
    await rook("ship create", name="Tender")
    for owner, ship in ((gm, RECURRING), (ila, "Skiff"), (rook, "Tender")):
        await owner.granted("campaign join", ship=ship)
    await gm("counter set", name="XanThic", value=3877, private=True)
    await gm("counter set", name="Fuel", value=8642, private=True)
    await gm("counter set", name="Credits", value=500_000)
    await gm("counter set", name="Days", value=1)
    await ila("ship mod add", ship="Skiff", name="OrpiMent lining")
    await rook("ship edit", tier=1)

    await gm("macro save", name="salvo", dice="2d6+1")
    await gm("macro share", name="salvo")
    await gm("macro save", name="DrossWick", dice="1d20+9137")
    await ila("macro save", name="FenWort", dice="1d20+9137")

    await gm("encounter start", name="Shakedown")
    await gm("encounter add", ship="Tender")
    await gm("encounter add", ship="Raider")
    await gm("encounter add", ship=RECURRING, lurking=True)
    await gm("encounter next")
    await gm("gm damage", ship=RECURRING, amount="3")
    await gm("encounter end")


async def prepare(fight, where):
    """A scenario, and a draft that stays open in another GM's channel."""
    gm = partial(fight.gm, where=where)
    await gm("encounter prepare", name="GloamTide", briefing="MurkWater")
    await gm("encounter add", ship=RECURRING)
    await gm("encounter save")
    await gm("encounter prepare", name="ThornBack", scenario="GloamTide")
    await gm("encounter add", ship="Raider", name="SableFish")
    await gm("mission clock", name="WormWood", rounds=3)


def secret_work(fight):
    gm, ila, rook = (partial(person, where=fight.hangar) for person in fight.insiders)
    return (
        lambda: gm("gm damage", ship=f"Tender, {RECURRING}", amount="1"),
        lambda: gm("gm effect", ship=RECURRING, name="HexaPla", on="attacks", bonus=2, private=True),
        lambda: gm("gm call", ship="Tender", skill="scan", dc="17", blind=True),
        lambda: gm("counter add", name="XanThic", amount=1, note="FuliGin"),
        lambda: gm("ship rest", ship=RECURRING, kind="recharge"),
        lambda: gm("campaign undo"),
        lambda: gm("jump", ship="Tender", **{"from": "Core", "to": "Colonies"}, rounds=2),
        lambda: gm("campaign recap"),
        lambda: gm("gm add", user=fight.rook.actor),
        lambda: rook("ship give", ship="Tender", user=fight.ila.actor),
        lambda: ila("roll", dice="1d20", label="JessaMine", visibility="gm"),
        lambda: ila("ship rest", ship="Skiff", kind="refit"),
        lambda: rook("ship rest", ship="Tender", kind="refit"),
    )
