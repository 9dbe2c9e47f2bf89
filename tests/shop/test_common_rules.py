"""The form for the common rules, the return fee, and telling customers the hours."""

from decimal import Decimal

import pytest

from regulars.shop.orders.shop import Payment
from regulars.shop.rules.common import CommonRules, rules_form, with_common_rules
from regulars.shop.rules.parsing import checked_rules
from regulars.storage.errors import InputError
from regulars.text.locales import Money, shipped
from tests.conftest import WHO, say
from tests.support.shops import (
    HAT,
    audit,
    coat,
    coats,
    order_in,
    outfit,
    set_rules,
    stock,
    tickets_of,
)

KINDS = ("return", "exchange", "cancel")
EVERYTHING = {
    "days": "45",
    "final_tags": "sale, 清仓, no #1",
    "final_say": "Sorry: these can't go back, #really.",
    "fee": "6.95",
    "monday": "09:00-12:00, 13:00-18:00",
    "tuesday": "09:00-12:00, 13:00-18:00",
    "sunday": "22:00-06:00",
    "closed": "2027-12-25",
}
OWNERS = """\
# Agreed with Jo
rules:
  # members
  - if: {customer.tags: vip}
    days: 90   # promised in the newsletter
  - days: 14 # the legal minimum

hours:
  mon-fri: 9:00-17:00  # the office
  closed:
    - 2027-01-01  # New Year
# the end
"""


def saved(text, **changes):
    new = with_common_rules(text, CommonRules(**dict(rules_form(text).fields) | changes))
    checked_rules("rules.yaml", new, KINDS)
    return new


def test_a_change_touches_only_its_own_value():
    assert saved(OWNERS) == OWNERS
    assert saved(OWNERS, days="30") == OWNERS.replace("days: 14", "days: 30")
    more = saved(OWNERS, closed="2027-01-01 2027/5/1")
    assert more == OWNERS.replace("# New Year\n", "# New Year\n    - 2027-05-01\n")


@pytest.mark.parametrize(
    "text",
    [
        "",
        "# only a comment",
        OWNERS,
        OWNERS.replace("\n", "\r\n"),
        "rules: []\n",
        "---\nrules:\n- for: cancel\n  then: staff\nguidance:\n- when: a\n  do: |\n    Say # 1\n",
        "rules: [{for: cancel, then: staff}, # first\n  {days: 3}] # second\n",
        '{"rules": [{"days": "7"}], "hours": {"daily": "10:00-24:00"}}',
        "rules:\n    -\n        if: # spared\n            request.faulty: false\n"
        "        for: return\n        fee: 2\n",
        "rules:\n  - if:\n      item.tags:\n        - old # one\n        - older # two\n"
        "    for: [exchange, return]\n    then: refuse\n    say: >\n      No\n      way.\n",
    ],
)
@pytest.mark.parametrize("even_if_faulty", [False, True])
def test_the_form_reads_back_what_it_saved_and_comments_stay(text, even_if_faulty):
    switches = {"fee_even_if_faulty": even_if_faulty, "final_even_if_faulty": even_if_faulty}
    full = CommonRules(**EVERYTHING | switches)
    filled = saved(text, **dict(full))
    assert rules_form(filled).fields == full
    emptied = saved(filled, **dict(CommonRules()))
    assert rules_form(emptied).fields == CommonRules()
    comments = [line[line.index("#") :] for line in text.splitlines() if "#" in line]
    assert all(comment in filled and comment in emptied for comment in comments)
    before, after = (checked_rules("", one, KINDS) for one in (text, emptied))
    assert after.guidance == before.guidance
    assert all(rule in after.rules for rule in before.rules if rule.then == "staff")


def test_a_special_case_is_named_and_still_comes_first():
    text = "rules:\n  - if: {customer.tags: vip}\n    days: 90\n"
    assert rules_form(text).other_lines["window"] == [2]
    assert [rule.days for rule in checked_rules("", saved(text, days="30"), KINDS).rules] == [
        90,
        30,
    ]


@pytest.mark.parametrize(
    "rule", ["{for: return, days: 9}", "{days: 9, say: You had 9 days.}", "{days: 9, then: staff}"]
)
def test_a_window_that_the_form_cannot_show_is_left_alone(rule):
    text = f"rules:\n  - {rule}\n"
    assert "days" in rules_form(text).locked
    assert saved(text, days="30") == text


def test_a_refusal_in_two_languages_outlasts_new_tags():
    text = (
        "rules:\n  - for: [return, exchange]\n    if: {item.tags: sale}\n    then: refuse\n"
        "    say: {en: No., zh: 不行。}\n"
    )
    assert rules_form(text).locked == {"final_say"}
    assert saved(text, final_tags="sale，outlet") == text.replace("sale", "[sale, outlet]")


def test_a_value_that_another_rule_shares_is_not_changed():
    text = "rules:\n  - {if: {customer.tags: vip}, days: &usual 30}\n  - days: *usual\n"
    with pytest.raises(InputError, match="cannot make this change"):
        saved(text, days="14")


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"days": "two weeks"}, "Days after delivery.*no number of days"),
        ({"days": "3", "no_limit": True}, "not both"),
        ({"fee": "1,000"}, "no amount"),
        ({"fee": "-5"}, "no amount"),
        ({"final_tags": "sale"}, "What customers are told"),
        ({"final_say": "No."}, "at least one tag"),
        ({"friday": "9:00-5:00"}, "Friday.*ambiguous"),
        ({"monday": "9:00-17:00", "closed": "03/04/2027"}, "no date"),
        ({"closed": "2027-03-04"}, "empty the dates off too"),
    ],
)
def test_a_wrong_field_is_named(changes, cause):
    with pytest.raises(InputError, match=cause):
        saved("", **changes)


@pytest.mark.parametrize("code", ["en", "zh"])
def test_the_pages_examples_are_valid(code):
    assert checked_rules("", shipped(code).text("console.rules_example"), KINDS).rules


FEE = "rules: [{for: return, if: {request.faulty: no}, fee: '6,95'}]"
SPLIT = [Payment(amount="316.00", method="visa"), Payment(amount="4.00", method="pp")]


@pytest.mark.parametrize(
    ("fields", "arguments", "refunds", "fee"),
    [
        ({}, {"items": ["hat"]}, ["13.05"], "6.95"),
        ({}, {}, ["313.05"], "6.95"),
        ({"payments": SPLIT}, {}, ["313.05"], "6.95"),
        ({}, {"items": ["hat"], "faulty": True}, ["20.00"], None),
    ],
)
def test_a_fee_comes_off_the_refund_once(llm, use, fields, arguments, refunds, fee):
    outfit(llm, coats(**fields))
    set_rules(llm, FEE)
    asked = use(llm, "request_return", **arguments)
    sentence = shipped().text("money.fee", fee=Money(Decimal("6.95"), "EUR"))
    assert (sentence in asked.text, refunds[0].removesuffix(".00") in asked.text) == (
        bool(fee),
        True,
    )
    assert asked.pending["changes"][0].get("return_fee") == fee
    llm.confirm(True, **WHO)
    assert audit(llm) == ["done"]
    assert [str(refund.amount) for refund in order_in(llm).refunds] == refunds


@pytest.mark.parametrize(
    ("hat", "note"),
    [
        (HAT.model_copy(update={"price": None}), "still to take off: €6.95"),
        (HAT.model_copy(update={"price": Decimal(5)}), "already taken off: €5\n"),
    ],
)
def test_staff_get_a_return_with_no_exact_refund_after_its_fee(llm, use, hat, note):
    outfit(llm, coats(items=[coat(quantity=3), hat]))
    set_rules(llm, FEE)
    use(llm, "request_return", items=["hat"])
    llm.confirm(True, **WHO)
    assert audit(llm) == ["requested"]
    assert note in tickets_of(llm)[0].notes[0]


@pytest.mark.parametrize("payments", [[Payment(amount="320.00", method="visa")], SPLIT])
def test_a_second_return_does_not_give_back_the_first_one_s_fee(llm, use, payments):
    goodwill = Payment(amount="10.00", method="visa")
    outfit(llm, coats(payments=payments, refunds=[goodwill]))
    set_rules(llm, FEE)
    for item in ("hat", "coat"):
        use(llm, "request_return", items=[item])
        llm.confirm(True, **WHO)
    assert audit(llm) == ["done", "done"]
    refunded = sum(refund.amount for refund in order_in(llm).refunds)
    assert refunded == Decimal(320) - 2 * Decimal("6.95")


def test_staff_work_out_a_refund_if_the_shop_may_have_waived_an_earlier_fee(llm, use):
    outfit(llm, coats())
    set_rules(llm, FEE)
    use(llm, "request_return", items=["hat"])
    llm.confirm(True, **WHO)
    in_full = {"refunds": (Payment(amount="20.00", method="visa"),), "refunded_items": (HAT,)}
    stock(llm, order_in(llm).model_copy(update=in_full))
    [change] = use(llm, "request_return", items=["coat"]).pending["changes"]
    assert (change["direct"], change.get("refunds")) == (False, None)


def test_a_fee_that_is_set_before_the_yes_stops_the_return(llm, use):
    outfit(llm, coats())
    use(llm, "request_return", items=["hat"])
    set_rules(llm, FEE)
    llm.confirm(True, **WHO)
    assert audit(llm) == ["refused"]


def test_a_fee_is_not_taken_in_another_currency(open_desk):
    desk = open_desk(currency="JPY", embeddings="none")
    outfit(desk, coats())
    set_rules(desk, "rules: [{for: return, fee: 300}]")
    [change] = say(desk, "return order 70001").pending["changes"]
    assert (change["direct"], change.get("refunds")) == (False, None)


@pytest.mark.parametrize(
    "rules",
    ["[{fee: 5}]", "[{for: cancel, fee: 5}]", "[{for: return, fee: 5}, {for: return, fee: 1}]"],
)
def test_a_fee_that_could_not_apply_is_refused(rules):
    with pytest.raises(InputError, match="fee"):
        checked_rules("", f"rules: {rules}", KINDS)


HOURS = "hours:\n  mon-fri: 08:30-17:15\n  sat: 10:00-13:00\n  closed: [2001-01-01, 2099-12-25]"


def test_the_responder_states_the_hours_in_place_of_an_old_page(desk):
    set_rules(desk, HOURS)
    for question in (
        "What are your opening hours?",
        "are you open on Sundays?",
        "Do you work weekends?",
    ):
        reply = say(desk, question).text
        assert "Monday to Friday: 08:30-17:15\nSaturday: 10:00-13:00\nSunday: closed" in reply
        assert ("2099" in reply, "2001" in reply, "21:00" in reply) == (True, False, False)
    assert "星期一至星期五：08:30-17:15" in say(desk, "客服几点上班？").text
    for other in ("When is your showroom open?", "can you close my account?", "可以在线支付吗"):
        assert "08:30" not in say(desk, other).text


def test_a_model_is_told_the_hours_and_the_fee(llm, provider):
    set_rules(llm, f"{HOURS}\n{FEE}")
    provider.script("We are here from 08:30 to 17:15, Monday to Friday.")
    assert "08:30 to 17:15" in say(llm, "when can I talk to you?").text
    assert "Monday to Friday: 08:30-17:15" in provider.prompt()
    assert "6.95" in provider.prompt()
