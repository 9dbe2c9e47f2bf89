"""Staff's actions on a ticket: reply, assign, add a note, give back, close, reopen and decide."""

from dataclasses import dataclass
from functools import partial

from regulars.app.services.faq_training import FaqTraining
from regulars.graphs.container import Container
from regulars.graphs.messenger import check_reply
from regulars.graphs.turns import ANSWER_WAITING
from regulars.shop.actions.proposals import Proposal, ProposalState
from regulars.shop.actions.requests_for_staff import UNDECIDED
from regulars.shop.staff.accounts import SHARED_ACCOUNT
from regulars.shop.tickets.ticket import Ticket
from regulars.storage.errors import InputError
from regulars.storage.work.jobs import Job
from regulars.text.locales import Language, Message
from regulars.text.masking import masked
from regulars.text.words import storable


@dataclass(frozen=True)
class TypedReply:
    """A reply in the console's form."""

    text: str
    replies_before: int = 0
    """How many replies the ticket had as the form was loaded. It tells one form from the next."""


class StaffTicketActions:
    """Carries out staff's actions, logs them, and notifies the customer where needed.

    `by` is the name of the staff member who acts. Every action is idempotent, so a double click
    does no harm.
    """

    def __init__(self, container: Container, faq_training: FaqTraining) -> None:
        self._home = container.home
        self._messenger = container.messenger
        self._turns = container.turns
        self._request_news = container.request_news
        self._changes = container.changes
        self._tickets = container.tickets
        self._hand_offs = container.hand_offs
        self._staff_requests = container.staff_requests
        self._staff_accounts = container.staff_accounts
        self._activity = container.activity
        self._faq_training = faq_training

    def reply(self, ticket: Ticket, reply: TypedReply, by: str) -> bool:
        """Send a reply. Return False if this very form has been sent already.

        The same words count as new from another member or form, or once the customer has written.
        """
        check_reply(reply.text)
        turns = self._messenger.ticket_transcript(ticket)
        answers = next((turn.id for turn in reversed(turns) if turn.role == "user"), "")
        key = f"{ticket.id} {by} {reply.replies_before} {answers}"
        return self._turns.reply_as_staff(ticket, reply.text, by, key)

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

    def decide(
        self,
        ticket: Ticket,
        request_id: str,
        by: str,
        *,
        done: bool,
        withdrawn: bool = False,
        reply: TypedReply | None = None,
        news_seen: str = "",
    ) -> None:
        """Mark a request done, withdrawn or declined, and notify the customer after any `reply`.

        If the decision is refused, the reply is not sent either. `news_seen` is the `version` of
        the request's news that staff were shown. A ticket that was for the request alone is closed.
        """
        requests = self._staff_requests
        state, act = _outcome(done=done, withdrawn=withdrawn)
        with self._home.locks.hold("casework", ticket.owner):
            ticket = self._tickets.get(ticket.id)
            request = next((one for one in requests.on(ticket) if one.id == request_id), None)
            if request is None:
                raise InputError(Message("error.ticket.request_changed"))
            if request.state not in (state, *UNDECIDED):
                raise InputError(Message("error.ticket.already_decided"))
            if done and request.state in UNDECIDED:
                self._check_news_was_seen(ticket, request, news_seen)
            if reply:
                self.reply(ticket, reply, by)

            decided = requests.decide(ticket, request, done=done, withdrawn=withdrawn)
            if decided.state != state:  # a check has just found that the shop made the change
                raise InputError(Message("error.ticket.already_decided"))
            if request.state in UNDECIDED:
                self._activity.record(by, act, ticket)
            if ticket.status == "open" or request.state in UNDECIDED:
                text_in = partial(self._decision_text, decided)
                if sent_text := self._messenger.announce(ticket, text_in, decided.id):
                    self._tickets.add_reply(ticket, sent_text)
            ticket = self._tickets.get(ticket.id)
            is_finished = ticket.is_one_request and not requests.undecided(ticket)
            if ticket.status == "open" and is_finished and not ticket.stays_open:
                self._close(ticket, by)

    def _check_news_was_seen(self, ticket: Ticket, request: Proposal, seen: str) -> None:
        """Refuse if the page that staff acted on lacked news, or a warning was shown nowhere."""
        news = self._request_news.read(ticket, request)
        if (seen or news.is_a_warning) and seen != news.version:
            raise InputError(Message("error.ticket.unseen_news"))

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


def _outcome(*, done: bool, withdrawn: bool) -> tuple[ProposalState, str]:
    """Return the state in which a decision leaves a request, and its name in the activity log."""
    if done:
        return "done", "granted"
    return ("declined", "withdrawn") if withdrawn else ("refused", "denied")
