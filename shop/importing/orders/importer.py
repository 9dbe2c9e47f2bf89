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

from regulars.shop.catalog.sql_catalog import DEMO
from regulars.shop.demo import retire_demo, serves_demo
from regulars.shop.importing.cells import CellError
from regulars.shop.importing.files.reading import checked_file
from regulars.shop.importing.options import Options
from regulars.shop.importing.orders import older_files
from regulars.shop.importing.orders.accounts import accounts_of, merged_account
from regulars.shop.importing.orders.layouts import HOME_MADE, checked_fields
from regulars.shop.importing.orders.merging import KnownOrder, TableInfo, merged, with_returns
from regulars.shop.importing.orders.partial_orders import PartialOrder, PartialOrderReader
from regulars.shop.importing.orders.tables import Table, read_tables
from regulars.shop.orders.amendments import Amendments
from regulars.shop.orders.former_values import with_former_values
from regulars.shop.orders.shop import Customer, Order, normalize_order_id
from regulars.shop.orders.sql_shop import read_customers, read_orders, save_customers, save_orders
from regulars.storage.database.tables import customers, orders
from regulars.storage.errors import InputError, StorageError, one_line
from regulars.storage.home import Home
from regulars.text.decoding import Decoder
from regulars.text.words import storable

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
    `unidentifiable` lists those of them that have no email or phone digits either. `customers`
    counts the accounts that the files describe. `as_of` is when the newest file was saved.
    """

    sources: list[Source]
    orders: int
    added: int
    updated: int
    unchanged: int
    customers: int
    statuses: dict[str, int]
    no_customer: list[str]
    unidentifiable: list[str]
    notes: list[str]
    retires_demo: bool
    dry_run: bool
    as_of: datetime | None = None


class _Read(NamedTuple):
    table: Table
    drafts: list[PartialOrder]
    report: TableInfo


class _Account(NamedTuple):
    customer: Customer
    platform: str


def _silent(step: str, done: int, total: int) -> None:
    pass


def import_orders(
    home: Home,
    files: Sequence[Path],
    options: Options | None = None,
    progress: Progress = _silent,
) -> Summary:
    """Add or update the orders in `files`.

    A later file overrules an earlier one, unless it is older. After an `InputError`, nothing has
    changed.
    """
    options = options or Options()
    reads, notes = _read(files, options, home.clock(), progress)
    with home.locks.hold("order-import"):
        before = _stored(
            home, {normalize_order_id(draft.id) for read in reads for draft in read.drafts}
        )
        with home.database.connect() as connection:
            amended = Amendments.read(connection)
        after = _merge(before, reads, amended, options, notes, progress)
        described = list(_accounts(reads))
        known = _stored_accounts(home, {account.id for account, _ in described})
        accounts = _merge_accounts(known, described)
        for number, (order, platform) in after.items():
            after[number] = KnownOrder(amended.over(order), platform)
        accounts = [_Account(amended.over(account), platform) for account, platform in accounts]
        notes += _overruled(amended, before, after)
        summary = _summary(reads, before, after, len(accounts), notes, serves_demo(home), options)
        del reads
        if not options.dry_run:
            changed = [new for number, new in after.items() if before.get(number) != new]
            _save(home, changed, accounts, progress)
    return summary


def read_exports(
    files: Sequence[Path], options: Options | None = None
) -> tuple[list[Order], list[Customer]]:
    """The orders and accounts that a first import of `files` would save."""
    options = options or Options()
    reads, notes = _read(files, options, datetime.now(UTC), _silent)
    found = _merge({}, reads, Amendments(), options, notes, _silent)
    accounts = _merge_accounts({}, list(_accounts(reads)))
    return [order for order, _ in found.values()], [account for account, _ in accounts]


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
        drafter = PartialOrderReader(table, options)
        drafts = drafter.drafts(partial(progress, f"Checking {table.name}"))
        table.lines.clear()
        notes += [f"{table.name}: {note}" for note in drafter.notes]
        report = _report(table, drafts, saved, options)
        reads.append(_Read(table, drafts, report))
    _limit_supplements(reads)
    return reads, notes


def _report(
    table: Table, drafts: Sequence[PartialOrder], saved: datetime, options: Options
) -> TableInfo:
    columns = table.columns
    delivery = columns.layout.reports_delivery
    if delivery is None:
        delivery = any(draft.status == "delivered" or draft.delivered_at for draft in drafts)
    if options.undated:
        events = (at for d in drafts for at in (d.placed_at, d.paid.at, d.delivered_at) if at)
        saved = min(saved, max(events, default=saved))
    counted = "quantity" in columns.fields or columns.layout is not HOME_MADE
    return TableInfo(columns.layout, saved, delivery, counted, options.default_status)


def _stored(home: Home, numbers: Iterable[str]) -> dict[str, KnownOrder]:
    found = {}
    with home.database.connect() as connection:
        for batch in _batches(sorted(numbers)):
            these = (orders.c.number.in_(batch), orders.c.origin != DEMO)
            rows = connection.execute(select(orders.c.id, orders.c.origin).where(*these))
            platforms = {row.id: row.origin.removeprefix(_ORIGIN) for row in rows}
            if not platforms:
                continue
            for order in read_orders(connection, *these):
                found[order.id] = KnownOrder(order, platforms[order.id])
    return found


def _limit_supplements(reads: Sequence[_Read]) -> None:
    """Tell each supplement what its orders' goods cost, which only the main report knows."""
    for supplement in (read for read in reads if read.report.layout.supplement):
        platform = supplement.report.layout.platform
        limits = {
            draft.id: draft.for_goods
            for _, drafts, report in reads
            if report.layout.platform == platform and not report.layout.supplement
            for draft in drafts
        }
        for draft in supplement.drafts:
            draft.for_goods = limits.get(draft.id)


def _merge(
    before: dict[str, KnownOrder],
    reads: Sequence[_Read],
    amended: Amendments,
    options: Options,
    notes: list[str],
    progress: Progress,
) -> dict[str, KnownOrder]:
    """The files' orders as they are to be saved. What was kept or assumed is added to `notes`."""
    known = _Orders(before)
    after = {}
    done = 0
    total = sum(len(read.drafts) for read in reads)
    for read, drafts in _in_merge_order(reads):
        pairs = []
        for draft in drafts:
            if not done % 1000:
                progress("Matching", done, total)
            done += 1
            old = known.find(draft, read.report)
            try:
                new = merged(old, draft, read.report)
            except CellError as error:
                raise InputError(f"{read.table.place(draft.row)}: {error}") from None
            known.add(new)
            pairs.append(older_files.Restated(draft, old.order if old else None, new.order))
        checked = older_files.Checked(pairs, read.report, amended, options.overwrite)
        for (draft, old_order, _), order in zip(pairs, checked.orders, strict=True):
            order = with_returns(old_order or order, order, draft.refunded_items)
            if options.overwrite:  # what it corrects was a mistake, and may yet come true
                order = order.model_copy(update={"former_values": ()})
            elif old_order:
                order = with_former_values(old_order, order)
            after[order.id] = known.add(KnownOrder(order, known.platform_of(order.id)))
            draft.customer_id = order.customer_id  # whose account the draft describes
            if order.id in checked.kept:
                draft.account = None
        said = [*checked.notes(), *_assumed_currencies(pairs, options)]
        notes += [f"{read.table.name}: {note}" for note in said]
    return after


def _in_merge_order(reads: Sequence[_Read]) -> list[tuple[_Read, list[PartialOrder]]]:
    """Return each table with its orders that have a status, then each with those that have none.

    An order with no status only adds to an existing one, which a later file may bring.
    """
    groups = []
    for has_status in (True, False):
        for read in reads:
            drafts = [draft for draft in read.drafts if (draft.status is not None) == has_status]
            groups.append((read, drafts))
    return groups


class _Orders:
    """The orders known so far, found as a file may write their numbers."""

    def __init__(self, stored: dict[str, KnownOrder]) -> None:
        self._by_id = dict(stored)
        self._alike = {normalize_order_id(number): number for number in stored}

    def find(self, draft: PartialOrder, report: TableInfo) -> KnownOrder | None:
        old = self._by_id.get(draft.id) or self._by_id.get(
            self._alike.get(normalize_order_id(draft.id), "")
        )
        # 1001 in a sheet means Shopify's #1001, but in another platform's export it does not.
        platforms = {old.platform, report.layout.platform} if old else set()
        is_another = old and old.order.id != draft.id and len(platforms - {HOME_MADE.platform}) > 1
        return None if is_another else old

    def add(self, known: KnownOrder) -> KnownOrder:
        self._by_id[known.order.id] = known
        self._alike.setdefault(normalize_order_id(known.order.id), known.order.id)
        return known

    def platform_of(self, order_id: str) -> str:
        return self._by_id[order_id].platform


def _assumed_currencies(pairs: Sequence[older_files.Restated], options: Options) -> list[str]:
    assumed = {
        (draft.sign, new.currency)
        for draft, old, new in pairs
        if draft.sign is not None and new.currency and not (old and old.currency == new.currency)
    }
    return [
        f"amounts {f'in {sign}' if sign else 'with no currency'} were taken to be {currency};"
        " see REGULARS_CURRENCY and --currency."
        for sign, currency in sorted(assumed)
        if not options.currency
    ]


def _accounts(reads: Sequence[_Read]) -> Iterator[_Account]:
    """The accounts that merged tables describe. What a table's newest order says comes last."""
    for table, drafts, report in reads:
        found = [] if report.layout is HOME_MADE else accounts_of(table.users)
        described = [draft for draft in drafts if draft.account]
        for draft in sorted(described, key=lambda draft: draft.placed_at or report.as_of):
            if draft.customer_id and draft.account:
                found.append(draft.account.model_copy(update={"id": draft.customer_id}))
        for account in found:
            copy = account.model_copy(update={"as_of": report.as_of})
            yield _Account(copy, report.layout.platform)


def _stored_accounts(home: Home, ids: Iterable[str]) -> dict[str, Customer]:
    found = {}
    with home.database.connect() as connection:
        for batch in _batches(sorted(ids)):
            these = (customers.c.id.in_(batch), customers.c.origin != DEMO)
            imported = connection.scalars(select(customers.c.id).where(*these)).all()
            for account in read_customers(connection, imported):
                found[account.id] = account
    return found


def _merge_accounts(before: dict[str, Customer], described: Sequence[_Account]) -> list[_Account]:
    known = dict(before)
    after = {}
    for account, platform in described:
        known[account.id] = merged_account(known.get(account.id), account)
        after[account.id] = _Account(known[account.id], platform)
    return list(after.values())


def _summary(
    reads: Sequence[_Read],
    before: dict[str, KnownOrder],
    after: dict[str, KnownOrder],
    accounts: int,
    notes: list[str],
    retires_demo: bool,
    options: Options,
) -> Summary:
    pairs = [(before[number].order, new.order) for number, new in after.items() if number in before]
    unchanged = sum(old.model_copy(update={"as_of": new.as_of}) == new for old, new in pairs)
    phones = {
        (order.customer_id, order.phone[-4:])
        for order, _ in after.values()
        if order.customer_id and order.phone
    }
    phone_counts = Counter(customer_id for customer_id, _ in phones)
    shared = sorted(customer_id for customer_id, count in phone_counts.items() if count > 1)
    if shared:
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
        customers=accounts,
        statuses=dict(Counter(order.status for order, _ in after.values())),
        no_customer=[order.id for order in nameless],
        unidentifiable=[order.id for order in nameless if not order.email and not order.phone],
        notes=[storable(note) for note in notes],
        retires_demo=retires_demo,
        dry_run=options.dry_run,
        as_of=max((read.report.as_of for read in reads), default=None),
    )


def _overruled(
    amended: Amendments, before: dict[str, KnownOrder], after: dict[str, KnownOrder]
) -> list[str]:
    both = sorted(before.keys() & after.keys())
    undone = [n for n in both if amended.are_undone_in(before[n].order, after[n].order)]
    note = f"Orders that staff marked done, but this file has otherwise: {', '.join(undone[:10])}."
    return [note] if undone else []


def _save(
    home: Home,
    changed: Sequence[KnownOrder],
    accounts: Sequence[_Account],
    progress: Progress,
) -> None:
    done = 0
    try:
        with home.database.begin() as connection:
            retire_demo(connection)
            for origin, people in _batches_by_origin(accounts):
                save_customers(connection, people, origin)
            for origin, batch in _batches_by_origin(changed):
                save_orders(connection, batch, origin)
                done += len(batch)
                progress("Saving", done, len(changed))
    except DatabaseError as error:
        raise StorageError(f"No order was saved ({one_line(error.orig or error)}).") from error


def _batches_by_origin(pairs: Iterable[tuple[_T, str]]) -> Iterator[tuple[str, Sequence[_T]]]:
    by_platform = defaultdict(list)
    for value, platform in pairs:
        by_platform[platform].append(value)
    for platform, values in by_platform.items():
        for batch in _batches(values):
            yield _ORIGIN + platform, batch


def _batches(values: Sequence[_T]) -> Iterator[Sequence[_T]]:
    return (values[start : start + _BATCH] for start in range(0, len(values), _BATCH))
