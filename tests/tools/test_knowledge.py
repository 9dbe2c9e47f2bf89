import json
from pathlib import Path

import pytest

from regulars.storage import InputError
from regulars.tools.knowledge.sources import read_sources
from tests.conftest import say
from tests.support.commands import regulars


def add(desk, name, text, encoding="utf-8"):
    Path(name).write_text(text, encoding)
    desk._container.shop.knowledge.add(read_sources([Path(name)]))


def test_a_file_retires_the_demo_in_a_running_desk_and_names_itself(desk):
    assert "Returns policy" in say(desk, "what is your return policy?").text
    Path("rules.md").write_text("# Returns\nWe take returns for 45 days.")
    added = regulars("knowledge", "add", "rules.md", "--json")
    assert json.loads(added.stdout) == [{"name": "rules.md", "kind": "policy", "passages": 1}]
    reply = say(desk, "what is your return policy?").text
    assert ("45 days" in reply, "rules.md" in reply) == (True, True)
    assert "no orders" in say(desk, "where is my order", customer="alice").text
    assert "don't know" in say(desk, "do you accept PayPal?").text


def test_adding_again_replaces_and_removing_brings_no_demo_back(open_desk):
    desk = open_desk()
    add(desk, "常见问题.csv", "客服话术\n问题,答案\n包邮吗,满50元包邮\n", "gb18030")
    add(desk, "常见问题.csv", "问题;答案\n包邮吗;满80元包邮\n")
    assert "满80元包邮（来源：常见问题.csv）" in say(desk, "多少钱包邮").text
    desk._container.shop.knowledge.remove("常见问题.csv")
    assert "不能确定" in say(open_desk(), "多少钱包邮").text
    with pytest.raises(InputError, match="no source"):
        desk._container.shop.knowledge.remove("常见问题.csv")


def test_a_product_sheet_respects_allergies_and_hides_costs(desk):
    add(
        desk,
        "products.csv",
        "Product name,Price (USD),Ingredients,Cost\n"
        "Crunch snack bar,3.50,peanuts and oats,0.91\n"
        "Fruit snack bar,3.00,dates and oats,0.92\n",
    )
    reply = say(desk, "I'm allergic to peanuts", "suggest a snack bar")
    (product,) = json.loads(reply.tools[0].result)["products"]
    assert product == {
        "name": "Fruit snack bar",
        "about": "Ingredients: dates and oats",
        "price": "3.00",
    }


def test_shopify_s_variants_are_one_product():
    Path("p.csv").write_text(
        "Handle,Title,Body (HTML),Option1 Name,Option1 Value,Variant Price\n"
        "boot,Rain boot,<p>Dry &amp; warm</p>,Size,38,40.00\nboot,,,,39,40.00\n"
    )
    (boot,) = read_sources([Path("p.csv")])["p.csv"]
    assert "Dry & warm" in boot.text
    assert boot.details == {"price": "40.00", "sizes": ["38", "39"], "sized_by": "shoe_size"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [("Question,Answer\nWhy?,So.\nHow?,\n", "row 3 has no answer"), ("x,y\n1,2\n", "no rows")],
)
def test_a_broken_sheet_names_its_fault(text, cause):
    Path("faq.csv").write_text(text)
    with pytest.raises(InputError, match=cause):
        read_sources([Path("faq.csv")])


def test_a_folder_keeps_namesakes_apart():
    for language in ("en", "zh"):
        Path("docs", language).mkdir(parents=True)
        Path("docs", language, "faq.txt").write_text(f"Written in {language}.")
    assert list(read_sources([Path("docs")])) == ["en/faq.txt", "zh/faq.txt"]
    with pytest.raises(InputError, match="Two files"):
        read_sources([Path("docs/en/faq.txt"), Path("docs/zh/faq.txt")])
