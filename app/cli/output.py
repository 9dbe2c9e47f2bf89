"""What the commands share: their options, their output, and opening the home."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from datetime import datetime
from typing import TYPE_CHECKING, Annotated, Any

import typer
from rich.console import Console
from rich.table import Table

from regulars.storage.errors import InputError

if TYPE_CHECKING:
    from regulars.graphs.container import Container

Customer = Annotated[str | None, typer.Option("--customer", "-c", help="The customer's id.")]
Encoding = Annotated[
    str | None, typer.Option(metavar="NAME", help="Such as gb18030. By default it is guessed.")
]
ColumnMap = Annotated[
    list[str] | None, typer.Option("--map", metavar="FIELD=COLUMN", help="Name a field's column.")
]
StatusMap = Annotated[
    list[str] | None,
    typer.Option("--status", metavar="WORD=STATUS", help="Say what a status means."),
]
DateOrder = Annotated[
    str | None, typer.Option(metavar="dmy|mdy|ymd", help="How to read 01/02/2026.")
]
DecimalMark = Annotated[
    str | None, typer.Option(metavar="point|comma", help="The decimal mark, as in 1.234.")
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]

# Customers' text is printed, so nothing in it may be read as markup.
out = Console(markup=False, highlight=False, emoji=False)
err = Console(markup=False, highlight=False, emoji=False, stderr=True, soft_wrap=True)

_CONTROLS = dict.fromkeys([*range(9), *range(11, 32), *range(127, 160)], "\ufffd")


def printable(text: str) -> str:
    """Replace the control characters with which `text` could manipulate a terminal."""
    return text.replace("\r\n", "\n").translate(_CONTROLS)


def warn(text: str) -> None:
    err.print(printable(text), style="yellow")


def print_json(value: Any) -> None:
    print(json.dumps(value, ensure_ascii=False, indent=2, default=datetime.isoformat))


def print_table(headers: Sequence[str], rows: Iterable[Sequence[object]], empty: str) -> None:
    """Print the rows as a table, or the message `empty` if there are none."""
    table = Table(box=None, pad_edge=False)
    for header in headers:
        table.add_column(
            header, overflow="fold", no_wrap=header in ("id", "date", "status", "kind", "state")
        )
    for row in rows:
        table.add_row(*(printable(_cell(value)) for value in row))
    out.print(table if table.row_count else empty)


def _cell(value: object) -> str:
    return f"{value.astimezone():%Y-%m-%d %H:%M}" if isinstance(value, datetime) else str(value)


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None]]:
    """Show a progress bar on a terminal. Yields `update(step name, done, total)`."""
    from rich import progress

    columns = (progress.TextColumn("{task.description}", markup=False), progress.BarColumn())
    with progress.Progress(
        *columns, console=err, transient=True, disable=not err.is_terminal
    ) as bar:
        task = bar.add_task("Opening", total=None)
        yield lambda step, done, total: bar.update(
            task, description=printable(step), completed=done, total=total
        )


def open_container() -> AbstractContextManager["Container"]:
    """Open the home that the environment names, with all its services."""
    from regulars.graphs.container import Container

    return Container.from_environment()


def chosen_customer(container: "Container", customer: str | None) -> str:
    """Return the --customer value. In the demo shop it defaults to a demo customer."""
    from regulars.shop.demo import DEFAULT_CUSTOMER
    from regulars.storage.ids import validate_id

    if customer is not None:
        return validate_id(customer, "--customer")
    if not container.serves_demo():
        raise InputError("Name the customer with --customer.")
    err.print(
        f"No --customer was given, so this is {DEFAULT_CUSTOMER} of the demo shop.", style="dim"
    )
    return DEFAULT_CUSTOMER


def pairs(option: str, form: str, given: Sequence[str] | None) -> dict[str, str]:
    """Parse repeated NAME=VALUE options, of which the last for each name counts."""
    return dict(all_pairs(option, form, given))


def all_pairs(option: str, form: str, given: Sequence[str] | None) -> list[tuple[str, str]]:
    """Parse repeated NAME=VALUE options. `option` and `form` are only for the error message."""
    from regulars.text.locales import Message

    pairs = []
    for text in given or ():
        name, equals, value = text.partition("=")
        if not equals or not name.strip():
            raise InputError(
                Message("error.option.wrong_form", option=option, form=form, given=repr(text))
            )
        pairs.append((name.strip(), value.strip()))
    return pairs
