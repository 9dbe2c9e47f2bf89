"""Extracting an action's arguments from a message. Each field's name selects its extractor."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import Any

from regulars.agent.responder.cues import found, without
from regulars.agent.responder.intents import Intent
from regulars.agent.responder.products import options_in
from regulars.agent.responder.slots import Slots, names
from regulars.memory.wordlists.lexicon import has
from regulars.shop.catalog.kinds import wish_in
from regulars.shop.orders.shop import Order
from regulars.text.numbers import number
from regulars.text.sentences import clauses, strip_punctuation
from regulars.text.words import terms


def address_in(text: str) -> str | None:
    """Return the address after the last "to", or None if the text has two new addresses."""
    rest = text
    while after := found("after_to", rest):
        skipped = found("before_another", rest.rpartition(after)[0]) if rest != text else None
        if skipped and found("address", skipped) and not _is_old_address(skipped, text, None):
            return None
        rest = without(after, "after_address").strip()
    return found("address", rest) if rest != text else None


def _is_old_address(address: str, text: str, order: Order | None) -> bool:
    """Whether an address only says which order is meant, or what is wrong with it."""
    is_a_part = order and {*terms(address)} < {*terms(order.address or "")}
    return bool(is_a_part or found("describes", text.rpartition(address)[0]))


def _new_items(text: str) -> list[str] | None:
    """Return the options wanted in an exchange, as in ["blue, L"], or ["same"] to replace it."""
    wanted = ", ".join(options_in(found("after_for", text) or ""))
    return [wanted] if wanted else ["same"] if found("replacement", text) else None


def _quantities(text: str) -> list[int] | None:
    count = found("count", text)
    return [number(count)] if count else None


_DETAIL_EXTRACTORS: dict[str, Callable[[str], Any]] = {
    "address": address_in,
    "new_items": _new_items,
    "quantities": _quantities,
    **{
        name: partial(found, name)
        for name in ("email", "phone", "title", "tax_number", "payment_method", "refund_to")
    },
}
"""The extractors of concrete details, by field name. Each returns None if it finds nothing."""
_EXTRACTORS: dict[str, Callable[[str], Any]] = _DETAIL_EXTRACTORS | {
    "reason": lambda text: text if len(clauses(text)) > 1 else None,
    "faulty": lambda text: bool(found("faulty", text) and not found("not_faulty", text)) or None,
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
        values["items"] = _items(text, order, intent.fields["items"].is_required())
        if len(values["items"] or order.items) != 1:
            values["quantities"] = None
    return {name: value for name, value in values.items() if value}


def answer_to(field: str, text: str, intent: Intent) -> Any:
    """Return the value that the customer's answer gives for the field that they were asked for."""
    if field in intent.numbers or intent.fields[field].annotation in (int, float):
        return found("number", text)
    if field == "address":
        address = address_in(text) or found(field, without(text, "after_address").strip())
        return None if address and _is_old_address(address, text, None) else address
    if field in ("email", "phone"):
        return found(field, text)
    if field == "new_items":
        return _new_items(text) or [", ".join(options_in(text)) or strip_punctuation(text)]
    if field in _DETAIL_EXTRACTORS and gives_a_detail(text, intent):
        return _DETAIL_EXTRACTORS[field](text)
    return strip_punctuation(text)


def orders_meant(slots: Slots, intent: Intent, eligible: list[str]) -> list[str]:
    """Return the ids of the orders that a request is for, or [] if the customer must be asked.

    `eligible` are the orders whose status allows the request.
    """
    words = without(slots.text, "like_another") if "address" in intent.fields else slots.text
    slots = slots.of(words.replace(address_in(slots.text) or "\0", " "))
    if slots.numbers:
        return slots.numbers
    if slots.briefing.caller.draft and slots.order:
        return [slots.order]
    if slots.named:
        fitting = [one for one in slots.named if one in eligible] or slots.named[:1]
        return fitting if len(fitting) == 1 else []
    if wish_in(without(slots.text, "but_keep")).kinds:  # goods that no order has
        return []
    elsewhere = [n for n in slots.of(slots.message).named if n in eligible]
    assumed = [] if intent.action and intent.action.needs_yes else eligible
    meant = [slots.order] if slots.order else elsewhere or assumed
    return meant if len(meant) == 1 else []


def by_order(slots: Slots, intent: Intent) -> list[str]:
    """Split the text into one piece per order, if the orders do not share their details.

    For example, "send A1 to X and A2 to Y" is split, and "send A1 and A2 to X" is one piece.
    """
    text, numbers = slots.text, slots.of(without(slots.text, "like_another")).numbers
    places = sorted(at for n in numbers if (at := text.lower().find(n.lower())) >= 0)
    cuts = [at + len(found("turn", text[at:end]) or text[at:end]) for at, end in pairwise(places)]
    pieces = [text[a:b].removesuffix("and") for a, b in pairwise([0, *cuts, len(text)])]
    *earlier, last = (gives_a_detail(piece, intent) for piece in pieces)
    needs_one = any(
        one.is_required() and name in _DETAIL_EXTRACTORS for name, one in intent.fields.items()
    )
    share_one = last and all(found("listed", text[at:end]) for at, end in pairwise(places))
    are_apart = not share_one if needs_one else sum(earlier) + last > 1
    return pieces if are_apart else [text]


def means_a_part(text: str, order: Order) -> bool:
    """Whether the text names only some items or units, and so may not mean the whole order."""
    if _quantities(text) not in (None, [sum(item.quantity for item in order.items)]):
        return True
    is_named = len(order.items) > 1 and any(names(text, item.name) for item in order.items)
    return is_named and not (found("whole_order", text) and not found("but_keep", text))


def picked(text: str, offered: list[str]) -> str | None:
    """Return the offered choice that the text picks by position, as "the second one" does."""
    choices = zip(offered, ("first", "second", "third"), strict=False)
    return next((choice for choice, ordinal in choices if has(ordinal, text)), None)


def _items(text: str, order: Order, required: bool) -> list[str]:
    """Return the order's items that the text names, or else those that it does not ask to keep."""
    item_names, kept = [item.name for item in order.items], found("but_keep", text)
    words_matched = {name: names(without(text, "but_keep"), name) for name in item_names}
    named = [
        name for name in item_names if words_matched[name] and not _is_outdone(name, words_matched)
    ]
    others = [name for name in item_names if kept and not names(kept, name)]
    return named or others or (item_names if required and len(item_names) == 1 else [])


def _is_outdone(name: str, matched: dict[str, int]) -> bool:
    """Whether an item only shares words with a better match, like silk scarf and "wool scarf"."""
    return any(
        matched[other] > matched[name] and names(other, name) >= matched[name] for other in matched
    )
