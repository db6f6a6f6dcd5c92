"""Words for rolls and what comes of them."""

import re
from collections.abc import Iterable

from bot.rules.names import key_of
from bot.rules.packs.parts import Outcome, Test
from bot.rules.packs.ruleset import Ruleset
from bot.rules.packs.vocabulary import Procedure, Recipient
from bot.rules.packs.wording.modifiers import (
    ABILITY_NAMES,
    GROUPS,
    TAG_NAMES,
    UNTIL,
    effect_words,
    needs_words,
    signed,
)
from bot.rules.text import listed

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
    "recall": "recalls its boarders",
    "draw mark": "draws the target's mark",
    "progress": "progress on an objective",
    "regain action": "regains an action that it has spent",
    "gain initiative": "adds n to its initiative",
    "release": "ends what it sustains",
    "destroy": "destruction",
}
_ONLY = {
    None: "",
    "hull": " past shields",
    "shields": " on shields alone",
    "temporary shields": " on shields alone",
    "temporary hull": " past shields",
}
RECIPIENTS: dict[str, str] = {
    "self": "",
    "weapon": "the weapon",
    "target": "the target",
    "enemy": "an opposing ship",
    "ally": "an allied ship",
    "friend": "this ship or an ally",
    "area": "the ships that are picked",
    "foe": "the opposing ship",
    "their weapon": "the target's strongest weapon",
    "wingmate": "the target's wingmate",
    **GROUPS,
    "system": "a damaged system",
    "objective": "an objective",
}


def _term(amount: str) -> str:
    """In brackets where its words would run into those that follow it."""
    return f"({amount})" if re.search(r"[/*%]|[a-z]{2}", amount) and " " in amount else amount


def directed(words: str, to: Recipient | None, joiner: str = "to") -> str:
    return f"{words} {joiner} {who}" if (who := RECIPIENTS[to or "self"]) else words


def _versus_words(versus: str) -> str:
    return TAG_NAMES[versus] if versus.endswith(" save") else versus.title()


def _rolled_at(outcome: Outcome) -> str:
    return f" at {outcome.edge}" if outcome.edge else ""


def roll_words(test: Test) -> str:
    if test.dice:
        roll = test.dice
    elif ability := test.save or test.target_save:
        roll = f"{'the target makes ' if test.target_save else ''}a {ABILITY_NAMES[ability]} save"
    else:
        check = {"search": "Scan or Probe", "objective": "the objective's skill", "attack": "an attack"}.get(
            test.check or ""
        )
        roll = check or TAG_NAMES.get(test.check or "") or TAG_NAMES[f"{test.check} check"]
    against = f"DC {test.dc}" if test.dc else test.versus and f"their {_versus_words(test.versus)}"
    roll = f"{roll} against {against}" if against else roll
    roll = roll.replace("target.", "the target's ")
    return f"{roll}, unless {needs_words(test.unless)}" if test.unless else roll


def _plain_words(outcome: Outcome, to: Recipient) -> str:
    """For the outcomes that name no other feature and hold no others."""
    if outcome.end:
        return directed(f"ends {outcome.end}", to, "for")
    if outcome.fire:
        weapon = f" with a weapon that is {needs_words(outcome.fire.needs)}" if outcome.fire.needs else ""
        return f"{'fires again' if outcome.fire.again else 'one more shot'}{weapon}"
    if outcome.play:
        return outcome.play
    if outcome.mend:
        what = "Hull" if outcome.what in (None, "hull") else outcome.what
        verb = "gives" if what.startswith("temporary") else "restores"
        return directed(f"{verb} {_term(outcome.mend)} {what}{_rolled_at(outcome)}", to, "for")
    if system := outcome.worsen or outcome.repair:
        system = f"a {system} system" if key_of(system) in ("random", "chosen") else system
        return directed(f"{'damages' if outcome.worsen else 'repairs'} {system}", to, "of")
    if outcome.do == "surrender":
        return f"{RECIPIENTS[outcome.to or 'self'] or 'it'} surrenders"
    if outcome.do in ("progress", "destroy"):
        return directed(_PROCEDURES[outcome.do], outcome.to, "for")
    return (
        f"{RECIPIENTS[outcome.to or 'self']} {_PROCEDURES[outcome.do]}".strip() if outcome.do else outcome.say
    )


def _outcome_words(outcome: Outcome, ruleset: Ruleset, to: Recipient) -> str:
    to = outcome.to or to
    if outcome.grant:
        effect = ruleset.grantable.get(key_of(outcome.grant))
        span = UNTIL[outcome.until] if outcome.until else outcome.rounds and f" for {outcome.rounds} rounds"
        gained = effect_words(effect, ruleset) if effect and not span else outcome.grant
        words = directed(gained, to, "for") + (span or "")
    elif outcome.damage:
        kind = "more" if outcome.type == "same" else outcome.type
        words = directed(
            f"{'half of ' * outcome.half}{_term(outcome.damage)} {kind} damage"
            f"{_rolled_at(outcome)}{_ONLY[outcome.what]}",
            to,
        ) + " to itself" * (to == "self")
    elif outcome.counter:
        counter = ruleset.counters.get(key_of(outcome.counter))
        change = f"becomes {outcome.becomes}" if outcome.becomes else signed(outcome.add or "1")
        words = "" if counter and counter[1].quiet else directed(f"{outcome.counter} {change}", to, "for")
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
    elif outcome.then:
        words = outcomes_words(outcome.then, ruleset, to)
    else:
        words = _plain_words(outcome, to)
    return f"with {needs_words(outcome.needs)}, {words}" if outcome.needs and words else words


def outcomes_words(outcomes: Iterable[Outcome], ruleset: Ruleset, to: Recipient) -> str:
    return listed(filter(None, (_outcome_words(outcome, ruleset, to) for outcome in outcomes)))
