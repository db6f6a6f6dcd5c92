"""The pack as a whole."""

import importlib
import pkgutil
from collections import Counter

import tests.book
from bot.imports.pack_file import faults_over, read_pack, repeats_in
from bot.rules.names import key_of
from bot.rules.packs.pack import BOOK, builtin, builtin_files
from bot.rules.packs.ruleset import ruleset_of

PACK = builtin(BOOK)
RULES = ruleset_of("off", (PACK,))
FEATURES = [RULES.features[kind][key_of(name)] for kind, name, _ in PACK.entries() if kind != "counter"]


def marks_of(test):
    """Its own, and those of its parameters."""
    for mark in getattr(test, "pytestmark", ()):
        yield mark
        if mark.name == "parametrize":
            yield from (each for case in mark.args[1] for each in getattr(case, "marks", ()))


def proved():
    modules = (
        importlib.import_module(f"tests.book.{each.name}")
        for each in pkgutil.iter_modules(tests.book.__path__)
    )
    marks = (mark for module in modules for test in vars(module).values() for mark in marks_of(test))
    return {name for mark in marks if mark.name == "book" for name in mark.args}


def test_it_passes_the_checks_that_a_users_pack_must():
    assert repeats_in(PACK) | faults_over(PACK, ()) == {}


def test_each_part_of_its_export_can_be_imported_and_together_they_are_all_of_it():
    parts = [read_pack(text.encode(), name, (PACK,)) for name, text in builtin_files(BOOK).items()]
    entries = {(kind, name): entry for part in parts for kind, name, entry in part.entries()}
    assert entries == {(kind, name): entry for kind, name, entry in PACK.entries()}


def test_each_feature_that_is_played_has_a_scripted_case():
    names = proved()
    assert names <= {each.name for each in FEATURES}
    entries = [
        each for each in FEATURES if each.handled == "played" and (each.kind != "effect" or each.category)
    ]
    assert [each.name for each in entries if each.name not in names] == []


def test_three_in_four_of_those_with_a_part_in_a_fight_are_played():
    counts = Counter(each.handled for each in FEATURES if each.kind != "effect" or each.category)
    assert counts["played"] >= 3 * counts["counted"]
