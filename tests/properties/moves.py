"""Random moves: every kind that there is, well aimed or not."""

from dataclasses import replace
from typing import get_args

from bot.autopilot.decisions import Auto, AutoRound
from bot.autopilot.rebalancing import Rebalance
from bot.imports.scenarios import StageScenario, scenarios
from bot.rules.combat.attacks import Attack, Critical
from bot.rules.combat.volleys import Volley
from bot.rules.engine import why_not
from bot.rules.gm import moves as gm_moves
from bot.rules.gm.effects import SCENE, EndEffect, GrantEffect
from bot.rules.gm.figures import SetFigure
from bot.rules.gm.groups import ForEach, ForOne
from bot.rules.gm.tactics import SetTactics
from bot.rules.missions.moves import AddClock, AddGoal, DropGoal, SetClock, SetEscape, SetGround, SetNeeds
from bot.rules.missions.state import Arrival, Goal, GoalResult
from bot.rules.orders.overdue import Overdue
from bot.rules.revisions import Revise
from bot.rules.rolls.checks import Check, Contest
from bot.rules.rolls.d20 import ROLL_LABELS
from bot.rules.round.actions import FREE_ACTIONS, LEAVE, STAY, Action
from bot.rules.round.awaiting import awaited
from bot.rules.round.declare import Engage
from bot.rules.round.gambit_phase import PASS, Gambit, WithdrawGambit
from bot.rules.round.questions import React
from bot.rules.round.rounds import End, Next, Settle
from bot.rules.scene import AddObjective, AddObstacle, AddShip, Remove
from bot.rules.ships.doctrine import Doctrine
from bot.rules.ships.jumps import Course, Jump, Region
from bot.rules.ships.skills import SKILLS
from bot.rules.terms import DamageType, Edge
from tests.legal import legal_moves
from tests.properties.fleets import GM, NAMES, OWN_SYSTEMS, SIDES, SYSTEMS, maybe, random_sheet

_NOBODY = 999
_TOUCHED = ("attack", "damage", "defense", "contest", "speed", "check", "save")
_AMOUNTS = ("1", "7", "2d6", "25", "500", "0", "1d4-9", "-3", "1/0", "lots")


class Moves:
    """Draws the moves of one ship, or about it. `slips` is the chance that an option makes no sense."""

    def __init__(self, rng, encounter, ship, slips):
        self.rng, self.encounter, self.ship, self.slips = rng, encounter, ship, slips
        self.own = encounter.ships.get(ship) or encounter.lurkers.get(ship)

    def _one(self, sound, unsound):
        return self.rng.choice(list(sound) if sound and self.rng.random() >= self.slips else unsound)

    def _sometimes(self, sound, unsound=(None,), chance=0.2):
        return self._one(sound, unsound) if self.rng.random() < chance else None

    def _features(self, *kinds):
        return [feature for feature in self.encounter.ruleset.everything if feature.kind in kinds]

    def _gambits(self):
        # Those that need something are seldom open, and an escape is seldom made, so they are tried more.
        return [
            PASS,
            *["Escape"] * 2,
            *(gambit.name for gambit in self._features("gambit") for _ in range(1 + bool(gambit.needs))),
        ]

    def _target(self):
        scene = self.encounter
        others = [id_ for id_ in (*scene.ships, *scene.obstacles) if id_ != self.ship]
        return self._one(others, (self.ship, _NOBODY, *scene.lurkers, *scene.objectives))

    def _system(self, chance=1.0):
        return self._sometimes((*SYSTEMS, *SYSTEMS, *OWN_SYSTEMS), ("galley",), chance)

    def _edge(self):
        return self._sometimes(get_args(Edge))

    def _aid(self):
        return self._edge(), self._sometimes(("1d4", "-2", "10"), ("3x 1d4", "1/0", "?"), 0.15)

    def _place(self):
        return self._sometimes([member.place for member in self.own.crew] if self.own else (), ("Cook",))

    def _roll(self):
        return self.rng.choice(list(ROLL_LABELS))

    def _orders(self):
        on_crit = maybe(self.rng, ("damage", self._system()), 0.3)
        return self._sometimes(("normal", "burst", "rapid")), self._system(0.3), on_crit, *self._aid()

    def engage(self):
        return Engage(self.ship, self._target(), self._sometimes(self._gambits(), ("Loop",), 0.3))

    def gambit(self):
        return Gambit(self.ship, self._one(self._gambits(), ("Loop",)), *self._aid())

    def attack(self):
        weapons = self.own.sheet.fitted if self.own else ()
        weapon = self._sometimes(weapons, (-1, 99), 0.7)
        added = [each.name for each in self.encounter.ruleset.everything if each.when == "on a shot"]
        target, using = maybe(self.rng, [self._target()], 0.6), self._sometimes(added, (None, "Luck"), 0.4)
        return Attack(self.ship, target, weapon, *self._orders(), self._place(), using)

    def volley(self):
        return Volley(
            self.ship, maybe(self.rng, [self._target()], 0.6), self.rng.random() < 0.5, *self._orders()
        )

    def action(self):
        # These are seldom open, so they are tried more often.
        rare = ("Hide", "Hide", "Sweep", "Purge", "Repair", "Ram")
        aimed = {
            each.name: each.target
            for each in self._features("action", "modification", "feat", "rule")
            if each.timing == "chosen"
        }
        name = self._one((*aimed, *FREE_ACTIONS, *rare), ("Dance",))
        objective = self._sometimes(self.encounter.objectives, (_NOBODY,), 0.5)
        options = *self._aid(), self.rng.random() < 0.1, self._place()
        aims = {"enemy": self._target(), "system": self._system(0.3), "objective": objective}
        if self.rng.random() < 0.9:
            # An option that the action has no use for is refused, so most tries leave those out.
            if name not in aimed:
                return Action(self.ship, name)
            wanted = "enemy" if aimed[name] == "ally" else aimed[name]
            aims = {kind: aim if kind == wanted else None for kind, aim in aims.items()}
        return Action(self.ship, name, *aims.values(), *options)

    def critical(self):
        return Critical(self.ship, self._system(0.6) or "damage")

    def react(self):
        return React(self.ship, self.rng.random() < 0.7)

    def way_out(self):
        return Action(self.ship, self.rng.choice((LEAVE, STAY)))

    def check(self):
        stand_in, secret = self.rng.random() < 0.2, self.rng.random() < 0.4
        dc, label = self._sometimes((5, 15, 30), chance=0.5), self._sometimes(NAMES) or ""
        return Check(self.ship, self._roll(), dc, *self._aid(), stand_in, self._place(), secret, label)

    def contest(self):
        return Contest(self.ship, self._roll(), self._target(), self._roll(), self._edge(), self._edge())

    def decision(self):
        """Of the kind that play is waiting for."""
        if self.encounter.choices:
            answers = {"critical": self.critical, "escape": self.way_out, "reaction": self.react}
            return answers[self.encounter.choices[0].kind]()
        if self.own and self.rng.random() < 0.2 and (legal := legal_moves(self.encounter, self.own)):
            return self.rng.choice(legal)
        kinds = {"declare": [self.engage], "tactical": [self.gambit]}
        turn = [self.attack, self.volley, self.action, self.action, self.action]
        return self.rng.choice(kinds.get(self.encounter.phase, turn))()

    def ruling(self):
        rng, ship = self.rng, self.ship
        held = [effect.name for effect in self.own.effects] if self.own else ()
        grant = rng.randint(-3, 3), self._edge(), self._sometimes((1, 2), chance=0.5), rng.random() < 0.4
        holder = rng.choice((ship, ship, SCENE)) if ship in self.encounter.ships else ship
        outcomes = (*get_args(gm_moves.Ending), "fighting", "fighting", "disabled")
        return rng.choice(
            (
                gm_moves.Harm(ship, rng.choice(_AMOUNTS), rng.choice(get_args(DamageType))),
                gm_moves.Heal(ship, rng.choice(_AMOUNTS), rng.choice(get_args(gm_moves.Mendable))),
                gm_moves.SetSystem(ship, self._system(), rng.randint(0, 2)),
                gm_moves.Expose(ship, self._system(), rng.random() < 0.8),
                gm_moves.SetCrosshairs(ship, self._target(), rng.random() < 0.8),
                gm_moves.SetInitiative(ship, rng.randint(-5, 25)),
                gm_moves.SetSide(ship, rng.choice(SIDES)),
                SetTactics(ship, rng.choice(get_args(Doctrine)), rng.choice((None, self._target()))),
                gm_moves.SetOutcome(ship, rng.choice(outcomes)),
                SetFigure(ship, rng.choice(("hull", "shields", "luck")), rng.choice((0, 5, 999))),
                GrantEffect(holder, rng.choice(NAMES), (rng.choice(_TOUCHED),), *grant),
                GrantEffect(holder, rng.choice(self._features("effect")).name),
                EndEffect(holder, self._one(held, ("Luck",))),
                EndEffect(ship, self._one(held, ("Luck",))),
            )
        )

    def for_several(self, ships):
        """A ruling for this ship and some of those."""
        while not isinstance(move := self.ruling(), ForOne):
            pass
        others = self.rng.sample(ships, min(len(ships), 2))
        return ForEach.of(dict.fromkeys((self.ship, *others)), move)

    def jump(self):
        rng, regions = self.rng, get_args(Region)
        rounds, course = maybe(rng, (1, 3), 0.8), rng.choice(get_args(Course))
        return Jump(self.ship, rng.choice(regions), rng.choice(regions), rounds=rounds, course=course)

    def mission(self):
        rng, scene = self.rng, self.encounter
        clock, objective = self._one(scene.clocks, (_NOBODY,)), self._one(scene.objectives, (_NOBODY,))
        ship, result = self._one(scene.ships, (_NOBODY,)), rng.choice(get_args(GoalResult))
        goals = (
            Goal(result, rng.choice(("defeated", "captured", "escaped")), (ship,)),
            Goal(result, "defeated", side=rng.choice(SIDES), count=maybe(rng, (1, 2))),
            Goal(result, "wrecked", (ship,), system=self._system()),
            Goal(result, "objective", (objective,)),
            Goal(result, "clock", (clock,)),
        )
        arrival = rng.choice((Arrival(round=scene.round + 1), Arrival(clock=clock)))
        return rng.choice(
            (
                AddGoal(rng.choice(goals)),
                DropGoal(self._one(scene.mission and scene.mission.goals, goals)),
                SetGround(self._one(scene.boardings, (ship,)), rng.randint(0, 4)),
                SetNeeds(rng.choice(("all", "any"))),
                SetClock(clock, maybe(rng, (0, 1, 3), 0.7), maybe(rng, (True, False))),
                SetEscape(rng.choice(SIDES), maybe(rng, [ship], 0.5), maybe(rng, [objective], 0.5)),
                replace(new_ship(rng), lurking=False, arrival=arrival),
            )
        )

    def anything(self):
        others = [
            *[self.mission] * 4,
            lambda: Rebalance(self.rng.randint(-2, 1), self.rng.randint(-1, 1)),
            lambda: self.rng.choice((Overdue(((self.ship, "pilot"),)), WithdrawGambit(self.ship))),
            lambda: gm_moves.Reveal(self.ship, self.rng.random() < 0.5),
            lambda: Remove(self.rng.choice((self.ship, self._target()))),
            lambda: Revise((self.ship,), random_sheet(self.rng)),
            lambda: self.rng.choice(
                (
                    Auto(),
                    Auto(self.ship),
                    AutoRound(),
                    Next(),
                    Settle(),
                    maybe(self.rng, [End()], 0.1) or Next(),
                )
            ),
        ]
        own = [self.engage, self.gambit, self.attack, self.volley, self.action, self.critical, self.way_out]
        return self.rng.choice(
            [*own, self.react, self.check, self.contest, self.ruling, self.ruling, *others]
        )()


def first(draw, is_wanted):
    """None if it does not come up in many draws."""
    return next(filter(is_wanted, (draw() for _ in range(200))), None)


def any_ship(rng, encounter):
    return rng.choice([*encounter.ships, *encounter.ships, *encounter.lurkers] or [_NOBODY])


def new_ship(rng, side=None):
    kind = rng.choice(("full", "full", "full", "full", "minor", "target"))
    count, lurking = rng.choice((1, 1, 1, 1, 2, 3)), rng.random() < 0.2
    name = maybe(rng, NAMES)
    return AddShip(random_sheet(rng), side or maybe(rng, SIDES, 0.4), kind, count, name, lurking, "stock:any")


def scenery(rng):
    obstacle = AddObstacle(rng.choice(NAMES), rng.randint(5, 20), maybe(rng, ("2d6", "9d10", "sharp"), 0.6))
    objective = AddObjective(
        rng.choice(NAMES), rng.choice(list(SKILLS)), rng.randint(5, 20), rng.randint(1, 3)
    )
    clock = AddClock(rng.choice(NAMES), rng.randint(1, 4))
    return rng.choice((obstacle, obstacle, objective, clock, StageScenario(scenarios()["Convoy"])))


def awaited_move(rng, table):
    """Someone whom play is waiting for, with a move that is legal if one of a few draws is."""
    ships = awaited(table.encounter)
    if not ships:
        return GM, Next()
    ship = rng.choice(ships).id
    user, moves = rng.choice(table.deciders(ship)), Moves(rng, table.encounter, ship, slips=0)
    for _ in range(12):
        if not why_not(table.encounter, move := moves.decision(), table.actor(user)):
            return user, move
    return user, Action(ship, PASS)


def comeback(rng, encounter):
    """Keeps a fight going that has been decided."""
    ship = any_ship(rng, encounter)
    if ship in encounter.lurkers:
        return gm_moves.Reveal(ship)
    return rng.choice((gm_moves.SetOutcome(ship, "fighting"), gm_moves.SetSide(ship, rng.choice(SIDES))))
