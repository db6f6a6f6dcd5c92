import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.ui.pictures.canvas import text_width
from bot.ui.pictures.fonts import runs
from bot.ui.pictures.lettering import fit, wrap
from tests.examples import examples


@pytest.mark.parametrize(
    ("name", "face"),
    [
        ("Việt", "Inter"),
        ("Сокіл", "Inter"),
        ("Αργώ", "Inter"),
        ("千年隼号ミレニアム", "Droid"),
        ("밀레니엄", "Droid"),
        ("الألفية", "Arabic"),
        ("המילניום", "Hebrew"),
        ("क्षत्रिय", "Devanagari"),
        ("বাজপাখি", "Bengali"),
        ("பருந்து", "Tamil"),
        ("เหยี่ยว", "Thai"),
        ("Բազե", "Armenian"),
        ("შევარდენი", "Georgian"),
        ("🚀🦅\ufe0f", "Emoji"),
        ("🛸🪐🦾", "Emoji"),
        ("⚚☬⛧", "Symbols-"),
        ("✦✪⯐", "Symbols2"),
        ("𝕽𝖆𝖛𝖊𝖓𝓡", "Math"),
        ("ᴅᴀᴋ═╬═", "Mono"),
    ],
)
def test_a_word_is_set_whole_in_the_font_for_its_script(name, face):
    [(found, _)] = runs(name)
    assert face in found


def test_right_to_left_words_are_turned_round_and_their_numbers_are_not():
    assert "".join(text for _, text in runs("נץ 12")) == "12 ץנ"


def test_arabic_letters_are_joined():
    [(_, text)] = runs("صقر")
    assert text == (
        "\N{ARABIC LETTER REH FINAL FORM}\N{ARABIC LETTER QAF MEDIAL FORM}\N{ARABIC LETTER SAD INITIAL FORM}"
    )


def test_a_skin_tone_or_a_keycap_is_not_drawn_beside_its_emoji():
    assert runs("👍🏽") == runs("👍")
    assert runs("1\ufe0f\u20e3") == runs("1")


def test_a_character_in_no_font_shows_as_its_code_point():
    assert [text for _, text in runs("ሰላ")] == ["‹1230›‹120B›"]


def test_a_shortened_name_keeps_both_ends():
    short = fit("Imperial Customs Frigate of the Outer Rim 12", 12, 120)
    assert short.startswith("Imperial")
    assert short.endswith("Rim 12")


def test_lines_break_between_words():
    assert wrap("Black Talon Two", 12, text_width("Black Talon T", 12), most=3) == ["Black Talon", "Two"]


@examples(60)
@given(st.text(max_size=64), st.integers(80, 300), st.integers(1, 4))
def test_wrapped_text_stays_within_its_room(text, width, most):
    lines = wrap(text, 12, width, most)
    assert len(lines) <= most
    assert all(text_width(line, 12) <= width for line in lines)
