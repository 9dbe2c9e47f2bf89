"""The console's page of drafts to approve, failed deliveries, and messages that got no answer."""

from typing import Annotated, Literal

from fastapi import APIRouter, Form, Request, Response

from regulars.app.channels.relay.passed_over import COUNTED_FOR
from regulars.app.web.console.forms import Field, PageNumber, paged, redirect_to
from regulars.app.web.console.staff import STAFF_ONLY, Me
from regulars.app.web.dependencies import MemoryReaderDep, RelayDep
from regulars.app.web.pages import page

router = APIRouter(dependencies=STAFF_ONLY)

TURNS_SHOWN = 3


@router.get("/outbox")
def outbox(
    request: Request, relay: RelayDep, memory_reader: MemoryReaderDep, number: PageNumber = 1
) -> Response:
    """List the unsent messages, each with the customer's last few turns."""
    unsent = paged(number, relay.outbox.for_staff)
    customer_turns = {}
    for queued in unsent.rows:
        turns = memory_reader.transcript(queued.contact.owner, queued.contact.thread_id)
        customer_turns[queued.id] = [turn for turn in turns if turn.role == "user"][-TURNS_SHOWN:]
    return page(
        request,
        "outbox.html",
        listing=unsent,
        said=customer_turns,
        passed_over=relay.passed_over.totals(),
        days=COUNTED_FOR.days,
    )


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
    return redirect_to("outbox", done=action)
