"""`regulars threads`."""

from dataclasses import asdict
from typing import Annotated

import typer

from regulars.app.cli.output import Customer, Json, open_container, out, print_json, print_table

app = typer.Typer(help="List, read and clear conversations.", no_args_is_help=True)

ThreadId = Annotated[str, typer.Argument(metavar="THREAD", help="The thread's id.")]


@app.command("list")
def list_threads(customer: Customer = None, as_json: Json = False) -> None:
    """List threads, the most recently active first."""
    with open_container() as container:
        threads = container.conversations.newest_first(customer)
    if as_json:
        print_json([asdict(thread) for thread in threads])
    else:
        rows = ((t.id, t.customer_id or "(guest)", t.active_at) for t in threads)
        print_table(["id", "customer", "date"], rows, "There are no threads.")


@app.command()
def show(thread_id: ThreadId, customer: Customer = None, as_json: Json = False) -> None:
    """Print a thread's whole transcript. With --customer, only if it is theirs."""
    with open_container() as container:
        thread = container.conversations.get(thread_id)
        container.conversations.find_own(thread.id, customer or thread.customer_id)
        turns = container.memory.reader.transcript(thread.owner, thread.id)
        summary = container.memory.reader.summary(thread.owner, thread.id)
    if as_json:
        rows = [{"id": t.turn_id, "role": t.role, "text": t.text, "at": t.at} for t in turns]
        print_json(asdict(thread) | {"summary": summary and summary.text, "turns": rows})
    else:
        print_table(["date", "role", "text"], ((t.at, t.role, t.text) for t in turns), "No turns.")


@app.command()
def clear(thread_id: ThreadId, customer: Customer = None) -> None:
    """Delete a thread and its transcript. The facts that were learnt in it stay."""
    with open_container() as container:
        thread = container.conversations.get(thread_id)
        container.conversations.find_own(thread.id, customer or thread.customer_id)
        container.conversations.clear(thread.id)
    out.print("Cleared.")
