"""The console's page on what has not gone out by a channel: drafts to approve, and failures."""

from typing import Annotated, Literal

from fastapi import APIRouter, Form, Request, Response

from regulars.app.web.console.forms import Field, PageNumber, go_to, paged
from regulars.app.web.console.staff import STAFF_ONLY, Me
from regulars.app.web.pages import page
from regulars.app.web.site import OurSite

router = APIRouter(dependencies=STAFF_ONLY)

TURNS_SHOWN = 3


@router.get("/outbox")
def outbox(request: Request, site: OurSite, number: PageNumber = 1) -> Response:
    found = paged(number, site.relay.outbox.for_staff)
    said = {}
    for one in found.rows:
        turns = site.memory.reader.transcript(one.contact.owner, one.contact.thread_id)
        said[one.id] = [turn for turn in turns if turn.role == "user"][-TURNS_SHOWN:]
    return page(request, "outbox.html", found=found, said=said)


@router.post("/outbox")
def act_on_message(
    site: OurSite,
    me: Me,
    action: Annotated[Literal["send", "drop"], Form()],
    message: Field,
    text: Field = "",
) -> Response:
    if action == "drop":
        site.relay.drop(message, me.name)
    else:
        site.relay.release(message, text or None, me.name)
    return go_to("outbox", done=action)
