"""Rolls that cost no action: checks, saves and contests, and shots outside any fight."""

from dataclasses import dataclass
from typing import ClassVar

from bot.rules.authority import member_at, own_member, own_ship, require_may_play
from bot.rules.combat.hits import Hit, roll_damage
from bot.rules.combat.shots import forced_on_save
from bot.rules.combat.weapon_figures import (
    attack_roll,
    critical_from,
    critical_modifiers,
    mode_of,
    modes_of,
    save_dc,
    weapon_of,
)
from bot.rules.encounter import Actor, Encounter
from bot.rules.features.applied import mean_of
from bot.rules.features.context import Context
from bot.rules.features.training import RollName
from bot.rules.names import fold, pick
from bot.rules.refusal import Refusal
from bot.rules.rolls import d20
from bot.rules.rolls.pools import net_edge
from bot.rules.ships.crew import Crewmember
from bot.rules.ships.ship import Ship
from bot.rules.ships.skills import SKILLS
from bot.rules.step import Move, Plan, Step
from bot.rules.story.noting import note_test
from bot.rules.terms import ABILITIES, DIFFICULTIES, Edge
from bot.rules.text import clip, listed
from bot.rules.visibility.events import Roll, Secret

MAX_DC = 1_000_000

ROLL_NAMES: dict[str, RollName] = {
    **{fold(label): name for name, label in d20.ROLL_LABELS.items()},
    **{name: name for name in d20.ROLL_LABELS},
    **{f"{full.lower()} save": d20.SAVES[ability] for ability, full in ABILITIES.items()},
    "sensors save": "wis save",
}
"""Every way to write one, in folded form."""
SKILLS_IN_FULL: dict[str, RollName] = {
    f"{ability} {written}": skill
    for skill, rule in SKILLS.items()
    for ability in (rule.ability, fold(ABILITIES[rule.ability]))
    for written in (skill, f"({skill})")
}
"""As the book writes them: Wisdom (Scan). They match only whole, or “wis” would be ambiguous."""


def roll_called(typed: str) -> RollName:
    """A check, unless it says that it is a save."""
    wanted = fold(typed).replace("saving throw", "save").removesuffix(" check").removesuffix(" roll")
    kind = [
        (name, roll) for name, roll in ROLL_NAMES.items() if name.endswith("save") == wanted.endswith("save")
    ]
    return SKILLS_IN_FULL.get(wanted) or pick(wanted, kind, "skill or ability")


def dc_called(typed: str) -> int:
    wanted = fold(typed).removeprefix("dc").strip()
    if wanted.isdecimal() and len(wanted) < 8 and int(wanted) <= MAX_DC:
        return int(wanted)
    if (name := wanted.replace("-", " ").replace("_", " ")) in DIFFICULTIES:
        return DIFFICULTIES[name]
    raise Refusal(
        f"“{clip(typed, 40)}” is no DC. Give a number up to {MAX_DC:,}, or {listed(DIFFICULTIES, 'or')}."
    )


def _roller(encounter: Encounter, id_: int, actor: Actor) -> Ship:
    return encounter.ship_or_lurker(id_) if actor.gm else own_ship(encounter, id_, actor)


def _member(ship: Ship, actor: Actor, place: str | None) -> Crewmember | None:
    return require_may_play(actor, member_at(ship, place)) if place else own_member(ship, actor)


def _keep_hindrances(pending: d20.D20Roll) -> None:
    """A roll that anyone may make at any time suffers a one-use hindrance, and must not use it up."""
    for each in pending.modifiers:
        if each.modifier.fails or each.bonus + mean_of(each.dice) < 0 or each.edge == "disadvantage":
            each.holder = None


def _unseen(roll: Roll) -> Secret:
    """A die beside its total gives the modifier away, and a contest can be asked for at will."""
    faces = ", ".join(map(str, roll.faces))
    result = "it fails" if roll.fails else f"d20 ({faces}) {roll.total - roll.natural:+} = {roll.total}"
    return Secret(roll.ship, result, "only its own side sees the roll")


@dataclass(frozen=True, slots=True)
class Check(Move):
    tag: ClassVar[str] = "check"
    ship: int
    roll: RollName
    dc: int | None = None
    edge: Edge | None = None
    bonus: str | None = None
    stand_in: bool = False
    crew: str | None = None
    secret: bool = False
    label: str = ""
    both_edges: bool = False
    """Advantage and disadvantage were both called for, which cancels every other edge too."""
    free: bool = False
    """The roller chose to make it, and the GM did not call for it."""

    def gather(self, encounter: Encounter, actor: Actor) -> d20.D20Roll:
        ship = _roller(encounter, self.ship, actor)
        member = _member(ship, actor, self.crew)
        if self.stand_in:
            stand_ins = (
                d20.stand_in(Context(encounter, ship, member=each), self.roll)
                for each in ((member,) if member else ship.crew)
            )
            pending = max(stand_ins, key=lambda each: each.modifier)
        else:
            pending = d20.unaimed_roll(encounter, ship, self.roll, member)
        if self.free:
            _keep_hindrances(pending)
        if self.both_edges:
            pending.aided("advantage").aided("disadvantage")
        return pending.aided(self.edge, self.bonus)

    def plan(self, encounter: Encounter, actor: Actor) -> Plan:
        pending = self.gather(encounter, actor)
        advice = self._advice(pending)

        def check(step: Step) -> None:
            ship, roll, public = pending.ship, pending.roll(step), not self.secret
            verdict = "failure" if roll.fails else ""
            if self.dc is not None:
                verdict = "success" if roll.beats(self.dc) else "failure"
                # Anyone could run up a score with rolls of their own choosing.
                if public and not self.free:
                    note_test(step, pending, roll, self.dc)
            step.tell(
                "{} rolls **{}**{}: {}{}" + (", **{}**." if verdict else "{}"),
                ship,
                pending.label,
                f" ({self.label})" if self.label else "",
                roll,
                "" if self.dc is None else f" against DC {self.dc}",
                verdict,
                public=public,
            )
            if advice:
                step.tell("{}", Secret(ship.id, advice), public=public and not ship.lurking)

        return check

    def _advice(self, pending: d20.D20Roll) -> str | None:
        """Says so when the crewmember's own skill, even at disadvantage, has the better odds."""
        own = next((rule.stand_in for skill, rule in SKILLS.items() if skill == self.roll), None)
        if self.stand_in or own not in pending.member.modifiers:
            return None
        dc = DIFFICULTIES["medium"] if self.dc is None else self.dc
        edge = "advantage" if self.both_edges else self.edge
        theirs = d20.stand_in(pending.at, self.roll).aided(edge).chance(dc)
        if theirs <= pending.chance(dc):
            return None
        return (
            f"💡 This crewmember's own {own} has better odds at DC {dc}, even at disadvantage: "
            f"{theirs:.0%} against {pending.chance(dc):.0%}. Use stand_in."
        )


@dataclass(frozen=True, slots=True)
class Contest(Move):
    tag: ClassVar[str] = "contest"
    ship: int
    roll: RollName
    opponent: int
    versus: RollName
    edge: Edge | None = None
    opponent_edge: Edge | None = None
    unseen: bool = False
    """The opponent's roll is shown only to those who know its figures."""

    def plan(self, encounter: Encounter, actor: Actor) -> Plan:
        ours = Check(self.ship, self.roll, edge=self.edge, free=True).gather(encounter, actor)
        if self.opponent == self.ship:
            raise Refusal(f"{ours.ship.name} cannot contest itself. Name another ship as the opponent.")
        opponent = encounter.ship_or_lurker(self.opponent) if actor.gm else encounter.ship(self.opponent)
        theirs = d20.unaimed_roll(encounter, opponent, self.versus).aided(self.opponent_edge)
        _keep_hindrances(theirs)
        public = not (ours.ship.lurking or opponent.lurking)
        if not (actor.gm and public):
            # Asking for a contest must not burn off the other ship's effects, or show that a lurker asked.
            for pending in (ours, theirs) if actor.gm else (theirs,):
                pending.modifiers = [each for each in pending.modifiers if not each.wears_out]

        def contest(step: Step) -> None:
            scores = []
            for pending in (ours, theirs):
                roll = pending.roll(step)
                scores.append((not roll.fails, 0 if roll.fails else roll.total))
                shown = _unseen(roll) if self.unseen and pending is theirs else roll
                step.tell("{} rolls **{}**: {}", pending.ship, pending.label, shown, public=public)
            if scores[0] == scores[1]:
                step.tell("**A tie**: things stay as they were.", public=public)
            else:
                step.tell(
                    "**{} wins** the contest.",
                    ours.ship if scores[0] > scores[1] else opponent,
                    public=public,
                )

        return contest


@dataclass(frozen=True, slots=True)
class LooseShots(Move):
    """Attack and damage with no encounter, for the table to apply."""

    tag: ClassVar[str] = "loose shots"
    ship: int
    weapons: tuple[int, ...]
    mode: str | None = None
    edge: Edge | None = None
    bonus: str | None = None
    crew: str | None = None
    at: str | None = None
    """Only a name, as there is nothing here to hit."""

    def plan(self, encounter: Encounter, actor: Actor) -> Plan:
        ship = own_ship(encounter, self.ship, actor)
        if not ship.sheet.weapons:
            raise Refusal(f"{ship.name} has no weapons. Fit one with /ship weapon add.")
        gunners = (member for member in ship.crew if member.seat == "gunner")
        member = _member(ship, actor, self.crew) or next(gunners, ship.pilot)
        shots = []
        for id_ in self.weapons:
            at = Context(encounter, ship, member=member, weapon_id=id_)
            has_mode = len(self.weapons) == 1 or any(mode.name == self.mode for mode in modes_of(at))
            mode = mode_of(at, self.mode if has_mode else None)
            name = ship.sheet.weapon_names[id_] + (f" at {self.at}" if self.at else "")
            shots.append((name, weapon_of(at), mode, attack_roll(at, mode).aided(self.edge, self.bonus)))

        def fire(step: Step) -> None:
            for name, weapon, mode, attack in shots:
                critical = False
                if ability := mode.save:
                    half = "half" if mode.halves else "no"
                    edge = net_edge(forced_on_save(attack))
                    dc = Secret(ship.id, f"DC {save_dc(attack)} ")
                    save = d20.ROLL_LABELS[d20.SAVES[ability]] + (f" with {edge}" if edge else "")
                    save += f", less {attack.extra}" if attack.extra else ""
                    step.tell("{} fires {}: {}{}, for {} damage.", ship, name, dc, save, half)
                else:
                    roll = attack.roll(step)
                    critical = roll.natural >= critical_from(critical_modifiers(attack.at))
                    verdict = ", a critical hit" if critical else ", a miss" if roll.natural == 1 else ""
                    step.tell("{} fires {}: {}{}", ship, name, roll, verdict)
                damage = roll_damage(step, Hit(attack.at, mode, doubled=critical))
                step.tell("↳ Damage: {} {}", damage, weapon.damage_type)

        return fire
