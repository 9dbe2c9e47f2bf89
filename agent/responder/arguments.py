"""Extracting an action's arguments from a message. Each field's name selects its extractor."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import Any

from regulars.agent.responder.cues import find_cue, without_cues
from regulars.agent.responder.intents import Intent
from regulars.agent.responder.products import options_in
from regulars.agent.responder.slots import Slots, count_name_words
from regulars.memory.wordlists.lexicon import has
from regulars.shop.catalog.kinds import parse_query
from regulars.shop.orders.shop import Order
from regulars.text.numbers import parse_number
from regulars.text.sentences import clauses, strip_punctuation
from regulars.text.words import terms


def address_in(text: str) -> str | None:
    """Return the address after the last "to", or None if the text has two new addresses."""
    rest = text
    while after := find_cue("after_to", rest):
        skipped = find_cue("before_another", rest.rpartition(after)[0]) if rest != text else None
        if skipped and find_cue("address", skipped) and not _is_old_address(skipped, text, None):
            return None
        rest = without_cues(after, "after_address").strip()
    return find_cue("address", rest) if rest != text else None


def _is_old_address(address: str, text: str, order: Order | None) -> bool:
    """Whether an address only says which order is meant, or what is wrong with it."""
    is_within_current_address = order and {*terms(address)} < {*terms(order.address or "")}
    return bool(is_within_current_address or find_cue("describes", text.rpartition(address)[0]))


def _new_items(text: str) -> list[str] | None:
    """Return the options wanted in an exchange, as in ["blue, L"], or ["same"] to replace it."""
    wanted = ", ".join(options_in(find_cue("after_for", text) or ""))
    if wanted:
        return [wanted]
    return ["same"] if find_cue("replacement", text) else None


def _quantities(text: str) -> list[int] | None:
    count = find_cue("count", text)
    return [parse_number(count)] if count else None


_DETAIL_EXTRACTORS: dict[str, Callable[[str], Any]] = {
    "address": address_in,
    "new_items": _new_items,
    "quantities": _quantities,
    **{
        name: partial(find_cue, name)
        for name in ("email", "phone", "title", "tax_number", "payment_method", "refund_to")
    },
}
"""The extractors of concrete details, by field name. Each returns None if it finds nothing."""
_EXTRACTORS: dict[str, Callable[[str], Any]] = _DETAIL_EXTRACTORS | {
    "reason": lambda text: text if len(clauses(text)) > 1 else None,
    "faulty": lambda text: (
        bool(find_cue("faulty", text) and not find_cue("not_faulty", text)) or None
    ),
}


def gives_a_detail(text: str, intent: Intent) -> bool:
    """Whether the text has a concrete value, such as an address, for one of the intent's fields."""
    return any(
        _DETAIL_EXTRACTORS[name](text) for name in intent.fields if name in _DETAIL_EXTRACTORS
    )


def arguments_in(text: str, intent: Intent, order: Order | None) -> dict[str, Any]:
    """Return the values that the text gives for the action's fields, other than the order id."""
    values = {name: _EXTRACTORS[name](text) for name in intent.fields if name in _EXTRACTORS}
    if values.get("address") and _is_old_address(values["address"], text, order):
        del values["address"]
    if order and "items" in intent.fields:
        values["items"] = _items(text, order, "items" in intent.required_fields)
        if len(values["items"] or order.items) != 1:
            values["quantities"] = None
    return {name: value for name, value in values.items() if value}


def value_in_answer(field: str, text: str, intent: Intent) -> Any:
    """Return the value that the customer's answer gives for the field that they were asked for."""
    if field in intent.numeric_fields or intent.fields[field].annotation in (int, float):
        return find_cue("number", text)
    if field == "address":
        address = address_in(text) or find_cue(field, without_cues(text, "after_address").strip())
        return None if address and _is_old_address(address, text, None) else address
    if field in ("email", "phone"):
        return find_cue(field, text)
    if field == "new_items":
        return _new_items(text) or [", ".join(options_in(text)) or strip_punctuation(text)]
    if field in _DETAIL_EXTRACTORS and gives_a_detail(text, intent):
        return _DETAIL_EXTRACTORS[field](text)
    return strip_punctuation(text)


def orders_meant(slots: Slots, intent: Intent, eligible: list[str]) -> list[str]:
    """Return the ids of the orders that a request is for, or [] if the customer must be asked.

    `eligible` are the orders whose status allows the request.
    """
    text = without_cues(slots.text, "like_another") if "address" in intent.fields else slots.text
    if address := address_in(slots.text):
        text = text.replace(address, " ")  # a house number is not an order id
    slots = slots.for_text(text)
    if slots.order_numbers:
        return slots.order_numbers
    if slots.briefing.caller.draft and slots.order:
        return [slots.order]
    if slots.named_orders:
        fitting = [one for one in slots.named_orders if one in eligible] or slots.named_orders[:1]
        return fitting if len(fitting) == 1 else []
    if parse_query(without_cues(slots.text, "but_keep")).kinds:  # it names goods that no order has
        return []
    if slots.order:
        return [slots.order]
    named_elsewhere = slots.for_text(slots.whole_message).named_orders
    candidates = [order_id for order_id in named_elsewhere if order_id in eligible]
    if not candidates and not (intent.action and intent.action.needs_yes):
        candidates = eligible
    return candidates if len(candidates) == 1 else []


def split_by_order(slots: Slots, intent: Intent) -> list[str]:
    """Split the text into one piece per order, if the orders do not share their details.

    For example, "send A1 to X and A2 to Y" is split, and "send A1 and A2 to X" is one piece.
    """
    text = slots.text
    order_ids = slots.for_text(without_cues(text, "like_another")).order_numbers
    positions = [text.lower().find(order_id.lower()) for order_id in order_ids]
    spans = list(pairwise(sorted(position for position in positions if position >= 0)))

    cuts = [0]
    for start, end in spans:  # from one order id to the next
        between = text[start:end]
        cuts.append(start + len(find_cue("turn", between) or between))
    cuts.append(len(text))
    pieces = [text[start:end].removesuffix("and") for start, end in pairwise(cuts)]

    has_detail = [gives_a_detail(piece, intent) for piece in pieces]
    if any(name in _DETAIL_EXTRACTORS for name in intent.required_fields):
        are_listed = (find_cue("listed", text[start:end]) for start, end in spans)
        share_one_detail = has_detail[-1] and all(are_listed)
        return [text] if share_one_detail else pieces
    return pieces if has_detail.count(True) > 1 else [text]


def means_only_some_items(text: str, order: Order) -> bool:
    """Whether the text names only some items or units, and so may not mean the whole order."""
    if _quantities(text) not in (None, [sum(item.quantity for item in order.items)]):
        return True
    is_named = len(order.items) > 1 and any(
        count_name_words(text, item.name) for item in order.items
    )
    return is_named and not (find_cue("whole_order", text) and not find_cue("but_keep", text))


def picked_by_position(text: str, offered: list[str]) -> str | None:
    """Return the offered choice that the text picks by position, as "the second one" does."""
    choices = zip(offered, ("first", "second", "third"), strict=False)
    return next((choice for choice, ordinal in choices if has(ordinal, text)), None)


def _items(text: str, order: Order, required: bool) -> list[str]:
    """Return the order's items that the text names, or else those that it does not ask to keep."""
    item_names = [item.name for item in order.items]
    kept = find_cue("but_keep", text)
    words_matched = {
        name: count_name_words(without_cues(text, "but_keep"), name) for name in item_names
    }
    named = [
        name for name in item_names if words_matched[name] and not _is_outdone(name, words_matched)
    ]
    others = [name for name in item_names if kept and not count_name_words(kept, name)]
    return named or others or (item_names if required and len(item_names) == 1 else [])


def _is_outdone(name: str, matched: dict[str, int]) -> bool:
    """Whether an item only shares words with a better match, like silk scarf and "wool scarf"."""
    return any(
        matched[other] > matched[name] and count_name_words(other, name) >= matched[name]
        for other in matched
    )
