"""Staff's actions on a ticket: assign, add a note, give back, close, reopen and decide."""

from functools import partial

from regulars.app.services.faq_training import FaqTraining
from regulars.graphs.container import Container
from regulars.graphs.turns import ANSWER_WAITING
from regulars.shop.actions.proposals import Proposal
from regulars.shop.actions.requests_for_staff import UNDECIDED
from regulars.shop.staff.accounts import SHARED_ACCOUNT
from regulars.shop.tickets.ticket import Ticket
from regulars.storage.errors import InputError
from regulars.storage.work.jobs import Job
from regulars.text.locales import Language, Message
from regulars.text.masking import masked
from regulars.text.words import storable


class StaffTicketActions:
    """Carries out staff's actions, logs them, and notifies the customer where needed.

    `by` is the name of the staff member who acts. Every action is idempotent, so a double click
    does no harm.
    """

    def __init__(self, container: Container, faq_training: FaqTraining) -> None:
        self._home = container.home
        self._messenger = container.messenger
        self._changes = container.changes
        self._tickets = container.tickets
        self._hand_offs = container.hand_offs
        self._staff_requests = container.staff_requests
        self._staff_accounts = container.staff_accounts
        self._activity = container.activity
        self._faq_training = faq_training

    def assign(self, ticket: Ticket, name: str | None, by: str) -> None:
        """Assign the ticket to the staff member called `name`, or with None to nobody."""
        member = self._staff_accounts.get(name) if name else None
        if name not in (None, SHARED_ACCOUNT) and member is None:
            raise InputError(Message("error.console.no_such_member", name=repr(name)))
        name = member.name if member else name
        if name != ticket.assignee:
            self._tickets.change(ticket, assignee=name)
            self._activity.record(by, "assigned" if name else "unassigned", ticket, about=name)

    def remark(self, ticket: Ticket, text: str, by: str) -> None:
        """Add an internal note, with card and id numbers masked."""
        if not text.strip():
            raise InputError(Message("error.ticket.empty_note"))
        self._tickets.add_remark(ticket, by, masked(storable(text), only_numbers=True))

    def give_back(self, ticket: Ticket, by: str) -> None:
        """Return a handed-off conversation to the agent, and keep the ticket open."""
        with self._home.locks.hold("casework", ticket.owner):
            ticket = self._tickets.get(ticket.id)
            if ticket.holds_thread:
                self._announce(ticket, "given_back")
            if ticket.hand_off:
                self._hand_offs.give_back(ticket)
                self._activity.record(by, "gave_back", ticket)
                self._queue_waiting_question(ticket)

    def close(self, ticket: Ticket, by: str) -> None:
        with self._home.locks.hold("casework", ticket.owner):
            ticket = self._tickets.get(ticket.id)
            if ticket.status == "open":
                self._announce(ticket, "closed")
                self._close(ticket, by)

    def reopen(self, ticket: Ticket, by: str) -> None:
        with self._home.locks.hold("casework", ticket.owner):
            if self._tickets.get(ticket.id).status == "closed":
                self._tickets.reopen(ticket)
                self._activity.record(by, "reopened", ticket)

    def decide(self, ticket: Ticket, request_id: str, by: str, *, done: bool) -> None:
        """Mark a request done or declined, and notify the customer.

        A ticket that was opened for that request alone is then closed.
        """
        requests = self._staff_requests
        with self._home.locks.hold("casework", ticket.owner):
            ticket = self._tickets.get(ticket.id)
            request = next(
                (candidate for candidate in requests.on(ticket) if candidate.id == request_id), None
            )
            if request is None:
                raise InputError(Message("error.ticket.request_changed"))
            decided = requests.decide(ticket, request, done=done)
            if (decided.state == "done") != done:
                raise InputError(Message("error.ticket.already_decided"))
            if request.state in UNDECIDED:
                self._activity.record(by, "granted" if done else "denied", ticket)
            if ticket.status == "open" or request.state in UNDECIDED:
                text_in = partial(self._decision_text, decided)
                if sent_text := self._messenger.announce(ticket, text_in, decided.id):
                    self._tickets.add_reply(ticket, sent_text)
            if ticket.status == "open" and ticket.is_one_request and not requests.undecided(ticket):
                self._close(ticket, by)

    def _close(self, ticket: Ticket, by: str) -> None:
        self._tickets.close(ticket)
        self._activity.record(by, "closed", ticket)
        self._queue_waiting_question(ticket)
        self._faq_training.learn_from(ticket)

    def _announce(self, ticket: Ticket, name: str) -> None:
        """Send the customer the notice called `name`, once.

        Call this before the action. After a crash between the two, the action can be repeated
        without a second notice, since the key changes only once the action is logged.
        """
        action_count = len(self._activity.on_ticket(ticket, most=None))
        notice = Message(f"notice.{name}", ticket=ticket.id)
        self._messenger.announce(ticket, notice.written_in, f"{name} {action_count}")

    def _queue_waiting_question(self, ticket: Ticket) -> None:
        """Queue a job in which the agent answers a question left open during the hand-off."""
        if ticket.hand_off:
            self._home.worker.queue(Job(ANSWER_WAITING, ticket.owner, ticket.current_thread))

    def _decision_text(self, request: Proposal, language: Language) -> str:
        """Word the notice that tells the customer how their request was decided."""
        wording = self._changes.actions[request.kind].wording
        return wording.decision(request, language).strip()
