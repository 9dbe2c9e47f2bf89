"""The console's page on what has not gone out by a channel: drafts to approve, and failures."""

from typing import Annotated, Literal

from fastapi import APIRouter, Form, Request, Response

from regulars.app.web.console.forms import Field, PageNumber, go_to, paged
from regulars.app.web.console.staff import STAFF_ONLY, Me
from regulars.app.web.dependencies import MemoryReaderDep, RelayDep
from regulars.app.web.pages import page

router = APIRouter(dependencies=STAFF_ONLY)

TURNS_SHOWN = 3


@router.get("/outbox")
def outbox(
    request: Request, relay: RelayDep, memory_reader: MemoryReaderDep, number: PageNumber = 1
) -> Response:
    found = paged(number, relay.outbox.for_staff)
    said = {}
    for one in found.rows:
        turns = memory_reader.transcript(one.contact.owner, one.contact.thread_id)
        said[one.id] = [turn for turn in turns if turn.role == "user"][-TURNS_SHOWN:]
    return page(request, "outbox.html", found=found, said=said)


@router.post("/outbox")
def act_on_message(
    relay: RelayDep,
    me: Me,
    action: Annotated[Literal["send", "drop"], Form()],
    message: Field,
    text: Field = "",
) -> Response:
    if action == "drop":
        relay.drop(message, me.name)
    else:
        relay.release(message, text or None, me.name)
    return go_to("outbox", done=action)
