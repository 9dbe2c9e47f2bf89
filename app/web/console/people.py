"""The console's pages on customers and their memories, and the log of staff's activity."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Form, HTTPException, Request, Response

from regulars.agent.briefing import profile_of
from regulars.app.web.api.memories import export, label_of, memory_of
from regulars.app.web.cards import written_items
from regulars.app.web.console.charts import entity_graph
from regulars.app.web.console.forms import (
    Field,
    Id,
    PageNumber,
    SearchQuery,
    paged,
    redirect_to,
    unless_changed,
)
from regulars.app.web.console.staff import STAFF_ONLY, Me, Owner
from regulars.app.web.dependencies import (
    ActivityDep,
    ConversationsDep,
    DirectoryDep,
    ErasureDep,
    FactEditorDep,
    ForgetterDep,
    LocksDep,
    MemoryReaderDep,
    OrdersDep,
    TicketsDep,
    TransferDep,
)
from regulars.app.web.pages import link, page
from regulars.memory.learning.corrections import AllergyAtStakeError, row_text
from regulars.memory.records import Fact
from regulars.memory.wordlists.lexicon import attribute_label, person_label
from regulars.shop.caller import Caller
from regulars.shop.tickets.ticket import ticket_id
from regulars.storage.errors import InputError
from regulars.text.locales import Message, message_of

THREADS_LISTED = 100
GUESTS_AMONG = 50
"""How many of the newest threads are searched for guests' threads to list."""
ORDERS_LISTED = 10
AUDIT_ENTRIES_SHOWN = 20

router = APIRouter(dependencies=STAFF_ONLY)


@dataclass(frozen=True)
class ErasureReport:
    """What the owner is told of an erasure."""

    memories: int = 0
    threads: int = 0
    ticket_texts: int = 0
    orders_kept: int = 0
    indexes_not_reached: str = ""


@dataclass(frozen=True)
class CustomersPage:
    """Renders the searchable list of customers."""

    request: Request
    conversations: ConversationsDep
    directory: DirectoryDep

    def render(
        self,
        search_text: str,
        number: int,
        status: int = 200,
        form_error: str | None = None,
        erased: ErasureReport | None = None,
    ) -> Response:
        """Render a page of search results, with any error or the counts of an erasure."""
        recent = []
        if not search_text and number == 1:
            recent = self.conversations.newest_first(most=GUESTS_AMONG)
        orders = []
        if search_text.strip():
            orders = self.directory.orders_without_customer(search_text, ORDERS_LISTED + 1)
        return page(
            self.request,
            "customers.html",
            status,
            here=link("customers", q=search_text, page=number if number > 1 else None),
            listing=paged(number, partial(self.directory.page, search_text)),
            guests=[thread for thread in recent if thread.customer_id is None],
            orders=orders[:ORDERS_LISTED],
            has_more_orders=len(orders) > ORDERS_LISTED,
            words=search_text,
            form_error=form_error,
            erased=erased,
        )


CustomersPageDep = Annotated[CustomersPage, Depends()]


@dataclass(frozen=True)
class CustomerPage:
    """Renders one customer: their profile, orders, conversations and memories."""

    request: Request
    directory: DirectoryDep
    memory_reader: MemoryReaderDep
    tickets: TicketsDep
    orders: OrdersDep
    conversations: ConversationsDep
    activity: ActivityDep
    customers_page: CustomersPageDep
    customer_id: Id
    orders_page: PageNumber = 1

    def render(
        self,
        form_error: str | None = None,
        refused: Mapping[str, str] | None = None,
        *,
        drops_an_allergy: bool = False,
    ) -> Response:
        """Render the page. `refused` has the text that was typed for a fact, by the fact's id.

        With `drops_an_allergy`, that fact has a button that saves the text all the same.
        """
        customer_id = self.customer_id
        if not self.directory.has(customer_id):
            return self.customers_page.render(
                customer_id, 1, 404, form_error=Message("error.console.no_such_customer")
            )
        memory = self.memory_reader.snapshot(customer_id)
        their_orders = self.orders.seen_by(Caller(customer_id, ""), cached=True)
        tickets = self.tickets.of(customer_id)
        return page(
            self.request,
            "customer.html",
            422 if form_error else 200,
            form_error=form_error,
            refused=refused or {},
            drops_an_allergy=drops_an_allergy,
            who=customer_id,
            contacts=self.directory.entry(customer_id).contacts,
            memory=memory,
            said={turn.turn_id: turn for turn in memory.turns},
            profile=profile_of(memory.holding, their_orders, tickets),
            threads_with_staff={ticket.thread_id for ticket in tickets if ticket.status == "open"},
            orders=paged(self.orders_page, lambda skip, most: their_orders[skip : skip + most]),
            order_count=len(their_orders),
            written_items=written_items,
            threads=self.conversations.newest_first(customer_id, THREADS_LISTED),
            audit_entries=self.activity.on_customer(customer_id, AUDIT_ENTRIES_SHOWN),
            ticket_id=ticket_id,
            label_of=label_of,
            attribute_label=attribute_label,
            person_label=person_label,
            row_text=row_text,
            graph=entity_graph(memory.holding),
        )


CustomerPageDep = Annotated[CustomerPage, Depends()]


@router.get("/customers")
def customers(
    customers_page: CustomersPageDep,
    search_text: SearchQuery = "",
    number: PageNumber = 1,
) -> Response:
    return customers_page.render(search_text, number)


@router.get("/customer")
def customer(customer_page: CustomerPageDep) -> Response:
    return customer_page.render()


@router.post("/customer")
def edit_memory(
    memory_reader: MemoryReaderDep,
    forgetter: ForgetterDep,
    fact_editor: FactEditorDep,
    activity: ActivityDep,
    locks: LocksDep,
    customer_page: CustomerPageDep,
    me: Me,
    customer_id: Id,
    memory: Field,
    action: Annotated[Literal["save", "forget"], Form()] = "save",
    text: Field = "",
    seen: Field = "",
    agreed: Field = "",
) -> Response:
    """Correct or forget the memory whose id is `memory`.

    A correction that drops an allergy is saved only once staff have `agreed` to that very text.
    """

    def saved_text() -> str:
        snapshot = memory_reader.snapshot(customer_id)
        record = next((one for one in snapshot.searchable if one.id == memory), None)
        if record is None:
            raise InputError(Message("error.console.memory_changed"))
        return row_text(record, snapshot.facts) if isinstance(record, Fact) else record.text

    try:
        with unless_changed(locks, seen, saved_text):
            if action == "forget":
                forgetter.forget(customer_id, [memory_of(memory_reader, customer_id, memory)])
            else:
                fact_editor.correct(
                    customer_id, memory, text, "staff", keep_allergies=text != agreed
                )
    except AllergyAtStakeError as error:
        warning = Message("error.console.drops_an_allergy", allergens=[*error.allergens])
        return customer_page.render(warning, {memory: text}, drops_an_allergy=True)
    except InputError as error:
        return customer_page.render(message_of(error), {memory: text} if text else {})
    activity.record(me.name, "forgot" if action == "forget" else "corrected", owner=customer_id)
    return redirect_to("customer", id=customer_id, done=action)


@router.get("/export")
def export_customer(
    directory: DirectoryDep, transfer: TransferDep, activity: ActivityDep, me: Me, customer_id: Id
) -> Response:
    """Download all that is kept of a customer, for one who has asked for their data."""
    if not directory.has(customer_id):
        raise HTTPException(404, Message("error.console.no_such_customer"))
    activity.record(me.name, "exported", owner=customer_id)
    return export(customer_id, transfer)


@router.post("/erase")
def erase(
    directory: DirectoryDep,
    erasure: ErasureDep,
    activity: ActivityDep,
    customers_page: CustomersPageDep,
    me: Owner,
    customer_id: Id,
    again: Field = "",
) -> Response:
    """Erase a customer. To confirm it, the shop's owner must type their id in `again`."""
    if not directory.has(customer_id):
        form_error = Message("error.console.nobody_to_erase")
        return customers_page.render(customer_id, 1, 404, form_error=form_error)
    if again != customer_id:
        raise HTTPException(422, Message("error.console.wrong_id_typed"))
    erased = erasure.erase(customer_id)
    activity.record(me.name, "erased")
    counts = erased.memories, erased.threads, erased.ticket_texts, erased.orders_kept
    report = ErasureReport(*counts, ", ".join(erased.indexes_not_reached))
    return redirect_to("erased", **vars(report))


@router.get("/erased")
def erasure_report(
    customers_page: CustomersPageDep, report: Annotated[ErasureReport, Depends()]
) -> Response:
    """Show what an erasure did. It has an address of its own, so that a reload erases nothing."""
    return customers_page.render("", 1, erased=report)


@router.get("/activity")
def activity_log(
    request: Request, activity: ActivityDep, _: Owner, number: PageNumber = 1
) -> Response:
    entries = paged(number, activity.all)
    return page(request, "activity.html", listing=entries, ticket_id=ticket_id)
