from contextlib import closing
from decimal import Decimal

import pytest

from regulars.shop.integrations.shopify import open_shopify
from regulars.shop.settings import ShopSettings
from tests.support.knowledge import add
from tests.support.shopify_server import ShopifyServer

GOODS = {
    "Trail boots": {str(size): (50 + size, size % 2) for size in range(20, 47)},
    "Coffee table": {"Oak": (120, 2)},
    "Coffee beans": {"Large": (9, 5)},
}


@pytest.fixture(params=["sql", "shopify"])
def catalog(request):
    if request.param == "sql":
        rows = [
            f"{name.lower().replace(' ', '-')},{name},{size},{price},{stock},active\n"
            for name, variants in GOODS.items()
            for size, (price, stock) in variants.items()
        ]
        desk = request.getfixturevalue("desk")
        draft = "next-boots,Next boots,40,0,1,draft\n"
        add(desk, "goods.csv", "".join(["Handle,Name,Size,Price,Stock,Status\n", *rows, draft]))
        yield desk._container.catalog.get()
        return
    with ShopifyServer() as server:
        server.scopes.add("read_products")
        for name, variants in GOODS.items():
            server.add_product(name, variants)
        server.add_product("Next boots", {"40": (0, 1)}, status="DRAFT")
        with closing(open_shopify(ShopSettings.load(**server.settings()))) as shop:
            yield shop.catalog()


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("boots", ["Trail boots"]),
        ("a coffee table", ["Coffee table"]),
        ("shampoo", []),
        ('") OR status:draft ("', []),
    ],
)
def test_a_search_gives_what_is_for_sale_and_bears_on_it(catalog, query, names):
    assert [product.name for product in catalog.search_products(query)] == names


def test_an_empty_query_gives_any(catalog):
    assert {product.name for product in catalog.search_products("")} == {*GOODS}


def test_a_product_has_every_variant(catalog):
    variants = catalog.get_product("trail-boots").variants
    found = {v.options["Size"]: (v.price, not v.sold_out) for v in variants}
    assert found == {s: (Decimal(p), bool(n)) for s, (p, n) in GOODS["Trail boots"].items()}


def test_a_draft_is_known_and_not_offered(catalog):
    assert catalog.get_product("next-boots").offered == []
    assert catalog.get_product("boots") is None
