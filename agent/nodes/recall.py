"""The recall node: gathering what is known of the customer. It changes no order."""

import logging
import re
from collections.abc import Sequence

from langchain_core.messages import AnyMessage, RemoveMessage

from regulars.agent.answers import Answer, is_yes_or_no, just_asked, newest_words
from regulars.agent.briefing import Briefing, profile_of
from regulars.agent.llm.usage import Stopwatch
from regulars.agent.state import State, may_be_a_fork
from regulars.agent.steps import Update
from regulars.memory.language.words import Language, language_of
from regulars.memory.messages import rounds, text_of
from regulars.memory.records import THIS_ONCE, Fact
from regulars.memory.service import MemoryService, Window
from regulars.storage.clock import Clock
from regulars.storage.errors import one_line
from regulars.tools.caller import Caller
from regulars.tools.orders.shop import Order
from regulars.tools.services import ShopServices
from regulars.tools.tickets.views import current

log = logging.getLogger(__name__)

_EMAIL = re.compile(r"[!-~]{1,64}@[!-~]+")


class Recall:
    def __init__(
        self, memory: MemoryService, shop: ShopServices, window: Window, clock: Clock
    ) -> None:
        self._memory = memory
        self._shop = shop
        self._window = window
        self._clock = clock

    def recall(self, state: State) -> Update:
        """Brief the turn, and take out of the thread's messages what has been forgotten."""
        if may_be_a_fork():
            caller = Caller.current()
            self._memory.keep_branch(caller.owner, caller.thread_id, state["messages"])
        briefing = self._brief(state)
        updates = list(briefing.memory.corrections)
        if briefing.answer.forgot_everything:
            updates = [RemoveMessage(message.id or "") for message in state["messages"][:-1]]
        briefing.watch.finished("recall")
        return {"messages": updates, "briefing": briefing}

    def briefing(self, state: State) -> Briefing:
        """The turn's briefing, made anew for a run that was resumed from a checkpoint."""
        return state.get("briefing") or self._brief(state)

    def _brief(self, state: State) -> Briefing:
        caller, messages, settled = Caller.current(), state["messages"], state.get("settled")
        watch = settled.watch if settled else Stopwatch()
        shop, now = self._shop, self._clock()
        proposals, tickets = shop.changes.proposals.of(caller.owner), shop.tickets.of(caller.owner)
        reachable = self._orders_of(caller)
        orders = reachable or []
        memory = self._memory.recall(
            caller.owner,
            caller.thread_id,
            messages,
            self._window,
            has_ended=lambda exception: exception_has_ended(exception, orders),
        )
        if settled:
            answer = settled.answer
        else:  # nothing was asked, or the run was resumed after settle
            named = just_asked(messages)
            answer = Answer.of([p for p in proposals if p.id in named], messages)
        return Briefing(
            now=now,
            signed_in=caller.customer_id is not None,
            profile=profile_of(memory.facts, orders, tickets),
            memory=memory,
            orders=reachable,
            tickets=current(tickets, now.date()),
            language=language_in(messages, orders),
            changes=shop.changes.history(proposals, orders, tickets),
            answer=answer,
            watch=watch,
            hand_off=shop.hand_offs.on_message(tickets, caller.thread_id, newest_words(messages)),
            in_faq=bool(shop.knowledge.pages.asked_in(newest_words(messages))),
        )

    def _orders_of(self, caller: Caller) -> list[Order] | None:
        try:
            return self._shop.orders.seen_by(caller, cached=True)
        except Exception as error:
            log.warning("The shop did not give the customer's orders: %s", one_line(error))
            return None


def language_in(messages: Sequence[AnyMessage], orders: Sequence[Order] = ()) -> Language:
    """The language to answer in: that of the newest message that shows one, or of their orders.

    A bare yes or no counts last, and an email address not at all.
    """
    newest_first = [text_of(round_[0])[:500] for round_ in reversed(rounds(messages))]
    said = sorted((_EMAIL.sub("", words) for words in newest_first), key=is_yes_or_no)
    bought = [item.name for order in orders for item in order.items]
    return next(filter(None, map(language_of, [*said, *bought])), "en")


def exception_has_ended(fact: Fact, orders: Sequence[Order]) -> bool:
    """Whether its order is over; or, if it names none, all that were open when it was made."""
    if not fact.scope:
        return False
    named = [order for order in orders if order.id.lstrip("#") == fact.scope.lstrip("#")]
    if not named and fact.scope == THIS_ONCE:
        named = [
            order
            for order in orders
            if order.status in ("unpaid", "paid", "shipped")
            or (order.delivered_at or order.placed_at or fact.at) > fact.at
        ]
    return bool(named) and all(o.status in ("delivered", "cancelled", "refunded") for o in named)
