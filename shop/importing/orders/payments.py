"""Reading an order's payments and refunds from its rows."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime, tzinfo
from decimal import Decimal
from typing import Literal, NamedTuple

from regulars.shop.importing.amounts import currency_named
from regulars.shop.importing.orders.detail_cells import DetailReader, RawDetails
from regulars.shop.importing.orders.json_orders import parse_json_cell
from regulars.shop.importing.orders.layouts import DETAILS, HOME_MADE, OrderColumns, normalize_key
from regulars.shop.importing.orders.list_cells import named_values, tags_in, text_of
from regulars.shop.importing.orders.statuses import StatusReader
from regulars.shop.importing.orders.tables import OrderRow
from regulars.shop.orders.shop import Payment
from regulars.text.locales import Message
from regulars.text.words import normalize_text

PaymentState = Literal["paid", "partly_paid", "pending", "unpaid"]

_COMPLETED = frozenset(map(normalize_key, DETAILS["moved"]))
_PENDING = frozenset(map(normalize_key, DETAILS["pending"]))
_PARTLY_PAID = frozenset(map(normalize_key, DETAILS["partly_paid"]))
_ON_DELIVERY = re.compile(DETAILS["paid_on_delivery"])
_PARTLY_REFUNDED = frozenset(map(normalize_key, DETAILS["partly_refunded"]))
_REFUND_KINDS = frozenset(map(normalize_key, DETAILS["refund_kinds"]))
_WEBTOFFEE_REFUND = re.compile(r"(?:^|;)amount:([^|;]*)")


class PaymentInfo(NamedTuple):
    """What one table says about an order's payments and refunds."""

    state: PaymentState | None = None
    amount: Decimal | None = None
    """What has been paid so far."""
    method: str | None = None
    at: datetime | None = None
    payments: tuple[Payment, ...] = ()
    """The payments, if the table lists them one by one."""
    refunds: tuple[Payment, ...] | None = None
    """None if the table does not say, and empty if it says that there are none."""
    is_partly_refunded: bool = False
    hides_refunds: bool = False
    """Whether the table has refunds that were left out because they exceed the total."""
    is_on_delivery: bool = False
    """Whether the payment method takes no money until the goods arrive."""


class PaymentReader:
    """Reads the payments and refunds of one table's orders."""

    def __init__(
        self,
        columns: OrderColumns,
        cells: DetailReader,
        statuses: StatusReader,
        zone: tzinfo | None,
    ) -> None:
        self._layout = columns.layout
        self._details = cells
        self._statuses = statuses
        self._zone = zone
        headers = [
            normalize_key(columns.header[index]) for index in columns.details.get("paid_at", [])
        ]
        self._paid_zone = UTC if headers and headers[0].endswith(("gmt", "utc")) else zone
        # A WooCommerce shop names its methods freely, but dates a payment only once it is made.
        self._dates_every_payment = bool(headers) and self._layout.platform == "woocommerce"

    def read(
        self, lines: Sequence[OrderRow], order: RawDetails, total: Decimal | None
    ) -> PaymentInfo:
        """Read one order's payments. `order` has the detail cells of all its rows together."""
        state = self._state(lines)
        words = (line.values.get(name, "") for line in lines for name in ("payment", "status"))
        is_partly_refunded = any(normalize_key(word) in _PARTLY_REFUNDED for word in words)
        if not order.cells:
            return PaymentInfo(state, is_partly_refunded=is_partly_refunded)
        method = _method_named(order.cells.get("payment_method", ""))
        at = self._details.read_time(order, "paid_at", self._paid_zone)
        entries = _entries(order, "payments")
        payments = self._parse_entries([entry for entry in entries if not _is_refund(entry)])
        refunds = (
            self._parse_entries(_entries(order, "refunds"))
            or self._parse_entries([entry for entry in entries if _is_refund(entry)])
            or self._refund_on_rows(lines, total)
        )
        amount = self._amount_paid(lines, total)
        # A total may have been lowered by what was refunded.
        with_refunds = total and total + _sum(refunds or ())
        completed = [payment for payment in payments if not payment.pending]
        if self._exceeds_total(completed, with_refunds, order.row, "error.note.excess_payments"):
            payments = ()
        max_refund = total and max(total, _sum(completed if payments else ()))
        is_undated = self._dates_every_payment and not order.cells.get("paid_at")
        is_on_delivery = is_undated or bool(_ON_DELIVERY.search(normalize_text(method or "")))
        paid = PaymentInfo(state, amount, method, at, payments, is_on_delivery=is_on_delivery)
        if refunds and self._exceeds_total(
            refunds, max_refund, order.row, "error.note.excess_refunds"
        ):
            return paid._replace(hides_refunds=True)
        return paid._replace(refunds=refunds, is_partly_refunded=is_partly_refunded)

    def _state(self, lines: Sequence[OrderRow]) -> PaymentState | None:
        word = next((line.values["payment"] for line in lines if "payment" in line.values), None)
        if word is None:
            return None
        if normalize_key(word) in _PARTLY_PAID:
            return "partly_paid"
        if self._statuses.known(word) in (None, "unpaid", "cancelled"):
            return "unpaid"
        return "pending" if normalize_key(word) in _PENDING else "paid"

    def _amount_paid(self, lines: Sequence[OrderRow], total: Decimal | None) -> Decimal | None:
        rows = [RawDetails(line.number, line.details) for line in lines]
        parsed = [self._details.amount(row, "amount_paid") for row in rows]
        amounts = [amount for amount in parsed if amount is not None]
        if not amounts:
            return None
        paid = sum(amounts, Decimal())
        return paid if paid == total or len(set(amounts)) > 1 else amounts[0]

    def _parse_entries(self, entries: Sequence[RawDetails]) -> tuple[Payment, ...]:
        return tuple(filter(None, map(self._payment, entries)))

    def _payment(self, entry: RawDetails) -> Payment | None:
        """Parse one payment or refund.

        Returns None unless it has an amount and is done or pending.
        """
        status = normalize_key(text_of(entry.cells.get("status", "success")))
        amount = self._details.unsigned_amount(entry, "amount")
        if not amount or status not in _COMPLETED | _PENDING:
            return None
        return Payment(
            amount=amount,
            method=_method_named(text_of(entry.cells.get("method", ""))),
            at=self._details.read_time(entry, "at", self._zone),
            pending=status in _PENDING or entry.cells.get("pending") is True,
            currency=currency_named(text_of(entry.cells.get("currency", ""))),
        )

    def _refund_on_rows(
        self, lines: Sequence[OrderRow], total: Decimal | None
    ) -> tuple[Payment, ...] | None:
        """Return a column's refund amounts as one refund, or None if the rows have none.

        The same amount on every row is counted once, unless the layout gives amounts in parts.
        """
        rows = [RawDetails(line.number, line.details) for line in lines if _has_refund(line)]
        parsed = [self._details.unsigned_amount(row, "refunds") for row in rows]
        amounts = [amount for amount in parsed if amount is not None]
        if not amounts:
            return None
        refunded = sum(amounts, Decimal())
        if not refunded:
            return ()
        is_repeated = len(rows) == len(lines) > 1 and len(set(amounts)) == 1
        if not is_repeated or self._layout.amounts == "parts":
            return (Payment(amount=refunded),)
        if self._layout is HOME_MADE and (total is None or refunded <= total):
            cause = Message("error.note.refund_or_sum", once=str(amounts[0]), sum=str(refunded))
            self._details.note(Message("error.note.repeated_refund"), rows[0].row, cause)
        return (Payment(amount=amounts[0]),)

    def _exceeds_total(
        self, payments: Sequence[Payment], total: Decimal | None, row: int, key: str
    ) -> bool:
        """Return whether a home-made file's amounts exceed the total. If so, `key` is noted."""
        amount = _sum(payments)
        if self._layout is not HOME_MADE or total is None or amount <= total:
            return False
        cause = Message("error.note.excess", amount=str(amount), total=str(total))
        self._details.note(Message(key), row, cause)
        return True


def _sum(payments: Sequence[Payment]) -> Decimal:
    return sum((payment.amount for payment in payments), Decimal())


def _entries(order: RawDetails, name: str) -> list[RawDetails]:
    """Return the payments or refunds that a cell lists, in JSON or in WebToffee's format."""
    cell = order.cells.get(name, "")
    if cell.startswith("["):
        entries = [entry for entry in parse_json_cell(cell) or [] if isinstance(entry, dict)]
    else:
        entries = [{"amount": amount} for amount in _WEBTOFFEE_REFUND.findall(cell)]
    return [RawDetails(order.row, named_values(entry, DETAILS["payment"])) for entry in entries]


def _is_refund(entry: RawDetails) -> bool:
    kind = normalize_key(text_of(entry.cells.get("kind", "")))
    return kind in _REFUND_KINDS or entry.is_negative("amount")


def _has_refund(line: OrderRow) -> bool:
    """Return whether the row has a single refund amount that was paid, and not only requested."""
    cell = line.details.get("refunds", "")
    was_made = "refund" not in line.values or normalize_key(line.values["refund"]) in _COMPLETED
    return bool(cell) and not cell.startswith("[") and was_made


def _method_named(cell: str) -> str | None:
    listed = tags_in(cell) if cell.startswith("[") else [cell]
    return " + ".join(DETAILS["method_names"].get(name, name) for name in listed) or None
