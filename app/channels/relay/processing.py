"""Processing a contact's queue of arrivals. Each burst of messages becomes exactly one turn."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from datetime import timedelta
from itertools import dropwhile, takewhile

from regulars.app.channels.channel import (
    STAFF_ONLY,
    Channel,
    PassedOver,
)
from regulars.app.channels.relay.account_merging import AccountMerger
from regulars.app.channels.relay.arrivals import TRIES, Arrivals, QueuedArrival
from regulars.app.channels.relay.attachments import fetch_photos, with_attachments
from regulars.app.channels.relay.events import EventHandler
from regulars.app.channels.relay.left_out import (
    Habits,
    lines_below_a_yes,
    new_parts,
    quotable,
    typed_in_the_quote,
    without_repeats,
)
from regulars.app.channels.relay.links import Links, extract_link_code, is_only_about_the_code
from regulars.app.channels.relay.passed_over import PassedOverCounts
from regulars.app.channels.relay.sending import (
    QUOTES_CUSTOMER,
    ReplySender,
)
from regulars.graphs.container import Container
from regulars.graphs.messenger import NOTICE
from regulars.graphs.turns import Incoming, KeyReusedError
from regulars.llm.messages import MAX_MESSAGE_LENGTH
from regulars.memory.records import Turn, turn_id
from regulars.memory.store.transcripts import OwnReply
from regulars.shop.actions.changes import ANSWER_WITHIN
from regulars.shop.actions.proposals import Proposal
from regulars.shop.contacts import Contact, Contacts
from regulars.shop.photos.blocks import PHOTO_MARK
from regulars.shop.photos.cleaning import MOST_IN_A_MESSAGE
from regulars.shop.tickets.hand_offs import hand_off_of
from regulars.storage.errors import InputError
from regulars.text.locales import Language, Message
from regulars.text.masking import masked
from regulars.text.words import storable

NEW_THREAD_AFTER = timedelta(hours=24)
LONGEST_NOTE = 2000

_HABITS = "habits"
"""The key of a contact's `Habits` in its route."""


class ArrivalProcessor:
    """Passes each queued arrival to the agent, or to staff if the agent must not answer it."""

    def __init__(self, container: Container) -> None:
        self._home = container.home
        self._memory = container.memory
        self._conversations = container.conversations
        self._turns = container.turns
        self._orders = container.orders
        self._language_chooser = container.language_chooser
        self._changes = container.changes
        self._tickets = container.tickets
        self._hand_offs = container.hand_offs
        self._photo_store = container.photo_store
        self.contacts, self.links = Contacts(container.home), Links(container.home)
        self.arrivals = Arrivals(container.home, self.contacts)
        self.passed_over = PassedOverCounts(container.home)
        self.sending = ReplySender(container, self.contacts, self.arrivals)
        self.events = EventHandler(container, self.sending)
        self._joining = AccountMerger(container)

    def run(self, channel: Channel, contact_id: str) -> None:
        """Process the contact's queue in order, and send the replies. Every step is idempotent."""
        # The arrivals that were queued together with something unreadable. A button press is a
        # batch of its own, but a voice message beside it may qualify it.
        beside_unreadable = set[str]()
        while contact := self.contacts.get(contact_id):
            queue = self.arrivals.waiting(contact)
            if not queue:
                return
            batch = _next_batch(queue)
            self.arrivals.begin(batch)
            channel = channel.for_route(batch[-1].arrival.route)
            if batch[0].arrival.kind in ("message", "aside"):
                is_taken = self.events.is_taken(channel, contact, queue)
                if any(queued.arrival.has_more for queued in queue):
                    beside_unreadable.update(queued.id for queued in queue)
                in_doubt = batch[0].id in beside_unreadable
                fresh_replies = self._handle_messages(channel, contact, batch, is_taken, in_doubt)
            else:
                fresh_replies = {}
                if batch[0].arrival.takes_over:  # staff may have begun the conversation
                    contact = self._ensure_thread(channel, contact, batch[0])
                self.events.handle(channel, contact, batch[0], queue)
            self._conversations.queue_channel_delivery(contact.thread_id)
            self.sending.run(channel, contact_id, fresh_replies)
            self.arrivals.finish(batch)

    def _handle_messages(
        self,
        channel: Channel,
        contact: Contact,
        batch: Sequence[QueuedArrival],
        is_taken: bool,
        in_doubt: bool,
    ) -> dict[str, str]:
        """Handle a batch of customer messages: redeem any link code, then answer or keep for staff.

        `is_taken` means that the channel's staff have the conversation. `in_doubt` means that a yes
        in the batch must not confirm. Returns `{reply id: text}` if the agent has just replied, and
        otherwise `{}`.
        """
        batch = with_attachments(channel, batch)
        habits = Habits(**self.contacts.route(contact).get(_HABITS, {}))
        if channel.limits.has_signatures and self._open_proposal(contact):
            language = self._language(contact, batch[0])
            batch = [
                replace(queued, arrival=without_repeats(queued.arrival, habits, language))
                for queued in batch
            ]
        elif channel.limits.has_signatures:
            batch = [self._with_inline_answers(contact, queued, habits) for queued in batch]
        first, route = batch[0], batch[-1].arrival.route
        full_text = "\n".join(filter(None, (queued.arrival.text for queued in batch)))
        code, text = extract_link_code(full_text[:MAX_MESSAGE_LENGTH])
        is_linked = code and (
            self.links.customer_of(contact, since=first.at)
            or self.links.redeem(contact, code, first.at)
        )
        self.contacts.set_route(contact, route | {_HABITS: asdict(habits)})
        if first.tries == 0:
            self._resend_held_replies(contact, batch[-1])
        contact = self._ensure_thread(channel, contact, first)
        if code:
            notice = Message("notice.linked" if is_linked else "notice.not_linked")
            self._post_notice(contact, first, notice, text)
            text = "" if is_only_about_the_code(text) else text
        # If even saving it for staff has failed, the photos may be the cause, so skip them.
        photos, is_whole = fetch_photos(channel, batch) if first.tries <= TRIES else ([], False)
        if route.get(STAFF_ONLY) or first.arrival.other_address:
            self._report_a_form(contact, first, text)
        if route.get(STAFF_ONLY):
            self._save_for_staff(contact, first.id, text, photos)
        elif first.tries >= TRIES or self._must_wait(channel, contact, first):
            self._save_for_staff(contact, first.id, text, photos)
            self._leave_for_staff(contact, first, text)
        elif is_taken or channel.is_with_staff(route):
            self._save_for_staff(contact, first.id, text, photos)
        else:
            is_whole = is_whole and len(full_text) <= MAX_MESSAGE_LENGTH
            return self._answer(channel, contact, batch, text, photos, is_whole, in_doubt)
        return {}

    def _answer(
        self,
        channel: Channel,
        contact: Contact,
        batch: Sequence[QueuedArrival],
        text: str,
        photos: Sequence[bytes],
        is_whole: bool,
        in_doubt: bool,
    ) -> dict[str, str]:
        """Have the agent answer the batch's text and photos, and pass anything else to staff.

        `is_whole` is False if part of the batch could not be read.
        """
        first = batch[0]
        question = self._open_proposal(contact)
        route = self.contacts.route(contact)
        habits = Habits(**route.get(_HABITS, {}))
        # While a proposal is open, `_pass_on_new_parts` reports the files instead.
        has_files = not question and any(queued.arrival.has_unread_files for queued in batch)
        if has_files or not is_whole:
            self._report_unreadable(channel, contact, first, text)
            in_doubt = True
        quoted_keys = self._pass_on_new_parts(contact, batch, text, habits) if question else []
        if quoted_keys or (question and self._answers_another(contact, batch, text, question)):
            in_doubt = True
        if extra_photos := photos[:-MOST_IN_A_MESSAGE]:
            self._save_for_staff(contact, f"more of {first.id}", "", extra_photos)
            self._tickets.add_photo(contact.caller, has_words=bool(text.strip()))
        fresh_replies = self._run_turn(contact, first, text, photos[-MOST_IN_A_MESSAGE:], in_doubt)
        language = self._language(contact, first)
        if channel.limits.has_signatures and question:
            quoted_keys += self._quote_lines_under_a_yes(contact, batch[-1], question, language)
        # Habits are saved last, or a retry of this batch would find nothing new in it.
        habits = habits.after(batch[-1].arrival, quoted_keys, language, is_an_answer=bool(question))
        self.contacts.set_route(contact, route | {_HABITS: asdict(habits)})
        return fresh_replies

    def _with_inline_answers(
        self, contact: Contact, queued: QueuedArrival, habits: Habits
    ) -> QueuedArrival:
        """Return the mail with what may have been typed in its quote added to its text.

        Those lines are marked with ">", so that memory does not learn from them.
        """
        turns = self._memory.reader.transcript(contact.owner, contact.thread_id)
        lines = [f"> {line}" for line in typed_in_the_quote(queued.arrival, turns, habits)]
        text = "\n".join([queued.arrival.text, *lines]).strip()
        return replace(queued, arrival=replace(queued.arrival, text=text))

    def _open_proposal(self, contact: Contact) -> Proposal | None:
        """Return the proposal that a yes from the contact would now confirm, if there is one."""
        proposals = self._changes.awaiting(contact.owner, contact.thread_id)
        return next(
            (p for p in proposals if self._home.clock() - p.proposed_at <= ANSWER_WITHIN), None
        )

    def _pass_on_new_parts(
        self, contact: Contact, batch: Sequence[QueuedArrival], text: str, habits: Habits
    ) -> list[str]:
        """Open a ticket for new text or files that came with an answer but that the agent skips.

        An example is a condition typed into the signature. It is also quoted back to the customer.
        Returns the keys of the quoted lines.
        """
        turns = self._memory.reader.transcript(contact.owner, contact.thread_id)
        new = dict[str, str]()
        for queued in batch:
            new |= new_parts(queued.arrival, turns, habits)
        if new := quotable(new):
            new_text = self._masked(contact, "\n".join(new.values()))
            excerpt = self._masked(contact, text)[:200]
            note = Message("ticket.left_out", message=excerpt, words=new_text[:LONGEST_NOTE])
            ticket, _ = self._tickets.open(contact.caller, "question", note, None)
            quote = Message("notice.no_condition", words=new_text)
            notice = Message("notice.passed_on_left_out", no_condition=quote, ticket=ticket.id)
            self._post_notice(contact, batch[0], notice, text, quotes_customer=True)
        return [*new]

    def _quote_lines_under_a_yes(
        self, contact: Contact, last: QueuedArrival, question: Proposal, language: Language
    ) -> list[str]:
        """Quote back the lines below a yes, if they kept it from confirming. Return their keys.

        The notice says that they are no part of the change, so they will not block the next yes.
        """
        lines = quotable(lines_below_a_yes(last.arrival.text, language))
        now_open = self._open_proposal(contact)
        if not (lines and now_open and now_open.id == question.id):
            return []
        quote = self._masked(contact, "\n".join(lines.values()))
        notice = Message("notice.no_condition", words=quote)
        self._post_notice(contact, last, notice, quotes_customer=True)
        return [*lines]

    def _answers_another(
        self, contact: Contact, batch: Sequence[QueuedArrival], text: str, question: Proposal
    ) -> bool:
        """Whether the batch may be answering something other than the open proposal as last asked.

        If it replies to a message that we did not send, this also opens a ticket and tells the
        customer.
        """
        sent = self.sending.turns_by_key(contact)
        replied_to_turns = [
            next((turn for key, turn in sent.items() if key.startswith(parent)), None)
            for parent in {
                queued.arrival.replies_to for queued in batch if queued.arrival.replies_to
            }
        ]
        if None in replied_to_turns:
            note = Message("ticket.answers_another", message=self._masked(contact, text)[:200])
            ticket, _ = self._tickets.open(contact.caller, "question", note, None)
            notice = Message("notice.passed_on_answer", ticket=ticket.id)
            self._post_notice(contact, batch[0], notice, text)
            return True
        turns = self._memory.reader.transcript(contact.owner, contact.thread_id)
        asking_turn_ids = set[str]()
        for turn in dropwhile(lambda turn: turn.turn_id != question.asked_in, turns):
            if QUOTES_CUSTOMER in turn.trace:  # an answer to an earlier mail has not seen the quote
                asking_turn_ids = {turn.turn_id}
            elif turn.name is None:
                asking_turn_ids.add(turn.turn_id)
        return (
            not asking_turn_ids.issuperset(replied_to_turns) or batch[0].at < question.proposed_at
        )

    def _report_a_form(self, contact: Contact, first: QueuedArrival, text: str) -> None:
        """Open a ticket for a mail that may be from a contact form, and so gets no reply."""
        message = self._masked(contact, text)[:LONGEST_NOTE]
        if address := first.arrival.other_address:
            note = Message("ticket.maybe_a_form", address=storable(address), message=message)
        else:
            note = Message("ticket.no_reply_to", message=message)
        self._tickets.open(contact.caller, "question", note, None)

    def _run_turn(
        self,
        contact: Contact,
        first: QueuedArrival,
        text: str,
        photos: Sequence[bytes],
        in_doubt: bool,
    ) -> dict[str, str]:
        """Run the turn, and return `{reply id: text}` if there is a new reply.

        If the batch is `in_doubt`, a yes in it confirms nothing, and the customer is asked again.
        """
        if first.arrival.pressed:
            answer, _, proposal_id = first.arrival.pressed.partition(":")
            thread = self._conversations.get(contact.thread_id)
            incoming = self._turns.button_press(answer == "yes", thread, proposal_id)
        elif text.strip() or photos:
            incoming = Incoming(
                text, contact.customer_id, contact.thread_id, first.id, photos=photos
            )
        else:
            return {}
        incoming = replace(incoming, language_hint=first.arrival.language_hint)
        if in_doubt:  # leave the proposal's own idempotency key free for the next press
            incoming = replace(incoming, key=first.id, cannot_confirm=True)
        try:
            receipt = self._turns.take_once(incoming)
        except InputError as error:
            if first.arrival.pressed:  # its proposal has expired or been answered
                self._post_notice(contact, first, Message("notice.nothing_pending"))
            elif not isinstance(error, KeyReusedError):
                raise
            return {}
        return {receipt.reply_id: receipt.reply.text} if receipt.reply else {}

    def _report_unreadable(
        self, channel: Channel, contact: Contact, first: QueuedArrival, text: str
    ) -> None:
        """Tell the customer that a part was unreadable, and open a ticket if staff can view it."""
        if channel.limits.keeps_originals:
            excerpt = self._masked(contact, text)[:200]
            note = Message("ticket.unreadable", at=first.at, message=excerpt)
            ticket, _ = self._tickets.open(contact.caller, "question", note, None)
            notice = Message("notice.passed_on_unread", ticket=ticket.id)
        else:
            notice = Message("notice.not_read")
        self._post_notice(contact, first, notice, text)

    def _save_for_staff(
        self, contact: Contact, name: str, text: str, photos: Sequence[bytes]
    ) -> None:
        """Save a message and its photos for staff, without running the agent."""
        marks = [PHOTO_MARK] * len(photos)
        turn = Turn(turn_id(contact.id, name), "user", "\n".join([text, *marks]).strip())
        if photos:
            jpegs = [(jpeg, False) for jpeg in photos]
            self._photo_store.add(contact.owner, contact.thread_id, turn.id, jpegs)
        self.sending.record(contact, turn)

    def _resend_held_replies(self, contact: Contact, last: QueuedArrival) -> None:
        """Resend held replies, now that the customer has written and the channel is open again.

        A confirmation that was not delivered whole is declined and dropped, since a yes cannot be
        meant for it.
        """
        outbox = self.sending.outbox
        undelivered = outbox.of(contact, "waiting", "held", "failed")
        has_buttons = any(outgoing.message and outgoing.message.buttons for outgoing in undelivered)
        turns = {one.turn for one in undelivered if one.message and one.message.kind == "message"}
        for proposal in self._changes.unanswered(contact.caller):
            if has_buttons or proposal.asked_in in turns:
                self._changes.decline(proposal)
        self.contacts.change(contact, heard_at=last.at, sent_since=0)
        for outgoing in undelivered:
            if outgoing.message and outgoing.message.buttons:
                outbox.move(outgoing, "dropped")
            elif outgoing.state == "held":
                outbox.again(outgoing)

    def _ensure_thread(self, channel: Channel, contact: Contact, first: QueuedArrival) -> Contact:
        """Make sure that the contact's thread exists, and return the contact as it then is.

        A new thread begins if the sender has just linked an account, or if a customer has been idle
        for `NEW_THREAD_AFTER` and has nothing more to do with staff in the old one.
        """
        linked_customer = self.links.customer_of(contact)
        thread = self._conversations.find(contact.thread_id)
        if linked_customer and linked_customer != contact.customer_id:
            self.sending.run(channel, contact.id)
            contact = self._joining.join(contact, linked_customer, first.arrival.sender.proven)
        elif first.tries == 0 and thread and contact.customer_id:
            is_idle = self._home.clock() - thread.active_at > NEW_THREAD_AFTER
            if is_idle and not self._has_to_do_with_staff(contact):
                self.sending.run(channel, contact.id)
                self._conversations.end(thread.id)
                contact = self.contacts.begin_thread(contact, contact.customer_id)
        with self._home.locks.hold("thread", contact.thread_id):
            self._home.threads.enter(contact.thread_id, contact.customer_id)
        return contact

    def _has_to_do_with_staff(self, contact: Contact) -> bool:
        """Whether the thread has an open ticket, or ends with staff's words on a closed one."""
        tickets = self._tickets.of(contact.owner)
        if any(t.current_thread == contact.thread_id for t in tickets if t.status == "open"):
            return True
        turns = self._memory.reader.transcript(contact.owner, contact.thread_id)
        return any("ticket" in turn.trace for turn in turns[-1:])

    def _must_wait(self, channel: Channel, contact: Contact, first: QueuedArrival) -> bool:
        """Whether the agent must not answer now.

        That is so while a confirmation awaits staff's approval, or once the sender is over the
        hourly limit, which suggests a loop with an autoresponder.
        """
        drafts = self.sending.outbox.of(contact, "draft")
        if any(draft.message and draft.message.buttons for draft in drafts):
            return True
        limit = channel.limits.replies_an_hour
        if not limit:
            return False
        key = f"replies to {contact.claims or contact.sender}"
        increment = 1 if first.tries == 0 else 0  # a retry is not counted again
        is_over_the_limit = self._home.counters.add(key, 3600, increment) > limit
        if is_over_the_limit:
            self.passed_over.add(channel.name, PassedOver(first.id, "too_many"))
        return is_over_the_limit

    def _masked(self, contact: Contact, text: str) -> str:
        """Mask secrets in text that goes straight to a ticket, as the graph would have done."""
        turns = self._memory.reader.transcript(contact.owner, contact.thread_id)
        return masked(storable(text), after=[(turn.role, turn.text) for turn in turns])

    def _leave_for_staff(self, contact: Contact, first: QueuedArrival, text: str) -> None:
        """Open a ticket for an unanswered message. After too many failures, hand off instead."""
        note = Message("ticket.not_answered", message=self._masked(contact, text)[:LONGEST_NOTE])
        if first.tries < TRIES:
            self._tickets.open(contact.caller, "question", note, None)
            return
        existing = hand_off_of(self._tickets.of(contact.owner), contact.thread_id)
        ticket = existing or self._hand_offs.begin(contact.caller, note)
        notice = Message("notice.transferred", ticket=ticket.id)
        self._post_notice(contact, first, notice, text, by=None)

    def _post_notice(
        self,
        contact: Contact,
        cause: QueuedArrival,
        notice: Message,
        customer_text: str = "",
        *,
        by: str | None = NOTICE,
        quotes_customer: bool = False,
    ) -> None:
        """Add a notice to the thread, once for each arrival that is its `cause`.

        `customer_text` helps to choose the language, and `by` is the turn's name.
        """
        text = self._language(contact, cause, customer_text).show(notice)
        turn = Turn(
            turn_id(cause.id, notice.key.removeprefix("notice.")), "assistant", text, name=by
        )
        self.sending.record(
            contact, turn, OwnReply((), {QUOTES_CUSTOMER: True} if quotes_customer else {})
        )

    def _language(self, contact: Contact, queued: QueuedArrival, new_text: str = "") -> Language:
        """Return the conversation's language. `new_text` is what the thread does not have yet."""
        return self._language_chooser.for_thread(
            contact.owner,
            contact.thread_id,
            new_text=new_text,
            hint=queued.arrival.language_hint,
            orders=self._orders.copies_of(contact.owner),
        )


def _next_batch(queue: Sequence[QueuedArrival]) -> Sequence[QueuedArrival]:
    """Return the arrivals to process together next.

    They are a batch that was already begun, or else the leading plain messages, or else the first
    arrival alone. While a loss is reported, such reports go first, as a yes may not answer it.
    """
    first = queue[0]
    if first.batch:
        return [queued for queued in queue if queued.batch == first.batch]
    if any(queued.arrival.kind == "lost" for queued in queue):
        return [next(queued for queued in queue if queued.arrival.kind in ("delivered", "lost"))]
    return [*takewhile(_may_join, queue)] or [first]


def _may_join(queued: QueuedArrival) -> bool:
    """Whether the arrival can share a batch: a message that is no button press or link code."""
    arrival = queued.arrival
    return arrival.kind == "message" and not (arrival.pressed or extract_link_code(arrival.text)[0])
