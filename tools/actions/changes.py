"""The life of every action: proposed by a tool, confirmed by the customer, and carried out once."""

import logging
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from datetime import timedelta
from typing import Any
from uuid import uuid4

from pydantic import ValidationError

from regulars.memory.language.words import Language
from regulars.memory.service import MemoryService, News
from regulars.storage.errors import StorageError, one_line
from regulars.storage.home import Home
from regulars.storage.work.jobs import Job
from regulars.tools.actions.action import Action, Arguments, Case, Refusal
from regulars.tools.actions.proposals import CONFIRMED, UNSETTLED, Proposal, Proposals
from regulars.tools.caller import Caller
from regulars.tools.orders.access import Orders
from regulars.tools.orders.shop import ChangeRefusedError, Order, loose
from regulars.tools.tickets.queue import Ticket, Tickets, ticket_id

log = logging.getLogger(__name__)

CHECK = "check"
CHECK_SECONDS = 30
ANSWER_WITHIN = timedelta(hours=1)
LANDS_WITHIN = timedelta(minutes=2)
"""A request that timed out may still be on its way through the shop."""
_UNSURE = "The shop did not confirm this change, so look before repeating it · 店铺未确认，请先核实"


class Changes:
    """Gives each of `actions` the same guarantees, and knows none of them by name."""

    def __init__(
        self,
        home: Home,
        memory: MemoryService,
        actions: Sequence[Action[Any, Any]],
        orders: Orders,
        tickets: Tickets,
    ) -> None:
        self.actions = {action.kind: action for action in actions}
        self.proposals = Proposals(home)
        self._home = home
        self._memory = memory
        self._orders = orders
        self._tickets = tickets
        home.worker.handle(CHECK, self._check_later)

    def propose(
        self, caller: Caller, kind: str, arguments: Arguments, order: Order | None
    ) -> Proposal | Refusal | None:
        """Record what its action admitted. None if this turn has another change to the order."""
        action = self.actions[kind]
        draft = Proposal(
            id=uuid4().hex,
            kind=kind,
            order_id=order.id if order else "",
            owner=caller.owner,
            thread_id=caller.thread_id,
            proposed_at=self._home.clock(),
            arguments=arguments.model_dump(mode="json", exclude={"order_id"}, exclude_none=True),
        )
        with self._holding(draft):
            earlier = [self._resolve(other, order) for other in self._on_its_order(draft)]
            for other in earlier:
                if (other.thread_id, other.state) == (caller.thread_id, "proposed"):
                    return other if other.substance == draft.substance else None
            if refusal := self._refusal(draft, order, earlier):
                return refusal
            draft = replace(draft, direct=action.is_direct(self._case(draft, order)))
            proposal = replace(draft, before=action.before(self._case(draft, order)))
            self.proposals.add(proposal)
            return proposal

    def mark_asked(self, proposal_id: str) -> None:
        """Note that the customer has been given the question, so that a yes can confirm it."""
        proposal = self.proposals.get(proposal_id)
        if proposal and proposal.state == "proposed":
            self.proposals.move(proposal, "asked")

    def decline(self, proposal: Proposal) -> Proposal:
        return self.proposals.move(proposal, "declined", answered_at=self._home.clock())

    def confirm(self, proposal: Proposal) -> Proposal:
        """Carry it out. Repeating this changes nothing more, and gives the outcome again."""
        with self._holding(proposal):
            proposal, now = self.proposals.get(proposal.id) or proposal, self._home.clock()
            if proposal.state in UNSETTLED:
                return self._resolve(proposal, self._order_if_reachable(proposal))
            if proposal.state != "asked":
                return proposal
            if now - proposal.proposed_at > ANSWER_WITHIN:
                return self.proposals.move(proposal, "expired", answered_at=now)
            try:
                return self._check_and_carry_out(proposal)
            finally:
                self._orders.changed(proposal.owner)

    def question(self, proposal: Proposal, language: Language) -> str:
        return self.actions[proposal.kind].wording.question(proposal, language)

    def outcome(self, proposal: Proposal, language: Language) -> str:
        return self.actions[proposal.kind].wording.outcome(proposal, language)

    def why_refused(self, reason: str, language: Language) -> str | None:
        """The customer's words for a reason that some action's tool gave."""
        known = (action.wording.refusals for action in self.actions.values())
        return next((words[reason][language] for words in known if reason in words), None)

    def audit(self, order_id: str | None = None) -> list[Proposal]:
        """Every proposal, or one order's, oldest first."""
        return self.proposals.on(order_id)

    def history(
        self, proposals: Sequence[Proposal], orders: Sequence[Order], tickets: Sequence[Ticket]
    ) -> list[dict[str, Any]]:
        """The confirmed changes to orders among `proposals`, and how each stands, for the model."""
        by_id = {order.id: order for order in orders}
        with_staff = {ticket.number for ticket in tickets if ticket.status == "open"}
        found = []
        for proposal in proposals:
            if not proposal.order_id or proposal.state not in CONFIRMED:
                continue
            if proposal.state == "done" or self._took_effect(
                proposal, by_id.get(proposal.order_id)
            ):
                outcome = "done"
            elif proposal.state in UNSETTLED:
                outcome = "unknown, being checked"
            elif proposal.ticket in with_staff:
                outcome = "requested of staff, not yet done"
            else:
                outcome = "closed by staff, though this order data does not show it done"
            ticket = {"ticket_id": ticket_id(proposal.ticket)} if proposal.ticket else {}
            found.append(proposal.substance | {"outcome": outcome} | ticket)
        return found

    def history_of(self, order: Order) -> list[dict[str, Any]]:
        tickets = self._tickets.of(order.customer_id or "")
        return self.history(self.proposals.on(order.id), [order], tickets)

    def _check_and_carry_out(self, proposal: Proposal) -> Proposal:
        action, answered = self.actions[proposal.kind], {"answered_at": self._home.clock()}
        try:
            order = self._order(proposal)
        except Exception as error:
            log.warning("The shop did not give order %s: %s", proposal.order_id, one_line(error))
            return self.proposals.move(proposal, "refused", refusal="unreachable", **answered)
        if refusal := self._refusal(proposal, order, self._on_its_order(proposal)):
            return self.proposals.move(proposal, "refused", refusal=refusal.reason, **answered)

        case = self._case(proposal, order)
        direct = proposal.direct and action.is_direct(case)
        if direct and action.repeatable:
            action.apply(case)
            return self.proposals.move(proposal, "done", **answered)

        # The job comes first, so that a kill from here on is followed by a check.
        self._home.worker.queue(Job(CHECK, proposal.owner, proposal.id, delay=CHECK_SECONDS))
        # The row decides, not the lock, which a restart of the database would have dropped.
        ours = self.proposals.claim(proposal, "confirmed", direct=direct, **answered)
        proposal = self.proposals.get(proposal.id) or proposal
        if not ours:
            return proposal
        return self._apply(proposal, order) if direct else self._request(proposal)

    def _apply(self, proposal: Proposal, order: Order | None) -> Proposal:
        try:
            self.actions[proposal.kind].apply(self._case(proposal, order))
        except ChangeRefusedError as error:
            log.warning("The shop refused change %s: %s", proposal.id, one_line(error))
            return self._remembered(self.proposals.move(proposal, "refused", refusal="by_shop"))
        except Exception as error:
            log.warning("The outcome of change %s is unknown: %s", proposal.id, one_line(error))
            return self.proposals.move(proposal, "unknown")
        return self._done(proposal)

    def _request(self, proposal: Proposal) -> Proposal:
        ticket = self._tell_staff(proposal)
        return self._remembered(self.proposals.move(proposal, "requested", ticket=ticket))

    def _done(self, proposal: Proposal) -> Proposal:
        return self._remembered(self.proposals.move(proposal, "done"))

    def _remembered(self, proposal: Proposal) -> Proposal:
        """Add the outcome to the episodes of its conversation and its order, and return it."""
        if proposal.owner and proposal.order_id:
            action = self.actions[proposal.kind]
            waiting = {t.order_id for t in self._tickets.of(proposal.owner) if t.status == "open"}
            ended = proposal.state == "done" and action.ends_the_order
            news = News(
                proposal.thread_id,
                action.wording.outcome(proposal, "en"),
                about=f"A change to order {proposal.order_id} ({proposal.kind})",
                numbers=[proposal.order_id],
                settles=ended and proposal.order_id not in waiting,
            )
            self._memory.add_news(proposal.owner, news)
        return proposal

    def _tell_staff(self, proposal: Proposal) -> int:
        note = self.actions[proposal.kind].wording.request(proposal)
        if proposal.direct:
            note += f"\n{_UNSURE}"
        caller = Caller(proposal.owner, proposal.thread_id)
        ticket, _ = self._tickets.open(caller, "request", note, proposal.order_id or None)
        return ticket.number

    def _resolve(self, proposal: Proposal, order: Order | None) -> Proposal:
        """Find out how a timed-out or killed change ended, or tell staff. It is never resent."""
        if proposal.state not in UNSETTLED:
            return proposal
        if not proposal.direct:
            return self._request(proposal)
        # An imported copy cannot show what the live shop has done.
        can_tell = not proposal.order_id or (order is not None and order.as_of is None)
        if can_tell and self._took_effect(proposal, order):
            return self._done(proposal)
        if self._home.clock() - (proposal.answered_at or proposal.proposed_at) < LANDS_WITHIN:
            return self.proposals.move(proposal, "unknown")
        if can_tell:
            return self._request(proposal)
        ticket = proposal.ticket or self._tell_staff(proposal)
        return self.proposals.move(proposal, "unknown", ticket=ticket)

    def _check_later(self, owner: str, proposal_id: str) -> None:
        proposal = self.proposals.get(proposal_id)
        if proposal is None or not proposal.owner:
            return
        with self._holding(proposal):
            proposal = self.proposals.get(proposal_id) or proposal
            if proposal.state not in UNSETTLED:
                return
            proposal = self._resolve(proposal, self._order_if_reachable(proposal))
        self._orders.changed(owner)
        if proposal.state in UNSETTLED and proposal.ticket:
            raise StorageError(f"The shop does not show order {proposal.order_id}.")
        if proposal.state in UNSETTLED:
            again = Job(CHECK, owner, proposal_id, delay=CHECK_SECONDS, can_hurry=False)
            self._home.worker.queue(again)

    def _refusal(
        self, proposal: Proposal, order: Order | None, earlier: Sequence[Proposal]
    ) -> Refusal | None:
        """The action's own refusal, or else one because of an earlier change to the order."""
        if proposal.order_id and order is None:
            return Refusal("not_found")
        if refusal := self.actions[proposal.kind].refusal(self._case(proposal, order)):
            return refusal
        with_staff = [p for p in earlier if p.ticket and self._tickets.is_open(p.ticket)]
        if any(p.state in UNSETTLED and (p in with_staff or not p.ticket) for p in earlier):
            return Refusal("outcome_unknown")
        alike = [p for p in with_staff if p.kind == proposal.kind]
        if alike and alike[-1].substance == proposal.substance:
            return Refusal("already_requested")
        return None

    def _took_effect(self, proposal: Proposal, order: Order | None) -> bool:
        if proposal.order_id and order is None:
            return False
        try:
            case = self._case(proposal, order)
        except ValidationError:  # its words were erased with its customer
            return False
        return self.actions[proposal.kind].took_effect(case)

    def _case(self, proposal: Proposal, order: Order | None) -> Case[Any, Any]:
        stored = proposal.arguments | {"order_id": proposal.order_id}
        return Case(proposal, self.actions[proposal.kind].arguments.model_validate(stored), order)

    def _order(self, proposal: Proposal) -> Order | None:
        return self._orders.own(proposal.owner, proposal.order_id) if proposal.order_id else None

    def _order_if_reachable(self, proposal: Proposal) -> Order | None:
        try:
            return self._order(proposal)
        except Exception as error:
            log.warning("Change %s cannot be checked yet: %s", proposal.id, one_line(error))
            return None

    def _on_its_order(self, proposal: Proposal) -> list[Proposal]:
        return self.proposals.on(proposal.order_id) if proposal.order_id else []

    def _holding(self, proposal: Proposal) -> AbstractContextManager[None]:
        """The lock on what the proposal would change: its order, or else its customer."""
        return self._home.locks.hold("order", loose(proposal.order_id) or proposal.owner)
