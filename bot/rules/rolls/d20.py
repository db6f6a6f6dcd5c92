"""Every d20 roll is gathered here, so that the roll, its explanation and its odds cannot disagree."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial
from typing import Literal, Self, cast, get_args

from bot.rules import dice
from bot.rules.dice.tree import Bracketed, Negated
from bot.rules.encounter import Encounter
from bot.rules.features.applied import Applied, Dice, circumstance, spend
from bot.rules.features.context import Context
from bot.rules.refusal import Refusal
from bot.rules.rolls.pools import net_edge, roll_bonuses, spread
from bot.rules.ships.crew import Crewmember
from bot.rules.ships.sheet import Sheet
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
_PROFICIENCY = {"half": "half proficiency ({})", "expert": "expertise ({})"}


@lru_cache(maxsize=1024)
def chance_of_face(lowest: int, edge: Edge | None) -> float:
    single = min(1.0, max(0.0, (21 - lowest) / 20))
    return single if edge is None else 1 - (1 - single) ** 2 if edge == "advantage" else single**2


@cache
def _chance_to_lead(lead: int, edge: Edge | None, their_edge: Edge | None) -> float:
    """Of the higher total, with a modifier that is so much higher."""
    return sum(
        (chance_of_face(face, their_edge) - chance_of_face(face + 1, their_edge))
        * chance_of_face(face + 1 - lead, edge)
        for face in range(1, 21)
    )


def negated(dice: Dice) -> Dice:
    return tuple((-count, sides) for count, sides in dice)


@dataclass(slots=True)
class D20Roll:
    """A d20 roll that has not been made yet."""

    at: Context
    member: Crewmember
    label: str
    tags: tuple[str, ...]
    terms: list[Term]
    modifiers: list[Applied]
    extra: dice.Expression | None = None

    @property
    def ship(self) -> Ship:
        return self.at.ship

    @property
    def modifier(self) -> int:
        """All that is added but dice."""
        total = 0
        for _, bonus in self.terms:
            total += bonus
        for each in self.modifiers:
            total += each.bonus
        return total

    @property
    def bonus_dice(self) -> Dice:
        return tuple(pair for each in self.modifiers for pair in each.dice)

    @property
    def edge(self) -> Edge | None:
        return net_edge(self.modifiers)

    @property
    def fails(self) -> bool:
        return any(each.modifier.fails for each in self.modifiers)

    @property
    def passive(self) -> int:
        return 10 + self.modifier + {None: 0, "advantage": 5, "disadvantage": -5}[self.edge]

    def chance(self, dc: int) -> float:
        """Of meeting the DC, before any dice that were typed as a bonus."""
        if not self.modifiers:
            return chance_of_face(dc - self.modifier, None)
        if self.fails:
            return 0.0
        needed, edge = dc - self.modifier, self.edge
        return sum(share * chance_of_face(needed - bonus, edge) for bonus, share in spread(self.bonus_dice))

    def chance_against(self, other: "D20Roll") -> float:
        """Of the higher total in a contest."""
        if self.fails or other.fails:
            return float(not self.fails)
        lead, edges = self.modifier - other.modifier, (self.edge, other.edge)
        bonuses = spread(self.bonus_dice + negated(other.bonus_dice))
        return sum(
            share * _chance_to_lead(max(-20, min(20, lead + bonus)), *edges) for bonus, share in bonuses
        )

    def aided(self, edge: Edge | None, bonus: str | None = None) -> Self:
        """With what the table adds by hand: cover, range, a power."""
        if edge:
            self.modifiers.append(circumstance("called for", edge))
        if bonus:
            self.extra = parse_bonus(bonus)
        return self

    def hindered(self, edge: Edge | None, bonus: str | None = None) -> Self:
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
        roll_bonuses(step, purpose, self.modifiers)
        extra = dice.roll(self.extra, partial(recorded.face, f"{purpose} extra"))[0] if self.extra else None
        spend(self.modifiers)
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
            modifiers=self.modifiers,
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
    return bonus


def ability_term(at: Context, usual: Ability, applied: list[Applied]) -> Term:
    """The usual modifier, or a better one that a feature allows."""
    modifiers = at.ship.sheet.modifiers
    for each in applied:
        if (other := each.modifier.ability) and modifiers[other] > modifiers[usual]:
            usual = other
    return _MODIFIER_NAMES[usual], modifiers[usual]


@cache
def _nature(name: RollName, also: tuple[str, ...]) -> tuple[Ability, tuple[str, ...]]:
    """Its ability, and the tags by which modifiers find it."""
    if name.endswith("save"):
        return cast(Ability, name[:3]), ("d20", "save", name, *also)
    ability = SKILLS[name].ability if name in SKILLS else STANDS_FOR.get(name) or cast(Ability, name)
    return ability, ("d20", "check", f"{ability} check", name, *also)


def _training(ship: Ship, name: RollName, applied: list[Applied]) -> Training:
    """The best of its sources, as proficiency is added once."""
    sources: list[Training] = [each.modifier.equips for each in applied if each.modifier.equips]
    if name in SKILLS:
        sources.append(ship.sheet.skills.get(name, "none"))
    elif name[:3] in ship.sheet.saves and name.endswith("save"):
        sources.append("proficient")
    if name == "maneuvering":
        sources.append(ship.pilot.piloting)
    return max(sources, key=TRAININGS.index, default="none")


def training(at: Context, name: RollName) -> Training:
    return _training(at.ship, name, at.modifiers(_nature(name, ())[1]))


def gather_roll(at: Context, name: RollName, *, also: tuple[str, ...] = ()) -> D20Roll:
    """A check, save or Speed roll. With nobody named, whoever aboard is best placed makes it."""
    ship, (ability, tags) = at.ship, _nature(name, also)
    member = ship.pilot if "save" in tags else at.member
    member = member or (ship.pilot if ability == "dex" else max(ship.crew, key=lambda each: each.bonus))
    if at.member is not member:
        at = at.by(member)
    applied = at.both_ways(tags)
    level = _training(ship, name, applied)
    proficiency = (
        Naming(_PROFICIENCY.get(level, "proficiency ({})"), member),
        proficiency_share(member.bonus, level),
    )
    return D20Roll(
        at, member, ROLL_LABELS[name], tags, [ability_term(at, ability, applied), proficiency], applied
    )


def unaimed_roll(
    encounter: Encounter, ship: Ship, name: RollName, member: Crewmember | None = None
) -> D20Roll:
    return gather_roll(Context(encounter, ship, member=member), name)


def stand_in(at: Context, name: RollName) -> D20Roll:
    """The crewmember's own skill, at disadvantage, with nothing of the ship's."""
    own, member = SKILLS[name].stand_in if name in SKILLS else None, at.member or at.ship.pilot
    if own is None:
        raise Refusal(f"No skill of the crew's stands in for {ROLL_LABELS[name]}. Roll it without stand_in.")
    unrecorded = "" if own in member.modifiers else " (none on record: /crew set)"
    term = Naming(f"{{}}'s {own}{unrecorded}", member), member.modifiers.get(own, 0)
    standing_in = circumstance("standing in for the ship", "disadvantage")
    return D20Roll(at, member, ROLL_LABELS[name], ("d20", "check"), [term], [standing_in])


def equipped_by(modifications: Iterable[str]) -> dict[Skill, Training]:
    """What these modifications of the built-in rules give, whatever else is aboard."""
    ship = Ship(1, "", Sheet(name="Ship", modifications=tuple(modifications)))
    levels = {skill: training(Context(Encounter(), ship), skill) for skill in SKILLS}
    return {skill: level for skill, level in levels.items() if level != "none"}
