"""Every d20 roll is gathered here, so that the roll, its explanation and its odds cannot disagree."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from operator import attrgetter
from typing import NamedTuple, Self, cast, get_args

from bot.rules import dice
from bot.rules.dice.tree import Bracketed, Negated
from bot.rules.encounter import Encounter
from bot.rules.features.applied import Applied, Dice, circumstance, spend
from bot.rules.features.context import Context
from bot.rules.features.training import RollName, nature_of, training, training_among
from bot.rules.refusal import Refusal
from bot.rules.rolls.pools import net_edge, roll_bonuses, spread
from bot.rules.ships.crew import Crewmember
from bot.rules.ships.sheet import Sheet
from bot.rules.ships.ship import Ship
from bot.rules.ships.skills import SKILLS, Skill, proficiency_share
from bot.rules.step import Step
from bot.rules.terms import ABILITIES, STANDS_FOR, Ability, Edge, Save, Training, opposite
from bot.rules.visibility.events import Naming, Roll, Term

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
def chance_of_face(lowest: int, edge: Edge | None, dice: int = 2) -> float:
    single = min(1.0, max(0.0, (21 - lowest) / 20))
    return single if edge is None else 1 - (1 - single) ** dice if edge == "advantage" else single**dice


class Twenty(NamedTuple):
    """How the d20 itself is rolled."""

    edge: Edge | None = None
    dice: int = 1
    least: int = 0

    def chance(self, lowest: int) -> float:
        """Of counting as this face or a higher one."""
        return 1.0 if lowest <= self.least else chance_of_face(lowest, self.edge, self.dice)


_PLAIN = Twenty()


@lru_cache(maxsize=4096)
def _chance_to_lead(lead: int, ours: Twenty, theirs: Twenty) -> float:
    """Of the higher total, with a modifier that is so much higher."""
    return sum(
        (theirs.chance(face) - theirs.chance(face + 1)) * ours.chance(face + 1 - lead)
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
    def twenty(self) -> Twenty:
        if not self.modifiers:
            return _PLAIN
        edge, least = self.edge, min(20, max([each.least for each in self.modifiers]))
        sources = [each for each in self.modifiers if each.modifier.edge == edge] if edge else []
        is_third = len(sources) > 1 and any(each.modifier.stacks for each in sources)
        return Twenty(edge, 3 if is_third else 2 if edge else 1, least)

    @property
    def fails(self) -> bool:
        return bool(self.modifiers and [each for each in self.modifiers if each.modifier.fails])

    @property
    def passive(self) -> int:
        return 10 + self.modifier + {None: 0, "advantage": 5, "disadvantage": -5}[self.edge]

    def chance(self, dc: int) -> float:
        """Of meeting the DC, before any dice that were typed as a bonus."""
        if not self.modifiers:
            return chance_of_face(dc - self.modifier, None)
        if self.fails:
            return 0.0
        needed, twenty = dc - self.modifier, self.twenty
        return sum(share * twenty.chance(needed - bonus) for bonus, share in spread(self.bonus_dice))

    def chance_against(self, other: "D20Roll") -> float:
        """Of the higher total in a contest."""
        if self.fails or other.fails:
            return float(not self.fails)
        lead, both = self.modifier - other.modifier, (self.twenty, other.twenty)
        bonuses = spread(self.bonus_dice + negated(other.bonus_dice))
        return sum(
            share * _chance_to_lead(max(-20, min(20, lead + bonus)), *both) for bonus, share in bonuses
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
        recorded, ship, modifiers = step.dice, self.at.ship.id, self.modifiers
        purpose = recorded.purpose(ship, self.label)
        natural = recorded.face(purpose, 20)
        faces: tuple[int, ...] = (natural,)
        edge, fails = None, False
        if modifiers:
            edge, natural, faces = self._modified(step, purpose, natural)
            roll_bonuses(step, purpose, modifiers)
            spend(modifiers)
            fails = self.fails
        extra = dice.roll(self.extra, partial(recorded.face, f"{purpose} extra"))[0] if self.extra else None
        roll = Roll(
            ship=ship,
            place=self.member.place,
            label=self.label,
            purpose=purpose,
            faces=faces,
            natural=natural,
            total=natural + self.modifier + (extra.total if extra else 0),
            edge=edge,
            terms=self.terms,
            modifiers=modifiers,
            extra=extra,
            rerolled=recorded.rerolled.get(purpose),
            fails=fails,
        )
        if step.is_read:
            step.rolls.append(roll)
        return roll

    def _modified(self, step: Step, purpose: str, first: int) -> tuple[Edge | None, int, tuple[int, ...]]:
        """The edge, the face that counts and all of them, once any further d20s have followed the first."""
        (edge, count, least), faces = self.twenty, [first]
        for _ in range(1, count):
            faces.append(step.dice.face(purpose, 20))
        natural = min(faces) if edge == "disadvantage" else max(faces)
        if natural <= max([each.modifier.rerolls for each in self.modifiers]):
            faces.append(natural := step.dice.face(purpose, 20))
        return edge, max(natural, least), tuple(faces)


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


def gather_roll(at: Context, name: RollName, *, also: tuple[str, ...] = ()) -> D20Roll:
    """A check, save or Speed roll. With nobody named, whoever aboard is best placed makes it."""
    ship, (ability, tags) = at.ship, nature_of(name, also)
    member = ship.pilot if "save" in tags else at.member
    member = member or (ship.pilot if ability == "dex" else max(ship.crew, key=attrgetter("bonus")))
    if at.member is not member:
        at = at.by(member)
    applied = at.both_ways(tags)
    level = training_among(ship, name, applied)
    proficiency = (
        Naming(_PROFICIENCY.get(level, "proficiency ({})"), member),
        proficiency_share(member.bonus, level),
    )
    terms = [ability_term(at, ability, applied), proficiency]
    for each in [each for each in applied if each.modifier.becomes] if applied else ():
        applied.remove(each)
        if each.bonus > sum(bonus for _, bonus in terms):
            terms = [(each.name, each.bonus)]
    return D20Roll(at, member, ROLL_LABELS[name], tags, terms, applied)


def gather_attack(at: Context, *, also: tuple[str, ...]) -> D20Roll:
    """An attack roll that a feature makes, with no weapon."""
    member, tags = at.member or at.ship.pilot, ("d20", "attack", "attack roll", *also)
    applied = at.both_ways(tags)
    terms: list[Term] = [ability_term(at, "wis", applied), (Naming("proficiency ({})", member), member.bonus)]
    return D20Roll(at, member, "Attack", tags, terms, applied)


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
