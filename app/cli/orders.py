"""`regulars orders`."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import asdict
from datetime import tzinfo
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from regulars.app.cli.output import (
    ColumnMap,
    Customer,
    DateOrder,
    DecimalMark,
    Encoding,
    Json,
    StatusMap,
    open_container,
    out,
    pairs,
    print_json,
    print_table,
    printable,
    progress_bar,
)

if TYPE_CHECKING:
    from regulars.shop.importing.orders.importer import Summary
    from regulars.shop.orders.shop import Order

_AUDITED = ("thread_id", "state", "refusal", "before", "proposed_at", "answered_at")
"""The fields of a proposal that `changes` adds to those which the customer was shown."""

app = typer.Typer(help="Import the shop's orders, and list them.", no_args_is_help=True)

_IDS_SHOWN = 10
_DETAILS = {"payments", "refunds", "tags", "company", "postcode", "country"}
"""The fields of an order that --json prints only when they are set."""


@app.command("import")
def import_(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="CSV, Excel or JSON.")],
    columns: ColumnMap = None,
    statuses: StatusMap = None,
    default_status: Annotated[
        str | None, typer.Option(metavar="STATUS", help="For new orders that have none.")
    ] = None,
    dates: DateOrder = None,
    decimal: DecimalMark = None,
    currency: Annotated[
        str | None, typer.Option(metavar="CODE", help="For files with no currency column.")
    ] = None,
    encoding: Encoding = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Take the files' word even if they look older.")
    ] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only check the files.")] = False,
    as_json: Json = False,
) -> None:
    """Add or update orders from exports. If any row is refused, nothing is imported."""
    from regulars.shop.importing.options import Options
    from regulars.shop.importing.orders.importer import import_orders
    from regulars.shop.settings import ShopSettings
    from regulars.storage.home import Home

    settings = ShopSettings.load()
    options = Options(
        columns=pairs("--map", "FIELD=COLUMN", columns),
        statuses=pairs("--status", "WORD=STATUS", statuses),
        default_status=default_status,
        dates=dates,
        decimal=decimal,
        currency=currency,
        encoding=encoding,
        zone=settings.time_zone,
        dry_run=dry_run,
        shop_currency=settings.currency,
        overwrite=overwrite,
    )
    with closing(Home(settings)) as home, progress_bar() as progress:
        summary = import_orders(home, files, options, progress)
    if as_json:
        print_json(asdict(summary))
    else:
        out.print(printable("\n".join(_summary_lines(summary))), soft_wrap=True)


@app.command("list")
def list_orders(customer: Customer = None, as_json: Json = False) -> None:
    """List the orders in the home: a customer's, or all."""
    from regulars.shop.demo import refresh_demo
    from regulars.shop.orders.sql_shop import SqlShop
    from regulars.shop.settings import ShopSettings
    from regulars.storage.home import Home
    from regulars.storage.ids import validate_id

    settings = ShopSettings.load()
    with closing(Home(settings)) as home:
        refresh_demo(home)
        shop = SqlShop(home)
        orders = (
            shop.where()
            if customer is None
            else shop.list_orders(validate_id(customer, "--customer"))
        )
    orders.sort(key=lambda order: order.id)
    if as_json:
        print_json([_as_json(order) for order in orders])
    else:
        headers = ["id", "customer", "date", "status", "total", "items", "tracking"]
        rows = (_as_row(order, settings.time_zone) for order in orders)
        print_table(headers, rows, "There are no orders.")


def _summary_lines(summary: "Summary") -> Iterator[str]:
    """Yield the lines that report an import."""
    for source in summary.sources:
        column = source.customer_column
        customers = f"customer id from {column}" if column else "no customer id column"
        yield f"{source.name}: {source.layout}, {_counted(source.orders)}, {customers}."
    yield (
        f"{'Would import' if summary.dry_run else 'Imported'} {_counted(summary.orders)}:"
        f" {summary.added} new, {summary.updated} updated, {summary.unchanged} unchanged"
        f" ({', '.join(f'{count} {status}' for status, count in summary.statuses.items())})."
    )
    if summary.customers:
        yield f"Customers' accounts: {summary.customers:,}."
    yield from summary.notes
    if summary.no_customer:
        yield (
            f"No customer id on {_listed(summary.no_customer)}. Their buyers must give the order's"
            " email or the end of its phone number; --map customer_id=COLUMN sets an id."
        )
    if summary.unidentifiable:
        yield (
            f"No way to identify the buyer of {_listed(summary.unidentifiable)}: there is no"
            " customer id, email or phone number."
        )
    if summary.dry_run:
        yield "This was a dry run: nothing was changed."
    elif summary.retires_demo:
        yield "The demo shop is retired."


def _counted(count: int) -> str:
    return f"{count:,} order{'' if count == 1 else 's'}"


def _listed(ids: Sequence[str]) -> str:
    """Count the orders and list the first few ids, as in "2 orders (A1, A2)"."""
    rest = ", …; --json lists all" if len(ids) > _IDS_SHOWN else ""
    return f"{_counted(len(ids))} ({', '.join(ids[:_IDS_SHOWN])}{rest})"


def _as_json(order: "Order") -> dict[str, Any]:
    return {
        "id": order.id,
        "customer_id": order.customer_id,
        "status": order.status,
        "total": None if order.total is None else str(order.total),
        "currency": order.currency,
        "items": [
            {"name": item.name, "quantity": item.quantity}
            | item.model_dump(mode="json", exclude_defaults=True)
            for item in order.items
        ],
        "tracking": [parcel.number for parcel in order.shipments],
    } | order.model_dump(mode="json", include=_DETAILS, exclude_defaults=True)


def _as_row(order: "Order", zone: tzinfo | None) -> Sequence[object]:
    return (
        order.id,
        order.customer_id or "",
        f"{order.placed_at.astimezone(zone):%Y-%m-%d %H:%M}" if order.placed_at else "",
        order.status,
        "" if order.total is None else f"{order.total} {order.currency or ''}",
        ", ".join(f"{item.name} ×{item.quantity}" for item in order.items),
        ", ".join(parcel.number for parcel in order.shipments),
    )


@app.command()
def changes(
    order: Annotated[str | None, typer.Argument(help="Only this order's.")] = None,
    as_json: Json = False,
) -> None:
    """The audit record: each change that was proposed, and what came of it."""
    from regulars.shop.tickets.ticket import ticket_id

    with open_container() as container:
        proposals = container.changes.audit(order)
    rows = [
        proposal.shown
        | {
            "customer_id": proposal.owner,
            "ticket_id": proposal.ticket and ticket_id(proposal.ticket),
        }
        | {name: getattr(proposal, name) for name in _AUDITED}
        for proposal in proposals
    ]
    if as_json:
        print_json(rows)
    else:
        shown = ("proposed_at", "order_id", "kind", "customer_id", "state", "ticket_id")
        table = ([row[name] or "" for name in shown] for row in rows)
        print_table(["date", "order", "change", "customer", "state", "ticket"], table, "None yet.")
