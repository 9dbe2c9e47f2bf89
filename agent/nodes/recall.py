"""The recall node: gathering what is known of the customer."""

import logging
import re
from collections.abc import Sequence

from langchain_core.messages import AnyMessage, RemoveMessage
from langgraph.config import get_config
from langgraph.runtime import get_runtime

from regulars.agent.briefing import Briefing, profile_of
from regulars.agent.llm.usage import Stopwatch
from regulars.agent.nodes.confirm import is_yes_or_no, take_answer
from regulars.agent.nodes.steps import Update
from regulars.agent.state import State
from regulars.memory.forgetting.scrub_messages import corrections
from regulars.memory.language.words import Language, language_of
from regulars.memory.learning.by_rules import THIS_ONCE
from regulars.memory.messages import rounds, text_of
from regulars.memory.records import Fact, turn_id
from regulars.memory.retrieval.context import select
from regulars.memory.service import MemoryService
from regulars.memory.short_term.window import Window, unfolded
from regulars.memory.store.snapshot import Snapshot
from regulars.storage.errors import one_line
from regulars.tools.caller import Caller, Context
from regulars.tools.orders.shop import Order
from regulars.tools.services import ShopServices

log = logging.getLogger(__name__)


def current_caller() -> Caller:
    return Caller.of(get_runtime(Context).context, get_config())


class Recall:
    def __init__(self, memory: MemoryService, shop: ShopServices, window: Window) -> None:
        self._memory = memory
        self._shop = shop
        self._window = window

    def recall(self, state: State) -> Update:
        caller = current_caller()
        snapshot = self._memory.repository.read(caller.owner)
        briefing = self._brief(caller, snapshot, state["messages"])
        updates = corrections(state["messages"], caller.thread_id, snapshot)
        if briefing.answer.forgot_everything:
            updates = [RemoveMessage(message.id or "") for message in state["messages"][:-1]]
        briefing.watch.finished("recall")
        return {"messages": updates, "briefing": briefing}

    def briefing(self, state: State) -> Briefing:
        """A run that is resumed from a checkpoint has not passed through `recall`."""
        if briefing := state.get("briefing"):
            return briefing
        caller = current_caller()
        return self._brief(caller, self._memory.repository.read(caller.owner), state["messages"])

    def _brief(
        self, caller: Caller, snapshot: Snapshot, messages: Sequence[AnyMessage]
    ) -> Briefing:
        memory, owner, watch = self._memory, caller.owner, Stopwatch()
        shop, said = self._shop, text_of(rounds(messages)[-1][0])
        changes = shop.changes.proposals.of(owner)
        answer = take_answer(shop.changes, caller, changes, messages)
        snapshot = memory.repository.read(owner) if answer.forgot_everything else snapshot
        orders, tickets = self._orders_of(caller), shop.tickets.of(owner)
        forgetting, exceptions = (
            snapshot.records.get("forgetting"),
            (f for f in snapshot.facts if f.scope),
        )
        if ended := [fact.id for fact in exceptions if exception_has_ended(fact, orders or ())]:
            memory.drop(owner, ended)
            snapshot = memory.repository.read(owner)
        summary = memory.summary(snapshot, caller.thread_id)
        found = memory.recall(owner, snapshot, said, caller.thread_id)
        verbatim = self._window.shown(unfolded(messages, summary)[:-1], self._window.tokens)
        in_sight = {turn_id(caller.thread_id, m.id) for round_ in verbatim for m in round_}
        # What the window lets go of in this thread is gone from the prompt, not fetched back in.
        if not self._window.summarize:
            in_sight |= {turn.sources[0] for turn in snapshot.transcript(caller.thread_id)}
        return Briefing(
            now=memory.home.clock(),
            signed_in=caller.customer_id is not None,
            profile=profile_of(
                () if snapshot.consent.off else snapshot.facts, orders or (), tickets
            ),
            orders=orders,
            open_tickets=[ticket for ticket in tickets if ticket.status == "open"],
            summary=summary,
            found=found,
            memories=select(found, memory.settings.memory_tokens, in_sight),
            forgetting=forgetting,
            language=language_in(messages, orders or ()),
            consent=snapshot.consent,
            changes=changes,
            answer=answer,
            watch=watch,
            hand_off=shop.hand_offs.on_message(tickets, caller.thread_id, said),
        )

    def _orders_of(self, caller: Caller) -> list[Order] | None:
        try:
            return self._shop.orders.seen_by(caller, cached=True)
        except Exception as error:
            log.warning("The shop did not give the customer's orders: %s", one_line(error))
            return None


def language_in(messages: Sequence[AnyMessage], orders: Sequence[Order] = ()) -> Language:
    """A "yes" or an email says little, so the message before it decides; or else their orders."""
    said = [re.sub(r"[!-~]{1,64}@[!-~]+", "", text_of(r[0])[:500]) for r in rounds(messages)[::-1]]
    bought = [item.name for order in orders for item in order.items]
    return next(filter(None, map(language_of, sorted(said, key=is_yes_or_no) + bought)), "en")


def exception_has_ended(fact: Fact, orders: Sequence[Order]) -> bool:
    """An exception ends with its order. If it names none, with those open when it was made."""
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
