"""Using a feature by choice: a gambit, an action, or anything else that a ship or a character has."""

from dataclasses import dataclass, replace

from bot.rules.combat.hiding import give_away
from bot.rules.features import costs, counters, reactions
from bot.rules.features.causes import Cause
from bot.rules.features.context import Context
from bot.rules.features.extra_shots import shot_for
from bot.rules.features.outcomes import Playing
from bot.rules.features.procedures import REQUIREMENTS
from bot.rules.features.rolls import FeatureRoll, line_up, roll_die
from bot.rules.features.triggers import aimed
from bot.rules.names import key_of
from bot.rules.packs.feature import Feature
from bot.rules.packs.vocabulary import Cost, When
from bot.rules.packs.wording import effect_words, gain_words, risk_words
from bot.rules.refusal import Refusal, refuse_unused
from bot.rules.ships.ship import PRESENT, Ship
from bot.rules.step import Step
from bot.rules.terms import Edge
from bot.rules.text import listed, sentence
from bot.rules.visibility.events import UNKNOWN_EFFECT, EventPart

_NAMED = 20


def holders_of(at: Context, when: When, name: str, *, gambit: bool = False) -> tuple[Feature, list[Context]]:
    """The feature of this name that can be chosen at such a moment, and everyone who holds it."""
    first, holders = None, []
    for holder, feature, _ in at.features(when, key_of(name)):
        if (feature.kind == "gambit") == gambit:
            first = first or feature
            holders.append(holder)
    if first:
        return first, holders
    known = list(dict.fromkeys(each.name for each in at.held(when) if (each.kind == "gambit") == gambit))
    if when == "on a shot":
        remedy = f"Choose {listed(known[:_NAMED], 'or')}." if known else "Leave the using option out."
        raise Refusal(f"That cannot be added to this shot. {remedy}")
    if not gambit and key_of(name) in at.ruleset.features["gambit"] and at.encounter.rules.gambits != "off":
        raise Refusal(f"At this table {name} is a gambit. Use /gambit.")
    raise Refusal(
        f"There is no such {'gambit' if gambit else 'action'} as “{name}”. Choose "
        f"{listed([*known[:_NAMED], 'Pass'], 'or')}."
    )


def require_usable(at: Context, feature: Feature) -> None:
    if lock := costs.lock_on(at, feature):
        raise costs.Locked(lock)
    for outcome in feature.foreseen:
        if outcome.to in (None, "self") and (requirement := REQUIREMENTS.get(outcome.do)):
            requirement(at)
        elif (
            outcome.mend
            and (outcome.to or feature.recipient) == "self"
            and outcome.what in (None, "hull", "shields")
            and (ban := at.ban("regeneration" if outcome.what == "shields" else "mending"))
        ):
            raise Refusal(costs.ban_words(ban, feature.name))
        if outcome.fire and not shot_for(at, feature, outcome):
            raise Refusal(f"{at.ship.name} has no weapon that could fire for {feature.name} just now.")
    if feature.target and not aimed(at, feature):
        raise Refusal(f"{feature.name} would reach no ship just now.")


@dataclass(slots=True)
class Use:
    """A feature that has been lined up. Calling it uses it."""

    at: Context
    feature: Feature
    cost: Cost
    edge: Edge | None = None
    bonus: str | None = None
    stand_in: bool = False
    others: tuple[Ship, ...] = ()
    """In its area, besides its target."""

    def __post_init__(self) -> None:
        at = self.at
        parties = (at.ship, at.target) if isinstance(at.target, Ship) else (at.ship,)
        at.cause = Cause(set(self.feature.as_a_cause), parties)

    def checked(self) -> "Use":
        """Refuses options that its roll could do nothing with."""
        if self.edge or self.bonus or self.stand_in:
            roll = self.roll()
            if roll is None or roll.d20 is None:
                needs = "no roll on a disabled ship" if roll and roll.is_sure else "no d20"
                refuse_unused(
                    f"{self.feature.name} needs {needs}, so it",
                    edge=self.edge,
                    bonus=self.bonus,
                    stand_in=self.stand_in,
                )
        return self

    def roll(self, at: Context | None = None) -> FeatureRoll | None:
        """Against one target or, with none given, the first."""
        if (test := self.feature.roll) is None:
            return None
        at = at or aimed(self.at, self.feature)[0]
        roll = line_up(at, self.feature, test, stand_in=self.stand_in)
        return roll.aided(self.edge, self.bonus) if self.edge or self.bonus else roll

    @property
    def uses_left(self) -> int | None:
        return counters.uses_left(self.at, self.feature)

    def warning(self) -> str | None:
        if self.feature.warns:
            at = replace(self.at, actions_spent=int(self.cost == "action"))
            for warning in self.feature.warns:
                if at.meets((warning,)):
                    return at.fill(warning.why, self.feature.name) or warning.that
        return None

    def __call__(self, step: Step) -> None:
        at, feature = self.at, self.feature
        if feature.gives_away:
            give_away(step, at.ship, at.cause)
        if feature.die:
            step.tell("{} uses **{}**{}.", *self._opening())
            roll_die(step, at, feature)
        # A roll is gathered before the cost is paid, as its DC may count what is spent.
        rolls = [(each, self.roll(each)) for each in aimed(at, feature, self.others)]
        costs.pay(step, at, feature, self.cost)
        playing = Playing(step, feature, quiet_grants=feature.kind == "gambit")
        if feature.kind == "gambit":
            flown, tally = (
                at.ship.tally.gambits,
                "a gambit of its own" if feature.is_private else feature.name,
            )
            flown[tally] = flown.get(tally, 0) + 1
            self._fly(playing, rolls)
        else:
            self._take(playing, rolls)
        step.set_off(rolls[0][0], "uses a feature")

    def _explained(self, words: str) -> EventPart:
        return reactions.explained(self.at, self.feature, f": {words}")

    def _fly(self, playing: Playing, rolls: list[tuple[Context, FeatureRoll | None]]) -> None:
        step, feature, ship = playing.step, self.feature, self.at.ship
        name = reactions.named(self.at, feature)
        if feature.roll is None and step.is_read:
            step.tell("{} flies **{}**{}.", ship, name, self._explained(gain_words(feature, self.at.ruleset)))
        for index, (at, roll) in enumerate(rolls):
            succeeded, by_target = True, bool(roll and roll.by_target)
            if roll:
                step.tell("{} flies **{}** against {}.", ship, name, at.target or "nobody")
                succeeded = playing.decide(at, roll)
                if step.is_read:
                    self._tell_result(step, worked=succeeded != by_target)
            if step.is_read and index == 0 and self.cost == "action" and len(ship.crew) == 1:
                step.tell("↳ That was the lone pilot's action, so {} does not fire this round.", ship)
            playing.resolve(at, succeeded=succeeded, by_target=by_target)

    def _tell_result(self, step: Step, *, worked: bool) -> None:
        feature, ruleset = self.feature, self.at.ruleset
        result = (
            gain_words(feature, ruleset) if worked else risk_words(feature, ruleset) or "comes to nothing"
        )
        name = reactions.named(self.at, feature, "It")
        step.tell("↳ {} {}{}.", name, "works" if worked else "fails", self._explained(result))

    def _opening(self) -> tuple[EventPart, EventPart, EventPart]:
        at, feature = self.at, self.feature
        if at.target and at.target is not at.ship and feature.target in ("enemy", "ally", "friend", "area"):
            aim = listed(each.name for each in (at.target, *self.others))
        else:
            aim = at.objective.name if at.objective else at.system
        return at.ship, reactions.named(at, feature), f" on {aim}" if aim else ""

    def _take(self, playing: Playing, rolls: list[tuple[Context, FeatureRoll | None]]) -> None:
        step, feature, own, opening = playing.step, self.feature, self.at, self._opening()
        name, first = reactions.named(own, feature, "The feature"), rolls[0][1]
        inline = (
            len(rolls) == 1 and first is not None and not (first.is_sure or first.by_target or feature.die)
        )
        if not (inline or feature.die or (first and first.is_sure)):
            step.tell("{} uses **{}**{}.", *opening)
        for at, roll in rolls:
            if own.ship.status not in PRESENT or not step.has_room():
                break
            lead = ("{} tries **{}**{}", opening) if inline else None
            succeeded = roll is None or roll.succeeds(step, name, lead, reactions.judge)
            by_target, told = bool(roll and roll.by_target), len(step.events)
            playing.resolve(at, succeeded=succeeded, by_target=by_target)
            if succeeded == by_target or not step.is_read:
                continue
            if len(step.events) == told and not step.extra_shots:
                words = gain_words(feature, at.ruleset)
            elif feature.gives:
                words = feature.says.removesuffix(".") or effect_words(feature.given, at.ruleset)
            else:
                continue
            effect = reactions.explained(own, feature, sentence(words), UNKNOWN_EFFECT)
            step.tell("↳ {}.", effect, gist="tells its readers")
