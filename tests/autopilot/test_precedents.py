import random
from itertools import combinations

import pytest

from bot.autopilot.precedents import Precedents


def having(*cases):
    precedents = Precedents()
    for facts, answer in cases:
        precedents.add(facts.split(), answer)
    return lambda facts: precedents.follow(facts.split())


def test_with_no_case_there_is_nothing_to_follow():
    assert having()("") is None


def test_facts_that_made_no_difference_one_at_a_time_make_none_together():
    follow = having(("armed", "fire"), ("armed hurt", "fire"), ("armed locked", "fire"))
    assert follow("armed hurt locked") == "fire"


@pytest.mark.parametrize("facts", ["armed boarded", "hurt"])
def test_a_new_fact_or_the_lack_of_one_that_always_held_has_no_precedent(facts):
    assert having(("armed", "fire"), ("armed hurt", "fire"))(facts) is None


def test_a_fact_that_changed_the_answer_keeps_the_cases_apart():
    follow = having(("", "fire"), ("locked", "fire"), ("hurt", "patch"), ("hurt ionized", "patch"))
    assert [follow(facts) for facts in ("locked", "hurt", "ionized", "hurt locked")] == [
        "fire",
        "patch",
        None,
        None,
    ]


@pytest.mark.parametrize("seed", range(5))
def test_every_case_is_its_own_precedent_however_little_sense_the_answers_make(seed):
    draw = random.Random(seed)
    states = [" ".join(facts) for size in range(7) for facts in combinations("abcdef", size)]
    cases = [(facts, draw.choice("xyz")) for facts in draw.sample(states, 50)]
    follow = having(*cases)
    assert [(facts, follow(facts)) for facts, _ in cases] == cases
