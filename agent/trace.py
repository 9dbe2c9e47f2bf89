"""The trace that is saved with a reply: what was recalled, which tools ran, which cards show.

A trace holds ids and the shop's data but no text by the customer, so forgetting can skip it.
"""

import re
from collections.abc import Sequence
from typing import Any

from langchain_core.messages import AnyMessage, ToolMessage

from regulars.agent.briefing import Briefing
from regulars.agent.metadata import ANSWERED_BY, LANGUAGE, PENDING, SENTENCES_DROPPED
from regulars.agent.responder.reporting import UNSURE
from regulars.agent.responder.slots import AWAITS
from regulars.llm.messages import rounds, text_of
from regulars.llm.tool_results import ToolResult, result_of, results_in
from regulars.memory.forgetting.requests import (
    FORGET_REQUEST,
    OTHER_BUSINESS,
    THIS_MESSAGE,
    ForgetRequest,
    forget_request_phrases,
    locate_quotes,
)
from regulars.memory.tools.results import ForgetResult, MemorySearchResult, trace_of_request
from regulars.memory.wordlists.lexicon import has
from regulars.shop.actions.kinds.forgetting import FORGETTING_KINDS
from regulars.shop.orders.views import is_stale
from regulars.shop.reply_stats import ReplyKind
from regulars.text.words import mentions, normalize_text, terms
from regulars.tools.knowledge import PagesResult
from regulars.tools.orders import OrderResult
from regulars.tools.products import ProductsResult
from regulars.tools.tickets import TicketResult

CARDS_SHOWN = 5
CARD_GOODS = "goods"
"""The key in an order's card of its items as data, from which they are written for a reader."""

_FIGURE = re.compile(r"\d++(?:[.,]\d++)*+")
_ORDER_CARD_FIELDS = ("order_id", "status", "placed", "items", "total", "parcels", "data_as_of")
_ONLY_A_QUESTION = re.compile(r"(?:[^.。?？]{0,30}[.。!！])?(?:[^.。?？]++[?？])++\s*")
"""Questions only, after at most one short sentence: "Sure. Which order is it?" """
_DOES_NOT_KNOW = re.compile(
    r"\bI(?: do(?:n['’]t| not) (?:know|have (?:any |that |enough )?(?:information|details))"
    r"|(?:['’]m| am) not sure| (?:could|can)(?:n?['’]t| ?not) find (?:any|that|an answer))"
    r"|我(?:这边)?(?:也|还|暂时)?(?:不(?:太)?(?:知道|清楚|确定)|[无不][法能]确[定认])"
    r"|没有[查找]到(?:相关|这方面|有关)"
)
"""An admission such as "I don't know", "I'm not sure" or "I couldn't find any"."""


def trace_of(round_: Sequence[AnyMessage], briefing: Briefing | None) -> dict[str, Any]:
    """Build the trace of the reply that ends `round_`."""
    reply = round_[-1]
    results = [message for message in round_ if isinstance(message, ToolMessage)]
    searches = results_in(round_, PagesResult)
    products = _product_cards(round_)[:CARDS_SHOWN]
    sources = _sources(text_of(reply), searches, may_guess=not products)
    trace: dict[str, Any] = {
        "model": reply.response_metadata.get(ANSWERED_BY),
        "recalled": [record.id for record in briefing.memory.shown] if briefing else [],
        "tools": [{"name": m.name, "error": result_of(m).error} for m in results],
        "orders": _order_cards(round_, briefing)[:CARDS_SHOWN],
        "products": products,
        "sources": sources,
        "unanswered": bool(searches and not (sources or products)) or _gives_up(reply),
    }
    if briefing:
        trace[LANGUAGE] = briefing.language.code
    trace |= _forgetting_trace(round_, briefing)
    request = trace.get(FORGET_REQUEST)
    found_nothing_to_forget = request and not (request["keys"] or request["is_a_yes"])
    if found_nothing_to_forget and any(map(_is_unrelated_to_memory, results)):
        trace[OTHER_BUSINESS] = True
    return trace


def _sources(reply: str, searches: Sequence[PagesResult], *, may_guess: bool) -> list[str]:
    """Return the sources that the reply names, by their file or their title.

    If it names none, the guess is the first that shares a figure with it, or is a likely answer.
    """
    passages = [passage for search in searches for passage in search.passages]
    named = [
        passage["source"]
        for passage in passages
        if passage["source"] in reply or passage["title"].partition(" > ")[0] in reply
    ]
    figures = {*_FIGURE.findall(reply)}
    drawn_on = [p["source"] for p in passages if figures.intersection(_FIGURE.findall(p["text"]))]
    likely = [search.passages[0]["source"] for search in searches if search.likely]
    return [*dict.fromkeys(named)] or ([*drawn_on, *likely][:1] if may_guess else [])


def _order_cards(round_: Sequence[AnyMessage], briefing: Briefing | None) -> list[dict[str, Any]]:
    """Return a card for each order that was looked up singly, or else for each one listed."""
    results = [result for result in results_in(round_, OrderResult) if not result.error]
    single = [result for result in results if not result.is_a_list]
    orders = {order["order_id"]: order for result in single or results for order in result.orders}
    cards = [{k: order[k] for k in _ORDER_CARD_FIELDS if k in order} for order in orders.values()]
    goods = {order_id: items for result in results for order_id, items in result.goods.items()}
    for card in cards:
        card[CARD_GOODS] = goods.get(card["order_id"], [])
        if briefing and not is_stale(card, briefing.now):
            card.pop("data_as_of", None)
    return cards


def _product_cards(round_: Sequence[AnyMessage]) -> list[dict[str, Any]]:
    """Return a card for each product that a tool returned and the reply names."""
    results = results_in(round_, ProductsResult)
    cards = {card["name"]: card for result in results for card in result.product_cards}
    return [cards[name] for name in products_named_in(text_of(round_[-1]), [*cards])]


def _is_unrelated_to_memory(message: ToolMessage) -> bool:
    """Whether a tool ran for anything other than finding or forgetting memories."""
    is_about_memory = isinstance(result_of(message), ForgetResult | MemorySearchResult)
    return message.status != "error" and not is_about_memory


def _forgetting_trace(round_: Sequence[AnyMessage], briefing: Briefing | None) -> dict[str, Any]:
    """Return the trace entry that marks this round as part of a request to forget, if it is.

    The round may be the request itself, a question about it, or the yes to it.
    """
    from_tools = trace_of_request(round_)
    if from_tools or briefing is None:
        return from_tools
    settlement = briefing.settlement
    unconfirmed_keys = []
    for proposal in settlement.still_open:
        if proposal.kind in FORGETTING_KINDS:
            unconfirmed_keys += proposal.arguments.get("memories", ())
    if not (unconfirmed_keys or settlement.forgot):
        return {}
    text = text_of(round_[0])
    is_a_yes = settlement.complete and not unconfirmed_keys
    places = {THIS_MESSAGE: locate_quotes(forget_request_phrases(text), text)}
    return {FORGET_REQUEST: ForgetRequest(keys=unconfirmed_keys, places=places, is_a_yes=is_a_yes)}


def needed_staff(round_: Sequence[AnyMessage], briefing: Briefing | None) -> bool:
    """Whether the turn involved staff, by a ticket, a filed request or a hand-off."""
    requested = briefing is not None and any(p.ticket for p in briefing.settlement.proposals)
    passed_on = any(isinstance(r, TicketResult) or r.filed for r in results_in(round_, ToolResult))
    after_staff = briefing is not None and any(e.involves_staff for e in briefing.effects.values())
    return requested or passed_on or after_staff


def reply_kind(messages: Sequence[AnyMessage], briefing: Briefing | None) -> ReplyKind:
    """Classify the newest reply for the statistics: it asks, answers or greets."""
    customer_message, *_, reply = rounds(messages)[-1]
    used_a_tool = any(isinstance(message, ToolMessage) for message in rounds(messages)[-1])
    awaited = [question["missing"] for question in reply.response_metadata.get(AWAITS, ())]
    if PENDING in reply.response_metadata or set(awaited) - {"yes"}:
        return "asks"
    if used_a_tool or (briefing and (briefing.settlement.proposals or briefing.settlement.dropped)):
        return "answers"
    if has("small_talk", text_of(customer_message)):
        return "greets"
    # A model's reply that consists only of questions is asking for a detail.
    return "asks" if _ONLY_A_QUESTION.fullmatch(text_of(reply).partition("\n\n")[0]) else "answers"


def products_named_in(reply: str, titles: Sequence[str]) -> list[str]:
    """Return the titles that a reply names, in full or by words that no other title has.

    One word is enough only if it is the title's last, or half of it: "hot" names no "hot pot base".
    Titles named in full come first. Within each group they are in the order of the reply.
    """
    sort_keys, text = {}, normalize_text(reply)
    for title in titles:
        in_full = mentions(reply, title)
        other_terms = {term for other in titles if other != title for term in terms(other)}
        words = [title] if in_full else [term for term in terms(title) if term not in other_terms]
        said = [word for word in words if len(word) > 1 and normalize_text(word) in text]
        shared = [term for term in terms(title) if term in text]
        is_enough = len(shared) * 2 >= len(terms(title)) or terms(title)[-1] in said
        if said and (in_full or is_enough):
            sort_keys[title] = (not in_full, min(text.find(normalize_text(w)) for w in said))
    return sorted(sort_keys, key=lambda title: sort_keys[title])


def _gives_up(reply: AnyMessage) -> bool:
    """Whether the reply says that it does not know, or offers staff in place of an answer."""
    metadata = reply.response_metadata
    offers_staff = any(question["intent"] == "pass_on" for question in metadata.get(AWAITS, ()))
    is_unsure = UNSURE in metadata or SENTENCES_DROPPED in metadata
    return is_unsure or offers_staff or bool(_DOES_NOT_KNOW.search(text_of(reply)))
