"""The words that a summary and a recap share."""

from collections.abc import Mapping

from bot.rules.ships.ship import Status
from bot.rules.story.counting import Score
from bot.rules.story.facts import Fact
from bot.rules.text import counted, escape, listed, sentence, times
from bot.tables.story.report import Outcome, TurningRoll
from bot.ui.cards.ships import joined

_FATES = {"fighting": "still flying", "arriving": "on its way"}
_DEEDS = {
    "hit": "{ship} hits {other}",
    "critical hit": "{ship} lands a critical hit on {other}",
    "miss": "{ship} misses {other}",
    "saved": "{ship} makes a {roll} against {other}",
    "failed save": "{ship} fails a {roll} against {other}",
    "passed": "{ship} makes a {roll} check against {other}",
    "failed": "{ship} fails a {roll} check against {other}",
    "won contest": "{ship} outflies {other}",
    "lost contest": "{ship} is no match for {other}",
}


def section(title: str, lines: list[str]) -> list[str]:
    """A heading brings its own space, so none is left after the last line."""
    return [f"### {title}", *lines[:-1], lines[-1].rstrip()] if lines else []


def headline(outcome: Outcome) -> str:
    if outcome.result == "escape":
        return "An escape"
    if outcome.is_mission:
        return "Mission accomplished" if outcome.result == "victory" else "Mission failed"
    if outcome.winner:
        return f"Victory for {escape(outcome.winner)}"
    return "No ship was left in the fight" if outcome.result == "nobody left" else "Ended"


def reasons(outcome: Outcome) -> list[str]:
    return [
        *(f"{escape(sentence(words))}." for words in outcome.goals),
        *(f"It is too late for this: {escape(words)}." for words in outcome.missed),
        *(f"{escape(side)} lost the convoy." for side in outcome.lost_convoys),
    ]


def fate_words(fates: Mapping[Status, int]) -> str:
    if len(fates) == 1:
        [(fate, count)] = fates.items()
        return {1: "", 2: "both "}.get(count, "all ") + _FATES.get(fate, fate)
    ranked = sorted(fates.items(), key=lambda entry: -entry[1])
    return ", ".join(f"{count} {_FATES.get(fate, fate)}" for fate, count in ranked)


def copies(name: str, count: int) -> str:
    return escape(name) + times(count)


def _out_of(done: int, tried: int, verb: str, noun: str) -> str | None:
    return f"{verb} {done} of {counted(tried, noun)}" if tried else None


def score_words(score: Score) -> str:
    """Only what they had a go at."""
    criticals = f" ({score.criticals} critical)" if score.criticals else ""
    return joined(
        counted(score.kills, "kill") if score.kills else None,
        f"{counted(score.hits, 'hit')}{criticals} in {counted(score.shots, 'shot')}" if score.shots else None,
        f"{score.damage:,} damage" if score.damage else None,
        counted(score.repairs, "repair") if score.repairs else None,
        _out_of(score.contests_won, score.contests, "won", "contest"),
        _out_of(score.saves_made, score.saves, "made", "save"),
        _out_of(score.checks_passed, score.checks, "passed", "check"),
    )


def turning_roll_words(turning: TurningRoll, names: Mapping[int, str], when: str = "") -> list[str]:
    roll = turning.roll

    def ship(id_: int | None) -> str:
        return escape(turning.ships.get(id_ or 0, "an obstacle"))

    def doer(id_: int | None) -> str:
        """A player's character, where one acted for that ship."""
        own = (fact.character for fact in (roll, *turning.results) if fact.ship == id_)
        return next((f"**{escape(names[each])}**" for each in own if each and each in names), ship(id_))

    deed = _DEEDS[roll.kind] if roll.other else _DEEDS[roll.kind].removesuffix(" against {other}")
    sentences = [deed.format(ship=doer(roll.ship), other=doer(roll.other), roll=roll.name)]
    for victim in dict.fromkeys(fact.other for fact in turning.results if fact.other):
        suffered = _suffered([fact for fact in turning.results if fact.other == victim])
        if len(sentences) == 1 and victim == roll.other and doer(victim) == ship(victim):
            sentences[0] += f", which {suffered}"
        elif len(sentences) == 1 and victim == roll.ship and doer(victim) == ship(victim):
            sentences[0] += f", {suffered}" if " and " in suffered else f" and {suffered}"
        else:
            sentences.append(f"{ship(victim)} {suffered}")
    sentences += [
        f"“{escape(fact.name)}” is complete" for fact in turning.results if fact.kind == "objective"
    ]
    die = f"A natural {roll.natural}" if roll.natural in (1, 20) else f"A total of {roll.amount}"
    return [f"🎲 **{die}** · {joined(when, f'Round {roll.round}')}", ". ".join(sentences) + "."]


def _suffered(facts: list[Fact]) -> str:
    kinds = {fact.kind for fact in facts}
    wrecked = [escape(fact.name) for fact in facts if fact.kind == "wreck"]
    return listed(
        [
            *([f"takes {sum(fact.amount for fact in facts)} damage"] if "damage" in kinds else []),
            *([f"has its {listed(wrecked[:3])} wrecked"] if wrecked else []),
            *(["goes down"] if "kill" in kinds else ["gives up"] if "yield" in kinds else []),
        ]
    )
