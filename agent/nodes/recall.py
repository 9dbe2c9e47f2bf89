"""The recall node: gathering what is known of the customer. It only reads."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from langchain_core.messages import AnyMessage, RemoveMessage

from regulars.agent.briefing import Briefing, Effect, profile_of
from regulars.agent.consent.answers import Settlement, just_asked, last_question, newest_words
from regulars.agent.consent.approval import decided_in
from regulars.agent.language import is_bare_answer, language_in
from regulars.agent.model.steps import Update
from regulars.agent.relevant_orders import relevant_orders
from regulars.agent.situations.situation import Situation
from regulars.agent.state import Settled, State
from regulars.llm.messages import rounds, text_of
from regulars.llm.usage import Stopwatch
from regulars.memory.forgetting.privacy_choices import PrivacyChoices
from regulars.memory.service import MemoryService
from regulars.memory.short_term.window import Window
from regulars.shop.actions.history import ChangeHistory
from regulars.shop.actions.proposals import Proposal, Proposals
from regulars.shop.caller import Caller
from regulars.shop.orders.access import Orders
from regulars.shop.orders.shop import Order
from regulars.shop.rules.guidance import bearing_on
from regulars.shop.rules.judging import as_stated, customer_facts, order_facts
from regulars.shop.rules.rulebook import Rulebook
from regulars.shop.tickets.store import Tickets
from regulars.shop.tickets.ticket import Ticket
from regulars.shop.tickets.views import current, without_text
from regulars.storage.clock import Clock
from regulars.text.words import Language, language_of


@dataclass(frozen=True, kw_only=True)
class Recall:
    memory: MemoryService
    window: Window
    orders: Orders
    tickets: Tickets
    proposals: Proposals
    change_history: ChangeHistory
    rulebook: Rulebook
    return_days: int
    situations: Sequence[Situation]
    clock: Clock

    def recall(self, state: State) -> Update:
        """Brief the turn, and take out of the thread's messages what has been forgotten."""
        briefing, messages = self._brief(state), state["messages"]
        caller = briefing.caller
        cleared = self.memory.scrubber.cleared_rounds(
            caller.owner, caller.thread_id, messages, briefing.memory.privacy
        )
        updates = [*briefing.memory.corrections, *cleared]
        if briefing.settlement.forgot_everything:
            updates = [RemoveMessage(message.id or "") for message in messages[:-1]]
        briefing.watch.finished("recall")
        return {"messages": updates, "briefing": briefing}

    def briefing(self, state: State) -> Briefing:
        """The turn's briefing, made anew for a run that was resumed from a checkpoint."""
        return state.get("briefing") or self._brief(state)

    def _brief(self, state: State) -> Briefing:
        caller, messages, now = Caller.current(), state["messages"], self.clock()
        proposals, tickets = self.proposals.of(caller.owner), self.tickets.of(caller.owner)
        settled = state.get("settled") or Settled(_as_stored(proposals, messages), Stopwatch())
        reachable = relevant_orders(self.orders, caller, messages, proposals)
        orders = reachable or []
        memory = self.memory.recaller.recall(caller.owner, caller.thread_id, messages, self.window)

        account, rules = self.orders.known_account(caller.customer_id), self.rulebook.current()
        customer = customer_facts(caller.customer_id, account)
        guidance: Sequence[str] = ()
        if rules.guidance:
            cases = [customer, *(customer | order_facts(order, now) for order in orders)]
            said = [newest_words(messages)]
            guidance = bearing_on(rules.guidance, said, cases, self.memory.embedder)

        briefing = Briefing(
            caller=caller,
            now=now,
            profile=profile_of(memory.facts, orders, tickets),
            memory=memory,
            language=_language(messages, orders, settled.settlement),
            account=account,
            orders=reachable,
            tickets=[_as_shown(t, caller, memory.privacy) for t in current(tickets, now.date())],
            changes=self._changes(caller, proposals, orders, tickets, memory.privacy),
            proposals=[p for p in proposals if p.thread_id == caller.thread_id],
            settlement=settled.settlement,
            rules=as_stated(rules, customer, self.return_days),
            guidance=guidance,
            staff_hours=rules.hours,
            watch=settled.watch,
        )
        return replace(briefing, effects=self._effects(briefing, messages, settled.effects))

    def _effects(
        self, briefing: Briefing, messages: Sequence[AnyMessage], settled: Mapping[type, Effect]
    ) -> dict[type, Effect]:
        effects = {}
        for situation in self.situations:
            if effect := settled.get(type(situation)) or situation.detect(briefing, messages):
                effects[type(situation)] = effect
        return effects

    def _changes(
        self,
        caller: Caller,
        proposals: Sequence[Proposal],
        orders: Sequence[Order],
        tickets: Sequence[Ticket],
        privacy: PrivacyChoices,
    ) -> list[dict[str, Any]]:
        """The confirmed changes, without the arguments that the customer's `privacy` hides."""
        in_this_thread = replace(privacy, off=False)  # with memory off, a thread knows its own
        changes = []
        for proposal in proposals:
            choices = in_this_thread if proposal.thread_id == caller.thread_id else privacy
            hidden = proposal.arguments if choices.refusal(proposal.proposed_at) else {}
            for change in self.change_history.among([proposal], orders, tickets):
                changes.append({name: v for name, v in change.items() if name not in hidden})
        return changes


def _as_shown(ticket: Ticket, caller: Caller, privacy: PrivacyChoices) -> Ticket:
    """The ticket, without its text if `privacy` hides that and staff are not drafting on it.

    Its notes have no dates or threads of their own, so all are as old as the ticket.
    """
    is_being_answered = caller.draft is not None and caller.draft.ticket_id == ticket.id
    is_hidden = privacy.refusal(ticket.opened_at) and not is_being_answered
    return without_text(ticket) if is_hidden else ticket


def _as_stored(proposals: Sequence[Proposal], messages: Sequence[AnyMessage]) -> Settlement:
    """What the newest message settled, read from the stored proposals.

    It is needed by a run that was resumed after the settle node.
    """
    named, said = just_asked(messages), rounds(messages)[-1][0]
    asked = [proposal for proposal in proposals if proposal.id in named]
    if not asked:
        return Settlement()
    if decided := decided_in(said, asked):
        return Settlement.of(asked, decided)
    return Settlement(asked, complete=is_bare_answer(text_of(said)))


def _language(
    messages: Sequence[AnyMessage], orders: Sequence[Order], settlement: Settlement
) -> Language:
    """The conversation's language. After a plain yes or no it is that of the question."""
    language = language_in(messages, orders)
    if settlement.complete and language_of(newest_words(messages)) != "zh":
        language = (last_question(messages) or {}).get("language", language)
    return language
