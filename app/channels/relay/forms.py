"""Distinguishing a customer with a second address from a contact form that mails from theirs."""

import logging
from dataclasses import replace

from regulars.app.channels.channel import NOT_OUR_MESSAGE, Arrival
from regulars.shop.caller import Caller
from regulars.shop.contacts import Sender
from regulars.shop.orders.access import Orders
from regulars.storage.counters import Counters
from regulars.storage.errors import one_line
from regulars.text.words import mentions

log = logging.getLogger(__name__)

KNOWN_FOR_SECONDS = 90 * 86400


def demote_if_contact_form(arrival: Arrival, orders: Orders, counters: Counters) -> Arrival:
    """Return the arrival, with its proven sender made a guest if somebody else may have written it.

    A mail whose Reply-To (`other_address`) differs from its From may come from a contact form. It
    counts as the sender's own if it replies to us or names one of their orders, which a form's mail
    does not. The other address is then remembered as theirs.
    """
    address = arrival.sender.proven
    if not (address and arrival.other_address):
        return arrival
    key = f"second address {address} {arrival.other_address}"
    if arrival.replies_to not in (None, NOT_OUR_MESSAGE) or _names_an_order(
        address, arrival, orders
    ):
        counters.add(key, KNOWN_FOR_SECONDS)
    if counters.get(key):
        return replace(arrival, other_address="")
    return replace(arrival, sender=Sender.guest(address, arrival.conversation))


def _names_an_order(customer_id: str, arrival: Arrival, orders: Orders) -> bool:
    try:
        their_orders = orders.seen_by(Caller(customer_id, ""), cached=True)
    except Exception as error:  # an outage must not hold up the mail
        log.warning("The shop did not give a sender's orders: %s", one_line(error))
        return False
    return any(mentions(arrival.text, order.id.lstrip("#")) for order in their_orders)
