"""The recall node: gathering what is known of the customer. It changes no order."""

import logging
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from langchain_core.messages import AnyMessage, RemoveMessage

from regulars.agent.briefing import Briefing, profile_of
from regulars.agent.consent import AnswerReader
from regulars.agent.consent.answers import Settlement, just_asked, last_question, newest_words
from regulars.agent.consent.approval import decided_in
from regulars.agent.model.steps import Update
from regulars.agent.prompting.notices import outcomes
from regulars.agent.state import State, may_be_a_fork
from regulars.llm.messages import rounds, text_of
from regulars.llm.usage import Stopwatch
from regulars.memory.records import THIS_ONCE, Fact, turn_id
from regulars.memory.service import MemoryService, PrivacyChoices, Window
from regulars.shop.actions.proposals import Proposal
from regulars.shop.caller import Caller
from regulars.shop.orders.relevant import Mentioned
from regulars.shop.orders.shop import Order, normalize_order_id
from regulars.shop.photos.blocks import MARK
from regulars.shop.rules.guidance import bearing_on
from regulars.shop.rules.judging import as_stated, customer_facts, order_facts
from regulars.shop.tickets.ticket import PHOTO_NOTE, Ticket
from regulars.shop.tickets.views import current, without_text
from regulars.storage.clock import Clock
from regulars.storage.errors import one_line
from regulars.storage.ids import GUEST, channel_of
from regulars.text.words import Language, language_of, references
from regulars.text.yes_no import bare_answer, is_bare_ok
from regulars.tools.services import ShopServices

log = logging.getLogger(__name__)

ROUNDS_READ_FOR_ORDERS = 4

_EMAIL = re.compile(r"[!-~]{1,64}@[!-~]+")


class Recall:
    def __init__(
        self,
        memory: MemoryService,
        shop: ShopServices,
        window: Window,
        reader: AnswerReader,
        clock: Clock,
    ) -> None:
        self._memory = memory
        self._shop = shop
        self._window = window
        self._reader = reader
        self._clock = clock

    def recall(self, state: State) -> Update:
        """Brief the turn, and take out of the thread's messages what has been forgotten."""
        caller = Caller.current()
        if may_be_a_fork():
            self._memory.keep_branch(caller.owner, caller.thread_id, state["messages"])
        briefing = self._brief(state)
        cleared = self._memory.cleared_rounds(
            caller.owner, caller.thread_id, state["messages"], briefing.memory.privacy
        )
        updates = [*briefing.memory.corrections, *cleared]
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
        shop, now, thread_id = self._shop, self._clock(), caller.thread_id
        photo_ticket = self._pass_on_photos(caller, messages)
        proposals, tickets = shop.changes.proposals.of(caller.owner), shop.tickets.of(caller.owner)
        reachable = self._orders_of(caller, messages, proposals)
        orders = reachable or []
        memory = self._memory.recall(
            caller.owner,
            caller.thread_id,
            messages,
            self._window,
            has_ended=lambda exception: exception_has_ended(exception, orders),
        )
        # With none, nothing was asked, or the run was resumed after settle.
        answer = settled.answer if settled else _answer_by_the_rows(proposals, messages)
        language, said = language_in(messages, orders), newest_words(messages)
        if answer.complete and language_of(said) != "zh":  # the yes may be in any language
            language = (last_question(messages) or {}).get("language", language)
        account, rules = shop.orders.known_account(caller.customer_id), shop.rulebook.current()
        customer = customer_facts(caller.customer_id, account)
        situations = (
            [customer, *(customer | order_facts(order, now) for order in orders)]
            if rules.guidance
            else []
        )
        channel, _ = channel_of(thread_id) or (None, None)
        has_a_lead = answer.agreed and not answer.complete
        answers_staff = partial(self._reader.answers_staff, said, meter=watch.usage.count)
        hand_off = None
        if not caller.draft:
            hand_off = shop.hand_offs.on_message(tickets, thread_id, said, answers_staff)
        return Briefing(
            now=now,
            signed_in=caller.customer_id is not None,
            profile=profile_of(memory.facts, orders, tickets),
            memory=memory,
            orders=reachable,
            tickets=[
                _as_shown(one, caller, memory.privacy) for one in current(tickets, now.date())
            ],
            language=language,
            changes=self._changes(caller, proposals, orders, tickets, memory.privacy),
            answer=answer,
            watch=watch,
            hand_off=hand_off,
            draft=caller.draft,
            channel=channel,
            is_unlinked=bool(channel and caller.owner.startswith((f"{channel}:", GUEST))),
            photo_ticket=photo_ticket,
            in_faq=bool(shop.knowledge.pages.asked_in(said)),
            proposals=[p for p in proposals if p.thread_id == caller.thread_id],
            account=account,
            rules=as_stated(rules, customer, shop.settings.return_days),
            guidance=bearing_on(rules.guidance, [said], situations, self._memory.embedder),
            staff_are_back=rules.hours.back_at(now) if rules.hours else None,
            lead=outcomes(shop.changes, answer, language) if has_a_lead else "",
        )

    def _changes(
        self,
        caller: Caller,
        proposals: Sequence[Proposal],
        orders: Sequence[Order],
        tickets: Sequence[Ticket],
        privacy: PrivacyChoices,
    ) -> list[dict[str, Any]]:
        """The confirmed changes. One that `privacy` hides lacks what the customer gave for it."""
        here = replace(privacy, off=False)  # with memory off, a thread still knows its own
        changes = []
        for proposal in proposals:
            binding = here if proposal.thread_id == caller.thread_id else privacy
            hidden = proposal.arguments if binding.refusal(proposal.proposed_at) else {}
            for change in self._shop.history.among([proposal], orders, tickets):
                changes.append({name: v for name, v in change.items() if name not in hidden})
        return changes

    def _pass_on_photos(self, caller: Caller, messages: Sequence[AnyMessage]) -> str | None:
        """The ticket on which staff will see the newest message's photos, if no model has."""
        said = rounds(messages)[-1][0]
        if MARK not in text_of(said):
            return None
        turn = turn_id(caller.thread_id, said.id)
        if all(p.described for p in self._shop.photo_store.of(caller.owner) if p.turn == turn):
            return None
        return self._shop.tickets.open(caller, "question", PHOTO_NOTE, None)[0].id

    def _orders_of(
        self, caller: Caller, messages: Sequence[AnyMessage], proposals: Sequence[Proposal]
    ) -> list[Order] | None:
        said = " ".join(
            text_of(one[0])[:1000] for one in rounds(messages)[-ROUNDS_READ_FOR_ORDERS:]
        )
        named = [*references(said), *(proposal.order_id for proposal in proposals)]
        try:
            return self._shop.orders.relevant_to(
                caller, Mentioned(set(map(normalize_order_id, named)), said)
            )
        except Exception as error:
            log.warning("The shop did not give the customer's orders: %s", one_line(error))
            return None


def _as_shown(ticket: Ticket, caller: Caller, privacy: PrivacyChoices) -> Ticket:
    """The ticket, without its text if `privacy` rule that out and staff are not drafting on it.

    Its notes have no dates or threads of their own, so all are as old as the ticket.
    """
    is_asked_for = caller.draft is not None and caller.draft.ticket_id == ticket.id
    return (
        without_text(ticket) if privacy.refusal(ticket.opened_at) and not is_asked_for else ticket
    )


def _answer_by_the_rows(
    proposals: Sequence[Proposal], messages: Sequence[AnyMessage]
) -> Settlement:
    """What the newest message settled. Unless it is surely no more than that, it is replied to."""
    named, said = just_asked(messages), rounds(messages)[-1][0]
    asked = [proposal for proposal in proposals if proposal.id in named]
    if not asked:
        return Settlement()
    decided = decided_in(said, asked)
    return Settlement.of(asked, decided) if decided else Settlement(asked, _is_bare(text_of(said)))


def language_in(messages: Sequence[AnyMessage], orders: Sequence[Order] = ()) -> Language:
    """The language to answer in: that of the newest message that shows one, or of their orders.

    A bare yes or no counts last, and an email address not at all.
    """
    newest_first = [text_of(round_[0])[:500] for round_ in reversed(rounds(messages))]
    said = sorted((_EMAIL.sub("", words) for words in newest_first), key=_is_bare)
    bought = [item.name for order in orders for item in order.items]
    return next(filter(None, map(language_of, [*said, *bought])), "en")


def _is_bare(words: str) -> bool:
    return bare_answer(words) is not None or is_bare_ok(words)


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
