"""The GM's effects, on one ship or on the whole scene."""

from dataclasses import dataclass
from typing import ClassVar

from bot.rules.authority import require_gm
from bot.rules.encounter import Actor, Encounter
from bot.rules.features.effects import MAX_EFFECTS, Effect
from bot.rules.names import fold, key_of
from bot.rules.packs.feature import Feature
from bot.rules.packs.parts import Modifier
from bot.rules.packs.wording import gain_words, modifier_words
from bot.rules.refusal import Refusal, refuse_unused
from bot.rules.ships.ship import PRESENT, Ship
from bot.rules.step import Move, Plan, Step
from bot.rules.terms import Edge
from bot.rules.text import counted, listed
from bot.rules.visibility.events import Secret

SCENE = 0
"""In place of a ship's id: every ship."""


def _holder(encounter: Encounter, id_: int) -> Ship | Encounter:
    if id_ == SCENE:
        if encounter.phase == "between":
            raise Refusal("Between fights there is no scene. Name a ship.")
        return encounter
    ship = encounter.ship_or_lurker(id_)
    if ship.status not in PRESENT:
        raise Refusal(f"{ship.name} is {ship.status}. Bring it back first, with /gm outcome.")
    return ship


@dataclass(frozen=True, slots=True)
class GrantEffect(Move):
    """With `on`, one of the GM's own; without, one of the table's rules.

    With no `rounds`, it lasts as its rule says, or else until the GM ends it or, if `once`, a roll spends it.
    """

    tag: ClassVar[str] = "grant effect"
    ship: int
    name: str
    on: tuple[str, ...] | None = None
    bonus: int = 0
    edge: Edge | None = None
    rounds: int | None = None
    once: bool = False
    private: bool = False

    def plan(self, encounter: Encounter, actor: Actor) -> Plan:
        require_gm(actor)
        holder, effect = _holder(encounter, self.ship), self._effect(encounter)
        replaced = [old for old in holder.effects if old.is_like(effect)]
        if len(holder.effects) - len(replaced) >= MAX_EFFECTS:
            raise Refusal(f"A ship or a scene holds {MAX_EFFECTS} effects. End one with /gm clear.")
        feature = effect.definition or encounter.ruleset.grantable[effect.feature]
        what = (
            gain_words(feature, encounter.ruleset)
            if self.on is None
            else listed(modifier_words(each, once=self.once) for each in feature.modifiers)
        )
        words = (f": {what}" if what else "") + (
            f", for {counted(self.rounds, 'round')}" if self.rounds else ""
        )
        words += ", in place of the earlier one" if replaced else ""

        def grant(step: Step) -> None:
            holder.effects = [*(old for old in holder.effects if old not in replaced), effect]
            if not isinstance(holder, Ship):
                step.tell("Every ship is under **{}**{}.", effect.name, words, public=not effect.private)
            elif effect.private:
                step.tell(
                    "{} gains **{}**{}.",
                    holder,
                    Secret(holder.id, effect.name, "an effect"),
                    Secret(holder.id, words),
                )
            else:
                step.tell(
                    "{} gains **{}**{}.",
                    holder,
                    effect.name,
                    words if self.on is None else Secret(holder.id, words),
                )

        return grant

    def _effect(self, encounter: Encounter) -> Effect:
        key, definition = "", None
        if self.on is None:
            refuse_unused(
                "An effect from the table's rules has its own, so it", bonus=self.bonus, edge=self.edge
            )
            key = key_of(self.name)
            if (feature := encounter.ruleset.grantable.get(key)) is None:
                raise Refusal(
                    "The table's packs have no such effect. For one of your own, say what it touches with on."
                )
        else:
            feature = definition = self._own()
        rounds = self.rounds or feature.rounds or (1 if feature.until else None)
        return Effect(
            feature.name,
            feature=key,
            definition=definition,
            once=self.once or feature.once,
            last_round=rounds and max(1, encounter.round) + rounds - 1,
            private=self.private or feature.is_private,
            lasting=encounter.phase == "between" and not rounds,
        )

    def _own(self) -> Feature:
        on = self.on or ()
        if "defense" in on and (self.edge or self.once):
            raise Refusal(
                "Defense is not rolled, so it takes a bonus for some rounds, and no edge or “once”."
            )
        if not on:
            refuse_unused("A marker touches no roll, so it", bonus=self.bonus, edge=self.edge, once=self.once)
        modifier = Modifier(on=on, bonus=str(self.bonus) if self.bonus else None, edge=self.edge)
        return Feature(
            name=self.name, kind="effect", modifiers=(modifier,) if self.bonus or self.edge else ()
        )


@dataclass(frozen=True, slots=True)
class EndEffect(Move):
    tag: ClassVar[str] = "end effect"
    ship: int
    name: str

    def plan(self, encounter: Encounter, actor: Actor) -> Plan:
        require_gm(actor)
        holder = _holder(encounter, self.ship)
        ended = [effect for effect in holder.effects if fold(effect.name) == fold(self.name)]
        if not ended:
            who = holder.name if isinstance(holder, Ship) else "The scene"
            raise Refusal(f"{who} has no such effect. See its effects with /encounter status.")

        def end(step: Step) -> None:
            holder.effects = [effect for effect in holder.effects if effect not in ended]
            private = any(effect.private for effect in ended)
            if isinstance(holder, Ship):
                step.tell(
                    "{} loses **{}**.",
                    holder,
                    Secret(holder.id, ended[0].name, "an effect") if private else ended[0].name,
                )
            else:
                step.tell("**{}** has ended.", ended[0].name, public=not private)

        return end
