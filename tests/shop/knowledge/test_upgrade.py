"""Format 1 kept products as passages. These rows are as its `knowledge add` wrote them."""

import json
from contextlib import closing

import pytest
from sqlalchemy import insert

from regulars.shop.demo import retire_demo
from regulars.storage.database.tables import passages
from regulars.storage.home import Home
from regulars.storage.settings import HomeSettings
from tests.conftest import say
from tests.support.commands import regulars

SIZED = {"price": "40.00", "sizes": ["38", "39"], "sized_by": "shoe_size"}
ROWS = [
    ("shop.csv", "Rain boot", "Body (HTML): Dry & warm; Status: active; Gift Card: false", SIZED),
    ("shop.csv", "Next mug", "Body (HTML): Soon; Status: draft", {"price": "0.00"}),
    ("商品.csv", "花生酥", "配料: 花生、糖", {"price": "18"}),
    (
        "orders.csv",
        "#1001",
        "Email: ann@example.com; Financial Status: paid; Total: 20.00; Lineitem name: Mug",
        {"price": None},
    ),
]


@pytest.fixture(autouse=True)
def _stored(home):
    with closing(Home(HomeSettings(home=home))) as old, old.database.begin() as connection:
        retire_demo(connection)
        for n, (source, title, text, details) in enumerate(ROWS):
            row = {"source": source, "title": title, "text": text, "details": details}
            connection.execute(
                insert(passages),
                row | {"id": f"{n:032}", "origin": f"file:{source}", "kind": "product"},
            )


def test_stored_products_fill_the_catalogue_and_no_price_is_guessed(desk):
    found = {p.name: p for p in desk._container.knowledge.products.everything()}
    assert {name: len(p.offered) for name, p in found.items()} == {
        "Rain boot": 2,
        "Next mug": 0,
        "花生酥": 1,
    }
    boot = found["Rain boot"]
    assert (boot.description, [v.price for v in boot.variants]) == ("Dry & warm", [40, None])
    assert "花生" in found["花生酥"].ingredients


def test_an_order_export_is_withheld_and_doctor_finds_it_until_it_is_removed(desk):
    for question in ("Recommend a mug", "What is the policy on Email ann, paid Mug?"):
        assert "example.com" not in str(say(desk, question, customer=None).tools)

    def failed():
        checks = json.loads(regulars("doctor", "--json", REGULARS_EMBEDDINGS="none").stdout)
        return [check["detail"] for check in checks if not check["ok"]]

    assert "orders.csv looks like an order export" in failed()[0]
    desk._container.knowledge.remove("orders.csv")
    assert failed() == []


def test_a_page_that_lists_buyers_is_withheld_but_for_its_other_passages(home, open_desk):
    own = "退货地址\n收件人：周敏 13900000001\n收件人：吴刚 13900000002"
    texts = ["Order ID | Email\n7 | ida@example.com\n8 | tom@example.com", own]
    with closing(Home(HomeSettings(home=home))) as old, old.database.begin() as connection:
        for n, text in enumerate(texts):
            row = {"source": "a.md", "title": "Notes", "text": text, "details": {}}
            connection.execute(
                insert(passages), row | {"id": f"{n:x<32}", "origin": "file:a.md", "kind": "policy"}
            )
    shop = open_desk()._container
    assert [p.text for p in shop.knowledge.pages.find("Notes").answers] == texts[1:]
    assert (
        "a.md looks like a list of people"
        in regulars("doctor", "--json", REGULARS_EMBEDDINGS="none").stdout
    )
