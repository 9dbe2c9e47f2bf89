"""Telling a customer with two addresses from a contact form that sends from a customer's."""

import logging
from dataclasses import replace

from regulars.app.channels.channel import NOT_OURS, Arrival
from regulars.shop.caller import Caller
from regulars.shop.contacts import Sender
from regulars.shop.orders.access import Orders
from regulars.storage.counters import Counters
from regulars.storage.errors import one_line
from regulars.text.words import mentions

log = logging.getLogger(__name__)

KNOWN_FOR_SECONDS = 90 * 86400


def from_its_writer(arrival: Arrival, orders: Orders, counters: Counters) -> Arrival:
    """Make a guest of a proven sender who may be passing on the words of their `other_address`.

    They wrote it themselves if it answers us or names an order of theirs, which a form's mail does
    not. The other address is then known to be theirs.
    """
    address = arrival.sender.proven
    if not (address and arrival.other_address):
        return arrival
    key = f"second address {address} {arrival.other_address}"
    if arrival.replies_to not in (None, NOT_OURS) or _names_an_order(address, arrival, orders):
        counters.add(key, KNOWN_FOR_SECONDS)
    if counters.get(key):
        return replace(arrival, other_address="")
    return replace(arrival, sender=Sender.guest(address, arrival.conversation))


def _names_an_order(customer_id: str, arrival: Arrival, orders: Orders) -> bool:
    try:
        theirs = orders.seen_by(Caller(customer_id, ""), cached=True)
    except Exception as error:  # an outage must not hold up the mail
        log.warning("The shop did not give a sender's orders: %s", one_line(error))
        return False
    return any(mentions(arrival.text, order.id.lstrip("#")) for order in theirs)
