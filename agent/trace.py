"""The trace that is saved with a reply: what was recalled, which tools ran, which cards show.

A trace holds ids and the shop's data but no text by the customer, so forgetting can skip it.
"""

import re
from collections.abc import Sequence
from typing import Any

from langchain_core.messages import AnyMessage, ToolMessage

from regulars.agent.briefing import Briefing
from regulars.agent.metadata import ANSWERED_BY, FOUND_AN_ANSWER, LANGUAGE, PENDING
from regulars.agent.responder.slots import AWAITS
from regulars.agent.unanswered import is_unanswered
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
from regulars.shop.actions.history import WITH_STAFF
from regulars.shop.actions.kinds.forgetting import FORGETTING_KINDS
from regulars.shop.actions.money.promises import RETURN_KINDS
from regulars.shop.orders.views import is_stale
from regulars.shop.reply_stats import ReplyKind
from regulars.text.locales import shipped
from regulars.text.words import mentions, normalize_text, terms
from regulars.tools.knowledge import PagesResult
from regulars.tools.orders import OrderResult
from regulars.tools.products import ProductsResult
from regulars.tools.tickets import TicketResult

CARDS_SHOWN = 5
CARD_GOODS = "goods"
"""The key in an order's card of its items as data, from which they are written for a reader."""
CARD_RETURNS = "returns"
"""The key in an order's card of its returns and exchanges, if it has any."""

_FIGURE = re.compile(r"\d++(?:[.,]\d++)*+")
_ORDER_CARD_FIELDS = ("order_id", "status", "placed", "items", "total", "parcels", "data_as_of")
_ONLY_A_QUESTION = re.compile(r"(?:[^.。?？]{0,30}[.。!！])?(?:[^.。?？]++[?？])++\s*")
"""Questions only, after at most one short sentence: "Sure. Which order is it?" """


def trace_of(round_: Sequence[AnyMessage], briefing: Briefing | None) -> dict[str, Any]:
    """Build the trace of the reply that ends `round_`."""
    reply = round_[-1]
    results = [message for message in round_ if isinstance(message, ToolMessage)]
    searches = results_in(round_, PagesResult)
    products = _product_cards(round_)[:CARDS_SHOWN]
    named, drawn_on = _pages_cited(text_of(reply), searches)
    language = briefing.language if briefing else shipped()
    unanswered = is_unanswered(round_, language, cites_a_page=bool(named or drawn_on))
    likely = [search.passages[0]["source"] for search in searches if search.likely]
    may_guess = not products and reply.response_metadata.get(FOUND_AN_ANSWER, True)
    guessed = [*drawn_on, *likely][:1] if may_guess else []
    trace: dict[str, Any] = {
        "model": reply.response_metadata.get(ANSWERED_BY),
        "recalled": [record.id for record in briefing.memory.shown] if briefing else [],
        "tools": [{"name": m.name, "error": result_of(m).error} for m in results],
        "orders": _order_cards(round_, briefing)[:CARDS_SHOWN],
        "products": products,
        "sources": named or guessed,
        "unanswered": unanswered,
    }
    if briefing:
        trace[LANGUAGE] = briefing.language.code
    trace |= _forgetting_trace(round_, briefing)
    request = trace.get(FORGET_REQUEST)
    found_nothing_to_forget = request and not (request["keys"] or request["is_a_yes"])
    if found_nothing_to_forget and any(map(_is_unrelated_to_memory, results)):
        trace[OTHER_BUSINESS] = True
    return trace


def _pages_cited(reply: str, searches: Sequence[PagesResult]) -> tuple[list[str], list[str]]:
    """Return the sources that the reply names by file or title, and those that share a figure."""
    passages = [passage for search in searches for passage in search.passages]
    named = [
        passage["source"]
        for passage in passages
        if passage["source"] in reply or passage["title"].partition(" > ")[0] in reply
    ]
    figures = {*_FIGURE.findall(reply)}
    drawn_on = [p["source"] for p in passages if figures.intersection(_FIGURE.findall(p["text"]))]
    return [*dict.fromkeys(named)], drawn_on


def _order_cards(round_: Sequence[AnyMessage], briefing: Briefing | None) -> list[dict[str, Any]]:
    """Return a card for each order that was looked up singly, or else for each one listed."""
    results = [result for result in results_in(round_, OrderResult) if not result.error]
    single = [result for result in results if not result.is_a_list]
    orders = {order["order_id"]: order for result in single or results for order in result.orders}
    cards = [{k: order[k] for k in _ORDER_CARD_FIELDS if k in order} for order in orders.values()]
    goods = {order_id: items for result in results for order_id, items in result.goods.items()}
    lines = {order_id: items for result in results for order_id, items in result.returns.items()}
    changes = briefing.changes if briefing else ()
    for card in cards:
        order_id = card["order_id"]
        card[CARD_GOODS] = goods.get(order_id, [])
        if returns := _returns(order_id, lines.get(order_id, ()), changes):
            card[CARD_RETURNS] = returns
        if briefing and not is_stale(card, briefing.now):
            card.pop("data_as_of", None)
    return cards


def _returns(
    order_id: str, lines: Sequence[dict[str, Any]], changes: Sequence[dict[str, Any]]
) -> list[dict[str, Any]]:
    """Return the lines that the order has as going back, and the changes that it does not show."""
    returns = [{"kind": "exchange" if line["new"] else "return", "line": line} for line in lines]
    listed_kinds = {entry["kind"] for entry in returns}
    for change in changes:
        if change.get("order_id") != order_id or change["kind"] not in RETURN_KINDS:
            continue
        if change["outcome"] == WITH_STAFF:
            returns.append({"kind": change["kind"], "state": "requested"})
        elif change["outcome"] == "done" and change["kind"] not in listed_kinds:
            returns.append({"kind": change["kind"], "state": "registered"})
    return returns


def _product_cards(round_: Sequence[AnyMessage]) -> list[dict[str, Any]]:
    """Return a card for each product that a tool returned and the reply names."""
    results = results_in(round_, ProductsResult)
    cards = {card["name"]: card for result in results for card in result.product_cards}
    reply = text_of(round_[-1])
    names = products_named_in(reply, [*cards])
    in_full = [name for name in names if mentions(reply, name)]
    if in_full:  # in such a reply, "drink it hot" does not name a hot pot base
        names = [name for name in names if _is_half_said(name, reply, in_full)]
    return [cards[name] for name in names]


def _is_half_said(name: str, reply: str, in_full: Sequence[str]) -> bool:
    """Whether the reply has half of the name's words, leaving out those of the names `in_full`."""
    own_words = {*terms(name)} - {*terms(" ".join(in_full))}
    return 2 * len(own_words.intersection(terms(reply))) >= len(own_words)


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
    """Return the titles that a reply names, in full or by a word that no other title has.

    Titles named in full come first. Within each group they are in the order of the reply.
    """
    sort_keys = {}
    for title in titles:
        in_full = mentions(reply, title)
        other_terms = {term for other in titles if other != title for term in terms(other)}
        words = [title] if in_full else [term for term in terms(title) if term not in other_terms]
        starts = [
            normalize_text(reply).find(normalize_text(word)) for word in words if len(word) > 1
        ]
        if positions := [start for start in starts if start >= 0]:
            is_partial = words != [title]
            sort_keys[title] = (is_partial, min(positions))
    return sorted(sort_keys, key=lambda title: sort_keys[title])
