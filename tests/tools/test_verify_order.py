import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from regulars.text.masking import masked
from tests.conftest import say
from tests.support.provider import call
from tests.support.shops import order, stock


def guess(desk, number, proof, thread=None):
    reply = say(desk, f"order {number}, phone ending {proof}", customer=None, thread=thread)
    return json.loads(reply.tools[0].result).get("error")


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        (["订单A1004到哪了", "2468"], "西湖区营业点"),
        (["我的快递到哪了", "订单号A1004，手机号后四位数是2468"], "西湖区营业点"),
        (["where is B2004? my email is Alice@Example.com"], "Portland"),
        (["where is my order", "B2004 0135"], "Portland"),
    ],
)
def test_a_guest_who_proves_an_order_sees_it(desk, words, shown):
    assert shown in say(desk, *words, customer=None).text


def test_they_see_that_order_alone_and_cannot_change_it(llm, provider):
    llm.memory.add("alice", "I'm allergic to peanuts")
    provider.script(
        call("verify_order", order_id="b2005", proof="0135"),
        call("list_orders"),
        call("get_order", order_id="B2004"),
        call("cancel_order", order_id="B2005"),
        call("search_memory"),
    )
    reply = say(llm, "B2005, my number is 503-555-0135", customer=None, thread="t")
    _, listed, other, cancel, _ = (json.loads(use.result) for use in reply.tools)
    assert [one["order_id"] for one in listed["orders"]] == ["B2005"]
    assert (other["error"], cancel["error"], reply.pending) == ("guest", "sign_in", None)
    assert "peanuts" not in provider.prompt()

    llm.end(thread_id="t")
    say(llm, "hello", customer=None, thread="t")
    assert "B2005" not in provider.prompt()


def test_the_model_cannot_guess_for_them(llm, provider):
    provider.script(call("verify_order", order_id="B2004", proof="0135"))
    assert "no_proof" in say(llm, "where is B2004", customer=None).tools[0].result


@pytest.mark.parametrize("number", ["B2004", "B9999"])
def test_wrong_guesses_lock_the_order_in_every_thread(open_timed, clock, number):
    desk = open_timed()
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda n: guess(desk, number, 1000 + n), range(8)))
    assert sorted(answers) == ["locked"] * 3 + ["no_match"] * 5
    assert guess(desk, f"#{number.lower()}", "0135") == "locked"
    clock.skip(days=2)
    assert guess(desk, number, "0135") == (None if number == "B2004" else "no_match")


def test_an_order_with_no_contact_details_cannot_be_proved(desk):
    stock(desk, order("3301", phone="139********"), order("3302", phone="139****0000"))
    assert (guess(desk, "3301", "0000"), guess(desk, "3302", "0000")) == ("no_match", None)


def test_a_phone_s_last_digits_are_no_secret():
    for words in ("手机号后四位数是2468", "后4位数 2468", "the last 4 digits of my phone are 2468"):
        assert masked(words) == words
