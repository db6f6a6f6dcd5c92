"""Firing a shot that has been lined up."""

from dataclasses import replace
from typing import TYPE_CHECKING

from bot.rules.combat.hiding import give_away
from bot.rules.combat.hits import Hit, land
from bot.rules.combat.systems import breakable
from bot.rules.combat.to_hit import after_reactions, roll_against_defense
from bot.rules.combat.weapon_figures import (
    NORMAL,
    loaded,
    rounds_left,
    save_dc,
)
from bot.rules.features import costs, reactions
from bot.rules.features.applied import spend
from bot.rules.features.effects import Effect
from bot.rules.features.rolls import roll_die
from bot.rules.features.uses import Use
from bot.rules.names import key_of
from bot.rules.packs.feature import Feature
from bot.rules.rolls.d20 import D20Roll
from bot.rules.step import Step, Triggered
from bot.rules.story.noting import note_roll
from bot.rules.terms import Ability
from bot.rules.visibility.events import Fired, Roll, Secret

if TYPE_CHECKING:
    from bot.rules.combat.shots import Shot

EXTRA_DICE = "damage"
"""The answer to a critical hit that is not a system."""

# So that the eye can find each shot in a volley.
_STRUCK, _MISSED = "💥", "💨"


def fire(step: Step, shot: "Shot") -> None:
    at, ship, target = shot.at, shot.at.ship, shot.target
    assert at.member is not None
    assert at.weapon_id is not None
    for use in shot.using:
        if not use.feature.on_hit:
            _pay(step, shot, use)
    attack = shot.attack()
    if shot.is_extra:
        ship.orders.extra_shots += 1
    else:
        costs.take_turn(at, "action")
    if rounds_left(at) is not None:
        fired = ship.condition.rounds_fired
        fired[at.weapon_id] = fired.get(at.weapon_id, 0) + shot.mode.ammunition
    ship.orders.fired.append(at.weapon_id)
    if target.status == "fighting":
        ship.orders.target = target.id
    give_away(step, ship)

    landed = (
        _force_saves(step, shot, attack, shot.mode.save)
        if shot.mode.save
        else _roll_to_hit(step, shot, attack)
    )
    for use in shot.using:
        if landed or not use.feature.on_hit:
            after = replace(at, using=(), n=use.at.n)
            lasts = bool(use.feature.rounds or use.feature.until)
            step.triggered.append(Triggered(after, use.feature, step.depth, worked=landed, lasts=lasts))
    step.set_off(at, "fires")
    if not landed:
        step.set_off(at, "misses")
        step.set_off(at.reversed(), "is missed")


def _pay(step: Step, shot: "Shot", use: Use) -> None:
    at, feature = shot.at, use.feature
    step.tell("{} uses **{}**.", at.ship, reactions.named(at, feature))
    if feature.die:
        roll_die(step, use.at, feature)
        at.using = tuple(
            replace(each, n=use.at.n) if each.feature == feature.id else each for each in at.using
        )
    costs.pay(use.at, feature, use.cost)


def _paid_for(shot: "Shot") -> tuple[Effect, ...]:
    """What has been added to it, less what would be paid for only on a hit."""
    unpaid = {use.feature.id for use in shot.using if use.feature.on_hit}
    return tuple(each for each in shot.at.using if each.feature not in unpaid)


def _note(step: Step, shot: "Shot", roll: Roll, attack: D20Roll, *, landed: bool) -> None:
    """How the d20 fell, and what has come to count for the damage."""
    at, edge = shot.at, attack.edge
    assert at.cause
    at.cause.natural = roll.natural
    at.cause.note(advantage=edge == "advantage", disadvantage=edge == "disadvantage")
    if not landed:
        at.using = _paid_for(shot)
        return
    for use in shot.using:
        if use.feature.on_hit:
            _pay(step, shot, use)
    # What helped the attack, and is spent by it, still counts for its damage.
    helped = (
        replace(each.effect, once=False) if each.effect else as_effect(each.feature, each.n)
        for each in attack.modifiers
        if each.feature and each.modifier.on and (each.once or each.feature.interrupts)
    )
    added = {each.name: each for each in helped}.values()
    at.using += tuple(added)
    at.cause.tags.update(key_of(each.name) for each in added)


def _label(shot: "Shot") -> Secret:
    mode = "" if shot.mode.name == NORMAL else f" ({shot.mode.name})"
    return Secret(shot.at.ship.id, f" {shot.name}{mode}")


def _roll_to_hit(step: Step, shot: "Shot", attack: D20Roll) -> bool:
    at, ship, target = shot.at, shot.at.ship, shot.target
    called = shot.system if shot.is_called and not shot.is_blocked else None
    if shot.is_blocked:
        step.tell("{}'s shields are up, so this is an ordinary shot and not a called one.", target)
    elif called and called not in target.exposed:
        ship.orders.called_shot = True

    judged = roll_against_defense(step, attack)
    against = Secret(target.id, f" against Defense {judged.defense}")
    fired = Fired(ship, target, _label(shot), judged.roll, against, judged.verdict, system=called or "")
    step.tell(
        "{} {} fires{} at {}{}: {}{}, **{}**.",
        _STRUCK if judged.lands else _MISSED,
        ship,
        _label(shot),
        target,
        f"'s {called}" if called else "",
        judged.roll,
        against,
        judged.verdict,
        gist=fired,
    )
    judged = after_reactions(step, attack, judged)
    fired.outcome = judged.verdict
    note_roll(step, judged.verdict, ship, target, judged.roll, at.member)
    _note(step, shot, judged.roll, attack, landed=judged.lands)
    if judged.lands:
        assert at.cause
        if (roll := judged.roll).edge == "advantage":
            lower = replace(roll, natural=min(roll.faces), total=roll.total - roll.natural + min(roll.faces))
            at.cause.note(both_dice=replace(judged, roll=lower).lands)
        _land(step, shot, Hit(at, shot.mode, critical=judged.is_critical), called)
    return judged.lands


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
        )
    else:
        land_critical(step, hit, shot.on_crit or EXTRA_DICE)


def _force_saves(step: Step, shot: "Shot", attack: D20Roll, ability: Ability) -> bool:
    """Whether the first ship fails its save. The damage is rolled once for them all."""
    shots = [shot]
    for other in shot.others:
        at = loaded(replace(shot.at, target=other, using=_paid_for(shot)), shot.mode)
        shots.append(replace(shot, at=at, target=other, using=()))
    attacks = [attack, *(each.attack() for each in shots[1:])]
    damage, failed = None, []
    for each, aimed in zip(shots, attacks, strict=True):
        saved = _force_save(step, each, aimed, ability)
        if not saved or shot.mode.halves:
            damage = land(step, Hit(each.at, shot.mode, saved=saved), damage)
        failed.append(not saved)
    return failed[0]


def _force_save(step: Step, shot: "Shot", attack: D20Roll, ability: Ability) -> bool:
    """Whether its target makes it."""
    ship, target = shot.at.ship, shot.target
    dc, save = save_dc(attack), shot.save(attack, ability)
    # A flat bonus to hit does nothing here, so it waits for an attack roll.
    spend(each for each in attack.modifiers if each.edge)
    roll, against = save.roll(step), Secret(ship.id, f" against DC {dc}")
    verdict = "success" if roll.beats(dc) else "failure"
    fired = Fired(ship, target, _label(shot), roll, against, verdict, save=save.label)
    step.tell(
        "{} {} fires{} at {}. Its {}: {}{}, **{}**.",
        _MISSED if roll.beats(dc) else _STRUCK,
        ship,
        _label(shot),
        target,
        save.label,
        roll,
        against,
        verdict,
        gist=fired,
    )
    saved = reactions.judge(step, save, roll, dc)
    fired.outcome = "saved" if saved else "hit"
    note_roll(step, "miss" if saved else "hit", ship, target, None, shot.at.member)
    _note(
        step,
        shot,
        roll,
        replace(attack, modifiers=[each for each in attack.modifiers if each.edge]),
        landed=not saved,
    )
    assert shot.at.cause
    shot.at.cause.note(
        both_dice=roll.edge == "disadvantage" and roll.total - roll.natural + max(roll.faces) < dc
    )
    return saved


def as_effect(feature: Feature, n: int) -> Effect:
    """What it gives, for one shot."""
    return Effect(feature.name, feature.id, n=n, private=feature.is_private)


def land_critical(step: Step, hit: Hit, answer: str) -> None:
    extra_dice = answer == EXTRA_DICE
    land(
        step,
        replace(hit, doubled=not hit.at.ban("extra dice")) if extra_dice else replace(hit, system=answer),
    )
