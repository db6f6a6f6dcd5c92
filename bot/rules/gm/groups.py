"""One word of the GM's for several ships, as one step."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from bot.rules.authority import require_gm
from bot.rules.encounter import Actor, Encounter
from bot.rules.gm.effects import EndEffect, GrantEffect
from bot.rules.gm.moves import Harm, Heal, SetOutcome, roll_amount
from bot.rules.moves import fields_of, move_from
from bot.rules.refusal import Refusal
from bot.rules.step import Move, Plan, Step

ForOne = Harm | Heal | SetOutcome | GrantEffect | EndEffect


@dataclass(frozen=True, slots=True)
class ForEach(Move):
    """An amount is rolled once for them all."""

    tag: ClassVar[str] = "for each"
    ships: tuple[int, ...]
    move_tag: str
    move: dict[str, Any]

    @classmethod
    def of(cls, ships: Iterable[int], move: ForOne) -> Self:
        return cls(tuple(ships), move.tag, fields_of(move))

    def plan(self, encounter: Encounter, actor: Actor) -> Plan:
        require_gm(actor)
        move = move_from(self.move_tag, self.move, {})
        assert isinstance(move, ForOne)
        for id_ in self.ships:
            replace(move, ship=id_).plan(encounter, actor)

        def for_each(step: Step) -> None:
            each = move
            if isinstance(each, Harm | Heal):
                ships = [encounter.ship_or_lurker(id_) for id_ in self.ships]
                each = replace(each, amount=str(roll_amount(step, ships, each.amount)))
            for id_ in self.ships:
                # Those before it may have taken the last room in the fight.
                with suppress(Refusal):
                    replace(each, ship=id_).plan(encounter, actor)(step)

        return for_each
