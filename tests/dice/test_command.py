"""A whole /roll: words are obeyed or refused, and only a label becomes a label."""

import pytest

from bot.rules.dice import parse, parse_command
from bot.rules.refusal import Refusal
from tests.dice.scripted import rolls


def only(typed):
    [part] = parse_command(typed).parts
    return part


@pytest.mark.parametrize(
    ("typed", "faces", "totals"),
    [
        ("2d20+5 adv", (18, 5), [23]),
        ("2d20 keep highest", (4, 17), [17]),
        ("4d6 drop lowest", (2, 3, 4, 1), [9]),
        ("2d6 reroll 1s", (1, 3, 1), [4]),
        ("3d6 exploding", (6, 1, 2, 3), [12]),
        ("8d6 half", (3, 3, 3, 3, 3, 3, 3, 4), [12]),
        ("1d20+5 disad", (4, 17), [9]),
        ("4d6 ie6", (6, 1, 1, 1, 2), [11]),
        ("2#1d20+4", (7, 18), [11, 22]),
        ("2 d20+4", (7, 18), [11, 22]),
        ("+d20+1", (4, 17), [18]),
        ("-d20+3", (4, 17), [7]),
        ("3d6 t4", (1, 4, 6), [2]),
        ("+5", (9,), [14]),
    ],
)
def test_what_other_rollers_and_plain_english_mean_is_rolled(typed, faces, totals):
    expression = only(typed).expression
    assert [rolled.total for rolled in rolls(expression, *faces)] == totals
    assert not expression.label


@pytest.mark.parametrize(
    ("typed", "tidy", "label"),
    [
        ("4d6 Keep the 3 highest", "4d6kh3", ""),
        ("4d6+1 keep best three", "4d6kh3+1", ""),
        ("2d20 take the lower", "2d20kl1", ""),
        ("4d6 drop lowest 2nd try", "4d6dl1", "2nd try"),
        ("4d6 Strength, drop the lowest die", "4d6dl1", "Strength"),
        ("(1d8, 1d6) keep highest", "(1d8,1d6)kh1", ""),
        ("4d6 drop lowest and reroll ones", "4d6ro1dl1", ""),
        ("4d6kh3 reroll 1s and 2s", "4d6ro<=2kh3", ""),
        ("2d6 reroll 2 or less until clear", "2d6rr<=2", ""),
        ("3d6 explode on 5+", "3d6!>=5", ""),
        ("3d6 ie5", "3d6!>=5", ""),
        ("6d10 exploding t8 f1", "6d10!t8f1", ""),
        ("6d10 count 8 or more", "6d10t8", ""),
        ("8d6+2 half damage # saved", "(8d6+2)/2", "saved"),
        ("1d20 w/ adv", "1d20 adv", ""),
        ("-2 adv stealth", "1d20-2 adv", "stealth"),
        ("3#+5", "3x 1d20+5", ""),
        ("6 4d6kh3", "6x 4d6kh3", ""),
        ("2 d6", "2d6", ""),
        ("2 d20 keep highest", "2d20kh1", ""),
        ("+1d4", "1d4", ""),
        ("-1d20+3", "-1d20+3", ""),
        ("-5+2d6", "-5+2d6", ""),
        ("7", "7", ""),
    ],
)
def test_words_and_shorthands_mean_their_notation(typed, tidy, label):
    expression = only(typed).expression
    assert (str(expression), expression.label) == (tidy, label)


@pytest.mark.parametrize(
    "label",
    [
        *("kinetic", "keep watch", "keep low profile", "drop pod", "take the high ground", "half cover"),
        *("half-elf", "hidden blade", "blind shot", "crit damage", "double tap", "vs Cutter 2", "explosion"),
        *("bonus action", "turret 2", "with 2 drones", "sealed hatch"),
    ],
)
def test_a_real_label_stays_one(label):
    assert only(f"2d6 {label}") == (parse(f"2d6 # {label}"), None, False)


@pytest.mark.parametrize("typed", ["2d20kh1[advantage]", "1d20+2[hidden]", "1d20+2 [half cover]"])
def test_a_tag_that_names_its_dice_stays_one(typed):
    part = only(typed)
    assert (str(part.expression), part.dc, part.secret) == (typed.replace(" [", "["), None, False)


@pytest.mark.parametrize("label", ["secret door", "drop lowest", "dc 15", "a; b", "hit; 2 drones left"])
def test_anything_after_a_hash_is_a_label(label):
    part = only(f"2d6 # {label}")
    assert (str(part.expression), part.expression.label, part.dc, part.secret) == ("2d6", label, None, False)


@pytest.mark.parametrize(
    "words",
    ["dc15", "DC: 15", "vs 15", "vs. AC 15", "against DC 15", "dc medium", "dc 15 dodge", "dodge adv, vs 15"],
)
def test_a_dc_is_read_from_the_words(words):
    assert only(f"1d20+5 {words}").dc == 15


@pytest.mark.parametrize(
    "words",
    [
        "secret",
        "Private",
        "in secret",
        "privately",
        "hidden",
        "[secret]",
        "hide secret",
        "secret dc 9 adv # x",
    ],
)
def test_secrecy_is_read_from_the_words(words):
    assert parse_command(f"2d6; 1d20+5 {words}").secret


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        *((f"1d20 {words}", "end it with secret") for words in ("secret door", "(private)", "not secret")),
        *(
            (f"1d20 {words}", "visibility option")
            for words in ("gm", "to the GM", "blind", "whisper", "priv")
        ),
        *(
            (f"4d6 {words}", "keep highest 3")
            for words in ("keep 3", "drop 1", "highest", "best of 3", "low")
        ),
        *(
            (f"2d6 {words}", "reroll 1s")
            for words in ("reroll", "reroll 2", "reroll 1s twice", "no reroll 1s")
        ),
        *((f"1d20 {words}", "dc 15") for words in ("dc", "dc 15+2", "under 12", "tn 8", "vs 2 drones")),
        *((f"2d6 {words}", "2d6*2") for words in ("doubled", "twice", "3 times")),
        *((f"2d6 {words}", "8d6/2") for words in ("save for half", "½", "rounded up")),
        *((f"2d6 {words}", "touches") for words in ("ir1", "km1", "f1", "cs>=4", "t4 droid")),
        ("3d6 exploding barrel", "put a # before"),
        ("2d6 crit", "doubled dice"),
        ("2d6 at least 3", "max(2d6, 4)"),
        *(
            (f"1d20 {words}", "with +, -, * or /")
            for words in ("plus five", "plus prof", "and 5", "less 2", "bonus 5", "attack modifier of 3")
        ),
        ("2d6 fire + 1d4 ion", "2d6[fire]+1d4[ion]"),
        *((f"1d20+5 {words}", "visibility option") for words in ("sealed", "[hidden]", "[GM only]")),
        *((f"4d6 [{words}]", "no brackets") for words in ("adv", "DC 15", "half", "drop lowest")),
        *(
            (typed, "Start with the dice")
            for typed in ("roll 1d20+5", "/roll d20", "Attack: 1d20+5", "adv d20", "advantage +5")
        ),
        ("2d6+1d4 reroll 1s", "putting ro1 straight after"),
        ("2d6 reroll 1s and 3s", "all up to one"),
        ("2d6 keep highest 3", "Keep 2 at most"),
        ("1d20 dc 15 vs 16", "one DC"),
        ("3d20 adv", "3d20kh1. For 3 rolls, write 3x 1d20 adv"),
        ("2 d6+3", "2d6 to add the dice up, or 2x d6"),
        ("+d4", "d4 adv for advantage, or +1d4"),
        ("+5+1d4", "1d20+5+1d4 if it is added to a d20"),
        ("2#scan", "Dice or a number"),
        ("1d20; stealth", "Dice or a number"),
        (";", "nothing to roll"),
    ],
)
def test_an_instruction_that_is_not_obeyed_is_refused_with_a_hint(typed, hint):
    with pytest.raises(Refusal) as refusal:
        parse_command(typed)
    assert hint in str(refusal.value)


def described(command):
    return [(str(expression), expression.label, dc) for expression, dc, _ in command.parts]


def test_each_of_several_rolls_has_its_own_label_and_dc():
    command = parse_command("2#1d20+7 vs 15 # to hit; then run; 2d6[a;b]+3 damage;+2 # save;")
    assert described(command) == [
        ("2x 1d20+7", "to hit; then run", 15),
        ("2d6[a;b]+3", "damage", None),
        ("1d20+2", "save", None),
    ]


def test_options_are_for_the_rolls_with_a_d20_or_else_for_all():
    attack = parse_command("1d20; 2d6").with_options(dc=9, edge="advantage")
    assert described(attack) == [("1d20 adv", "", 9), ("2d6", "", None)]
    assert described(parse_command("1d8; 2d6").with_options(dc=0, edge=None)) == [
        ("1d8", "", 0),
        ("2d6", "", 0),
    ]


@pytest.mark.parametrize(("typed", "tidy"), [("+5", "5"), ("-2", "-2"), ("+d4", "1d4"), ("-d20", "-1d20")])
def test_a_bonus_or_an_amount_has_none_of_a_commands_shorthands(typed, tidy):
    assert str(parse(typed)) == tidy


@pytest.mark.parametrize(
    ("typed", "reason"),
    [("1d4 dc 15", "has a DC"), ("1d4 secret", "secret"), ("1d4; 2", "several"), ("1d4 # a; 1d6", "several")],
)
def test_a_bonus_or_an_amount_has_no_dc_secrecy_or_second_roll(typed, reason):
    with pytest.raises(Refusal, match=reason):
        parse(typed)
