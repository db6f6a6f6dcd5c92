"""The step to a ship's next tier, a choice at a time."""

import zlib
from collections.abc import Callable, Generator, Sequence
from functools import partial
from itertools import combinations
from typing import NamedTuple, TypeVar

from bot.rules.outfitting.fitted import Packs, at_rest, fittings_of
from bot.rules.outfitting.refits import (
    awaiting_scores,
    listing,
    open_scores,
    refitted,
    with_figures_following,
    with_scores,
)
from bot.rules.packs.feature import Feature
from bot.rules.refusal import Refusal
from bot.rules.ships.sheet import Sheet
from bot.rules.terms import ABILITIES, Ability

T = TypeVar("T")

TOP_TIER = 5
_TOP_SCORE = 30


class Answer(NamedTuple):
    label: str
    detail: str = ""

    @property
    def code(self) -> str:
        """Short, as a control's id holds all the answers so far."""
        return f"{zlib.crc32(self.label.encode()) % 16**5:x}"


class Question(NamedTuple):
    prompt: str
    answers: list[Answer]


class Progress(NamedTuple):
    chosen: list[Answer]
    next: Question | Sheet
    """The upgraded sheet, once nothing is left to ask."""


_Asking = Generator[Question, int, T]


def next_tier(sheet: Sheet) -> int:
    if sheet.tier == TOP_TIER:
        raise Refusal(f"{sheet.name} is at tier {TOP_TIER}, the highest. /ship mod add still improves it.")
    return sheet.tier + 1


def upgrade(sheet: Sheet, packs: Packs, codes: Sequence[str]) -> Progress:
    """As far as these answers take it."""
    asking, chosen = _upgraded(sheet, packs), list[Answer]()
    try:
        question = next(asking)
        for code in codes:
            places = {answer.code: place for place, answer in enumerate(question.answers)}
            if code not in places:
                raise _changed(sheet)
            chosen.append(question.answers[places[code]])
            question = asking.send(places[code])
    except StopIteration as done:
        return Progress(chosen, done.value)
    return Progress(chosen, question)


def require_below(sheet: Sheet, tier: int) -> None:
    """An upgrade's controls are for one step only, however often they are pressed."""
    if sheet.tier != tier - 1:
        raise Refusal(f"{sheet.name} is at tier {sheet.tier} by now. /ship upgrade starts from there.")


def upgraded(sheet: Sheet, tier: int, packs: Packs, codes: Sequence[str]) -> Sheet:
    require_below(sheet, tier)
    if isinstance(done := upgrade(sheet, packs, codes).next, Question):
        raise _changed(sheet)
    return done


def _changed(sheet: Sheet) -> Refusal:
    return Refusal(f"{sheet.name} or its rules have changed since. Start again with /ship upgrade.")


def _asked(prompt: str, choices: Sequence[T], worded: Callable[[T], Answer]) -> _Asking[T]:
    place = yield Question(prompt, list(map(worded, choices)))
    return choices[place]


def _upgraded(sheet: Sheet, packs: Packs) -> _Asking[Sheet]:
    after = with_figures_following(sheet, tier=next_tier(sheet))
    for level, roles in _open_roles(after, packs).items():
        role = yield from _asked(f"Choose its role at tier {level}", [*roles, None], _role_words)
        if role:
            after = listing(after, role, packs)
        elif not level:
            break
    for fitting in awaiting_scores(sheet, after, packs):
        scores: list[Ability] = []
        for amount in fitting.outfit.improves:
            choices = [{ability: amount} for ability in open_scores(fitting, scores)]
            scores += yield from _asked(
                f"{fitting.feature.name}: choose a score", choices, partial(_increase_words, after)
            )
        after = with_scores(after, fitting, scores)
    after = refitted(sheet, after, packs)
    increases = [{ability: 2} for ability in ABILITIES]
    increases += [dict.fromkeys(pair, 1) for pair in combinations(ABILITIES, 2)]
    increase = yield from _asked(
        "Raise one score by 2, or two by 1", increases, partial(_increase_words, after)
    )
    raised = {key: min(_TOP_SCORE, score + increase.get(key, 0)) for key, score in after.abilities.items()}
    return with_figures_following(after, abilities=raised)


def _open_roles(sheet: Sheet, packs: Packs) -> dict[int, list[Feature]]:
    """For each tier up to its own that gives a role, and from which it has none: those that it could take."""
    at = at_rest(sheet, packs)
    taken = {each.feature.level for each in fittings_of(at) if each.feature.category == "role"}
    roles: dict[int, list[Feature]] = {}
    for each in sorted(at.ruleset.takeable.values(), key=lambda each: each.level):
        is_open = each.category == "role" and each.level <= sheet.tier and each.level not in taken
        if is_open and at.meets(each.requires):
            roles.setdefault(each.level, []).append(each)
    return roles


def _role_words(role: Feature | None) -> Answer:
    return Answer(role.name, role.says) if role else Answer("No role", "/ship mod add can give it one later")


def _increase_words(sheet: Sheet, increase: dict[Ability, int]) -> Answer:
    scores = sheet.abilities
    return Answer(
        ", ".join(f"{ABILITIES[ability]} {by:+}" for ability, by in increase.items()),
        ", ".join(f"{scores[ability]} → {scores[ability] + by}" for ability, by in increase.items()),
    )
