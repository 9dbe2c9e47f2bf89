"""Mapping an export's words for an order's status to our own statuses."""

from collections.abc import Collection, Mapping, Sequence
from typing import cast, get_args

from regulars.shop.importing.cells import CellError, quoted
from regulars.shop.importing.orders.layouts import DATA, Layout, normalize_key
from regulars.shop.orders.shop import Status
from regulars.text.locales import Message
from regulars.text.resources import load_yaml
from regulars.text.words import normalize_text

_DATA = load_yaml(DATA / "statuses.yaml")


def _by_word(words: Mapping[str, Sequence[str]]) -> dict[str, Status]:
    return {normalize_key(word): cast(Status, status) for status in words for word in words[status]}


_WORDS = _by_word(_DATA["words"])
_DOUBTFUL = _by_word(_DATA["doubtful"])


class StatusReader:
    """Reads one table's statuses.

    `assumed` collects the ambiguous words that were met, with the status that each was read as.
    """

    def __init__(self, layout: Layout, mapped: Mapping[str, str]) -> None:
        self._mapped = {
            normalize_key(word) or word: cast(Status, to) for word, to in mapped.items()
        }
        self._words = _WORDS | _by_word(layout.statuses) | self._mapped
        self.assumed: dict[str, Status] = {}

    def of_row(self, row: Mapping[str, str]) -> Status | None:
        """Return a row's status, from its status, payment, refund and cancellation cells."""
        if "cancelled_at" in row:
            return "cancelled"
        status = self._read(row["status"]) if "status" in row else None
        payment = self._read(row["payment"]) if "payment" in row else None
        if self._words.get(normalize_key(row.get("refund", ""))) == "refunded":
            return "refunded"
        if status != "cancelled" and payment in ("refunded", "cancelled"):
            return payment
        if status in (None, "unpaid", "paid"):
            return payment or status
        return status

    def known(self, cell: str) -> Status | None:
        """Return the status that the cell certainly means, or None."""
        return self._words.get(normalize_key(cell) or cell)

    def _read(self, cell: str) -> Status:
        if known := self.known(cell):
            return known
        text = normalize_text(cell)
        for prefix, prefix_status in _DATA["prefixes"].items():
            if text.startswith(prefix):
                status = prefix_status or self._words.get(normalize_key(text.removeprefix(prefix)))
                if status:
                    return cast(Status, status)
        if known := _DOUBTFUL.get(normalize_key(cell)):
            return self.assumed.setdefault(cell, known)
        raise CellError(
            Message(
                "error.orders.unknown_status",
                cell=quoted(cell),
                example=quoted(cell + "=paid"),
                choices=", ".join(get_args(Status)),
            )
        )


def overall_status(parts: Collection[Status]) -> Status | None:
    """Return the status of an order whose items each have one. Items still in progress decide."""
    if "delivered" in parts and "paid" in parts:
        return "shipped"
    ranked: tuple[Status, ...] = ("shipped", "delivered", "paid", "unpaid", "refunded", "cancelled")
    return next((status for status in ranked if status in parts), None)
