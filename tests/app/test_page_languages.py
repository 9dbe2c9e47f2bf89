"""The language of the chat page, the widget, the console and the API's cards."""

import re

import pytest
from sqlalchemy.exc import OperationalError

from regulars.app.web.cards import order_card, product_card, written_items
from regulars.app.web.pages import DATA
from regulars.shop.orders.shop import Item
from regulars.text.locales import shipped
from tests.conftest import say
from tests.support.photos import photo
from tests.support.provider import call
from tests.support.web import add_language, as_, chat, sign_in

DUTCH = {"chat.welcome": "Hoe kunnen we helpen?", "widget.label": "Klantenservice"}


def language_of(web, path="/", accepts=""):
    html = web.get(path, headers={"Accept-Language": accepts}).text
    return re.search(r'<html lang="([\w-]+)"', html)[1]


@pytest.fixture
def languages(web):
    add_language(web.desk, "nl", DUTCH)
    return web.desk._container.languages


@pytest.mark.parametrize(
    ("path", "accepts", "expected"),
    [
        ("/", "nl-BE", "nl"),
        ("/", "fi, en;q=0.5, zh-TW;q=0.8", "zh"),
        ("/", "zh;q=0, nl;q=0.1", "nl"),
        ("/", "zh;q=much,,;, nl; Q=0.3, *", "nl"),
        ("/?lang=zh", "nl", "zh"),
        ("/?lang=../%00", "nl", "nl"),
        ("/console/sign-in?lang=nl", "nl, zh;q=0.1", "zh"),
    ],
)
def test_a_page_is_in_the_best_language_on_offer(web, languages, path, accepts, expected):
    assert language_of(web, path, accepts) == expected


@pytest.mark.parametrize(("shop", "console"), [("zh", "zh"), ("nl", "en")])
def test_a_reader_with_no_language_of_ours_gets_the_shop_s(open_web, shop, console):
    web = open_web(language=shop)
    add_language(web.desk, "nl", DUTCH)
    assert (language_of(web, "/", "fi"), language_of(web, "/console/sign-in")) == (shop, console)
    assert language_of(web, "/console/sign-in", "en-GB") == "en"


def test_only_a_reader_s_own_choice_is_kept_and_not_for_the_console(web, languages):
    web.get("/?lang=zh")
    web.get("/?lang=fi")
    web.get("/?embed=1&lang=nl")
    assert (language_of(web, "/", "en"), language_of(web, "/console/sign-in")) == ("zh", "en")


def test_the_pickers_offer_each_language_by_its_own_name(web, languages):
    assert ">Nederlands</a>" in web.get("/").text
    console = web.get("/console/sign-in").text
    assert (">中文</a>" in console, "Nederlands" in console) == (True, False)


def test_a_language_that_is_written_from_the_right_turns_the_page(web):
    add_language(web.desk, "ar", {"chat.send": "إرسال"})
    assert '<html lang="ar" dir="rtl">' in web.get("/?lang=ar").text


def test_a_merchant_s_rewording_shows_at_once_and_as_text(web, languages):
    cached = {"If-None-Match": web.get("/widget.js").headers["ETag"]}
    assert web.get("/widget.js", headers=cached).status_code == 304
    languages.reword("en", {"chat.welcome": "<b>Ahoy</b>", "widget.label": 'Ask "Tea Hut"'})
    assert "<h2>&lt;b&gt;Ahoy&lt;/b&gt;</h2>" in web.get("/").text
    script = web.get("/widget.js", headers=cached)
    assert r'"Ask \"Tea Hut\""' in script.text
    assert script.headers["Cache-Control"] == "no-cache"


def test_the_widget_and_the_console_s_failure_page_need_no_database(web, monkeypatch):
    def refuse():
        raise OperationalError("connect", None, ConnectionError())

    with monkeypatch.context() as patch:
        patch.setattr(web.desk._container.home.database, "connect", refuse)
        script, failed = web.get("/widget.js"), web.get("/console/sign-in?lang=zh")
    assert shipped().text("widget.down") in script.text
    assert (failed.status_code, shipped("zh").text("console.failed") in failed.text) == (503, True)


@pytest.mark.parametrize("has_model", [False, True])
def test_only_what_will_be_understood_is_suggested(open_web, scripted, has_model):
    web = open_web(**(scripted if has_model else {}))
    add_language(web.desk, "nl", DUTCH)
    html = web.get("/?lang=nl").text
    assert f">{shipped().text('chat.try_person')}<" in html
    assert (f">{shipped().text('chat.try_order')}<" in html) == has_model
    assert f">{shipped().text('chat.try_order')}<" in web.get("/?lang=en").text


@pytest.mark.parametrize("route", ["chat", "photos"])
@pytest.mark.parametrize(("code", "expected"), [("zh-CN", "zh"), ("no such code", "en")])
def test_a_message_too_short_to_tell_is_answered_in_the_page_s_language(
    open_web, scripted, provider, route, code, expected
):
    provider.script(call("get_order", order_id="B2004"), "B2004")
    said = {"message": "B2004", "language": code, "stream": False}
    body = {"json": said} if route == "chat" else {"data": said, "files": {"photos": photo()}}
    answer = open_web(**scripted).post(f"/api/v1/{route}", headers=as_("alice"), **body).json()
    assert answer["reply"]["order_cards"][0]["language"] == expected


def test_the_buttons_under_a_question_are_in_its_language(web):
    asked = chat(web, "xiaowang", "取消订单A1005").json()
    again = web.get(f"/api/v1/threads/{asked['thread_id']}", headers=as_("xiaowang")).json()
    assert asked["pending"] == again["pending"]
    assert (asked["pending"]["confirm_label"], asked["pending"]["language"]) == ("确认", "zh")


def test_a_reply_s_cards_are_written_for_its_reader_and_its_orders_stay_data(web):
    reply = chat(web, "xiaowang", "订单A1004到哪了").json()["reply"]
    (order,), (card,) = reply["orders"], reply["order_cards"]
    assert order.keys() == {"order_id", "status", "placed", "items", "total", "parcels"}
    assert re.fullmatch(r"\d+\.00 CNY", order["total"])
    assert (card["status_label"], card["details"][1]) == ("已发货", order["total"][:-7] + "元")
    assert (order["items"][0], card["items"][0]) == (
        "云南日晒咖啡豆 250g ×2",
        shipped("zh").text("item.quantity", count=2, item="云南日晒咖啡豆 250g"),
    )


SAVED_ORDER = {
    "order_id": "70001",
    "status": "shipped",
    "placed": "2026-03-01",
    "items": ["Hoodie [navy] ×2"],
    "total": "89.00 GBP",
    "data_as_of": "2026-03-04 09:30",
    "parcels": [{"number": "P1", "events": [{"at": "2026-03-02 14:05", "text": "Leeds"}]}],
}


def test_an_order_s_card_reads_as_a_reply_does():
    goods = [{"name": "Hoodie", "quantity": 2, "options": {"Color": "navy"}}]
    card = order_card(SAVED_ORDER | {"goods": goods}, shipped())
    assert card.items == ["2 × Hoodie (colour: navy)"]
    assert card.details == [
        "Ordered on March 1, 2026",
        "£89",
        "As of March 4, 2026 at 9:30\u202fAM",
    ]
    assert card.parcels[0].events[0].when == "Mon, Mar 2 at 2:05\u202fPM"


def test_a_card_that_was_saved_without_its_goods_still_shows():
    card = order_card(SAVED_ORDER, shipped("zh"))
    assert (card.items, card.details[0]) == (["Hoodie [navy] ×2"], "2026年3月1日下单")


def test_a_long_order_s_card_counts_the_rest():
    items = [Item(name=f"Tea {number}") for number in range(13)]
    assert written_items(items, shipped())[9:] == ["Tea 9", "3 more items"]


@pytest.mark.parametrize(
    ("price", "code", "expected"),
    [
        ("12–15.50 USD", "en", ["$12–$15.50", "Sold out"]),
        ("3294.00 CNY", "zh", ["3294元", "已售罄"]),
        ("12.00", "en", ["12", "Sold out"]),
    ],
)
def test_a_product_s_card_has_a_short_title_and_a_written_price(price, code, expected):
    title = "Merino hiking socks | warm thick winter walking trekking gift for men and women"
    card = product_card({"name": title, "price": price, "sold_out": True}, shipped(code))
    assert (card.name, card.details) == ("Merino hiking socks…", expected)


def test_a_memory_s_label_is_in_the_page_s_language(web):
    say(web.desk, "I am allergic to peanuts", customer="alice")
    (fact,) = web.desk._container.memory.reader.snapshot("alice").facts
    label = shipped("zh").text(f"attribute.{fact.attribute}") + "："
    listed = web.get("/api/v1/memories", headers=as_("alice") | {"Accept-Language": "zh"})
    assert listed.json()["memories"][0]["label"].startswith(label)
    sign_in(web)
    assert label in web.get("/console/customer?id=alice&lang=zh").text


def test_every_message_that_a_page_names_exists():
    named = set()
    for path in DATA.rglob("*.html"):
        named |= set(re.findall(r"""["']((?:chat|console)\.\w*[a-z])["']""", path.read_text()))
    for path in DATA.rglob("*.js"):
        section = "widget" if path.name == "widget.js" else "chat"
        named |= {f"{section}.{name}" for name in re.findall(r"\bt\.(\w+)", path.read_text())}
    assert len(named) > 200
    assert [key for key in named if not (shipped().has(key) or key.endswith(".html"))] == []
