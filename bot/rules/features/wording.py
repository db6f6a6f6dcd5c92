"""Saying what a feature does from its keys alone, so that a table's own needs no prose."""

from collections.abc import Iterable, Iterator

from bot.rules.features.amounts import Figure
from bot.rules.features.figures import FIGURES
from bot.rules.features.model import (
    Counter,
    Feature,
    Modifier,
    Need,
    Outcome,
    Procedure,
    Recipient,
    Test,
    When,
)
from bot.rules.features.ruleset import Ruleset
from bot.rules.features.tags import D20_ROLLS, DAMAGE
from bot.rules.names import key_of
from bot.rules.ships.skills import SKILLS
from bot.rules.terms import ABILITIES, STANDS_FOR
from bot.rules.text import counted, listed, sentence

_ABILITY_NAMES: dict[str, str] = {**ABILITIES, "dex": "Speed"}  # type: ignore[dict-item]
_TAG_NAMES = {
    "d20": "d20 roll",
    "defense": "Defense",
    "save dc": "save DC",
    "forced save": "save that it forces",
    **{name: f"{name.title()} roll" for name in STANDS_FOR},
    **{skill: f"{skill.title()} check" for skill in SKILLS},
    **{f"{ability} check": f"{name} check" for ability, name in ABILITIES.items()},
    **{f"{ability} save": f"{name} save" for ability, name in _ABILITY_NAMES.items()},
}
_PROCEDURES: dict[Procedure, str] = {
    "seize crosshairs": "seizes Crosshairs",
    "lose crosshairs": "loses Crosshairs",
    "break position": "cancels the target's position",
    "offer escape": "may leave the encounter",
    "hide": "hides",
    "reveal": "is no longer hidden",
    "search": "looks for hidden ships",
    "sweep": "looks everywhere for hidden ships",
    "probe": "learns the target's sheet",
    "board": "boards the target",
    "progress": "progress on an objective",
    "regain action": "one more action",
}
_ONLY = {
    None: "",
    "hull": " past shields",
    "shields": " on shields alone",
    "temporary shields": " on shields alone",
}
_RECIPIENTS: dict[str, str] = {
    "self": "",
    "weapon": "the weapon",
    "target": "the target",
    "enemy": "an opposing ship",
    "ally": "an allied ship",
    "allies": "each ally",
    "enemies": "each enemy",
    "markers": "each ship that marks it",
    "everyone": "every other ship",
    "system": "a damaged system",
    "objective": "an objective",
}
_COSTS = {
    "action": "an action",
    "bonus action": "a bonus action",
    "reaction": "a reaction",
    "free": "no action",
}


def need_words(need: Need) -> str:
    tests = need.condition.tests
    if len(tests) == 1 and tests[0] == (True, Figure("crosshairs")):
        return "Crosshairs"
    if len(tests) == 1 and isinstance(figure := tests[0][1], Figure) and figure.key not in FIGURES:
        return f"{'a target with ' * figure.of_target}{'' if tests[0][0] else 'no '}{sentence(figure.key)}"
    return need.that.replace("target.", "the target's ").replace(">=", "≥").replace("<=", "≤")


def _needs(needs: Iterable[Need]) -> str:
    return listed(map(need_words, needs))


def _signed(amount: str) -> str:
    return amount.replace("-", "−", 1) if amount.startswith("-") else f"+{amount.removeprefix('+')}"


def _subject(tags: tuple[str, ...], ruleset: Ruleset | None, *, once: bool) -> str:
    def words(tag: str) -> str:
        if tag in D20_ROLLS or tag in ("gambit", "action", "bonus action", "reaction"):
            noun = _TAG_NAMES.get(tag, tag)
            return noun if once else noun.replace("save that", "saves that") if "that" in noun else f"{noun}s"
        if once and tag in DAMAGE:
            return f"{tag} roll"
        feature = ruleset and next((each for each in ruleset.everything if each.key == tag), None)
        return feature.name if feature else _TAG_NAMES.get(tag, tag)

    rolled = once and all(tag in (*D20_ROLLS, *DAMAGE) for tag in tags)
    return ("the next " if rolled else "") + listed(map(words, tags), "or" if rolled else "and")


def modifier_words(modifier: Modifier, ruleset: Ruleset | None = None, *, once: bool = False) -> str:
    subject = _subject(modifier.on or modifier.against, ruleset, once=once) or "the roll"
    if modifier.against:
        subject += " taken" if modifier.against[0] in DAMAGE else " against it"
    if modifier.but:
        subject += f" but {_subject(modifier.but, ruleset, once=False)}"
    changes = listed(filter(None, (modifier.bonus and _signed(modifier.bonus), modifier.edge)))
    is_figure = modifier.on in (("defense",), ("shots",))
    phrases = [
        changes and f"{changes} {'' if is_figure else 'on '}{subject}",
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
    words = words.replace("a(n) action", "an action").replace("a(n)", "a")
    return f"{words}, with {_needs(modifier.needs)}" if modifier.needs else words


def _duration(effect: Feature) -> str:
    if effect.until:
        return " until its next turn"
    if effect.rounds:
        return {1: " this round", 2: " through next round"}.get(effect.rounds, f" for {effect.rounds} rounds")
    return ""


def effect_words(effect: Feature, ruleset: Ruleset) -> str:
    if effect.says:
        return effect.says
    words = listed(modifier_words(modifier, ruleset, once=effect.once) for modifier in effect.modifiers)
    return words + _duration(effect) if words and not effect.timing else effect.name + _duration(effect)


def _to(words: str, to: Recipient | None, joiner: str = "to") -> str:
    return f"{words} {joiner} {who}" if (who := _RECIPIENTS[to or "self"]) else words


def roll_words(test: Test) -> str:
    if test.dice:
        roll = test.dice
    elif ability := test.save or test.target_save:
        roll = f"{'the target makes ' if test.target_save else ''}a {_ABILITY_NAMES[ability]} save"
    else:
        check = {"search": "Scan or Probe", "objective": "the objective's skill"}.get(test.check or "")
        roll = check or _TAG_NAMES.get(test.check or "") or _TAG_NAMES[f"{test.check} check"]
    against = f"DC {test.dc}" if test.dc else test.versus and f"their {test.versus.title()}"
    roll = f"{roll} against {against}" if against else roll
    roll = roll.replace("target.", "the target's ")
    return f"{roll}, unless {_needs(test.unless)}" if test.unless else roll


def _outcome_words(outcome: Outcome, ruleset: Ruleset, to: Recipient) -> str:
    to = outcome.to or to
    if outcome.grant:
        effect = ruleset.grantable.get(key_of(outcome.grant))
        words = _to(effect_words(effect, ruleset) if effect else outcome.grant, to, "for")
    elif outcome.damage:
        words = _to(
            f"{'half of ' * outcome.half}{outcome.damage} {outcome.type} damage{_ONLY[outcome.what]}", to
        ) + " to itself" * (to == "self")
    elif outcome.counter:
        counter = ruleset.counters.get(key_of(outcome.counter))
        change = f"becomes {outcome.becomes}" if outcome.becomes else _signed(outcome.add or "1")
        words = "" if counter and counter[1].quiet else _to(f"{outcome.counter} {change}", to, "for")
    elif outcome.roll:
        to = "target" if outcome.roll.target_save and not outcome.to else to
        branches = [
            f"{on}, {said}"
            for on, branch in (("on a success", outcome.success), ("on a failure", outcome.failure))
            if (said := outcomes_words(branch, ruleset, to))
        ]
        words = f"{roll_words(outcome.roll)} ({'; '.join(branches)})"
    elif outcome.one_of:
        words = "one of: " + listed((_outcome_words(each, ruleset, to) for each in outcome.one_of), "or")
    else:
        system = outcome.worsen or outcome.repair or ""
        system = f"a {system} system" if key_of(system) in ("random", "chosen") else system
        words = (
            (outcome.end and _to(f"ends {outcome.end}", to, "for"))
            or (
                outcome.mend
                and _to(
                    f"{outcome.mend} {outcome.what if outcome.what not in (None, 'hull') else 'Hull'}",
                    to,
                    "for",
                )
            )
            or (outcome.worsen and _to(f"damages {system}", to, "of"))
            or (outcome.repair and _to(f"repairs {system}", to, "of"))
            or (outcome.do and _to(_PROCEDURES[outcome.do], outcome.to, "for"))
            or outcome.say
            or outcomes_words(outcome.then, ruleset, to)
        )
    return f"with {_needs(outcome.needs)}, {words}" if outcome.needs and words else words


def outcomes_words(outcomes: Iterable[Outcome], ruleset: Ruleset, to: Recipient) -> str:
    return listed(filter(None, (_outcome_words(outcome, ruleset, to) for outcome in outcomes)))


def _by_target(feature: Feature) -> bool:
    return feature.roll is not None and feature.roll.target_save is not None


def _while_held(feature: Feature, ruleset: Ruleset) -> str:
    once = feature.once and feature.kind == "effect"
    words = listed(modifier_words(each, ruleset, once=once) for each in feature.modifiers)
    words = "; ".join(filter(None, (words, listed(feature.includes))))
    return words + _duration(feature) if words and feature.kind == "effect" else words


def _when_it_works(feature: Feature, ruleset: Ruleset) -> str:
    to = "target" if _by_target(feature) else feature.recipient
    parts = [
        _to(effect_words(feature.given, ruleset), feature.to or to, "for") if feature.gives else "",
        outcomes_words(feature.does, ruleset, feature.recipient),
        outcomes_words(feature.failure if _by_target(feature) else feature.success, ruleset, to),
    ]
    return "; ".join(filter(None, parts))


def _worked_out_gain(feature: Feature, ruleset: Ruleset) -> str:
    works = _when_it_works(feature, ruleset)
    if works and feature.timing != "chosen" and feature.when:
        works = f"{_when(feature.when)}, {works}"
    return "; ".join(filter(None, (_while_held(feature, ruleset), works)))


def _when(when: When) -> str:
    if when == "on a shot":
        return when
    subject = (
        ""
        if when.startswith(("encounter", "round"))
        else "a "
        if when.startswith(("save", "check", "counter"))
        else "its "
        if when.startswith(("turn", "shields", "hull"))
        else "it "
    )
    return "on a critical hit" if when == "critical hit" else f"when {subject or 'the '}{when}"


def risk_lead(feature: Feature) -> str:
    return (
        "If they save"
        if _by_target(feature)
        else "On a miss"
        if feature.when == "on a shot"
        else "On a failure"
    )


def gain_words(feature: Feature, ruleset: Ruleset) -> str:
    """What it does when it works, in a few words."""
    if feature.says:
        return feature.says
    key = "gain", feature.kind, feature.key
    return ruleset.remembered(key, lambda: _worked_out_gain(feature, ruleset)) or "for the table to judge"


def _worked_out_risk(feature: Feature, ruleset: Ruleset) -> str:
    if _by_target(feature):
        return outcomes_words(feature.success, ruleset, "target")
    return outcomes_words(feature.failure, ruleset, feature.recipient)


def risk_words(feature: Feature, ruleset: Ruleset) -> str:
    """What it does when it does not."""
    return feature.risk or ruleset.remembered(
        ("risk", feature.kind, feature.key), lambda: _worked_out_risk(feature, ruleset)
    )


def _limits(feature: Feature) -> Iterator[str]:
    if feature.kind == "gambit" or feature.timing == "chosen" or feature.usual_cost != "free":
        whose = (
            f"the {seat}'s"
            if (seat := "pilot" if feature.kind == "gambit" else feature.seat)
            else "a crewmember's"
        )
        yield "no action" if feature.usual_cost == "free" else f"{whose} {feature.usual_cost}"
    yield from (f"{amount} {name}" for name, amount in feature.spend.items())
    if feature.uses:
        uses = counted(int(feature.uses), "use") if feature.uses.isdecimal() else f"{feature.uses} uses"
        is_rest = feature.per in ("recharge", "refit")
        yield f"{uses} between {feature.per}s" if is_rest else f"{uses} each {feature.per}"


def explanation(feature: Feature, ruleset: Ruleset) -> list[str]:
    """All of it, a sentence at a time, in plain text."""
    works, risk = _when_it_works(feature, ruleset), _worked_out_risk(feature, ruleset)
    lines = [
        sentence(feature.says),
        sentence(_while_held(feature, ruleset)),
        feature.when and feature.when != "chosen" and sentence(_when(feature.when)),
        feature.target and f"Aimed at {_RECIPIENTS[feature.target]}",
        feature.needs and f"Needs {_needs(feature.needs)}",
        (limits := listed(_limits(feature))) and f"Costs {limits}",
        feature.roll and f"Roll: {roll_words(feature.roll)}",
        works and (f"If it works: {works}" if feature.roll else sentence(works)),
        risk and f"{risk_lead(feature)}: {risk}",
    ]
    return [f"{line.rstrip('.')}." for line in lines if isinstance(line, str) and line] or [
        "A marker, with no rules of its own."
    ]


def system_words(name: str, ruleset: Ruleset) -> list[str]:
    system = ruleset.systems[name]
    levels = {
        "Damaged": system.damaged,
        "Major Damage, as well" if system.cumulative else "Major Damage": system.major,
    }
    described = (
        f"{level}: {' '.join(explanation(Feature.of(name, 'system', each), ruleset))}"
        for level, each in levels.items()
        if each.model_fields_set
    )
    return [f"System. {sentence(system.says)}".strip(), *described]


def counter_words(counter: Counter) -> list[str]:
    most = f", and goes up to {counter.max}" if counter.max else ""
    resets = f"at a {counter.resets}" if counter.resets in ("recharge", "refit") else f"each {counter.resets}"
    return [
        f"Counter. {sentence(counter.says)}".strip(),
        f"It starts at {counter.start}{most}. It goes back to its start {resets}.",
    ]
