"""What is kept with a reply: what was recalled, which tools ran, and the cards that it showed.

It holds ids and the shop's data, and none of the customer's words, so forgetting need not reach it.
"""

import re
from collections.abc import Sequence
from typing import Any

from langchain_core.messages import AnyMessage, ToolMessage

from regulars.agent.briefing import Briefing
from regulars.agent.metadata import ANSWERED_BY, PENDING
from regulars.agent.responder.model import UNSURE
from regulars.agent.responder.slots import AWAITS, parsed
from regulars.llm.messages import reported, rounds, text_of
from regulars.memory.forgetting.requests import (
    REQUEST,
    THIS_MESSAGE,
    ForgetRequest,
    places_of,
    words_that_ask,
)
from regulars.memory.tools.forgetting import trace_of_request
from regulars.memory.wordlists.lexicon import has
from regulars.shop.actions.kinds.forgetting import FORGETTING_KINDS
from regulars.shop.reply_stats import ReplyKind
from regulars.text.words import mentions, normalize_text, terms
from regulars.tools.products import CARDS

CARDS_SHOWN = 5

_CARD = ("order_id", "status", "placed", "items", "total", "parcels", "data_as_of")
_SHOWS_AN_ORDER = ("get_order", "track_shipment", "verify_order")
_ONLY_A_QUESTION = re.compile(r"(?:[^.。?？]{0,30}[.。!！])?(?:[^.。?？]++[?？])++\s*")
_DOES_NOT_KNOW = re.compile(
    r"\bI(?: do(?:n['’]t| not) (?:know|have (?:any |that |enough )?(?:information|details))"
    r"|(?:['’]m| am) not sure| (?:could|can)(?:n?['’]t| ?not) find (?:any|that|an answer))"
    r"|我(?:这边)?(?:也|还|暂时)?(?:不(?:太)?(?:知道|清楚|确定)|[无不][法能]确[定认])"
    r"|没有[查找]到(?:相关|这方面|有关)"
)


def trace_of(round_: Sequence[AnyMessage], briefing: Briefing | None) -> dict[str, Any]:
    reply = round_[-1]
    results = [(m.name, parsed(m)) for m in round_ if isinstance(m, ToolMessage)]
    results = [(name, found if _is_as_ours(found) else {}) for name, found in results]
    single = [found for name, found in results if name in _SHOWS_AN_ORDER and "order_id" in found]
    listed = [
        o for name, found in results if name == "list_orders" for o in found.get("orders", ())
    ]
    cards = {o["order_id"]: {key: o[key] for key in _CARD if key in o} for o in single or listed}
    products = {card["name"]: card for card in reported(round_, CARDS)}
    named = products_named_in(text_of(reply), [*products])
    searches = [found.get("passages", []) for name, found in results if name == "search_knowledge"]
    sources = list(dict.fromkeys(passage["source"] for found in searches for passage in found))
    return {
        "model": reply.response_metadata.get(ANSWERED_BY),
        "recalled": [record.id for record in briefing.memory.shown] if briefing else [],
        "tools": [{"name": name, "error": found.get("error")} for name, found in results],
        "orders": list(cards.values())[:CARDS_SHOWN],
        "products": [products[name] for name in named][:CARDS_SHOWN],
        "sources": [source for source in sources if source in text_of(reply)] or sources[:1],
        "unanswered": bool(searches and not sources) or _gives_up(reply),
    } | _of_forgetting(round_, briefing)


def _of_forgetting(round_: Sequence[AnyMessage], briefing: Briefing | None) -> dict[str, Any]:
    """The note by which a request to forget, a question about it, or a yes to it is found."""
    if (asked := trace_of_request(round_)) or briefing is None:
        return asked
    answered = [p for p in briefing.settlement.proposals if p.kind in FORGETTING_KINDS]
    keys = [k for p in answered if p.state == "asked" for k in p.arguments.get("memories", ())]
    if not (keys or briefing.settlement.forgot):
        return {}
    said, is_a_yes = text_of(round_[0]), briefing.settlement.complete and not keys
    places = {THIS_MESSAGE: places_of(words_that_ask(said), said)}
    return {REQUEST: ForgetRequest(keys=keys, places=places, is_a_yes=is_a_yes)}


def needed_staff(round_: Sequence[AnyMessage], briefing: Briefing | None) -> bool:
    requested = briefing is not None and any(p.ticket for p in briefing.settlement.proposals)
    passed_on = any(message.name in ("create_ticket", "hand_off") for message in round_)
    after_staff = briefing is not None and any(e.involves_staff for e in briefing.effects.values())
    return requested or passed_on or after_staff or bool(reported(round_, "filed"))


def kind_of(messages: Sequence[AnyMessage], briefing: Briefing | None) -> ReplyKind:
    """What the newest reply does for the customer."""
    said, *_, reply = rounds(messages)[-1]
    used_a_tool = any(isinstance(message, ToolMessage) for message in rounds(messages)[-1])
    awaited = [question["missing"] for question in reply.response_metadata.get(AWAITS, ())]
    if PENDING in reply.response_metadata or set(awaited) - {"yes"}:
        return "asks"
    if used_a_tool or (briefing and (briefing.settlement.proposals or briefing.settlement.dropped)):
        return "answers"
    if has("small_talk", text_of(said)):
        return "greets"
    # A model's reply that is nothing but a question wants a detail.
    return "asks" if _ONLY_A_QUESTION.fullmatch(text_of(reply).partition("\n\n")[0]) else "answers"


def products_named_in(reply: str, titles: Sequence[str]) -> list[str]:
    """The products that a reply names, in full or by a word of their own, in its order."""
    places = {}
    for title in titles:
        in_full = mentions(reply, title)
        others = {term for other in titles if other != title for term in terms(other)}
        words = [title] if in_full else [term for term in terms(title) if term not in others]
        starts = [
            normalize_text(reply).find(normalize_text(word)) for word in words if len(word) > 1
        ]
        if found := [start for start in starts if start >= 0]:
            places[title] = (words != [title], min(found))
    return sorted(places, key=lambda title: places[title])


def _gives_up(reply: AnyMessage) -> bool:
    """Whether the reply says that it does not know, or offers staff in place of an answer."""
    marks = reply.response_metadata
    offers_staff = any(question["intent"] == "pass_on" for question in marks.get(AWAITS, ()))
    return UNSURE in marks or offers_staff or bool(_DOES_NOT_KNOW.search(text_of(reply)))


def _is_as_ours(found: dict[str, Any]) -> bool:
    """Whether a result has the shape that our tools give.

    A host's tool may have taken the name of one of ours, and give another shape.
    """
    lists = {"orders": "order_id", "passages": "source"}
    return isinstance(found.get("order_id", ""), str) and all(
        isinstance(rows := found.get(name, []), list)
        and all(isinstance(row, dict) and isinstance(row.get(key), str) for row in rows)
        for name, key in lists.items()
    )
