"""The console's pages on people: the customers, what is remembered of each, and who did what."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Form, HTTPException, Request, Response

from regulars.agent.briefing import profile_of
from regulars.app.web.api.memories import label_of, memory_of
from regulars.app.web.console.charts import entity_graph
from regulars.app.web.console.forms import Field, Id, PageNumber, SearchQuery, go_to, paged
from regulars.app.web.console.staff import STAFF_ONLY, Me, Owner
from regulars.app.web.dependencies import (
    ActivityDep,
    ConversationsDep,
    DirectoryDep,
    ErasureDep,
    FactEditorDep,
    ForgetterDep,
    MemoryReaderDep,
    OrdersDep,
    SettingsDep,
    TicketsDep,
)
from regulars.app.web.pages import link, page
from regulars.memory.learning.corrections import row_text
from regulars.shop.caller import Caller
from regulars.shop.orders.views import in_brief
from regulars.shop.tickets.ticket import ticket_id

THREADS_LISTED = 100
GUESTS_AMONG = 50
ORDERS_LISTED = 10
ACTS_SHOWN = 20

router = APIRouter(dependencies=STAFF_ONLY)


@dataclass(frozen=True)
class CustomersPage:
    request: Request
    conversations: ConversationsDep
    directory: DirectoryDep

    def render(
        self,
        words: str,
        number: int,
        status: int = 200,
        refusal: str | None = None,
        erased: object = None,
    ) -> Response:
        recent = [] if words or number > 1 else self.conversations.newest_first(most=GUESTS_AMONG)
        return page(
            self.request,
            "customers.html",
            status,
            here=link("customers", q=words, page=number if number > 1 else None),
            found=paged(number, partial(self.directory.page, words)),
            guests=[thread for thread in recent if thread.customer_id is None],
            orders=self.directory.nobodys_orders(words, ORDERS_LISTED) if words.strip() else [],
            words=words,
            refusal=refusal,
            erased=erased,
        )


CustomersPageDep = Annotated[CustomersPage, Depends()]


@router.get("/customers")
def customers(
    customers_page: CustomersPageDep,
    words: SearchQuery = "",
    number: PageNumber = 1,
) -> Response:
    return customers_page.render(words, number)


@router.get("/customer")
def customer(
    request: Request,
    directory: DirectoryDep,
    memory_reader: MemoryReaderDep,
    tickets: TicketsDep,
    orders: OrdersDep,
    settings: SettingsDep,
    conversations: ConversationsDep,
    activity: ActivityDep,
    customers_page: CustomersPageDep,
    who: Id,
) -> Response:
    if not directory.has(who):
        return customers_page.render(who, 1, 404, refusal="No customer has that id.")
    memory, their_tickets = memory_reader.snapshot(who), tickets.of(who)
    their_orders = orders.seen_by(Caller(who, ""), cached=True)
    return page(
        request,
        "customer.html",
        who=who,
        contacts=directory.entry(who).contacts,
        memory=memory,
        said={turn.sources[0]: turn for turn in memory.turns},
        profile=profile_of(memory.holding, their_orders, their_tickets),
        orders=[in_brief(order, settings.time_zone) for order in their_orders[:ORDERS_LISTED]],
        threads=conversations.newest_first(who, THREADS_LISTED),
        acts=activity.on_customer(who, ACTS_SHOWN),
        ticket_id=ticket_id,
        label_of=label_of,
        row_text=row_text,
        graph=entity_graph(memory.holding),
    )


@router.post("/customer")
def edit_memory(
    memory_reader: MemoryReaderDep,
    forgetter: ForgetterDep,
    fact_editor: FactEditorDep,
    activity: ActivityDep,
    me: Me,
    who: Id,
    action: Annotated[Literal["save", "forget"], Form()],
    memory: Field,
    text: Field = "",
) -> Response:
    record = memory_of(memory_reader, who, memory)
    if action == "forget":
        forgetter.forget(who, [record])
    else:
        fact_editor.correct(who, record.id, text, "staff")
    activity.record(me.name, "forgot" if action == "forget" else "corrected", owner=who)
    return go_to("customer", id=who, done=action)


@router.post("/erase")
def erase(
    directory: DirectoryDep,
    erasure: ErasureDep,
    activity: ActivityDep,
    customers_page: CustomersPageDep,
    me: Owner,
    who: Id,
    again: Field = "",
) -> Response:
    if not directory.has(who):
        refusal = "Nothing was erased: no customer has that id."
        return customers_page.render(who, 1, 404, refusal=refusal)
    if again != who:
        raise HTTPException(
            422, "Nothing was erased: the id that you typed is not this customer's."
        )
    erased = erasure.erase(who)
    activity.record(me.name, "erased")
    return customers_page.render("", 1, erased=erased)


@router.get("/activity")
def activity_log(
    request: Request, activity: ActivityDep, _: Owner, number: PageNumber = 1
) -> Response:
    found = paged(number, activity.all)
    return page(request, "activity.html", found=found, ticket_id=ticket_id)
