"""The life cycle of a change: proposed by a tool, confirmed by the customer, carried out once."""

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
from regulars.shop.actions.lines import subtract_units
from regulars.shop.actions.money.promises import SWAP_KINDS, new_promise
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
from regulars.text.locales import Language, Message, Translations, shipped
from regulars.text.locales.languages import Languages

log = logging.getLogger(__name__)

CHECK = "check"
"""The kind of job that finds out whether a confirmed change was made."""
CHECK_SECONDS = 30
"""The delay before that job runs, and between its attempts."""
ANSWER_WITHIN = timedelta(hours=1)
"""How long a proposal can be confirmed before it expires."""
IN_FLIGHT_TIMEOUT = timedelta(minutes=2)
"""How long a request that timed out may still take effect in the shop."""
_RAW_ARGUMENTS = "arguments_as_given"
"""The key in `Proposal.before` for raw arguments, kept if the parsed ones do not round-trip."""


class Changes:
    """Proposes, confirms and carries out changes, with the same guarantees for every action.

    A change is checked when proposed and again when confirmed. It is made at most once, and stays
    on record.
    """

    def __init__(
        self,
        home: Home,
        resources: Resources,
        actions: Actions,
        tickets: Tickets,
        languages: Languages,
    ) -> None:
        self.actions = actions
        self.proposals = Proposals(home)
        self._checks = Checks(resources, actions)
        self._home = home
        self._memory = resources.memory
        self._orders = resources.orders
        self._tickets = tickets
        self._languages = languages
        home.worker.handle(CHECK, self._run_check_job)

    def propose(
        self,
        caller: Caller,
        action: Action[Any],
        arguments: BaseModel,
        raw_arguments: dict[str, Any],
        order: Order | None,
    ) -> Proposal | Refusal:
        """Check a change and save it as a proposal, or return why it is refused.

        An action that needs no confirmation is carried out at once. `raw_arguments` are as the tool
        call gave them, and `arguments` are the same after validation.
        """
        draft = Proposal(
            id=uuid4().hex,
            kind=action.kind,
            order_id=order.id if order else "",
            owner=caller.owner,
            thread_id=caller.thread_id,
            proposed_at=self._home.clock(),
        )
        with self._lock(draft):
            self._orders.changed(draft.owner)
            others = [self._resolve(other, order) for other in self._related(draft)]
            proposed_this_turn = [
                p for p in others if (p.thread_id, p.state) == (caller.thread_id, "proposed")
            ]
            earlier = [
                *self._in_force(others),
                *(p for p in proposed_this_turn if p.kind != action.kind),
            ]
            case = action.resolve_arguments(
                Case(draft, arguments, order, earlier, self._closed_undecided(others))
            )
            if duplicates := [
                other
                for other in proposed_this_turn
                if other.request_summary == case.proposal.request_summary
            ]:
                return duplicates[0]
            same_kind = [other for other in proposed_this_turn if other.kind == action.kind]
            corrected = [other for other in same_kind if _corrects(action, case.proposal, other)]
            case = replace(
                case, earlier_changes=[*earlier, *(p for p in same_kind if p not in corrected)]
            )

            allowed = self._checks.judge(action, case)
            if isinstance(allowed, Refusal):
                self._add_reason_to_ticket(case, allowed)
                return allowed
            if any(
                _kinds_conflict(action, self.actions[other.kind], order)
                for other in proposed_this_turn
            ):
                return Refusal("one_at_a_time")
            case = _with_promise(action, case, allowed)
            direct = not allowed.for_staff and action.can_apply_directly(case)
            before = action.snapshot_before(case)
            if rules_out := self._checks.ruled_out(action, case):
                before = before | {"rules_out": rules_out}
            if not _arguments_round_trip(case):
                before = before | {_RAW_ARGUMENTS: raw_arguments}
            proposal = replace(case.proposal, direct=direct, before=before)
            for other in corrected:
                self.decline(other)
            self.proposals.add(proposal)
            if action.needs_yes:
                return proposal
            return self._carry_out(replace(case, proposal=proposal))

    def mark_asked(self, caller: Caller, asked: Collection[str], turn: str) -> None:
        """Record that the reply `turn` asks about the proposals in `asked`, and decline the rest.

        A yes can then confirm only what that reply asked.
        """
        for proposal in self.unanswered(caller):
            if proposal.id not in asked:
                self.decline(proposal)
            elif proposal.state == "proposed":
                self.proposals.ask(proposal, turn)

    def question_was_lost(self, proposal: Proposal) -> bool:
        """Whether the proposal's question was in a turn that broke off before it was saved."""
        if proposal.state != "asked" or proposal.asked_in is None:
            return False
        return (
            turn_key(proposal.asked_in) not in self._memory.reader.snapshot(proposal.owner).records
        )

    def awaiting(self, owner: str, thread_id: str) -> list[Proposal]:
        """Return the thread's proposals whose question reached the customer and has no answer."""
        asked = (
            p for p in self.proposals.of(owner) if (p.thread_id, p.state) == (thread_id, "asked")
        )
        return [proposal for proposal in asked if not self.question_was_lost(proposal)]

    def unanswered(self, caller: Caller) -> list[Proposal]:
        """Return the thread's proposals that have no answer, whether or not they were asked yet."""
        in_thread = (p for p in self.proposals.of(caller.owner) if p.thread_id == caller.thread_id)
        return [proposal for proposal in in_thread if proposal.state in UNANSWERED]

    def decline(self, proposal: Proposal) -> Proposal:
        return self.proposals.move(proposal, "declined", answered_at=self._home.clock())

    def confirm(self, proposal: Proposal) -> Proposal:
        """Carry out a proposal that the customer said yes to, and return it with its outcome.

        This is idempotent: a second call changes nothing and returns the outcome again.
        """
        with self._lock(proposal):
            proposal = self.proposals.get(proposal.id) or proposal
            now = self._home.clock()
            if proposal.state in UNSETTLED:
                return self._resolve(proposal, self._order_if_reachable(proposal))
            if proposal.state != "asked":
                return proposal
            if self.has_expired(proposal):
                return self.proposals.move(proposal, "expired", answered_at=now)
            return self._check_and_carry_out(proposal)

    def has_expired(self, proposal: Proposal) -> bool:
        return self._home.clock() - proposal.proposed_at > ANSWER_WITHIN

    def question(self, proposal: Proposal, language: Language) -> str:
        return self.actions[proposal.kind].wording.question(proposal, language)

    def outcome(self, proposal: Proposal, language: Language) -> str:
        return self.actions[proposal.kind].wording.outcome(proposal, language)

    def left_out(self, proposal: Proposal, language: Language) -> str:
        """Return the sentence that says that this proposal was dropped while others went ahead."""
        return self.actions[proposal.kind].wording.left_out(proposal, language)

    def why(self, action: Action[Any], refusal: Refusal) -> Translations:
        """Explain a refusal in each language, to be kept until the reader's is known."""
        return {one.code: action.wording.why(refusal, one) for one in self._languages.all()}

    def audit(self, order_id: str | None = None) -> list[Proposal]:
        """Return every proposal, or those on one order, oldest first."""
        return self.proposals.on(order_id)

    def took_effect(self, proposal: Proposal, order: Order | None) -> bool:
        """Whether the shop's data shows the change as made. False if that cannot be checked."""
        if proposal.order_id and order is None:
            return False
        try:
            return self.actions[proposal.kind].took_effect(self._case(proposal, order))
        except ValidationError:  # the arguments were erased with the customer
            return False
        except Exception as error:
            log.warning("Change %s cannot be checked yet: %s", proposal.id, one_line(error))
            return False

    def _check_and_carry_out(self, proposal: Proposal) -> Proposal:
        action = self.actions[proposal.kind]
        # Swaps on different orders may want the same unit, so one lock covers check and claim.
        stock_lock = (
            self._home.locks.hold("promised-stock")
            if proposal.kind in SWAP_KINDS
            else nullcontext()
        )
        with stock_lock:
            checked = self._recheck(action, proposal)
            if isinstance(checked, Refusal):
                return self.proposals.refuse(proposal, checked.reason, self.why(action, checked))
            claimed = self._claim(checked)
        return self._finish(checked, claimed)

    def _recheck(self, action: Action[Any], proposal: Proposal) -> Case[Any] | Refusal:
        """Check a proposal against fresh data, and return its updated case or a refusal."""
        self._orders.changed(proposal.owner)
        try:
            case = self._case(proposal, self._order(proposal))
            others = self._related(proposal)
            case = replace(
                case,
                earlier_changes=self._in_force(others),
                closed_requests=self._closed_undecided(others),
            )
            if (
                proposal.money is None and case.order_if_any
            ):  # storage format 1 has no lines or money
                case = action.resolve_arguments(case)
            allowed = self._rejudge(action, case)
            if isinstance(allowed, Refusal):
                return allowed
            case = _with_promise(action, case, allowed)
            direct = proposal.direct and not allowed.for_staff and action.can_apply_directly(case)
        except Exception as error:
            log.warning("Change %s could not be checked: %s", proposal.id, one_line(error))
            return Refusal("unreachable")
        return replace(case, proposal=replace(case.proposal, direct=direct))

    def _rejudge(self, action: Action[Any], case: Case[Any]) -> Allowed | Refusal:
        """Run the checks again, and refuse if the money differs from what the question showed."""
        if case.proposal.order_id and case.order_if_any is None:
            return Refusal("not_found")
        allowed = self._checks.judge(action, case)
        shown_money = case.proposal.money
        if isinstance(allowed, Allowed) and shown_money is not None:
            current_transfers, shown_transfers = (
                [(t.direction, t.amount, t.fee, t.currency, t.method) for t in money]
                for money in (allowed.money, shown_money)
            )
            return allowed if current_transfers == shown_transfers else Refusal("changed")
        return allowed

    def _carry_out(self, case: Case[Any]) -> Proposal:
        return self._finish(case, self._claim(case))

    def _claim(self, case: Case[Any]) -> Proposal | None:
        """Mark the proposal as confirmed and return it, or None if another caller got there first.

        A repeatable action that is made directly is safe to run twice, so it is not marked.
        """
        proposal, now = case.proposal, self._home.clock()
        if proposal.direct and self.actions[proposal.kind].repeatable:
            return replace(proposal, answered_at=now)
        # Queue the job first, so that a check follows even if the process is killed after this.
        self._home.worker.queue(Job(CHECK, proposal.owner, proposal.id, delay=CHECK_SECONDS))
        # Compare-and-swap on the row: a restart of the database may have dropped the lock.
        is_claimed = self.proposals.claim(
            proposal, "confirmed", direct=proposal.direct, answered_at=now
        )
        return replace(proposal, state="confirmed", answered_at=now) if is_claimed else None

    def _finish(self, case: Case[Any], claimed: Proposal | None) -> Proposal:
        """Make a claimed change or send it to staff. With no claim, return its current state."""
        if claimed is None:
            return self.proposals.get(case.id) or case.proposal
        if not claimed.direct:
            return self._send_to_staff(claimed)
        action = self.actions[claimed.kind]
        if action.repeatable:
            action.apply(case)
            return self.proposals.move(claimed, "done", answered_at=claimed.answered_at)
        return self._apply(replace(case, proposal=claimed))

    def _apply(self, case: Case[Any]) -> Proposal:
        """Have the action make the change, and record the outcome as done, refused or unknown."""
        proposal = case.proposal
        try:
            self.actions[proposal.kind].apply(case)
        except ChangeRefusedError as error:
            log.warning("The shop refused change %s: %s", proposal.id, one_line(error))
            return self._remember_outcome(
                self.proposals.move(proposal, "refused", refusal="by_shop")
            )
        except Exception as error:
            log.warning("The outcome of change %s is unknown: %s", proposal.id, one_line(error))
            return self.proposals.move(proposal, "unknown")
        finally:
            self._orders.changed(proposal.owner)
        return self._mark_done(proposal)

    def _send_to_staff(self, proposal: Proposal) -> Proposal:
        ticket = self._write_ticket(proposal)
        return self._remember_outcome(self.proposals.move(proposal, "requested", ticket=ticket))

    def _mark_done(self, proposal: Proposal) -> Proposal:
        return self._remember_outcome(self.proposals.move(proposal, "done"))

    def _remember_outcome(self, proposal: Proposal) -> Proposal:
        """Add the outcome to the memory of its conversation and order, and return the proposal."""
        if proposal.owner and proposal.order_id:
            action = self.actions[proposal.kind]
            open_order_ids = {
                t.order_id for t in self._tickets.of(proposal.owner) if t.status == "open"
            }
            ended = proposal.state == "done" and action.ends_the_order
            news = News(
                proposal.thread_id,
                action.wording.outcome(proposal, shipped()),
                about=f"A change to order {proposal.order_id} ({proposal.kind})",
                numbers=[proposal.order_id],
                settles=ended and proposal.order_id not in open_order_ids,
            )
            self._memory.conversations.add_news(proposal.owner, news)
        return proposal

    def _write_ticket(self, proposal: Proposal) -> int:
        """Write the request on a ticket, and return the ticket's number.

        A correction goes on the open ticket of the request that it replaces. Any other request
        opens a ticket.
        """
        action = self.actions[proposal.kind]
        language = self._languages.shop
        note = action.wording.request(proposal, language)
        if proposal.direct:
            note += f"\n{language.text('ticket.unconfirmed')}"
        replaceable = self._in_force(self._related(proposal)) if action.supersedes else []
        for earlier in replaceable:
            if (earlier.kind, earlier.state) == (proposal.kind, "requested") and earlier.ticket:
                ticket = self._tickets.get(ticket_id(earlier.ticket))
                correction = f"{language.text('ticket.replaces')}\n{note}"
                return self._tickets.add_note(ticket, correction).number
        caller = Caller(proposal.owner, proposal.thread_id)
        return self._tickets.request(caller, note, proposal.order_id or None).number

    def _resolve(self, proposal: Proposal, order: Order | None) -> Proposal:
        """Find out how a change ended after a timeout or a crash, or else pass it to staff.

        The change is never sent to the shop again.
        """
        if proposal.state not in UNSETTLED:
            return proposal
        if not proposal.direct:
            return self._send_to_staff(proposal)
        # An imported copy cannot show what the live shop has done.
        can_check = not proposal.order_id or (order is not None and order.as_of is None)
        if can_check and self.took_effect(proposal, order):
            return self._mark_done(proposal)
        if self._home.clock() - (proposal.answered_at or proposal.proposed_at) < IN_FLIGHT_TIMEOUT:
            return self.proposals.move(proposal, "unknown")
        if can_check:
            return self._send_to_staff(proposal)
        ticket = proposal.ticket or self._write_ticket(proposal)
        return self.proposals.move(proposal, "unknown", ticket=ticket)

    def _run_check_job(self, owner: str, proposal_id: str) -> None:
        """Resolve an unsettled change, and queue another check if its outcome is still unknown."""
        proposal = self.proposals.get(proposal_id)
        if proposal is None or not proposal.owner:
            return
        with self._lock(proposal):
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

    def _add_reason_to_ticket(self, case: Case[Any], refusal: Refusal) -> None:
        """If a repeated request gives a reason, add it to the ticket that staff already have."""
        ticket, reason = refusal.details.get("ticket_id"), case.proposal.arguments.get("reason")
        if ticket and reason:
            note = Message("ticket.asked_again", reason=reason)
            self._tickets.add_note(self._tickets.get(str(ticket)), note)

    def _case(self, proposal: Proposal, order: Order | None) -> Case[Any]:
        """Rebuild the `Case` of a stored proposal."""
        stored = proposal.before.get(_RAW_ARGUMENTS) or _stored_arguments(proposal)
        return Case(proposal, self.actions[proposal.kind].arguments.model_validate(stored), order)

    def _order(self, proposal: Proposal) -> Order | None:
        return self._orders.own(proposal.owner, proposal.order_id) if proposal.order_id else None

    def _order_if_reachable(self, proposal: Proposal) -> Order | None:
        try:
            return self._order(proposal)
        except Exception as error:
            log.warning("Change %s cannot be checked yet: %s", proposal.id, one_line(error))
            return None

    def _related(self, proposal: Proposal) -> list[Proposal]:
        """Return the other proposals on the same order.

        With no order, return the customer's other proposals of the same kind.
        """
        if proposal.order_id:
            candidates = self.proposals.on(proposal.order_id)
        else:
            candidates = [p for p in self.proposals.of(proposal.owner) if p.kind == proposal.kind]
        return [p for p in candidates if p.order_id == proposal.order_id and p.id != proposal.id]

    def _in_force(self, proposals: Sequence[Proposal]) -> list[Proposal]:
        """Return the confirmed proposals that are done or may still be.

        A request whose ticket staff have closed is left out: if they made the change, it is for
        them to record it in the shop.
        """
        confirmed = [p for p in proposals if p.state in CONFIRMED]
        return [
            p
            for p in confirmed
            if p.state == "done" or not p.ticket or self._tickets.is_open(p.ticket)
        ]

    def _closed_undecided(self, proposals: Sequence[Proposal]) -> list[Proposal]:
        """Return the requests whose tickets staff closed without a decision."""
        in_force = self._in_force(proposals)
        return [p for p in proposals if p.state in CONFIRMED and p not in in_force]

    def _lock(self, proposal: Proposal) -> AbstractContextManager[None]:
        """Return the lock on the proposal's order, or on its customer if it has no order."""
        return self._home.locks.hold(
            "order", normalize_order_id(proposal.order_id) or proposal.owner
        )


def _with_promise(action: Action[Any], case: Case[Any], allowed: Allowed) -> Case[Any]:
    """Return the case with its transfers and its `Promise` set on the proposal."""
    proposal = replace(case.proposal, money=allowed.money)
    if case.order_if_any:
        promise = new_promise(proposal, case.order, action.stock_to_reserve(case))
        proposal = replace(proposal, promise=promise)
    return replace(case, proposal=proposal)


def _stored_arguments(proposal: Proposal) -> dict[str, Any]:
    return proposal.arguments | ({"order_id": proposal.order_id} if proposal.order_id else {})


def _arguments_round_trip(case: Case[Any]) -> bool:
    """Whether validating the stored arguments again gives the same values.

    It may not: a host's validator can convert a value a second time.
    """
    try:
        again = type(case.arguments).model_validate(_stored_arguments(case.proposal))
    except ValidationError:
        return False
    return bool(
        again.model_dump(exclude={"order_id"}) == case.arguments.model_dump(exclude={"order_id"})
    )


def _kinds_conflict(action: Action[Any], other: Action[Any], order: Order | None) -> bool:
    """Whether two actions cannot be confirmed together, because one would alter the other."""
    ends_the_order = order is not None and (action.ends_the_order or other.ends_the_order)
    return (
        action.needs_yes
        and action.kind != other.kind
        and (ends_the_order or action.concerns == other.concerns)
    )


def _corrects(action: Action[Any], new: Proposal, old: Proposal) -> bool:
    """Whether `new` replaces `old`, a proposal of the same kind from the same turn."""
    units = [line.item for line in new.lines]
    return action.supersedes or bool(
        old.lines and not subtract_units([line.item for line in old.lines], units)
    )
