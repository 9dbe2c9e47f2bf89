"""What a model is given when it searches pages and products, with the real embedder."""

import json

import pytest
from sqlalchemy import select, update

from regulars.llm.tool_results import result_text
from regulars.shop.search.segments import SearchEntry, Segment
from regulars.storage.database.tables import segments
from regulars.storage.ids import owner_of
from regulars.text.tokens import count_tokens
from tests.conftest import say
from tests.support.knowledge import add
from tests.support.provider import call

OFFERS = """# This month's promotions
## Bundles
Any three candles cost 25.00.
## Students
Show your card for a tenth off.
## Refer a friend
You each get a voucher for 5.00.
## Birthdays
Members get a matchbox in their month.
## Early birds
Before nine, wicks are half price.
## Old jars
Bring back five for a tealight.
## Teachers
A snuffer comes free in September.
"""
POLICIES = "# Help\n" + "".join(
    f"## {topic}\nWrite to us about {topic.lower()}, and we answer within {n + 2} days.\n"
    for n, topic in enumerate(["Refunds", "Delivery", "Wholesale", "Invoices", "Privacy", "Jobs"])
)
FILLER = "".join(f"Shade {n} is poured by hand and rests for {n} nights. " for n in range(1, 170))
GUIDE = "To fit it, drill two holes 60 mm apart and hang the bracket."
GIFT = "A brass snuffer is included at no charge."
GOODS = (
    "Name,Price,Description\n"
    f"Wall lantern,80,A lantern for porches. {FILLER[:4000]}{GUIDE.replace(',', '')} "
    f"{FILLER[4000:6000]} {GIFT} {FILLER[6000:]}\n"
    "Vacuum flask,20,Double steel walls hold the heat for twelve hours.\n"
    "Wool blanket,60,Made of lambswool.\n"
    "Door mat,15,Coir on rubber.\n"
)


@pytest.fixture
def shop(open_llm):
    desk = open_llm(embeddings=None)
    for name, text in (("offers.md", OFFERS), ("help.md", POLICIES), ("goods.csv", GOODS)):
        add(desk, name, text)
    return desk


@pytest.fixture
def ask(shop, provider):
    def ask_(tool, message="Please look.", **arguments):
        provider.script(call(tool, **arguments), "Here.")
        return json.loads(say(shop, message).tools[0].result)

    return ask_


def test_a_short_page_is_given_whole(ask):
    found = ask("search_knowledge", query="promotions")
    given = [*found["passages"], *found["on_the_same_pages"]]
    assert len([passage for passage in given if passage["source"] == "offers.md"]) == 7


def test_a_long_page_gives_what_is_under_the_heading_and_no_more(shop, ask):
    steps = "".join(f"### Step {n}\nTurn it {n} times.\n" for n in range(1, 8))
    add(shop, "manual.md", f"# Manual\n## Changing the wick\n{steps}## History\n{FILLER}")
    found = ask("search_knowledge", query="changing the wick")
    given = [passage["title"] for passage in (*found["passages"], *found["on_the_same_pages"])]
    assert sum("Step" in title for title in given) == 7
    assert not any("History" in title for title in given[5:])


def test_the_closest_passages_are_given_though_none_is_likely(shop, ask):
    question = "we are a hotel and would want a few hundred"
    assert shop._container.knowledge.pages.find(question).answers == []
    found = ask("search_knowledge", query=question)
    assert "Help > Wholesale" in [passage["title"] for passage in found["passages"]]
    assert "may not answer" in found["detail"]


@pytest.mark.parametrize(
    ("arguments", "wanted"),
    [
        ({"question": "how to mount it on a wall"}, "60 mm apart"),
        ({"question": "free gift"}, GIFT),
        ({"message": "Is the snuffer included?"}, GIFT),
    ],
)
def test_any_part_of_a_long_description_can_be_reached(ask, arguments, wanted):
    found = ask("get_product", product="Wall lantern", **arguments)
    assert found["about"].startswith("A lantern for porches.")
    assert wanted in found["about"]
    assert "question" in found["about_is_cut"]
    assert count_tokens(result_text(**found)) <= 2000


def test_a_description_that_fits_is_whole(shop, ask):
    add(shop, "more.csv", f"Name,Price,Description\nTaper,2,{FILLER[:3000]}")
    found = ask("get_product", product="Taper")
    assert (found["about"], "about_is_cut" in found) == (FILLER[:3000].strip(), False)


def test_a_search_finds_a_word_deep_in_a_description_and_shows_its_place(ask):
    (found,) = ask("search_products", query="brass snuffer")["products"]
    assert (found["name"], GIFT in found["about"]) == ("Wall lantern", True)


def test_a_need_in_other_words_gives_the_closest_products_apart_from_matches(ask):
    found = ask("search_products", query="keep soup warm on a hike")
    assert found["products"] == []
    assert "Vacuum flask" in [product["name"] for product in found["closest"]]
    assert "closest" not in ask("search_products", query="door mat")


def test_the_closest_products_suit_the_customer_too(shop, ask):
    assert "Wool blanket" in json.dumps(ask("search_products", query="cosy for the sofa"))
    shop.memory.add("c", "I am allergic to wool")
    assert "Wool blanket" not in json.dumps(ask("search_products", query="cosy for the sofa"))


def test_what_an_earlier_version_indexed_is_indexed_anew_in_its_order(shop, open_llm):
    def stored(desk):
        with desk._container.home.database.connect() as connection:
            rows = connection.execute(select(segments).order_by(segments.c.origin))
            return [(row.origin, Segment.unpacked(row.arrays).keys, row.texts) for row in rows]

    current = stored(shop)
    with shop._container.home.database.begin() as connection:
        for number, (origin, keys, _) in enumerate(current):
            old = Segment.of([SearchEntry(key.decode(), ["old"], ["old"]) for key in keys])
            columns = {"stamp": f"{number:032x}", "arrays": old.packed(), "texts": ["old"]}
            connection.execute(update(segments).where(segments.c.origin == origin).values(columns))
    shop.close()

    desk = open_llm(embeddings=None)
    knowledge = desk._container.knowledge
    knowledge.pages.index.embed()
    knowledge.products.index.embed()
    assert knowledge.pages.find("refunds").answers[0].title == "Help > Refunds"
    assert [product.name for product in knowledge.products.search_products("brass snuffer")] == [
        "Wall lantern"
    ]
    assert [(o, [*k], t) for o, k, t in stored(desk)] == [(o, [*k], t) for o, k, t in current]


def test_a_product_is_got_by_part_of_its_name_if_that_fits_only_one(shop, ask):
    assert ask("get_product", product="the lantern")["name"] == "Wall lantern"
    add(shop, "more.csv", "Name,Price,Status\nPaper lantern,2,active\nTin lantern,3,draft")
    assert sorted(ask("get_product", product="lantern")["names"]) == [
        "Paper lantern",
        "Wall lantern",
    ]


@pytest.mark.parametrize(
    ("reply", "sources"),
    [
        ("Laut „This month's promotions“ gibt es Rabatt.", ["offers.md"]),
        ("Drei Kerzen kosten 25.00.", ["offers.md"]),
        ("Dazu habe ich leider nichts.", []),
    ],
)
def test_a_reply_s_source_is_known_by_its_title_or_a_figure(shop, provider, reply, sources):
    provider.script(call("search_knowledge", query="Kerzen Rabatt"), reply)
    say(shop, "Gibt es Rabatt auf Kerzen?", thread="t")
    trace = shop._container.memory.reader.snapshot(owner_of("c", "t")).transcript("t")[-1].trace
    assert (trace["sources"], trace["unanswered"]) == (sources, not sources)


@pytest.mark.parametrize(
    ("label", "has_wool"),
    [
        ("Warm like wool. 100% polyester.", False),
        ("仿羊毛面料。100%聚酯纤维。", False),
        ("Warm like wool.", True),
        ("Warm like wool. 60% polyester.", True),
        ("100% polyester with a wool collar.", True),
        ("Feels like cashmere. 100% wool.", True),
    ],
)
def test_a_likeness_is_no_ingredient_beside_a_whole_composition(shop, ask, label, has_wool):
    add(shop, "more.csv", f"Name,Price,Description\nTrail fleece,30,{label}")
    found = ask("search_products", query="trail fleece", avoid=["wool"])
    assert (found["products"] == []) == has_wool
