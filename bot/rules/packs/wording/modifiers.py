"""Words for conditions, modifiers and the effects that are made of them."""

import re
from collections.abc import Iterable
from functools import lru_cache

from bot.rules.names import key_of
from bot.rules.packs.amounts import Figure, parse_condition, written_by_size
from bot.rules.packs.feature import Feature
from bot.rules.packs.figures import FIGURES
from bot.rules.packs.parts import Modifier, Need
from bot.rules.packs.ruleset import Ruleset
from bot.rules.packs.tags import D20_ROLLS, DAMAGE, EXTRAS, OF_ONE_SHOT, TAGS
from bot.rules.packs.vocabulary import Until
from bot.rules.ships.skills import SKILLS
from bot.rules.terms import ABILITIES, STANDS_FOR
from bot.rules.text import listed, sentence

ABILITY_NAMES: dict[str, str] = {**ABILITIES, "dex": "Speed"}  # type: ignore[dict-item]
TAG_NAMES = {
    "d20": "d20 roll",
    "defense": "Defense",
    "save dc": "save DC",
    "forced save": "save that it forces",
    **{name: f"{name.title()} roll" for name in STANDS_FOR},
    **{skill: f"{skill.title()} check" for skill in SKILLS},
    **{f"{ability} check": f"{name} check" for ability, name in ABILITIES.items()},
    **{f"{ability} save": f"{name} save" for ability, name in ABILITY_NAMES.items()},
}
GROUPS = {
    "allies": "each ally",
    "enemies": "each enemy",
    "markers": "each ship that marks it",
    "everyone": "every other ship",
    "fleet": "it and each ally",
}
_STATES = {
    "below half": "below half Hull",
    "below quarter": "below a quarter Hull",
    "obstacle": "an obstacle",
    **{state: state for state in ("disabled", "hidden", "minor", "intact", "held", "boarded")},
}
_COSTS = {
    "action": "an action",
    "bonus action": "a bonus action",
    "reaction": "a reaction",
    "free": "no action",
}


def need_words(need: Need) -> str:
    return _condition_words(need.that)


@lru_cache(maxsize=4096)
def _condition_words(text: str) -> str:
    tests = parse_condition(text).tests
    if len(tests) == 1 and tests[0] == (True, Figure("crosshairs")):
        return "Crosshairs"
    if len(tests) == 1 and isinstance(figure := tests[0][1], Figure) and figure.key not in FIGURES:
        if figure.key.startswith("by "):
            return f"{'' if tests[0][0] else 'no '}{figure.key.removeprefix('by ')} as its cause"
        return f"{'a target with ' * figure.of_target}{'' if tests[0][0] else 'no '}{sentence(figure.key)}"
    if len(tests) == 1 and isinstance(figure := tests[0][1], Figure) and figure.key in _STATES:
        whose = "a target" if figure.of_target else "a ship"
        return f"{whose} that is {'' if tests[0][0] else 'not '}{_STATES[figure.key]}"
    words = re.sub(r" ?% ?(\d+) ?==? ?0\b", r" a multiple of \1", text)
    return words.replace("target.", "the target's ").replace(">=", "≥").replace("<=", "≤")


def requirement_words(need: Need, ruleset: Ruleset) -> str:
    """A prerequisite, with each feature in it called by its name."""

    def named(words: re.Match[str]) -> str:
        feature = ruleset.takeable.get(key_of(words[0]))
        return feature.name if feature else words[0]

    words = re.sub(r"\b(?!(?:or|and|not)\b)[a-z][\w']*(?: (?!(?:or|and)\b)[\w']+)*", named, need.that)
    return re.sub(r"\bnot\b", "no", words).replace(">=", "≥").replace("<=", "≤").replace(" = ", " ")


def needs_words(needs: Iterable[Need]) -> str:
    return listed(map(need_words, needs))


def signed(amount: str) -> str:
    if sized := written_by_size(amount):
        return " / ".join(f"{signed(each.strip())} ({size.title()})" for size, each in sized.items())
    return amount.replace("-", "−", 1) if amount.startswith("-") else f"+{amount.removeprefix('+')}"


def _subject(tags: tuple[str, ...], ruleset: Ruleset | None, *, once: bool) -> str:
    def words(tag: str) -> str:
        if tag in D20_ROLLS or tag in ("gambit", "action", "bonus action", "reaction"):
            noun = TAG_NAMES.get(tag, tag)
            return noun if once else noun.replace("save that", "saves that") if "that" in noun else f"{noun}s"
        if once and tag in DAMAGE:
            return f"{tag} roll"
        if once and tag in OF_ONE_SHOT:
            return f"{TAG_NAMES.get(tag, tag)} {'against' if tag == 'defense' else 'for'} one shot"
        feature = (
            None
            if tag in TAGS
            else ruleset and next((each for each in ruleset.clauses if each.key == tag), None)
        )
        return feature.name if feature else TAG_NAMES.get(tag, tag)

    rolled = once and all(tag in (*D20_ROLLS, *DAMAGE) for tag in tags)
    return ("the next " if rolled else "") + listed(map(words, tags), "or" if rolled else "and")


def modifier_words(modifier: Modifier, ruleset: Ruleset | None = None, *, once: bool = False) -> str:
    if modifier.on and modifier.against:
        halves = (modifier.model_copy(update={left_out: ()}) for left_out in ("against", "on"))
        return "; ".join(modifier_words(half, ruleset, once=once) for half in halves)
    subject = _subject(modifier.on or modifier.against, ruleset, once=once) or "the roll"
    if modifier.against:
        subject += " taken" if modifier.against[0] in DAMAGE else " against it"
        subject += f" by the {modifier.what}" if modifier.what else ""
    if modifier.but:
        subject += f" but {_subject(modifier.but, ruleset, once=False)}"
    changes = listed(filter(None, (modifier.bonus and signed(modifier.bonus), modifier.edge)))
    changes += " for each highest face" * modifier.per_maximum + " (or a third d20)" * modifier.stacks
    is_figure = modifier.on in (("defense",), ("shots",), *((extra,) for extra in EXTRAS))
    phrases = [
        changes and f"{changes} {'' if is_figure else 'on '}{subject}",
        modifier.times and f"{subject} ×{modifier.times:g}",
        modifier.least and f"the dice of {subject} count as at least {modifier.least}",
        modifier.maximum and f"the dice of {subject} show their highest faces",
        modifier.rerolls and f"rerolls {_rerolled(modifier)} on {subject}",
        modifier.cancels and f"no {modifier.cancels} on {subject}",
        modifier.ignores and f"{modifier.ignores} counts for nothing on {subject}",
        modifier.leaves and f"{subject} leaves 1 point",
        modifier.waives and f"{subject} can use a d{modifier.waives} in place of what it lacks",
        modifier.what and modifier.on and f"{subject} reaches only the {modifier.what}",
        modifier.becomes and f"{subject} becomes {modifier.becomes}",
        modifier.fails and f"fails {subject}",
        modifier.wins_ties and "wins a tie",
        modifier.ban and f"no {subject}",
        modifier.resist and f"halves {subject}",
        modifier.cost and f"{subject} {'cost' if subject.endswith('s') else 'costs'} {_COSTS[modifier.cost]}",
        modifier.equips and f"{modifier.equips} in {subject}",
        modifier.ability and f"may use {ABILITIES[modifier.ability]} for {subject}",
    ]
    words = listed(phrase for phrase in phrases if isinstance(phrase, str) and phrase)
    if modifier.to:
        # The conditions come first, as they are the holder's and not the group's.
        words += f" for {GROUPS[modifier.to]}"
        return f"with {needs_words(modifier.needs)}, {words}" if modifier.needs else words
    return f"{words}, with {needs_words(modifier.needs)}" if modifier.needs else words


UNTIL: dict[Until, str] = {
    "next turn": " until its next turn",
    "end of next turn": " through its next turn",
    "their turn": " until their next turn",
    "end of their turn": " through their next turn",
}


def duration_words(effect: Feature) -> str:
    if effect.until:
        return UNTIL[effect.until]
    if effect.rounds:
        return {1: " this round", 2: " through next round"}.get(effect.rounds, f" for {effect.rounds} rounds")
    return ""


def extent_words(effect: Feature) -> str:
    return " against that target" * effect.on_target + duration_words(effect)


def effect_words(effect: Feature, ruleset: Ruleset) -> str:
    if effect.says:
        return effect.says.removesuffix(".")
    words = listed(modifier_words(modifier, ruleset, once=effect.once) for modifier in effect.modifiers)
    return (
        words + extent_words(effect) if words and not effect.timing else effect.name + duration_words(effect)
    )


def _rerolled(modifier: Modifier) -> str:
    if modifier.rerolls >= 20 and all(tag in D20_ROLLS for tag in modifier.on):
        return "a d20"
    return f"{'one die of ' * modifier.one_die}{modifier.rerolls} or less"
