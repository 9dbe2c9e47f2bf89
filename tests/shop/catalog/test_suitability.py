from datetime import UTC, datetime

import pytest

from regulars.shop.catalog.choosing import Filters, choose
from regulars.shop.catalog.suitability import Needs
from regulars.tools import Product, Variant

NOW = datetime(2027, 3, 3, tzinfo=UTC)


def product(name, about="", **options):
    ((option, values),) = options.items() or [("", [None])]
    variants = [Variant(id=str(v), options={option: v} if v else {}) for v in values]
    return Product(id=name, name=name, description=about, variants=variants)


def offered(item, needs, **filters):
    offers = choose([item], Filters(NOW, **filters), needs, 1).offers
    return [variant.id for offer in offers for variant in offer.variants]


@pytest.mark.parametrize(
    ("allergen", "about", "suits"),
    [
        ("花生", "With roasted peanuts.", False),
        ("shrimp", "配料：面粉、虾仁", False),
        ("milk", "Ingredients: oats, whey", False),
        ("nuts", "May contain almonds.", False),
        ("peanuts", "Peanut-free.", True),
        ("花生", "不含花生", True),
        ("peanuts", "Free from gluten, dairy and peanuts.", True),
        ("peanuts", "We cannot promise that it is peanut-free.", False),
        ("peanuts", "No sugar, just peanuts.", False),
        ("sesame", "Not sesame-free.", False),
        ("芝麻", "零添加芝麻酱", False),
        ("eggs", "Fresh eggs and dairy-free spread.", False),
        ("eggs", "Egg- and dairy-free spread.", True),
        ("eggs", "Egg and dairy free.", True),
        ("芝麻", "不含色素、芝麻香浓", False),
        ("芝麻", "不含色素、芝麻。", True),
        ("gluten", "Made of wheat. Gluten-free version on request.", False),
        ("cashews", "Ingredients: oats, nuts", False),
        ("wheat", "配料：麵粉", False),
        ("soy", "With soymilk.", False),
        ("nuts", "With nutmeg.", True),
        ("lychee", "Lychees in syrup.", False),
    ],
)
def test_an_allergen_is_found_in_either_language_unless_it_is_denied(allergen, about, suits):
    assert bool(offered(product("Bar", about), Needs(allergens=[allergen]))) == suits


@pytest.mark.parametrize(
    ("diet", "about", "suits"),
    [
        ("vegan", "Sweetened with honey.", False),
        ("vegetarian", "Sweetened with honey.", True),
        ("vegetarian", "配料：明胶、糖", False),
        ("vegan", "Vegan cheese.", True),
        ("halal", "猪肉馅", False),
        ("halal", "Halal beef.", True),
        ("halal", "清真。配料：牛肉", True),
        ("halal", "清真：不是\n配料：牛肉", False),
        ("halal", "Halal guests love our other pies.\nIngredients: pork", False),
        ("vegan", "Vegan: -\nWith cheese.", False),
        ("vegan", "Vegan: ✘", False),
        ("vegan", "With cheese. Vegan option available.", False),
        ("vegan", "Loved by vegans.\nIngredients: eggs", False),
    ],
)
def test_a_diet_counts(diet, about, suits):
    assert bool(offered(product("Bar", about), Needs(diets=[diet]))) == suits


def test_only_the_variant_with_the_allergen_is_left_out():
    bar = product("Bar", Flavour=["Sesame", "Lemon"])
    assert offered(bar, Needs(allergens=["芝麻"])) == ["Lemon"]


@pytest.mark.parametrize(
    ("about", "unchecked"),
    [("Chewy.", ["peanuts"]), ("Ingredients: oats", []), ("No peanuts.", [])],
)
def test_safety_is_unchecked_where_nothing_says_what_is_in_it(about, unchecked):
    bar = product("Bar", about)
    assert Needs(allergens=["peanuts"]).unchecked(bar, bar.variants[0]) == unchecked


WEARS = Needs(sizes=[("size", "M"), ("shoe_size", "8.5")])


@pytest.mark.parametrize(
    ("item", "filters", "variants"),
    [
        (product("Linen shirt", Size=["Small", "Medium"]), {}, ["Medium"]),
        (product("Linen shirt", Size=["M", "XL"]), {"options": ["XL"]}, ["XL"]),
        (product("Linen shirt", Size=["M", "XL"]), {"sizes": ["xl"]}, ["XL"]),
        (product("Oolong tea", Size=["S", "L"]), {}, ["S", "L"]),
        (product("Trail shoes", Size=["5", "8", "8.5"]), {}, ["8.5"]),
        (product("Trail shoes", Size=["41", "42"]), {}, ["41", "42"]),
        (product("Shoe rack", Size=["6", "12"]), {}, ["6", "12"]),
    ],
)
def test_a_size_filters_only_what_is_worn_and_yields_to_one_asked_for(item, filters, variants):
    assert offered(item, WEARS, **filters) == variants


@pytest.mark.parametrize(
    ("ingredients", "unchecked"),
    [
        ("Ingredients: rice", []),
        ("Ingredients: see label", ["sesame"]),
        ("配料: 详见包装", ["sesame"]),
    ],
)
def test_a_pointer_to_the_pack_is_no_list_of_ingredients(ingredients, unchecked):
    bar = product("Bar").model_copy(update={"ingredients": ingredients})
    assert Needs(allergens=["sesame"]).unchecked(bar, bar.variants[0]) == unchecked


@pytest.mark.parametrize("name", ["Puppy jacket", "儿童外套"])
def test_a_grown_person_s_size_is_not_a_pet_s_or_a_child_s(name):
    assert offered(product(name, Size=["S", "L"]), Needs(sizes=[("size", "S")])) == ["S", "L"]


@pytest.mark.parametrize(("asked", "value"), [("lining", "fleece"), ("no lining", "none")])
def test_an_option_may_be_asked_for_by_its_name(asked, value):
    assert offered(product("Boot", Lining=["fleece", "none"]), Needs(), options=[asked]) == [value]
