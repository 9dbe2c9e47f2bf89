"""The responder in a language that it cannot read, and its wording in those that it can."""

import re

import pytest

from regulars.graphs.turns import Incoming
from regulars.shop.caller import DraftRequest
from regulars.text.locales.checks import customer_sections, source_texts
from regulars.text.locales.language import PLACEHOLDER
from tests.conftest import say
from tests.support import wording
from tests.support.provider import Fail, call, reports
from tests.support.shops import coats, order, outfit, set_rules, stock, tickets_of

WISH = "Können Sie mir bitte sagen, wo meine Bestellung gerade ist?"
MORE = "Ich brauche das Paket unbedingt noch vor dem Wochenende."
TYPED = {
    "answer.confirm": "ja",
    "answer.decline": "nein",
    "answer.memory_on": "Gedächtnis einschalten",
    "answer.memory_off": "Gedächtnis ausschalten",
    "answer.forget_everything": "alles vergessen",
    "chat.try_person": "Ich möchte mit einem Menschen sprechen",
}


def with_german(desk):
    """Reword German so that each message that it must have is shown as its key in brackets."""
    texts = {
        key: " ".join([f"[{key}]", *(f"{{{name}}}" for name in PLACEHOLDER.findall(text))])
        for key, text in source_texts("de", customer_sections()).items()
    }
    desk._container.languages.reword("de", texts | TYPED)
    return desk


def keys(reply):
    """The messages of a reply, other than the notice about memory."""
    text = reply.text.partition("[notice.remembers]")[0]
    assert not re.search(r"\b(we|the|you|our)\b", text, re.IGNORECASE), text
    return re.findall(r"\[([\w.]+)\]", text)


def on_a_german_page(desk, text):
    desk._container.turns.take_once(Incoming(text, "alice", "t", language_hint="de"))
    return desk._container.memory.reader.transcript("alice", "t")[-1]


@pytest.fixture
def german(open_desk):
    return with_german(open_desk(embeddings="none"))


OFFER = ["notice.cannot_help", "notice.shall_we_pass_on"]


def test_it_guesses_nothing_and_offers_staff_in_their_language(desk):
    reply = say(with_german(desk), WISH, customer="alice")
    assert (keys(reply), reply.tools, tickets_of(desk)) == (OFFER, (), [])


@pytest.mark.parametrize("answer", ["Ja!", "ok"])
def test_a_yes_opens_a_ticket_with_all_that_went_unanswered(german, answer):
    reply = say(german, WISH, MORE, answer)
    assert (keys(reply), "T1001" in reply.text) == (["notice.passed_on"], True)
    assert [ticket.notes for ticket in tickets_of(german)] == [[f"{WISH}\n{MORE}"]]


def test_a_no_is_acknowledged_and_ends_the_offer(german):
    assert keys(say(german, WISH, "nein", thread="t")) == ["action.declined"]
    assert keys(say(german, "ja", thread="t")) == OFFER
    assert tickets_of(german) == []


def test_a_guest_is_asked_how_to_be_reached(german):
    reply = say(german, WISH, "ja", customer=None, thread="t")
    assert keys(reply) == ["notice.passed_on", "notice.leave_contact"]
    reply = say(german, "uwe@mail.example", customer=None, thread="t")
    assert keys(reply) == ["notice.contact_taken"]
    assert [ticket.notes for ticket in tickets_of(german)] == [[WISH, "uwe@mail.example"]]


def test_the_phrases_that_customers_are_told_to_send_work(german):
    def last(*messages):
        return keys(say(german, WISH, *messages))

    assert last("Alles vergessen.")[0] == "action.forget.question"
    assert last("Alles vergessen.", "ja") == ["action.forget.done"]
    assert last("Gedächtnis ausschalten") == ["action.memory_off.done"]
    assert last("Gedächtnis einschalten") == ["notice.memory_on"]
    assert last(TYPED["chat.try_person"]) == ["notice.handed_off.other"]


def test_a_reworded_phrase_works_in_a_language_that_it_reads(german):
    german._container.languages.reword("en", {"answer.memory_off": "go incognito"})
    assert wording.outcome("memory_off", "done") in say(german, "Go incognito").text


@pytest.mark.parametrize("text", ["track parcel", "refund status", "cancel B2005"])
def test_a_short_message_that_it_understands_is_served_in_its_own_language(german, text):
    reply = on_a_german_page(german, text)
    assert ("[" in reply.text, bool(reply.trace["tools"])) == (False, True), reply.text


@pytest.mark.parametrize("text", ["B2005", "hi", "Status Bestellung", "B2005 stornieren"])
def test_any_other_short_message_keeps_the_page_s_language(german, text):
    assert keys(on_a_german_page(german, text)) == OFFER


def test_a_language_that_is_sure_is_not_left_for_a_word_of_english(german):
    assert keys(say(german, WISH, "tracking")) == OFFER


def test_a_yes_to_the_offer_after_an_unconfirmed_reply_outlasts_the_model(llm, provider):
    provider.always("Ihr Paket wurde soeben erstattet.")
    provider.always(reports("erstattet"), kind="verdict")
    assert keys(say(with_german(llm), WISH, thread="t"))[-1] == "notice.shall_we_pass_on"
    provider.always(Fail(400))
    assert keys(say(llm, "ja", thread="t")) == ["notice.passed_on"]
    assert tickets_of(llm)[0].notes == [WISH]


@pytest.mark.parametrize(
    ("calls", "expected"),
    [
        ([call("get_order", order_id="70001")], OFFER),
        ([call("create_ticket", summary="Late parcel")], ["notice.passed_on"]),
        ([call("cancel_order", order_id="70002")], ["action.refusal.already_shipped", *OFFER]),
    ],
)
def test_it_reports_what_a_failed_model_had_changed(llm, provider, calls, expected):
    stock(with_german(llm), order(), order("70002", "shipped"))
    provider.script(*calls)
    provider.always(Fail(400))
    assert keys(say(llm, WISH)) == expected


def test_the_closing_follows_when_it_takes_over(llm, provider):
    stock(with_german(llm), order())
    both = call("cancel_order", order_id="70001")
    both.calls += call("search_knowledge", query="Versand").calls
    provider.script(both)
    provider.always(Fail(400))
    said = keys(say(llm, WISH))
    assert said[:3] == ["notice.cannot_help", "notice.ask_for_a_person", "action.cancel.question"]
    assert said[-1] == "action.how_to_confirm"


def test_an_order_is_told_with_the_shop_s_money_dates_and_item_names(desk):
    text = say(desk, "show order B2005", customer="alice").text
    assert "2 × Jasmine green tea (weight: 100g)" in text
    assert re.search(r"on [A-Z][a-z]+ \d+, \d{4}, and it came to \$18\.", text)


@pytest.mark.parametrize(
    "messages",
    [["查一下订单A1003"], ["卫衣有粉色的吗"], ["我吃素", "推荐点零食"], ["取消A1004"]],
)
def test_a_chinese_reply_has_no_english_word(desk, messages):
    assert not re.search("[a-z]{2}|CNY", say(desk, *messages, customer="xiaowang").text)


def test_a_merchant_s_request_is_named_in_the_reader_s_language(desk):
    outfit(desk, coats())
    set_rules(desk, "requests: {mending: {title: {zh: 修补, en: Mending}, fields: {fault: Fault}}}")
    assert "“Mending” request, please tell us: Fault" in say(desk, "I need mending for 70001").text


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Can I pay with PayPal?", "Mastercard"),
        ("export my data", "T1001"),
        ("are you a bot", "help"),
    ],
)
def test_a_draft_can_be_pasted_as_it_is(llm, provider, text, said):
    provider.always(Fail(400))
    llm._container.turns.take_once(Incoming(text, "alice", "t", draft=DraftRequest()))
    draft = llm._container.memory.reader.transcript("alice", "t")[-1]
    assert (draft.trace["model"], said in draft.text) == ("built-in", True)
    assert not re.search("Source|automatic|web chat", draft.text), draft.text
