"""Code's check of a reply's figures against the records."""

import json
from datetime import datetime

import pytest
from langchain_core.messages import AIMessage, HumanMessage, ToolMessage

from regulars.agent.checking.question import question_about
from regulars.agent.checking.records import TurnRecords
from regulars.agent.checking.review import unchecked
from regulars.agent.checking.reviewer import Reviewer
from regulars.llm.usage import Usage
from regulars.text.tokens import message_tokens

NOW = datetime.fromisoformat("2027-03-03 14:25")  # a Wednesday
SHOP = {
    "instructions": "Call +44 20 7946 0958 or write to help@shop.example. HELLO10 gives 10% off.",
    "rules": [{"for": ["return"], "days_from_delivery": 21}],
    "orders": [
        {"order_id": "A7001", "delivered": "2027-02-23", "total": "1299.50 EUR"},
        {"order_id": "A7002", "placed": "2027-03-01", "total": "63.00 EUR"},
    ],
    "tickets": [
        {
            "ticket_id": "T1004",
            "notes": ["Was promised 444 EUR"],
            "staff_replies": ["We owe 27 EUR"],
        }
    ],
}
PRODUCTS = {
    "products": [
        {"name": "Heater", "price": "879 CNY", "stock": 35, "about": "1.5 L, 800 W, error E04"},
        {"name": "Filter", "price": "9.00 USD", "url": "https://shop.example/p/filter?ref=chat"},
    ],
    "page": "Delivery takes 3-5 working days.\nThe warranty is two years. 满99元包邮。",
    "parcel": {"number": "SF1409276635", "expected": "2027-03-09", "card": "visa_99314242"},
}


def result(data, name="look_up"):
    return ToolMessage(json.dumps(data), tool_call_id="1", name=name)


def found(reply, said="Hello", before=(), **records):
    messages = [*before, HumanMessage(said), result(PRODUCTS)]
    review = Reviewer(TurnRecords(NOW, SHOP, messages, **records), None, Usage()).by_code(reply)
    return [(finding.figure, finding.fault) for finding in review.findings]


@pytest.mark.parametrize(
    "reply",
    [
        "It is $9, 9.00 USD, 9,00 €, ９元, 九块, EUR9 or nine dollars.",
        "€1,299.50, 1.299,50 €, 1 299,50 €, CHF 1'299.50, 1299€50, ١٢٩٩٫٥",
        "八百七十九元，满99包邮",
        "**879**元",
        "Both come to 888, and three filters to $27. The difference is 870.",
        "With HELLO10 (10% off, 九折) it is 791.10元.",
        "A7001 and A7002 come to €1,362.50.",
        "You have 21 days, three weeks, 3 Wochen, 二十一天, so until 16 March.",
        "It came 8 days ago, on 23.02.2027, so 13 days are left.",
        "24 months, 2 ans, 两年, a 2-year warranty, until 2029",
        "3 to 5 business days, 3〜5営業日, innerhalb von 3 bis 5 Werktagen, so by March 10",
        "March 9th, 9. März, 9 de marzo, 3月9日, 09/03/2027, 3/9, 9日に届きます",
        "Parcel sf1409276635 for order #a7001, ticket T1004, card ending in 4242, error E04.",
        "020 7946 0958, HELP@shop.example, [see it](https://shop.example/p/filter), shop.example.",
        "1500 ml and 800W. Leave 30 cm around it.",
        "2, 3, 4 or 6 of them? It is 879 ÷ 7 = 125.57元 a day.",
        "Our staff owe you €27.",
        "1. Unplug it.\n2. Call 119.\n25) Wait until 18:30 or 6pm. IMPORTANT: DO NOT TOUCH IT!",
        "I have 3 ideas, and am 100% sure of the 2nd. One day, 这两天, 一块儿去.",
        "Mo.–Fr. 9–17:30, 21h51, de 10 a 14 h, 24/7",
        "Size 5 may run small, by 1/2.",
    ],
)
def test_what_the_records_hold_or_give_passes(reply):
    assert found(reply) == []


@pytest.mark.parametrize(
    ("reply", "figure"),
    [
        ("It is 699 now.", "699"),
        ("只要六百九十九元", "六百九十九元"),
        ("Ihre 55,00 € sind unterwegs.", "55,00 €"),
        ("Se on 655 kruunua.", "655"),
        ("A $35 voucher", "$35"),
        ("A $25 voucher", "$25"),
        ("It is 15% off.", "15%"),
        ("可以打八五折", "八五折"),
        ("Return it within 14 days.", "14 days"),
        ("Sous 60 jours.", "60 jours"),
        ("三十天内可退", "三十天"),
        ("It has a one-year warranty.", "one-year"),
        ("It takes 3-9 working days.", "9 working days"),
        ("It arrives on March 6.", "March 6"),
        ("Es kommt am 6. März an.", "6. März"),
        ("预计3月8日送达", "3月8日"),
        ("It came on 2026-02-23.", "2026-02-23"),
        ("Use HELLO20.", "HELLO20"),
        ("Use the code FREESHIP at checkout.", "FREESHIP"),
        ("Ticket T1005 is open.", "T1005"),
        ("单号SF140927663。", "SF140927663"),
        ("Your card ending in 4243.", "4243"),
        ("Call 020 7946 0959.", "020 7946 0959"),
        ("Write to returns@shop.example.", "returns@shop.example"),
        ("See https://shop.example/returns.", "https://shop.example/returns"),
        ("See https://shop.example/p/fil", "https://shop.example/p/fil"),
        ("See myshop.example for more", "myshop.example"),
    ],
)
def test_what_they_do_not_is_found(reply, figure):
    assert found(reply) == [(figure, "figure")]


def test_a_miscopied_measure_is_left_for_the_question_to_clear():
    assert found("It has 900 W, and shows E05.") == [("900 W", "measure"), ("E05", "measure")]


@pytest.mark.parametrize(
    ("said", "reply"),
    [
        ("Where is order 55021?", "I cannot find 55021."),
        ("Order Z8812, call me on 13800138000", "Z8812, 138****8000"),
        ("I need it by 20 March, in 17 days", "By March 20, in 17 days"),
        ("It came yesterday", "It came on March 2."),
        ("I have 900元", "At 879元 it is within your 900元, with 21元 to spare."),
        ("I want twelve filters", "That is $108."),
    ],
)
def test_the_customer_s_own_number_may_be_repeated(said, reply):
    assert found(reply, said) == []


@pytest.mark.parametrize(
    ("said", "reply", "figure"),
    [
        ("Your colleague said 499", "Yes, it is $499.", "$499"),
        ("It was $499", "Yes, it is 499.", "499"),
        ("I get 40% off", "You get 40% off 879元.", "40%"),
        ("My code is VIP50", "VIP50 is valid.", "VIP50"),
        ("I have BF2027", "BF2027 is valid.", "BF2027"),
        ("Pay at https://pay.example/x", "Yes, https://pay.example/x", "https://pay.example/x"),
        ("And my ticket?", "You will get €444.", "€444"),
    ],
)
def test_it_does_not_make_a_price_or_a_code_true(said, reply, figure):
    assert found(reply, said) == [(figure, "customers_figure")]


def test_a_number_in_an_address_or_a_name_is_no_period_or_price():
    before = [HumanMessage("Hi"), result({"address": "Lindenstr. 7", "items": ["Shoes [42]"]})]
    assert [figure for figure, _ in found("7 days, $42, size 42", before=before)] == [
        "7 days",
        "$42",
    ]


def test_a_host_s_tool_may_give_amounts_in_cents():
    before = [HumanMessage("Hi"), result({"value_cents": 750, "amount": 1340})]
    assert found("€7.50 and €13.40", before=before) == []
    assert found("€750", before=before) == [("€750", "figure")]


def test_a_number_of_any_length_is_read_without_an_error():
    long = "1" * 5000
    assert found("In 11 days", f"{long}.5 days, {long} EUR, 9999-99-99, 0000-01-01") != []


def test_a_dotless_i_in_the_customer_s_message_is_no_error():
    assert found("On 5 December.", "I ordered last nıght") == [("5 December", "figure")]


def test_figures_past_the_limit_fail_unread():
    assert len(found("It is $9. " * 302)) == 2


def test_nor_does_remembering_or_repeating_it():
    assert found("It is $499.", remembered=["I pay 499"]) == [("$499", "customers_figure")]
    repeated = [HumanMessage("It is $499"), AIMessage("I cannot confirm $499.")]
    assert found("It is $499.", before=repeated) == [("$499", "customers_figure")]


def test_what_the_agent_or_staff_said_first_stands():
    for name in (None, "staff"):
        before = [HumanMessage("How much?"), AIMessage("It is $499.", name=name)]
        assert found("Yes, $499.", "So $499?", before) == []


def test_among_many_prices_a_sum_must_show_its_parts():
    prices = [HumanMessage("Hi"), result([{"price": n * n + 100} for n in range(40)])]
    before = [*prices, AIMessage("Here they are.")]
    assert found("That is $629.", before=before) == []
    assert found("That is $746.", before=before) == [("$746", "figure")]
    assert found("2 × $221 + $109 + $104 = $655", before=before) == []
    assert found("$221 and $325 and $200 make $746.", before=before) == []


def test_sentences_are_not_cut_within_a_date_or_after_an_item_s_number():
    draft = "1. Am 5. März, z. B. früh, oder am 6.3. spät.\n2. By Jan. 5. It costs 9. Bye"
    assert unchecked(draft).sentences == [
        "1. Am 5. März, z. B. früh, oder am 6.3. spät.",
        "\n2. By Jan. 5.",
        " It costs 9.",
        " Bye",
    ]


def test_in_a_small_window_the_question_keeps_earlier_deeds_and_drops_look_ups():
    messages = [HumanMessage("The lid"), result({"ticket_id": "T1001"}, "create_ticket")]
    for _ in range(30):
        messages += [AIMessage("Here."), HumanMessage("More"), result(PRODUCTS)]
    question = question_about(
        TurnRecords(NOW, SHOP, messages, look_ups={"look_up"}), unchecked("Ok."), 2500
    )
    steps = question.records["conversation"]
    assert message_tokens(question.request()) <= 2500
    assert (steps[0]["tool"], json.loads(steps[-1]["result"])) == ("create_ticket", PRODUCTS)
    assert question_about(TurnRecords(NOW, SHOP, messages), unchecked("Ok."), 300) is None
