"""Changing an order: proposed by a tool, confirmed by the customer, and carried out once."""

import logging
from datetime import timedelta
from uuid import uuid4

from regulars.memory.service import MemoryService
from regulars.storage.errors import StorageError, one_line
from regulars.storage.work.jobs import Job
from regulars.tools.actions.proposals import UNSETTLED, ForgetEverything, Proposal, Proposals
from regulars.tools.actions.rules import Refusal, needs_staff, refusal, took_effect
from regulars.tools.caller import Caller
from regulars.tools.orders.access import Orders
from regulars.tools.orders.shop import Change, ChangeRefusedError, Order, WritableShop, loose
from regulars.tools.tickets.queue import Tickets

log = logging.getLogger(__name__)

CHECK = "check"
ANSWER_WITHIN = timedelta(hours=1)
LANDS_WITHIN = timedelta(minutes=2)
"""A request that timed out may still be on its way through the shop."""

# Staff may read either language.
_REQUESTS = {
    "cancel": "Cancel order · 取消订单",
    "address": "Change the address of order · 修改收货地址",
    "return": "Return from order · 退货",
}
_UNSURE = "The shop did not confirm this change, so look before repeating it · 店铺未确认，请先核实"


class Changes:
    def __init__(
        self, memory: MemoryService, orders: Orders, tickets: Tickets, return_days: int
    ) -> None:
        home = memory.home
        self._memory = memory
        self.proposals = Proposals(home)
        self.return_days = return_days
        self._home = home
        self._orders = orders
        self._tickets = tickets
        home.worker.handle(CHECK, self._check_later)

    def propose(self, caller: Caller, order: Order, change: Change) -> Proposal | Refusal | None:
        """None if this turn has proposed another change to the order."""
        with self._home.locks.hold("order", loose(order.id)):
            earlier = [self._checked(p, order) for p in self.proposals.on(order.id)]
            for other in earlier:
                if (other.thread_id, other.state) == (caller.thread_id, "proposed"):
                    return other if _same(other.change, change) else None
            if reason := self._refusal(change, order, earlier):
                return reason
            before = order.model_dump(
                mode="json", include={"status", "items", "total", "currency", "address"}
            )
            shop = self._writer(change, order)
            direct = shop is not None
            before["refunded"] = order.status == "paid" and getattr(
                shop, "refunds_on_cancel", False
            )
            proposal = Proposal(
                change, before, caller.owner, caller.thread_id, direct, self._home.clock()
            )
            self.proposals.add(proposal)
            return proposal

    def propose_forgetting(self, caller: Caller) -> Proposal:
        wish = ForgetEverything(id=uuid4().hex)
        proposal = Proposal(wish, {}, caller.owner, caller.thread_id, True, self._home.clock())
        self.proposals.add(proposal)
        return proposal

    def decline(self, proposal: Proposal) -> Proposal:
        return self.proposals.move(proposal, "declined", answered_at=self._home.clock())

    def confirm(self, proposal: Proposal) -> Proposal:
        """Repeating it changes nothing more, and gives the outcome again."""
        with self._home.locks.hold("order", loose(proposal.change.order_id)):
            proposal, now = self.proposals.get(proposal.id) or proposal, self._home.clock()
            if proposal.state in UNSETTLED:
                return self._checked(proposal, self._fetch(proposal))
            if proposal.state != "asked":
                return proposal
            if now - proposal.proposed_at > ANSWER_WITHIN:
                return self.proposals.move(proposal, "expired", answered_at=now)
            if isinstance(proposal.change, ForgetEverything):
                self._memory.forget_everything(proposal.owner)
                return self.proposals.move(proposal, "done", answered_at=now)
            # The job comes first, so that a kill from here on is followed by a check.
            self._home.worker.queue(Job(CHECK, proposal.owner, proposal.id, delay=30))
            try:
                return self._carry_out(proposal)
            finally:
                self._orders.changed(proposal.owner)

    def _carry_out(self, proposal: Proposal) -> Proposal:
        change, answered = proposal.change, {"answered_at": self._home.clock()}
        try:
            order = self._orders.own(proposal.owner, change.order_id)
        except Exception as error:
            log.warning("The shop did not give order %s: %s", change.order_id, one_line(error))
            return self.proposals.move(proposal, "refused", refusal="unreachable", **answered)
        earlier = self.proposals.on(change.order_id)
        reason = self._refusal(change, order, earlier) if order else "not_found"
        if reason or not order:
            return self.proposals.move(proposal, "refused", refusal=reason, **answered)
        shop = self._writer(change, order) if proposal.direct else None
        # The row decides, not the lock, which a restart of the database would have dropped.
        ours = self.proposals.claim(proposal, "confirmed", direct=bool(shop), **answered)
        proposal = self.proposals.get(proposal.id) or proposal
        if not ours:
            return proposal
        return self._apply(shop, proposal) if shop else self._request(proposal)

    def _apply(self, shop: WritableShop, proposal: Proposal) -> Proposal:
        try:
            shop.apply(proposal.change)
        except ChangeRefusedError as error:
            log.warning("The shop refused change %s: %s", proposal.id, one_line(error))
            return self.proposals.move(proposal, "refused", refusal="by_shop")
        except Exception as error:
            log.warning("The outcome of change %s is unknown: %s", proposal.id, one_line(error))
            return self.proposals.move(proposal, "unknown")
        return self.proposals.move(proposal, "done")

    def _request(self, proposal: Proposal) -> Proposal:
        return self.proposals.move(proposal, "requested", ticket=self._tell_staff(proposal))

    def _tell_staff(self, proposal: Proposal) -> int:
        change = proposal.change
        lines = [
            f"{_REQUESTS[change.kind]}: {change.order_id}",
            *(change.address, *change.items, change.reason, proposal.direct and _UNSURE),
        ]
        note = "\n".join(line for line in lines if line)
        caller = Caller(proposal.owner, proposal.thread_id)
        return self._tickets.open(caller, "request", note, change.order_id)[0].number

    def _checked(self, proposal: Proposal, order: Order | None) -> Proposal:
        """Settle a change that timed out or was killed. It is never sent again: staff get it."""
        if proposal.state not in UNSETTLED:
            return proposal
        if not proposal.direct:
            return self._request(proposal)
        live = order if order and order.as_of is None else None
        if live and took_effect(proposal.change, live, proposal.before.get("address")):
            return self.proposals.move(proposal, "done")
        if self._home.clock() - (proposal.answered_at or proposal.proposed_at) < LANDS_WITHIN:
            return self.proposals.move(proposal, "unknown")
        if live:
            return self._request(proposal)
        ticket = proposal.ticket or self._tell_staff(proposal)
        return self.proposals.move(proposal, "unknown", ticket=ticket)

    def _check_later(self, owner: str, proposal_id: str) -> None:
        if not (proposal := self.proposals.get(proposal_id)) or not proposal.owner:
            return
        with self._home.locks.hold("order", loose(proposal.change.order_id)):
            proposal = self.proposals.get(proposal_id) or proposal
            if proposal.state not in UNSETTLED:
                return
            proposal = self._checked(proposal, self._fetch(proposal))
        self._orders.changed(owner)
        if proposal.state in UNSETTLED and proposal.ticket:
            raise StorageError(f"The shop does not show order {proposal.change.order_id}.")
        if proposal.state in UNSETTLED:
            self._home.worker.queue(Job(CHECK, owner, proposal_id, delay=30, can_hurry=False))

    def _fetch(self, proposal: Proposal) -> Order | None:
        try:
            return self._orders.own(proposal.owner, proposal.change.order_id)
        except Exception as error:
            log.warning("Change %s cannot be checked yet: %s", proposal.id, one_line(error))
            return None

    def _refusal(self, change: Change, order: Order, earlier: list[Proposal]) -> Refusal | None:
        if reason := refusal(change, order, self._home.clock(), self.return_days):
            return reason
        with_staff = [p for p in earlier if p.ticket and self._tickets.is_open(p.ticket)]
        if any(p.state in UNSETTLED and (p in with_staff or not p.ticket) for p in earlier):
            return "outcome_unknown"
        alike = [p.change for p in with_staff if p.change.kind == change.kind]
        return "already_requested" if alike and _same(alike[-1], change) else None

    def _writer(self, change: Change, order: Order) -> WritableShop | None:
        if needs_staff(change, order, self._home.clock(), self.return_days):
            return None
        return self._orders.writer(order, change)


def _same(one: Change, other: Change) -> bool:
    return (one.kind, one.address, one.items) == (other.kind, other.address, other.items)
