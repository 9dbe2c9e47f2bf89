"""What an order's rows say was paid, and paid back."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime, tzinfo
from decimal import Decimal
from typing import Literal, NamedTuple

from regulars.shop.importing.amounts import currency_named
from regulars.shop.importing.orders.contents import named_values, tags_in, text_of
from regulars.shop.importing.orders.detail_cells import DetailCells, RawDetails
from regulars.shop.importing.orders.json_orders import parsed_cell
from regulars.shop.importing.orders.layouts import DETAILS, HOME_MADE, Columns, key
from regulars.shop.importing.orders.statuses import Statuses
from regulars.shop.importing.orders.tables import OrderRow
from regulars.shop.orders.shop import Payment
from regulars.text.words import normalize_text

PaymentState = Literal["paid", "partly_paid", "pending", "unpaid"]

_MOVED = frozenset(map(key, DETAILS["moved"]))
_PENDING = frozenset(map(key, DETAILS["pending"]))
_PARTLY_PAID = frozenset(map(key, DETAILS["partly_paid"]))
_ON_DELIVERY = re.compile(DETAILS["paid_on_delivery"])
_PARTLY_REFUNDED = frozenset(map(key, DETAILS["partly_refunded"]))
_REFUND_KINDS = frozenset(map(key, DETAILS["refund_kinds"]))
_WEBTOFFEE_REFUND = re.compile(r"(?:^|;)amount:([^|;]*)")


class Paid(NamedTuple):
    """What one table says of an order's money.

    `amount` is what has been paid so far. Empty `refunds` say that there are none.
    `hides_refunds` says that it has refunds which could not be taken as they stand.
    `is_on_delivery` says that its method takes no money until the goods arrive.
    """

    state: PaymentState | None = None
    amount: Decimal | None = None
    method: str | None = None
    at: datetime | None = None
    payments: tuple[Payment, ...] = ()
    refunds: tuple[Payment, ...] | None = None
    is_partly_refunded: bool = False
    hides_refunds: bool = False
    is_on_delivery: bool = False


class PaymentReader:
    """Reads the payments and refunds of one table's orders."""

    def __init__(
        self, columns: Columns, cells: DetailCells, statuses: Statuses, zone: tzinfo | None
    ) -> None:
        self._layout = columns.layout
        self._cells = cells
        self._statuses = statuses
        self._zone = zone
        headers = [key(columns.header[at]) for at in columns.details.get("paid_at", [])]
        self._paid_zone = UTC if headers and headers[0].endswith(("gmt", "utc")) else zone
        # A WooCommerce shop names its methods freely, but dates a payment only once it is made.
        self._dates_every_payment = bool(headers) and self._layout.platform == "woocommerce"

    def read(self, lines: Sequence[OrderRow], order: RawDetails, total: Decimal | None) -> Paid:
        state = self._state(lines)
        words = (line.values.get(name, "") for line in lines for name in ("payment", "status"))
        is_partly_refunded = any(key(word) in _PARTLY_REFUNDED for word in words)
        if not order.cells:
            return Paid(state, is_partly_refunded=is_partly_refunded)
        method = _method_named(order.cells.get("payment_method", ""))
        at = self._cells.moment(order, "paid_at", self._paid_zone)
        entries = _entries(order, "payments")
        payments = self._listed([entry for entry in entries if not _is_refund(entry)])
        refunds = (
            self._listed(_entries(order, "refunds"))
            or self._listed([entry for entry in entries if _is_refund(entry)])
            or self._refund_on_rows(lines, total)
        )
        amount = self._amount_paid(lines, total)
        # A total may have been lowered by what was refunded.
        with_refunds = total and total + _sum(refunds or ())
        taken = [payment for payment in payments if not payment.pending]
        if self._exceed(taken, with_refunds, order.row, "payments"):
            payments = ()
        most = total and max(total, _sum(taken if payments else ()))
        is_undated = self._dates_every_payment and not order.cells.get("paid_at")
        is_on_delivery = is_undated or bool(_ON_DELIVERY.search(normalize_text(method or "")))
        paid = Paid(state, amount, method, at, payments, is_on_delivery=is_on_delivery)
        if refunds and self._exceed(refunds, most, order.row, "refunds"):
            return paid._replace(hides_refunds=True)
        return paid._replace(refunds=refunds, is_partly_refunded=is_partly_refunded)

    def _state(self, lines: Sequence[OrderRow]) -> PaymentState | None:
        word = next((line.values["payment"] for line in lines if "payment" in line.values), None)
        if word is None:
            return None
        if key(word) in _PARTLY_PAID:
            return "partly_paid"
        if self._statuses.known(word) in (None, "unpaid", "cancelled"):
            return "unpaid"
        return "pending" if key(word) in _PENDING else "paid"

    def _amount_paid(self, lines: Sequence[OrderRow], total: Decimal | None) -> Decimal | None:
        rows = [RawDetails(line.number, line.details) for line in lines]
        found = [self._cells.amount(row, "amount_paid") for row in rows]
        amounts = [amount for amount in found if amount is not None]
        if not amounts:
            return None
        paid = sum(amounts, Decimal())
        return paid if paid == total or len(set(amounts)) > 1 else amounts[0]

    def _listed(self, entries: Sequence[RawDetails]) -> tuple[Payment, ...]:
        return tuple(filter(None, map(self._payment, entries)))

    def _payment(self, entry: RawDetails) -> Payment | None:
        status = key(text_of(entry.cells.get("status", "success")))
        amount = self._cells.unsigned(entry, "amount")
        if not amount or status not in _MOVED | _PENDING:
            return None
        return Payment(
            amount=amount,
            method=_method_named(text_of(entry.cells.get("method", ""))),
            at=self._cells.moment(entry, "at", self._zone),
            pending=status in _PENDING or entry.cells.get("pending") is True,
            currency=currency_named(text_of(entry.cells.get("currency", ""))),
        )

    def _refund_on_rows(
        self, lines: Sequence[OrderRow], total: Decimal | None
    ) -> tuple[Payment, ...] | None:
        """One refund, of the amounts in a column. The same amount on every row may be a repeat."""
        rows = [RawDetails(line.number, line.details) for line in lines if _has_refund(line)]
        found = [self._cells.unsigned(row, "refunds") for row in rows]
        amounts = [amount for amount in found if amount is not None]
        if not amounts:
            return None
        refunded = sum(amounts, Decimal())
        if not refunded:
            return ()
        is_repeated = len(rows) == len(lines) > 1 and len(set(amounts)) == 1
        if not is_repeated or self._layout.amounts == "parts":
            return (Payment(amount=refunded),)
        if self._layout is HOME_MADE and (total is None or refunded <= total):
            cause = f"it could be {amounts[0]} or {refunded}. Write each refund once, as a sum."
            self._cells.note("a refund on all an order's rows was counted once", rows[0].row, cause)
        return (Payment(amount=amounts[0]),)

    def _exceed(self, moved: Sequence[Payment], total: Decimal | None, row: int, name: str) -> bool:
        """Whether a home-made file's amounts come to more than the order, which is then noted."""
        amount = _sum(moved)
        if self._layout is not HOME_MADE or total is None or amount <= total:
            return False
        self._cells.note(f"{name} over the total were left out", row, f"{amount} of {total}.")
        return True


def _sum(moved: Sequence[Payment]) -> Decimal:
    return sum((one.amount for one in moved), Decimal())


def _entries(order: RawDetails, name: str) -> list[RawDetails]:
    """The payments or refunds that a cell lists, in JSON or as WebToffee does."""
    cell = order.cells.get(name, "")
    if cell.startswith("["):
        entries = [entry for entry in parsed_cell(cell) or [] if isinstance(entry, dict)]
    else:
        entries = [{"amount": amount} for amount in _WEBTOFFEE_REFUND.findall(cell)]
    return [RawDetails(order.row, named_values(entry, DETAILS["payment"])) for entry in entries]


def _is_refund(entry: RawDetails) -> bool:
    kind = key(text_of(entry.cells.get("kind", "")))
    return kind in _REFUND_KINDS or entry.is_negative("amount")


def _has_refund(line: OrderRow) -> bool:
    """Whether the row has a single amount of a refund, and that was not merely asked for."""
    cell = line.details.get("refunds", "")
    was_made = "refund" not in line.values or key(line.values["refund"]) in _MOVED
    return bool(cell) and not cell.startswith("[") and was_made


def _method_named(cell: str) -> str | None:
    listed = tags_in(cell) if cell.startswith("[") else [cell]
    return " + ".join(DETAILS["method_names"].get(name, name) for name in listed) or None
