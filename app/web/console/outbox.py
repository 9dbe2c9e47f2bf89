"""The console's page of drafts to approve, failed deliveries, and messages that got no answer."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Form, Request, Response

from regulars.app.channels.relay.passed_over import COUNTED_FOR
from regulars.app.web.console.forms import Field, PageNumber, paged, redirect_to
from regulars.app.web.console.staff import STAFF_ONLY, Me
from regulars.app.web.dependencies import MemoryReaderDep, RelayDep
from regulars.app.web.pages import page
from regulars.storage.errors import InputError
from regulars.text.locales import message_of

router = APIRouter(dependencies=STAFF_ONLY)

TURNS_SHOWN = 3


@dataclass(frozen=True)
class OutboxPage:
    """Renders the unsent messages, each with the customer's last few turns."""

    request: Request
    relay: RelayDep
    memory_reader: MemoryReaderDep
    number: PageNumber = 1

    def render(
        self, form_error: str | None = None, refused: Mapping[str, str] | None = None
    ) -> Response:
        """Render the page. `refused` has the text that was typed for a draft, by its id."""
        unsent = paged(self.number, self.relay.outbox.for_staff)
        customer_turns = {}
        for queued in unsent.rows:
            turns = self.memory_reader.transcript(queued.contact.owner, queued.contact.thread_id)
            customer_turns[queued.id] = [t for t in turns if t.role == "user"][-TURNS_SHOWN:]
        return page(
            self.request,
            "outbox.html",
            422 if form_error else 200,
            form_error=form_error,
            refused=refused or {},
            listing=unsent,
            said=customer_turns,
            passed_over=self.relay.passed_over.totals(),
            days=COUNTED_FOR.days,
        )


OutboxPageDep = Annotated[OutboxPage, Depends()]


@router.get("/outbox")
def outbox(outbox_page: OutboxPageDep) -> Response:
    return outbox_page.render()


@router.post("/outbox")
def act_on_message(
    relay: RelayDep,
    outbox_page: OutboxPageDep,
    me: Me,
    action: Annotated[Literal["send", "drop"], Form()],
    message: Field,
    text: Field = "",
) -> Response:
    try:
        if action == "drop":
            relay.drop(message, me.name)
        else:
            relay.release(message, text or None, me.name)
    except InputError as error:
        return outbox_page.render(message_of(error), {message: text})
    return redirect_to("outbox", done=action)
