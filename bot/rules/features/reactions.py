"""Features that step in while a roll or a hit is settled. None stalls play unless its crew asks it to."""

from collections.abc import Callable, Iterator
from functools import partial

from bot.rules.encounter import AUTOMATIC
from bot.rules.features import costs, counters, sharing
from bot.rules.features.amendments import amended, at_best, at_worst
from bot.rules.features.applied import Applied, spend
from bot.rules.features.assignments import able_crew, fittest
from bot.rules.features.context import Context
from bot.rules.features.rolls import line_up, roll_die
from bot.rules.packs.feature import Feature
from bot.rules.packs.holdings import touches
from bot.rules.packs.vocabulary import Interrupt
from bot.rules.rolls.d20 import D20Roll
from bot.rules.rolls.pools import roll_bonuses
from bot.rules.ships.crew import Crewmember
from bot.rules.step import Step, Triggered
from bot.rules.story.noting import note_test
from bot.rules.visibility.events import Amended, Changes, EventPart, Roll, Secret

Tags = tuple[str, ...]


class Unanswered(Exception):
    """A reaction that is set to ask has come up. The engine turns this into a question."""

    def __init__(self, at: Context, feature: Feature, member: Crewmember, reaction: str) -> None:
        self.at, self.feature, self.member, self.reaction = at, feature, member, reaction


def named(at: Context, feature: Feature, instead: str = "an unknown feature") -> EventPart:
    return Secret(at.ship.id, feature.name, instead) if feature.is_private else feature.name


def take_up(step: Step, at: Context, feature: Feature, *, free: bool = False) -> Context | None:
    """Pay for a triggered feature, if it can be used and its crew want that. Gives its user's context,
    with its die rolled. One that another feature plays is `free` of its action."""
    ship = at.ship
    cost = "free" if free else costs.cost_of(at, feature)
    if (
        ship.status != "fighting"
        and not feature.is_last_stand
        and not (ship.status == "disabled" and feature.while_disabled)
    ):
        return None
    if cost != "free" or feature.seat:
        ready = [each for each in able_crew(at, feature) if each.place not in costs.spent(ship, cost)]
        if not ready:
            return None
        at = at.by(fittest(ready, AUTOMATIC, feature.prefers))
    if counters.is_held_back(at, feature):
        return None
    if costs.lock_on(at, feature) or (feature.is_optional and not _is_wanted(step, at, feature)):
        return None
    if feature.die:
        step.tell(*_opening(at, feature))
        roll_die(step, at, feature)
    costs.pay(step, at, feature, cost)
    return at


def _opening(at: Context, feature: Feature) -> tuple[str, *tuple[EventPart, ...]]:
    words, parts = lead_of(at, feature)
    return words + ".", *parts


def _is_wanted(step: Step, at: Context, feature: Feature) -> bool:
    """The ship's own reaction is everyone's to spend, so the most careful setting aboard counts."""
    learned = at.has_learned(feature)
    crew = (at.member,) if learned and at.member else at.ship.crew
    if counters.is_owner_overdue(at, feature) and costs.needs_rest(at, feature):
        return False
    settings = {member.reactions.get(feature.key, "auto"): member for member in reversed(crew)}
    reaction = f"{at.ship.id} {crew[0].place if learned else ''} {feature.key}"
    if (answer := step.take_answer(reaction)) is None:
        if "off" in settings:
            return False
        if "ask" not in settings:
            return not (feature.spend and at.ship.aboard.players and _gives_way(step, at, feature))
        # Where nothing can wait for an answer, what must be asked for is not spent unasked.
        if (answer := step.take_answer("") if at.ship.id in step.askable else False) is None:
            raise Unanswered(at, feature, settings["ask"], reaction)
    elif "off" in settings and not step.answers:
        # It was turned off while it was asked about, and the answer may be the GM's Next or a deadline's.
        answer = False
    if not answer:
        step.tell("{} holds its reaction.", at.ship)
    return answer


def _gives_way(step: Step, at: Context, feature: Feature) -> bool:
    """One for when the Hull reaches 0 never does."""
    if feature.is_last_stand or (member := sharing.left_short(at, feature)) is None:
        return False
    words = "{} holds back {}, to leave {} something to spend."
    step.tell(words, at.ship, named(at, feature), member, weight="detail")
    return True


def lead_of(at: Context, feature: Feature) -> tuple[str, tuple[EventPart, ...]]:
    if feature.is_optional and at.member and at.member.user and at.has_learned(feature):
        return "⚡ {} reacts with **{}** ({})", (at.ship, named(at, feature), at.member)
    if feature.is_optional:
        return "⚡ {} reacts with **{}**", (at.ship, named(at, feature))
    return "⚡ {}'s **{}**", (at.ship, named(at, feature, "unknown feature"))


def _given(holder: Context, feature: Feature, on: Tags, against: Tags) -> list[Applied]:
    return [
        holder.applied(feature, modifier)
        for modifier in feature.gives
        if (touches(modifier, on, False) or touches(modifier, against, True)) and holder.meets(modifier.needs)
    ]


def interruptions(
    step: Step,
    at: Context,
    when: Interrupt,
    *,
    on: Tags = (),
    against: Tags = (),
    could_change: Callable[[list[Applied]], bool] = bool,
) -> Iterator[list[Applied]]:
    """What each feature that steps in gives, with its dice rolled. Stop once the result has changed."""
    if at.lies_still or not step.may_set_off(at.ship, when):
        return
    for holder, feature, _ in at.set_off_by(when, is_watched=step.is_watched):
        if not feature.interrupts:
            continue
        # Whether it could help is judged by the best that its die could show.
        holder.n = holder.die or holder.n
        given = _given(holder, feature, on, against)
        lasts = bool(feature.rounds or feature.until) if given else feature.has_duration
        if not (could_change(given) if given else lasts) or not (user := take_up(step, holder, feature)):
            continue
        words, parts = lead_of(user, feature)
        worked, is_open = True, bool(feature.die or feature.roll)
        if feature.die:
            given = _given(user, feature, on, against)
        elif feature.roll:
            step.tell(words + ".", *parts)
        if feature.roll:
            roll = line_up(user, feature, feature.roll)
            worked = roll.succeeds(step, parts[1]) != roll.by_target
        step.triggered.append(Triggered(user, feature, step.depth, worked=worked, lasts=lasts))
        if worked:
            roll_bonuses(step, step.dice.purpose(at.ship.id, feature.name), given)
            step.tell(
                "↳ {}." if is_open else words + "{}.",
                *(() if is_open else parts),
                Changes(user.ship.id, given, is_sentence=is_open),
                gist="tells its readers" if is_open else None,
            )
            yield given


def rescued(step: Step, pending: D20Roll, roll: Roll, when: Interrupt, lands: Callable[[Roll], bool]) -> Roll:
    """A ship's own roll that fell short, after all that could save it."""

    def could_change(given: list[Applied]) -> bool:
        return lands(at_best(roll, given))

    # A save is the whole ship's, so anyone aboard may react to it.
    at = pending.at.by(None if when == "save fails" else pending.at.member)
    at.amount = roll.total
    if at.cause:
        at.cause.natural = roll.natural
    for given in interruptions(step, at, when, on=pending.tags, could_change=could_change):
        roll = amended(step, roll, given)
        spend(given)
        pending.modifiers = [*pending.modifiers, *given]
        verdict = _VERDICTS[when == "misses"][lands(roll)]
        step.tell("↳ Now **{}**: **{}**.", roll.total, verdict, gist=Amended(roll))
        if lands(roll):
            break
    return roll


def spoiled(step: Step, pending: D20Roll, roll: Roll, lands: Callable[[Roll], bool]) -> Roll:
    """A ship's own roll that was enough, after all that could undo it."""

    def could_change(given: list[Applied]) -> bool:
        return not lands(at_worst(roll, given))

    for given in interruptions(step, pending.at, "succeeds", on=pending.tags, could_change=could_change):
        roll = amended(step, roll, given)
        verdict = _SPOILED["attack roll" in pending.tags][lands(roll)]
        step.tell("↳ Now **{}**: **{}**.", roll.total, verdict, gist=Amended(roll))
        if not lands(roll):
            break
    return roll


_VERDICTS = (("still a failure", "success"), ("still a miss", "hit"))
_SPOILED = (("failure", "still a success"), ("miss", "still a hit"))


def judge(step: Step, pending: D20Roll, roll: Roll, needed: int) -> Roll:
    """A check or save that must meet this total, as it stands once every feature has stepped in."""
    when: Interrupt = "save fails" if "save" in pending.tags else "check fails"
    if step.may_interrupt(ship := pending.at.ship):
        lands = partial(Roll.beats, dc=needed)
        roll = roll if lands(roll) else rescued(step, pending, roll, when, lands)
        roll = spoiled(step, pending, roll, lands) if lands(roll) else roll
    note_test(step, pending, roll, needed)
    if not roll.beats(needed) and step.may_set_off(ship, when):
        failed = pending.at.by(None if when == "save fails" else pending.at.member)
        failed.amount = roll.total
        step.set_off(failed, when)
    return roll


def explained(at: Context, feature: Feature, words: str, instead: str = "") -> EventPart:
    """Words about what a feature does, which are as secret as its name."""
    return Secret(at.ship.id, words, instead) if feature.is_private else words
