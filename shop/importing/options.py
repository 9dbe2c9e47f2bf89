"""What a merchant can say about their files."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import tzinfo
from typing import get_args

from regulars.shop.orders.shop import Status
from regulars.storage.errors import InputError


@dataclass(frozen=True)
class Options:
    """How to read the files.

    `columns` maps fields to headers, and `statuses` the files' words to ours. `zone` is for times
    that have none, where the layout has none either; None is the machine's. Files that are
    `undated` have lost the time when they were saved, and count as saved at their newest event.
    `currency` is for these files, and `shop_currency` for any order whose own is not known. With
    `overwrite`, the files count even where they look older than what is known.
    """

    columns: Mapping[str, str] = field(default_factory=dict)
    statuses: Mapping[str, str] = field(default_factory=dict)
    default_status: str | None = None
    dates: str | None = None
    decimal: str | None = None
    currency: str | None = None
    encoding: str | None = None
    zone: tzinfo | None = None
    dry_run: bool = False
    undated: bool = False
    shop_currency: str | None = None
    overwrite: bool = False

    def __post_init__(self) -> None:
        for status in self.statuses.values():
            check_choice("--status", status, get_args(Status))
        check_choice("--default-status", self.default_status, get_args(Status))
        check_choice("--dates", self.dates, ("dmy", "mdy", "ymd"))
        check_choice("--decimal", self.decimal, ("point", "comma"))
        if self.currency and not re.fullmatch("[A-Za-z]{3}", self.currency):
            raise InputError(f"--currency takes a code such as USD, not {self.currency!r}.")


def check_choice(option: str, value: str | None, allowed: tuple[str, ...]) -> None:
    if value is not None and value not in allowed:
        raise InputError(f"{option} cannot be {value!r}. Use one of {', '.join(allowed)}.")
