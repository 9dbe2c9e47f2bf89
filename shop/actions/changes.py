"""The life of every action: proposed by a tool, confirmed by the customer, and carried out once."""

import logging
from collections.abc import Collection, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from datetime import timedelta
from typing import Any
from uuid import uuid4

from pydantic import BaseModel, ValidationError

from regulars.memory.learning.episodes import News
from regulars.memory.records import turn_key
from regulars.shop.actions.action import Action, Case
from regulars.shop.actions.checks import Allowed, Checks
from regulars.shop.actions.lines import without
from regulars.shop.actions.money.promises import SWAPS, new_promise
from regulars.shop.actions.proposals import CONFIRMED, UNANSWERED, UNSETTLED, Proposal, Proposals
from regulars.shop.actions.registry import Actions
from regulars.shop.actions.shop_action import Resources
from regulars.shop.actions.wording import Refusal
from regulars.shop.caller import Caller
from regulars.shop.orders.shop import ChangeRefusedError, Order, normalize_order_id
from regulars.shop.tickets.store import Tickets
from regulars.shop.tickets.ticket import ticket_id
from regulars.storage.errors import StorageError, one_line
from regulars.storage.home import Home
from regulars.storage.work.jobs import Job
from regulars.text.words import Language

log = logging.getLogger(__name__)

CHECK = "check"
CHECK_SECONDS = 30
ANSWER_WITHIN = timedelta(hours=1)
LANDS_WITHIN = timedelta(minutes=2)
"""A request that timed out may still be on its way through the shop."""
_AS_GIVEN = "arguments_as_given"
_ASKED_AGAIN = "Asked again · 再次提出"
_CORRECTS = "This replaces the request above · 以此条为准"
_UNSURE = "The shop did not confirm this change, so look before repeating it · 店铺未确认，请先核实"


class Changes:
    """Gives each of `actions` the same guarantees, and knows none of them by name."""

    def __init__(
        self, home: Home, resources: Resources, actions: Actions, tickets: Tickets
    ) -> None:
        self.actions = actions
        self.proposals = Proposals(home)
        self._checks = Checks(resources, actions)
        self._home = home
        self._memory = resources.memory
        self._orders = resources.orders
        self._tickets = tickets
        home.worker.handle(CHECK, self._check_later)

    def propose(
        self,
        caller: Caller,
        action: Action[Any],
        arguments: BaseModel,
        given: dict[str, Any],
        order: Order | None,
    ) -> Proposal | Refusal:
        """Record a change that may be made. One that needs no yes is carried out as well.

        `arguments` are what the action's model made of `given`.
        """
        draft = Proposal(
            id=uuid4().hex,
            kind=action.kind,
            order_id=order.id if order else "",
            owner=caller.owner,
            thread_id=caller.thread_id,
            proposed_at=self._home.clock(),
        )
        with self._holding(draft):
            self._orders.changed(draft.owner)
            others = [self._resolve(other, order) for other in self._beside(draft)]
            beside = [p for p in others if (p.thread_id, p.state) == (caller.thread_id, "proposed")]
            earlier = [*self._standing(others), *(p for p in beside if p.kind != action.kind)]
            case = action.admit(Case(draft, arguments, order, earlier, self._closed(others)))
            if same := [other for other in beside if other.substance == case.proposal.substance]:
                return same[0]
            alike = [other for other in beside if other.kind == action.kind]
            corrected = [other for other in alike if _corrects(action, case.proposal, other)]
            case = replace(case, earlier=[*earlier, *(p for p in alike if p not in corrected)])

            allowed = self._checks.judge(action, case)
            if isinstance(allowed, Refusal):
                self._pass_on_its_reason(case, allowed)
                return allowed
            if any(_clash(action, self.actions[other.kind], order) for other in beside):
                return Refusal("one_at_a_time")
            case = _with_promise(action, case, allowed)
            direct = not allowed.for_staff and action.is_direct(case)
            before = action.before(case) | ({} if _reads_back(case) else {_AS_GIVEN: given})
            proposal = replace(case.proposal, direct=direct, before=before)
            for other in corrected:
                self.decline(other)
            self.proposals.add(proposal)
            if action.needs_yes:
                return proposal
            return self._carry_out(replace(case, proposal=proposal))

    def mark_asked(self, caller: Caller, asked: Collection[str], turn: str) -> None:
        """Note what the reply `turn` asks. A yes can confirm that, and nothing else."""
        for proposal in self.unanswered(caller):
            if proposal.id not in asked:
                self.decline(proposal)
            elif proposal.state == "proposed":
                self.proposals.ask(proposal, turn)

    def never_reached_them(self, proposal: Proposal) -> bool:
        """Whether its question was in a turn that broke off before it was saved."""
        if proposal.state != "asked" or proposal.asked_in is None:
            return False
        return (
            turn_key(proposal.asked_in) not in self._memory.reader.snapshot(proposal.owner).records
        )

    def awaiting(self, owner: str, thread_id: str) -> list[Proposal]:
        """Those that the thread's customer has been asked about, and has yet to answer."""
        asked = (
            p for p in self.proposals.of(owner) if (p.thread_id, p.state) == (thread_id, "asked")
        )
        return [proposal for proposal in asked if not self.never_reached_them(proposal)]

    def unanswered(self, caller: Caller) -> list[Proposal]:
        here = (p for p in self.proposals.of(caller.owner) if p.thread_id == caller.thread_id)
        return [proposal for proposal in here if proposal.state in UNANSWERED]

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
            if self.is_too_old(proposal):
                return self.proposals.move(proposal, "expired", answered_at=now)
            return self._check_and_carry_out(proposal)

    def is_too_old(self, proposal: Proposal) -> bool:
        return self._home.clock() - proposal.proposed_at > ANSWER_WITHIN

    def question(self, proposal: Proposal, language: Language) -> str:
        return self.actions[proposal.kind].wording.question(proposal, language)

    def outcome(self, proposal: Proposal, language: Language) -> str:
        return self.actions[proposal.kind].wording.outcome(proposal, language)

    def left_out(self, proposal: Proposal, language: Language) -> str:
        return self.actions[proposal.kind].wording.left_out(proposal, language)

    def audit(self, order_id: str | None = None) -> list[Proposal]:
        """Every proposal, or one order's, oldest first."""
        return self.proposals.on(order_id)

    def took_effect(self, proposal: Proposal, order: Order | None) -> bool:
        """Whether it shows as done. False if that cannot be told."""
        if proposal.order_id and order is None:
            return False
        try:
            return self.actions[proposal.kind].took_effect(self._case(proposal, order))
        except ValidationError:  # its words were erased with its customer
            return False
        except Exception as error:
            log.warning("Change %s cannot be checked yet: %s", proposal.id, one_line(error))
            return False

    def _check_and_carry_out(self, proposal: Proposal) -> Proposal:
        action = self.actions[proposal.kind]
        # Swaps on different orders may want the same unit, so each is checked and claimed alone.
        alone = self._home.locks.hold("promised-stock") if proposal.kind in SWAPS else nullcontext()
        with alone:
            checked = self._checked_again(action, proposal)
            if isinstance(checked, Refusal):
                return self.proposals.refuse(proposal, checked.reason, action.wording.why(checked))
            claimed = self._claim(checked)
        return self._finish(checked, claimed)

    def _checked_again(self, action: Action[Any], proposal: Proposal) -> Case[Any] | Refusal:
        self._orders.changed(proposal.owner)
        try:
            case, others = self._case(proposal, self._order(proposal)), self._beside(proposal)
            case = replace(case, earlier=self._standing(others), closed=self._closed(others))
            if proposal.money is None and case.subject:  # format 1 kept neither lines nor money
                case = action.admit(case)
            allowed = self._judged_again(action, case)
            if isinstance(allowed, Refusal):
                return allowed
            case = _with_promise(action, case, allowed)
            direct = proposal.direct and not allowed.for_staff and action.is_direct(case)
        except Exception as error:
            log.warning("Change %s could not be checked: %s", proposal.id, one_line(error))
            return Refusal("unreachable")
        return replace(case, proposal=replace(case.proposal, direct=direct))

    def _judged_again(self, action: Action[Any], case: Case[Any]) -> Allowed | Refusal:
        """A yes is to the money that the question showed, and to no other."""
        if case.proposal.order_id and case.subject is None:
            return Refusal("not_found")
        allowed, told = self._checks.judge(action, case), case.proposal.money
        if isinstance(allowed, Allowed) and told is not None:
            now, then = (
                [(t.direction, t.amount, t.currency, t.method) for t in money]
                for money in (allowed.money, told)
            )
            return allowed if now == then else Refusal("changed")
        return allowed

    def _carry_out(self, case: Case[Any]) -> Proposal:
        return self._finish(case, self._claim(case))

    def _claim(self, case: Case[Any]) -> Proposal | None:
        """Mark it as confirmed, unless someone else has. One that is repeatable needs no mark."""
        proposal, now = case.proposal, self._home.clock()
        if proposal.direct and self.actions[proposal.kind].repeatable:
            return replace(proposal, answered_at=now)
        # The job comes first, so that a kill from here on is followed by a check.
        self._home.worker.queue(Job(CHECK, proposal.owner, proposal.id, delay=CHECK_SECONDS))
        # The row decides, not the lock, which a restart of the database would have dropped.
        ours = self.proposals.claim(proposal, "confirmed", direct=proposal.direct, answered_at=now)
        return replace(proposal, state="confirmed", answered_at=now) if ours else None

    def _finish(self, case: Case[Any], claimed: Proposal | None) -> Proposal:
        if claimed is None:
            return self.proposals.get(case.id) or case.proposal
        if not claimed.direct:
            return self._request(claimed)
        action = self.actions[claimed.kind]
        if action.repeatable:
            action.apply(case)
            return self.proposals.move(claimed, "done", answered_at=claimed.answered_at)
        return self._apply(replace(case, proposal=claimed))

    def _apply(self, case: Case[Any]) -> Proposal:
        proposal = case.proposal
        try:
            self.actions[proposal.kind].apply(case)
        except ChangeRefusedError as error:
            log.warning("The shop refused change %s: %s", proposal.id, one_line(error))
            return self._remembered(self.proposals.move(proposal, "refused", refusal="by_shop"))
        except Exception as error:
            log.warning("The outcome of change %s is unknown: %s", proposal.id, one_line(error))
            return self.proposals.move(proposal, "unknown")
        finally:
            self._orders.changed(proposal.owner)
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
            self._memory.conversations.add_news(proposal.owner, news)
        return proposal

    def _tell_staff(self, proposal: Proposal) -> int:
        """Open a ticket for it, unless it corrects a request that staff still have."""
        action = self.actions[proposal.kind]
        note = action.wording.request(proposal) + (f"\n{_UNSURE}" if proposal.direct else "")
        for earlier in self._standing(self._beside(proposal)) if action.supersedes else ():
            if (earlier.kind, earlier.state) == (proposal.kind, "requested") and earlier.ticket:
                ticket = self._tickets.get(ticket_id(earlier.ticket))
                return self._tickets.add_note(ticket, f"{_CORRECTS}\n{note}").number
        caller = Caller(proposal.owner, proposal.thread_id)
        return self._tickets.request(caller, note, proposal.order_id or None).number

    def _resolve(self, proposal: Proposal, order: Order | None) -> Proposal:
        """Find out how a timed-out or killed change ended, or tell staff. It is never resent."""
        if proposal.state not in UNSETTLED:
            return proposal
        if not proposal.direct:
            return self._request(proposal)
        # An imported copy cannot show what the live shop has done.
        can_tell = not proposal.order_id or (order is not None and order.as_of is None)
        if can_tell and self.took_effect(proposal, order):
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
            self._orders.changed(owner)
            proposal = self._resolve(proposal, self._order_if_reachable(proposal))
        if proposal.state in UNSETTLED and proposal.ticket:
            raise StorageError(f"The shop does not show order {proposal.order_id}.")
        if proposal.state in UNSETTLED:
            again = Job(CHECK, owner, proposal_id, delay=CHECK_SECONDS, can_hurry=False)
            self._home.worker.queue(again)

    def _pass_on_its_reason(self, case: Case[Any], refusal: Refusal) -> None:
        """A request that staff have already may be repeated with something new to say."""
        ticket, reason = refusal.facts.get("ticket_id"), case.proposal.arguments.get("reason")
        if ticket and reason:
            self._tickets.add_note(self._tickets.get(str(ticket)), f"{_ASKED_AGAIN}: {reason}")

    def _case(self, proposal: Proposal, order: Order | None) -> Case[Any]:
        stored = proposal.before.get(_AS_GIVEN) or _stored(proposal)
        return Case(proposal, self.actions[proposal.kind].arguments.model_validate(stored), order)

    def _order(self, proposal: Proposal) -> Order | None:
        return self._orders.own(proposal.owner, proposal.order_id) if proposal.order_id else None

    def _order_if_reachable(self, proposal: Proposal) -> Order | None:
        try:
            return self._order(proposal)
        except Exception as error:
            log.warning("Change %s cannot be checked yet: %s", proposal.id, one_line(error))
            return None

    def _beside(self, proposal: Proposal) -> list[Proposal]:
        """The others on its order, or else its customer's others of its kind."""
        if proposal.order_id:
            found = self.proposals.on(proposal.order_id)
        else:
            found = [p for p in self.proposals.of(proposal.owner) if p.kind == proposal.kind]
        return [p for p in found if p.order_id == proposal.order_id and p.id != proposal.id]

    def _standing(self, proposals: Sequence[Proposal]) -> list[Proposal]:
        """Those that are made, or may yet be. What staff have closed is theirs to have recorded."""
        confirmed = [p for p in proposals if p.state in CONFIRMED]
        return [
            p
            for p in confirmed
            if p.state == "done" or not p.ticket or self._tickets.is_open(p.ticket)
        ]

    def _closed(self, proposals: Sequence[Proposal]) -> list[Proposal]:
        """The requests whose tickets staff have closed with no decision."""
        standing = self._standing(proposals)
        return [p for p in proposals if p.state in CONFIRMED and p not in standing]

    def _holding(self, proposal: Proposal) -> AbstractContextManager[None]:
        """The lock on what the proposal would change: its order, or else its customer."""
        return self._home.locks.hold(
            "order", normalize_order_id(proposal.order_id) or proposal.owner
        )


def _with_promise(action: Action[Any], case: Case[Any], allowed: Allowed) -> Case[Any]:
    """The case with the money that it moves, and the record of what it promises."""
    proposal = replace(case.proposal, money=allowed.money)
    if case.subject:
        promise = new_promise(proposal, case.order, action.reserves(case))
        proposal = replace(proposal, promise=promise)
    return replace(case, proposal=proposal)


def _stored(proposal: Proposal) -> dict[str, Any]:
    return proposal.arguments | ({"order_id": proposal.order_id} if proposal.order_id else {})


def _reads_back(case: Case[Any]) -> bool:
    """Whether the stored arguments give the same again. A host's validator may convert anew."""
    try:
        again = type(case.arguments).model_validate(_stored(case.proposal))
    except ValidationError:
        return False
    return bool(
        again.model_dump(exclude={"order_id"}) == case.arguments.model_dump(exclude={"order_id"})
    )


def _clash(one: Action[Any], other: Action[Any], order: Order | None) -> bool:
    """Whether two kinds cannot be put in one question, since one would alter the other."""
    ends_it = order is not None and (one.ends_the_order or other.ends_the_order)
    return one.needs_yes and one.kind != other.kind and (ends_it or one.concerns == other.concerns)


def _corrects(action: Action[Any], new: Proposal, old: Proposal) -> bool:
    """Whether it takes the place of one of its kind in the same turn, rather than adding to it."""
    units = [line.item for line in new.lines]
    return action.supersedes or bool(
        old.lines and not without([line.item for line in old.lines], units)
    )
