"""Choosing the orders that a turn knows about without calling a tool."""

import logging
from collections.abc import Sequence

from langchain_core.messages import AnyMessage

from regulars.llm.messages import rounds, text_of
from regulars.shop.actions.proposals import Proposal
from regulars.shop.caller import Caller
from regulars.shop.orders.access import Orders
from regulars.shop.orders.relevant import Mentioned
from regulars.shop.orders.shop import Order, normalize_order_id
from regulars.storage.errors import one_line
from regulars.text.words import references

log = logging.getLogger(__name__)

ROUNDS_READ = 4
"""How many of the latest rounds are searched for mentions of an order."""


def relevant_orders(
    orders: Orders, caller: Caller, messages: Sequence[AnyMessage], proposals: Sequence[Proposal]
) -> list[Order] | None:
    """Return the recent orders and any just mentioned, or None if the shop does not answer."""
    recent_text = " ".join(text_of(round_[0])[:1000] for round_ in rounds(messages)[-ROUNDS_READ:])
    order_ids = [*references(recent_text), *(proposal.order_id for proposal in proposals)]
    try:
        return orders.relevant_to(
            caller, Mentioned(set(map(normalize_order_id, order_ids)), recent_text)
        )
    except Exception as error:
        log.warning("The shop did not give the customer's orders: %s", one_line(error))
        return None
