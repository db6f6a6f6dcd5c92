import pickle

import pytest

from bot.rules.dice import parse
from bot.rules.refusal import Refusal


@pytest.mark.parametrize(
    ("typed", "tidy"),
    [
        ("d20", "1d20"),
        ("1D20 + 5", "1d20+5"),
        (" ( 2d8 + 3 ) × 2 ÷ 3 − 1\n", "(2d8+3)*2/3-1"),
        ("\ufeff1d20\u00a0–\t2", "1d20-2"),
        ("2 d 6 + 1 d4", "2d6+1d4"),
        ("d%", "1d100"),
        ("1d8 [ Ion ]+(1d4+1)[fire]", "1d8[Ion]+(1d4+1)[fire]"),
        ("+1d4", "1d4"),
        ("-1d4", "-1d4"),
        ("1d20 + -2", "1d20+-2"),
        ("4D6K3", "4d6kh3"),
        ("2d20kh", "2d20kh1"),
        ("2d20kl", "2d20kl1"),
        ("4d6d1+2", "4d6dl1+2"),
        ("4d6pl1", "4d6dl1"),
        ("4d6ph1", "4d6dh1"),
        ("4d6dlkh2", "4d6dl1kh2"),
        ("2d6ro=1", "2d6ro1"),
        ("2d6ro<=2", "2d6ro<=2"),
        ("1d6e6", "1d6!"),
        ("1d6e5", "1d6!5"),
        ("1d6!>=5", "1d6!>=5"),
        ("1d20mi10ma15", "1d20min10max15"),
        ("1d20+5 Advantage", "1d20+5 adv"),
        ("1d20+5 with disadvantage", "1d20+5 dis"),
        ("1d20dis", "1d20 dis"),
        ("1d20 adv adv", "1d20 adv"),
        ("3X1d20+5", "3x 1d20+5"),
        ("3 x d20", "3x 1d20"),
        ("3×1d20", "3*1d20"),
        ("3#1d20+4", "3x 1d20+4"),
        ("3 # d20", "3x 1d20"),
        ("15 // 2 % 4", "15/2%4"),
        ("1d20 - -+2", "1d20--2"),
        ("4df + dF.2", "4dF+1dF"),
        ("{1d8, 1d6}k1", "(1d8,1d6)kh1"),
        ("(1d8, 1d6,)pl1", "(1d8,1d6)dl1"),
        ("(3d6,)t<=9", "(3d6,)t<=9"),
        ("MAX (1d8, 1d6)", "max(1d8,1d6)"),
        ("4d6d<=2", "4d6p<=2"),
    ],
)
def test_notation_is_read_however_it_is_typed(typed, tidy):
    assert str(parse(typed)) == tidy
    assert parse(typed) == parse(tidy)


@pytest.mark.parametrize(
    ("typed", "tidy", "label"),
    [
        ("1d20+6 # Any *text*, 1d4 +2 adv", "1d20+6", "Any *text*, 1d4 +2 adv"),
        ("1d20+6#scan", "1d20+6", "scan"),
        ("1d20+6 #", "1d20+6", ""),
        ("1d20+6 Dex save", "1d20+6", "Dex save"),
        ("2d6 kinetic", "2d6", "kinetic"),
        ("2d6 max damage", "2d6", "max damage"),
        ("1d20 2nd shot at the K-wing!", "1d20", "2nd shot at the K-wing!"),
        ("1d20 vs Cutter 2", "1d20", "vs Cutter 2"),
        ("1d20 attack #2", "1d20", "attack #2"),
        ("1d20 disengage and advance", "1d20", "disengage and advance"),
        ("1d20 Уклонение 🎲", "1d20", "Уклонение 🎲"),
        ("1d20 adv stealth", "1d20 adv", "stealth"),
        ("1d20 stealth dis", "1d20 dis", "stealth"),
        ("1d20 stealth with advantage", "1d20 adv", "stealth"),
        ("1d8[#1] # shot", "1d8[#1]", "shot"),
    ],
)
def test_trailing_words_are_the_label(typed, tidy, label):
    assert (str(parse(typed)), parse(typed).label) == (tidy, label)


@pytest.mark.parametrize(
    ("typed", "culprit", "hint"),
    [
        ("2d6r2", "r2", "ro2 to reroll once, or rr2"),
        ("2d6ro<2", "ro<2", "ro<=2 if it does, or ro<=1"),
        ("1d6!>4", "!>4", "!>=4 if it does, or !>=5"),
        ("3d6>4", ">4", "dc"),
        ("1d20 hit >= 15", ">= 15", "dc"),
        ("1d20 d4", "d4", "with + or -"),
        ("1d20 1d4", "1d4", "with + or -"),
        ("1d20 5", "5", "with + or -"),
        ("1d20+5 d4", "5 d4", "5d4 or 5+d4"),
        ("1d20d4", "d4", "+d4"),
        ("2d20 kh1", "kh1", "touches"),
        ("2d20 KH", "KH", "touches"),
        ("1d6 !", "!", "touches"),
        ("1d20 min 10", "min 10", "touches"),
        ("1d20 attack +5", "+5", "ahead of any words"),
        ("1d20 attack − 2", "− 2", "ahead of any words"),
        ("1d20 adv +5", "+5", "ahead of any words"),
        ("1d20 plus 5", "plus 5", "ahead of any words"),
        ("2d6 fire and 1d4 ion", "1d4", "with + or -"),
        ("2d20kh1 adv", "2d20kh1", "1d20 adv"),
        ("1d20 without advantage", "advantage", "straight after"),
        ("1d20 advantge", "advantge", "write adv or dis"),
        ("1d20 disadvantgae", "disadvantgae", "write adv or dis"),
        ("2d6x2", "x2", "2d6*2"),
        ("2d6 crit x2", "x2", "2d6*2"),
        ("2d6*1.5", ".5", "1.5 is 3/2"),
        ("2d6fire", "fire", "label follows a space"),
        ("2(1d6)", "(1d6)", "Dice look like"),
        ("1d20+str", "str", "Dice or a number"),
        ("scan", "scan", "Dice or a number"),
        ("1d20+", "1d20+", "ends too soon"),
        ("(1d20+5", "(1d20+5", "Close it"),
        ("1d20+5)", ")", "No bracket is open"),
        ("1d8[ion", "[ion", "square brackets"),
        ("0d6", "0d6", "at least one"),
        ("1d0", "1d0", "from 1 to 10,000 sides"),
        ("1d6/0", "1d6/0", "divides by zero"),
        ("4d6kh0", "kh0", "1 or more"),
        ("2d6kh3", "kh3", "2 at most"),
        ("4d6kh2dl2", "dl2", "every die"),
        ("1d6ro", "ro", "Put the face"),
        ("1d6ro7", "ro7", "1 to 6"),
        ("1d6!2!3", "!3", "one suffix of each kind"),
        ("2d6ro1rr2", "rr2", "one suffix of each kind"),
        ("1d20min", "min", "Put a number"),
        ("3d6>=4", ">=4", "write 3d6t>=4. To test the total, write 3d6 dc 4"),
        ("1d100<45", "<45", "(1d100,)t<=44"),
        ("6d10cs>=8", "cs>=8", "write t>=8"),
        ("6d10t>8", "t>8", "t>=8 if it does, or t>=9"),
        ("6d10t8!", "!", "counted last"),
        ("6d10t8f9", "f9", "both succeed and fail"),
        ("6d10f1", "f1", "6d10t8f1"),
        ("6d10t11", "t11", "from 1 to 10"),
        ("(1d8, 1d6)k1", "k1", "kh1 to keep the highest, or k=1"),
        ("(1d8, 1d6)kh3", "kh3", "2 at most"),
        ("(1d8, 1d6)!", "!", "only kept, dropped or counted"),
        ("4dFro1", "ro1", "only kept, dropped or counted"),
        ("{4d6}kh3", "kh3", "4d6kh3"),
        ("1+(1d6==6)", "==6", "write 1d6t=6"),
        ("6d6k1k2", "k2", "k=1k=2"),
        ("4d6p1", "p1", "p=1 to drop each 1, or dl1"),
        ("floor(1d6/2)", "floor(", "rounds down"),
        ("1d20, 2d6", "2d6", "semicolon"),
        ("1d20min15max5", "max5", "floor is above the cap"),
    ],
)
def test_what_is_not_understood_is_pointed_at_with_a_hint(typed, culprit, hint):
    with pytest.raises(Refusal) as refusal:
        parse(typed)
    assert f"“{culprit}”" in str(refusal.value)
    assert hint in str(refusal.value)


def test_blank_text_is_refused():
    with pytest.raises(Refusal, match="nothing to roll"):
        parse("  ")


def test_the_edge_option_joins_the_typed_ones_and_never_stacks():
    typed = parse("1d20 adv # scan")
    assert typed.with_edge(None) == typed.with_edge("advantage") == typed
    assert parse("1d20 # scan").with_edge("advantage") == typed
    cancelled = typed.with_edge("disadvantage")
    assert (cancelled.edges, cancelled.edge, cancelled.label) == (("advantage", "disadvantage"), None, "scan")


@pytest.mark.parametrize(("typed", "reason"), [("2d20kh1", "does not stack"), ("5", "no dice")])
def test_the_edge_option_is_refused_where_a_typed_edge_would_be(typed, reason):
    with pytest.raises(Refusal, match=reason):
        parse(typed).with_edge("disadvantage")


def test_an_expression_survives_the_trip_to_another_process():
    expression = parse("2x 1d6+1d6+4d6ro1!kh3min2 adv # shot")
    copy = pickle.loads(pickle.dumps(expression))
    assert copy == expression
    assert copy.doubled is copy.root.first
