"""`regulars memory`."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer
from rich.progress import track

from regulars.app.cli.memory_import import import_
from regulars.app.cli.output import (
    Customer,
    Json,
    chosen_customer,
    err,
    open_container,
    out,
    print_json,
    print_table,
)
from regulars.storage.errors import InputError

if TYPE_CHECKING:
    from regulars.memory.records import Recalled, Searchable
    from regulars.memory.store.snapshot import Snapshot

app = typer.Typer(help="See and change what is remembered of a customer.", no_args_is_help=True)


@app.command("list")
def list_memories(
    customer: Customer = None,
    history: Annotated[
        bool, typer.Option("--history", help="Add earlier values and sources.")
    ] = False,
    turns: Annotated[bool, typer.Option("--turns", help="Add the verbatim turns.")] = False,
    as_json: Json = False,
) -> None:
    """List facts, procedures, thoughts and episodes."""
    with open_container() as container:
        owner = chosen_customer(container, customer)
        snapshot = container.memory.reader.snapshot(owner)
        records = [
            record
            for record in container.memory.reader.live(owner)
            if turns or record.kind != "turn"
        ]
    if as_json:
        print_json([_as_json(record, snapshot, history) for record in records])
    else:
        rows = (row for record in records for row in _rows(record, snapshot, history))
        print_table(["id", "kind", "date", "text"], rows, "Nothing is remembered.")


@app.command()
def search(
    query: str,
    customer: Customer = None,
    k: Annotated[int, typer.Option("-k", min=1, help="How many to show.")] = 10,
    mode: Annotated[Literal["hybrid", "keyword", "semantic", "exact"], typer.Option()] = "hybrid",
    as_json: Json = False,
) -> None:
    """Search a customer's memory, best first."""
    with open_container() as container:
        _print(
            container.memory_manager.search(
                chosen_customer(container, customer), query, k, mode=mode
            ),
            as_json,
        )


@app.command()
def add(text: str, customer: Customer = None, as_json: Json = False) -> None:
    """Remember a statement, worded as the customer would say it."""
    with open_container() as container:
        _print(container.memory_manager.add(chosen_customer(container, customer), text), as_json)


@app.command()
def forget(
    what: Annotated[str, typer.Argument(help="A memory's id, or words that name it.")],
    customer: Customer = None,
    as_json: Json = False,
) -> None:
    """Forget a memory, and cut it from every turn, summary and checkpoint."""
    with open_container() as container:
        owner = chosen_customer(container, customer)
        forgotten = container.memory_manager.forget(owner, what)
        candidates = [] if forgotten else container.memory.reader.named_by(owner, what)
    if candidates:
        choices = "; ".join(f"{candidate.id} {candidate.text!r:.60}" for candidate in candidates)
        raise InputError(f"Nothing was forgotten. Give the id of the one that is meant: {choices}.")
    if not forgotten:
        raise InputError(f"No memory matches {what!r}. `regulars memory list` shows their ids.")
    _print(forgotten, as_json)


@app.command()
def export(customer: Customer = None, as_json: Json = True) -> None:
    """Print all of a customer's memory as JSON."""
    with open_container() as container:
        print_json(container.memory.transfer.export(chosen_customer(container, customer)))


app.command("import")(import_)


@app.command()
def tidy(
    customer: Customer = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only show what would go.")] = False,
    as_json: Json = False,
) -> None:
    """Remove what has expired or is over the cap, and merge thoughts. By default, for everyone."""
    with open_container() as container:
        removed = [
            {"customer": owner, "id": r.record.id, "reason": r.reason, "text": r.record.text}
            for owner in ([customer] if customer else container.memory.reader.owners())
            for r in container.memory.upkeep.tidy(owner, dry_run=dry_run)
        ]
    if as_json:
        print_json(removed)
    else:
        rows = ([*row.values()] for row in removed)
        print_table(
            ["customer", "id", "would go" if dry_run else "went", "text"], rows, "Nothing to tidy."
        )


@app.command()
def reindex() -> None:
    """Throw the index away, and embed every memory again."""
    with open_container() as container:
        total, quiet = len(container.memory.reader.owners()), not err.is_terminal
        done = list(
            track(container.memory.upkeep.reindex(), "Embedding", total, console=err, disable=quiet)
        )
    out.print(f"Rebuilt the index for {len(done)} customers.")


def _print(memories: Sequence["Recalled"], as_json: bool) -> None:
    if as_json:
        print_json([asdict(memory) for memory in memories])
    else:
        rows = ((m.id, m.kind, m.at, m.text) for m in memories)
        print_table(["id", "kind", "date", "text"], rows, "Nothing was found.")


def _as_json(record: "Searchable", snapshot: "Snapshot", history: bool) -> dict[str, Any]:
    hidden = {"retracted"} if history else {"retracted", "history"}
    origins = {"said": list(_origins(record.sources, snapshot))} if history else {}
    return record.model_dump(mode="json", exclude=hidden) | origins


def _rows(record: "Searchable", snapshot: "Snapshot", history: bool) -> Iterator[Sequence[object]]:
    """Yield a record's table row and, with `history`, rows for its sources and earlier values."""
    yield record.id, record.kind, record.at, record.text
    if not history or record.kind == "turn":
        return
    yield from _origin_rows(record.sources, snapshot)
    for old in reversed(getattr(record, "history", ())):
        yield "", "was", old.valid_from, f"{old.text} (until {old.valid_until:%Y-%m-%d})"
        yield from _origin_rows(old.sources, snapshot)


def _origin_rows(sources: Sequence[str], snapshot: "Snapshot") -> Iterator[Sequence[object]]:
    for turn in _origins(sources, snapshot):
        yield "", "from", turn["at"], f"thread {turn['thread_id']}: {turn['text']}"


def _origins(sources: Sequence[str], snapshot: "Snapshot") -> Iterator[dict[str, Any]]:
    """Yield the turns whose ids are in `sources`: those from which a memory was learnt."""
    for turn in snapshot.turns:
        if turn.turn_id in sources:
            yield {
                "turn": turn.turn_id,
                "thread_id": turn.thread_id,
                "at": turn.at,
                "text": turn.text,
            }
