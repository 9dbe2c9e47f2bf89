"""What one table says of each of its orders, gathered from the order's rows."""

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
    Amounts,
    currency_in_header,
    currency_named,
    shared_sign,
)
from regulars.shop.importing.cells import CellError, shown
from regulars.shop.importing.dates import DateReader
from regulars.shop.importing.options import Options
from regulars.shop.importing.orders.accounts import account_in
from regulars.shop.importing.orders.contents import (
    items_in,
    shipments_in,
    tags_in,
    titles_in,
    whole_number,
)
from regulars.shop.importing.orders.detail_cells import DetailCells, RawDetails
from regulars.shop.importing.orders.item_details import ItemReader
from regulars.shop.importing.orders.layouts import HOME_MADE, key
from regulars.shop.importing.orders.payments import Paid, PaymentReader
from regulars.shop.importing.orders.statuses import Statuses, overall
from regulars.shop.importing.orders.tables import OrderRow, Table
from regulars.shop.orders.shop import Customer, Item, Shipment, Status
from regulars.storage.errors import InputError

_OF_THE_ORDER = {"status", "payment", "customer_id", "placed_at", "address"}


@dataclass(slots=True)
class PartialOrder:
    """What one table says of one order.

    None and empty mean that the table does not say. `vague_items` yield to known ones. `for_goods`
    is the most that the items can have cost, which `unproven_prices` must add up to. A
    `currency` that is only assumed has the `sign` that was written, which is empty if none was.
    """

    id: str
    row: int
    customer_id: str | None = None
    status: Status | None = None
    placed_at: datetime | None = None
    delivered_at: datetime | None = None
    total: Decimal | None = None
    currency: str | None = None
    sign: str | None = None
    address: str | None = None
    email: str | None = None
    phone: str | None = None
    items: list[Item] = field(default_factory=list)
    vague_items: bool = False
    shipments: list[Shipment] = field(default_factory=list)
    for_goods: Decimal | None = None
    unproven_prices: bool = False
    paid: Paid = field(default_factory=Paid)
    tags: tuple[str, ...] = ()
    company: str | None = None
    postcode: str | None = None
    country: str | None = None
    buyer_name: str | None = None
    account: Customer | None = None
    refunded_items: tuple[Item, ...] = ()
    updated_at: datetime | None = None


class PartialOrderReader:
    """Turns a table's rows into drafts.

    `notes` gathers what the merchant should know about how the table was read.
    """

    def __init__(self, table: Table, options: Options) -> None:
        self._table = table
        self._layout = layout = table.columns.layout
        self._options = options
        self._zone = ZoneInfo(layout.zone) if layout.zone else options.zone
        self._statuses = Statuses(layout, options.statuses)
        usual = table.chinese or (layout is not HOME_MADE and table.delimiter == ",")
        self._amounts = Amounts(
            table.values("total", "line_total", "price"), options.decimal, usual
        )
        dates = table.values("placed_at", "delivered_at")
        self._moments = DateReader(dates, options.dates, layout.dates, table.chinese)
        header = table.columns.name("total") or ""
        self._header_currency = shared_sign(header) or currency_in_header(header)
        self._details = DetailCells(table.unit, self._amounts, self._moments)
        self._items = ItemReader(table, self._details)
        self._payments = PaymentReader(table.columns, self._details, self._statuses, self._zone)
        self.notes: list[str] = []

    def drafts(self, progress: Callable[[int, int], None]) -> list[PartialOrder]:
        orders = self._grouped()
        if number := cells.rounded(orders):
            raise InputError(
                f"{self._table.place(orders[number][0].number)}: the order number {number} has"
                f" lost its last digits, as the others have. {cells.KEEP_AS_TEXT}"
            )
        in_parts = self._in_parts(list(orders.values()))
        drafts: list[PartialOrder] = []
        for number, lines in orders.items():
            if not len(drafts) % 1000:
                progress(len(drafts), len(orders))
            drafts.append(self._draft(number, lines, in_parts))
        for word, status in self._statuses.assumed.items():
            self.notes.append(f"the status {shown(word)} was read as {status}; see --status.")
        if self._moments.assumed:
            self.notes.append(f"the date {self._moments.assumed}; see --dates.")
        self.notes += self._details.notes()
        return drafts

    @contextmanager
    def _at(self, line: OrderRow) -> Iterator[None]:
        try:
            yield
        except CellError as error:
            raise InputError(f"{self._table.place(line.number)}: {error}") from None

    def _grouped(self) -> dict[str, list[OrderRow]]:
        orders: dict[str, list[OrderRow]] = {}
        seen: set[tuple[str, int]] = set()
        repeated: list[int] = []
        number = ""
        again = False
        for line in self._table.lines:
            with self._at(line):
                if "id" in line.values:
                    number = cells.identifier(line.values["id"], "order number")
                    if self._layout is not HOME_MADE and re.fullmatch(r"\d{1,3}\.\d{3}", number):
                        number = number.replace(".", "")  # a thousands point
                # Merged cells leave the number on an order's first row only.
                elif not number or not line.items or line.values.keys() & _OF_THE_ORDER:
                    raise CellError("the order number is missing.")
            # Exports that overlap repeat whole orders. A bare item row may rightly come twice.
            mark = (number, line.fingerprint)
            again = mark in seen and (again or "status" in line.values)
            if again:
                repeated.append(line.number)
            else:
                seen.add(mark)
                orders.setdefault(number, []).append(line)
        for rows, why in ((repeated, "repeats"), (self._table.skipped, "not orders")):
            if rows:
                listed = ", ".join(map(str, rows[:10])) + ("…" if len(rows) > 10 else "")
                self.notes.append(f"rows left out as {why}: {listed}.")
        return orders

    def _in_parts(self, orders: Sequence[Sequence[OrderRow]]) -> bool:
        """Whether the amounts on an order's rows add up to its total, or each repeat it."""
        if self._layout.amounts != "unknown":
            return self._layout.amounts == "parts"
        return not self._table.columns.is_one_of("total", "whole_totals") and any(
            len({line.values["total"] for line in lines if "total" in line.values}) > 1
            for lines in orders
        )

    def _draft(self, number: str, lines: Sequence[OrderRow], in_parts: bool) -> PartialOrder:
        draft = PartialOrder(number, lines[0].number)
        statuses: set[Status] = set()
        of_items: list[RawDetails] = []
        itemised = len({line.items for line in lines}) > 1 or self._layout.amounts == "parts"
        for line in lines:
            with self._at(line):
                self._add_buyer(draft, line.values)
                self._add_dates(draft, line.values)
                of_items += self._add_contents(draft, line)
                if status := self._statuses.of_row(line.values):
                    statuses.add(status)
                if len(statuses) > 1 and not itemised:
                    raise CellError(self._differs(draft, "status"))
        draft.status = overall(statuses)
        in_parts = in_parts and itemised
        self._add_total(draft, lines, in_parts)
        priced = self._items.read(lines, draft.items, of_items, draft.total, in_parts)
        draft.items, draft.for_goods, draft.unproven_prices = priced
        self._add_details(draft, lines)
        return draft

    def _add_details(self, draft: PartialOrder, lines: Sequence[OrderRow]) -> None:
        said = {name: cell for line in reversed(lines) for name, cell in line.details.items()}
        draft.paid = self._payments.read(lines, RawDetails(draft.row, said), draft.total)
        draft.tags = tags_in(said.get("tags"))
        draft.company = said.get("company")
        draft.postcode = said.get("postcode")
        draft.country = said.get("country")
        draft.buyer_name = said.get("buyer_name")
        draft.account = account_in(said)
        details = RawDetails(draft.row, said)
        draft.updated_at = self._details.moment(details, "updated_at", UTC)
        read_items = partial(self._items.listed, draft.row)
        draft.refunded_items = self._details.read(details, "refunded_items", read_items) or ()

    def _differs(self, draft: PartialOrder, what: str) -> str:
        return f"order {draft.id} has another {what} in {self._table.unit} {draft.row}. Keep one."

    def _add_buyer(self, draft: PartialOrder, values: dict[str, str]) -> None:
        customer = cells.customer(values.get("customer_id", ""))
        if customer and draft.customer_id not in (None, customer):
            raise CellError(self._differs(draft, "customer"))
        draft.customer_id = draft.customer_id or customer
        draft.email = draft.email or cells.email(values.get("email") or customer or "")
        draft.phone = draft.phone or cells.phone(values.get("phone", ""))
        draft.address = draft.address or values.get("address")

    def _add_dates(self, draft: PartialOrder, values: dict[str, str]) -> None:
        for name in ("placed_at", "delivered_at"):
            if name in values and not getattr(draft, name):
                utc = key(self._table.columns.name(name) or "").endswith(("gmt", "utc"))
                setattr(draft, name, self._moments.read(values[name], UTC if utc else self._zone))

    def _add_contents(self, draft: PartialOrder, line: OrderRow) -> list[RawDetails]:
        """Add the row's items and parcels, and give what it says of each item."""
        of_items: list[RawDetails] = []
        kinds = whole_number(line.values["kinds"]) if "kinds" in line.values else 1
        for at, (name, quantity) in enumerate(line.items):
            found = titles_in(name, quantity, kinds) if kinds > 1 else items_in(name, quantity)
            draft.items += found
            joined = self._layout.platform == "taobao" and not self._layout.supplement
            draft.vague_items |= kinds > 1 or (joined and bool(re.search("[,，]", name)))
            is_joined = kinds > 1 or (draft.vague_items and "kinds" not in line.values)
            of_items += self._items.said_of(line, at, len(found), is_joined)
        if "tracking" in line.values:
            draft.shipments += shipments_in(line.values["tracking"], line.values.get("carrier"))
        return of_items

    def _add_total(self, draft: PartialOrder, lines: Sequence[OrderRow], in_parts: bool) -> None:
        name = "total" if any("total" in line.values for line in lines) else "line_total"
        amounts: list[Decimal] = []
        written: list[str | None] = []
        for line in lines:
            with self._at(line):
                if named := line.values.get("currency"):
                    code = shared_sign(named) or currency_named(named) or str(named)
                    draft.currency = draft.currency or code
                if name not in line.values:
                    continue
                cell = line.values[name]
                # `split` would turn a `NumericCell` into a plain string.
                texts = cell.split(";") if ";" in cell else [cell]
                read = [self._amounts.read(c) for c in texts]
                amounts.append(sum((amount for amount, _ in read), Decimal()))
                _, currency = read[0]
                written.append(currency and (shared_sign(cell) or currency))
                if name == "total" and not in_parts and amounts[-1] != amounts[0]:
                    raise CellError(self._differs(draft, "total"))
        if amounts:
            adds = name == "line_total" or self._adds_up(amounts, lines, in_parts)
            draft.total = sum(amounts, Decimal()) if adds else amounts[0]
        self._add_currency(draft, written)

    def _add_currency(self, draft: PartialOrder, in_amounts: Sequence[str | None]) -> None:
        """A currency that is named comes first. Failing that, one is assumed that fits the sign."""
        chosen = (self._options.currency or "").upper()
        ours = self._options.shop_currency
        given = chosen if draft.total is not None else None
        said = [draft.currency, given, *in_amounts, self._header_currency, self._layout.currency]
        draft.currency = next((one for one in said if one and one not in SHARED_SIGNS), None)
        if draft.currency is None:
            draft.sign = next(filter(None, said), "")
            fits = not draft.sign or ours in SHARED_SIGNS[draft.sign].split()
            draft.currency = chosen or (ours if fits else currency_named(draft.sign))

    def _adds_up(
        self, amounts: Sequence[Decimal], lines: Sequence[OrderRow], in_parts: bool
    ) -> bool:
        """Whether an order's amounts are parts of its total, and not repeats of it.

        Equal amounts may be either. The items' prices tell, where the table has them.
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
