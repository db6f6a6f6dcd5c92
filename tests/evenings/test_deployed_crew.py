"""A crew of rank 3, a deployment each, takes a Foundry freighter against a capital ship and its fighters."""

from tests.imports.shipyards import OurShipyard

CREW = {
    "Ila": ("Pilot", "pilot", "Snap Roll"),
    "Rook": ("Gunner", "gunner", "Precision Shot"),
    "Bo": ("Engineer", "mechanic", "Engine Tuning"),
    "Cy": ("Operator", "operator", "Sensor Blast"),
    "Di": ("Coordinator", "coordinator", "Bolster"),
    "Ed": ("Technician", "technician", "Angle Deflector Shields"),
}


async def test_each_chooses_a_technique_from_a_menu_and_finds_it_in_the_fight(table):
    gm, yard = table.gm, OurShipyard()
    crew = ila, rook, bo, cy, di, ed = table.ila, table.rook, *map(table.person, list(CREW)[2:])
    await ila("ship import", file=yard.export("freighter"), name="Falcon")
    for part in ("Fuel Cell Reactor", "Direct Power Coupling"):
        await ila("ship mod add", ship="Falcon", name=part)
    await gm("ship import", file=yard.export("destroyer"), name="Tyrant")
    await gm("ship import", file=yard.export("interceptor"), name="TIE")
    await gm("encounter start")
    await gm("encounter settings", packs="sw5e", autopilot="on")
    await ila("encounter add", ship="Falcon")
    await gm("encounter add", ship="Tyrant")
    await gm("encounter add", ship="TIE", count=3)
    for player, (seat, deployment, technique) in zip(crew, CREW.values(), strict=True):
        await player.choose(f"{seat} of Falcon")
        choices = await player("crew deploy", deployment=deployment, rank=3)
        left = await player.choose(technique, choices, menu="Choose 4 techniques")
        assert left.private
        assert left.menus[0]["placeholder"] == "Choose 3 techniques"
        assert technique not in [entry["label"] for entry in left.entries]
    assert not any("Precision Shot" in each for each in await rook.suggestions("crew learn", "name"))

    table.dice.roll_freely(3)
    assert "TIE 1–3" in await gm.press("Begin")
    await ila.choose("Tyrant")
    card = await ila.press("Pass")
    assert "Still to act: Ila, Bo, Rook, Cy, Di, Ed, Gunner 2" in card
    assert all(map(card.entry, ("Precision Shot", "Engine Tuning", "Bolster")))
    assert not any("Bolster" in entry["label"] for entry in (await rook.more(card)).entries)
    assert "Bolster is for Di to use" in await bo.refused("use", name="Bolster")
    assert "Nobody aboard has learned Incite" in await di.refused("use", name="Incite")
    assert "Angle Deflector Shields is not chosen" in await ed.refused("use", name="angle")

    assert "Falcon uses Bolster. Hull" in await di.choose("Bolster")
    said = await rook("attack", using="Precision Shot", weapon="Quad laser cannon", faces=[1, 15])
    assert "reacts with Sensor Blast (Cy)" in said
    await cy.press("Pass")
    await gm("gm outcome", ship="Tyrant", outcome="destroyed")
    summary = await gm("encounter end")
    assert all(f"{name} ({seat.lower()})" in summary for name, (seat, _, _) in CREW.items())
    assert "Rook (gunner) · 1 hit in 1 shot" in summary
