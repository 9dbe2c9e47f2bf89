from datetime import UTC, datetime
from itertools import product as combinations

import pytest

from regulars.llm.tool_results import result_text
from regulars.shop.catalog.excerpts import Excerpter
from regulars.shop.catalog.suitability import Needs
from regulars.shop.catalog.variant_rows import with_plain_rows
from regulars.shop.catalog.views import VIEW_TOKENS, ProductViews
from regulars.shop.settings import ShopSettings
from regulars.text.tokens import count_tokens
from regulars.tools import Product, Variant
from tests.conftest import say
from tests.support.knowledge import add


def tablets(count, sold_out):
    """Return a product whose first `sold_out` variants are sold out."""
    choices = combinations(range(100), ("64GB SSD", "256GB SSD"), ("slate grey", "silver"))
    variants = [
        Variant(
            id=str(7_000_000_000 + n),
            options={
                "screen size": f"{size}-inch",
                "processor": f"m{n % 3}",
                "memory": f"{8 << n % 2}GB",
                "storage": storage,
                "colour": colour,
            },
            price=f"{1200 + n}.50",
            available=n >= sold_out,
        )
        for n, (size, storage, colour) in zip(range(count), choices, strict=False)
    ]
    return Product(id="tablet", name="Tablet", variants=variants, currency="USD")


def view_of(product):
    view = ProductViews(ShopSettings(), datetime.now(UTC), Needs()).in_full(
        product, Excerpter(""), is_asked=False
    )
    assert count_tokens(result_text(**view)) <= VIEW_TOKENS + 20
    return view


def test_seventeen_variants_with_five_options_are_given_whole():
    product = tablets(17, sold_out=6)
    rows = with_plain_rows(view_of(product))["variants"]
    assert [(row["id"], row["options"], row["price"]) for row in rows] == [
        (variant.id, variant.options, f"{variant.price} USD") for variant in product.variants
    ]


def test_what_all_variants_share_is_said_once():
    variants = [
        Variant(id=f"s{n}", options={"fit": "slim", "size": str(n)}, price=9, stock=n)
        for n in range(1, 9)
    ]
    variants.append(Variant(id="long", options={"fit": "slim", "leg": "long"}, price=9, stock=1))
    view = view_of(Product(id="jeans", name="Jeans", variants=variants))
    assert view["all_listed_variants"] == {"price": "9", "options": {"fit": "slim"}}
    assert view["variants"][0] == {"id": "s1", "options": ["1", None], "stock": 1}
    assert [(row["options"], row["price"]) for row in with_plain_rows(view)["variants"]] == [
        (variant.options, "9") for variant in variants
    ]


def test_of_too_many_those_for_sale_are_listed_and_the_sold_out_named():
    product = tablets(24, sold_out=8)
    view = with_plain_rows(view_of(product))
    assert [row["id"] for row in view["variants"]] == [v.id for v in product.variants[8:]]
    assert view["sold_out"] == [" / ".join(v.options.values()) for v in product.variants[:8]]
    assert view["more_variants"] == 8


@pytest.mark.parametrize("sold_out", [0, 150, 300])
def test_of_hundreds_every_variant_is_at_least_counted(sold_out):
    view = with_plain_rows(view_of(tablets(300, sold_out)))
    assert len(view["variants"]) + view["more_variants"] == 300
    assert len(view.get("sold_out", ())) + view.get("more_sold_out", 0) == sold_out
    assert ("search_products" in view["detail"]) == (sold_out < 300)
    assert {row["stock"] for row in view["variants"]} == {
        "in stock" if sold_out < 300 else "sold out"
    }


def test_the_responder_finds_a_variant_among_many(desk):
    rows = [
        f"Anorak,{colour},{size},70,{4 if (colour, size) == ('Red', 'L') else 0}\n"
        for colour, size in combinations(("Blue", "Green", "Red"), "SML")
    ]
    add(desk, "anoraks.csv", "Name,Colour,Size,Price,Stock\n" + "".join(rows))
    reply = say(desk, "Is the red anorak in stock in size L?").text
    assert ("70" in reply, "4" in reply, "sold out" in reply) == (True, True, False), reply


def test_the_last_of_many_variants_can_leave_safety_unchecked():
    cloths = [*["100% cotton"] * 8, "cotton blend"]
    variants = [Variant(id=str(n), options={"cloth": cloth}) for n, cloth in enumerate(cloths)]
    views = ProductViews(ShopSettings(), datetime.now(UTC), Needs(allergens=["wool"]))
    view = views.in_full(
        Product(id="tee", name="Tee", variants=variants), Excerpter(""), is_asked=False
    )
    assert view["safety_unchecked"] == ["wool"]
