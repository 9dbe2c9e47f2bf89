"""From a contact's queue to its thread: each burst of messages is one turn, taken once."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from itertools import dropwhile, takewhile

from langchain_core.messages import HumanMessage

from regulars.agent.nodes.recall import language_in
from regulars.agent.prompting.notices import notice
from regulars.graphs.conversations import Conversations
from regulars.graphs.erasure import Erasure
from regulars.graphs.messenger import NOTICE
from regulars.graphs.relay.arrivals import Arrivals, Waiting
from regulars.graphs.relay.channel import NOT_OURS, BusyChannelError, Channel, ChannelError
from regulars.graphs.relay.contacts import Contact, Contacts
from regulars.graphs.relay.joining import Joining
from regulars.graphs.relay.left_out import new_lines, usual_after
from regulars.graphs.relay.links import Links, code_in, is_only_about_the_code
from regulars.graphs.relay.sending import HANDED_OVER, SAID_THERE, Sending
from regulars.graphs.turns import LONGEST_MESSAGE, Incoming, KeyReusedError, Turns
from regulars.memory.language.masking import masked
from regulars.memory.language.words import Language, language_of, storable
from regulars.memory.messages import STAFF
from regulars.memory.records import Turn, turn_id
from regulars.memory.service import MemoryService, OwnReply
from regulars.storage.errors import InputError, one_line
from regulars.storage.home import Home
from regulars.tools.actions.changes import ANSWER_WITHIN
from regulars.tools.actions.proposals import Proposal
from regulars.tools.caller import Caller
from regulars.tools.photos.blocks import MARK
from regulars.tools.photos.cleaning import MOST_IN_A_MESSAGE, cleaned
from regulars.tools.services import ShopServices
from regulars.tools.tickets.hand_offs import hand_off_of
from regulars.tools.tickets.ticket import PHOTO_NOTE

log = logging.getLogger(__name__)

TRIES = 3
"""After so many, the message goes to staff."""
NEW_THREAD_AFTER = timedelta(hours=24)
LONGEST_NOTE = 2000
MOST_IN_A_BURST = 20

_UNREAD = "A part could not be read. Open the original · 有内容未能读取，请查看原件"
_NOTES = {
    "passed_on_left_out": "Also in the subject, signature or quote · 主题、签名或引用里另有内容",
    "passed_on_answer": "An answer to somebody else's message · 回复的是别人发出的消息",
}
_USUAL = "usually left out"
"""The key in a contact's route of the subject and signature that their messages have."""


class Answering:
    def __init__(
        self,
        home: Home,
        memory: MemoryService,
        shop: ShopServices,
        conversations: Conversations,
        turns: Turns,
        erasure: Erasure,
    ) -> None:
        self.contacts, self.links = Contacts(home), Links(home)
        self.arrivals = Arrivals(home, self.contacts)
        self.sending = Sending(home, memory, shop, conversations, self.contacts, self.arrivals)
        self._home = home
        self._memory = memory
        self._shop = shop
        self._conversations = conversations
        self._turns = turns
        self._joining = Joining(home, memory, shop, conversations, erasure)

    def run(self, channel: Channel, contact_id: str) -> None:
        """Deal with all that waits, in order. Every step is safe to repeat."""
        beside_unread = set[str]()  # a press is taken alone, but may have come with a voice message
        while (contact := self.contacts.get(contact_id)) and (
            queue := self.arrivals.waiting(contact)
        ):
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
        first, route = batch[0], batch[-1].arrival.route
        written = "\n".join(filter(None, (one.arrival.text for one in batch)))
        code, text = code_in(written[:LONGEST_MESSAGE])
        is_linked = code and (
            self.links.customer_of(contact, since=first.at)
            or self.links.redeem(contact, code, first.at)
        )
        usual = self.contacts.route(contact).get(_USUAL, [])
        self.contacts.set_route(contact, route | {_USUAL: usual} if usual else route)
        if first.tries == 0:
            self._hear(contact, batch[-1])
        contact = self._in_its_thread(channel, contact, first)
        if code:
            self._say(contact, first, "linked" if is_linked else "not_linked", text)
            text = "" if is_only_about_the_code(text) else text
        # If even keeping it for staff has failed, its photos may be the cause.
        photos, is_whole = _photos(channel, batch) if first.tries <= TRIES else ([], False)
        if first.tries >= TRIES or self._must_wait(channel, contact, first):
            self._set_aside(contact, first.id, text, photos)
            self._leave_for_staff(contact, first, text)
        elif is_taken or channel.is_with_staff(route):
            self._set_aside(contact, first.id, text, photos)
        else:
            if not is_whole or len(written) > LONGEST_MESSAGE:
                self._own_up(channel, contact, first, text)
                in_doubt = True
            question = self._question(contact)
            if question and self._is_in_doubt(contact, batch, text, question, usual):
                in_doubt = True
            if more := photos[:-MOST_IN_A_MESSAGE]:
                self._set_aside(contact, f"more of {first.id}", "", more)
                self._shop.tickets.open(_caller(contact), "question", PHOTO_NOTE, None)
            live = self._take(contact, first, text, photos[-MOST_IN_A_MESSAGE:], in_doubt)
            # Only now, or a second try at this batch would find nothing new in it.
            if usual := usual_after(batch[-1].arrival, usual, is_an_answer=bool(question)):
                self.contacts.set_route(contact, route | {_USUAL: usual})
            return live
        return {}

    def _question(self, contact: Contact) -> Proposal | None:
        """A change that a yes from the contact would now confirm."""
        asked = self._shop.changes.awaiting(contact.owner, contact.thread_id)
        return next((p for p in asked if self._home.clock() - p.proposed_at <= ANSWER_WITHIN), None)

    def _is_in_doubt(
        self,
        contact: Contact,
        batch: Sequence[Waiting],
        text: str,
        question: Proposal,
        usual: Sequence[str],
    ) -> bool:
        """Whether the batch may say more than its text, or answer something but the open question.

        Staff are given the words that the agent will not see, and those that may be meant for them.
        """
        turns = self._memory.transcript(contact.owner, contact.thread_id)
        lines = [line for one in batch for line in new_lines(one.arrival, turns, usual)]
        parents = {one.arrival.replies_to for one in batch if one.arrival.replies_to}
        if lines or NOT_OURS in parents:
            words = masked(storable("\n".join([text[:200], *lines])[:LONGEST_NOTE]))
            name = "passed_on_left_out" if lines else "passed_on_answer"
            note = f"{_NOTES[name]}: {words}"
            ticket, _ = self._shop.tickets.open(_caller(contact), "question", note, None)
            self._say(contact, batch[0], name, text, ticket=ticket.id)
            return True
        since = dropwhile(lambda turn: turn.sources[0] != question.asked_in, turns)
        keys = self.sending.keys_of(contact, {t.sources[0] for t in since if t.name is None})
        is_to_another = any(not any(key.startswith(one) for key in keys) for one in parents)
        return is_to_another or batch[0].at < question.proposed_at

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

    def _own_up(self, channel: Channel, contact: Contact, first: Waiting, text: str) -> None:
        """Say that a part of the message cannot be read, and pass it on if staff can open it."""
        if channel.terms.keeps_originals:
            note = f"{_UNREAD} ({first.at:%Y-%m-%d %H:%M} UTC): {masked(storable(text))[:200]}"
            ticket, _ = self._shop.tickets.open(_caller(contact), "question", note, None)
            self._say(contact, first, "passed_on_unread", text, ticket=ticket.id)
        else:
            self._say(contact, first, "not_read", text)

    def _set_aside(self, contact: Contact, name: str, text: str, photos: Sequence[bytes]) -> None:
        """Keep for staff what the agent does not answer."""
        turn = Turn(
            turn_id(contact.id, name), "user", "\n".join([text, *MARK * len(photos)]).strip()
        )
        if photos:
            jpegs = [(jpeg, False) for jpeg in photos]
            self._shop.album.add(contact.owner, contact.thread_id, turn.id, jpegs)
        self._record(contact, turn)

    def _hear(self, contact: Contact, last: Waiting) -> None:
        """Their writing opens the channel again. A yes cannot be to a question that never came."""
        outbox = self.sending.outbox
        unseen = outbox.of(contact, "waiting", "held", "failed")
        if any(one.message and one.message.buttons for one in unseen):
            for proposal in self._shop.changes.unanswered(_caller(contact)):
                self._shop.changes.decline(proposal)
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
            theirs = self._shop.tickets.of(contact.owner)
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
        for proposal in self._shop.changes.unanswered(_caller(contact)):
            # A yes may now be meant for them. A program's greeting from before the question is not.
            is_later = kind == "delivered" and news.at >= proposal.proposed_at
            if is_later or kind in ("taken", "from_staff"):
                self._shop.changes.decline(proposal)
        for ticket in self._shop.tickets.of(contact.owner) if kind == "ended" else ():
            was_theirs = any(remark["text"] == HANDED_OVER for remark in ticket.remarks)
            is_here = ticket.current_thread == contact.thread_id
            if was_theirs and is_here and not self._shop.requests.undecided(ticket):
                self._shop.tickets.close(ticket)

    def _must_wait(self, channel: Channel, contact: Contact, first: Waiting) -> bool:
        """Whether a question awaits staff's approval, or a machine seems to answer our answers."""
        drafts = self.sending.outbox.of(contact, "draft")
        if any(one.message and one.message.buttons for one in drafts):
            return True
        most, key = channel.terms.replies_an_hour, f"replies to {contact.claims or contact.sender}"
        return bool(most and self._home.counters.add(key, 3600, first.tries == 0) > most)

    def _leave_for_staff(self, contact: Contact, first: Waiting, text: str) -> None:
        """Put on a ticket what the agent has failed at, or must not go on answering."""
        note = f"Not answered · 未答复: {masked(storable(text))[:LONGEST_NOTE]}"
        if first.tries < TRIES:
            self._shop.tickets.open(_caller(contact), "question", note, None)
            return
        held = hand_off_of(self._shop.tickets.of(contact.owner), contact.thread_id)
        ticket = held or self._shop.hand_offs.begin(_caller(contact), note)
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
        turns = self._memory.snapshot(contact.owner).turns[-20:]
        spoken = [*(turn.text for turn in turns if turn.role == "user"), said]
        orders = self._shop.orders.copies_of(contact.owner)
        language = language_in([HumanMessage(words) for words in spoken], orders)
        is_known = orders or any(map(language_of, spoken))
        languages: list[Language] = [language] if is_known else ["zh", "en"]
        words = "\n".join(notice(one, name, **values) for one in languages)
        turn = Turn(turn_id(cause.id, name), "assistant", words, name=by)
        self._record(contact, turn, OwnReply())

    def _record(self, contact: Contact, turn: Turn, last: OwnReply | None = None) -> None:
        """Add to the transcript a turn that the agent takes no part in."""
        with self._home.locks.hold("thread", contact.thread_id):
            if turn.text.strip() and self._conversations.find(contact.thread_id):
                self._memory.save_turns(contact.owner, contact.thread_id, [turn], last=last)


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
