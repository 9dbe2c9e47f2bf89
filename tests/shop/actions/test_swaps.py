"""Exchanges, changes of items, and changes of payment: stock, differences and balances."""

import pytest

from regulars.tools import Item
from tests.conftest import WHO, result_of
from tests.support.provider import Say
from tests.support.shops import (
    ACCOUNT,
    COATS,
    account_in,
    ago,
    audit,
    coats,
    order,
    order_in,
    outfit,
    stock,
    tickets_of,
)

CHARGE = "We will charge the difference of €30"
ONE = {"items": ["coat"], "quantities": [1]}
both = pytest.mark.parametrize(
    ("tool", "status"), [("exchange_items", "delivered"), ("change_items", "paid")]
)


def with_variant(variant_id, **fields):
    variants = [v.model_copy(update=fields) if v.id == variant_id else v for v in COATS.variants]
    return [COATS.model_copy(update={"variants": tuple(variants)})]


@both
@pytest.mark.parametrize(
    ("wish", "new", "money"),
    [
        (
            "coat-l",
            "size M → L, now €130",
            "We will charge the difference of €30 to your Visa ending 1111.",
        ),
        ("size L", "size M → L, now €130", CHARGE),
        ("red, large", "size M → L, colour Navy → Red, now €130", CHARGE),
        ("Coat [L / Red]", "size M → L, colour Navy → Red, now €130", CHARGE),
        ("红色L码", "size M → L, colour Navy → Red, now €130", CHARGE),
        ("a red coat in size L", "size M → L, colour Navy → Red, now €130", CHARGE),
        ("红色", "colour Navy → Red", "There is no difference in price."),
        (
            "S",
            "size M → S, now €90",
            "will refund the difference of €10 to your Visa ending 1111.",
        ),
    ],
)
def test_the_question_has_the_new_variant_and_the_difference(
    llm, use, tool, status, wish, new, money
):
    outfit(llm, coats(status))
    asked = use(llm, tool, **ONE, new_items=[wish]).text
    assert f"\n- 1 × Coat: {new}\n" in asked
    assert money in asked


@both
@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        ({"new_items": ["XL"]}, "sold_out"),
        ({"new_items": ["L"], "quantities": [3]}, "sold_out"),
        ({"new_items": ["coat-l-red"], "quantities": [2], "payment_method": "gift"}, "low_balance"),
        ({"new_items": ["green"]}, "which_variant"),
        ({"new_items": ["green L"]}, "which_variant"),
        ({"new_items": ["黑色L码"]}, "which_variant"),
        ({"new_items": ["Linen blazer Navy M"]}, "which_variant"),
        ({"new_items": ["亚麻西装 S"]}, "which_variant"),
        ({"new_items": ["a hat"]}, "which_variant"),
        ({"new_items": ["L", "S"]}, "bad_new_items"),
    ],
)
def test_code_checks_stock_and_balance(llm, use, tool, status, arguments, why):
    outfit(llm, coats(status))
    reply = use(llm, tool, **ONE | arguments)
    assert result_of(reply).get("reason", result_of(reply)["error"]) == why
    assert audit(llm) == []


@both
@pytest.mark.parametrize(
    ("fields", "why"), [({"stock": 0}, "out of stock"), ({"price": 140}, "have changed")]
)
def test_stock_and_price_are_checked_again_at_the_yes(llm, use, tool, status, fields, why):
    outfit(llm, coats(status))
    use(llm, tool, **ONE, new_items=["L"])
    outfit(llm, products=with_variant("coat-l", **fields))
    assert why in llm.confirm(True, **WHO).text
    assert (order_in(llm).returns, len(order_in(llm).items)) == ((), 2)


def test_a_change_of_items_moves_the_money_at_once(llm, use):
    outfit(llm, coats("paid"))
    use(llm, "change_items", **ONE, new_items=["L"], payment_method="gift card")
    llm.confirm(True, **WHO)
    changed = order_in(llm)
    assert [(i.variant_id, i.quantity) for i in changed.items] == [
        ("coat-m", 2),
        ("coat-l", 1),
        (None, 1),
    ]
    assert (changed.total, account_in(llm).payment_methods[2].balance) == (350, 10)


def test_an_unpaid_order_gets_a_new_total_and_no_charge(llm, use):
    outfit(llm, coats("unpaid"))
    assert "will then come to €350." in use(llm, "change_items", **ONE, new_items=["L"]).text
    llm.confirm(True, **WHO)
    assert (order_in(llm).total, order_in(llm).payments) == (350, ())


def test_a_replacement_costs_nothing_though_the_price_has_risen(llm, use):
    outfit(llm, coats(), products=with_variant("coat-m", price=150))
    asked = use(llm, "exchange_items", **ONE, new_items=["same"], faulty=True)
    assert "replaced like for like\nThere is no difference" in asked.text
    assert asked.pending["changes"][0]["direct"]


def test_with_no_catalogue_the_wish_goes_to_staff_in_its_own_words(llm, use):
    stock(llm, order(status="delivered", items=[Item(name="Teapot", price="12.50")]))
    asked = use(llm, "exchange_items", items=["teapot"], new_items=["the blue one"]).text
    assert "work out any difference" in asked
    llm.confirm(True, **WHO)
    assert "Teapot ×1 → Teapot [the blue one]" in tickets_of(llm)[0].notes[0]


def test_a_price_in_another_currency_gives_no_difference(llm, use):
    outfit(llm, coats(currency="USD"))
    asked = use(llm, "exchange_items", **ONE, new_items=["L"])
    assert ("30.00" in asked.text, asked.pending["changes"][0]["direct"]) == (False, False)


def test_a_return_and_an_exchange_in_one_question_cannot_share_a_unit(llm, provider):
    outfit(llm, coats())
    calls = [
        ("request_return", {"order_id": "70001", "items": ["coat"], "quantities": [2]}),
        ("exchange_items", {"order_id": "70001", "items": ["coat"], "new_items": ["Red"]}),
    ]
    provider.script(Say(calls=calls))
    assert "1 × Coat: colour Navy → Red" in llm.chat("Please", **WHO).text
    llm.confirm(True, **WHO)
    assert audit(llm) == ["done", "done"]


def test_a_cancellation_shares_no_question_with_another_change_to_its_order(llm, provider):
    outfit(llm, coats("paid"))
    calls = [
        ("cancel_order", {"order_id": "70001"}),
        ("change_payment", {"order_id": "70001", "payment_method": "pp"}),
    ]
    provider.script(Say(calls=calls))
    reply = llm.chat("Please", **WHO)
    assert (result_of(reply)["error"], len(reply.pending["changes"])) == ("one_at_a_time", 1)


def test_a_new_payment_method_is_charged_and_the_old_refunded(llm, use):
    rich = ACCOUNT.payment_methods[2].model_copy(update={"balance": 400})
    outfit(
        llm,
        coats("paid"),
        account=ACCOUNT.model_copy(update={"payment_methods": (ACCOUNT.payment_methods[0], rich)}),
    )
    asked = use(llm, "change_payment", payment_method="gift").text
    assert "charge €320 to your gift card. We will refund €320 to your Visa" in asked
    llm.confirm(True, **WHO)
    assert account_in(llm).payment_methods[1].balance == 80
    assert "refund €320 to your gift card. A cancellation" in use(llm, "cancel_order").text
    llm.confirm(True, **WHO)
    assert account_in(llm).payment_methods[1].balance == 400


@pytest.mark.parametrize(
    ("status", "method", "reason"),
    [
        ("paid", "gift", "low_balance"),
        ("paid", "visa", "same_method"),
        ("unpaid", "pp", "unpaid"),
        ("shipped", "pp", "already_shipped"),
    ],
)
def test_a_change_of_payment_is_refused(llm, use, status, method, reason):
    outfit(llm, coats(status))
    assert result_of(use(llm, "change_payment", payment_method=method))["reason"] == reason


def test_two_changes_in_one_question_cannot_overdraw_a_gift_card(llm, provider):
    outfit(llm, coats("paid"), coats("paid", "70002"))
    swap = ONE | {"new_items": ["L"], "payment_method": "gift"}
    provider.script(
        Say(calls=[("change_items", swap | {"order_id": n}) for n in ("70001", "70002")])
    )
    llm.chat("Please", **WHO)
    assert "There is €10 on your gift card, and this needs €30." in llm.confirm(True, **WHO).text
    assert audit(llm) == ["done", "refused"]


def test_an_order_that_is_being_packed_is_changed_by_staff(llm, use):
    outfit(llm, coats("paid", at_warehouse=True))
    assert not use(llm, "change_items", **ONE, new_items=["L"]).pending["changes"][0]["direct"]


def test_separate_requests_get_separate_tickets_and_a_correction_does_not(llm, use):
    outfit(llm, coats("paid", as_of=ago(hours=1)))
    for tool, arguments in [
        ("change_address", {"address": "2 New Road, York"}),
        ("change_items", ONE | {"new_items": ["L"]}),
        ("change_address", {"address": "3 New Road, York"}),
        ("request_invoice", {"title": "Acme", "email": "a@b.example"}),
    ]:
        use(llm, tool, **arguments)
        llm.confirm(True, **WHO)
    address, items, _ = tickets_of(llm)
    assert "replaces" in address.notes[1]
    assert "Charge: €30, Visa ending 1111 (visa)" in items.notes[0]


@pytest.mark.parametrize(
    ("sheet", "paid_in", "setting", "said"),
    [
        ("¥", "CNY", "CNY", "difference of CN¥30 "),
        ("$", "CAD", "CAD", "difference of CA$30 "),
        (None, "EUR", "EUR", "difference of €30 "),
        (None, None, "EUR", "difference of 30 "),
        ("$", "USD", None, "difference of $30 "),
        ("¥", "CNY", None, "difference of CN¥30 "),
        ("¥", "JPY", None, None),
        ("$", "USD", "CAD", None),
        ("$", "EUR", "EUR", None),
        (None, "JPY", "EUR", None),
        (None, "EUR", None, None),
        ("$", None, None, None),
        ("USD", None, None, None),
        (None, None, None, "difference of 30 "),
    ],
)
def test_prices_are_subtracted_only_in_one_known_currency(
    open_llm, use, sheet, paid_in, setting, said
):
    desk = open_llm(currency=setting)
    outfit(desk, coats(currency=paid_in), products=[COATS.model_copy(update={"currency": sheet})])
    asked = use(desk, "exchange_items", **ONE, new_items=["L"])
    assert (said or "work out any difference") in asked.text
    assert asked.pending["changes"][0]["direct"] == bool(said)
