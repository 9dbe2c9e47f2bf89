"""The console's inbox, and its page on one ticket."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Form, HTTPException, Request, Response

from regulars.app.web.console.forms import Field, Id, PageNumber, SearchQuery, go_to, paged
from regulars.app.web.console.staff import STAFF_ONLY, Me
from regulars.app.web.dependencies import (
    ActivityDep,
    ConversationsDep,
    InboxDep,
    MemoryReaderDep,
    MessengerDep,
    PhotoStoreDep,
    RelayDep,
    StaffAccountsDep,
    StaffRequestsDep,
    SuggestionsDep,
    TicketActionsDep,
    TicketsDep,
    TurnsDep,
)
from regulars.app.web.pages import link, page
from regulars.graphs.turns import Turns
from regulars.shop.staff.accounts import SHARED
from regulars.shop.tickets.inbox import Filter, View
from regulars.shop.tickets.ticket import Category, Ticket
from regulars.storage.errors import InputError
from regulars.storage.ids import DRAFT_THREAD, channel_of
from regulars.text.masking import masked

router = APIRouter(dependencies=STAFF_ONLY)

TURNS_SHOWN = 200
ACTS_SHOWN = 30

TicketAction = Literal["reply", "release", "close", "reopen", "remark", "assign", "suggest"]


@dataclass(frozen=True)
class TicketPage:
    request: Request
    messenger: MessengerDep
    memory_reader: MemoryReaderDep
    staff_requests: StaffRequestsDep
    relay: RelayDep
    photo_store: PhotoStoreDep
    staff_accounts: StaffAccountsDep
    activity: ActivityDep

    def render(
        self,
        ticket: Ticket,
        status: int = 200,
        text: str = "",
        refusal: str | None = None,
    ) -> Response:
        there = self.messenger.thread_for(ticket)
        channel_and_contact = channel_of(there.id) if there else None
        return page(
            self.request,
            "ticket.html",
            status,
            here=link("ticket", id=ticket.id),
            ticket=ticket,
            text=text,
            refusal=refusal,
            turns=self.messenger.story(ticket)[-TURNS_SHOWN:],
            memory=self.memory_reader.snapshot(ticket.owner) if ticket.owner else None,
            requests=self.staff_requests.on(ticket),
            undecided=[one.id for one in self.staff_requests.undecided(ticket)],
            can_reach=self.messenger.can_reach(ticket),
            is_in_a_marketplace=bool(there and there.id.startswith(DRAFT_THREAD)),
            is_unread=bool(there and there.unread),
            channel=channel_and_contact[0] if channel_and_contact else None,
            was_handed_over=self.relay.was_handed_over(ticket),
            unsent=self.relay.unsent_in(there.id) if there else [],
            photos=self.photo_store.by_turn(ticket.owner),
            colleagues=dict.fromkeys([SHARED, *(one.name for one in self.staff_accounts.all())]),
            acts=self.activity.on_ticket(ticket, ACTS_SHOWN),
        )


TicketPageDep = Annotated[TicketPage, Depends()]


@router.get("")
@router.get("/queue")
def queue(
    request: Request,
    inbox: InboxDep,
    me: Me,
    view: View = "open",
    category: Category | Literal[""] = "",
    words: SearchQuery = "",
    number: PageNumber = 1,
) -> Response:
    wanted = Filter(view, category or None, words, me.name)
    found = paged(number, partial(inbox.page, wanted))
    counts = inbox.counts(me.name)
    return page(request, "queue.html", found=found, wanted=wanted, counts=counts)


@router.get("/ticket")
def ticket(tickets: TicketsDep, ticket_page: TicketPageDep, name: Id) -> Response:
    return ticket_page.render(tickets.get(name))


@router.post("/ticket")
def act_on_ticket(
    tickets: TicketsDep,
    suggestions: SuggestionsDep,
    staff_requests: StaffRequestsDep,
    ticket_actions: TicketActionsDep,
    turns: TurnsDep,
    ticket_page: TicketPageDep,
    me: Me,
    name: Id,
    action: Annotated[TicketAction, Form()] = "reply",
    text: Field = "",
    remark: Field = "",
    assignee: Field = "",
    granted: Field = "",
    denied: Field = "",
) -> Response:
    """A reply that has been typed is sent first, whatever else is done."""
    found = tickets.get(name)
    decided = granted or denied
    try:
        if action == "suggest":
            typed = "\n\n".join(filter(None, [text.strip(), suggestions.for_ticket(found)]))
            return ticket_page.render(found, text=typed)
        if action == "close" and staff_requests.undecided(found):
            raise InputError("Mark its request done or declined first.")
        if text.strip() or (action == "reply" and not decided):
            _reply(turns, found, text, me.name)
            text = ""
        if decided:
            ticket_actions.decide(found, decided, me.name, done=bool(granted))
        elif action == "remark":
            ticket_actions.remark(found, remark, me.name)
        elif action == "assign":
            ticket_actions.assign(found, assignee or None, me.name)
        elif action == "release":
            ticket_actions.give_back(found, me.name)
        elif action == "close":
            ticket_actions.close(found, me.name)
        elif action == "reopen":
            ticket_actions.reopen(found, me.name)
    except InputError as error:
        found = tickets.get(name)
        return ticket_page.render(found, 422, text=text, refusal=str(error))
    if decided:
        return go_to("ticket", id=found.id, done="granted" if granted else "denied")
    if action == "close":
        return go_to("queue", done=action)
    return go_to("ticket", id=found.id, done=action)


@router.get("/thread")
def thread(
    request: Request,
    conversations: ConversationsDep,
    memory_reader: MemoryReaderDep,
    photo_store: PhotoStoreDep,
    thread_id: Id,
) -> Response:
    found = conversations.get(thread_id)
    memory = memory_reader.snapshot(found.owner)
    turns = memory.transcript(found.id)[-TURNS_SHOWN:]
    photos = photo_store.by_turn(found.owner)
    return page(request, "thread.html", thread=found, turns=turns, memory=memory, photos=photos)


@router.get("/photo")
def photo(photo_store: PhotoStoreDep, name: Id) -> Response:
    if (jpeg := photo_store.jpeg(name)) is None:
        raise HTTPException(404, "There is no such photo.")
    return Response(jpeg, media_type="image/jpeg")


def _reply(turns: Turns, ticket: Ticket, text: str, by: str) -> None:
    """Send it, unless it has just been sent, or would not arrive as it was typed."""
    if masked(text, only_numbers=True) != text:
        raise InputError(
            "This was not sent: a number in it looks like a card's or an id, and would be masked."
            " If it is a voucher, write “voucher” just before it."
        )
    last = [reply.partition(" ")[2] for reply in ticket.replies[-1:]]
    if last != [text] or ticket.spoke_last == "customer":
        turns.reply_as_staff(ticket, text, by, key=f"{ticket.id} {len(ticket.replies)}")
