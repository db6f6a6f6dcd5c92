"""The card on which the ships in an area are picked. There is no grid to say who is in it."""

import zlib
from dataclasses import replace

from bot.rules.combat.attacks import Attack
from bot.rules.refusal import Refusal
from bot.rules.round.actions import Action
from bot.rules.text import counted, escape, listed
from bot.rules.visibility.view import View
from bot.ui.cards import ships
from bot.ui.controls.area import Area
from bot.ui.reply import GOLD, MENU_SIZE, Entry, Reply, button, embed, menu

AreaMove = Attack | Action


def _offered(view: View, move: AreaMove) -> list[int]:
    """The other enemies, and then the allies, whom an area strikes too. As many as a menu holds."""
    side = view.sighting(move.ship).side
    allies = (each.id for each in view.sightings() if each.side == side and not ships.is_out(each))
    others = [id_ for id_ in (*view.attackable(move.ship), *allies) if id_ not in (move.ship, move.target)]
    return others[:MENU_SIZE]


def _checksum(ids: list[int]) -> int:
    return zlib.crc32(repr(ids).encode()) % 1_000


def with_picked(view: View, move: AreaMove, control: Area) -> AreaMove:
    offered = _offered(view, move)
    if control.picked and control.offered != _checksum(offered):
        raise Refusal("The ships in reach have changed since that card. Choose the move again.")
    return replace(
        move, others=tuple(id_ for place, id_ in enumerate(offered) if control.picked >> place & 1)
    )


def area_card(view: View, move: AreaMove, control: Area) -> Reply:
    offered, aimed = _offered(view, move), with_picked(view, move, control)
    control = replace(control, offered=_checksum(offered))
    entries = [
        Entry(
            f"{'Leave out' if id_ in aimed.others else 'Add'} {view.sighting(id_).name}",
            replace(control, picked=control.picked ^ 1 << place),
            ships.standing(view.sighting(id_)),
        )
        for place, id_ in enumerate(offered)
    ]
    struck = [view.sighting(id_).name for id_ in (move.target, *aimed.others) if id_]
    refusal = view.preview(move.ship, aimed).refusal
    enemies = sum(1 << place for place, id_ in enumerate(offered) if id_ in view.attackable(move.ship))
    buttons = (
        []
        if refusal
        else [button(f"Strike {counted(len(struck), 'ship')}", replace(control, go=True), "danger")]
    )
    if enemies & ~control.picked:
        buttons.append(button("Add every enemy", replace(control, picked=control.picked | enemies)))
    lines = [f"In the area: {escape(listed(struck))}", *([f"🔒 {escape(refusal)}"] if refusal else [])]
    return Reply(
        embeds=[embed(lines, "Which ships are in the area?", GOLD)],
        rows=[menu("area", "Add a ship, or leave one out", entries), buttons],
        private=True,
    )
