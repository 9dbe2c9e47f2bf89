"""The console's pages on people: the customers, what is remembered of each, and who did what."""

from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Form, HTTPException, Request, Response

from regulars.agent.briefing import profile_of
from regulars.app.web.api.memories import label_of, memory_of
from regulars.app.web.console.charts import entity_graph
from regulars.app.web.console.forms import Field, Id, PageNumber, SearchQuery, go_to, paged
from regulars.app.web.console.staff import STAFF_ONLY, Me, Owner
from regulars.app.web.pages import link, page
from regulars.app.web.site import OurSite, Site
from regulars.memory.learning.corrections import row_text
from regulars.shop.caller import Caller
from regulars.shop.orders.views import in_brief
from regulars.shop.tickets.ticket import ticket_id

THREADS_LISTED = 100
GUESTS_AMONG = 50
ORDERS_LISTED = 10
ACTS_SHOWN = 20

router = APIRouter(dependencies=STAFF_ONLY)


@router.get("/customers")
def customers(
    request: Request, site: OurSite, words: SearchQuery = "", number: PageNumber = 1
) -> Response:
    return _directory(request, site, words, number)


@router.get("/customer")
def customer(request: Request, site: OurSite, who: Id) -> Response:
    if not site.directory.has(who):
        return _directory(request, site, who, 1, 404, refusal="No customer has that id.")
    memory, tickets = site.memory.reader.snapshot(who), site.tickets.of(who)
    orders = site.orders.seen_by(Caller(who, ""), cached=True)
    return page(
        request,
        "customer.html",
        who=who,
        contacts=site.directory.entry(who).contacts,
        memory=memory,
        said={turn.sources[0]: turn for turn in memory.turns},
        profile=profile_of(memory.holding, orders, tickets),
        orders=[in_brief(order, site.settings.time_zone) for order in orders[:ORDERS_LISTED]],
        threads=site.conversations.newest_first(who, THREADS_LISTED),
        acts=site.activity.on_customer(who, ACTS_SHOWN),
        ticket_id=ticket_id,
        label_of=label_of,
        row_text=row_text,
        graph=entity_graph(memory.holding),
    )


@router.post("/customer")
def edit_memory(
    site: OurSite,
    me: Me,
    who: Id,
    action: Annotated[Literal["save", "forget"], Form()],
    memory: Field,
    text: Field = "",
) -> Response:
    record = memory_of(site, who, memory)
    if action == "forget":
        site.memory.forgetter.forget(who, [record])
    else:
        site.memory.facts.correct(who, record.id, text, "staff")
    site.activity.record(me.name, "forgot" if action == "forget" else "corrected", owner=who)
    return go_to("customer", id=who, done=action)


@router.post("/erase")
def erase(request: Request, site: OurSite, me: Owner, who: Id, again: Field = "") -> Response:
    if not site.directory.has(who):
        refusal = "Nothing was erased: no customer has that id."
        return _directory(request, site, who, 1, 404, refusal=refusal)
    if again != who:
        raise HTTPException(
            422, "Nothing was erased: the id that you typed is not this customer's."
        )
    erased = site.erasure.erase(who)
    site.activity.record(me.name, "erased")
    return _directory(request, site, "", 1, erased=erased)


@router.get("/activity")
def activity(request: Request, site: OurSite, _: Owner, number: PageNumber = 1) -> Response:
    found = paged(number, site.activity.all)
    return page(request, "activity.html", found=found, ticket_id=ticket_id)


def _directory(
    request: Request,
    site: Site,
    words: str,
    number: int,
    status: int = 200,
    refusal: str | None = None,
    erased: object = None,
) -> Response:
    recent = [] if words or number > 1 else site.conversations.newest_first(most=GUESTS_AMONG)
    return page(
        request,
        "customers.html",
        status,
        here=link("customers", q=words, page=number > 1 and number),
        found=paged(number, partial(site.directory.page, words)),
        guests=[thread for thread in recent if thread.customer_id is None],
        orders=site.directory.nobodys_orders(words, ORDERS_LISTED) if words.strip() else [],
        words=words,
        refusal=refusal,
        erased=erased,
    )
