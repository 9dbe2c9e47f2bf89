"""A reply's cards show the variant that was asked about, and what is going back from an order."""

import pytest

from regulars.shop.catalog.asked_variants import variants_asked_about
from regulars.shop.catalog.catalog import Product, Variant
from tests.support.provider import call
from tests.support.shops import coats, outfit
from tests.support.web import chat


def product(name, option, *values):
    variants = [
        Variant(id=f"v{n}", sku=f"SKU-{n}", options={option: v}) for n, v in enumerate(values)
    ]
    return Product(id="p", name=name, variants=variants)


SHIRT = product("Shirt", "Size", "S", "M", "L", "XL")
BOOTS = product("Boots", "Size", "2", "41 (US 8)", "42 (US 9)")
MUG = product("Blue Hill mug", "Colour", "Blue", "Light blue", "Grey")
TEA = product("Tea", "Weight", "100g", "500g")


@pytest.mark.parametrize(
    ("asked_of", "texts", "values"),
    [
        (SHIRT, ["is the shirt in stock in a medium?"], ["M"]),
        (SHIRT, ["shirt, L, price?"], ["L"]),
        (SHIRT, ["衬衫有XL码吗"], ["XL"]),
        (SHIRT, ["how much is sku-2"], ["L"]),
        (SHIRT, ["v3", "and in S?"], ["XL"]),
        (SHIRT, ["and in S?", "do you have it in XL?"], ["S"]),
        (SHIRT, ["I'M asking a small thing about the shirt's price"], []),
        (SHIRT, ["size M was too small"], []),
        (BOOTS, ["do you have them in a 42?"], ["42 (US 9)"]),
        (BOOTS, ["can I have 2 pairs in 2 days?"], []),
        (MUG, ["the light blue one"], ["Light blue"]),
        (MUG, ["is there a gray one?"], ["Grey"]),
        (MUG, ["how much is the Blue Hill mug?"], []),
        (MUG, ["not the grey one"], []),
        (TEA, ["how much is 500 g?"], ["500g"]),
    ],
)
def test_which_variants_were_asked_about(asked_of, texts, values):
    asked = variants_asked_about(asked_of, texts)
    assert [value for variant in asked for value in variant.options.values()] == values


@pytest.mark.parametrize("tool", [None, "get_product", "search_products"])
@pytest.mark.parametrize(
    ("question", "name", "details"),
    [
        ("How much is the coat in red, size L?", "Coat (size: L, colour: Red)", ["€130"]),
        ("Is the coat in stock in XL?", "Coat (size: XL, colour: Navy)", ["€100", "Sold out"]),
        ("How much is the coat?", "Coat", ["€90–€130"]),
    ],
)
def test_a_product_s_card_is_of_the_variant_that_was_asked_about(
    open_web, scripted, provider, tool, question, name, details
):
    web = open_web(**scripted) if tool else open_web()
    outfit(web.desk, coats())
    argument = {"product": "coat"} if tool == "get_product" else {"query": "coat"}
    provider.script(call(tool, **argument), "Here is the Coat.")
    (card,) = chat(web, "c", question).json()["reply"]["product_cards"]
    assert (card["name"], card["details"]) == (name, details)


@pytest.mark.parametrize("tool", ["get_order", "list_orders", "track_shipment"])
@pytest.mark.parametrize(
    ("status", "shown"),
    [("delivered", "Exchange – 1 × Coat: colour Navy → Red"), ("shipped", "Exchange requested")],
)
def test_an_order_s_card_has_its_exchange(open_web, scripted, provider, tool, status, shown):
    web = open_web(**scripted)
    outfit(web.desk, coats(status, reports_delivery=False), coats(number="70002"))
    swap = {"order_id": "70001", "items": ["Coat"], "quantities": [1], "new_items": ["coat-m-red"]}
    provider.script(call("exchange_items", **swap))
    thread = chat(web, "c", "Swap one coat of order 70001 for a red one").json()["thread_id"]
    chat(web, "c", "yes", thread)
    provider.script(call(tool) if tool == "list_orders" else call(tool, order_id="70001"))
    cards = chat(web, "c", "And my order?").json()["reply"]["order_cards"]
    assert {card["order_id"]: card["returns"] for card in cards if card["returns"]} == {
        "70001": [shown]
    }


def test_a_stray_word_beside_a_full_name_gives_no_card(open_web, scripted, provider):
    web = open_web(**scripted)
    names = ["Mint tea", "Lemon tea", "Hot water tea flask"]
    products = [Product(id=name, name=name, variants=[Variant(id=name)]) for name in names]
    outfit(web.desk, coats(), products=products)
    provider.script(*(call("get_product", product=name) for name in names))
    provider.script("Try the Mint tea, hot or cold, or else the lemon one.")
    cards = chat(web, "c", "Which tea is good?").json()["reply"]["product_cards"]
    assert [card["name"] for card in cards] == ["Mint tea", "Lemon tea"]
