"""From a contact's queue to its thread: each burst of messages is one turn, taken once."""

import logging
from collections.abc import Sequence
from dataclasses import asdict, replace
from datetime import timedelta
from itertools import dropwhile, takewhile

from langchain_core.messages import HumanMessage

from regulars.agent.language import language_in
from regulars.agent.prompting.notices import notice
from regulars.app.channels.channel import STAFF_ONLY, BusyChannelError, Channel, ChannelError
from regulars.app.channels.relay.arrivals import Arrivals, Waiting
from regulars.app.channels.relay.joining import Joining
from regulars.app.channels.relay.left_out import (
    Habits,
    new_parts,
    quotable,
    under_a_yes,
    without_repeats,
)
from regulars.app.channels.relay.links import Links, code_in, is_only_about_the_code
from regulars.app.channels.relay.sending import HANDED_OVER, QUOTES_THEM, SAID_THERE, Sending
from regulars.graphs.container import Container
from regulars.graphs.messenger import NOTICE
from regulars.graphs.turns import Incoming, KeyReusedError
from regulars.llm.messages import LONGEST_MESSAGE, STAFF
from regulars.memory.records import Turn, turn_id
from regulars.memory.store.transcripts import OwnReply
from regulars.shop.actions.changes import ANSWER_WITHIN
from regulars.shop.actions.proposals import Proposal
from regulars.shop.caller import Caller
from regulars.shop.contacts import Contact, Contacts
from regulars.shop.photos.blocks import MARK
from regulars.shop.photos.cleaning import MOST_IN_A_MESSAGE, cleaned
from regulars.shop.tickets.hand_offs import hand_off_of
from regulars.shop.tickets.ticket import PHOTO_NOTE
from regulars.storage.errors import InputError, one_line
from regulars.text.masking import masked
from regulars.text.words import Language, language_of, storable

log = logging.getLogger(__name__)

TRIES = 3
"""After so many, the message goes to staff."""
NEW_THREAD_AFTER = timedelta(hours=24)
LONGEST_NOTE = 2000
MOST_IN_A_BURST = 20

_UNREAD = "A part could not be read. Open the original · 有内容未能读取，请查看原件"
_LEFT_OUT = "Also in the subject, signature, quote or files · 主题、签名、引用或附件里另有内容"
_TO_ANOTHER = "An answer to somebody else's message · 回复的是别人发出的消息"
_NO_REPLY_TO = (
    "No Reply-To says who wrote this. Answer from the mailbox · 来信人不明，请在邮箱里回复"
)
_MAYBE_A_FORM = (
    "Nothing was sent to its Reply-To. If it is from your contact form, answer from the mailbox and"
    " add its From to REGULARS_EMAIL_FORMS · 未向回复地址发信。如来自联系表单，请在邮箱里回复，"
    "并把发件地址加入该设置"
)
_HABITS = "habits"
"""The key of a contact's `Habits` in its route."""


class Answering:
    def __init__(self, container: Container) -> None:
        self._home = container.home
        self._memory = container.memory
        self._conversations = container.conversations
        self._turns = container.turns
        self._orders = container.orders
        self._changes = container.changes
        self._tickets = container.tickets
        self._hand_offs = container.hand_offs
        self._staff_requests = container.staff_requests
        self._photo_store = container.photo_store
        self.contacts, self.links = Contacts(container.home), Links(container.home)
        self.arrivals = Arrivals(container.home, self.contacts)
        self.sending = Sending(container, self.contacts, self.arrivals)
        self._joining = Joining(container)

    def run(self, channel: Channel, contact_id: str) -> None:
        """Deal with all that waits, in order. Every step is safe to repeat."""
        beside_unread = set[str]()  # a press is taken alone, but may have come with a voice message
        while contact := self.contacts.get(contact_id):
            queue = self.arrivals.waiting(contact)
            if not queue:
                return
            batch = _next_batch(queue)
            self.arrivals.begin(batch)
            if batch[0].arrival.kind in ("message", "aside"):
                is_taken = any(one.arrival.kind in ("taken", "aside") for one in queue)
                if any(one.arrival.has_more for one in queue):
                    beside_unread.update(one.id for one in queue)
                in_doubt = batch[0].id in beside_unread
                live = self._from_the_customer(channel, contact, batch, is_taken, in_doubt)
            else:
                live = {}
                self._from_the_channel(channel, contact, batch[0])
            self._conversations.send_out(contact.thread_id)
            self.sending.run(channel, contact_id, live)
            self.arrivals.finish(batch)

    def _from_the_customer(
        self,
        channel: Channel,
        contact: Contact,
        batch: Sequence[Waiting],
        is_taken: bool,
        in_doubt: bool,
    ) -> dict[str, str]:
        """Take the batch, and give the reply's text by its id, if it was just written."""
        habits = Habits(**self.contacts.route(contact).get(_HABITS, {}))
        if channel.limits.has_signatures and self._question(contact):
            batch = [replace(one, arrival=without_repeats(one.arrival, habits)) for one in batch]
        first, route = batch[0], batch[-1].arrival.route
        written = "\n".join(filter(None, (one.arrival.text for one in batch)))
        code, text = code_in(written[:LONGEST_MESSAGE])
        is_linked = code and (
            self.links.customer_of(contact, since=first.at)
            or self.links.redeem(contact, code, first.at)
        )
        self.contacts.set_route(contact, route | {_HABITS: asdict(habits)})
        if first.tries == 0:
            self._hear(contact, batch[-1])
        contact = self._in_its_thread(channel, contact, first)
        if code:
            self._say(contact, first, "linked" if is_linked else "not_linked", text)
            text = "" if is_only_about_the_code(text) else text
        # If even keeping it for staff has failed, its photos may be the cause.
        photos, is_whole = _photos(channel, batch) if first.tries <= TRIES else ([], False)
        if route.get(STAFF_ONLY) or first.arrival.other_address:
            self._report_a_form(contact, first, text)
        if route.get(STAFF_ONLY):
            self._set_aside(contact, first.id, text, photos)
        elif first.tries >= TRIES or self._must_wait(channel, contact, first):
            self._set_aside(contact, first.id, text, photos)
            self._leave_for_staff(contact, first, text)
        elif is_taken or channel.is_with_staff(route):
            self._set_aside(contact, first.id, text, photos)
        else:
            is_whole = is_whole and len(written) <= LONGEST_MESSAGE
            return self._answer(channel, contact, batch, text, photos, is_whole, in_doubt)
        return {}

    def _answer(
        self,
        channel: Channel,
        contact: Contact,
        batch: Sequence[Waiting],
        text: str,
        photos: Sequence[bytes],
        is_whole: bool,
        in_doubt: bool,
    ) -> dict[str, str]:
        """Give the agent the batch's words and photos, and staff whatever else it has."""
        first = batch[0]
        question = self._question(contact)
        route = self.contacts.route(contact)
        habits = Habits(**route.get(_HABITS, {}))
        # With an answer, new files are passed on with whatever else is new.
        has_files = not question and any(one.arrival.has_unread_files for one in batch)
        if has_files or not is_whole:
            self._report_unreadable(channel, contact, first, text)
            in_doubt = True
        quoted = self._pass_on_new_parts(contact, batch, text, habits) if question else []
        if quoted or (question and self._answers_another(contact, batch, text, question)):
            in_doubt = True
        if more := photos[:-MOST_IN_A_MESSAGE]:
            self._set_aside(contact, f"more of {first.id}", "", more)
            self._tickets.open(_caller(contact), "question", PHOTO_NOTE, None)
        live = self._take(contact, first, text, photos[-MOST_IN_A_MESSAGE:], in_doubt)
        if channel.limits.has_signatures and question:
            quoted += self._quote_lines_under_a_yes(contact, batch[-1], question)
        # Only now, or a second try at this batch would find nothing new in it.
        habits = habits.after(batch[-1].arrival, quoted, is_an_answer=bool(question))
        self.contacts.set_route(contact, route | {_HABITS: asdict(habits)})
        return live

    def _question(self, contact: Contact) -> Proposal | None:
        """A change that a yes from the contact would now confirm."""
        asked = self._changes.awaiting(contact.owner, contact.thread_id)
        return next((p for p in asked if self._home.clock() - p.proposed_at <= ANSWER_WITHIN), None)

    def _pass_on_new_parts(
        self, contact: Contact, batch: Sequence[Waiting], text: str, habits: Habits
    ) -> list[str]:
        """Give staff what is new beside an answer, quote it back, and return its keys."""
        turns = self._memory.reader.transcript(contact.owner, contact.thread_id)
        new = dict[str, str]()
        for one in batch:
            new |= new_parts(one.arrival, turns, habits)
        if new := quotable(new):
            words = self._masked(contact, "\n".join(new.values()))
            note = f"{_LEFT_OUT}: {self._masked(contact, text)[:200]}\n{words[:LONGEST_NOTE]}"
            ticket, _ = self._tickets.open(_caller(contact), "question", note, None)
            self._say(contact, batch[0], "passed_on_left_out", text, words=words, ticket=ticket.id)
        return [*new]

    def _quote_lines_under_a_yes(
        self, contact: Contact, last: Waiting, question: Proposal
    ) -> list[str]:
        """If they kept the yes from confirming, say that they will not again. Return their keys."""
        lines = quotable(under_a_yes(last.arrival.text))
        still = self._question(contact)
        if not (lines and still and still.id == question.id):
            return []
        words = self._masked(contact, "\n".join(lines.values()))
        self._say(contact, last, "no_condition", words=words)
        return [*lines]

    def _answers_another(
        self, contact: Contact, batch: Sequence[Waiting], text: str, question: Proposal
    ) -> bool:
        """Whether the batch may answer something but the open question, as it was last put.

        An answer to a message that we did not send goes to staff.
        """
        sent = self.sending.turns_by_key(contact)
        parents = [
            next((turn for key, turn in sent.items() if key.startswith(parent)), None)
            for parent in {one.arrival.replies_to for one in batch if one.arrival.replies_to}
        ]
        if None in parents:
            note = f"{_TO_ANOTHER}: {self._masked(contact, text)[:200]}"
            ticket, _ = self._tickets.open(_caller(contact), "question", note, None)
            self._say(contact, batch[0], "passed_on_answer", text, ticket=ticket.id)
            return True
        turns = self._memory.reader.transcript(contact.owner, contact.thread_id)
        asking = set[str]()
        for turn in dropwhile(lambda turn: turn.sources[0] != question.asked_in, turns):
            if QUOTES_THEM in turn.trace:  # an answer to an earlier mail has not seen the quote
                asking = {turn.sources[0]}
            elif turn.name is None:
                asking.add(turn.sources[0])
        return not asking.issuperset(parents) or batch[0].at < question.proposed_at

    def _report_a_form(self, contact: Contact, first: Waiting, text: str) -> None:
        """Put on a ticket a message whose writer may not be whom we can answer."""
        address = first.arrival.other_address
        cause = f"{_MAYBE_A_FORM} ({storable(address)})" if address else _NO_REPLY_TO
        note = f"{cause}: {self._masked(contact, text)[:LONGEST_NOTE]}"
        self._tickets.open(_caller(contact), "question", note, None)

    def _take(
        self, contact: Contact, first: Waiting, text: str, photos: Sequence[bytes], in_doubt: bool
    ) -> dict[str, str]:
        """Run the turn. If it is `in_doubt`, a yes in it confirms nothing, and is asked again."""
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
        if in_doubt:  # a press has its question's key, which the next press will need
            incoming = replace(incoming, key=first.id, cannot_confirm=True)
        try:
            receipt = self._turns.take_once(incoming)
        except InputError as error:
            if first.arrival.pressed:  # under a question that has lapsed, or been answered
                self._say(contact, first, "nothing_pending")
            elif not isinstance(error, KeyReusedError):
                raise
            return {}
        return {receipt.reply_id: receipt.reply.text} if receipt.reply else {}

    def _report_unreadable(
        self, channel: Channel, contact: Contact, first: Waiting, text: str
    ) -> None:
        """Say that a part of the message cannot be read, and pass it on if staff can open it."""
        if channel.limits.keeps_originals:
            words = self._masked(contact, text)[:200]
            note = f"{_UNREAD} ({first.at:%Y-%m-%d %H:%M} UTC): {words}"
            ticket, _ = self._tickets.open(_caller(contact), "question", note, None)
            self._say(contact, first, "passed_on_unread", text, ticket=ticket.id)
        else:
            self._say(contact, first, "not_read", text)

    def _set_aside(self, contact: Contact, name: str, text: str, photos: Sequence[bytes]) -> None:
        """Keep for staff what the agent does not answer."""
        marks = [MARK] * len(photos)
        turn = Turn(turn_id(contact.id, name), "user", "\n".join([text, *marks]).strip())
        if photos:
            jpegs = [(jpeg, False) for jpeg in photos]
            self._photo_store.add(contact.owner, contact.thread_id, turn.id, jpegs)
        self._record(contact, turn)

    def _hear(self, contact: Contact, last: Waiting) -> None:
        """Their writing opens the channel again. A yes cannot be to a question that never came."""
        outbox = self.sending.outbox
        unseen = outbox.of(contact, "waiting", "held", "failed")
        if any(one.message and one.message.buttons for one in unseen):
            for proposal in self._changes.unanswered(_caller(contact)):
                self._changes.decline(proposal)
        self.contacts.change(contact, heard_at=last.at, sent_since=0)
        for one in unseen:
            if one.message and one.message.buttons:
                outbox.move(one, "dropped")
            elif one.state == "held":
                outbox.again(one)

    def _in_its_thread(self, channel: Channel, contact: Contact, first: Waiting) -> Contact:
        """The contact, in a new thread if it has been linked, or its customer has been away."""
        linked = self.links.customer_of(contact)
        thread = self._conversations.find(contact.thread_id)
        if linked and linked != contact.customer_id:
            self.sending.run(channel, contact.id)
            contact = self._joining.join(contact, linked, first.arrival.sender.proven)
        elif first.tries == 0 and thread and contact.customer_id:
            is_idle = self._home.clock() - thread.active_at > NEW_THREAD_AFTER
            theirs = self._tickets.of(contact.owner)
            if is_idle and all(t.current_thread != thread.id for t in theirs if t.status == "open"):
                self.sending.run(channel, contact.id)
                self._conversations.end(thread.id)
                contact = self.contacts.begin_thread(contact, contact.customer_id)
        with self._home.locks.hold("thread", contact.thread_id):
            self._home.threads.enter(contact.thread_id, contact.customer_id)
        return contact

    def _from_the_channel(self, channel: Channel, contact: Contact, news: Waiting) -> None:
        kind, text = news.arrival.kind, news.arrival.text
        if kind in ("from_staff", "delivered") and self.sending.take_echo(channel, contact, text):
            return
        if kind == "from_staff":
            said = Turn(turn_id(contact.id, news.id), "assistant", text, name=STAFF)
            self._record(contact, said, OwnReply((), {SAID_THERE: channel.name}))
        elif kind == "lost":
            self.sending.was_lost(channel, contact, text)
        for proposal in self._changes.unanswered(_caller(contact)):
            # A yes may now be meant for them. A program's greeting from before the question is not.
            is_later = kind == "delivered" and news.at >= proposal.proposed_at
            if is_later or kind in ("taken", "from_staff"):
                self._changes.decline(proposal)
        if kind != "ended":
            return
        for ticket in self._tickets.of(contact.owner):
            was_theirs = any(remark["text"] == HANDED_OVER for remark in ticket.remarks)
            is_here = ticket.current_thread == contact.thread_id
            if was_theirs and is_here and not self._staff_requests.undecided(ticket):
                self._tickets.close(ticket)

    def _must_wait(self, channel: Channel, contact: Contact, first: Waiting) -> bool:
        """Whether a question awaits staff's approval, or a machine seems to answer our answers."""
        drafts = self.sending.outbox.of(contact, "draft")
        if any(one.message and one.message.buttons for one in drafts):
            return True
        limit = channel.limits.replies_an_hour
        if not limit:
            return False
        key = f"replies to {contact.claims or contact.sender}"
        increment = 1 if first.tries == 0 else 0  # a retry is not counted again
        return self._home.counters.add(key, 3600, increment) > limit

    def _masked(self, contact: Contact, text: str) -> str:
        """Words for a ticket that do not pass through the graph, masked as they would be there."""
        turns = self._memory.reader.transcript(contact.owner, contact.thread_id)
        return masked(storable(text), after=[(turn.role, turn.text) for turn in turns])

    def _leave_for_staff(self, contact: Contact, first: Waiting, text: str) -> None:
        """Put on a ticket what the agent has failed at, or must not go on answering."""
        note = f"Not answered · 未答复: {self._masked(contact, text)[:LONGEST_NOTE]}"
        if first.tries < TRIES:
            self._tickets.open(_caller(contact), "question", note, None)
            return
        held = hand_off_of(self._tickets.of(contact.owner), contact.thread_id)
        ticket = held or self._hand_offs.begin(_caller(contact), note)
        self._say(contact, first, "transferred", text, by=None, ticket=ticket.id)

    def _say(
        self,
        contact: Contact,
        cause: Waiting,
        name: str,
        said: str = "",
        by: str | None = NOTICE,
        **values: str,
    ) -> None:
        """Add one of code's notices to the thread, once for its `cause`."""
        turns = self._memory.reader.snapshot(contact.owner).turns[-20:]
        spoken = [*(turn.text for turn in turns if turn.role == "user"), said]
        orders = self._orders.copies_of(contact.owner)
        language = language_in([HumanMessage(words) for words in spoken], orders)
        is_known = orders or any(map(language_of, spoken))
        languages: list[Language] = [language] if is_known else ["zh", "en"]
        words = "\n".join(notice(one, name, **values) for one in languages)
        turn = Turn(turn_id(cause.id, name), "assistant", words, name=by)
        self._record(contact, turn, OwnReply((), {QUOTES_THEM: True} if "words" in values else {}))

    def _record(self, contact: Contact, turn: Turn, last: OwnReply | None = None) -> None:
        """Add to the transcript a turn that the agent takes no part in."""
        with self._home.locks.hold("thread", contact.thread_id):
            if turn.text.strip() and self._conversations.find(contact.thread_id):
                self._memory.conversations.save_turns(
                    contact.owner, contact.thread_id, [turn], last=last
                )


def _next_batch(queue: Sequence[Waiting]) -> Sequence[Waiting]:
    """The batch that was begun; or else a run of plain messages; or else one thing alone."""
    first = queue[0]
    if first.batch:
        return [one for one in queue if one.batch == first.batch]
    return [*takewhile(_may_join, queue)] or [first]


def _photos(channel: Channel, batch: Sequence[Waiting]) -> tuple[list[bytes], bool]:
    """The batch's photos, and whether that is all that it held besides words."""
    named = [reference for one in batch for reference in one.arrival.photos]
    photos = []
    for reference in named[:MOST_IN_A_BURST]:
        try:
            photos.append(cleaned(channel.photo(reference)))
        except (ChannelError, InputError) as error:
            if isinstance(error, BusyChannelError) and batch[0].tries + 1 < TRIES:
                raise
            log.warning("A photo by %s was left out: %s", channel.name, one_line(error))
    return photos, len(photos) == len(named) and not any(w.arrival.has_more for w in batch)


def _may_join(one: Waiting) -> bool:
    arrival = one.arrival
    return arrival.kind == "message" and not (arrival.pressed or code_in(arrival.text)[0])


def _caller(contact: Contact) -> Caller:
    return Caller(contact.customer_id, contact.thread_id)
