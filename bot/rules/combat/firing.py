"""Firing a shot that has been lined up."""

from dataclasses import replace
from typing import TYPE_CHECKING

from bot.rules.combat.hiding import give_away
from bot.rules.combat.hits import Hit, land
from bot.rules.combat.systems import breakable
from bot.rules.combat.to_hit import JudgedAttack, after_reactions, roll_against_defense
from bot.rules.combat.weapon_figures import (
    NORMAL,
    gather_dc,
    loaded,
    magazine,
)
from bot.rules.features import costs, counters, reactions
from bot.rules.features.applied import Applied, spend
from bot.rules.features.effects import Effect, as_effect
from bot.rules.features.rolls import roll_die
from bot.rules.features.uses import Use
from bot.rules.names import key_of
from bot.rules.rolls.d20 import D20Roll
from bot.rules.rolls.pools import net_edge
from bot.rules.step import Step, Triggered
from bot.rules.story.noting import note_roll
from bot.rules.terms import Ability
from bot.rules.visibility.events import Fired, Roll, Secret

if TYPE_CHECKING:
    from bot.rules.combat.shots import Shot

EXTRA_DICE = "damage"
"""The answer to a critical hit that is not a system."""
EXTRA_SHOT = "extra shot"
"""In the cause of one that a feature makes."""

# So that the eye can find each shot in a volley.
_STRUCK, _MISSED = "💥", "💨"


def fire(step: Step, shot: "Shot") -> None:
    at = shot.at
    for use in shot.using:
        if not use.feature.on_hit:
            _pay(step, shot, use)
    attack = shot.attack()
    _count(shot)
    give_away(step, at.ship, at.cause)

    if shot.mode.save:
        landed, total = _force_saves(step, shot, attack, shot.mode.save), at.amount
    else:
        landed, total = _roll_to_hit(step, shot, attack)
    for use in shot.using:
        if landed or not use.feature.on_hit:
            after = replace(at, using=(), n=use.at.n, is_played=True)
            lasts = bool(use.feature.rounds or use.feature.until)
            step.triggered.append(Triggered(after, use.feature, step.depth, worked=landed, lasts=lasts))
    step.set_off(at, "fires")
    if not landed:
        at.amount = total
        step.set_off(at, "misses")
        step.set_off_against(at, "is missed")


def _count(shot: "Shot") -> None:
    """It takes the gunner's action, ammunition, and the weapon's one shot of the round."""
    at, this_round = shot.at, shot.at.ship.this_round
    assert at.member
    assert at.cause
    assert at.weapon_id is not None
    if shot.is_extra:
        this_round.extra_shots += 1
    else:
        costs.take_turn(at, "action")
    if magazine(at) is not None:
        fired = at.ship.condition.rounds_fired
        fired[at.weapon_id] = fired.get(at.weapon_id, 0) + shot.mode.ammunition
    this_round.fired.append(at.weapon_id)
    if shot.target.status == "fighting":
        this_round.target = shot.target.id
    at.cause.before = this_round.before_last_shot(None if shot.is_extra else at.member.place)


def _pay(step: Step, shot: "Shot", use: Use) -> None:
    at, feature = shot.at, use.feature
    step.tell("{} uses **{}**.", at.ship, reactions.named(at, feature), gist="adds to the shot")
    if feature.die:
        roll_die(step, use.at, feature)
        at.using = tuple(
            replace(each, n=use.at.n) if each.feature == feature.id else each for each in at.using
        )
    if feature.spend:
        assert at.cause
        at.cause.paid += tuple(counters.paying_for(at, feature).items())
    costs.pay(step, use.at, feature, use.cost)


def _paid_for(shot: "Shot") -> tuple[Effect, ...]:
    """What has been added to it, less what would be paid for only on a hit."""
    unpaid = {use.feature.id for use in shot.using if use.feature.on_hit}
    return tuple(each for each in shot.at.using if each.feature not in unpaid)


def _note(step: Step, shot: "Shot", roll: Roll, modifiers: list[Applied], *, landed: bool) -> None:
    """How the d20 fell, and what has come to count for the damage."""
    at = shot.at
    assert at.cause
    at.cause.natural = roll.natural
    if not (modifiers or shot.using or at.cause.spent):
        return
    if edge := net_edge(modifiers):
        at.cause.tags.add(edge)
    if not landed:
        at.using = _paid_for(shot)
        return
    for use in shot.using:
        if use.feature.on_hit:
            _pay(step, shot, use)
    # What helped the attack, and is spent by it, still counts for its damage.
    helped = {effect.name: effect for effect in at.cause.spent_by(at.ship)}
    for each in modifiers:
        if each.feature and each.modifier.on and each.feature.interrupts:
            helped[each.feature.name] = as_effect(each.feature, each.n)
    at.using += tuple(helped.values())
    at.cause.tags.update(map(key_of, helped))


def _label(shot: "Shot") -> Secret:
    mode = "" if shot.mode.name == NORMAL else f" ({shot.mode.name})"
    return Secret(shot.at.ship.id, f" {shot.name}{mode}")


def _tell_shot(step: Step, shot: "Shot", judged: JudgedAttack, called: str | None) -> Fired:
    ship, target, label = shot.at.ship, shot.target, _label(shot)
    against = Secret(target.id, f" against Defense {judged.defense}")
    fired = Fired(ship, target, label, judged.roll, against, judged.verdict, system=called or "")
    step.tell(
        "{} {} fires{} at {}{}: {}{}, **{}**.",
        _STRUCK if judged.lands else _MISSED,
        ship,
        label,
        target,
        f"'s {called}" if called else "",
        judged.roll,
        against,
        judged.verdict,
        gist=fired,
    )
    return fired


def _called_system(step: Step, shot: "Shot") -> str | None:
    if shot.is_blocked:
        step.tell("{}'s shields are up, so this is an ordinary shot and not a called one.", shot.target)
        return None
    if shot.system not in shot.target.exposed:
        shot.at.ship.this_round.called_shot = True
    return shot.system


def _roll_to_hit(step: Step, shot: "Shot", attack: D20Roll) -> tuple[bool, int]:
    """Whether it lands, and the roll's total."""
    at, called = shot.at, _called_system(step, shot) if shot.is_called else None
    judged = roll_against_defense(step, attack)
    fired = _tell_shot(step, shot, judged, called) if step.is_read else None
    judged = after_reactions(step, attack, judged)
    if fired:
        fired.outcome = judged.verdict
        note_roll(step, judged.verdict, at.ship, shot.target, judged.roll, at.member)
    lands = judged.lands
    _note(step, shot, judged.roll, attack.modifiers, landed=lands)
    if lands:
        assert at.cause
        if (roll := judged.roll).edge == "advantage":
            at.cause.note(both_dice=judged.lands_with(min(roll.faces)))
        _land(step, shot, Hit(at, shot.mode, critical=judged.is_critical), called)
    return lands, judged.roll.total


def _land(step: Step, shot: "Shot", hit: Hit, called: str | None) -> None:
    at = shot.at
    if called:
        land(step, replace(hit, system=called, damages=hit.critical))
    elif not hit.critical:
        land(step, hit)
    elif shot.on_crit is None and breakable(at.encounter, shot.target) and not at.ban("critical choice"):
        assert at.member
        assert at.cause
        step.encounter.ask(
            "critical",
            at.ship,
            shot.target.id,
            at.member.place,
            weapon=at.weapon_id,
            mode=shot.mode.name,
            using=at.using,
            facts=tuple(sorted(at.cause.tags)),
            natural=at.cause.natural,
            unseen=bool(at.cause.unseen),
            spent=at.cause.spent,
            paid=at.cause.paid,
        )
    else:
        land_critical(step, hit, shot.on_crit or EXTRA_DICE)


def _force_saves(step: Step, shot: "Shot", attack: D20Roll, ability: Ability) -> bool:
    """Whether the first ship fails its save. The damage is rolled once for them all."""
    shots = [(shot, attack, gather_dc(attack))]
    for other in shot.others:
        at = loaded(replace(shot.at, target=other, using=_paid_for(shot)), shot.mode)
        first = shot.at.cause
        assert at.cause
        assert first
        at.cause.unseen, at.cause.before, at.cause.paid = first.unseen, first.before, first.paid
        further = replace(shot, at=at, target=other, using=())
        aimed = further.attack()
        shots.append((further, aimed, gather_dc(aimed)))
    damage, failed = None, []
    for each, aimed, (dc, on_dc) in shots:
        saved = _force_save(step, each, aimed, ability, dc, on_dc)
        if not saved or shot.mode.halves:
            damage = land(step, Hit(each.at, shot.mode, saved=saved), damage)
        failed.append(not saved)
    return failed[0]


def _tell_save(step: Step, shot: "Shot", roll: Roll, dc: int) -> Fired:
    ship, target, label = shot.at.ship, shot.target, _label(shot)
    against, verdict = Secret(ship.id, f" against DC {dc}"), "success" if roll.beats(dc) else "failure"
    fired = Fired(ship, target, label, roll, against, verdict, save=roll.label)
    step.tell(
        "{} {} fires{} at {}. Its {}: {}{}, **{}**.",
        _MISSED if roll.beats(dc) else _STRUCK,
        ship,
        label,
        target,
        roll.label,
        roll,
        against,
        verdict,
        gist=fired,
    )
    return fired


def _force_save(
    step: Step, shot: "Shot", attack: D20Roll, ability: Ability, dc: int, on_dc: list[Applied]
) -> bool:
    """Whether its target makes it."""
    at, save = shot.at, shot.save(attack, ability)
    # A flat bonus to hit does nothing here, so it waits for an attack roll.
    edges = attack.modifiers and [each for each in attack.modifiers if each.edge]
    if edges or on_dc:
        spend(edges + on_dc)
    roll = save.roll(step)
    fired = _tell_save(step, shot, roll, dc) if step.is_read else None
    saved = reactions.judge(step, save, roll, dc).beats(dc)
    if fired:
        fired.outcome = "saved" if saved else "hit"
        note_roll(step, "miss" if saved else "hit", at.ship, shot.target, None, at.member)
    _note(step, shot, roll, edges, landed=not saved)
    if roll.edge == "disadvantage":
        assert at.cause
        at.cause.note(both_dice=roll.total - roll.natural + max(roll.faces) < dc)
    return saved


def land_critical(step: Step, hit: Hit, answer: str) -> None:
    extra_dice = answer == EXTRA_DICE
    land(
        step,
        replace(hit, doubled=not hit.at.ban("extra dice")) if extra_dice else replace(hit, system=answer),
    )
