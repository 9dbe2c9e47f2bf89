"""The staff's console, over HTTP."""

import html
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from pydantic import SecretStr

from regulars.agent.situations import staff_draft
from regulars.shop.caller import Caller
from regulars.shop.knowledge.anonymizing import anonymize_question, personal_parts
from regulars.storage import InputError
from tests.conftest import files_holding, say, snapshot
from tests.support import wording
from tests.support.commands import regulars
from tests.support.provider import call
from tests.support.shops import audit, order_in, tickets_of
from tests.support.web import as_, chat, sign_in

pytestmark = pytest.mark.slow

SEPTEMBER, LATER = 1_789_900_000, 4_000_000_000
SHEET = """order,customer id,status,item,tracking,customer name,email,phone,address
TB9001,kim,paid,Teapot,,Kim Ödegaard,Kim@Example.com,+44 7700 900123,1 Old Lane
TB9002,kim,shipped,Kettle,JT0000002,Kim Ödegaard,,,1 Old Lane
TB9003,,paid,Jug,,,,,2 Old Lane
"""


class Console:
    def __init__(self, web, *credentials):
        self.web, self.form = web, sign_in(web, *credentials)

    def get(self, path, **query):
        return html.unescape(self.web.get(f"/console/{path}", params=query or None).text)

    def post(self, path, files=None, **fields):
        data = self.form | fields
        return self.web.post(f"/console/{path}", data=data, files=files, follow_redirects=True)

    def act(self, action="reply", **fields):
        return self.post("ticket?id=T1001", action=action, **fields)

    def upload(self, sheet=SHEET, **fields):
        return self.post("data/orders", {"files": ("orders.csv", sheet)}, **fields)

    def listed(self, path="queue", **query):
        return re.findall(r'class="line"><strong>(.*?)<', self.get(path, **query))

    def draft(self, buyer, message, key="k"):
        page = self.post("draft", buyer=buyer, message=message, key=key).text
        return html.unescape(re.search(r'id="reply".*?>(.*?)</textarea', page, re.DOTALL)[1])


@pytest.fixture
def staff(web):
    return Console(web)


def read(web, who, thread):
    return web.get(f"/api/v1/threads/{thread}", headers=as_(who)).json()["messages"]


def unread(web, who):
    return web.get("/api/v1/me", headers=as_(who)).json().get("unread", [])


def requested(web):
    return web.desk._container.changes.proposals.on()[-1].id


def test_accounts_have_roles_and_what_they_do_is_recorded(web, home):
    accounts = web.desk._container.staff_accounts
    accounts.add("Mei Lin", "a long password")
    chat(web, "alice", "I love tea. The item arrived broken")
    wrong = {"name": "Mei Lin", "password": "open sesame"}
    assert web.post("/console/sign-in", data=wrong).status_code == 401
    mei = Console(web, "mei  LIN", "a long password")
    assert "Mei Lin ·" in mei.act(text="Sorry.").text
    mei.post("customer?id=alice", action="forget", memory=snapshot(web.desk, "alice").facts[0].id)
    refused = (mei.post("erase?id=alice", again="alice"), mei.upload(), mei.post("rules"))
    assert [got.status_code for got in refused] == [403] * 3
    accounts.add("Mei Lin", "another password")
    assert web.get("/console/queue").status_code == 303

    owner = Console(web)
    owner.post("erase?id=alice", again="alice")
    record = owner.get("activity")
    for done in ("Mei Lin replied", "Mei Lin deleted a memory", "Owner erased a customer"):
        assert done in record
    assert "alice" not in record
    assert files_holding(home, "another password") == []


def signs_in(web, password, name=""):
    given = {"name": name, "password": password}
    return web.post("/console/sign-in", data=given).status_code == 303


def test_the_shared_password_s_account_follows_the_setting_at_each_start(open_web):
    first = open_web(staff_password="the first password")
    accounts = first.desk._container.staff_accounts
    assert 'name="name"' not in first.get("/console/sign-in").text
    accounts.add("Mei", "a long password")
    assert signs_in(first, "the first password")

    open_web(staff_password="the first password")
    assert first.get("/console/queue").status_code == 200

    changed = open_web(staff_password="the second password")
    assert first.get("/console/queue").status_code == 303
    assert not signs_in(first, "the first password")
    assert signs_in(changed, "the second password", "Owner")
    assert [(one.name, one.role) for one in accounts.all()] == [
        ("Mei", "staff"),
        ("owner", "owner"),
    ]

    unset = open_web(staff_password=None)
    assert changed.get("/console/queue").status_code == 303
    assert not signs_in(unset, "the second password")
    assert not signs_in(unset, "a long password")
    assert signs_in(unset, "a long password", "Mei")


def test_servers_that_start_together_agree_on_the_shared_account(desk):
    accounts = desk._container.staff_accounts

    def start(password):
        accounts.seed_owner(SecretStr(password))
        return accounts.get("owner")

    for password in ("the first password", "the second password"):
        with ThreadPoolExecutor(3) as pool:
            seen = set(pool.map(start, [password] * 3))
        assert seen == {accounts.authenticate("owner", password)}


def test_only_the_setting_changes_the_shared_account(web):
    accounts = web.desk._container.staff_accounts
    with pytest.raises(InputError, match="REGULARS_STAFF_PASSWORD"):
        accounts.add("Owner", "a long password")
    with pytest.raises(InputError, match="REGULARS_STAFF_PASSWORD"):
        accounts.remove("owner")


def test_metrics_take_the_shared_password_through_a_proxy(web):
    def status(password):
        headers = {"X-Forwarded-For": "203.0.113.9", "Authorization": f"Bearer {password}"}
        return web.get("/metrics", headers=headers).status_code

    assert (status("open sesame"), status("open barley")) == (200, 401)


def test_the_command_line_lists_and_removes_staff_and_erases_no_near_miss(desk):
    desk._container.staff_accounts.add("小林", "a long password", "owner")
    assert re.search("小林 +owner", regulars("staff", "list").stdout)
    assert regulars("staff", "remove", "小林").returncode == 0
    assert "Nobody is called" in regulars("staff", "remove", "小林").stderr
    near_miss = regulars("erase", "Alice", "--yes")
    assert (near_miss.returncode, "there is 'alice'" in near_miss.stderr) == (1, True)


def test_the_inbox_pages_filters_and_searches(web, staff):
    tickets = web.desk._container.tickets
    for n in range(60):
        tickets.open(Caller(f"c{n}", f"t{n}"), "question", f"About Löffel no. {n}x", None)
    assert [len(staff.listed(page=n)) for n in (1, 2)] == [50, 10]
    assert staff.listed(q="LÖFFEL 57x") == ["T1058"]
    staff.act("assign", assignee="owner")
    staff.act("remark", remark="Rang the depot")
    assert staff.listed(view="mine") == staff.listed(q="depot") == ["T1001"]
    staff.act(text="On it.")
    assert staff.listed(view="to_answer")[0] == "T1002"
    staff.act("close")
    assert (staff.listed(view="closed"), staff.listed(category="request")) == (["T1001"], [])
    staff.act("reopen")
    assert staff.listed(view="closed") == []
    tag = {"If-None-Match": web.get("/console/queue").headers["etag"]}
    assert web.get("/console/queue", headers=tag).status_code == 304


def test_an_internal_note_reaches_neither_the_model_nor_a_backup_after_erasure(
    open_web, scripted, provider, home
):
    web = open_web(**scripted)
    provider.script(call("create_ticket", summary="Leak"), "Noted.", call("get_ticket"), "Open.")
    chat(web, "alice", "it leaks")
    Console(web).act("remark", remark="quixotic customer")
    chat(web, "alice", "any news?")
    assert "quixotic" not in str(provider.asked())
    web.desk.erase("alice")
    assert tickets_of(web.desk) == []
    assert web.desk._container.tickets.get("T1001").remarks == []


def test_a_hand_off_s_summary_begins_where_the_matter_did(web):
    asides = [f"do you ship to zone {name}?" for name in "ABCDEFGH"]
    say(web.desk, "is order B2003 under warranty?", *asides, "a person please", customer="alice")
    assert "B2003 under warranty" in tickets_of(web.desk)[0].notes[0]


def test_a_request_that_is_done_changes_the_order_until_a_newer_export(web, staff):
    staff.upload(saved_at=SEPTEMBER)
    thread = say(web.desk, "cancel TB9001", "yes", customer="kim").thread_id
    assert "Cancel the order" in staff.get("ticket", id="T1001")
    assert staff.act("close").status_code == 422
    for _ in "12":
        assert staff.act(granted=requested(web)).status_code == 200
    assert staff.act(denied=requested(web)).status_code == 422
    told = [m["text"] for m in read(web, "kim", thread) if m["ticket"]]
    assert [wording.cancelled("TB9001") in text for text in told] == [True]
    assert (audit(web.desk), tickets_of(web.desk)) == (["done"], [])
    assert "was cancelled" in say(web.desk, "show order TB9001", customer="kim").text

    staff.upload(saved_at=SEPTEMBER + 60)
    assert order_in(web.desk, "TB9001").status == "cancelled"
    page = staff.upload(SHEET.replace("kim,paid", "kim,shipped"), saved_at=LATER).text
    assert (order_in(web.desk, "TB9001").status, "staff marked done" in page) == ("shipped", True)
    assert order_in(web.desk, "TB9001").refunds == ()


def test_a_declined_request_changes_nothing_and_says_why(web, staff):
    staff.upload()
    thread = say(web.desk, "取消订单TB9001", "确认", customer="kim").thread_id
    staff.act(denied=requested(web), text="已经打包了。")
    why, decision = (message["text"] for message in read(web, "kim", thread)[-2:])
    denied = wording.outcome("cancel", "denied", "TB9001", "zh", ticket="T1001")
    assert (why, denied in decision) == ("已经打包了。", True)
    assert order_in(web.desk, "TB9001").status == "paid"
    assert "未能通过审核" in say(web.desk, "查一下订单TB9001", customer="kim").text


def test_only_the_last_of_two_addresses_is_decided(web, staff):
    staff.upload()
    for street in ("5 First Road, Leeds", "6 Second Road, Leeds"):
        say(web.desk, f"change the address of TB9001 to {street}", "yes", customer="kim")
    assert staff.get("ticket", id="T1001").count('name="granted"') == 1
    staff.act(granted=requested(web))
    staff.upload(saved_at=SEPTEMBER)
    assert order_in(web.desk, "TB9001").address == "6 Second Road, Leeds"


def test_a_ticket_follows_its_customer_and_takes_their_answer(web, staff):
    first = chat(web, "alice", "the item arrived broken").json()["thread_id"]
    latest = chat(web, "alice", "hello").json()["thread_id"]
    staff.act(text="Please tell us which colour it is.")
    assert unread(web, "alice") == [latest]
    assert (read(web, "alice", latest)[-1]["ticket"], unread(web, "alice")) == ("T1001", [])
    answer = chat(web, "alice", "the black one", latest).json()
    assert wording.notice("answers_staff", ticket="T1001") in answer["reply"]["text"]
    assert "the black one" in tickets_of(web.desk)[0].notes[-1]
    assert staff.listed(view="to_answer") == ["T1001"]
    assert "B2004" in chat(web, "alice", "where is my order?", latest).json()["reply"]["text"]

    for thread in (first, latest):
        web.delete(f"/api/v1/threads/{thread}", headers=as_("alice"))
    staff.act(text="A black one is on its way.")
    (heading,) = web.get("/api/v1/threads", headers=as_("alice")).json()
    assert (heading["title"], heading["unread"]) == ("A black one is on its way.", True)


@pytest.mark.parametrize(("action", "told"), [("release", "here to help"), ("close", "closed")])
def test_a_question_left_waiting_is_answered_when_staff_leave(web, staff, action, told):
    said = ("a person please", "where is my order?", "anyone there?")
    thread = say(web.desk, *said, customer="alice").thread_id
    for _ in "12":
        staff.act(action)
    web.desk.memory.flush()
    *_, nudge, notice, answer = (message["text"] for message in read(web, "alice", thread))
    assert (nudge, told in notice, "B2004" in answer) == (said[-1], True, True)


def test_a_reply_is_sent_once_and_never_masked_unawares(web, staff):
    thread = chat(web, "alice", "the item arrived broken").json()["thread_id"]
    refused = staff.act("close", text="Use 4417 1234 5678 9113")
    assert (refused.status_code, "4417 1234" in refused.text) == (422, True)
    for _ in "12":
        staff.act(text="Your voucher code is 4417 1234 5678 9113")
    sent = [m["text"] for m in read(web, "alice", thread) if m["role"] == "staff"]
    assert sent == ["Your voucher code is 4417 1234 5678 9113"]


@pytest.mark.parametrize(
    ("words", "found"),
    [
        ("KIM", "kim"),
        ("ödegaard", "kim"),
        ("kim@example.COM", "kim"),
        ("07700 900123", "kim"),
        ("#tb9002", "kim"),
        ("moss", "u17"),
    ],
)
def test_a_customer_is_found_by_whatever_staff_have(web, staff, words, found):
    staff.upload()
    for message in ("My name is Ada Moss", "hi"):
        chat(web, "u17", message)
    assert staff.listed("customers") == ["u17", "kim"]
    assert staff.listed("customers", q=words) == [found]


def test_no_customer_is_invented_or_erased_by_a_near_miss(web, staff):
    chat(web, "alice", "I love tea")
    assert web.get("/console/customer?id=Alice").status_code == 404
    assert staff.post("erase?id=Alice", again="Alice").status_code == 404
    assert staff.listed("customer", id="Alice") == ["alice"]


def test_a_draft_is_about_the_named_order_and_fit_for_a_marketplace(web, staff):
    staff.upload()
    staff.post("data/knowledge", {"files": ("faq.md", "# 运费\n满50元包邮。")})
    assert "TB9002" in staff.draft("TB9002", "我的快递到哪了")
    for message in ("我的快递到哪了", "它到哪了"):
        assert re.findall(r"TB\d+", staff.draft("tb9001", message)) == ["TB9001"]
    turns = len(snapshot(web.desk, "kim").turns)
    staff.draft("tb9001", "它到哪了")
    assert len(snapshot(web.desk, "kim").turns) == turns
    assert "满50元包邮" in staff.draft("", "运费多少钱")
    for buyer, message in [("TB9003", "取消订单"), ("", "快递到哪了"), ("kim", "转人工")]:
        assert not re.search("登录|在这里|手机号", staff.draft(buyer, message))


def test_a_draft_in_a_ticket_looks_things_up_and_does_nothing(open_web, scripted, provider):
    web = open_web(**scripted)
    provider.script(call("hand_off", summary="Wants B2005 gone"))
    say(web.desk, "get rid of B2005", customer="alice")
    before = dict(snapshot(web.desk, "alice").records)
    provider.script(call("cancel_order", order_id="B2005"), "It has not shipped, so we can.")
    page = Console(web).act("suggest", text="Hello Alice,").text
    assert "Hello Alice,\n\nIt has not shipped, so we can." in page
    assert wording.instruction(staff_draft._ON_A_TICKET, ticket="T1001") in provider.prompt()
    assert (audit(web.desk), snapshot(web.desk, "alice").records) == ([], before)


def test_the_rules_are_edited_and_a_refusal_keeps_the_text(web, staff):
    web.get("/console/rules?lang=zh")
    refused = staff.post("rules", text="hours:\n  funday: 09:00-18:00")
    assert ("不是星期" in refused.text, "funday: 09" in refused.text) == (True, True)
    assert staff.post("rules", text="hours:\n  daily: 09:00-18:00", seen="old").status_code == 422
    assert "规则已生效" in staff.post("rules", text="hours:\n  daily: 09:00-18:00").text
    assert web.desk._container.rulebook.current().hours
    assert "Cotton hoodie" in staff.get("products", q="hoodie")


def test_the_products_page_shows_a_variant_s_own_text(staff):
    staff.post("data/knowledge", {"files": ("wax.csv", "Name,Price\nWax,£8 / 50g\nWick,£1\n")})
    assert "£8 / 50g" in staff.get("products")


def test_an_upload_with_no_date_counts_as_of_its_newest_order(web, staff):
    page = staff.upload("order,status,date\nK1001,paid,2026-09-14 10:00\n").text
    assert order_in(web.desk, "K1001").as_of.month == 9
    assert 'href="/console/data?lang=zh"' in page


def test_an_answer_typed_in_place_is_knowledge_at_once(open_web):
    web = open_web(embeddings="local")
    staff = Console(web)
    chat(web, "alice", "Can I bring my dog to your showroom? My email is alice@example.com")
    chat(web, "bo", "can I bring my dog to the showroom")
    chat(web, "cy", "who won the game")
    page = staff.get("insights")
    groups = page.split('class="lesson"')[1:]
    assert (len(groups), "×2" in groups[0]) == (2, True)
    assert "alice@" not in re.search(r'name="questions".*?</textarea', groups[0], re.DOTALL)[0]

    lesson = {"replies": re.findall(r'name="replies" value="(\w+)"', groups[0])}
    lesson |= {"questions": "Can I bring my dog?", "answer": "Dogs are welcome. Keep a lead on."}
    assert staff.post("answers", **lesson | {"answer": "Yes, Alice."}).status_code == 422
    assert staff.post("answers", **lesson).text.count('class="lesson"') == 1
    assert "Dogs are welcome" in say(web.desk, "can I bring my dog?").text
    assert web.desk._container.serves_demo()

    Path("taught.jsonl").write_text(staff.get("scenarios.jsonl"))
    ran = regulars("eval", "taught.jsonl", "--shop")
    assert (ran.returncode, "1/1" in ran.stdout) == (0, True)


@pytest.mark.parametrize("how", ["forget", "erase"])
def test_insights_list_what_was_held_back_until_it_is_forgotten(
    open_web, scripted, provider, home, how
):
    web = open_web(**scripted, reflection_model="built-in")
    staff = Console(web)
    chat(web, "alice", "I love jasmine tea")
    provider.script("<b>Wrapping</b> your jasmine costs $3.75.", "I do not know the price.")
    provider.script("OK", "Hm?", kind="verdict")
    chat(web, "alice", "Do you wrap gifts?")
    page = web.get("/console/insights").text
    assert "<del>&lt;b&gt;Wrapping&lt;/b&gt; your jasmine costs $3.75.</del>" in page
    assert "Do you wrap gifts?" in page
    assert re.findall(r": (\d)\.", re.search('id="checks".*', page)[0]) == ["1", "1"]
    assert files_holding(home, "Wrapping") == []

    if how == "erase":
        web.desk.erase("alice")
    else:
        assert web.desk.memory.forget("alice", "jasmine tea")
    assert "Wrapping" not in staff.get("insights") + repr(snapshot(web.desk, "alice"))


def test_a_closed_ticket_becomes_a_proposal_with_nothing_personal(open_web, scripted, provider):
    web = open_web(**scripted)
    staff = Console(web)
    provider.script(call("create_ticket", summary="Is B2003's lid sold alone? alice@example.com"))
    chat(web, "alice", "lid?")
    web.desk.memory.flush()
    entry = '{"question": "Are lids sold alone?", "answer": "Yes, Alice, lids cost $4."}'
    provider.script(entry, kind="faq")
    staff.act("close", text="Yes Alice, the lid for B2003 is $4.")
    web.desk.memory.flush()
    assert not re.search("(?i)alice|B2003", provider.prompt("faq"))
    assert "Yes, …, lids cost $4." in staff.get("insights")
    assert web.desk.web.faq_training.taught.all() == []
    staff.post("answers", ticket="T1001", questions="Are lids sold alone?", answer="Yes, for $4.")
    assert 'id="proposals"' not in staff.get("insights")


def test_insights_tell_four_endings_apart_and_outlast_an_erasure(web, staff):
    say(web.desk, "where is my order?", "thanks", customer="alice")
    say(web.desk, "cancel B2005", "no", customer="alice")
    say(web.desk, "cancel B2005", customer="alice")
    say(web.desk, "hello", customer="alice")
    say(web.desk, "do you have a physical shop?", customer="alice")
    answer = chat(web, "alice", "what is your return policy?").json()
    rating = {"thread_id": answer["thread_id"], "reply_id": answer["reply"]["id"], "helpful": False}
    web.post("/api/v1/feedback", json=rating, headers=as_("alice"))
    say(web.desk, "a person please", customer="alice")
    for _ in "12":
        assert re.findall(r"(\d+) conversations?<", staff.get("insights")) == ["2", "2", "1", "2"]
        web.desk.erase("alice")


@pytest.mark.parametrize("has_a_ticket", [False, True])
def test_what_a_guest_proved_expires(open_web, clock, has_a_ticket):
    web = open_web(timed=True)
    thread = chat(web, None, "order B2004, alice@example.com").json()["thread_id"]
    if has_a_ticket:
        chat(web, None, "the item arrived broken", thread)
        Console(web).act(text="We will replace it.")
    clock.skip(minutes=61)
    left = web.get(f"/api/v1/threads/{thread}").json().get("messages", [])
    assert [message["text"] for message in left] == ["We will replace it."] * has_a_ticket
    assert (
        wording.built_in_error("guest")
        in chat(web, None, "show order B2004", thread).json()["reply"]["text"]
    )
    if has_a_ticket:
        assert "arrived broken" in tickets_of(web.desk)[0].remarks[0]["text"]


@pytest.mark.parametrize(
    ("said", "kept"),
    [
        ("I'm Nora Quist, tel 415 555 0142. Can I pay with Klarna?", "Can I pay with Klarna?"),
        ("我微信 lilei_8899，能分期吗", "能分期吗"),
        ("Does the 1000 ml jug cost 12.50?", "Does the 1000 ml jug cost 12.50?"),
    ],
)
def test_a_question_is_offered_without_who_asked_it(said, kept):
    assert anonymize_question(said, []) == kept


@pytest.mark.parametrize(
    ("answer", "is_personal"),
    [
        ("We rang 4155550142.", True),
        ("李先生您好", True),
        ("Yes, Nora.", True),
        ("Ring us on 020 7946 0000, or mail help@shop.example.", False),
    ],
)
def test_an_answer_may_have_the_shop_s_contacts_and_not_the_customer_s(answer, is_personal):
    known = ["Nora Quist", "+1 415-555-0142"]
    assert bool(personal_parts(answer, known, of_the_shop=True)) == is_personal


def test_what_a_guest_wrote_to_staff_outlasts_their_conversation(web):
    thread = chat(web, None, "I need a human").json()["thread_id"]
    chat(web, None, "The stove leaks. Ring 503-555-0177", thread)
    web.delete(f"/api/v1/threads/{thread}")
    assert "503-555-0177" in tickets_of(web.desk)[0].remarks[0]["text"]


def test_a_yes_in_a_draft_for_one_order_confirms_nothing_on_another(web, staff):
    staff.upload()
    staff.draft("TB9001", "取消订单")
    staff.draft("TB9002", "好的")
    assert audit(web.desk) == ["asked"]
    assert "TB9002" in staff.draft("kim ödegaard", "where is my parcel?")
    assert "<b>TB9003" in staff.get("customers", q="tb9003")


@pytest.mark.parametrize(
    ("is_closed", "reply", "said", "on_the_ticket"),
    [
        (True, "Did the pole arrive?", ["No it never came"], 1),
        (False, "I can give you 15% off.", ["yes"], 1),
        (False, "Which one is it?", ["Green", "and it is the large one"], 2),
        (False, "Sent. Is there anything else I can help with?", ["Please cancel my order"], 0),
    ],
)
def test_what_answers_staff_reaches_them(web, staff, is_closed, reply, said, on_the_ticket):
    thread = chat(web, "alice", "the item arrived broken").json()["thread_id"]
    if is_closed:
        staff.act("close")
    staff.act(text=reply)
    say(web.desk, *said, customer="alice", thread=thread)
    assert len(tickets_of(web.desk)[0].notes) == 1 + on_the_ticket


def test_a_customer_can_ask_what_was_decided(web, staff):
    staff.upload(saved_at=SEPTEMBER)
    say(web.desk, "cancel TB9001", "yes", customer="kim")
    staff.act(denied=requested(web))
    for question in (
        "What happened with ticket T1001?",
        "Did the cancellation of TB9001 go through?",
    ):
        assert "couldn't approve" in say(web.desk, question, customer="kim").text


def test_staff_s_answer_replaces_a_file_s_to_the_same_question(web, staff):
    faq = "question,answer\nHow long does shipping take?,Three days.\n"
    staff.post("data/knowledge", {"files": ("faq.csv", faq)})
    staff.post("answers", questions="How long does shipping take?", answer="Ten days.")
    text = say(web.desk, "How long does shipping take?").text
    assert ("Ten days" in text, "Three days" in text) == (True, False)
