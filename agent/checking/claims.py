"""Checks a reply's claims of deeds against what happened. It reads English and Chinese."""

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
_KINDS = {
    "cancel": {"cancel"},
    "change": {"address", "default_address", "items", "payment", "exchange"},
    "return": {"return", "exchange"},
    "refund": {"cancel", "payment"},
    "invoice": {"invoice"},
}
"""For a claim about an order, the kinds of change that make it true."""
_LOOKS_BACK = re.compile(
    r"\b(?:earlier|already|before|last|yesterday|previous\w*)\b|之前|上次|此前|昨天"
)
_TICKET = re.compile(r"(?<![a-z0-9])t\d{4,9}(?!\d)")


class TurnEvidence:
    """What has happened, as the turn knows it. A host's tool may have done anything."""

    def __init__(
        self, briefing: Briefing, messages: Sequence[AnyMessage], toolbox: Toolbox
    ) -> None:
        self._briefing = briefing
        self._messages = messages
        self._toolbox = toolbox
        self.false_claim = cache(self._false_claim)

    def _false_claim(self, sentence: str, before: str) -> str | None:
        words = simplified(sentence)
        claimed = [name for name in _DATA["claims"] if _is_claimed(name, words)]
        if not claimed or any(
            self._toolbox.is_the_hosts(name) for name, _ in self._succeeded(words)
        ):
            return None
        return next((name for name in claimed if not self._holds(name, words, before)), None)

    def _holds(self, claim: str, words: str, before: str) -> bool:
        briefing, looks_back = self._briefing, bool(_LOOKS_BACK.search(words))
        ran = [result for _, result in self._succeeded(words)]
        kinds = {type(result) for result in ran}
        if claim == "hand_off":
            tickets = [result for result in ran if isinstance(result, TicketResult)]
            handed_off = any(one.handed_off or one.left_for_staff for one in tickets)
            return handed_off or (looks_back and HandOff in briefing.effects)
        if claim == "ticket":
            return self._has_a_ticket(words, before)
        if claim == "forget":
            erased = bool(looks_back and briefing.memory.history.forgetting)
            by_a_tool = ForgetResult in kinds or RememberResult in kinds
            return erased or briefing.settlement.forgot or by_a_tool
        if claim == "memory_off":
            return briefing.memory.consent.off or PrivacyResult in kinds
        if claim == "done":
            wanted = self._is_asked_for or asks_to_forget(self._said)
            return not wanted or briefing.settlement.agreed or self._changed_anything(words)
        if claim == "change" and RememberResult in kinds and not re.search(r"order|订单", words):
            return True  # it is the address in memory
        orders = self._orders_meant(words, before)
        if orders:
            return all(self._shows(claim, order) for order in orders)
        here = briefing.settlement.proposals if self._is_asked_for else briefing.proposals
        return any(p.kind in _KINDS[claim] and p.state == "done" for p in here)

    def _changed_anything(self, words: str) -> bool:
        """Whether a tool did more than look something up or show an order."""
        return any(
            not (self._toolbox.traits(name).read_only or isinstance(result, OrderResult))
            for name, result in self._succeeded(words)
        )

    def _has_a_ticket(self, words: str, before: str) -> bool:
        briefing = self._briefing
        results = results_in(self._round, ToolResult)
        shown = " ".join(text for result in results for text in result.strings()).lower()
        known = {*map(normalize_order_id, briefing.profile.ticket_ids), *_TICKET.findall(shown)}
        if named := set(_TICKET.findall(words)):
            return named <= known
        opened = any(isinstance(result, TicketResult) for _, result in self._succeeded(words))
        if opened or any(result.filed for result in results):
            return True
        if any(p.state in CONFIRMED for p in briefing.settlement.proposals):
            return True
        changed = {normalize_order_id(change.get("order_id", "")) for change in briefing.changes}
        is_new_business = self._is_asked_for or has("problem", self._said)
        if is_new_business and not _LOOKS_BACK.search(words):
            return False
        return bool(known or changed.intersection(self._orders_meant(words, before)))

    def _shows(self, claim: str, number: str) -> bool:
        """Whether the order, or the record of its changes, shows what is claimed."""
        order = next(
            (o for o in self._briefing.orders or () if normalize_order_id(o.id) == number), None
        )
        status = self._statuses.get(number)
        is_plain_to_see = {
            "cancel": status == "cancelled",
            "refund": status == "refunded" or (order and any(not r.pending for r in order.refunds)),
            "return": status == "refunded" or (order and (order.unlisted_return or order.returns)),
        }
        return bool(is_plain_to_see.get(claim)) or any(
            change["kind"] in _KINDS[claim]
            and normalize_order_id(change.get("order_id", number)) == number
            and "declined" not in change["outcome"]
            and (change["outcome"] == "done" or (claim == "return" and "ticket_id" in change))
            for change in self._briefing.changes
        )

    def _orders_meant(self, words: str, before: str) -> list[str]:
        """The orders that the sentence names, or else that were looked up or named last."""
        for text in (words, before, self._said):
            if named := self._orders_in(text):
                return named
        results = results_in(self._round, OrderResult)
        looked_up = [normalize_order_id(r.order_id) for r in results if r.order_id and not r.error]
        if looked_up or self._is_asked_for:
            return looked_up
        for message in reversed(self._messages):
            if message.type != "tool" and (named := self._orders_in(text_of(message))):
                return named
        return []

    def _orders_in(self, text: str) -> list[str]:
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

    def _succeeded(self, words: str) -> list[tuple[str, ToolResult]]:
        """The name and result of each tool that did its work, and did not only propose it.

        They are this turn's, or the whole thread's if the words look back.
        """
        is_of_the_past = _LOOKS_BACK.search(words) or has("question", self._said)
        messages = self._messages if is_of_the_past else self._round
        ran = [(m.name or "", result_of(m)) for m in messages if isinstance(m, ToolMessage)]
        return [(name, result) for name, result in ran if not (result.error or result.proposed)]

    @cached_property
    def _round(self) -> Sequence[AnyMessage]:
        return rounds(self._messages)[-1]

    @cached_property
    def _said(self) -> str:
        return text_of(self._round[0])[:2000]

    @cached_property
    def _is_asked_for(self) -> bool:
        """Whether the message wants something done, so that an older deed cannot be the answer."""
        return has("request", self._said) and not has("asks_for_news", self._said)

    @cached_property
    def _statuses(self) -> dict[str, str]:
        known = {
            normalize_order_id(order.id): order.status for order in self._briefing.orders or ()
        }
        shown = [order for found in results_in(self._round, OrderResult) for order in found.orders]
        return {normalize_order_id(o["order_id"]): o.get("status", "") for o in shown} | known


def _is_claimed(claim: str, words: str) -> bool:
    patterns = _patterns()
    found = patterns[claim].search(words)
    if found is None or patterns["denies"].search(words[: found.start()]):
        return False
    # "I have cancelled it, so tell me if you need more" claims as much as its first clause does.
    clause_end = re.compile(r"[,;]|\bso\b|\band\b|$").search(words, found.end())
    is_past = not re.match(r"i'll|i will|i'm going|i am going|let me|我|这就|马上", found[0])
    reach = clause_end.start() if clause_end and is_past else len(words)
    return not patterns["supposes"].search(words[:reach])


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    sources = _DATA["claims"] | {name: _DATA[name] for name in ("denies", "supposes")}
    return {name: re.compile(expand(source, _DATA["parts"])) for name, source in sources.items()}
