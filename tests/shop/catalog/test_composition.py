import pytest

from regulars.shop.catalog.suitability import Needs
from regulars.tools import Product, Variant


def verdict(about, allergen="wool", name="Shirt", **needs):
    item = Product(id="1", name=name, description=about, variants=[Variant(id="1")])
    wearer = Needs(**needs or {"allergens": [allergen]})
    if wearer.objection(item, item.variants[0]):
        return "unsuitable"
    return "unchecked" if wearer.unchecked(item, item.variants[0]) else "safe"


@pytest.mark.parametrize(
    "about",
    [
        "100% organic cotton",
        "A boxy cut in 100 % GOTS-certified cotton jersey, with ribbed cuffs.",
        "Made with 100% recycled polyester.",
        "Short sleeve 100% cotton tee. Now 20% off!",
        "Pure linen.",
        "Our 100% cotton long sleeve tee.",
        "A 100% cotton pocket tee.",
        "80% cotton, 20% polyester",
        "A cotton blend: 62.5% cotton / 35% modal and 2.5% elastane.",
        "Cotton 95% Elastane 5%",
        "Composition:\n70% viscose\n30% linen",
        "Shell: 100% nylon. Lining: 100% cotton. Filling: 100% polyester.",
        "100% cotton, with a 100% silk lining.",
        "Pure cotton. Lined with 100% viscose.",
        "Material: cotton",
        "Material: cotton\nLining: polyester",
        "纯棉",
        "100%棉",
        "１００％新疆长绒棉，透气",
        "面料：棉95%，氨纶5%",
        "面料：100%锦纶 里料：100%聚酯纤维",
    ],
)
def test_a_whole_composition_rules_out_another_fibre(about):
    assert verdict(about) == "safe"


@pytest.mark.parametrize(
    "about",
    [
        "Soft cotton.",
        "Cotton blend.",
        "Material: cotton blend",
        "60% cotton",
        "Material: 60% cotton",
        "Made of 100% cotton blend.",
        "A warm blend made with 100% organic cotton.",
        "90% cotton, 10% other fibres",
        "80% cotton, 20% yak",
        "80% cotton, 30% nylon",
        "White: 100% cotton. Marl: 85% cotton.",
        "Shell: 100% cotton.",
        "Shell: 100% cotton. Lining: fleece.",
        "100% cotton lining: fleece",
        "100% cotton with a warm lining.",
        "Material: cotton. Warmly lined.",
        "Shell: 100% nylon. Lining: 100% cotton. Lightly padded.",
        "100% cotton, fleece inside.",
        "100% cotton. Shearling collar.",
        "Body: 100% cotton. Sleeves: knit.",
        "A gift set of a 100% cotton tee and a chunky hat.",
        "100% cotton lining.",
        "Lining: 100% cotton",
        "Lined in pure silk.",
        "A chunky knit. Cuffs: 100% cotton.",
        "A chunky knit that comes in a 100% cotton dust bag.",
        "Feels like pure silk.",
        "Not 100% cotton.",
        "It isn't pure cotton.",
        "A pure cotton feel.",
        "Wear it over our pure linen trousers.",
        "Cotton 100% satisfaction guaranteed",
        "100% Polyester, warm gefüttert",
        "棉混纺",
        "材质：含棉60%",
        "纯棉里料",
        "纯棉面料，加绒内里",
        "仿纯棉",
        "纯棉手感",
    ],
)
def test_a_part_of_a_composition_rules_out_nothing(about):
    assert verdict(about) == "unchecked"


@pytest.mark.parametrize(
    ("name", "about", "expected"),
    [
        ("Pillow", "100% cotton", "unchecked"),
        ("Pillow", "Cover: 100% cotton. Filling: 100% polyester.", "safe"),
        ("Pillow case", "100% cotton", "safe"),
        ("Duvet cover", "100% cotton", "safe"),
    ],
)
def test_what_is_always_filled_needs_its_filling_s_composition(name, about, expected):
    assert verdict(about, "feathers", name) == expected


@pytest.mark.parametrize(
    ("allergen", "about"),
    [
        ("wool", "90% cotton, 10% merino"),
        ("linen", "100% flax"),
        ("synthetics", "95% cotton, 5% Lycra"),
        ("化纤", "100%丙纶"),
    ],
)
def test_a_fibre_is_found_under_its_other_names(allergen, about):
    assert verdict(about, allergen) == "unsuitable"


@pytest.mark.parametrize("about", ["100% cotton", "Material: 100% cotton"])
@pytest.mark.parametrize(
    ("name", "allergen"), [("Jeans", "nickel"), ("Briefs", "latex"), ("Hamper", "peanuts")]
)
def test_a_composition_says_nothing_of_buttons_elastic_or_food(name, allergen, about):
    assert verdict(about, allergen, name) == "unchecked"


@pytest.mark.parametrize(
    ("name", "about", "expected"),
    [
        ("Shirt", "100% cotton", "safe"),
        ("Shirt", "60% cotton", "unchecked"),
        ("Biscuits", "Wrapped in cloth. Material: 100% cotton", "unchecked"),
        ("Biscuits", "Ingredients: oats 60%, jam filling, spice blend", "safe"),
    ],
)
def test_a_composition_shows_only_clothes_to_be_vegan(name, about, expected):
    assert verdict(about, name=name, diets=["vegan"]) == expected
