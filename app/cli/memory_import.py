"""`regulars memory import`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from regulars.app.cli.output import (
    Customer,
    Encoding,
    Json,
    open_container,
    out,
    pairs,
    print_json,
    progress_bar,
    warn,
)
from regulars.storage.errors import InputError

if TYPE_CHECKING:
    from regulars.memory.store.imported import Tally
    from regulars.shop.importing.histories.chats import ChatOptions
    from regulars.text.decoding import Decoder

CUSTOMERS_NAMED = 20


def import_(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="An export.")],
    source: Annotated[
        Literal["regulars", "mem0", "chats"], typer.Option("--from", help="What wrote the file.")
    ] = "regulars",
    customer: Customer = None,
    restore: Annotated[
        list[str] | None,
        typer.Option(
            metavar="CUSTOMER", help="Also bring back what this customer had forgotten or erased."
        ),
    ] = None,
    columns: Annotated[
        list[str] | None,
        typer.Option("--map", metavar="FIELD=COLUMN", help="Chats: name a field's column."),
    ] = None,
    roles: Annotated[
        list[str] | None,
        typer.Option("--role", metavar="WORD=ROLE", help="Chats: customer, agent or skip."),
    ] = None,
    dates: Annotated[
        str | None, typer.Option(metavar="dmy|mdy|ymd", help="Chats: how to read 01/02/2026.")
    ] = None,
    encoding: Encoding = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="mem0 and chats: only say what it would take.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Add an export of Regulars or mem0, or a helpdesk's chats, to customers' memory."""
    from regulars.text.decoding import Decoder

    if source != "chats" and (columns or roles or dates):
        raise InputError("--map, --role and --dates need --from chats.")
    if source == "regulars" and dry_run:
        raise InputError("--dry-run needs --from mem0 or --from chats.")
    if source == "chats" and customer is not None:
        raise InputError("--customer cannot be used with --from chats: each row names its own.")
    decoder, to_restore = Decoder(encoding, warn), restore or []
    if source == "regulars":
        _from_regulars(file, decoder, customer, to_restore, as_json)
    elif source == "mem0":
        _from_mem0(file, decoder, customer, to_restore, dry_run, as_json)
    else:
        from regulars.shop.importing.histories.chats import ChatOptions

        column_map = pairs("--map", "FIELD=COLUMN", columns)
        role_map = pairs("--role", "WORD=ROLE", roles)
        _from_chats(
            file, ChatOptions(column_map, role_map, dates, decoder), to_restore, dry_run, as_json
        )


def _from_regulars(
    file: Path, decoder: "Decoder", customer: str | None, restore: Sequence[str], as_json: bool
) -> None:
    from regulars.memory.store.export import read_export
    from regulars.shop.importing.files.reading import checked_file, read_text

    exported = read_export(read_text(checked_file(file), decoder))
    with open_container() as container:
        result = container.memory.transfer.import_(exported, customer, restore)
    counts = {"added": result.added, "already_there": result.already_there}
    _report(counts, result, [], False, as_json)


def _from_mem0(
    file: Path,
    decoder: "Decoder",
    customer: str | None,
    restore: Sequence[str],
    dry_run: bool,
    as_json: bool,
) -> None:
    from regulars.shop.importing.histories.mem0 import read_mem0
    from regulars.storage.ids import validate_id

    owner = None if customer is None else validate_id(customer, "--customer")
    with progress_bar() as progress, open_container() as container:
        export = read_mem0(file, decoder, container.clock(), owner)
        result = container.memory.backfill.add(export.memories, progress, restore, dry_run=dry_run)
        progress("Indexing", 0, 1)
    counts = {
        "customers": result.customers,
        "added": result.added,
        "already_there": result.already_there,
    }
    result.left_out += export.left_out
    _report(counts, result, export.notes, dry_run, as_json)


def _from_chats(
    file: Path, options: "ChatOptions", restore: Sequence[str], dry_run: bool, as_json: bool
) -> None:
    from regulars.shop.importing.histories.chats import read_chats

    with progress_bar() as progress, open_container() as container:
        backfill, settings = container.memory.backfill, container.settings
        history = read_chats(file, options, settings.time_zone, container.clock())
        plan = backfill.plan(history.conversations, progress, restore)
        if not dry_run:
            backfill.learn(plan, settings.daily_tokens // 2, progress)
            progress("Indexing", 0, 1)
    counts = {
        "customers": len({conversation.owner for conversation in plan.conversations}),
        "conversations": len(plan.conversations),
        "messages": plan.messages,
        "model_calls": plan.model_calls,
        "already_there": plan.already_there,
    }
    plan.left_out += history.left_out
    _report(counts, plan, history.notes, dry_run, as_json)


def _report(
    counts: dict[str, int],
    tally: "Tally",
    notes: Sequence[str],
    dry_run: bool,
    as_json: bool,
) -> None:
    """Print what was imported, what was left out, and whose deleted data was held back."""
    left_out, held_back = tally.left_out, sorted(tally.held_back)
    if as_json:
        print_json(
            counts
            | {"left_out": left_out, "held_back": held_back, "notes": notes, "dry_run": dry_run}
        )
        return
    for note in notes:
        warn(note)
    out.print("Nothing was written. An import would have:" if dry_run else "Imported:")
    for name, count in counts.items():
        out.print(f"  {name.replace('_', ' ')}: {count:,}")
    for reason, count in left_out.items():
        out.print(f"Left out {count:,} {reason}.")
    if held_back:
        more = len(held_back[CUSTOMERS_NAMED:])
        names = ", ".join(held_back[:CUSTOMERS_NAMED]) + (f" and {more:,} more" if more else "")
        out.print(f"That may hold what was deleted for: {names}.")
        out.print("If a customer wants it back, add --restore CUSTOMER.")
