"""A rule on a product's tags holds whatever has become of the product."""

import pytest

from regulars.shop.catalog.order_items import tags_of
from regulars.tools import Item
from tests.conftest import result_of, say
from tests.support.knowledge import add
from tests.support.provider import call
from tests.support.shopify_server import ShopifyServer, line, parcel
from tests.support.shops import ago, order, set_rules, stock

RULES = """
rules:
  - {for: return, if: {item.tags: clearance}, then: refuse, say: Clearance is final.}
"""
HEADER = "Handle,Title,Tags,Option1 Name,Option1 Value,Variant SKU,Variant Price,Stock,Status\n"
SCARF = "scarf,Scarf,,Size,M,SC-M,9,4,active\n"


def gloves(status="active", left=4, handle="gloves", tags="clearance"):
    return f"{handle},Gloves,{tags},Size,M,{handle.upper()}-M,9,{left},{status}\n"


def outcome(reply):
    if reply.pending:
        return "made" if reply.pending["changes"][0]["direct"] else "staff"
    return result_of(reply)["reason"]


@pytest.fixture
def returning(llm, use):
    def returning_(sheet, item, **fields):
        stock(llm, order(status="delivered", delivered_at=ago(days=1), items=[item], **fields))
        add(llm, "goods.csv", HEADER + sheet)
        set_rules(llm, RULES)
        return outcome(use(llm, "request_return"))

    return returning_


@pytest.mark.parametrize(
    ("sheet", "item"),
    [
        (gloves("archived"), Item(name="Gloves")),
        (gloves("archived"), Item(name="Old name", sku="gloves-m")),
        (gloves("draft"), Item(name="Gloves - M", product_id="8841")),
        (gloves(left=0), Item(name="Gloves - M")),
        (gloves("archived") + gloves(handle="new", tags=""), Item(name="Gloves", sku="GLOVES-M")),
    ],
    ids=["by name", "by sku", "draft", "sold out", "listed again"],
)
def test_it_holds_for_a_product_that_is_no_longer_sold(returning, sheet, item):
    assert returning(SCARF + sheet, item) == "rule"


def test_an_archived_product_without_the_tag_goes_back(returning):
    assert returning(gloves("archived", tags=""), Item(name="Gloves", price="12.50")) == "made"


@pytest.mark.parametrize(
    ("sheet", "item", "expected"),
    [
        (SCARF, Item(name="Gloves"), None),
        (SCARF, Item(name="Gloves", tags=["winter"]), ["winter"]),
        (gloves("archived") + gloves(handle="new", tags=""), Item(name="Gloves"), None),
    ],
    ids=["missing", "tagged itself", "two of that name"],
)
def test_an_exported_line_s_tags_are_unknown_without_its_product(llm, sheet, item, expected):
    add(llm, "goods.csv", HEADER + sheet)
    assert tags_of(item, llm._container.catalog.get(), lines_have_tags=False) == expected


def test_staff_decide_if_the_product_that_a_line_names_is_gone(returning):
    assert returning(SCARF, Item(name="Gloves", product_id="gloves", price="12.50")) == "staff"


@pytest.mark.parametrize(
    ("status", "fields", "may_read", "expected"),
    [
        ("ARCHIVED", {"tags": ["Clearance"]}, True, "rule"),
        ("DRAFT", {"productType": "Clearance"}, True, "rule"),
        ("ARCHIVED", {}, True, "made"),
        ("deleted", {}, True, "staff"),
        ("ACTIVE", {"tags": ["Clearance"]}, False, "staff"),
    ],
)
def test_it_holds_in_shopify(open_llm, provider, status, fields, may_read, expected):
    with ShopifyServer() as server:
        server.scopes |= {"read_products"} if may_read else set()
        server.add_product("Gloves", {"M": (9, 0)}, status)
        product = server.products.pop() | fields if status != "deleted" else None
        server.products[:] = [product] if product else []
        bought = line("Gloves - M", product=product)
        server.add("#5", lineItems=[bought], parcels=[parcel(delivered=ago(days=1))])
        desk = open_llm(**server.settings("return"))
        set_rules(desk, RULES)
        provider.script(call("request_return", order_id="#5"))
        assert outcome(say(desk, "Please", customer="amy@example.com")) == expected
