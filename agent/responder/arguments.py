"""Filling in an action's arguments. A field's name chooses its filler, whatever the action."""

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
    """The address after the last "to". None if there are two, each for something else."""
    rest = text
    while after := found("after_to", rest):
        passed = found("before_another", rest.rpartition(after)[0]) if rest != text else None
        if passed and found("address", passed) and not _is_the_old(passed, text, None):
            return None
        rest = without(after, "after_address").strip()
    return found("address", rest) if rest != text else None


def _is_the_old(address: str, text: str, order: Order | None) -> bool:
    """Whether an address only says which order is meant, or what is wrong with it."""
    is_a_part = order and {*terms(address)} < {*terms(order.address or "")}
    return bool(is_a_part or found("describes", text.rpartition(address)[0]))


def _new_items(text: str) -> list[str] | None:
    wanted = ", ".join(options_in(found("after_for", text) or ""))
    return [wanted] if wanted else ["same"] if found("replacement", text) else None


def _quantities(text: str) -> list[int] | None:
    count = found("count", text)
    return [number(count)] if count else None


_DETAILS: dict[str, Callable[[str], Any]] = {
    "address": address_in,
    "new_items": _new_items,
    "quantities": _quantities,
    **{
        name: partial(found, name)
        for name in ("email", "phone", "title", "tax_number", "payment_method", "refund_to")
    },
}
_FILLERS: dict[str, Callable[[str], Any]] = _DETAILS | {
    "reason": lambda text: text if len(clauses(text)) > 1 else None,
    "faulty": lambda text: bool(found("faulty", text) and not found("not_faulty", text)) or None,
}


def gives_a_detail(text: str, intent: Intent) -> bool:
    return any(_DETAILS[name](text) for name in intent.fields if name in _DETAILS)


def arguments_in(text: str, intent: Intent, order: Order | None) -> dict[str, Any]:
    """What the words give for the action's fields, other than its order."""
    values = {name: _FILLERS[name](text) for name in intent.fields if name in _FILLERS}
    if values.get("address") and _is_the_old(values["address"], text, order):
        del values["address"]
    if order and "items" in intent.fields:
        values["items"] = _items(text, order, intent.fields["items"].is_required())
        if len(values["items"] or order.items) != 1:
            values["quantities"] = None
    return {name: value for name, value in values.items() if value}


def answer_to(field: str, text: str, intent: Intent) -> Any:
    """The value that a reply gives for the field that was asked for."""
    if field in intent.numbers or intent.fields[field].annotation in (int, float):
        return found("number", text)
    if field == "address":
        address = address_in(text) or found(field, without(text, "after_address").strip())
        return None if address and _is_the_old(address, text, None) else address
    if field in ("email", "phone"):
        return found(field, text)
    if field == "new_items":
        return _new_items(text) or [", ".join(options_in(text)) or strip_punctuation(text)]
    if field in _DETAILS and gives_a_detail(text, intent):
        return _DETAILS[field](text)
    return strip_punctuation(text)


def orders_meant(slots: Slots, intent: Intent, eligible: list[str]) -> list[str]:
    """The orders that a request is for. None, if the customer has to be asked which."""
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
    """The words for each order, if each has or lacks details of its own. Otherwise all of them."""
    text, numbers = slots.text, slots.of(without(slots.text, "like_another")).numbers
    places = sorted(at for n in numbers if (at := text.lower().find(n.lower())) >= 0)
    cuts = [at + len(found("turn", text[at:end]) or text[at:end]) for at, end in pairwise(places)]
    pieces = [text[a:b].removesuffix("and") for a, b in pairwise([0, *cuts, len(text)])]
    *earlier, last = (gives_a_detail(piece, intent) for piece in pieces)
    needs_one = any(one.is_required() and name in _DETAILS for name, one in intent.fields.items())
    share_one = last and all(found("listed", text[at:end]) for at, end in pairwise(places))
    are_apart = not share_one if needs_one else sum(earlier) + last > 1
    return pieces if are_apart else [text]


def means_a_part(text: str, order: Order) -> bool:
    """Whether the words are of some of the order's items or units, and so not surely of all."""
    if _quantities(text) not in (None, [sum(item.quantity for item in order.items)]):
        return True
    is_named = len(order.items) > 1 and any(names(text, item.name) for item in order.items)
    return is_named and not (found("whole_order", text) and not found("but_keep", text))


def picked(text: str, offered: list[str]) -> str | None:
    places = zip(offered, ("first", "second", "third"), strict=False)
    return next((one for one, place in places if has(place, text)), None)


def _items(text: str, order: Order, required: bool) -> list[str]:
    """Those of the order's items that are named, or else are not to be kept."""
    every, kept = [item.name for item in order.items], found("but_keep", text)
    fit = {name: names(without(text, "but_keep"), name) for name in every}
    named = [name for name in every if fit[name] and not _is_outdone(name, fit)]
    others = [name for name in every if kept and not names(kept, name)]
    return named or others or (every if required and len(every) == 1 else [])


def _is_outdone(name: str, fit: dict[str, int]) -> bool:
    """Whether it is named only by words of another item, as a silk scarf is by "wool scarf"."""
    return any(fit[other] > fit[name] and names(other, name) >= fit[name] for other in fit)
