"""The shop's own rules, hours and guidance."""

import re
from datetime import UTC, datetime

import pytest

from regulars.storage.errors import InputError
from tests.conftest import ROOT, WHO, result_of, say
from tests.support import wording
from tests.support.commands import regulars
from tests.support.shops import (
    ACCOUNT,
    COATS,
    HAT,
    ago,
    audit,
    coat,
    coats,
    order,
    outfit,
    set_rules,
    stock,
    tickets_of,
)

RULES = """
rules:
  - for: [return, exchange]
    if: {item.tags: final-sale, request.faulty: no}
    then: refuse
    say: {en: Sale items cannot go back., zh: 特价商品不退不换。}
  - if: {request.faulty: yes}
    days: unlimited
  - if: {customer.tags: VIP}
    days: 60
    say: Members have 60 days.
  - for: [return, cancel]
    if: {request.refund: {over: 250}}
    then: staff
  - for: address
    if: {earlier.changes: address}
    then: refuse
    say: The address can be changed once.
"""
VIP = ACCOUNT.model_copy(update={"tags": ("vip",)})


def outcome(reply):
    if reply.pending:
        return "made" if reply.pending["changes"][0]["direct"] else "staff"
    return result_of(reply)["reason"]


@pytest.mark.parametrize(
    ("fields", "account", "arguments", "expected"),
    [
        ({}, ACCOUNT, {"items": ["hat"]}, "made"),
        ({}, ACCOUNT, {}, "staff"),
        ({"items": [coat(price=None), HAT]}, ACCOUNT, {"items": ["coat"]}, "staff"),
        ({"items": [coat(tags=["Final Sale"]), HAT]}, ACCOUNT, {}, "rule"),
        ({"items": [coat(tags=["Final-Sale"]), HAT]}, ACCOUNT, {"items": ["hat"]}, "made"),
        ({"items": [coat(tags=["Final-Sale"]), HAT]}, ACCOUNT, {"faulty": True}, "made"),
        ({"delivered_at": ago(days=30)}, ACCOUNT, {"items": ["hat"]}, "window_closed"),
        ({"delivered_at": ago(days=30)}, VIP, {"items": ["hat"]}, "made"),
        ({"delivered_at": ago(days=70)}, VIP, {"items": ["hat"]}, "window_closed"),
        ({"delivered_at": ago(days=700)}, ACCOUNT, {"items": ["hat"], "faulty": True}, "made"),
    ],
)
def test_a_return_is_allowed_refused_or_sent_to_staff(
    llm, use, fields, account, arguments, expected
):
    outfit(llm, coats(**fields), account=account)
    set_rules(llm, RULES)
    assert outcome(use(llm, "request_return", **arguments)) == expected


def test_a_choice_may_be_written_with_a_hyphen(llm, use):
    outfit(llm, coats())
    set_rules(llm, "rules: [{for: return, if: {request.method: {not: Gift-Card}}, then: staff}]")
    assert outcome(use(llm, "request_return", items=["hat"])) == "staff"


def test_the_refusal_is_in_the_shop_s_words_and_a_tag_may_be_the_catalogue_s(desk):
    outfit(desk, coats(), products=[COATS.model_copy(update={"tags": ("final-sale",)})])
    set_rules(desk, RULES)
    assert "Coat: Sale items cannot go back." in say(desk, "return order 70001").text
    assert "Coat：特价商品不退不换。" in say(desk, "订单70001我要退货").text


def test_a_closed_window_names_the_days_that_applied(desk):
    outfit(desk, coats(delivered_at=ago(days=70)), account=VIP)
    set_rules(desk, RULES)
    assert (
        "60 days that we allow for returns have passed. Members have 60 days."
        in say(desk, "return order 70001").text
    )


def test_a_rule_on_earlier_changes_and_one_that_is_set_before_the_yes(llm, use):
    outfit(llm, coats("paid"))
    use(llm, "change_address", address="2 New Road, York")
    llm.confirm(True, **WHO)
    use(llm, "change_address", address="3 New Road, York")
    set_rules(llm, RULES)
    assert "The address can be changed once." in llm.confirm(True, **WHO).text
    assert audit(llm) == ["done", "refused"]


@pytest.mark.parametrize(("account", "days"), [(ACCOUNT, 7), (VIP, 60)])
def test_the_prompt_states_the_rules_that_apply_to_this_customer(llm, provider, account, days):
    outfit(llm, account=account)
    set_rules(llm, RULES)
    say(llm, "How long do I have to return things?")
    assert re.findall(r'"days_from_delivery": (\d+)', provider.prompt()) == [str(days)]
    assert "Sale items cannot go back" in provider.prompt()
    assert "250" not in provider.prompt()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("rules:\n  - for: return\n    then: refuse", "line 2 .*needs `say`"),
        ("rules:\n  - for: retrun\n    then: staff", "Did you mean return"),
        ("rules:\n  - for: forget\n    then: staff", "no change is called 'forget'"),
        ("rules:\n  - if: {item.tag: x}\n    days: 3", "line 2 .*item.tags"),
        ("rules:\n  - if: {order.total: 100}\n    days: 3", "is a number"),
        ("rules:\n  - days: 3\n    days: 4", "line 3 .*twice"),
        ("guidance:\n  - when: late\n    do: Offer #SORRY10 now", "line 3 .*quotes"),
        ("rules: [{days: 7}, {if: {customer.tags: vip}, days: 30}]", "Put this one first"),
        ("rule: []", "line 1 .*nothing is called that"),
        ("rules: [", "not YAML"),
        ("hours: {mon-fri: 9:00-6:00}", "24-hour"),
        ("requests: {cancel: {title: x}}", "such an action already"),
        ("requests: {fix: {title: x, fields: {money: How much}}}", "taken"),
        ("rules: !!python/object/apply:os.getcwd []\nhours: x", "line 2"),
    ],
)
def test_a_fault_is_named_with_its_line_and_the_old_rules_stand(desk, text, cause):
    set_rules(desk, RULES)
    with pytest.raises(InputError, match=cause):
        set_rules(desk, text)
    assert desk._container.rulebook.text() == RULES


def test_two_small_returns_do_not_slip_under_a_limit(llm, use):
    outfit(llm, coats())
    set_rules(llm, "rules: [{for: return, if: {request.refunds_in_all: {over: 150}}, then: staff}]")
    for expected in ("made", "staff"):
        assert outcome(use(llm, "request_return", items=["coat"], quantities=[1])) == expected
        llm.confirm(True, **WHO)


HOURS = "hours: {mon-fri: 9:00-18:00, sat: '10:00-12:00, 22:00-02:00', closed: [2027-03-08]}"


@pytest.mark.parametrize(
    ("now", "words", "said"),
    [
        ((3, 7), "I want a human", "back at 9:00\u202fAM today"),
        ((3, 23), "转人工", "明天 09:00 上班"),
        ((7, 9), "I want a human", "on Tue, Mar 9 at 9:00\u202fAM"),
        ((3, 10), "I want a human", None),
        ((7, 1), "I want a human", None),
    ],
)
def test_a_hand_off_out_of_hours_says_when_staff_are_back(open_timed, clock, now, words, said):
    clock.now = datetime(2027, 3, *now, tzinfo=UTC)
    desk = open_timed()
    set_rules(desk, HOURS)
    reply = say(desk, words, thread="t")
    assert (said or wording.notice("handed_off", ticket="T1001", count=10)) in reply.text
    assert (reply.with_staff, len(tickets_of(desk))) == (said is None, 1)
    assert bool(say(desk, "hello", thread="t").text) == bool(said)


GUIDANCE = """
guidance:
  - when: a parcel is late
    do: Apologise, and offer the code LATE10.
  - when: 顾客问能不能便宜点
    do: 告诉顾客新人券。
  - if: {order.status: unpaid}
    do: Mention that unpaid orders lapse.
"""


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        ("My package still hasn't arrived, it's been two weeks", ["LATE10"]),
        ("快递怎么还没到，太慢了", ["LATE10"]),
        ("can you give me a discount?", ["新人券"]),
        ("Do you have this mug in blue?", []),
        ("你好", []),
        ("太贵了", ["新人券"]),
        ("Why is delivery taking so long?", ["LATE10"]),
        ("Mein Paket ist seit zwei Wochen nicht angekommen", ["LATE10"]),
        ("How do I wash a wool jumper?", []),
    ],
)
def test_guidance_is_shown_only_when_it_bears_on_the_turn(open_llm, provider, words, shown):
    desk = open_llm(embeddings=None)
    stock(desk, order())
    set_rules(desk, GUIDANCE)
    say(desk, words)
    assert [mark for mark in ("LATE10", "新人券", "lapse") if mark in provider.prompt()] == shown


def test_guidance_that_only_resembles_the_turn_comes_with_its_cue_to_be_judged(open_llm, provider):
    desk = open_llm(embeddings=None)
    set_rules(desk, GUIDANCE)
    say(desk, "My parcel arrived early, thanks!")
    assert "When a parcel is late: Apologise" in provider.prompt()


def test_guidance_can_turn_on_the_customer_s_orders(llm, provider):
    stock(llm, order(status="unpaid"))
    set_rules(llm, GUIDANCE)
    say(llm, "hello")
    assert "unpaid orders lapse" in provider.prompt()


@pytest.mark.slow
def test_the_manual_s_example_is_set_and_shown_by_the_command(tmp_path):
    example = re.search(
        r"```yaml\n(.*?)```", (ROOT / "docs/rules.md").read_text("utf-8"), re.DOTALL
    )[1]
    (tmp_path / "rules.yaml").write_text(example, "utf-8-sig")
    assert (
        "rules: 5, guidance: 1, requests: 1, hours: yes"
        in regulars("rules", "set", "rules.yaml").stdout
    )
    assert regulars("rules", "show").stdout == example
