import json
import os
import threading
from pathlib import Path

import pytest

from regulars.memory.embeddings.embedder import Embedder
from regulars.shop.importing.knowledge_files import read_sources
from regulars.tools import Product, Variant
from tests.conftest import say
from tests.support.commands import regulars
from tests.support.knowledge import add
from tests.support.provider import call

MUGS = "Name,Colour,Price,Stock\n" + "".join(
    f"Mug {n},Red,{10 + n},{n}\nMug {n},Blue,{20 + n},5\n" for n in range(6)
)


@pytest.fixture
def ask(llm, provider):
    def ask_(tool="search_products", **arguments):
        provider.script(call(tool, **arguments), "Here.")
        return json.loads(say(llm, "Please look.").tools[0].result)

    return ask_


def test_a_search_gives_distinct_products_and_counts_the_rest(llm, ask):
    add(llm, "mugs.csv", MUGS)
    first, second = ask(query="mug"), ask(query="mug", skip=3)
    names = {product["name"] for product in first["products"] + second["products"]}
    assert (len(names), first["more"], second["more"]) == (6, 3, 0)


def test_filters_hold_for_one_variant_together(llm, ask):
    add(llm, "mugs.csv", MUGS)
    found = ask(query="mug", options=["red"], max_price=11)
    assert [(p["name"], p["price"]) for p in found["products"]] == [("Mug 1", "11.00")]
    assert found["left_out"][0]["why"] == "sold out in red"


def test_a_product_is_given_whole_with_the_age_of_its_stock(llm, ask):
    Path("mugs.csv").write_text(MUGS)
    os.utime("mugs.csv", (1_700_000_000,) * 2)
    llm._container.knowledge.add(read_sources([Path("mugs.csv")]))
    found = ask("get_product", product="mug 0")
    assert [(v["price"], v["stock"]) for v in found["variants"]] == [
        ("10.00", "sold out"),
        ("20.00", 5),
    ]
    assert found["stock_as_of"].startswith("2023-11-1")


def test_a_draft_is_not_given_even_by_its_id(llm, ask):
    add(llm, "mugs.csv", "Name,Price,Status\nNext mug,0,draft\n")
    assert ask(query="mug")["products"] == []
    assert ask("get_product", product="Next mug")["error"] == "no_product"


def test_the_host_s_catalogue_is_filtered_like_ours(open_llm, provider):
    class Ours:
        def search_products(self, query):
            for name in ("Peanut bar", "Fig bar"):
                yield Product(id=name, name=name, variants=[Variant(id=name, price=2)])

        def get_product(self, product_id):
            return None

    provider.script(call("search_products", query="bar"), "Here.")
    reply = say(open_llm(catalog=Ours()), "I'm allergic to peanuts. Any bars?")
    (bar,) = json.loads(reply.tools[0].result)["products"]
    assert (bar["name"], bar["safety_unchecked"]) == ("Fig bar", ["peanuts"])


@pytest.mark.parametrize(
    ("messages", "said", "unsaid"),
    [
        (["推荐一款洗面奶"], "没有找到", "咖啡"),
        (["我喜欢喝茶", "推荐点喝的"], "绿茶", "咖啡"),
        (["My shoe size is 44", "Recommend running shoes"], "sold out in size 44", "comes in"),
        (["Is the navy hoodie available in M?"], "Navy, size: M) is $39 (sold out)", "Grey"),
        (["茉莉绿茶多少钱"], "（200g）：100.80元", "运费"),
    ],
)
def test_the_responder_says_of_the_demo_shop_only_what_is_so(desk, messages, said, unsaid):
    reply = say(desk, *messages).text
    assert (said in reply, unsaid in reply) == (True, False), reply


def test_no_search_embeds_the_catalogue_even_when_the_index_is_lost(desk, monkeypatch):
    add(desk, "mugs.csv", MUGS)
    desk._container.home.index.clear()
    embed, threads = Embedder.documents, set()

    def watched(self, texts):
        threads.add(threading.current_thread().name)
        return embed(self, texts)

    monkeypatch.setattr(Embedder, "documents", watched)
    catalog = desk._container.catalog.get()
    assert [len([*catalog.search_products("mug")]) for _ in range(2)] == [6, 6]
    assert threads == {"regulars-search"}


@pytest.mark.slow
def test_products_are_listed_and_shown(llm):
    add(llm, "mugs.csv", MUGS)
    assert len(json.loads(regulars("products", "list", "--json").stdout)) == 6
    shown = regulars("products", "show", "Mug 0").stdout
    assert ("sold out" in shown, "20.00" in shown) == (True, True)
    assert "no product 'Jug'" in regulars("products", "show", "Jug").stderr
    add(llm, "wax.csv", "Name,Price\nWax,£8 / 50g\nWick,£1\n")
    assert "/ 50g" in regulars("products", "show", "Wax").stdout


COATS = "Name,Colour,Size,Price\nCoat,Tan,S,50\nCoat,Grey,L,90\n"


def test_a_size_that_is_made_in_another_colour_is_not_denied(llm, ask):
    add(llm, "coats.csv", COATS)
    whys = [ask(query=f"coat size {size}", options=["tan"])["left_out"] for size in ("L", "M")]
    assert [why[0]["why"] for why in whys] == [
        "made in size L, but not as asked for",
        "not made in size M",
    ]


@pytest.mark.parametrize("said", ["Size S was too tight.", "想要外套，20号能到吗"])
def test_a_size_that_is_only_spoken_of_filters_nothing(llm, provider, said):
    add(llm, "coats.csv", COATS)
    provider.script(call("search_products", query="coat"), "Here.")
    assert len(json.loads(say(llm, said).tools[0].result)["products"][0]["variants"]) == 2


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("wine", []),
        ("cat biscuits", []),
        ("biscuits without sesame", ["Lemon biscuit"]),
        ("不含芝麻的饼干", ["Lemon biscuit"]),
    ],
)
def test_a_shared_word_does_not_make_a_product_the_one_asked_for(llm, ask, query, names):
    add(llm, "goods.csv", "Name,Price\nWine rack,20\nSesame biscuit,2\nLemon biscuit,2\n")
    assert [product["name"] for product in ask(query=query)["products"]] == names


def test_a_diet_among_the_options_is_checked_as_a_diet(llm, ask):
    add(llm, "a.csv", "Name,Price,Ingredients\nOat biscuit,2,oats\nRich biscuit,2,butter\n")
    found = ask(query="biscuit", options=["vegan"])["products"]
    assert [product["name"] for product in found] == ["Oat biscuit"]


def test_a_newer_file_has_the_product_in_any_letter_case(llm, ask):
    add(llm, "a.csv", "Name,Price\nTin mug,5\n")
    add(llm, "b.csv", "Name,Price\ntin mug,6\n")
    assert [product["price"] for product in ask(query="mug")["products"]] == ["6.00"]


@pytest.mark.parametrize("wish", ["Recommend a coat under $60", "推荐一件60元以内的外套"])
def test_the_responder_keeps_to_a_budget(desk, wish):
    add(desk, "coats.csv", COATS)
    reply = say(desk, wish).text
    assert ("50" in reply, "90" in reply) == (True, False)
