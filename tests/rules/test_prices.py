import pytest

from bot.imports.modifications import with_single
from bot.rules.outfitting.bills import fitting_price
from bot.rules.outfitting.prices import price_of, price_of_tier
from bot.rules.packs.fittings import installed
from bot.rules.packs.ruleset import core_rules
from bot.rules.ships.sheet import Sheet


@pytest.mark.parametrize(
    ("name", "size", "price"),
    [
        ("Hardpoint", "small", 3_000),
        ("Hardpoint", "huge", 150_000),
        ("Hardpoint", "tiny", 1_500),
        ("Automated Protocols", "medium", 3_500 * 2 * 2),
        ("Storage Compartment", "large", 500 * 5),
        ("Fuel Cell Reactor", "gargantuan", 4_500 * 500),
        ("Warhead Launcher", "small", 3_500 * 5 * 5),
        ("Role: Bomber", "small", 0),
    ],
)
def test_a_price_follows_category_size_and_grade(name, size, price):
    assert price_of(installed(core_rules(), name), Sheet(name="Kestrel", size=size)) == price


@pytest.mark.parametrize(("tier", "size", "price"), [(1, "small", 3_900), (3, "huge", 29_700_000)])
def test_a_tier_costs_what_the_book_works_out(tier, size, price):
    assert price_of_tier(tier, Sheet(name="Kestrel", size=size)) == price


@pytest.mark.parametrize(
    ("before", "after", "credits"),
    [
        ([], ["Gauss Rounds (Laser cannon)"], 3_000),
        (["Gauss Rounds"], ["Gauss Rounds", "Gauss Rounds (Laser cannon)"], 3_000),
        (["Gauss Rounds"], ["Gauss Rounds (Laser cannon)"], None),
        ([], ["Fuel Cell Reactor"], 4_500),
    ],
)
def test_a_modification_is_billed_once_whatever_its_note(before, after, credits):
    old, new = (Sheet(name="Kestrel", size="small", modifications=names) for names in (before, after))
    price = fitting_price(old, new, core_rules())
    assert (price and price.credits) == credits


def test_a_roles_stock_equipment_is_not_billed():
    old = Sheet(name="Kestrel")
    new = with_single(old, "role", "Freighter", ())
    assert "Fuel Cell Reactor" in new.modifications
    assert fitting_price(old, new, core_rules()) is None
