"""Whatever is ordered, and whenever, every request is answered and play goes on.

CROSSHAIRS_FIGHTS sets how many fights are played.
"""

import os
from random import Random

import pytest

from tests.orders.ordering import HOUR, now, skirmish

TRIES = 70
GAMBITS = ("Maintain", "Ram", "Push It", "Ready Fire", "Escape", "Pass")
ACTIONS = ("Fire all", "Patch", "Lock", "Boost weapons", "Regenerate", "Hide", "Pass")
TARGETS = ("Cutter 1", "Cutter 2")
OPTIONS = {
    "mark": TARGETS,
    "won": GAMBITS,
    "lost": GAMBITS,
    "action": ACTIONS,
    "target": TARGETS,
    "on_crit": ("damage", "weapons", "Decide then"),
    "fallback": ("Hand it back", "Autopilot", "Fire all", "Pass"),
    "standing": ("every round", "at the deadline", "off"),
}


async def use_the_card(person, random):
    card = await person("orders")
    if card.buttons and (label := random.choice(list(card.buttons))) != "Write orders":
        await person.press(label, card)
    elif card.buttons:
        shown = await person.actor.click(card.message, label=label)
        boxes = [each["component"] for each in shown.modal["components"] if "options" in each["component"]]
        entered = {box["custom_id"]: [random.choice(box["options"])["value"]] for box in boxes}
        person._heard(await person.actor.submit_modal(shown, entered))


def tries(table, person, random):
    gm, choice = table.gm, random.choice
    options = {name: choice(values) for name, values in OPTIONS.items() if random.random() < 0.3}
    return (
        *[lambda: person("orders", **options), lambda: use_the_card(person, random)] * 4,
        lambda: person("attack", target=choice(TARGETS)),
        lambda: person("action", name=choice(ACTIONS[1:])),
        lambda: person("gambit", name=choice(GAMBITS)),
        lambda: person("engage", target=choice(TARGETS), then=choice(GAMBITS)),
        lambda: person("crew away"),
        lambda: gm("encounter next"),
        lambda: gm("encounter undo"),
        lambda: gm("gm damage", ship=choice(("Red 1", "Red 2", "Cutter 1")), amount="2600"),
        lambda: gm("encounter settings", gambits=choice(("default", "off")), autopilot=choice(("on", "off"))),
        lambda: table.env.advance_time(3 * HOUR),
    )


@pytest.mark.parametrize("seed", range(int(os.environ.get("CROSSHAIRS_FIGHTS", "1"))))
async def test_random_orders_never_wedge_a_fight(table, seed):
    random, people = Random(seed), (table.ila, table.rook, table.person("Vex"))
    crews = {"Red 1": {people[0]: "pilot", people[1]: "gunner"}, "Red 2": {people[2]: "gunner"}}
    await skirmish(table, crews, deadline=2, packs="sw5e" if seed % 2 else "none")
    table.dice.roll_freely(seed)
    for _ in range(TRIES):
        await random.choice(tries(table, random.choice(people), random))()

    # With nobody moving, the deadline and the autopilot play on until a pause.
    await table.gm("encounter settings", autopilot="on")
    for _ in range(60):
        if (encounter := (await now(table)).encounter).paused:
            break
        await table.env.advance_time(HOUR)
    assert encounter.paused
