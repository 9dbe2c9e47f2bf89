"""The console's inbox, and its page on one ticket."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Form, HTTPException, Request, Response

from regulars.app.services.staff_ticket_actions import StaffTicketActions, TypedReply
from regulars.app.services.ticket_translations import Translation
from regulars.app.services.translator import TranslationError
from regulars.app.web.console.forms import (
    Field,
    Id,
    PageNumber,
    SearchQuery,
    paged,
    redirect_to,
    unless_changed,
)
from regulars.app.web.console.staff import STAFF_ONLY, Me
from regulars.app.web.dependencies import (
    ActivityDep,
    ConversationsDep,
    DirectoryDep,
    InboxDep,
    LocksDep,
    MemoryReaderDep,
    MessengerDep,
    PhotoStoreDep,
    RelayDep,
    RequestNewsDep,
    StaffAccountsDep,
    StaffRequestsDep,
    SuggestionsDep,
    TicketActionsDep,
    TicketsDep,
    TranslationsDep,
)
from regulars.app.web.pages import link, page
from regulars.shop.actions.proposals import Proposal
from regulars.shop.actions.request_news import RequestNews
from regulars.shop.actions.wording.money import amount_of
from regulars.shop.actions.wording.sentences import ordered_items
from regulars.shop.staff.accounts import SHARED_ACCOUNT
from regulars.shop.tickets.inbox import InboxFilter, View
from regulars.shop.tickets.ticket import Category, Ticket
from regulars.storage.errors import InputError
from regulars.storage.ids import DRAFT_THREAD, channel_of
from regulars.text.locales import Message, message_of

router = APIRouter(dependencies=STAFF_ONLY)

TURNS_SHOWN = 200
AUDIT_ENTRIES_SHOWN = 30

TicketAction = Literal["reply", "release", "close", "reopen", "remark", "assign", "suggest"]
"""The ticket form's buttons. "release" gives a handed-off conversation back to the agent."""


@dataclass(frozen=True)
class TicketPage:
    """Renders one ticket, with its conversation, its requests and the customer's memory."""

    request: Request
    messenger: MessengerDep
    """Finds the ticket's conversation."""
    memory_reader: MemoryReaderDep
    staff_requests: StaffRequestsDep
    """The customers' requests that staff must decide."""
    request_news: RequestNewsDep
    relay: RelayDep
    """Delivers replies to outside channels, such as WeChat and email."""
    photo_store: PhotoStoreDep
    staff_accounts: StaffAccountsDep
    activity: ActivityDep
    translations: TranslationsDep
    """None if there is no model."""

    def render(
        self,
        ticket: Ticket,
        status: int = 200,
        text: str = "",
        form_error: str | None = None,
        *,
        original: str = "",
        for_staff: Translation | None = None,
        for_customer: Translation | None = None,
        refused_assignee: str | None = None,
    ) -> Response:
        """Render the ticket. `text` fills the reply box, and `form_error` is an error to show.

        `original` is what staff typed, if the box has its translation. `for_staff` and
        `for_customer` are translations that have just been made.
        """
        thread = self.messenger.thread_for(ticket)
        channel_and_contact = channel_of(thread.id) if thread else None
        customer_id = ticket.owner
        transcript = self.messenger.ticket_transcript(ticket)
        # A marketplace's chat is not connected to us: the agent drafts, and staff paste the reply.
        is_in_a_marketplace = bool(thread and thread.id.startswith(DRAFT_THREAD))
        translations = self.translations
        undecided = {
            request.id: self.request_news.read(ticket, request, cached=True)
            for request in self.staff_requests.undecided(ticket)
        }
        return page(
            self.request,
            "ticket.html",
            status,
            here=link("ticket", id=ticket.id),
            ticket=ticket,
            text=text,
            form_error=form_error,
            original=original,
            for_staff=for_staff,
            for_customer=for_customer,
            refused_assignee=refused_assignee,
            translate_at=link("ticket/translate", id=ticket.id) if translations else None,
            customers_language=translations and translations.customers_language(ticket, transcript),
            notes=_notes_to_show(ticket, self.staff_requests.all_on(ticket), undecided.values()),
            ordered_items=ordered_items,
            amount_of=amount_of,
            turns=transcript[-TURNS_SHOWN:],
            memory=self.memory_reader.snapshot(customer_id) if customer_id else None,
            requests=self.staff_requests.on(ticket),
            undecided=undecided,
            can_reach=self.messenger.can_reach(ticket),
            is_in_a_marketplace=is_in_a_marketplace,
            is_unread=bool(thread and thread.unread),
            channel=channel_and_contact[0] if channel_and_contact else None,
            was_handed_over=self.relay.was_handed_over(ticket),
            unsent=self.relay.unsent_in(thread.id) if thread else [],
            undelivered=self.relay.undelivered_turns({turn.thread_id for turn in transcript}),
            photos=self.photo_store.by_turn(customer_id),
            colleagues=dict.fromkeys(
                [SHARED_ACCOUNT, *(staff.name for staff in self.staff_accounts.all())]
            ),
            audit_entries=self.activity.on_ticket(ticket, AUDIT_ENTRIES_SHOWN),
        )


TicketPageDep = Annotated[TicketPage, Depends()]


@router.get("")
@router.get("/queue")
def queue(
    request: Request,
    inbox: InboxDep,
    directory: DirectoryDep,
    me: Me,
    view: View = "open",
    category: Category | Literal[""] = "",
    search_text: SearchQuery = "",
    page_number: PageNumber = 1,
) -> Response:
    inbox_filter = InboxFilter(view, category or None, search_text, me.name)
    rows = paged(page_number, partial(inbox.page, inbox_filter))
    counts = inbox.counts(me.name)
    # Names are read only for a search, since the plain inbox is polled.
    found = {ticket.customer_id for ticket in rows.rows} if search_text else set()
    names = {one: directory.entry(one).contacts.get("name") for one in found if one}
    return page(
        request, "queue.html", listing=rows, inbox_filter=inbox_filter, counts=counts, names=names
    )


@router.get("/ticket")
def ticket(tickets: TicketsDep, ticket_page: TicketPageDep, ticket_id: Id) -> Response:
    return ticket_page.render(tickets.get(ticket_id))


@router.post("/ticket")
def act_on_ticket(
    tickets: TicketsDep,
    suggestions: SuggestionsDep,
    staff_requests: StaffRequestsDep,
    ticket_actions: TicketActionsDep,
    ticket_page: TicketPageDep,
    locks: LocksDep,
    me: Me,
    ticket_id: Id,
    action: Annotated[TicketAction, Form()] = "reply",
    text: Field = "",
    original: Field = "",
    remark: Field = "",
    assignee: Field = "",
    seen: Field = "",
    granted: Field = "",
    denied: Field = "",
    withdrawn: Field = "",
    replies_before: Annotated[int, Form()] = 0,
    news: str = "",
) -> Response:
    """Carry out the action on a ticket, after sending any reply that has been typed.

    `granted`, `denied` or `withdrawn` is the id of a request to decide, and `news` is the version
    of its news that the page showed. "suggest" only adds a suggested reply to the box.
    """
    ticket = tickets.get(ticket_id)
    reply = TypedReply(text, replies_before)
    done: str = action
    try:
        if action == "suggest":
            typed = "\n\n".join(filter(None, [text.strip(), suggestions.for_ticket(ticket)]))
            return ticket_page.render(ticket, text=typed, original=original)
        if action == "close" and staff_requests.undecided(ticket):
            raise InputError(Message("error.ticket.undecided"))
        if request_id := granted or denied or withdrawn:
            done = "granted" if granted else "denied" if denied else "withdrawn"
            ticket_actions.decide(
                ticket,
                request_id,
                me.name,
                done=done == "granted",
                withdrawn=done == "withdrawn",
                reply=reply if text.strip() else None,
                news_seen=news,
            )
        elif action == "reply":
            done = "reply" if ticket_actions.reply(ticket, reply, me.name) else "repeat"
        elif action == "assign":
            with unless_changed(
                locks, seen, lambda: tickets.get(ticket_id).assignee or "", assignee
            ):
                ticket_actions.assign(tickets.get(ticket_id), assignee or None, me.name)
        else:
            if text.strip():
                ticket_actions.reply(ticket, reply, me.name)
            _apply(ticket_actions, ticket, action, me.name, remark=remark)
    except InputError as error:
        ticket = tickets.get(ticket_id)
        return ticket_page.render(
            ticket,
            422,
            text,
            message_of(error),
            original=original,
            refused_assignee=assignee if action == "assign" else None,
        )
    if done == "close":
        return redirect_to("queue", done=done)
    return redirect_to("ticket", id=ticket.id, done=done)


@router.post("/ticket/translate")
def translate(
    tickets: TicketsDep,
    translations: TranslationsDep,
    ticket_page: TicketPageDep,
    ticket_id: Id,
    what: Field,
    text: Field = "",
    original: Field = "",
) -> Response:
    """Show the ticket with a translation. Nothing is sent or stored, and the typed `text` stays.

    `what` is "reply" for that text, "notes", or the id of one of the customer's messages.
    """
    ticket = tickets.get(ticket_id)
    try:
        if translations is None:
            raise InputError(Message("error.translation.no_model"))
        if what == "reply":
            reply = translations.of_reply(ticket, text)
            return ticket_page.render(ticket, text=reply.text, original=text, for_customer=reply)
        if what == "notes":
            translation = translations.of_notes(ticket)
        else:
            translation = translations.of_message(ticket, what)
    except (InputError, TranslationError) as error:
        status = 422 if isinstance(error, InputError) else 503
        return ticket_page.render(ticket, status, text, message_of(error), original=original)
    return ticket_page.render(ticket, text=text, original=original, for_staff=translation)


@router.get("/thread")
def thread(
    request: Request,
    conversations: ConversationsDep,
    memory_reader: MemoryReaderDep,
    photo_store: PhotoStoreDep,
    relay: RelayDep,
    thread_id: Id,
) -> Response:
    conversation = conversations.get(thread_id)
    memory = memory_reader.snapshot(conversation.owner)
    turns = memory.transcript(conversation.id)[-TURNS_SHOWN:]
    photos = photo_store.by_turn(conversation.owner)
    return page(
        request,
        "thread.html",
        thread=conversation,
        turns=turns,
        memory=memory,
        photos=photos,
        undelivered=relay.undelivered_turns([conversation.id]),
    )


@router.get("/photo")
def photo(photo_store: PhotoStoreDep, photo_id: Id) -> Response:
    if (jpeg := photo_store.jpeg(photo_id)) is None:
        raise HTTPException(404, Message("error.photo.gone"))
    return Response(jpeg, media_type="image/jpeg")


def _notes_to_show(
    ticket: Ticket, requests: Sequence[Proposal], news: Iterable[RequestNews]
) -> list[str]:
    """Leave out the notes that a request's card shows, and one that another repeats."""
    on_cards = {note for one in news for note in one.notes}
    notes = [note for note in ticket.notes if not any(one.reference in note for one in requests)]
    notes = [note for note in notes if note not in on_cards]
    repeated = {line for note in notes if "\n" in note for line in note.splitlines()}
    return [note for note in notes if note not in repeated]


def _apply(
    actions: StaffTicketActions,
    ticket: Ticket,
    action: TicketAction,
    by: str,
    *,
    remark: str,
) -> None:
    """Add a note, or give back, close or reopen the ticket."""
    if action == "remark":
        actions.remark(ticket, remark, by)
    elif action == "release":
        actions.give_back(ticket, by)
    elif action == "close":
        actions.close(ticket, by)
    elif action == "reopen":
        actions.reopen(ticket, by)
