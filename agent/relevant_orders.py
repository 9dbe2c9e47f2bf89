"""Which of the customer's orders a turn knows without calling a tool."""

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


def relevant_orders(
    orders: Orders, caller: Caller, messages: Sequence[AnyMessage], proposals: Sequence[Proposal]
) -> list[Order] | None:
    """The recent orders and any that were just mentioned, or None if the shop does not answer."""
    said = " ".join(text_of(round_[0])[:1000] for round_ in rounds(messages)[-ROUNDS_READ:])
    named = [*references(said), *(proposal.order_id for proposal in proposals)]
    try:
        return orders.relevant_to(caller, Mentioned(set(map(normalize_order_id, named)), said))
    except Exception as error:
        log.warning("The shop did not give the customer's orders: %s", one_line(error))
        return None
