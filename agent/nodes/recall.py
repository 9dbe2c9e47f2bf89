"""The recall node: it gathers what is known about the customer. It writes to no store."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from langchain_core.messages import AnyMessage, RemoveMessage

from regulars.agent.briefing import Briefing, Effect, profile_of
from regulars.agent.consent.answers import (
    Settlement,
    asked_proposal_ids,
    last_question,
    newest_message_text,
)
from regulars.agent.consent.approval import decided_in
from regulars.agent.language import LanguageChooser
from regulars.agent.model.steps import Update
from regulars.agent.relevant_orders import relevant_orders
from regulars.agent.situations.situation import Situation
from regulars.agent.state import Settled, State, language_hint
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
from regulars.shop.rules.guidance import relevant_guidance
from regulars.shop.rules.judging import customer_inputs, order_inputs, rules_for_prompt
from regulars.shop.rules.rulebook import Rulebook
from regulars.shop.tickets.store import Tickets
from regulars.shop.tickets.ticket import Ticket
from regulars.shop.tickets.views import current_tickets, without_text
from regulars.storage.clock import Clock
from regulars.text.yes_no import is_bare_answer


@dataclass(frozen=True, kw_only=True)
class Recall:
    """The recall node, which builds the turn's `Briefing`."""

    memory: MemoryService
    window: Window
    orders: Orders
    tickets: Tickets
    proposals: Proposals
    change_history: ChangeHistory
    rulebook: Rulebook
    language_chooser: LanguageChooser
    return_days: int
    situations: Sequence[Situation]
    clock: Clock

    def recall(self, state: State) -> Update:
        """Build the briefing, and remove forgotten content from the thread's messages."""
        briefing, messages = self._build_briefing(state), state["messages"]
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
        """Return the turn's briefing. It is rebuilt if the run was resumed from a checkpoint."""
        return state.get("briefing") or self._build_briefing(state)

    def _build_briefing(self, state: State) -> Briefing:
        caller = Caller.current()
        messages = state["messages"]
        now = self.clock()
        proposals = self.proposals.of(caller.owner)
        tickets = self.tickets.of(caller.owner)
        settled = state.get("settled") or Settled(
            self._stored_settlement(proposals, messages), Stopwatch()
        )
        orders_or_none = relevant_orders(self.orders, caller, messages, proposals)
        orders = orders_or_none or []
        # A mere answer, in whatever words, leaves the language as the question had it.
        telling = messages[:-1] if settled.settlement.complete else messages
        choice = self.language_chooser.for_turn(caller.owner, telling, language_hint(), orders)
        memory = self.memory.recaller.recall(caller.owner, caller.thread_id, messages, self.window)

        account = self.orders.account_for_display(caller.customer_id)
        rules = self.rulebook.current()
        customer = customer_inputs(caller.customer_id, account)
        guidance: Sequence[str] = ()
        if rules.guidance:
            cases = [customer, *(customer | order_inputs(order, now) for order in orders)]
            texts = [newest_message_text(messages)]
            guidance = relevant_guidance(rules.guidance, texts, cases, self.memory.embedder)

        briefing = Briefing(
            caller=caller,
            now=now,
            profile=profile_of(memory.facts, orders, tickets),
            memory=memory,
            language_choice=choice,
            account=account,
            orders=orders_or_none,
            tickets=[
                _redacted(t, caller, memory.privacy) for t in current_tickets(tickets, now.date())
            ],
            changes=self._confirmed_changes(caller, proposals, orders, tickets, memory.privacy),
            proposals=[p for p in proposals if p.thread_id == caller.thread_id],
            settlement=settled.settlement,
            rules=rules_for_prompt(rules, customer, self.return_days),
            guidance=guidance,
            staff_hours=rules.hours,
            watch=settled.watch,
        )
        return replace(briefing, effects=self._effects(briefing, messages, settled.effects))

    def _stored_settlement(
        self, proposals: Sequence[Proposal], messages: Sequence[AnyMessage]
    ) -> Settlement:
        """Reconstruct what the newest message confirmed or declined, from the stored proposals.

        A run that was resumed after the settle node needs this.
        """
        asked_ids = asked_proposal_ids(messages)
        message = rounds(messages)[-1][0]
        asked = [proposal for proposal in proposals if proposal.id in asked_ids]
        if not asked:
            return Settlement()
        if decided := decided_in(message, asked):
            return Settlement.of(asked, decided)
        language = self.language_chooser.languages.get(
            (last_question(messages) or {}).get("language")
        )
        return Settlement(asked, complete=is_bare_answer(text_of(message), language))

    def _effects(
        self, briefing: Briefing, messages: Sequence[AnyMessage], settled: Mapping[type, Effect]
    ) -> dict[type, Effect]:
        """Return each situation's effect: from the settle node, or else detected now."""
        effects = {}
        for situation in self.situations:
            if effect := settled.get(type(situation)) or situation.detect(briefing, messages):
                effects[type(situation)] = effect
        return effects

    def _confirmed_changes(
        self,
        caller: Caller,
        proposals: Sequence[Proposal],
        orders: Sequence[Order],
        tickets: Sequence[Ticket],
        privacy: PrivacyChoices,
    ) -> list[dict[str, Any]]:
        """Return the confirmed changes, without the arguments that the privacy choices hide."""
        in_this_thread = replace(privacy, off=False)  # "off" does not hide this thread's changes
        changes = []
        for proposal in proposals:
            choices = in_this_thread if proposal.thread_id == caller.thread_id else privacy
            hidden = proposal.arguments if choices.reason_to_exclude(proposal.proposed_at) else {}
            for change in self.change_history.among([proposal], orders, tickets):
                changes.append({name: v for name, v in change.items() if name not in hidden})
        return changes


def _redacted(ticket: Ticket, caller: Caller, privacy: PrivacyChoices) -> Ticket:
    """Return the ticket, without its text if `privacy` hides it and no draft is answering it.

    Its notes have no dates or threads of their own, so all count as being as old as the ticket.
    """
    is_being_answered = caller.draft is not None and caller.draft.ticket_id == ticket.id
    is_hidden = privacy.reason_to_exclude(ticket.opened_at) and not is_being_answered
    return without_text(ticket) if is_hidden else ticket
