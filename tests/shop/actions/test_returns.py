"""Returns by the unit, and the money that a confirmation shows."""

import re
from types import SimpleNamespace

import pytest
from sqlalchemy import update

from regulars.storage import InputError
from regulars.storage.database.tables import changes
from regulars.tools import Item, Payment
from tests.conftest import WHO, result_of, say
from tests.support import wording
from tests.support.provider import Say
from tests.support.shops import (
    HAT,
    HostShop,
    account_in,
    ago,
    coat,
    coats,
    order,
    order_in,
    outfit,
    stock,
    tickets_of,
)


def test_one_of_three_coats_is_one_coat_and_its_price(llm, use):
    outfit(llm, coats())
    asked = use(llm, "request_return", items=["coat"], quantities=[1]).text
    assert (
        "70001: 1 × Coat (size: M, colour: Navy). Once your parcel is back with us, we"
        " will refund €100 to your Visa ending 1111." in asked
    )
    assert "320" not in asked
    assert "Hat" not in asked
    llm.confirm(True, **WHO)
    assert [line.label for line in order_in(llm).returns] == ["Coat [M / Navy] ×1"]
    assert order_in(llm).refunds == (Payment(amount="100.00", method="visa", pending=True),)


@pytest.mark.parametrize("fields", [{}, {"as_of": ago(hours=1)}])
def test_one_partial_return_does_not_block_the_next_and_none_goes_back_twice(llm, use, fields):
    outfit(llm, coats(**fields))
    for _ in range(2):
        use(llm, "request_return", items=["coat"], quantities=[1])
        llm.confirm(True, **WHO)
    assert result_of(use(llm, "request_return", items=["coat"], quantities=[2]))["left"] == 1
    rest = use(llm, "request_return").text
    assert ": 1 × Coat (size: M, colour: Navy) and Hat." in rest
    assert "refund €120 to" in rest
    assert "already sending back: 2 × Coat (size: M, colour: Navy)." in rest
    llm.confirm(True, **WHO)
    assert result_of(use(llm, "request_return"))["reason"] == "already_requested"
    assert len(tickets_of(llm)) == (3 if fields else 0)


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ({"items": ["coat"], "quantities": [4]}, "too_many"),
        ({"items": ["coat"], "quantities": [0]}, "bad_quantities"),
        ({"items": ["coat", "hat"], "quantities": [1]}, "bad_quantities"),
        ({"quantities": [1]}, "bad_quantities"),
        ({"items": ["scarf"]}, "no_such_item"),
        ({"items": [""]}, "no_such_item"),
        ({"refund_to": "Visa ending 9999"}, "no_such_method"),
        ({"refund_to": "Alipay"}, "no_such_method"),
    ],
)
def test_a_call_that_makes_no_sense_proposes_nothing(llm, use, arguments, error):
    outfit(llm, coats())
    reply = use(llm, "request_return", **arguments)
    assert (result_of(reply)["error"], reply.pending) == (error, None)


def test_two_variants_of_one_product_are_told_apart(llm, use):
    outfit(llm, coats(items=[coat("S"), coat("L", price="130.00")]))
    assert result_of(use(llm, "request_return", items=["Coat"]))["error"] == "no_such_item"
    for name in ("coat-l", "Coat L", "Coat [L / Navy]"):
        assert re.search(
            r": Coat \(size: L, colour: Navy\)\. .* €130 ",
            use(llm, "request_return", items=name).text,
        )


def test_a_repeated_name_is_one_unit_each_time(llm, use):
    outfit(llm, coats())
    assert ": 2 × Coat" in use(llm, "request_return", items=["coat-m", "coat-m"]).text


@pytest.mark.parametrize("words", ["gift", "my gift card", "礼品卡"])
def test_the_refund_goes_where_it_is_asked_to_once_the_goods_are_back(llm, use, words):
    outfit(llm, coats())
    assert (
        "refund €20 to your gift card"
        in use(llm, "request_return", items=["H1"], refund_to=words).text
    )
    llm.confirm(True, **WHO)
    assert account_in(llm).payment_methods[2].balance == 40


@pytest.mark.parametrize(
    ("arguments", "said"),
    [({}, "refund up to €12.50"), ({"items": ["Cup"]}, "we will work out your refund")],
)
def test_an_amount_that_is_not_known_is_not_promised(llm, use, arguments, said):
    stock(llm, order(status="delivered", items=[Item(name="Cup"), Item(name="Pot")]))
    assert said in use(llm, "request_return", **arguments).text


def test_a_cancellation_refunds_each_method_what_is_left_on_it(llm, use):
    paid = [Payment(amount="300.00", method="visa"), Payment(amount="20.00", method="gift")]
    outfit(llm, coats("paid", payments=paid, refunds=[Payment(amount="50.00", method="visa")]))
    asked = use(llm, "cancel_order", reason="Too dear").text
    assert "refund €250 to your Visa ending 1111 and €20 to your gift card." in asked
    llm.confirm(True, **WHO)
    assert account_in(llm).payment_methods[2].balance == 60
    assert llm._container.changes.audit()[0].change.reason == "Too dear"


def test_an_unpaid_order_promises_no_refund(llm, use):
    outfit(llm, coats("unpaid"))
    assert "refund" not in use(llm, "cancel_order").text


def test_a_yes_is_to_the_money_that_was_shown(llm, use):
    outfit(llm, coats("paid"))
    use(llm, "cancel_order")
    stock(llm, coats("paid", refunds=[Payment(amount="20.00", method="visa")]))
    assert wording.refusal("changed") in llm.confirm(True, **WHO).text
    assert order_in(llm).status == "paid"


def test_a_shop_that_makes_returns_gets_the_units_and_the_money(open_llm, use):
    paid = [Payment(amount=150, method="visa"), Payment(amount=170, method="pp")]
    shop = HostShop(coats(payments=paid))
    desk = open_llm(shop=shop)
    use(desk, "request_return", items=["coat"], quantities=[2], faulty=True)
    desk.confirm(True, **WHO)
    (change,) = shop.applied
    assert ([line.item for line in change.lines], change.faulty) == ([coat(quantity=2)], True)
    assert [(one.method, one.amount) for one in change.refunds] == [("visa", 150), ("pp", 50)]


def test_a_shop_is_not_sent_a_kind_that_it_does_not_declare(open_llm, use):
    shop = HostShop(coats())
    shop.change_kinds = {"cancel"}
    desk = open_llm(shop=shop)
    use(desk, "request_return")
    desk.confirm(True, **WHO)
    assert (shop.applied, len(tickets_of(desk))) == ([], 1)


@pytest.mark.parametrize(
    "declared", [{}, {"full_changes": {"return"}}, {"change_kinds": "default_address"}]
)
def test_a_shop_that_applies_changes_and_lists_no_kinds_is_refused(open_desk, declared):
    shop = SimpleNamespace(accepts=bool, apply=print, **declared)
    with pytest.raises(InputError, match=r"must list the kinds .* `change_kinds = "):
        open_desk(shop=shop)


def test_a_shop_that_lists_kinds_and_cannot_apply_them_is_refused(open_desk):
    with pytest.raises(InputError, match="needs `accepts` and `apply`"):
        open_desk(shop=SimpleNamespace(change_kinds={"cancel"}))


def test_a_return_that_was_opened_elsewhere_sends_the_next_to_staff(llm, use):
    outfit(llm, coats(unlisted_return=True))
    assert not use(llm, "request_return", items=["hat"]).pending["changes"][0]["direct"]


def test_the_model_is_shown_what_was_paid(llm, use):
    outfit(llm, coats(email="c@example.com"))
    told = result_of(use(llm, "get_order"))
    assert told["lines"][0] == {
        "item": "Coat [M / Navy]",
        "quantity": 3,
        "id": "coat-m",
        "product": "coat",
        "paid_each": "100.00",
    }
    assert told["payments"] == [{"amount": "320.00", "method": "Visa ending 1111"}]
    assert told["account"]["payment_methods"][2] == {
        "id": "gift",
        "name": "Gift card",
        "balance": "40.00",
    }


def test_a_guest_who_verifies_an_order_sees_none_of_its_buyer_s_methods(desk):
    outfit(desk, coats(email="c@example.com"))
    reply = say(desk, "order 70001, my email is c@example.com", customer=None)
    assert "320.00" in reply.tools[0].result
    assert "isa" not in reply.tools[0].result


def test_a_long_order_is_named_whole_or_not_at_all(llm, provider):
    stock(llm, order(items=[Item(name=f"Bead number {n}") for n in range(25)]))
    say(llm, "hi")
    assert all(f"Bead number {n} ×1" in provider.prompt() for n in range(25))


@pytest.mark.parametrize(
    ("words", "count"),
    [
        ("I want to return one of the 3 coats", 1),
        ("I bought 3 coats and want to return two", 2),
        ("return the coats from order 70001", 3),
        ("订单70001我要退其中一件", 1),
        ("70001 帮我退两件", 2),
    ],
)
def test_the_responder_counts_units(desk, words, count):
    outfit(desk, coats(items=[coat(quantity=3)]))
    (change,) = say(desk, words).pending["changes"]
    assert change["lines"][0]["item"]["quantity"] == count


def ask_as_format_1_did(desk, use):
    """Ask to return the hat, and store the question with neither lines nor money."""
    change = use(desk, "request_return", items=["hat"]).pending["changes"][0]
    home = desk._container.home
    words = {
        "address": None,
        "reason": "",
        "items": ["Hat"],
        "before": {"items": [], "total": None},
    }
    with home.database.begin() as connection:
        stored = update(changes).where(changes.c.id == change["id"])
        connection.execute(stored.values(sealed=home.vault.seal("c", words)))


def test_a_question_of_format_1_reaches_a_host_s_shop_with_its_units_and_money(open_llm, use):
    shop = HostShop(coats())
    desk = open_llm(shop=shop)
    ask_as_format_1_did(desk, use)
    desk.confirm(True, **WHO)
    (change,) = shop.applied
    assert [line.item for line in change.lines] == [HAT]
    assert change.refunds == (Payment(amount="20.00", method="visa", pending=True),)


def test_a_question_that_was_stored_in_format_1_is_still_carried_out(llm, use):
    outfit(llm, coats())
    ask_as_format_1_did(llm, use)
    assert "We have registered your return from order 70001: Hat." in llm.confirm(True, **WHO).text
    assert [line.label for line in order_in(llm).returns] == ["Hat ×1"]
    assert order_in(llm).refunds == (Payment(amount="20.00", method="visa", pending=True),)


@pytest.mark.parametrize(("second", "count"), [(["hat"], 2), (["hat", "coat"], 1)])
def test_a_second_return_in_a_turn_adds_to_the_first_or_takes_its_place(
    llm, provider, second, count
):
    outfit(llm, coats())
    provider.script(
        Say(
            calls=[
                ("request_return", {"order_id": "70001", "items": items})
                for items in (["coat"], second)
            ]
        )
    )
    assert len(llm.chat("Please", **WHO).pending["changes"]) == count
    llm.confirm(True, **WHO)
    assert sum(line.item.quantity for line in order_in(llm).returns) == 4
