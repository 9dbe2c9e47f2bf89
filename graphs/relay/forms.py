"""Telling a contact form's robot, which writes for others, from a customer with two addresses."""

import logging
from dataclasses import replace

from regulars.graphs.relay.channel import Arrival
from regulars.storage.counters import Counters
from regulars.storage.errors import one_line
from regulars.tools.caller import Caller
from regulars.tools.orders.access import Orders

log = logging.getLogger(__name__)

COUNTED_FOR_SECONDS = 90 * 86400


def from_its_writer(arrival: Arrival, orders: Orders, counters: Counters) -> Arrival:
    """The arrival as from the guest whom it names, unless its sender is a buyer who names one only.

    A form may send from the address of an owner who has placed a trial order, hence the count.
    """
    named, sender = arrival.on_behalf, arrival.sender
    if named is None:
        return arrival
    if not _is_a_buyer(sender.proven or sender.claims or "", orders):
        return named
    key = f"people named by {sender.proven} {sender.claims}"  # a forger's count is apart
    if counters.add(f"{key} {named.sender.claims}", COUNTED_FOR_SECONDS) == 1:
        counters.add(key, COUNTED_FOR_SECONDS)
    return named if counters.get(key) > 1 else replace(arrival, on_behalf=None)


def _is_a_buyer(customer_id: str, orders: Orders) -> bool:
    try:
        return bool(orders.seen_by(Caller(customer_id, ""), cached=True))
    except Exception as error:  # an outage must not hold up the mail
        log.warning("The shop did not say whether a sender is a buyer: %s", one_line(error))
        return False
