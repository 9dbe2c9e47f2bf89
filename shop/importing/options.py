"""The merchant's options for importing orders, FAQs and product sheets."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import tzinfo
from typing import get_args

from regulars.shop.orders.shop import Status
from regulars.storage.errors import InputError
from regulars.text.decoding import DEFAULT_DECODER, Decoder
from regulars.text.locales import Message

PRODUCT_FIELDS = (
    *("name", "price", "sale_price", "list_price", "discount_percent", "discount_amount"),
    *("surcharge", "on_sale", "sale_starts", "sale_ends", "sale_dates", "currency", "stock"),
    *("reserved", "available", "sold_out", "status", "withdrawn", "sku", "handle", "parent"),
    *("option", "option_name", "option_value", "description", "ingredients", "tags"),
    *("url", "image"),
)
SHEET_FIELDS = (*PRODUCT_FIELDS, "question", "answer", "text", "ignore", "page")
"""What `knowledge add --map` can say of a column."""
PRODUCT_STATUSES = {"for_sale": "in stock", "sold_out": "sold out", "not_for_sale": "not for sale"}
"""What `knowledge add --status` can say of a word, and the cell that is read in its place."""


@dataclass(frozen=True)
class Options:
    """How to read the files of an order import."""

    columns: Mapping[str, str] = field(default_factory=dict)
    """The header to use for each field (--map)."""
    statuses: Mapping[str, str] = field(default_factory=dict)
    """Our status for each of the files' status words (--status)."""
    default_status: str | None = None
    dates: str | None = None
    """The order of a date's parts: "dmy", "mdy" or "ymd"."""
    decimal: str | None = None
    """The decimal mark: "point" or "comma"."""
    currency: str | None = None
    """The currency of these files."""
    encoding: str | None = None
    zone: tzinfo | None = None
    """The zone for times that have none, if the layout has none either. None is the machine's."""
    dry_run: bool = False
    undated: bool = False
    """Whether the files have lost their modified time.

    They are then dated by their newest event.
    """
    shop_currency: str | None = None
    """The currency of any order whose own is not known."""
    overwrite: bool = False
    """Whether the files win even where they look older than what is stored."""

    def __post_init__(self) -> None:
        for status in self.statuses.values():
            check_choice("--status", status, get_args(Status))
        check_choice("--default-status", self.default_status, get_args(Status))
        check_choice("--dates", self.dates, ("dmy", "mdy", "ymd"))
        check_choice("--decimal", self.decimal, ("point", "comma"))
        if self.currency and not re.fullmatch("[A-Za-z]{3}", self.currency):
            raise InputError(Message("error.option.currency", given=repr(self.currency)))


@dataclass(frozen=True)
class SheetOptions:
    """How to read FAQ and product sheets."""

    decoder: Decoder = DEFAULT_DECODER
    decimal: str | None = None
    """The decimal mark: "point" or "comma"."""
    zone: tzinfo | None = None
    """The time zone of a sale's dates. None means the machine's."""
    dates: str | None = None
    """The order of a date's parts: "dmy", "mdy" or "ymd"."""
    columns: Sequence[tuple[str, str]] = ()
    """Each field and header of --map. A field may have several columns."""
    statuses: Mapping[str, str] = field(default_factory=dict)
    """One of `PRODUCT_STATUSES` for each of the files' status words (--status)."""

    def __post_init__(self) -> None:
        check_fields((name.lower() for name, _ in self.columns), SHEET_FIELDS)
        for status in self.statuses.values():
            check_choice("--status", status, tuple(PRODUCT_STATUSES))
        check_choice("--dates", self.dates, ("dmy", "mdy", "ymd"))
        check_choice("--decimal", self.decimal, ("point", "comma"))


def check_fields(names: Iterable[str], known: Sequence[str]) -> None:
    """Raise `InputError` if --map names a field that is not known."""
    if unknown := [name for name in names if name not in known]:
        raise InputError(
            Message("error.option.no_such_field", field=repr(unknown[0]), choices=", ".join(known))
        )


def check_choice(option: str, value: str | None, allowed: tuple[str, ...]) -> None:
    """Raise `InputError` if a command-line option has a value that is not allowed."""
    if value is not None and value not in allowed:
        raise InputError(
            Message(
                "error.option.no_such_choice",
                option=option,
                given=repr(value),
                choices=", ".join(allowed),
            )
        )
