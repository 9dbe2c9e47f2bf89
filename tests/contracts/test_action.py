"""Each action is tried through the real graph. `Gift` is one that the product does not have."""

import json
import re
from dataclasses import dataclass, field

import pytest
from pydantic import BaseModel

from regulars.shop.actions.proposals import Proposal
from regulars.text.locales import shipped
from regulars.tools import Action
from tests.conftest import snapshot
from tests.support import wording
from tests.support.provider import Say
from tests.support.shops import (
    HostShop,
    account_in,
    ago,
    audit,
    coats,
    order_in,
    outfit,
    stock,
    tickets_of,
)

WHO = {"customer_id": "c", "thread_id": "t"}


REASONS = [
    key.removeprefix("action.refusal.")
    for key, text in shipped().texts.items()
    if key.startswith("action.refusal.") and key.count(".") == 2 and "{" not in text
]


class Card(BaseModel):
    """Propose wrapping an order as a gift."""

    order_id: str
    card: str


class Gift(Action[Card]):
    kind, arguments = "wrap_gift", Card
    question = {"en": "I will wrap {order_id}: “{card}”.", "zh": "我将包装 {order_id}：“{card}”。"}  # noqa: RUF012
    done = {"en": "Order {order_id} is wrapped.", "zh": "订单 {order_id} 已包装。"}  # noqa: RUF012

    def __init__(self):
        self.wrapped = []

    def refusal(self, case):
        return (
            "it has already been cancelled or refunded" if case.order.status == "refunded" else None
        )

    def can_apply_directly(self, case):
        return case.order.as_of is None

    def apply(self, case):
        self.wrapped.append(case.id)

    def took_effect(self, case):
        return case.id in self.wrapped


@dataclass
class Use:
    """A call that proposes the action, and an order's status in which that is allowed.
    One that is not `direct` always goes to staff."""

    tool: str
    arguments: dict = field(default_factory=dict)
    status: str | None = "paid"
    direct: bool = True

    def order(self, **fields):
        return coats(self.status or "paid", **fields)


SWAP = {"items": ["Coat"], "new_items": ["Red"]}
USES = {
    "cancel": Use("cancel_order", {"reason": "Found it cheaper"}),
    "address": Use("change_address", {"address": "2 New Road, York {{ 7 * 7 }}"}),
    "return": Use("request_return", {"reason": "Too small"}, "delivered"),
    "exchange": Use("exchange_items", SWAP, "delivered"),
    "items": Use("change_items", SWAP),
    "payment": Use("change_payment", {"payment_method": "PayPal"}),
    "default_address": Use("change_default_address", {"address": "2 New Road {{ 7 * 7 }}"}, None),
    "invoice": Use(
        "request_invoice", {"title": "{{ 7 * 7 }} Ltd", "email": "a@b.example"}, direct=False
    ),
    "forget": Use("manage_memory", {"action": "forget_everything"}, None),
    "forget_memories": Use("forget", {"what": "tea", "request": "do it"}, None),
    "memory_off": Use("manage_memory", {"action": "turn_off"}, None),
    "wrap_gift": Use("wrap_gift", {"card": "Happy {{ 7 * 7 }} {order_id}"}),
}
every_action = pytest.mark.parametrize("kind", USES)
every_order_action = pytest.mark.parametrize("kind", [k for k, use in USES.items() if use.status])


@pytest.fixture
def llm(open_llm):
    return open_llm(actions=[Gift()])


@pytest.fixture
def propose(provider):
    def propose_(desk, kind, words="Please do it", **who):
        use = USES[kind]
        number = {"order_id": "70001"} if use.status else {}
        provider.script(Say(calls=[(use.tool, number | use.arguments)]))
        return desk.chat(words, **WHO | who)

    return propose_


@pytest.fixture
def ready(llm, kind):
    """A desk on which the action is allowed, and has something to change."""
    outfit(llm, USES[kind].order())
    llm.memory.add("c", "I love tea")
    return llm


def state_of(desk):
    wrapped = list(desk._container.changes.actions["wrap_gift"].wrapped)
    is_off = snapshot(desk).consent.off
    return order_in(desk), account_in(desk), snapshot(desk).facts, is_off, wrapped


def took_effect(desk):
    changes = desk._container.changes
    (proposal,) = changes.audit()
    return changes.took_effect(proposal, changes._order(proposal))


def test_every_action_is_tried_here(llm):
    assert llm._container.changes.actions.fixed.keys() == {*USES, "urge"}  # which asks nothing


@pytest.mark.parametrize("kind", [kind for kind, use in USES.items() if use.direct])
def test_nothing_happens_before_the_yes_and_then_it_happens_once(ready, propose, kind):
    before, asked = state_of(ready), propose(ready, kind)
    assert [change["kind"] for change in asked.pending["changes"]] == [kind]
    assert (state_of(ready), took_effect(ready)) == (before, False)

    ready.confirm(True, **WHO)
    after = state_of(ready)
    assert after != before
    assert (audit(ready), took_effect(ready), tickets_of(ready)) == (["done"], True, [])
    assert wording.notice("nothing_pending") in ready.confirm(True, **WHO).text
    assert state_of(ready) == after


@every_action
def test_a_no_changes_nothing(ready, propose, kind):
    before = state_of(ready)
    propose(ready, kind)
    assert wording.outcome("cancel", "declined") in ready.confirm(False, **WHO).text
    assert (state_of(ready), audit(ready)) == (before, ["declined"])


@every_action
def test_its_words_are_its_own_in_every_language_and_arguments_stay_text(ready, propose, kind):
    propose(ready, kind)
    changes = ready._container.changes
    (stored,) = changes.audit()
    done = Proposal(**vars(stored) | {"state": "done"})
    told = []
    for language in ready._container.languages.all():
        own = changes.question(stored, language), changes.outcome(done, language)
        assert "49" not in "".join(own)
        told += own
    has_own_words = shipped().has(f"action.{kind}.question")
    assert len(set(told)) == len(told) if has_own_words else len(set(told)) >= 4


@every_order_action
def test_every_outcome_and_refusal_can_be_told(ready, propose, kind):
    propose(ready, kind)
    changes = ready._container.changes
    (stored,) = changes.audit()
    endings = [{"state": "requested", "ticket": 1}, {"state": "unknown"}]
    endings += [{"state": "refused", "refusal": reason} for reason in REASONS]
    wording_ = changes.actions[kind].wording
    for language in ready._container.languages.all():
        told = [changes.outcome(Proposal(**vars(stored) | ending), language) for ending in endings]
        for state in ("done", "refused"):
            decided = Proposal(**vars(stored) | {"state": state, "ticket": 1})
            told.append(wording_.decision(decided, language))
        told += [wording_.left_out(stored, language), wording_.request(stored, language)]
        assert len(set(told)) == len(told)
        assert all("70001" in words for words in told)


@every_order_action
@pytest.mark.parametrize(("who", "error"), [("other", "not_found"), (None, "sign_in")])
def test_only_the_buyer_may_ask(ready, propose, kind, who, error):
    reply = propose(ready, kind, customer_id=who)
    assert (json.loads(reply.tools[0].result)["error"], audit(ready)) == (error, [])


@every_order_action
def test_the_rules_are_checked_at_the_proposal_and_again_at_the_yes(ready, propose, kind):
    propose(ready, kind)
    stock(ready, coats("refunded"))
    assert "has already been cancelled or refunded." in ready.confirm(True, **WHO).text
    assert json.loads(propose(ready, kind).tools[0].result)["reason"] in ("already_closed", "rule")
    assert audit(ready) == ["refused"]


@every_order_action
def test_on_a_copy_staff_get_one_request_with_its_fields(llm, propose, kind):
    outfit(llm, USES[kind].order(as_of=ago(hours=1)))
    before = state_of(llm)
    propose(llm, kind)
    assert "T1001" in llm.confirm(True, **WHO).text
    ((note,),) = (ticket.notes for ticket in tickets_of(llm))
    given = [
        value[0] if isinstance(value, list) else value for value in USES[kind].arguments.values()
    ]
    assert all(value in note for value in ("70001", *given))
    again = json.loads(propose(llm, kind).tools[0].result)
    assert again.get("reason", again["error"]) in ("already_requested", "too_many")
    assert state_of(llm) == before


@every_order_action
def test_the_record_outlives_its_customer_without_their_words(ready, propose, kind):
    stock(ready, USES[kind].order(as_of=ago(hours=1)))
    propose(ready, kind)
    ready.confirm(True, **WHO)
    ready.erase("c")
    shop = ready._container
    (kept,) = shop.change_history.of(shop.orders.find_any("70001"))
    assert kept.keys() == {"kind", "order_id", "outcome", "ticket_id"}
    assert kept["outcome"] != "done"


@every_order_action
@pytest.mark.parametrize("words", ["show me order 70001", "查一下订单70001"])
def test_the_responder_can_tell_of_a_request_in_an_outage(llm, open_desk, propose, kind, words):
    outfit(llm, USES[kind].order(as_of=ago(hours=1)))
    propose(llm, kind)
    llm.confirm(True, **WHO)
    assert re.search("has yet to deal with|等待人工", open_desk().chat(words, customer_id="c").text)


@pytest.mark.parametrize("kind", ["exchange", "items", "payment", "default_address", "invoice"])
def test_a_host_s_shop_is_never_sent_a_kind_that_it_cannot_know(open_llm, propose, kind):
    shop = HostShop(USES[kind].order())
    desk = open_llm(shop=shop)
    outfit(desk)
    assert not propose(desk, kind).pending["changes"][0]["direct"]
    assert "T1001" in desk.confirm(True, **WHO).text
    assert shop.applied == []
