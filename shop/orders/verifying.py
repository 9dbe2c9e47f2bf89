"""Verifying that an order is someone's own, so that their thread may see it."""

import hmac
from typing import Literal

from regulars.shop.orders.access import Orders
from regulars.shop.orders.shop import Order, normalize_order_id
from regulars.storage.home import Home
from regulars.text.contacts import last_four_digits
from regulars.text.words import normalize_text

GUESSES_PER_ORDER = 5
GUESSES_PER_THREAD = 10
DAY = 24 * 3600


def verify(
    home: Home, orders: Orders, thread_id: str, number: str, proof: str
) -> Order | Literal["no_match", "locked"]:
    """Grant the thread an order if `proof` is its email or the last four digits of its phone.

    Wrong guesses are limited per order and per thread, for a day. An order that does not exist gets
    the same answers and limits as one that does, so nothing reveals which numbers exist.
    """
    limits = {
        f"guesses:order:{normalize_order_id(number)}": GUESSES_PER_ORDER,
        f"guesses:thread:{thread_id}": GUESSES_PER_THREAD,
    }
    with (
        home.locks.hold("guesses", thread_id),
        home.locks.hold("order", normalize_order_id(number)),
    ):
        if any(home.counters.get(key) >= limit for key, limit in limits.items()):
            return "locked"
        order = orders.find_any(number)
        # Accept only the order's own number: each alias of it would get its own guesses.
        if (
            order
            and normalize_order_id(order.id) == normalize_order_id(number)
            and _proves(proof, order)
        ):
            orders.grant(thread_id, order)
            return order
        for key in limits:
            home.counters.add(key, DAY)
        return "no_match"


def proof_in(text: str) -> str | None:
    """Normalize a proof: an email as it is, or a phone to its last four digits."""
    text = normalize_text(text)
    return text if "@" in text else last_four_digits(text)


def _proves(proof: str, order: Order) -> bool:
    valid_proofs = filter(
        None, (order.email and normalize_text(order.email), proof_in(order.phone or ""))
    )
    return any(hmac.compare_digest(proof.encode(), valid.encode()) for valid in valid_proofs)
