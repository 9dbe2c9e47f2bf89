"""Files in, orders saved: all of them or none."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from sqlalchemy import select
from sqlalchemy.exc import DatabaseError

from regulars.memory.language.decoding import Decoder
from regulars.memory.language.words import storable
from regulars.storage.database.tables import orders
from regulars.storage.errors import InputError, StorageError, one_line
from regulars.storage.home import Home
from regulars.tools.catalog.sql_catalog import DEMO
from regulars.tools.demo import retire_demo, serves_demo
from regulars.tools.files.reading import checked_file
from regulars.tools.importing.cells import CellError
from regulars.tools.importing.drafts import Draft, Drafter
from regulars.tools.importing.layouts import HOME_MADE, checked_fields
from regulars.tools.importing.merging import Known, Report, merged
from regulars.tools.importing.options import Options
from regulars.tools.importing.tables import Table, read_tables
from regulars.tools.orders.shop import Order, loose
from regulars.tools.orders.sql_shop import read_orders, save_orders

Progress = Callable[[str, int, int], None]
"""Called with the step under way, how much of it is done, and how much there is."""

_ORIGIN = "import:"
_BATCH = 2000
_T = TypeVar("_T")


@dataclass(frozen=True)
class Source:
    name: str
    layout: str
    customer_column: str | None
    orders: int


@dataclass(frozen=True)
class Summary:
    """What an import did, or would do.

    `no_customer` lists the orders with no customer id, which only a guest's check can reach.
    `unidentifiable` lists those of them that have no email or phone digits either.
    """

    sources: list[Source]
    orders: int
    added: int
    updated: int
    unchanged: int
    statuses: dict[str, int]
    no_customer: list[str]
    unidentifiable: list[str]
    notes: list[str]
    retires_demo: bool
    dry_run: bool


class _Read(NamedTuple):
    table: Table
    drafts: list[Draft]
    report: Report


def import_orders(
    home: Home,
    files: Sequence[Path],
    options: Options | None = None,
    progress: Progress = lambda step, done, total: None,
) -> Summary:
    """Add or update the orders in `files`.

    A later file overrules an earlier one. After an `InputError`, nothing has changed.
    """
    options = options or Options()
    reads, notes = _read(files, options, home.clock(), progress)
    with home.locks.hold("order-import"):
        before = _stored(home, {loose(draft.id) for read in reads for draft in read.drafts})
        after = _merge(before, reads, progress)
        summary = _summary(reads, before, after, notes, serves_demo(home), options)
        del reads
        if not options.dry_run:
            _save(
                home, [new for number, new in after.items() if before.get(number) != new], progress
            )
    return summary


def _read(
    files: Sequence[Path], options: Options, now: datetime, progress: Progress
) -> tuple[list[_Read], list[str]]:
    if not files:
        raise InputError("Name at least one file to import.")
    mapped = checked_fields(options.columns)
    found: list[tuple[Table, datetime]] = []
    notes: list[str] = []
    decoder = Decoder(options.encoding, notes.append)
    for path in [checked_file(path) for path in files]:
        saved = datetime.fromtimestamp(min(path.stat().st_mtime, now.timestamp()), UTC)
        tables, others = read_tables(
            path, mapped, decoder, partial(progress, f"Reading {path.name}")
        )
        found += [(table, saved) for table in tables]
        notes += [f"{name}: left out, since it has no header of orders." for name in others]
    for name, header in mapped.items():
        if not any(name in table.columns.mapped for table, _ in found):
            names = ", ".join(path.name for path in files)
            raise InputError(f"{names}: there is no column {header!r}, which --map {name} names.")
    reads = []
    for table, saved in found:
        drafter = Drafter(table, options)
        drafts = drafter.drafts(partial(progress, f"Checking {table.name}"))
        table.lines.clear()
        notes += [f"{table.name}: {note}" for note in drafter.notes]
        reads.append(_Read(table, drafts, _report(table, drafts, saved, options)))
    return reads, notes


def _report(table: Table, drafts: Sequence[Draft], saved: datetime, options: Options) -> Report:
    columns = table.columns
    delivery = columns.layout.reports_delivery
    if delivery is None:
        delivery = any(draft.status == "delivered" or draft.delivered_at for draft in drafts)
    counted = "quantity" in columns.fields or columns.layout is not HOME_MADE
    return Report(columns.layout, saved, delivery, counted, options.default_status)


def _stored(home: Home, numbers: Iterable[str]) -> dict[str, Known]:
    found = {}
    with home.database.connect() as connection:
        for batch in _batches(sorted(numbers)):
            these = (orders.c.number.in_(batch), orders.c.origin != DEMO)
            rows = connection.execute(select(orders.c.id, orders.c.origin).where(*these))
            platforms = {row.id: row.origin.removeprefix(_ORIGIN) for row in rows}
            for order in read_orders(connection, *these) if platforms else ():
                found[order.id] = Known(order, platforms[order.id])
    return found


def _merge(
    before: dict[str, Known], reads: Sequence[_Read], progress: Progress
) -> dict[str, Known]:
    known, after = dict(before), {}
    alike = {loose(number): number for number in before}
    # What only adds to an order waits for the file that brings the order.
    pending = [(draft, read) for read in reads for draft in read.drafts]
    pending.sort(key=lambda pair: pair[0].status is None)
    for done, (draft, read) in enumerate(pending):
        if not done % 1000:
            progress("Matching", done, len(pending))
        old = known.get(draft.id) or known.get(alike.get(loose(draft.id), ""))
        # 1001 in a sheet means Shopify's #1001, but in another platform's export it does not.
        platforms = {old.platform, read.report.layout.platform} if old else set()
        if old and old.order.id != draft.id and len(platforms - {HOME_MADE.platform}) > 1:
            old = None
        try:
            new = merged(old, draft, read.report)
        except CellError as error:
            raise InputError(f"{read.table.place(draft.row)}: {error}") from None
        known[new.order.id] = after[new.order.id] = new
        alike.setdefault(loose(draft.id), new.order.id)
    return after


def _summary(
    reads: Sequence[_Read],
    before: dict[str, Known],
    after: dict[str, Known],
    notes: list[str],
    retires_demo: bool,
    options: Options,
) -> Summary:
    pairs = [(before[number].order, new.order) for number, new in after.items() if number in before]
    unchanged = sum(old.model_copy(update={"as_of": new.as_of}) == new for old, new in pairs)
    if older := sum(_goes_back(old, new) for old, new in pairs):
        notes = [*notes, f"Statuses taken from a file older than the one before it: {older}."]
    phones = {(o.customer_id, o.phone[-4:]) for o, _ in after.values() if o.customer_id and o.phone}
    if shared := sorted(n for n, count in Counter(n for n, _ in phones).items() if count > 1):
        named = f"{len(shared)}, such as {shared[0]}"
        notes = [*notes, f"Customer ids with several phones, which may be several people: {named}."]
    nameless = [order for order, _ in after.values() if not order.customer_id]
    return Summary(
        sources=[
            Source(
                storable(table.name),
                report.layout.name,
                table.columns.name("customer_id"),
                len(drafts),
            )
            for table, drafts, report in reads
        ],
        orders=len(after),
        added=len(after) - len(pairs),
        updated=len(pairs) - unchanged,
        unchanged=unchanged,
        statuses=dict(Counter(order.status for order, _ in after.values())),
        no_customer=[order.id for order in nameless],
        unidentifiable=[order.id for order in nameless if not order.email and not order.phone],
        notes=[storable(note) for note in notes],
        retires_demo=retires_demo,
        dry_run=options.dry_run,
    )


def _goes_back(old: Order, new: Order) -> bool:
    return bool(old.status != new.status and old.as_of and new.as_of and new.as_of < old.as_of)


def _save(home: Home, changed: Sequence[Known], progress: Progress) -> None:
    by_platform = defaultdict(list)
    for order, platform in changed:
        by_platform[platform].append(order)
    done = 0
    try:
        with home.database.begin() as connection:
            retire_demo(connection)
            for platform, saved in by_platform.items():
                for batch in _batches(saved):
                    save_orders(connection, batch, _ORIGIN + platform)
                    done += len(batch)
                    progress("Saving", done, len(changed))
    except DatabaseError as error:
        raise StorageError(f"No order was saved ({one_line(error.orig or error)}).") from error


def _batches(values: Sequence[_T]) -> Iterator[Sequence[_T]]:
    return (values[start : start + _BATCH] for start in range(0, len(values), _BATCH))
