"""Every d20 roll is gathered here, so that the roll, its explanation and its odds cannot disagree."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import count
from typing import Literal, cast, get_args

from bot.rules import dice
from bot.rules.dice.tree import Bracketed, Negated
from bot.rules.encounter import Encounter
from bot.rules.features.effects import SYSTEM_EFFECTS, Effect
from bot.rules.refusal import Refusal
from bot.rules.ships.crew import Crewmember
from bot.rules.ships.ship import Ship
from bot.rules.ships.skills import SKILLS, Skill, proficiency_share
from bot.rules.step import Step
from bot.rules.terms import ABILITIES, STANDS_FOR, TRAININGS, Ability, Edge, Save, Training, opposite
from bot.rules.visibility.events import Naming, Roll, Term

RollName = Literal[Skill, Ability, Save, "speed", "sensors"]

SAVES: dict[Ability, Save] = dict(zip(ABILITIES, get_args(Save), strict=True))
ROLL_LABELS: dict[RollName, str] = {
    **{skill: skill.title() for skill in SKILLS},
    "speed": "Speed",
    "sensors": "Sensors",
    **cast(dict[RollName, str], ABILITIES),
    **{SAVES[ability]: f"{name} save" for ability, name in ABILITIES.items()},
    "dex save": "Speed save",
}
# Tables that play with four numbers know these two modifiers by no other name.
_MODIFIER_NAMES = ABILITIES | {ability: name.title() for name, ability in STANDS_FOR.items()}

_CALLED = {edge: Effect("called for", edge=edge) for edge in get_args(Edge)}
_STANDING_IN = Effect("standing in for the ship", edge="disadvantage")
_HEAVY_ARMOR = Effect("reinforced armor", edge="disadvantage", private=True)


def net_edge(effects: Iterable[Effect]) -> Edge | None:
    """They never stack, and any of each cancel."""
    edges = {effect.edge for effect in effects if effect.edge}
    return edges.pop() if len(edges) == 1 else None


def chance_of_face(lowest: int, edge: Edge | None) -> float:
    single = min(1.0, max(0.0, (21 - lowest) / 20))
    return {None: single, "advantage": 1 - (1 - single) ** 2, "disadvantage": single**2}[edge]


@dataclass(slots=True)
class D20Roll:
    """A d20 roll that has not been made yet."""

    ship: Ship
    member: Crewmember
    label: str
    terms: list[Term]
    effects: list[Effect]
    extra: dice.Expression | None = None

    @property
    def modifier(self) -> int:
        return sum(bonus for _, bonus in self.terms) + sum(effect.bonus for effect in self.effects)

    @property
    def edge(self) -> Edge | None:
        return net_edge(self.effects)

    @property
    def fails(self) -> bool:
        return any(effect.fails for effect in self.effects)

    @property
    def passive(self) -> int:
        return 10 + self.modifier + {None: 0, "advantage": 5, "disadvantage": -5}[self.edge]

    def chance(self, dc: int) -> float:
        """Of meeting the DC, before any extra dice."""
        return 0.0 if self.fails else chance_of_face(dc - self.modifier, self.edge)

    def chance_against(self, other: "D20Roll") -> float:
        """Of the higher total in a contest."""
        if other.fails:
            return self.chance(-1_000)
        theirs, edge = other.modifier, other.edge
        mine, my_edge = self.modifier, self.edge
        return (not self.fails) * sum(
            (chance_of_face(face, edge) - chance_of_face(face + 1, edge))
            * chance_of_face(face + theirs + 1 - mine, my_edge)
            for face in range(1, 21)
        )

    def aided(self, edge: Edge | None, bonus: str | None = None) -> "D20Roll":
        """With what the table adds by hand: cover, range, a power."""
        if edge:
            self.effects.append(_CALLED[edge])
        if bonus:
            self.extra = parse_bonus(bonus)
        return self

    def hindered(self, edge: Edge | None, bonus: str | None = None) -> "D20Roll":
        """What the table gives to the ship that forces this save counts against the one that rolls it."""
        self.aided(edge and opposite(edge), bonus)
        if self.extra:
            self.extra = replace(self.extra, root=Negated(Bracketed(self.extra.root)))
        return self

    def roll(self, step: Step) -> Roll:
        recorded, edge = step.dice, self.edge
        purpose = recorded.purpose(self.ship.id, self.label)
        faces = tuple(recorded.face(purpose, 20) for _ in range(2 if edge else 1))
        natural = min(faces) if edge == "disadvantage" else max(faces)
        extra = dice.roll(self.extra, partial(recorded.face, f"{purpose} extra"))[0] if self.extra else None
        self.ship.lose(effect for effect in self.effects if effect.once)
        roll = Roll(
            ship=self.ship.id,
            place=self.member.place,
            label=self.label,
            purpose=purpose,
            faces=faces,
            natural=natural,
            total=natural + self.modifier + (extra.total if extra else 0),
            edge=edge,
            terms=self.terms,
            effects=self.effects,
            extra=extra,
            rerolled=recorded.rerolled.get(purpose),
            fails=self.fails,
        )
        step.rolls.append(roll)
        return roll


def parse_bonus(text: str) -> dice.Expression:
    bonus = dice.parse(text)
    if bonus.repeats > 1 or bonus.edges:
        raise Refusal("A bonus is rolled once, as in 1d4 or -2. For advantage, use the edge option.")
    # A gambit's bonus may be rolled during someone else's move, so one that always fails is refused now.
    faces = count()
    dice.roll(bonus, lambda sides: next(faces) % sides + 1)
    return bonus


def effects_on(
    encounter: Encounter, ship: Ship, tags: tuple[str, ...], against: int | None = None
) -> list[Effect]:
    """All that touches a roll of this kind: effects in play, and damaged systems."""
    found = [
        effect
        for effect in ship.effects
        if effect.against in (None, against) and any(tag in tags for tag in effect.on)
    ]
    if ship.condition.systems:
        found += [
            effect
            for system, level, effect in _impairments(tags)
            if encounter.impairment(ship, system) >= level
        ]
    return found


@cache
def _impairments(tags: tuple[str, ...]) -> list[tuple[str, int, Effect]]:
    return [(*damage, effect) for damage, effect in SYSTEM_EFFECTS.items() if set(tags) & set(effect.on)]


def gather(
    encounter: Encounter,
    ship: Ship,
    member: Crewmember,
    label: str,
    *,
    ability: Ability,
    proficiency: Term,
    tags: tuple[str, ...],
    against: int | None = None,
) -> D20Roll:
    sheet = ship.sheet
    terms: list[Term] = [(_MODIFIER_NAMES[ability], sheet.modifiers[ability]), proficiency]
    if sheet.bonuses:
        terms += [(f"{tag} bonus", bonus) for tag, bonus in sheet.bonuses.items() if tag in tags]
    return D20Roll(ship, member, label, terms, effects_on(encounter, ship, tags, against))


@cache
def _nature(name: RollName, contest: bool) -> tuple[Ability, tuple[str, ...]]:
    """Its ability, and the tags by which bonuses and effects find it."""
    if name.endswith("save"):
        return cast(Ability, name[:3]), ("save", name)
    ability = SKILLS[name].ability if name in SKILLS else STANDS_FOR.get(name) or cast(Ability, name)
    return ability, ("check", f"{ability} check", name, *(("contest",) if contest else ()))


def throw(
    encounter: Encounter,
    ship: Ship,
    name: RollName,
    member: Crewmember | None = None,
    *,
    contest: bool = False,
) -> D20Roll:
    """The ship's check, save or Speed roll. With no `member`, whoever aboard is best placed makes it."""
    ability, tags = _nature(name, contest)
    training: Training = "none"
    if name in SKILLS:
        training = ship.sheet.training[name]
        if name == "maneuvering":
            training = max(training, ship.pilot.piloting, key=TRAININGS.index)
    elif "save" in tags:
        member, training = ship.pilot, "proficient" if ability in ship.sheet.saves else "none"
    member = member or (ship.pilot if ability == "dex" else max(ship.crew, key=lambda member: member.bonus))
    source = {"half": "half proficiency", "expert": "expertise"}.get(training, "proficiency")
    proficiency = (Naming(source + " ({})", member), proficiency_share(member.bonus, training))
    gathered = gather(
        encounter, ship, member, ROLL_LABELS[name], ability=ability, proficiency=proficiency, tags=tags
    )
    if name == "hide" and ship.sheet.plating.hinders_hiding:
        gathered.effects.append(_HEAVY_ARMOR)
    return gathered


def stand_in(ship: Ship, name: RollName, member: Crewmember) -> D20Roll:
    """The crewmember's own skill, at disadvantage, with nothing of the ship's."""
    own = SKILLS[name].stand_in if name in SKILLS else None
    if own is None:
        raise Refusal(f"No skill of the crew's stands in for {ROLL_LABELS[name]}. Roll it without stand_in.")
    source = Naming(
        f"{{}}'s {own}" + ("" if own in member.modifiers else " (none on record: /crew set)"), member
    )
    return D20Roll(ship, member, ROLL_LABELS[name], [(source, member.modifiers.get(own, 0))], [_STANDING_IN])
