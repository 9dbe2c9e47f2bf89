"""The order import: it reads files, merges them with the stored orders, and saves all or none."""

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
from regulars.shop.importing.files.places import error_at
from regulars.shop.importing.files.reading import checked_file
from regulars.shop.importing.options import Options
from regulars.shop.importing.orders import older_files
from regulars.shop.importing.orders.accounts import accounts_of, merged_account
from regulars.shop.importing.orders.layouts import HOME_MADE, validate_column_map
from regulars.shop.importing.orders.merging import KnownOrder, TableInfo, merge_order, with_returns
from regulars.shop.importing.orders.partial_orders import PartialOrder, PartialOrderReader
from regulars.shop.importing.orders.tables import OrderTable, read_tables
from regulars.shop.orders.amendments import Amendments
from regulars.shop.orders.former_values import with_former_values
from regulars.shop.orders.shop import Customer, Order, normalize_order_id
from regulars.shop.orders.sql_shop import read_customers, read_orders, save_customers, save_orders
from regulars.storage.database.tables import customers, orders
from regulars.storage.errors import InputError, StorageError, one_line
from regulars.storage.home import Home
from regulars.text.decoding import Decoder
from regulars.text.locales import Message, message_of
from regulars.text.words import storable

Progress = Callable[[str, int, int], None]
"""A callback that is given the current step's name, how much of it is done, and its total."""

_ORIGIN_PREFIX = "import:"
_BATCH_SIZE = 2000
_T = TypeVar("_T")


@dataclass(frozen=True)
class Source:
    """One table that was imported: its name, its layout's name, and how many orders it has."""

    name: str
    layout: str
    customer_column: str | None
    orders: int


@dataclass(frozen=True)
class Summary:
    """What an import did, or would do in a dry run."""

    sources: list[Source]
    orders: int
    added: int
    updated: int
    unchanged: int
    customers: int
    """The number of accounts that the files describe."""
    statuses: dict[str, int]
    """The number of orders with each status."""
    no_customer: list[str]
    """The orders with no customer id, which can be reached only by verifying as a guest."""
    unidentifiable: list[str]
    """Those of `no_customer` that have no email or phone digits either."""
    notes: list[str]
    retires_demo: bool
    """Whether the import replaces the demo shop's data."""
    dry_run: bool
    as_of: datetime | None = None
    """When the newest file was saved."""


class _ParsedTable(NamedTuple):
    """One table of a file, with the orders that were read from it."""

    table: OrderTable
    partial_orders: list[PartialOrder]
    table_info: TableInfo


class _Account(NamedTuple):
    customer: Customer
    platform: str


def _no_progress(step: str, done: int, total: int) -> None:
    pass


def import_orders(
    home: Home,
    files: Sequence[Path],
    options: Options | None = None,
    progress: Progress = _no_progress,
) -> Summary:
    """Add or update the orders in `files`.

    A file later in the list overrides an earlier one, unless its data is older. After an
    `InputError`, nothing has changed.
    """
    options = options or Options()
    parsed_tables, notes = _read_files(files, options, home.clock(), progress)
    with home.locks.hold("order-import"):
        before = _stored_orders(
            home,
            {
                normalize_order_id(incoming.id)
                for parsed in parsed_tables
                for incoming in parsed.partial_orders
            },
        )
        with home.database.connect() as connection:
            amendments = Amendments.read(connection)
        after = _merge(before, parsed_tables, amendments, options, notes, progress)
        described = list(_accounts(parsed_tables))
        known = _stored_accounts(home, {account.id for account, _ in described})
        accounts = _merge_accounts(known, described)
        for number, (order, platform) in after.items():
            after[number] = KnownOrder(amendments.over(order), platform)
        accounts = [_Account(amendments.over(account), platform) for account, platform in accounts]
        notes += _notes_on_undone_amendments(amendments, before, after)
        summary = _summary(
            parsed_tables, before, after, len(accounts), notes, serves_demo(home), options
        )
        del parsed_tables
        if not options.dry_run:
            changed = [new for number, new in after.items() if before.get(number) != new]
            _save(home, changed, accounts, progress)
    return summary


def read_exports(
    files: Sequence[Path], options: Options | None = None
) -> tuple[list[Order], list[Customer]]:
    """Return the orders and accounts that a first import of `files` would save."""
    options = options or Options()
    parsed_tables, notes = _read_files(files, options, datetime.now(UTC), _no_progress)
    merged_orders = _merge({}, parsed_tables, Amendments(), options, notes, _no_progress)
    accounts = _merge_accounts({}, list(_accounts(parsed_tables)))
    return [order for order, _ in merged_orders.values()], [account for account, _ in accounts]


def _read_files(
    files: Sequence[Path], options: Options, now: datetime, progress: Progress
) -> tuple[list[_ParsedTable], list[str]]:
    """Parse every table of the files, and return them with notes for the merchant."""
    if not files:
        raise InputError(Message("error.file.none"))
    mapped = validate_column_map(options.columns)
    dated_tables: list[tuple[OrderTable, datetime]] = []
    notes: list[str] = []
    decoder = Decoder(options.encoding, notes.append)
    for path in [checked_file(path) for path in files]:
        saved_at = datetime.fromtimestamp(min(path.stat().st_mtime, now.timestamp()), UTC)
        tables, skipped_sheets = read_tables(
            path, mapped, decoder, partial(progress, f"Reading {path.name}")
        )
        dated_tables += [(table, saved_at) for table in tables]
        notes += [Message("error.note.no_order_header", sheet=name) for name in skipped_sheets]
    for name, header in mapped.items():
        if not any(name in table.columns.mapped for table, _ in dated_tables):
            names = ", ".join(path.name for path in files)
            raise InputError(
                Message("error.option.no_such_column", files=names, header=repr(header), field=name)
            )
    parsed_tables = []
    for table, saved_at in dated_tables:
        reader = PartialOrderReader(table, options)
        partial_orders = reader.partial_orders(partial(progress, f"Checking {table.name}"))
        table.lines.clear()
        notes += [Message("error.at", place=table.name, cause=note) for note in reader.notes]
        table_info = _table_info(table, partial_orders, saved_at, options)
        parsed_tables.append(_ParsedTable(table, partial_orders, table_info))
    _limit_supplements(parsed_tables)
    return parsed_tables, notes


def _table_info(
    table: OrderTable, partial_orders: Sequence[PartialOrder], saved_at: datetime, options: Options
) -> TableInfo:
    columns = table.columns
    reports_delivery = columns.layout.reports_delivery
    if reports_delivery is None:
        reports_delivery = any(
            incoming.status == "delivered" or incoming.delivered_at for incoming in partial_orders
        )
    if options.undated:
        events = (
            at
            for order in partial_orders
            for at in (order.placed_at, order.paid.at, order.delivered_at)
            if at
        )
        saved_at = min(saved_at, max(events, default=saved_at))
    has_quantities = "quantity" in columns.fields or columns.layout is not HOME_MADE
    return TableInfo(
        columns.layout, saved_at, reports_delivery, has_quantities, options.default_status
    )


def _stored_orders(home: Home, numbers: Iterable[str]) -> dict[str, KnownOrder]:
    """Return the stored orders with these normalized numbers, by id, except the demo's."""
    stored = {}
    with home.database.connect() as connection:
        for batch in _batches(sorted(numbers)):
            conditions = (orders.c.number.in_(batch), orders.c.origin != DEMO)
            rows = connection.execute(select(orders.c.id, orders.c.origin).where(*conditions))
            platforms = {row.id: row.origin.removeprefix(_ORIGIN_PREFIX) for row in rows}
            if not platforms:
                continue
            for order in read_orders(connection, *conditions):
                stored[order.id] = KnownOrder(order, platforms[order.id])
    return stored


def _limit_supplements(parsed_tables: Sequence[_ParsedTable]) -> None:
    """Copy each order's `max_goods_cost` from a platform's main export to its supplements.

    A supplement is a second export, such as a list of items, that does not know that amount.
    """
    for supplement in (parsed for parsed in parsed_tables if parsed.table_info.layout.supplement):
        platform = supplement.table_info.layout.platform
        limits = {
            incoming.id: incoming.max_goods_cost
            for _, partial_orders, table_info in parsed_tables
            if table_info.layout.platform == platform and not table_info.layout.supplement
            for incoming in partial_orders
        }
        for incoming in supplement.partial_orders:
            incoming.max_goods_cost = limits.get(incoming.id)


def _merge(
    before: dict[str, KnownOrder],
    parsed_tables: Sequence[_ParsedTable],
    amendments: Amendments,
    options: Options,
    notes: list[str],
    progress: Progress,
) -> dict[str, KnownOrder]:
    """Return the files' orders as they are to be saved.

    What was kept or assumed goes in `notes`.
    """
    known = _OrderIndex(before)
    after = {}
    done = 0
    total = sum(len(parsed.partial_orders) for parsed in parsed_tables)
    for parsed, partial_orders in _in_merge_order(parsed_tables):
        updates = []
        for incoming in partial_orders:
            if not done % 1000:
                progress("Matching", done, total)
            done += 1
            old = known.find(incoming, parsed.table_info)
            try:
                new = merge_order(old, incoming, parsed.table_info)
            except CellError as error:
                raise error_at(parsed.table.location(incoming.row), message_of(error)) from None
            known.add(new)
            updates.append(older_files.OrderUpdate(incoming, old.order if old else None, new.order))
        checked = older_files.StalenessCheck(
            updates, parsed.table_info, amendments, options.overwrite
        )
        for (incoming, old_order, _), order in zip(updates, checked.orders, strict=True):
            order = with_returns(old_order or order, order, incoming.refunded_items)
            if options.overwrite:
                # The old values were mistakes, so a later file that has them is not out of date.
                order = order.model_copy(update={"former_values": ()})
            elif old_order:
                order = with_former_values(old_order, order)
            after[order.id] = known.add(KnownOrder(order, known.platform_of(order.id)))
            incoming.customer_id = order.customer_id  # `_accounts` reads these two
            if order.id in checked.kept:
                incoming.account = None
        table_notes = [*checked.notes(), *_notes_on_assumed_currencies(updates, options)]
        notes += [Message("error.at", place=parsed.table.name, cause=note) for note in table_notes]
    return after


def _in_merge_order(
    parsed_tables: Sequence[_ParsedTable],
) -> list[tuple[_ParsedTable, list[PartialOrder]]]:
    """Return each table with its orders that have a status, then each with those that have none.

    An order with no status only adds to an existing one, which a later file may bring.
    """
    groups = []
    for has_status in (True, False):
        for parsed in parsed_tables:
            partial_orders = [
                incoming
                for incoming in parsed.partial_orders
                if (incoming.status is not None) == has_status
            ]
            groups.append((parsed, partial_orders))
    return groups


class _OrderIndex:
    """The orders known so far, looked up by exact id or else by normalized number."""

    def __init__(self, stored: dict[str, KnownOrder]) -> None:
        self._by_id = dict(stored)
        self._id_by_normalized = {normalize_order_id(number): number for number in stored}

    def find(self, incoming: PartialOrder, table_info: TableInfo) -> KnownOrder | None:
        similar_id = self._id_by_normalized.get(normalize_order_id(incoming.id), "")
        old = self._by_id.get(incoming.id) or self._by_id.get(similar_id)
        # 1001 in a sheet means Shopify's #1001, but in another platform's export it does not.
        platforms = {old.platform, table_info.layout.platform} if old else set()
        is_another = (
            old and old.order.id != incoming.id and len(platforms - {HOME_MADE.platform}) > 1
        )
        return None if is_another else old

    def add(self, known: KnownOrder) -> KnownOrder:
        self._by_id[known.order.id] = known
        self._id_by_normalized.setdefault(normalize_order_id(known.order.id), known.order.id)
        return known

    def platform_of(self, order_id: str) -> str:
        return self._by_id[order_id].platform


def _notes_on_assumed_currencies(
    pairs: Sequence[older_files.OrderUpdate], options: Options
) -> list[Message]:
    assumed = {
        (incoming.sign, new.currency)
        for incoming, old, new in pairs
        if incoming.sign is not None and new.currency and not (old and old.currency == new.currency)
    }
    return [
        Message("error.note.sign_assumed", sign=sign, currency=currency)
        if sign
        else Message("error.note.currency_assumed", currency=currency)
        for sign, currency in sorted(assumed)
        if not options.currency
    ]


def _accounts(parsed_tables: Sequence[_ParsedTable]) -> Iterator[_Account]:
    """Yield the accounts that the tables describe, with each table's newest order last.

    Call it after `_merge`, which settles whose account each order describes.
    """
    for table, partial_orders, table_info in parsed_tables:
        accounts = [] if table_info.layout is HOME_MADE else accounts_of(table.users)
        described = [incoming for incoming in partial_orders if incoming.account]
        described.sort(key=lambda incoming: incoming.placed_at or table_info.as_of)
        for incoming in described:
            if incoming.customer_id and incoming.account:
                accounts.append(incoming.account.model_copy(update={"id": incoming.customer_id}))
        for account in accounts:
            copy = account.model_copy(update={"as_of": table_info.as_of})
            yield _Account(copy, table_info.layout.platform)


def _stored_accounts(home: Home, ids: Iterable[str]) -> dict[str, Customer]:
    stored = {}
    with home.database.connect() as connection:
        for batch in _batches(sorted(ids)):
            conditions = (customers.c.id.in_(batch), customers.c.origin != DEMO)
            imported = connection.scalars(select(customers.c.id).where(*conditions)).all()
            for account in read_customers(connection, imported):
                stored[account.id] = account
    return stored


def _merge_accounts(before: dict[str, Customer], described: Sequence[_Account]) -> list[_Account]:
    known = dict(before)
    after = {}
    for account, platform in described:
        known[account.id] = merged_account(known.get(account.id), account)
        after[account.id] = _Account(known[account.id], platform)
    return list(after.values())


def _summary(
    parsed_tables: Sequence[_ParsedTable],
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
        notes = [*notes, Message("error.note.several_phones", ids=len(shared), example=shared[0])]
    without_customer = [order for order, _ in after.values() if not order.customer_id]
    return Summary(
        sources=[
            Source(
                storable(table.name),
                table_info.layout.name,
                table.columns.name("customer_id"),
                len(partial_orders),
            )
            for table, partial_orders, table_info in parsed_tables
        ],
        orders=len(after),
        added=len(after) - len(pairs),
        updated=len(pairs) - unchanged,
        unchanged=unchanged,
        customers=accounts,
        statuses=dict(Counter(order.status for order, _ in after.values())),
        no_customer=[order.id for order in without_customer],
        unidentifiable=[
            order.id for order in without_customer if not order.email and not order.phone
        ],
        notes=[*map(_storable_note, notes)],
        retires_demo=retires_demo,
        dry_run=options.dry_run,
        as_of=max((parsed.table_info.as_of for parsed in parsed_tables), default=None),
    )


def _storable_note(note: str) -> str:
    """Replace what cannot be printed in a file's name. Any other note stays a `Message`."""
    cleaned = storable(note)
    return note if cleaned == note else cleaned


def _notes_on_undone_amendments(
    amendments: Amendments, before: dict[str, KnownOrder], after: dict[str, KnownOrder]
) -> list[Message]:
    """Return a note of the orders in which the files undo a change that staff marked done."""
    both = sorted(before.keys() & after.keys())
    undone = [n for n in both if amendments.are_undone_in(before[n].order, after[n].order)]
    note = Message("error.note.undone", orders=", ".join(undone[:10]))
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
    """Group (value, platform) pairs by platform, and yield them as (origin, batch)."""
    by_platform = defaultdict(list)
    for value, platform in pairs:
        by_platform[platform].append(value)
    for platform, values in by_platform.items():
        for batch in _batches(values):
            yield _ORIGIN_PREFIX + platform, batch


def _batches(values: Sequence[_T]) -> Iterator[Sequence[_T]]:
    return (values[start : start + _BATCH_SIZE] for start in range(0, len(values), _BATCH_SIZE))
