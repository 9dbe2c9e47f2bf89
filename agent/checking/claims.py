"""Checking a reply's claims, such as "I have cancelled it", against what really happened.

The patterns in `data/claims.yaml` cover English and Chinese.
"""

import re
from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path

from langchain_core.messages import AnyMessage, ToolMessage

from regulars.agent.briefing import Briefing
from regulars.agent.situations.hand_off import HandOff
from regulars.llm.messages import rounds, text_of
from regulars.llm.tool_results import ToolResult, result_of, results_in
from regulars.memory.tools.results import ForgetResult, RememberResult
from regulars.memory.wordlists.lexicon import asks_to_forget, has
from regulars.shop.actions.proposals import CONFIRMED
from regulars.shop.orders.shop import normalize_order_id
from regulars.text.glossary import simplified
from regulars.text.macros import expand
from regulars.text.resources import load_yaml
from regulars.text.words import mentions, references
from regulars.tools.orders import OrderResult
from regulars.tools.privacy import PrivacyResult
from regulars.tools.tickets import TicketResult
from regulars.tools.toolbox import Toolbox

_DATA = load_yaml(Path(__file__).parent / "data" / "claims.yaml")
_KINDS_BY_CLAIM = {
    "cancel": {"cancel"},
    "change": {"address", "default_address", "items", "payment", "exchange"},
    "return": {"return", "exchange"},
    "refund": {"cancel", "payment"},
    "invoice": {"invoice"},
}
"""For a claim about an order, the kinds of change that make it true."""
_REFERS_TO_THE_PAST = re.compile(
    r"\b(?:earlier|already|before|last|yesterday|previous\w*)\b|之前|上次|此前|昨天"
)
_CUSTOMER_CHARACTERS = 2000
"""How much of the customer's message is searched."""
_TICKET_ID = re.compile(r"(?<![a-z0-9])t\d{4,9}(?!\d)")


class TurnEvidence:
    """The evidence that a turn has of what happened: tool results, orders, tickets and changes.

    `find_false_claim` is a cached `ClaimCheck`. Once a host's tool has succeeded, every claim
    passes, because such a tool may have done anything.
    """

    def __init__(
        self, briefing: Briefing, messages: Sequence[AnyMessage], toolbox: Toolbox
    ) -> None:
        self._briefing = briefing
        self._messages = messages
        self._toolbox = toolbox
        self.find_false_claim = cache(self._find_false_claim)

    def _find_false_claim(self, sentence: str, preceding_text: str) -> str | None:
        """Return the name of the first claim in the sentence that has no evidence, or None."""
        sentence = simplified(sentence)
        claims = [name for name in _DATA["claims"] if _is_claimed(name, sentence)]
        if not claims:
            return None
        if any(self._toolbox.is_host_tool(name) for name, _ in self._successful_results(sentence)):
            return None
        for claim in claims:
            if not self._is_true(claim, sentence, preceding_text):
                return str(claim)
        return None

    def _is_true(self, claim: str, sentence: str, preceding_text: str) -> bool:
        """Whether there is evidence for `claim`, which is a key of `claims` in the data file."""
        briefing, is_about_the_past = self._briefing, bool(_REFERS_TO_THE_PAST.search(sentence))
        results = [result for _, result in self._successful_results(sentence)]
        result_types = {type(result) for result in results}
        if claim == "hand_off":
            tickets = [result for result in results if isinstance(result, TicketResult)]
            handed_off = any(t.handed_off or t.left_for_staff for t in tickets)
            return handed_off or (is_about_the_past and HandOff in briefing.effects)
        if claim == "ticket":
            return self._has_a_ticket(sentence, preceding_text)
        if claim == "forget":
            erased = bool(is_about_the_past and briefing.memory.history.forgetting)
            by_a_tool = ForgetResult in result_types or RememberResult in result_types
            return erased or briefing.settlement.forgot or by_a_tool
        if claim == "memory_off":
            return briefing.memory.consent.off or PrivacyResult in result_types
        if claim == "done":
            was_requested = self._is_a_new_request or asks_to_forget(self._customer_text)
            return (
                not was_requested or briefing.settlement.agreed or self._changed_anything(sentence)
            )
        if (
            claim == "change"
            and RememberResult in result_types
            and not re.search(r"order|订单", sentence)
        ):
            return True  # what was changed is a remembered detail, such as an address
        orders = self._orders_meant(sentence, preceding_text)
        if orders:
            return all(self._order_supports(claim, order) for order in orders)
        proposals = briefing.settlement.proposals if self._is_a_new_request else briefing.proposals
        return any(p.kind in _KINDS_BY_CLAIM[claim] and p.state == "done" for p in proposals)

    def _changed_anything(self, sentence: str) -> bool:
        """Whether a tool did more than look something up or show an order."""
        return any(
            not (self._toolbox.traits(name).read_only or isinstance(result, OrderResult))
            for name, result in self._successful_results(sentence)
        )

    def _has_a_ticket(self, sentence: str, preceding_text: str) -> bool:
        """Whether the ticket that the sentence names or implies exists."""
        briefing = self._briefing
        results = results_in(self._round, ToolResult)
        result_text = " ".join(text for result in results for text in result.strings()).lower()
        known_ids = {
            *map(normalize_order_id, briefing.profile.ticket_ids),
            *_TICKET_ID.findall(result_text),
        }
        if named_ids := set(_TICKET_ID.findall(sentence)):
            return named_ids <= known_ids
        opened = any(
            isinstance(result, TicketResult) for _, result in self._successful_results(sentence)
        )
        if opened or any(result.filed for result in results):
            return True
        if any(p.state in CONFIRMED for p in briefing.settlement.proposals):
            return True
        changed_orders = {
            normalize_order_id(change.get("order_id", "")) for change in briefing.changes
        }
        is_new_issue = self._is_a_new_request or has("problem", self._customer_text)
        if is_new_issue and not _REFERS_TO_THE_PAST.search(sentence):
            return False
        return bool(
            known_ids or changed_orders.intersection(self._orders_meant(sentence, preceding_text))
        )

    def _order_supports(self, claim: str, order_id: str) -> bool:
        """Whether the order, or the history of its changes, shows what is claimed."""
        order = next(
            (o for o in self._briefing.orders or () if normalize_order_id(o.id) == order_id), None
        )
        status = self._statuses.get(order_id)
        shown_by_order = {
            "cancel": status == "cancelled",
            "refund": status == "refunded" or (order and any(not r.pending for r in order.refunds)),
            "return": status == "refunded" or (order and (order.unlisted_return or order.returns)),
        }
        return bool(shown_by_order.get(claim)) or any(
            change["kind"] in _KINDS_BY_CLAIM[claim]
            and normalize_order_id(change.get("order_id", order_id)) == order_id
            and "declined" not in change["outcome"]
            and (change["outcome"] == "done" or (claim == "return" and "ticket_id" in change))
            for change in self._briefing.changes
        )

    def _orders_meant(self, sentence: str, preceding_text: str) -> list[str]:
        """Return the ids of the orders that the sentence names, or else last looked up or named."""
        for text in (sentence, preceding_text, self._customer_text):
            if named := self._orders_in(text):
                return named
        results = results_in(self._round, OrderResult)
        looked_up = [normalize_order_id(r.order_id) for r in results if r.order_id and not r.error]
        if looked_up or self._is_a_new_request:
            return looked_up
        for message in reversed(self._messages):
            if message.type != "tool" and (named := self._orders_in(text_of(message))):
                return named
        return []

    def _orders_in(self, text: str) -> list[str]:
        """Return the known order ids in the text, or else the first order whose item it names."""
        numbers = [
            normalize_order_id(number)
            for number in references(text)
            if normalize_order_id(number) in self._statuses
        ]
        by_item = (
            normalize_order_id(order.id)
            for order in self._briefing.orders or ()
            if any(mentions(text, item.name) for item in order.items)
        )
        return numbers or list(by_item)[:1]

    def _successful_results(self, sentence: str) -> list[tuple[str, ToolResult]]:
        """Return the name and result of each tool that did its work, and did not only propose it.

        These are this round's tools, or the whole thread's if the sentence refers to the past or
        the customer asked a question.
        """
        may_be_earlier = _REFERS_TO_THE_PAST.search(sentence) or has(
            "question", self._customer_text
        )
        messages = self._messages if may_be_earlier else self._round
        ran = [(m.name or "", result_of(m)) for m in messages if isinstance(m, ToolMessage)]
        return [(name, result) for name, result in ran if not (result.error or result.proposed)]

    @cached_property
    def _round(self) -> Sequence[AnyMessage]:
        return rounds(self._messages)[-1]

    @cached_property
    def _customer_text(self) -> str:
        return text_of(self._round[0])[:_CUSTOMER_CHARACTERS]

    @cached_property
    def _is_a_new_request(self) -> bool:
        """Whether the customer asks for something to be done, so an older action is no evidence."""
        return has("request", self._customer_text) and not has("asks_for_news", self._customer_text)

    @cached_property
    def _statuses(self) -> dict[str, str]:
        """The status of each order in the briefing or in a tool's result, by normalized id."""
        from_briefing = {
            normalize_order_id(order.id): order.status for order in self._briefing.orders or ()
        }
        from_tools = [
            order for result in results_in(self._round, OrderResult) for order in result.orders
        ]
        return {
            normalize_order_id(o["order_id"]): o.get("status", "") for o in from_tools
        } | from_briefing


def _is_claimed(claim: str, sentence: str) -> bool:
    """Whether the sentence asserts the claim, and neither denies it nor makes it conditional."""
    patterns = _patterns()
    match = patterns[claim].search(sentence)
    if match is None or patterns["denies"].search(sentence[: match.start()]):
        return False
    # An "if" in a later clause does not weaken a claim about the past:
    # "I have cancelled it, so tell me if you need more".
    clause_end = re.compile(r"[,;]|\bso\b|\band\b|$").search(sentence, match.end())
    is_past = not re.match(r"i'll|i will|i'm going|i am going|let me|我|这就|马上", match[0])
    scope_end = clause_end.start() if clause_end and is_past else len(sentence)
    return not patterns["supposes"].search(sentence[:scope_end])


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    sources = _DATA["claims"] | {name: _DATA[name] for name in ("denies", "supposes")}
    return {name: re.compile(expand(source, _DATA["parts"])) for name, source in sources.items()}
