"""Grouping a table's rows by order number, and parsing each group into a `PartialOrder`."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from decimal import Decimal
from functools import partial
from zoneinfo import ZoneInfo

from regulars.shop.catalog.currencies import SHARED_SIGNS
from regulars.shop.importing import cells
from regulars.shop.importing.amounts import (
    AmountReader,
    currency_in_header,
    currency_named,
    shared_sign,
)
from regulars.shop.importing.cells import CellError, quoted
from regulars.shop.importing.dates import DateReader
from regulars.shop.importing.files.places import error_at
from regulars.shop.importing.options import Options
from regulars.shop.importing.orders.accounts import account_in
from regulars.shop.importing.orders.detail_cells import DetailReader, RawDetails
from regulars.shop.importing.orders.item_details import ItemReader
from regulars.shop.importing.orders.layouts import HOME_MADE, normalize_key
from regulars.shop.importing.orders.list_cells import (
    items_in,
    shipments_in,
    tags_in,
    titles_in,
    whole_number,
)
from regulars.shop.importing.orders.payments import PaymentInfo, PaymentReader
from regulars.shop.importing.orders.statuses import StatusReader, overall_status
from regulars.shop.importing.orders.tables import OrderRow, OrderTable
from regulars.shop.orders.shop import Customer, Item, Shipment, Status
from regulars.storage.errors import InputError
from regulars.text.locales import Message, message_of

_ORDER_LEVEL_FIELDS = {"status", "payment", "customer_id", "placed_at", "address"}
"""A row with one of these fields describes an order, and so needs its own order number."""


@dataclass(slots=True)
class PartialOrder:
    """What one table says about one order. None or empty means that the table does not say."""

    id: str
    row: int
    """The number of the order's first row."""
    customer_id: str | None = None
    status: Status | None = None
    placed_at: datetime | None = None
    delivered_at: datetime | None = None
    total: Decimal | None = None
    currency: str | None = None
    sign: str | None = None
    """Set only if `currency` is assumed: the sign that was written, or "" if none was."""
    address: str | None = None
    email: str | None = None
    phone: str | None = None
    items: list[Item] = field(default_factory=list)
    vague_items: bool = False
    """Whether the items came from titles joined in one cell, so that known items are preferred."""
    shipments: list[Shipment] = field(default_factory=list)
    max_goods_cost: Decimal | None = None
    """The most that the items can have cost together."""
    unproven_prices: bool = False
    """Whether the prices may be kept only if they add up to exactly `max_goods_cost`."""
    paid: PaymentInfo = field(default_factory=PaymentInfo)
    tags: tuple[str, ...] = ()
    company: str | None = None
    postcode: str | None = None
    country: str | None = None
    buyer_name: str | None = None
    account: Customer | None = None
    """What the rows say about the customer's account."""
    refunded_items: tuple[Item, ...] = ()
    updated_at: datetime | None = None


class PartialOrderReader:
    """Parses a table's rows into partial orders.

    `notes` collects what the merchant should know about how the table was read.
    """

    def __init__(self, table: OrderTable, options: Options) -> None:
        self._table = table
        self._layout = layout = table.columns.layout
        self._options = options
        self._zone = ZoneInfo(layout.zone) if layout.zone else options.zone
        self._statuses = StatusReader(layout, options.statuses)
        point_is_usual = table.chinese or (layout is not HOME_MADE and table.delimiter == ",")
        self._amounts = AmountReader(
            table.values("total", "line_total", "price"), options.decimal, point_is_usual
        )
        dates = table.values("placed_at", "delivered_at")
        self._date_reader = DateReader(dates, options.dates, layout.dates, table.chinese)
        header = table.columns.name("total") or ""
        self._header_currency = shared_sign(header) or currency_in_header(header)
        self._details = DetailReader(table.row_name, self._amounts, self._date_reader)
        self._items = ItemReader(table, self._details)
        self._payments = PaymentReader(table.columns, self._details, self._statuses, self._zone)
        self.notes: list[Message] = []

    def partial_orders(self, progress: Callable[[int, int], None]) -> list[PartialOrder]:
        """Parse every order of the table. Raises `InputError`, naming the row, at a bad cell."""
        orders = self._rows_by_order()
        if number := cells.find_rounded_by_excel(orders):
            raise InputError(
                Message(
                    "error.orders.rounded_number",
                    place=self._table.location(orders[number][0].number),
                    order=number,
                    advice=cells.KEEP_AS_TEXT,
                )
            )
        in_parts = self._in_parts(list(orders.values()))
        parsed_orders: list[PartialOrder] = []
        for number, lines in orders.items():
            if not len(parsed_orders) % 1000:
                progress(len(parsed_orders), len(orders))
            parsed_orders.append(self._read_order(number, lines, in_parts))
        for word, status in self._statuses.assumed.items():
            self.notes.append(
                Message("error.note.status_assumed", cell=quoted(word), status=status)
            )
        if self._date_reader.assumed:
            self.notes.append(self._date_reader.assumed)
        self.notes += self._details.notes()
        return parsed_orders

    @contextmanager
    def _errors_located_at(self, line: OrderRow) -> Iterator[None]:
        """Turn a `CellError` into an `InputError` that names the file and the row."""
        try:
            yield
        except CellError as error:
            raise error_at(self._table.location(line.number), message_of(error)) from None

    def _rows_by_order(self) -> dict[str, list[OrderRow]]:
        """Return the rows by order number, without those that are repeats."""
        orders: dict[str, list[OrderRow]] = {}
        seen: set[tuple[str, int]] = set()
        repeated: list[int] = []
        number = ""
        is_repeat = False
        for line in self._table.lines:
            with self._errors_located_at(line):
                if "id" in line.values:
                    number = cells.parse_identifier(line.values["id"], cells.ORDER_NUMBER)
                    if self._layout is not HOME_MADE and re.fullmatch(r"\d{1,3}\.\d{3}", number):
                        number = number.replace(".", "")  # a thousands point
                # Merged cells leave the number on an order's first row only.
                elif not number or not line.items or line.values.keys() & _ORDER_LEVEL_FIELDS:
                    raise CellError(Message("error.orders.no_number"))
            # Exports that overlap repeat whole orders. A bare item row may rightly come twice.
            row_key = (number, line.fingerprint)
            is_repeat = row_key in seen and (is_repeat or "status" in line.values)
            if is_repeat:
                repeated.append(line.number)
            else:
                seen.add(row_key)
                orders.setdefault(number, []).append(line)
        if repeated:
            self.notes.append(Message("error.note.repeated_rows", rows=_first_few(repeated)))
        if self._table.skipped:
            self.notes.append(
                Message("error.note.other_rows", rows=_first_few(self._table.skipped))
            )
        return orders

    def _in_parts(self, orders: Sequence[Sequence[OrderRow]]) -> bool:
        """Return whether the amounts on an order's rows are parts of its total, not repeats."""
        if self._layout.amounts != "unknown":
            return self._layout.amounts == "parts"
        return not self._table.columns.has_header_in("total", "whole_totals") and any(
            len({line.values["total"] for line in lines if "total" in line.values}) > 1
            for lines in orders
        )

    def _read_order(self, number: str, lines: Sequence[OrderRow], in_parts: bool) -> PartialOrder:
        order = PartialOrder(number, lines[0].number)
        statuses: set[Status] = set()
        item_details: list[RawDetails] = []
        itemised = len({line.items for line in lines}) > 1 or self._layout.amounts == "parts"
        for line in lines:
            with self._errors_located_at(line):
                self._add_buyer(order, line.values)
                self._add_dates(order, line.values)
                item_details += self._add_contents(order, line)
                if status := self._statuses.of_row(line.values):
                    statuses.add(status)
                if len(statuses) > 1 and not itemised:
                    raise CellError(self._conflict("error.orders.other_status", order))
        order.status = overall_status(statuses)
        in_parts = in_parts and itemised
        self._add_total(order, lines, in_parts)
        priced = self._items.read(lines, order.items, item_details, order.total, in_parts)
        order.items, order.max_goods_cost, order.unproven_prices, order.total = priced
        self._add_details(order, lines)
        return order

    def _add_details(self, order: PartialOrder, lines: Sequence[OrderRow]) -> None:
        detail_cells = {
            name: cell for line in reversed(lines) for name, cell in line.details.items()
        }
        order.paid = self._payments.read(lines, RawDetails(order.row, detail_cells), order.total)
        order.tags = tags_in(detail_cells.get("tags"))
        order.company = detail_cells.get("company")
        order.postcode = detail_cells.get("postcode")
        order.country = detail_cells.get("country")
        order.buyer_name = detail_cells.get("buyer_name")
        order.account = account_in(detail_cells)
        details = RawDetails(order.row, detail_cells)
        order.updated_at = self._details.read_time(details, "updated_at", UTC)
        read_items = partial(self._items.json_items, order.row)
        order.refunded_items = self._details.read(details, "refunded_items", read_items) or ()

    def _conflict(self, key: str, order: PartialOrder) -> Message:
        """Return the message that a row disagrees with its order's first row."""
        return Message(key, order=order.id, first_row=self._table.row_name(order.row))

    def _add_buyer(self, order: PartialOrder, values: dict[str, str]) -> None:
        customer = cells.parse_customer_id(values.get("customer_id", ""))
        if customer and order.customer_id not in (None, customer):
            raise CellError(self._conflict("error.orders.other_customer", order))
        order.customer_id = order.customer_id or customer
        order.email = order.email or cells.parse_email(values.get("email") or customer or "")
        order.phone = order.phone or cells.parse_phone(values.get("phone", ""))
        order.address = order.address or values.get("address")

    def _add_dates(self, order: PartialOrder, values: dict[str, str]) -> None:
        for name in ("placed_at", "delivered_at"):
            if name in values and not getattr(order, name):
                utc = normalize_key(self._table.columns.name(name) or "").endswith(("gmt", "utc"))
                setattr(
                    order, name, self._date_reader.read(values[name], UTC if utc else self._zone)
                )

    def _add_contents(self, order: PartialOrder, line: OrderRow) -> list[RawDetails]:
        """Add the row's items and parcels to the order, and return each item's raw details."""
        item_details: list[RawDetails] = []
        title_count = whole_number(line.values["kinds"]) if "kinds" in line.values else 1
        for index, (name, quantity) in enumerate(line.items):
            items = (
                titles_in(name, quantity, title_count)
                if title_count > 1
                else items_in(name, quantity)
            )
            order.items += items
            joins_titles = self._layout.platform == "taobao" and not self._layout.supplement
            order.vague_items |= title_count > 1 or (
                joins_titles and bool(re.search("[,，]", name))
            )
            is_joined = title_count > 1 or (order.vague_items and "kinds" not in line.values)
            item_details += self._items.raw_details(line, index, len(items), is_joined)
        if "tracking" in line.values:
            order.shipments += shipments_in(line.values["tracking"], line.values.get("carrier"))
        return item_details

    def _add_total(self, order: PartialOrder, lines: Sequence[OrderRow], in_parts: bool) -> None:
        name = "total" if any("total" in line.values for line in lines) else "line_total"
        amounts: list[Decimal] = []
        currencies: list[str | None] = []
        for line in lines:
            with self._errors_located_at(line):
                if currency_cell := line.values.get("currency"):
                    code = (
                        shared_sign(currency_cell)
                        or currency_named(currency_cell)
                        or str(currency_cell)
                    )
                    order.currency = order.currency or code
                if name not in line.values:
                    continue
                cell = line.values[name]
                # `split` would turn a `NumericCell` into a plain string.
                texts = cell.split(";") if ";" in cell else [cell]
                parts = [self._amounts.read(part) for part in texts]
                amounts.append(sum((amount for amount, _ in parts), Decimal()))
                _, currency = parts[0]
                currencies.append(currency and (shared_sign(cell) or currency))
                if name == "total" and not in_parts and amounts[-1] != amounts[0]:
                    raise CellError(self._conflict("error.orders.other_total", order))
        if amounts:
            adds = name == "line_total" or self._adds_up(amounts, lines, in_parts)
            order.total = sum(amounts, Decimal()) if adds else amounts[0]
        self._add_currency(order, currencies)

    def _add_currency(self, order: PartialOrder, in_amounts: Sequence[str | None]) -> None:
        """Set the order's currency to the first one named, or assume one that fits its sign."""
        from_option = (self._options.currency or "").upper()
        shop_currency = self._options.shop_currency
        option_for_total = from_option if order.total is not None else None
        candidates = [
            order.currency,
            option_for_total,
            *in_amounts,
            self._header_currency,
            self._layout.currency,
        ]
        order.currency = next(
            (candidate for candidate in candidates if candidate and candidate not in SHARED_SIGNS),
            None,
        )
        if order.currency is None:
            order.sign = next(filter(None, candidates), "")
            fits = not order.sign or shop_currency in SHARED_SIGNS[order.sign].split()
            order.currency = from_option or (shop_currency if fits else currency_named(order.sign))

    def _adds_up(
        self, amounts: Sequence[Decimal], lines: Sequence[OrderRow], in_parts: bool
    ) -> bool:
        """Return whether one order's amounts are parts of its total, and not repeats of it.

        Equal amounts may be either. The items' prices decide, where the table has them.
        """
        if len(set(amounts)) > 1:
            return True
        if len(amounts) > 1 and self._layout.amounts != "repeated":
            with suppress(CellError, KeyError):
                prices = [
                    self._amounts.read(line.values["price"])[0]
                    * whole_number(line.values.get("quantity", "1"))
                    for line in lines
                ]
                worth = sum(prices, Decimal())
                closer = abs(sum(amounts, Decimal()) - worth) < abs(amounts[0] - worth)
                # A repeated total with a large discount is no sign of parts.
                return closer and (in_parts or all(price == amounts[0] for price in prices))
        return in_parts


def _first_few(rows: Sequence[int]) -> str:
    return ", ".join(map(str, rows[:10])) + ("…" if len(rows) > 10 else "")
