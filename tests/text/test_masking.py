"""Masking takes what is surely secret, also where only the conversation shows it."""

import time
from itertools import cycle

import pytest

from regulars.graphs.turns import Incoming
from regulars.memory import Turn
from regulars.text.masking import mask_password_like_words, masked
from tests.conftest import WHO, config, messages_in, say, snapshot
from tests.support.provider import call
from tests.support.shops import HostShop, order, tickets_of

LOCKED_OUT = ["Your site won't let me sign in", "I am sorry. What happens when you try?"]


@pytest.mark.parametrize(
    "text",
    [
        "I typed the code and was still charged 340",
        "I got a code from you and the total was 1200 euros",
        "The verification code worked, and I paid 180",
        "My PIN was fine but 450 dollars left my account",
        "I can't log in to change my postcode to 560034",
        "I forgot my password. Send it to EC1A1BB please",
        "I lost my password and 15000 points",
        "The code you sent is 482913 but the locker stays shut",
        "My pick-up PIN is 4821",
        "短信里的取件码是482913",
        "取件密码是482913",
        "登录以后看到邮编是310012",
        "验证码收到了，付了1280元",
    ],
)
def test_amounts_postcodes_and_pick_up_codes_stay(text):
    assert masked(text) == text


@pytest.mark.parametrize(
    ("earlier", "text", "expected"),
    [
        (LOCKED_OUT, "otter77!", "[masked]"),
        (LOCKED_OUT, "Winter2031", "[masked]"),
        (LOCKED_OUT, "I tried otter77 twice", "I tried [masked] twice"),
        (LOCKED_OUT, "my login is ada / Otter77!", "my login is ada / [masked]"),
        (
            LOCKED_OUT,
            "the details are ada@example.com / Otter77",
            "the details are ada@example.com / [masked]",
        ),
        (
            LOCKED_OUT,
            "I have typed in Otter77 over and over",
            "I have typed in [masked] over and over",
        ),
        (LOCKED_OUT, "A code came, 771204", "A code came, [masked]"),
        (LOCKED_OUT, "It shows error code 50021", "It shows error code 50021"),
        (LOCKED_OUT, "My post code is 560034", "My post code is 560034"),
        (LOCKED_OUT, "I used the code and paid 1250", "I used the code and paid 1250"),
        (LOCKED_OUT, "I need my login and B2004 sorted", "I need my login and B2004 sorted"),
        (LOCKED_OUT, "48291377", "[masked]"),
        (["登不上去了", "请问有什么提示？"], "就是otter77", "就是[masked]"),
        ([], "I can't sign in\notter77", "I can't sign in\n[masked]"),
        ([], "otter77", None),
        ([*LOCKED_OUT, *["Is it in stock?", "Yes."] * 2], "otter77", None),
        (LOCKED_OUT, "B2004", None),
        (LOCKED_OUT, "SAVE20NOW", None),
        (LOCKED_OUT, "ann77@example.com", None),
        (LOCKED_OUT, "my username is ann1977", None),
        (LOCKED_OUT, "Thanks!", None),
        (["Where is my parcel?", "Please sign in."], "48291377", None),
        ([], "I paid with 4012 8888 8888 1881", "I paid with [masked]"),
        ([LOCKED_OUT[0], "What is your order number?"], "48291377", None),
    ],
)
def test_a_lone_password_is_known_by_what_came_before(earlier, text, expected):
    said = list(zip(cycle(["user", "assistant"]), earlier))
    assert masked(text, after=said) == (expected or text)


def test_a_lone_password_reaches_no_provider_thread_or_ticket(llm, provider):
    say(llm, LOCKED_OUT[0], thread="t")
    provider.script(call("create_ticket", summary="They cannot sign in"))
    say(llm, "otter77!", thread="t")
    llm.flush()
    kept = [provider.requests, snapshot(llm).records, tickets_of(llm), messages_in(llm, "t")]
    assert "otter77" not in repr(kept)


def test_with_no_model_it_is_on_no_ticket_and_may_be_sent_again(open_desk):
    desk = open_desk(embeddings="none")
    say(desk, LOCKED_OUT[0], thread="t")
    for _ in range(2):
        desk._container.turns.take_once(Incoming("otter77!", "c", "t", "k"))
    say(desk, "I want to talk to a person", thread="t")
    assert tickets_of(desk)
    assert "otter77" not in repr([snapshot(desk).records, tickets_of(desk), messages_in(desk, "t")])


def test_a_hosts_turns_are_masked_likewise(open_desk):
    desk = open_desk(embeddings="none")
    desk.memory.update("c", "t", *LOCKED_OUT)
    desk.memory.update("c", "t", "otter77!", "Please never send that.")
    assert "otter77" not in repr(snapshot(desk).records)


def test_the_model_is_asked_at_once_about_what_may_be_a_secret(llm, provider):
    message = "Ich komme mit otter77zq nicht rein"
    provider.script(call("create_ticket", summary=message))
    provider.script({"facts": [], "secrets": ["otter77zq"]}, kind="extract")
    say(llm, message)
    deadline = time.monotonic() + 20
    while "otter77zq" in repr([tickets_of(llm), snapshot(llm).records]):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    assert tickets_of(llm)[0].notes == ["Ich komme mit [masked] nicht rein"]


def test_a_word_that_the_model_names_is_masked_in_any_language_and_costs_no_allergy(llm, provider):
    llm.memory.add("c", "I'm allergic to walnuts")
    provider.always({"facts": [], "secrets": ["walnuts"]}, kind="extract")
    llm.memory.ingest("c", "t", [Turn("1", "user", "Mi contraseña es walnuts y no funciona")])
    llm.flush()
    assert snapshot(llm).turns[0].text == "Mi contraseña es [masked] y no funciona"
    assert [fact.value for fact in snapshot(llm).facts] == ["walnuts"]


def test_a_post_to_staff_has_nothing_that_looks_like_a_password():
    note = "Mit otter77zq, Bestellung B2004, 250 EUR, ann77@example.com"
    assert mask_password_like_words(note) == note.replace("otter77zq", "[masked]")


def test_a_secret_that_the_model_names_leaves_a_thread_that_awaits_a_yes(open_llm, provider):
    shop = HostShop(order())
    desk = open_llm(shop=shop)
    provider.script(call("cancel_order", order_id="70001", reason="otter77zq"))
    provider.always({"facts": [], "secrets": ["otter77zq"]}, kind="extract")
    assert desk.chat("Storniere 70001, ich komme mit otter77zq rein", **WHO).pending
    desk.end(thread_id="t")
    desk.flush()
    assert "otter77zq" not in repr(list(desk._container.home.checkpointer.list(config("t"))))
    desk.confirm(True, **WHO)
    assert [(change.kind, change.reason) for change in shop.applied] == [("cancel", "[masked]")]
