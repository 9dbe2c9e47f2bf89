"""The console's pages on people: the queue, conversations, customers and drafts."""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Form, HTTPException, Query, Request, Response
from fastapi.responses import RedirectResponse

from regulars.agent.briefing import profile_of
from regulars.app.web.api.memories import label_of, memory_of
from regulars.app.web.console import staff
from regulars.app.web.console.drafts import buyer_of, draft_reply
from regulars.app.web.console.pictures import entity_graph
from regulars.app.web.pages import link, page
from regulars.app.web.site import OurSite
from regulars.memory.service import row_text
from regulars.tools.caller import Caller
from regulars.tools.orders.views import in_brief

STAFF_ONLY = [Depends(staff.staff_only), Depends(staff.own_forms_only)]
THREADS_LISTED = 100

door = APIRouter()
router = APIRouter(dependencies=STAFF_ONLY)

Field = Annotated[str, Form()]
Id = Annotated[str, Query(alias="id", min_length=1)]


def go_to(path: str, **query: str) -> Response:
    return RedirectResponse(link(path, **query), 303)


@door.get("/sign-in")
def sign_in_page(request: Request, site: OurSite) -> Response:
    return page(request, "sign_in.html", possible=bool(site.settings.staff_password), wrong=False)


@door.post("/sign-in")
def sign_in(request: Request, site: OurSite, password: Field = "") -> Response:
    if request.headers.get("sec-fetch-site") == "cross-site":
        raise HTTPException(403, "That form is not this console's.")
    if not staff.is_the_password(request, site, password):
        possible = bool(site.settings.staff_password)
        return page(request, "sign_in.html", 401, possible=possible, wrong=True)
    staff.sign_in(request, site, response := go_to("queue"))
    return response


@router.post("/sign-out")
def sign_out(request: Request, site: OurSite) -> Response:
    staff.sign_out(request, site, response := go_to("sign-in"))
    return response


@router.get("")
@router.get("/queue")
def queue(request: Request, site: OurSite) -> Response:
    tickets = sorted(site.tickets.all(), key=lambda t: (not t.waiting_since, t.number))
    return page(request, "queue.html", tickets=tickets)


@router.get("/ticket")
def ticket(request: Request, site: OurSite, name: Id) -> Response:
    found = site.tickets.get(name)
    known = site.conversations.find(found.thread_id)
    theirs = known if known and known.owner == found.owner else None
    memory = site.memory.snapshot(found.owner)
    return page(request, "thread.html", ticket=found, thread=theirs, memory=memory)


@router.post("/ticket")
def act_on_ticket(
    site: OurSite,
    name: Id,
    action: Annotated[Literal["reply", "release", "close"], Form()],
    text: Field = "",
) -> Response:
    found = site.tickets.get(name)
    if action == "reply":
        site.turns.reply_as_staff(found, text.replace("\r\n", "\n"))
    elif action == "release":
        site.hand_offs.give_back(found)
    else:
        site.tickets.close(found)
    return go_to("queue") if action == "close" else go_to("ticket", id=found.id)


@router.get("/thread")
def thread(request: Request, site: OurSite, thread_id: Id) -> Response:
    found = site.conversations.get(thread_id)
    memory = site.memory.snapshot(found.owner)
    return page(request, "thread.html", ticket=None, thread=found, memory=memory)


@router.get("/customers")
def customers(request: Request, site: OurSite) -> Response:
    threads = site.conversations.newest_first(most=THREADS_LISTED)
    return page(request, "customers.html", threads=threads, erased=None)


@router.get("/customer")
def customer(request: Request, site: OurSite, who: Id) -> Response:
    memory, tickets = site.memory.snapshot(who), site.tickets.of(who)
    orders = site.orders.seen_by(Caller(who, ""), cached=True)
    return page(
        request,
        "customer.html",
        who=who,
        memory=memory,
        said={turn.sources[0]: turn for turn in memory.turns},
        profile=profile_of(memory.facts, orders, tickets),
        orders=[in_brief(order, site.settings.time_zone) for order in orders[:10]],
        threads=site.conversations.newest_first(who, THREADS_LISTED),
        label_of=label_of,
        row_text=row_text,
        graph=entity_graph(memory.facts),
    )


@router.post("/customer")
def edit_memory(
    site: OurSite,
    who: Id,
    action: Annotated[Literal["save", "forget"], Form()],
    memory: Field,
    text: Field = "",
) -> Response:
    record = memory_of(site, who, memory)
    if action == "forget":
        site.memory.forget(who, [record])
    else:
        site.memory.correct(who, record.id, text, "staff")
    return go_to("customer", id=who)


@router.post("/erase")
def erase(request: Request, site: OurSite, who: Id, again: Field = "") -> Response:
    if again != who:
        raise HTTPException(
            422, "Nothing was erased: the id that you typed is not this customer's."
        )
    erased = site.erasure.erase(who)
    threads = site.conversations.newest_first(most=THREADS_LISTED)
    return page(request, "customers.html", threads=threads, erased=erased)


@router.get("/draft")
def draft_page(request: Request, buyer: str = "") -> Response:
    return page(request, "draft.html", buyer=buyer, message="", reply=None)


@router.post("/draft")
def draft(request: Request, site: OurSite, buyer: Field, message: Field) -> Response:
    reply = draft_reply(site, buyer_of(site, buyer.strip()), message)
    return page(request, "draft.html", buyer=buyer, message=message, reply=reply)
