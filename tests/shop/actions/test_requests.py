"""Invoices, hurrying, and the kinds of request that a merchant defines."""

import pytest

from tests.conftest import WHO, result_of, say
from tests.support.provider import call
from tests.support.shops import audit, order, set_rules, stock, tickets_of

TAX = "91330106MA2H0XYZ1K"
REQUESTS = """
requests:
  repair:
    title: {en: Repair, zh: 维修}
    about: Something that they bought has stopped working.
    fields:
      fault: {en: What is wrong, zh: 故障}
      phone: {label: Phone, type: phone}
      pickup: {label: Pickup, choices: [home, shop], required: false}
  catalogue:
    title: Paper catalogue
    order: false
    fields: {address: Address}
"""


def test_an_invoice_s_details_are_offered_from_memory(desk):
    stock(desk, order())
    say(desk, f"我的发票抬头是杭州示例科技有限公司，税号是{TAX}", "我的邮箱是 li@example.com")
    desk.flush()
    asked = say(desk, "订单70001帮我开一张发票", thread="t").text
    assert f"抬头“杭州示例科技有限公司”，发送到 li@example.com。税号为 {TAX}" in asked
    assert "T1001" in say(desk, "好的", thread="t").text
    assert TAX in tickets_of(desk)[0].notes[0]


def test_a_remembered_tax_number_is_not_put_under_another_title(llm, use):
    stock(llm, order(email="li@example.com"))
    llm.memory.add("c", f"我的发票抬头是杭州示例科技有限公司，税号是{TAX}")
    assert result_of(use(llm, "request_invoice", title="上海另一家有限公司"))["fields"] == [
        "tax_number"
    ]
    assert TAX not in use(llm, "request_invoice", title="李雷").text


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ({}, "missing"),
        ({"title": "示例有限公司", "tax_number": "9133", "email": "a@b.example"}, "bad_tax_number"),
        ({"title": "Acme", "email": "not an email"}, "bad_email"),
    ],
)
def test_an_invoice_s_details_are_checked(llm, use, arguments, error):
    stock(llm, order())
    assert result_of(use(llm, "request_invoice", **arguments))["error"] == error


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (
            ["I need an invoice for order 70001", "made out to Acme Ltd, email a@b.example"],
            "“Acme Ltd”",
        ),
        (
            ["70001要开发票", "抬头是示例有限公司，邮箱 a@b.example", f"税号是{TAX}"],
            f"“示例有限公司”，发送到 a@b.example。税号为 {TAX}",
        ),
    ],
)
def test_the_responder_collects_an_invoice_s_details(desk, words, said):
    stock(desk, order())
    assert said in say(desk, *words).pending["question"]


@pytest.mark.parametrize("words", ["please hurry my order", "帮我催一下发货"])
def test_hurrying_needs_no_yes_and_is_filed_once(desk, words):
    stock(desk, order())
    first, again = say(desk, words), say(desk, words)
    assert (first.pending, "T1001" in first.text, "T1001" in again.text) == (None, True, True)
    assert (audit(desk), len(tickets_of(desk))) == (["requested"], 1)


@pytest.mark.parametrize(
    ("status", "reason"), [("delivered", "already_delivered"), ("unpaid", "unpaid")]
)
def test_only_an_awaited_order_can_be_hurried(llm, use, status, reason):
    stock(llm, order(status=status))
    assert result_of(use(llm, "urge_shipment"))["reason"] == reason


def test_a_merchant_s_kind_is_offered_at_once_and_filed_with_its_fields(llm, provider, use):
    stock(llm, order(status="delivered"))
    set_rules(llm, REQUESTS)
    reply = use(llm, "request_repair", fault="Lid {{ 7 * 7 }} cracked", phone=13800000000)
    offered = {tool["function"]["name"]: tool["function"] for tool in provider.asked()[0]["tools"]}
    assert offered["request_repair"]["parameters"]["required"] == ["order_id", "fault", "phone"]
    assert reply.text == (
        "We have passed your “Repair” request for order 70001 to our team (ticket T1001), and will"
        " let you know what they decide.\n- What is wrong: Lid {{ 7 * 7 }} cracked"
        "\n- Phone: 13800000000"
    )
    assert tickets_of(llm)[0].notes[0].startswith("Repair: 70001\nWhat is wrong: Lid {{")


@pytest.mark.parametrize("wrong", [{"phone": "soon"}, {"pickup": "moon"}, {"fault": " "}])
def test_a_field_that_does_not_fit_is_asked_for_again(llm, use, wrong):
    stock(llm, order())
    set_rules(llm, REQUESTS)
    given = {"fault": "Cracked", "phone": "+44 20 7946 0000"} | wrong
    assert result_of(use(llm, "request_repair", **given))["fields"].keys() == wrong.keys()


def test_a_request_on_no_order_is_filed_and_its_record_outlives_its_kind(llm, provider):
    set_rules(llm, REQUESTS)
    provider.script(call("request_catalogue", address="1 Old Lane"))
    assert "T1001" in llm.chat("Post me a catalogue", **WHO).text
    set_rules(llm, "")
    say(llm, "Any news?")
    assert (
        '"kind": "catalogue", "address": "1 Old Lane", "outcome": "requested' in provider.prompt()
    )


def test_two_requests_in_a_model_s_own_words_are_two_tickets(llm, use):
    stock(llm, order())
    for summary in ("Gift wrap order 70001", "Engrave order 70001", "Gift wrap order 70001 in red"):
        use(llm, "create_ticket", summary=summary, category="request")
    assert [len(ticket.notes) for ticket in tickets_of(llm)] == [2, 1]


def test_a_new_reason_for_hurrying_reaches_the_ticket(llm, use):
    stock(llm, order())
    use(llm, "urge_shipment")
    use(llm, "urge_shipment", reason="Needed by Monday")
    assert "Needed by Monday" in tickets_of(llm)[0].notes[1]
