"""Words for whole features, systems and counters."""

from collections.abc import Iterator

from bot.rules.packs.definitions import Counter
from bot.rules.packs.feature import Feature
from bot.rules.packs.ruleset import Ruleset
from bot.rules.packs.vocabulary import Group, Recipient, When
from bot.rules.packs.wording.modifiers import effect_words, extent_words, modifier_words, needs_words, signed
from bot.rules.packs.wording.outcomes import RECIPIENTS, directed, outcomes_words, roll_words
from bot.rules.terms import ABILITIES
from bot.rules.text import counted, listed, sentence

# By a trigger's first word.
_SUBJECTS = {
    **dict.fromkeys(("encounter", "round"), "the"),
    **dict.fromkeys(("save", "check", "counter"), "a"),
    **dict.fromkeys(("turn", "shields", "hull"), "its"),
}
_RAISED: dict[str, str] = {
    **dict(ABILITIES.items()),
    "defense": "Defense",
    "hull": "maximum Hull",
    "shields": "maximum shields",
}
_WATCHED: dict[Group, str] = {
    "allies": "an ally",
    "enemies": "an enemy",
    "markers": "a marking ship",
    "everyone": "another ship",
    "fleet": "a friendly ship",
}


def _by_target(feature: Feature) -> bool:
    return feature.roll is not None and feature.roll.target_save is not None


def _raised(feature: Feature) -> list[str]:
    raises = feature.outfit.raises if feature.outfit and not feature.says else {}
    return [f"{signed(amount)} {_RAISED.get(figure, figure)}" for figure, amount in raises.items()]


def _while_held(feature: Feature, ruleset: Ruleset) -> str:
    once = feature.once and feature.kind == "effect"
    words = listed(
        [*_raised(feature), *(modifier_words(each, ruleset, once=once) for each in feature.modifiers)]
    )
    words = "; ".join(filter(None, (words, listed(feature.includes))))
    return words + extent_words(feature) if words and feature.kind == "effect" else words


def _given_words(feature: Feature, ruleset: Ruleset, to: Recipient) -> str:
    words = effect_words(feature.given, ruleset)
    if to != "self" and all(each.against for each in feature.gives) and " against it" in words:
        words = words.replace(" against it", f" against {RECIPIENTS[to]}")
    else:
        words = directed(words, to, "for")
    return f"just that time, {words}" if feature.interrupts and not feature.has_duration else words


def _when_it_works(feature: Feature, ruleset: Ruleset) -> str:
    to = "target" if _by_target(feature) else feature.recipient
    parts = [
        _given_words(feature, ruleset, feature.to or to) if feature.gives else "",
        outcomes_words(feature.does, ruleset, feature.recipient),
        outcomes_words(feature.failure if _by_target(feature) else feature.success, ruleset, to),
    ]
    return "; ".join(filter(None, parts))


def _worked_out_gain(feature: Feature, ruleset: Ruleset) -> str:
    works = _when_it_works(feature, ruleset)
    is_set_off = feature.timing != "chosen"
    if is_set_off and feature.roll and not works and (risk := _worked_out_risk(feature, ruleset)):
        works = f"{roll_words(feature.roll)} ({risk_lead(feature).lower()}, {risk})"
    if works and is_set_off and feature.when:
        works = f"{_when(feature.when, feature.watches)}, {works}"
    return "; ".join(filter(None, (_while_held(feature, ruleset), works)))


def _when(when: When, watches: Group | None) -> str:
    if watches:
        own, whom = _when(when, None), _WATCHED[watches]
        if own.startswith(("when it ", "when its ")):
            return own.replace(" it ", f" {whom} ").replace(" its ", f" {whom}'s ")
        return f"{own} for {whom}"
    if when == "played":
        return "when another feature plays it"
    if when in ("on a shot", "critical hit"):
        return f"on a {when.removeprefix('on a ')}"
    return f"when {_SUBJECTS.get(when.split()[0], 'it')} {when}"


def risk_lead(feature: Feature) -> str:
    if _by_target(feature):
        return "If they save"
    return "On a miss" if feature.when == "on a shot" else "On a failure"


def gain_words(feature: Feature, ruleset: Ruleset) -> str:
    """What it does when it works, in a few words."""
    if feature.says:
        return feature.says.removesuffix(".")
    words = ruleset.remembered_of(feature, "gain", lambda: _worked_out_gain(feature, ruleset))
    return words or "for the table to judge"


def _worked_out_risk(feature: Feature, ruleset: Ruleset) -> str:
    if _by_target(feature):
        return outcomes_words(feature.success, ruleset, "target")
    return outcomes_words(feature.failure, ruleset, feature.recipient)


def risk_words(feature: Feature, ruleset: Ruleset) -> str:
    """What it does when it does not."""
    if feature.risk:
        return feature.risk.removesuffix(".")
    return ruleset.remembered_of(feature, "risk", lambda: _worked_out_risk(feature, ruleset))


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
    if feature.recharges:
        yield f"they return at a recharge if {needs_words(feature.recharges)}"


def explanation(feature: Feature, ruleset: Ruleset) -> list[str]:
    """All of it, a sentence at a time, in plain text."""
    lines = [line for clause in feature.clauses for line in _clause_lines(clause, ruleset)]
    return [*lines, *([f"Ruling: {feature.ruling}"] if feature.ruling else [])] or [
        "A marker, with no rules of its own."
    ]


def _clause_lines(feature: Feature, ruleset: Ruleset) -> list[str]:
    works, risk = _when_it_works(feature, ruleset), _worked_out_risk(feature, ruleset)
    lines = [
        sentence(f"{feature.called}: {feature.says}" if feature.called else feature.says),
        sentence(_while_held(feature, ruleset)),
        feature.when and feature.when != "chosen" and sentence(_when(feature.when, feature.watches)),
        feature.target and f"Aimed at {RECIPIENTS[feature.target]}",
        feature.needs and f"Needs {needs_words(feature.needs)}",
        (limits := listed(_limits(feature))) and f"Costs {limits}",
        feature.die and f"Rolls a die, as n. Its sides: {feature.die}",
        feature.roll and f"Roll: {roll_words(feature.roll)}",
        works and (f"If it works: {works}" if feature.roll else sentence(works)),
        risk and f"{risk_lead(feature)}: {risk}",
    ]
    return [f"{line.rstrip('.')}." for line in lines if isinstance(line, str) and line]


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
