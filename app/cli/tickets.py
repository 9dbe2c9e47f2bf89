"""`regulars tickets`."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any

import typer

from regulars.app.cli.output import (
    Customer,
    Json,
    open_container,
    out,
    print_json,
    print_table,
    printable,
    warn,
)
from regulars.storage.errors import InputError

if TYPE_CHECKING:
    from regulars.app.services.staff_ticket_actions import StaffTicketActions
    from regulars.graphs.container import Container
    from regulars.shop.actions.request_news import RequestNews
    from regulars.shop.tickets.ticket import Ticket

app = typer.Typer(help="Work through what was passed to staff.", no_args_is_help=True)

TicketId = Annotated[str, typer.Argument(metavar="TICKET", help="Such as T1001.")]


@app.command("list")
def list_tickets(
    customer: Customer = None,
    closed_too: Annotated[bool, typer.Option("--all", help="Add the closed ones.")] = False,
    as_json: Json = False,
) -> None:
    """List open tickets, oldest first."""
    with open_container() as container:
        tickets = [
            t for t in container.tickets.all(closed_too=closed_too) if customer in (None, t.owner)
        ]
    if as_json:
        print_json([_as_json(ticket) for ticket in tickets])
    else:
        rows = (
            (t.id, t.opened_at, t.owner, t.category, _status_text(t), " ".join(t.notes[-1:])[:120])
            for t in tickets
        )
        print_table(["id", "date", "customer", "kind", "status", "text"], rows, "No tickets.")


@app.command()
def show(name: TicketId, as_json: Json = False) -> None:
    """Print a ticket's notes, and its conversation."""
    with open_container() as container:
        ticket = container.tickets.get(name)
        turns = container.messenger.ticket_transcript(ticket)
    rows = [{"at": t.at, "role": t.name or t.role, "text": t.text} for t in turns]
    if as_json:
        print_json(_as_json(ticket) | {"turns": rows})
        return
    head = [ticket.id, ticket.category, _status_text(ticket), ticket.owner, ticket.order_id]
    out.print(printable("\n".join([" · ".join(filter(None, head)), *ticket.notes, ""])))
    print_table(["date", "role", "text"], ([*turn.values()] for turn in rows), "No turns.")


@app.command()
def reply(name: TicketId, text: str) -> None:
    """Write to the customer, in their latest conversation."""
    from regulars.text.masking import masked

    with open_container() as container:
        container.turns.reply_as_staff(container.tickets.get(name), text)
    out.print("Sent.")
    if (sent := masked(text, only_numbers=True)) != text:
        warn(f"A number that looks like a card's or an id was masked. They got: {sent}")


@app.command()
def release(name: TicketId) -> None:
    """Give a handed-off conversation back to the agent, and keep the ticket open."""
    from regulars.shop.staff.accounts import SHARED_ACCOUNT

    with open_container() as container:
        _actions(container).give_back(container.tickets.get(name), SHARED_ACCOUNT)
    out.print("The agent has the conversation again.")


@app.command()
def close(
    name: TicketId,
    done: Annotated[
        bool | None, typer.Option("--done/--declined", help="What came of its request.")
    ] = None,
    anyway: Annotated[
        bool, typer.Option("--anyway", help="Mark it done, though it may be withdrawn or too late.")
    ] = False,
) -> None:
    """Close a ticket, and tell the customer. The agent gets its conversation back."""
    from regulars.shop.staff.accounts import SHARED_ACCOUNT

    with open_container() as container:
        ticket = container.tickets.get(name)
        actions = _actions(container)
        requests = container.staff_requests.undecided(ticket)
        if done is not None and not requests:
            raise InputError(f"{ticket.id} has no request that awaits a decision.")
        if done is not None:
            for request in requests:
                news = container.request_news.read(ticket, request)
                if done and news.is_a_warning and not anyway:
                    raise InputError(_warning(news))
                actions.decide(
                    ticket, request.id, SHARED_ACCOUNT, done=done, news_seen=news.version
                )
        actions.close(ticket, SHARED_ACCOUNT)
    out.print("Closed.")
    if requests and done is None:
        warn("Its request is undecided, so the order is unchanged. Add --done or --declined.")


def _warning(news: "RequestNews") -> str:
    moved = [f"The order is now {news.order_status}."] if news.is_overtaken else []
    added = [f"Added since the request: {note}" for note in news.notes]
    return printable("\n".join([*moved, *added, "If it is done all the same, add --anyway."]))


def _status_text(ticket: "Ticket") -> str:
    return f"hand-off, {ticket.hand_off}" if ticket.hand_off else ticket.status


def _as_json(ticket: "Ticket") -> dict[str, Any]:
    shown = ("thread_id", "order_id", "category", "status", "opened_at", "hand_off", "notes")
    fields = asdict(ticket)
    return {"id": ticket.id, "customer_id": ticket.owner} | {name: fields[name] for name in shown}


def _actions(container: "Container") -> "StaffTicketActions":
    from regulars.app.services.faq_training import FaqTraining
    from regulars.app.services.staff_ticket_actions import StaffTicketActions

    return StaffTicketActions(container, FaqTraining(container))
