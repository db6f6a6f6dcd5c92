"""A picture for nobody, which loads the fonts and the PNG writer before the first one that is wanted."""

from dataclasses import replace

from bot.ui.pictures.scene import Scene, Token
from bot.ui.pictures.tactical import tactical_picture


def draw_sample() -> None:
    ally = Token(
        id=1,
        name="Ally",
        side="Allies",
        kind="full",
        size="medium",
        hull=1,
        hull_text="Hull intact",
        shields=1,
        shields_text="Shields up",
        systems=(("Engines", 1),),
        status="",
        marks=2,
        crosshairs_on=(2,),
        acting=True,
    )
    enemy = replace(ally, side="Enemies", marks=1, crosshairs_on=(), acting=False)
    enemies = (replace(enemy, id=id_, name=f"Enemy {id_}") for id_ in range(2, 7))
    scene = Scene("Round 1", (ally, *enemies))
    # The second time leaves the process holding the memory that a picture needs.
    for _ in range(2):
        tactical_picture(scene)
