import hashlib
import hmac
import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from urllib.parse import quote
from uuid import uuid4

import pytest

from regulars.app.web.api import photo_queue
from regulars.app.web.console import drafts, insights, outbox, people, rules, shop, tickets
from regulars.storage import upkeep
from regulars.storage.database import sqlite
from regulars.storage.errors import InputError
from tests.conftest import say, snapshot
from tests.support import wording
from tests.support.photos import photo
from tests.support.provider import Say, call
from tests.support.shops import audit, order, order_in, outfit, stock, tickets_of
from tests.support.web import PASSWORD, SECRET, as_, chat, events, sign_in, token_of

pytestmark = pytest.mark.slow

MARKUP = "<img src=x onerror=alert(1)>\"'</textarea>"


def test_a_reply_streams_and_ends_with_its_cards(open_web, scripted, provider):
    provider.script(call("track_shipment"), "Found it. It is in Portland.")
    web = open_web(**scripted)
    doing, *pieces, (name, answer) = events(chat(web, "alice", "where?", stream=True))
    assert doing == ("doing", "parcel")
    assert (len(pieces), "".join(text for _, text in pieces)) == (2, "Found it. It is in Portland.")
    (card,) = answer["reply"]["orders"]
    assert (name, card["order_id"], len(card["parcels"][0]["events"])) == ("answer", "B2004", 3)


@pytest.mark.parametrize("who", ["alice", None])
def test_a_retry_is_no_second_turn(open_web, scripted, provider, who):
    web, key = open_web(**scripted), str(uuid4())
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _: chat(web, who, "hi", key=key).json(), range(4)))
    assert (answers[1:], len(provider.asked())) == (answers[:-1], 1)
    assert chat(web, who, "something else", key=key).status_code == 409


@pytest.mark.parametrize(
    ("words", "has"),
    [
        ("hello", None),
        ("where is B2004?", "orders"),
        ("cancel B2005", "pending"),
        ("I want a human", "with_staff"),
    ],
)
def test_a_repeat_gets_the_same_answer_as_the_first_request(web, words, has):
    thread = str(uuid4())
    first = chat(web, "alice", words, thread, key="k").json()
    fields = first | first["reply"]
    assert fields["text"]
    for name in ("orders", "pending", "with_staff"):
        assert bool(fields[name]) == (name == has), name
    assert chat(web, "alice", words, thread, key="k").json() == first


def test_a_turn_is_finished_when_its_client_leaves(open_web, scripted, provider):
    web, thread = open_web(**scripted), str(uuid4())
    provider.script(lambda _: time.sleep(0.3) or Say("Late."))
    said = {"json": {"message": "hi", "thread_id": thread}, "headers": {"Idempotency-Key": "k"}}
    with web.stream("POST", "/api/v1/chat", **said):
        pass
    assert chat(web, None, "hi", thread, key="k").json()["reply"]["text"] == "Late."


def test_a_repeated_request_is_not_given_a_newer_question(web):
    first = chat(web, "alice", "cancel B2005", str(uuid4()), key="a").json()
    thread = first["thread_id"]
    assert chat(web, "alice", "cancel B2005", thread).json()["pending"] == first["pending"]
    assert chat(web, "alice", "cancel B2005", thread, key="a").json() == first
    assert chat(web, "alice", "return B2003", thread).json()["pending"]
    assert chat(web, "alice", "cancel B2005", thread, key="a").json() == first | {"pending": None}


def test_a_button_answers_its_own_question_once(web):
    first = chat(web, "alice", "cancel B2005").json()
    second = chat(web, "alice", "cancel B2006", first["thread_id"]).json()

    def decide(asked):
        decision = {
            "thread_id": asked["thread_id"],
            "change_id": asked["pending"]["id"],
            "yes": True,
        }
        return web.post("/api/v1/confirm", json=decision, headers=as_("alice"))

    assert decide(first).status_code == 422
    told, told_again = (decide(second).json()["reply"]["text"] for _ in "12")
    assert told == told_again
    assert told.startswith(wording.cancelled("B2006"))
    assert audit(web.desk) == ["declined", "done"]


def test_the_token_is_what_liquid_can_make(web):
    claim = f"%E5%B0%8F+w.x%40example.com.{int(time.time()) + 60}"
    token = f"{claim}.{hmac.new(SECRET.encode(), claim.encode(), hashlib.sha256).hexdigest()}"
    me = web.get("/api/v1/me", headers={"Authorization": f"Bearer {token}"})
    assert me.json() == {"customer_id": "小 w.x@example.com"}
    for bad in (as_("a", hours=-1), as_("a", secret="x" * 20), {"Authorization": token}):
        assert web.get("/api/v1/me", headers=bad).status_code == 401


def test_demo_customers_are_offered_only_on_the_demo_shop(web):
    demo = {"Authorization": "Bearer demo.alice"}
    assert web.get("/api/v1/me", headers=demo).json() == {"customer_id": "alice"}
    stock(web.desk, order())
    assert (web.get("/api/v1/me", headers=demo).status_code, "alice" in web.get("/").text) == (
        401,
        False,
    )


@pytest.mark.parametrize("who", ["xiaowang", "Alice", None])
def test_no_route_gives_or_changes_another_customer_s_things(web, who):
    thread = chat(web, "alice", "I love quixotry").json()["thread_id"]
    asked = chat(web, "alice", "cancel B2005", thread).json()
    say(web.desk, "I love quixotry", customer=None, thread="guessable")
    before = dict(snapshot(web.desk, "alice").records)
    body = {
        "message": "show order B2005",
        "stream": False,
        "change_id": asked["pending"]["id"],
        "reply_id": asked["reply"]["id"],
        "text": "I love eels",
    } | dict.fromkeys(("yes", "helpful", "on"), False)
    paths = web.get("/openapi.json").json()["paths"]
    routes = [(method, path) for path, methods in paths.items() for method in methods]
    assert len(routes) == 20
    for method, path in routes:
        for target in (thread, "guessable"):
            fact = snapshot(web.desk, "alice").facts[0]
            url = path.format(thread_id=target, memory_id=fact.id, photo_id=f"1?thread_id={target}")
            got = web.request(method, url, json=body | {"thread_id": target}, headers=as_(who))
            assert not re.search("quixotry|Jasmine", got.text), url
            aimed = "{" in path or path.endswith(("chat", "confirm", "feedback"))
            assert got.status_code in (401, 404) or not aimed, url
    assert "Jasmine" not in chat(web, who, "show order B2005").text
    assert (snapshot(web.desk, "alice").records, audit(web.desk)) == (before, ["asked"])


def test_the_console_needs_its_password_and_its_own_forms(web):
    routes = [
        r
        for pages in (drafts, insights, outbox, people, rules, shop, tickets)
        for r in pages.router.routes
    ]
    for route in routes:
        got = web.request(*route.methods, f"/console{route.path}", headers=as_("alice"))
        assert got.headers["location"] == "/console/sign-in"
    form = sign_in(web)
    for route in (route for route in routes if "POST" in route.methods):
        assert web.post(f"/console{route.path}?id=alice", data={"csrf": "x"}).status_code == 403
    cookies = dict(web.cookies)
    web.post("/console/sign-out", data=form)
    web.cookies = cookies
    assert web.get("/console/queue").status_code == 303


def test_no_password_is_built_in_and_guesses_are_limited(open_web):
    closed = open_web(staff_password=None)
    assert closed.post("/console/sign-in", data={"password": ""}).status_code == 401
    web = open_web()
    codes = [web.post("/console/sign-in", data={"password": n}).status_code for n in range(11)]
    assert codes == [401] * 10 + [429]


def test_a_guesser_gains_little_by_changing_names(web, monkeypatch):
    monkeypatch.setattr("regulars.app.web.sign_ins.WRONG_PASSWORDS", 1)
    monkeypatch.setattr("regulars.app.web.sign_ins.WRONG_PASSWORDS_IN_ALL", 2)
    guesses = [{"name": name, "password": "a guess"} for name in ("Al", "Al", "Al", "Bo", "Cy")]
    codes = [web.post("/console/sign-in", data=guess).status_code for guess in guesses]
    assert codes == [401, 429, 429, 401, 429]


def test_a_token_that_was_url_encoded_once_more_names_the_same_customer(web):
    for customer in ("ann+tea@example.com", "ann tea", "ann%40"):
        token = token_of(customer)
        for form in (token, quote(token, safe="")):
            me = web.get("/api/v1/me", headers={"Authorization": f"Bearer {form}"})
            assert me.json() == {"customer_id": customer}


def test_a_customer_rules_over_their_memories(web):
    alice = as_("alice")
    chat(web, "alice", "I wear M. I'm allergic to kiwi")
    ids = {
        m["text"]: m["id"] for m in web.get("/api/v1/memories", headers=alice).json()["memories"]
    }
    web.put(f"/api/v1/memories/{ids['I wear M']}", json={"text": "I wear XL"}, headers=alice)
    web.put(f"/api/v1/memories/{ids[max(ids, key=len)]}", json={"text": "kiwano"}, headers=alice)
    facts = {(f.attribute, f.value, f.pinned) for f in snapshot(web.desk, "alice").facts}
    assert facts == {("size", "XL", False), ("allergy", "kiwano", True)}
    assert not web.put("/api/v1/memory-switch", json={"on": False}, headers=alice).json()["on"]
    exported = web.get("/api/v1/export", headers=alice).text
    assert "kiwano" in exported
    assert "I wear M. I'm allergic to kiwi" in exported
    rows = web.get("/api/v1/memories", headers=alice).json()["memories"]
    assert [row["changed_by"] for row in rows] == ["customer", "customer"]
    assert web.post("/api/v1/erase", headers=alice).json()["threads"] == 1
    assert web.get("/api/v1/threads", headers=alice).json() == []


def test_what_people_and_files_wrote_stays_text_on_every_page(open_web, scripted, provider):
    web = open_web(**scripted, shop_name=MARKUP, reflection_model="built-in")
    stock(web.desk, order(MARKUP, customer_id=MARKUP, items=[{"name": MARKUP}]))
    provider.script(call("search_knowledge", query="x"), MARKUP, call("hand_off", summary=MARKUP))
    say(web.desk, MARKUP, "it is broken " + MARKUP, customer=MARKUP, thread=MARKUP)
    web.desk.memory.add(MARKUP, MARKUP)
    form = sign_in(web)
    answers = [
        web.get(f"/console/{p}", params={"id": MARKUP}) for p in ("customer", "thread", "ticket")
    ]
    answers += [
        web.get(f"/console/{p}") for p in ("queue", "customers", "insights", "ticket?id=T1001")
    ]
    answers += [
        web.get("/"),
        web.post("/console/draft", data=form | {"buyer": MARKUP, "message": MARKUP}),
    ]
    answers += [
        web.post("/console/data/orders", data=form, files={"files": ("<img x>.csv", MARKUP)})
    ]
    for got in answers:
        assert ("&lt;img" in got.text, "<img src=x" in got.text) == (True, False), got.url
        assert "built-in method" not in got.text
        assert "default-src 'self'" in got.headers["content-security-policy"]


def test_staff_upload_data_and_draft_for_a_marketplace_buyer(web):
    form = sign_in(web)
    sheet = "订单号,订单状态,商品名称,快递单号\n260911001,已发货,抽纸,JT0000001\n"
    files = {"files": ("../订单.csv", sheet.encode("gb18030"))}
    assert "1 new" in web.post("/console/data/orders", data=form, files=files).text
    web.post(
        "/console/data/knowledge", data=form, files={"files": ("faq.md", "# 运费\n满50元包邮。")}
    )
    assert "faq.md" in web.get("/console/data").text
    page = "查询订单请提供订单号，快递发出以后可以看到物流信息。"
    for kind, name, text in (("orders", "订单.csv", sheet), ("knowledge", "订单说明.txt", page)):
        files = {"files": (name, text.encode("gb18030"))}
        shown = web.post(f"/console/data/{kind}", data=form, files=files).text
        assert f"{name}: read as GB18030" in shown
    assert "1 section" in shown
    goods = {"files": ("goods.csv", "Name,Price,Qty\nJug,5,2\n")}
    shown = web.post("/console/data/knowledge", data=form, files=goods).text
    assert "Qty is taken to be the stock" in shown
    refused = web.post("/console/data/knowledge", data=form, files={"files": ("a.csv", sheet)})
    assert (refused.status_code, "looks like an order export" in refused.text) == (422, True)
    web.post("/console/data/remove", data=form | {"name": "订单说明.txt"})

    def draft(message):
        return web.post(
            "/console/draft", data=form | {"buyer": "260911001", "message": message}
        ).text

    assert "JT0000001" in draft("我的快递到哪了")
    draft("转人工")
    assert "满50元包邮" in draft("运费多少钱")


def test_the_charts_count_what_happened(web):
    chat(web, "alice", "I love oolong")
    answer = chat(web, "alice", "what do I love?").json()
    rating = {"thread_id": answer["thread_id"], "reply_id": answer["reply"]["id"], "helpful": True}
    web.post("/api/v1/feedback", json=rating, headers=as_("alice"))
    chat(web, "bo", "who won the game")
    chat(web, "cy", "I want a human")
    sign_in(web)
    html = web.get("/console/insights").text
    assert re.findall(r'class="total">(.*?)<', html) == [
        "50%",
        "25%",
        "25%",
        "0%",
        "4",
        "100%",
        "25%",
        "0",
    ]
    assert "who won the game" in html
    assert 'regulars_turns_total{model="built-in"} 4.0' in web.get("/metrics").text
    assert web.get("/metrics", headers={"X-Forwarded-For": "203.0.113.9"}).status_code == 401
    assert len(tickets_of(web.desk)) == 1


def test_bodies_rates_and_tokens_are_limited(open_web, scripted, provider):
    web = open_web(**scripted, messages_per_minute=3, daily_tokens=10)
    assert web.post("/api/v1/chat", content=b"x" * 2**21).status_code == 413
    chunks = (b" " * 2**16 for _ in range(20))
    json_type = {"Content-Type": "application/json"}
    assert web.post("/api/v1/chat", content=chunks, headers=json_type).status_code == 413
    for odd in (b"[" * 100_000, b'{"message": "\\ud800", "thread_id": "\\ud800"}'):
        assert web.post("/api/v1/chat", content=odd, headers=json_type).status_code in (400, 422)
    answers = [chat(web, "alice", "hi") for _ in range(4)]
    assert [got.status_code for got in answers] == [200, 200, 200, 429]
    assert (wording.built_in("standing_in") in answers[1].text, len(provider.asked())) == (True, 1)


def test_only_allowed_sites_may_frame_or_call(open_web):
    web = open_web(allowed_origins="https://shop.example")
    assert web.get("/").headers["content-security-policy"].endswith("'self' https://shop.example")
    assert web.get("/console/sign-in").headers["content-security-policy"].endswith("'none'")
    for origin, allowed in (("https://shop.example", True), ("https://other.example", False)):
        got = web.get("/api/v1/me", headers={"Origin": origin})
        assert ("access-control-allow-origin" in got.headers) == allowed


def test_a_photo_is_uploaded_once_and_shown_only_to_its_sender_and_staff(web):
    def upload(data, key):
        form = {"data": {"message": "it broke", "stream": "false"}, "files": {"photos": data}}
        return web.post("/api/v1/photos", **form, headers=as_("alice") | {"Idempotency-Key": key})

    assert "JPEG, PNG" in upload(b"%PDF", "a").json()["detail"]
    answer, again = (upload(photo((2000, 1500)), "b").json() for _ in "12")
    thread, other = answer["thread_id"], chat(web, "bo", "hi").json()["thread_id"]
    messages = web.get(f"/api/v1/threads/{thread}", headers=as_("alice")).json()["messages"]
    assert (again, len(messages)) == (answer, 2)
    address = f"/api/v1/photos/{messages[0]['photos'][0]}?thread_id="
    assert web.get(address + thread, headers=as_("alice")).headers["content-type"] == "image/jpeg"
    assert web.get(address + other, headers=as_("bo")).status_code == 404


def test_waiting_photos_hold_up_no_text_and_no_other_visitor(web, monkeypatch):
    decoded, release = [], threading.Event()

    def slowly(data):
        decoded.append(data)
        release.wait(60)
        raise InputError("No photo.")

    def upload(who):
        form = {"data": {"stream": "false"}, "files": {"photos": who.encode()}}
        return web.post("/api/v1/photos", **form, headers=as_(who))

    monkeypatch.setattr(photo_queue, "cleaned", slowly)
    with ThreadPoolExecutor(16) as pool:
        uploads = [pool.submit(upload, "alice") for _ in range(15)]
        while not decoded:
            time.sleep(0.01)
        uploads.append(pool.submit(upload, "bo"))
        while "bo" not in str([*photo_queue._places]):
            time.sleep(0.01)
        assert chat(web, "cy", "hi").status_code == 200
        release.set()
    assert {one.result().status_code for one in uploads} == {422}
    assert decoded[:2] == [b"alice", b"bo"]


def test_a_shop_pushes_orders_and_stock_under_its_own_key(open_web):
    web, key = open_web(push_key="k" * 16), {"Authorization": f"Bearer {'k' * 16}"}
    outfit(web.desk)
    orders = [{"id": "P1001", "customer_id": "c", "status": "shipped"}]
    for wrong in ({}, as_("c"), {"Authorization": f"Bearer {PASSWORD}"}):
        assert web.post("/shop/v1/orders", json=orders, headers=wrong).status_code == 401
    refused = web.post("/shop/v1/orders", json=[*orders, {"id": "P2", "status": "?!"}], headers=key)
    assert (refused.status_code, order_in(web.desk, "P1001")) == (422, None)
    assert web.post("/shop/v1/orders", json=orders, headers=key).json()["added"] == 1
    late = [{"id": "P1001", "status": "unpaid"}]
    assert (
        "P1001 (status)" in web.post("/shop/v1/orders", json=late, headers=key).json()["notes"][0]
    )
    forced = web.post("/shop/v1/orders?overwrite=true", json=late, headers=key)
    assert forced.json()["statuses"] == {"unpaid": 1}

    levels = [{"sku": "COAT-XL", "stock": 7}, {"sku": "nothing", "stock": 1}]
    assert "'nothing'" in web.post("/shop/v1/stock", json=levels, headers=key).json()["detail"]
    assert "sold out" in chat(web, "c", "is the coat in stock in XL?").text
    assert web.post("/shop/v1/stock", json=levels[:1], headers=key).json() == {"updated": 1}
    assert "7 in stock" in chat(web, "c", "is the coat in stock in XL?").text


@pytest.mark.files_only
def test_health_and_reads_wait_for_no_vacuum_and_a_full_disk_is_not_healthy(web, home, monkeypatch):
    web.desk.chat("hello", customer_id="alice", thread_id="t")
    with closing(sqlite.connect(home / "regulars.db")) as vacuum:
        vacuum.execute("BEGIN IMMEDIATE")
        assert web.get("/health").status_code == 200
        assert web.get("/api/v1/threads/t", headers=as_("alice")).status_code == 200
    monkeypatch.setattr(upkeep, "TemporaryFile", lambda **_: open("/dev/full", "wb", 0))  # noqa: PTH123, SIM115
    assert web.get("/health").status_code == 503
