"""What a Shopify customer is told of their money."""

import pytest

from tests.conftest import say
from tests.support.provider import call
from tests.support.shopify_server import ShopifyServer, line, money, parcel, return_of, transaction
from tests.support.shops import tickets_of

AMY = "amy@example.com"
VISA = {"company": "Visa"}


@pytest.fixture
def told(open_timed, clock):
    def told_(words, **fields):
        server.add("#2001", AMY, **fields)
        desk = open_timed(**server.settings("cancel,return"), embeddings="none")
        return say(desk, words, customer=AMY).text

    with ShopifyServer(clock) as server:
        yield told_


def test_a_refund_that_is_on_its_way_is_not_promised_again(told):
    moved = [
        transaction("SALE", "19.90", details=VISA),
        transaction("REFUND", "6.00", "PENDING", details=VISA),
    ]
    text = told("cancel order 2001", transactions=moved)
    assert "refund $13.90 to your Visa" in text


def test_a_refund_is_in_the_currency_that_was_paid(told):
    paid = ("17.20", "CHF")
    text = told(
        "cancel order 2001",
        totalPriceSet=money("19.90", paid=paid),
        currentTotalPriceSet=money("19.90", paid=paid),
        lineItems=[line("Mug", originalUnitPriceSet=money("19.90", paid=paid))],
        transactions=[transaction("SALE", "19.90", paid=paid)],
    )
    assert ("CHF17.20" in text, "$" in text, "Shopify" in text) == (True, False, False)


def test_a_card_that_was_only_authorised_is_promised_no_refund(told):
    held = [transaction("AUTHORIZATION", "19.90", details=VISA)]
    text = told("cancel order 2001", displayFinancialStatus="AUTHORIZED", transactions=held)
    assert ("haven't been charged" in text, "refund" in text) == (True, False)


def test_a_delivered_order_whose_hold_has_expired_is_promised_no_refund(told, clock):
    text = told(
        "return order 2001",
        displayFinancialStatus="EXPIRED",
        transactions=[transaction("AUTHORIZATION", "19.90", details=VISA)],
        parcels=[parcel(delivered=clock())],
    )
    assert ("return" in text, "9.95" in text) == (True, False)


BY_VISA = [transaction("SALE", "50.00", details=VISA)]
BY_TWO = [transaction("SALE", "45.00", details=VISA), transaction("SALE", "5.00", gateway="PayPal")]


@pytest.mark.parametrize(
    ("paid", "arguments", "returned"),
    [
        (BY_VISA, {}, [2, 1]),
        (BY_VISA, {"items": ["mug"]}, [2, 0]),
        (BY_VISA, {"items": ["mug"], "quantities": [2], "refund_to": "visa"}, [2, 0]),
        (BY_TWO, {}, [2, 1]),
        (BY_VISA, {"items": ["mug"], "quantities": [1]}, [0, 0]),
        (BY_VISA, {"items": ["lid"], "refund_to": "store credit"}, [0, 0]),
        (BY_TWO, {"items": ["lid"]}, [0, 0]),
    ],
)
def test_a_return_that_shopify_cannot_be_told_in_full_goes_to_staff(
    open_llm, provider, paid, arguments, returned
):
    with ShopifyServer() as server:
        order = server.add(
            "#70001",
            AMY,
            lineItems=[line("Mug", 2, "20.00"), line("Lid", 1, "10.00")],
            currentTotalPriceSet=money("50.00"),
            transactions=paid,
            parcels=[parcel(delivered=server.clock())],
        )
        desk = open_llm(**server.settings("return"))
        who = {"customer_id": AMY, "thread_id": "t"}
        provider.script(call("request_return", order_id="70001", **arguments))
        desk.chat("Please", **who)
        desk.confirm(True, **who)
    assert [one["returned"] for one in order["lineItems"]] == returned
    assert len(tickets_of(desk)) == (not any(returned))


def test_a_second_return_is_made_after_one_that_shopify_has_finished(open_llm, provider):
    with ShopifyServer() as server:
        mug, lid = line("Mug", 1, "20.00", currentQuantity=0, returned=1), line("Lid", 1, "10.00")
        server.add(
            "#70001",
            AMY,
            lineItems=[mug, lid],
            currentTotalPriceSet=money("10.00"),
            transactions=[transaction("SALE", "30.00"), transaction("REFUND", "20.00")],
            parcels=[parcel(delivered=server.clock())],
            returnStatus="RETURNED",
            returns=[return_of((mug, 1), status="CLOSED", refunded=1)],
        )
        desk = open_llm(**server.settings("return"))
        who = {"customer_id": AMY, "thread_id": "t"}
        provider.script(call("request_return", order_id="70001", items=["lid"]))
        desk.chat("Please", **who)
        desk.confirm(True, **who)
    assert (lid["returned"], tickets_of(desk)) == (1, [])
