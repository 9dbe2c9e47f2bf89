"""Each action is tried through the real graph. `Gift` is one that the product does not have."""

import json
import re
from dataclasses import dataclass, field

import pytest
from pydantic import create_model

from regulars.tools import services
from regulars.tools.actions import wording
from regulars.tools.actions.action import Refusal
from regulars.tools.actions.order_action import OrderAction, OrderArguments, unless_unshipped
from regulars.tools.actions.proposals import Proposal
from regulars.tools.orders import sql_shop
from tests.conftest import snapshot
from tests.support.provider import Say
from tests.support.shops import HostShop, ago, audit, order, stock, tickets_of

WHO = {"customer_id": "c", "thread_id": "t"}
GIFT_WORDING = """
parts:
  question:
    en: '{{ say("will") }} wrap {{ say("order") }} with the card “{{ change.card }}”.'
    zh: '{{ say("will") }}包装{{ say("order") }}，贺卡写“{{ change.card }}”。'
  done: {en: "Order {{ change.order_id }} is wrapped.", zh: "订单 {{ change.order_id }} 已包装。"}
  name: {en: "the wrapping of order {{ change.order_id }}", zh: "订单 {{ change.order_id }} 的包装"}
for_staff: "Wrap order · 礼品包装: {{ change.order_id }}\\n{{ change.card }}"
"""


class Card(OrderArguments):
    """Propose wrapping an order as a gift."""

    card: str


class Gift(OrderAction[Card]):
    kind, tool, arguments = "gift", "wrap_gift", Card

    def refusal(self, case) -> Refusal | None:
        return unless_unshipped(case.order)

    def took_effect(self, case):
        return case.order.address == f"Gift: {case.arguments.card}"


@dataclass
class Use:
    """A call that proposes the action, and an order's status in which that is allowed.
    One that is not `direct` always goes to staff."""

    tool: str
    arguments: dict = field(default_factory=dict)
    status: str | None = "paid"
    direct: bool = True

    def order(self, **fields):
        arrived = {"delivered_at": ago(days=1)} if self.status == "delivered" else {}
        return order(status=self.status or "paid", **arrived | fields)


USES = {
    "cancel": Use("cancel_order"),
    "address": Use("change_address", {"address": "2 New Road, York {{ 7 * 7 }}"}),
    "return": Use("request_return", {"reason": "Too small"}, "delivered"),
    "forget": Use("manage_memory", {"action": "forget_everything"}, None),
    "gift": Use("wrap_gift", {"card": "Happy birthday"}),
}
every_action = pytest.mark.parametrize("kind", USES)
every_order_action = pytest.mark.parametrize("kind", [k for k, use in USES.items() if use.status])


@pytest.fixture(autouse=True)
def _with_gift(monkeypatch, tmp_path):
    """The steps of docs/architecture.md: its wording, its entry, and the shop's way to make it."""
    built_in = services.built_in_actions
    (tmp_path / "gift.yaml").write_text(GIFT_WORDING, "utf-8")

    def with_gift(orders, memory, settings, clock):
        actions = built_in(orders, memory, settings, clock)
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(wording, "DATA", tmp_path)
            return [*actions, Gift(orders, settings, clock)]

    monkeypatch.setattr(services, "built_in_actions", with_gift)
    monkeypatch.setitem(sql_shop._NEW_VALUES, "gift", lambda c: {"address": f"Gift: {c.card}"})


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
    stock(llm, USES[kind].order())
    llm.memory.add("c", "I love tea")
    return llm


def state_of(desk):
    return desk._container.shop.orders.anybodys("70001"), snapshot(desk).facts


def took_effect(desk):
    changes = desk._container.shop.changes
    (proposal,) = changes.audit()
    return changes._took_effect(proposal, changes._order(proposal))


def test_every_action_is_tried_here(llm):
    assert llm._container.shop.changes.actions.keys() == USES.keys()


@pytest.mark.parametrize("kind", [kind for kind, use in USES.items() if use.direct])
def test_nothing_happens_before_the_yes_and_then_it_happens_once(ready, propose, kind):
    before, asked = state_of(ready), propose(ready, kind)
    assert [change["kind"] for change in asked.pending["changes"]] == [kind]
    assert (state_of(ready), took_effect(ready)) == (before, False)

    ready.confirm(True, **WHO)
    after = state_of(ready)
    assert after != before
    assert (audit(ready), took_effect(ready), tickets_of(ready)) == (["done"], True, [])
    assert "Nothing is waiting" in ready.confirm(True, **WHO).text
    assert state_of(ready) == after


@every_action
def test_a_no_changes_nothing(ready, propose, kind):
    before = state_of(ready)
    propose(ready, kind)
    assert "nothing has been changed" in ready.confirm(False, **WHO).text
    assert (state_of(ready), audit(ready)) == (before, ["declined"])


@every_action
def test_its_words_are_its_own_in_both_languages_and_arguments_stay_text(ready, propose, kind):
    propose(ready, kind)
    changes = ready._container.shop.changes
    (stored,) = changes.audit()
    done = Proposal(**vars(stored) | {"state": "done"})
    for language in ("en", "zh"):
        own = changes.question(stored, language), changes.outcome(done, language)
        assert [any("\u4e00" <= c <= "\u9fff" for c in words) for words in own] == [
            language == "zh"
        ] * 2
        assert "49" not in "".join(own)
    others = [action.wording.parts for k, action in changes.actions.items() if k != kind]
    parts = changes.actions[kind].wording.parts
    assert all(parts[part] != other[part] for other in others for part in ("question", "done"))


@every_order_action
def test_every_outcome_and_refusal_can_be_told(ready, propose, kind):
    propose(ready, kind)
    changes = ready._container.shop.changes
    (stored,) = changes.audit()
    endings = [{"state": "requested", "ticket": 1}, {"state": "unknown"}]
    endings += [{"state": "refused", "refusal": r} for r in changes.actions[kind].wording.refusals]
    for language in ("en", "zh"):
        told = [changes.outcome(Proposal(**vars(stored) | ending), language) for ending in endings]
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
    stock(ready, order(status="refunded"))
    assert "already cancelled or refunded" in ready.confirm(True, **WHO).text
    assert json.loads(propose(ready, kind).tools[0].result)["reason"] == "already_closed"
    assert audit(ready) == ["refused"]


@every_order_action
def test_on_a_copy_staff_get_one_request_with_its_fields(llm, propose, kind):
    stock(llm, USES[kind].order(as_of=ago(hours=1)))
    before = state_of(llm)
    propose(llm, kind)
    assert "T1001" in llm.confirm(True, **WHO).text
    ((note,),) = (ticket.notes for ticket in tickets_of(llm))
    assert all(str(value) in note for value in ("70001", *USES[kind].arguments.values()))
    assert json.loads(propose(llm, kind).tools[0].result)["reason"] == "already_requested"
    assert state_of(llm) == before


@every_order_action
def test_the_record_outlives_its_customer_without_their_words(ready, propose, kind):
    stock(ready, USES[kind].order(as_of=ago(hours=1)))
    propose(ready, kind)
    ready.confirm(True, **WHO)
    ready.erase("c")
    shop = ready._container.shop
    (kept,) = shop.changes.history_of(shop.orders.anybodys("70001"))
    assert kept.keys() == {"kind", "order_id", "outcome", "ticket_id"}
    assert kept["outcome"] != "done"


@every_order_action
@pytest.mark.parametrize("words", ["show me order 70001", "查一下订单70001"])
def test_the_responder_can_tell_of_a_request_in_an_outage(llm, open_desk, propose, kind, words):
    stock(llm, USES[kind].order(as_of=ago(hours=1)))
    propose(llm, kind)
    llm.confirm(True, **WHO)
    assert re.search("not yet done|等待人工", open_desk().chat(words, customer_id="c").text)


def test_an_argument_cannot_take_a_name_that_every_change_has():
    with pytest.raises(TypeError, match="'kind'"):
        create_model("Paper", __base__=OrderArguments, kind=(str, ...))


def test_a_host_s_shop_is_never_sent_a_kind_that_it_cannot_know(open_llm, propose):
    shop = HostShop(order())
    desk = open_llm(shop=shop)
    assert not propose(desk, "gift").pending["changes"][0]["direct"]
    assert "requested the wrapping" in desk.confirm(True, **WHO).text
    assert shop.applied == []
