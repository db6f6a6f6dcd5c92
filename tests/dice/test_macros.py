"""Writing macros out as plain notation."""

import random

import pytest

from bot.imports.macros import Macro, amount_written_out, macro_name, may_name_macro, written_out
from bot.rules.refusal import Refusal

SAVED = {
    "slice": "1d20+7",
    "prof": "+3",
    "bless": "1d4",
    "sneak attack": "3d6",
    "sneak": "1d20+prof adv dc 15 # Stealth",
    "attack": "1d20+7 # to hit; 2d6+3 # damage",
    "stats": "6x 4d6 drop lowest",
    "blast": "8d6 half",
    "savage": "2d6 adv",
    "peek": "1d20 secret",
    "scan": "scan+bless",
    "dodge": "dex save adv",
    "élan": "2d4+1",
    "ping": "pong+1",
    "pong": "ping+1",
    "long": "+".join(["1d6"] * 50),
}
MACROS = {name: Macro(name, dice) for name, dice in SAVED.items()}


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("slice", "1d20+7 # slice"),
        ("SLICE+1d4 adv", "1d20+7+1d4 adv # slice"),
        ("slice + bless dc 15 the door", "1d20+7+1d4 dc 15 # slice: the door"),
        ("slice*2", "(1d20+7)*2 # slice"),
        ("30-slice", "30-(1d20+7)"),
        ("slice-bless", "1d20+7-1d4 # slice"),
        ("3#slice", "3x 1d20+7 # slice"),
        ("max(slice, 10); bless", "max(1d20+7, 10); 1d4 # bless"),
        ("1d20+prof", "1d20+3"),
        ("prof+bless", "1d20+3+1d4 # prof"),
        ("1d8+sneak attack", "1d8+3d6"),
        ("sneak dis", "1d20+3 adv dis dc 15 # Stealth"),
        ("attack+bless adv", "1d20+7+1d4 adv # to hit; 2d6+3 # damage"),
        ("stats+1", "6x 4d6dl1+1 # stats"),
        ("blast+1", "8d6/2+1 # blast"),
        ("peek+2", "1d20+2 secret # peek"),
        ("scan dc 10", "scan+1d4 dc 10 # scan"),
        ("hide+bless", "hide+1d4"),
        ("dodge+1", "dex save+1 adv # dodge"),
        ("Élan", "2d4+1 # élan"),
    ],
)
def test_a_macro_stands_wherever_dice_could(typed, plain):
    assert may_name_macro(typed)
    assert written_out(typed, MACROS) == plain


@pytest.mark.parametrize(
    "typed", ["1d20 slice", "1d20 # slice+bless", "1d8[slice]", "2d6 fire, slice", "1d6 half-slice", "slicer"]
)
def test_a_name_in_a_label_or_a_longer_word_is_no_macro(typed):
    assert written_out(typed, MACROS) == typed


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1d4+attack", "more than dice to add"),
        ("1d20+savage", "more than dice to add"),
        ("1d20+peek", "more than dice to add"),
        ("savage+1d20", "would pass to the d20"),
        ("ping", "would use itself"),
        ("long+long", "written out"),
        ("2x scan", "made once"),
    ],
)
def test_what_could_be_misread_is_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        written_out(typed, MACROS)


def test_an_amount_takes_only_the_arithmetic():
    assert [amount_written_out(each, MACROS) for each in ("bless", "prof", "-élan", "2d6")] == [
        "1d4",
        "3",
        "-(2d4+1)",
        "2d6",
    ]


@pytest.mark.parametrize("name", ["d20", "2nd", "dF", "max", "x", "a+b", "", "a" * 33, "@everyone"])
def test_a_name_cannot_be_taken_for_notation(name):
    with pytest.raises(Refusal):
        macro_name(name)


def test_any_text_is_written_out_within_the_limit_or_refused():
    chance, written = random.Random(1), 0
    pieces = [*SAVED, *"++--*/(),;#[] ", "1d6", "2", "3x ", " adv", " dc 5", "kh1", "max(", "İ", "\0"]
    for _ in range(3_000):
        text = "".join(chance.choices(pieces, k=chance.randint(1, 6)))
        try:
            plain = written_out(text, MACROS)
        except Refusal:
            continue
        assert len(plain) <= 300
        assert plain == text or may_name_macro(text), text
        written += plain != text
    assert written > 200
