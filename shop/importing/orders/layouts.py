"""Recognising which platform an order export comes from, and which column holds each field.

Fields (`data/headers.yaml`) are the core of an order, and identify the header row. Details
(`data/details.yaml`) are optional, and are left out if they cannot be read.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import chain
from pathlib import Path
from typing import Literal

from regulars.shop.importing.amounts import currency_in_header
from regulars.shop.importing.options import check_fields
from regulars.text.resources import load_yaml
from regulars.text.words import HAN, normalize_text

DATA = Path(__file__).parent / "data"
HEADERS = load_yaml(DATA / "headers.yaml")
DETAILS = load_yaml(DATA / "details.yaml")
FIELDS: list[str] = list(HEADERS["columns"])

_ALIASES = {
    "order_id": "id",
    "order": "id",
    "customer": "customer_id",
    "date": "placed_at",
    "items": "item",
    "tracking_number": "tracking",
}
"""Other names that --map accepts for a field."""
_NUMBERED = {
    name: re.compile(source) for name, source in (HEADERS["numbered"] | DETAILS["numbered"]).items()
}
"""Patterns for the headers of items that are side by side in one row, such as "Item 2"."""
_DISCOUNT = re.compile(DETAILS["discount_headers"]["any"])
_NO_DISCOUNT = re.compile(DETAILS["discount_headers"]["other_amount"])
"""A header such as "Total after discount", whose amount is not the discount."""
_UNIT = re.compile(r"[(\[][^()\[\]]*[)\]]$| (?:usd|eur|gbp|cny|rmb|utc|gmt)$|/元$")


@dataclass(frozen=True)
class Layout:
    """One platform's export. `data/layouts.yaml` explains the fields."""

    name: str
    platform: str
    signs: Sequence[Sequence[str]] = ()
    columns: Mapping[str, Sequence[str]] = field(default_factory=dict)
    details: Mapping[str, Sequence[str]] = field(default_factory=dict)
    attributes: Mapping[str, Sequence[str]] = field(default_factory=dict)
    statuses: Mapping[str, Sequence[str]] = field(default_factory=dict)
    zone: str | None = None
    currency: str | None = None
    dates: str | None = None
    amounts: Literal["repeated", "parts", "unknown"] = "repeated"
    reports_delivery: bool | None = True
    supplement: bool = False
    shop_currency: bool = False


HOME_MADE = Layout("home-made", "sheet", amounts="unknown", reports_delivery=None)
"""The layout of a sheet that matches no platform, and so is of the merchant's own making."""
LAYOUTS = [Layout(**entry) for entry in load_yaml(DATA / "layouts.yaml")]


@lru_cache(maxsize=4096)
def normalize_key(text: str) -> str:
    """Normalize a header or a word for comparison: "Order #" becomes "orderno"."""
    return re.sub(r"[\W_]+", "", normalize_text(text).replace("#", "no"))


def validate_column_map(columns: Mapping[str, str]) -> dict[str, str]:
    """Return the --map option with its aliases resolved. An unknown field is an error."""
    resolved = {
        _ALIASES.get(name.lower(), name.lower()): header for name, header in columns.items()
    }
    check_fields(resolved, [*FIELDS, *DETAILS["mappable"]])
    return resolved


class OrderColumns:
    """A row interpreted as the header of an order table.

    `fields` has the column indexes of each field that was found, best first. `mapped` names the
    fields that --map has placed, or switched off with an empty header. `addresses` has the column
    of each part of each address, and `numbered_items` the (item, quantity) columns of items side by
    side.
    """

    def __init__(self, header: Sequence[str], mapped: Mapping[str, str]) -> None:
        self.header = header
        self._column_map = mapped
        self._exact = {
            normalize_key(cell): index for index, cell in reversed(list(enumerate(header))) if cell
        }
        self._loose = {
            normalize_key(spelling): index
            for index, cell in reversed(list(enumerate(header)))
            for spelling in _spellings(cell)
        } | self._exact
        self.layout = next(filter(self._matches_layout, LAYOUTS), HOME_MADE)
        self.mapped = {name for name, cell in mapped.items() if not cell or self._find([cell])}
        indexes_by_name = {name: self._choose(name, mapped) for name in FIELDS}
        self.fields = {name: columns for name, columns in indexes_by_name.items() if columns}
        self.addresses = [
            self._first_columns(parts)
            for parts in HEADERS["addresses"]
            if "address" not in self.mapped and self._find(parts["street"])
        ]
        self._items = self._numbered("item")
        quantities = self._numbered("quantity")
        self.numbered_items = [(index, quantities.get(n)) for n, index in self._items.items()]
        self.has_prices = mapped.get("price") != ""

    @cached_property
    def details(self) -> dict[str, list[int]]:
        """The column indexes of each detail that was found, best first."""
        headers = DETAILS["columns"] | dict(self.layout.details)
        headers |= {name: [self._column_map[name]] for name in self.mapped & headers.keys()}
        by_detail = {name: self._find(list(filter(None, names))) for name, names in headers.items()}
        totals = self.fields.get("total", [])
        if by_detail["price"] or by_detail["vague_price"]:
            by_detail["row_total"] = totals
        by_detail["amount_paid"] = [
            index for index in by_detail["amount_paid"] if index not in totals
        ]
        if "refunds" not in self.mapped:
            by_detail["refunds"] = [
                index for index in by_detail["refunds"] if not self._has_other_unit(index)
            ]
        return {name: columns for name, columns in by_detail.items() if columns}

    @cached_property
    def doubts_prices(self) -> bool:
        """Whether a home-made header suggests that the price column is not what was paid."""
        if self.layout is not HOME_MADE or "price" in self.mapped:
            return False
        others = dict(self.details)
        price = [*others.pop("price", []), *others.pop("vague_price", [])][:1]
        understood = {*price, *self.fields.get("total", []), *chain(*others.values())}
        understood.update(index for item in self.numbered_details for index in item.values())
        other_headers = [
            normalize_key(cell) for index, cell in enumerate(self.header) if index not in understood
        ]
        has_other_price_column = any(
            word in header for header in other_headers for word in DETAILS["about_prices"]
        )
        has_other_price_column |= not understood.issuperset(self.discounts.values())
        amount_columns = [*price, *others.get("line_total", [])]
        return has_other_price_column or any(map(self._has_other_unit, amount_columns))

    @cached_property
    def discounts(self) -> dict[str, int]:
        """The index of every column about a discount, by a name for its cells among the details."""
        if self._column_map.get("discount") == "" or self.layout.details.get("discount") == []:
            return {}
        keys = map(normalize_key, self.header)
        found = [
            i
            for i, key in enumerate(keys)
            if _DISCOUNT.search(key) and not _NO_DISCOUNT.search(key)
        ]
        indexes = {*found, *self.details.get("discount", ())}
        return {f"discount {index}": index for index in sorted(indexes)}

    @cached_property
    def options(self) -> dict[str, int]:
        """The index of each column that is an item's option, such as Size, by its header."""
        return {self.header[index]: index for index in sorted(self._find(DETAILS["options"]))}

    @cached_property
    def numbered_details(self) -> list[dict[str, int]]:
        """The column index of each detail, for each of `numbered_items`."""
        by_detail = {name: self._numbered(name) for name in DETAILS["numbered"]}
        return [
            {name: by_number[n] for name, by_number in by_detail.items() if n in by_number}
            for n in self._items
        ]

    @cached_property
    def address_details(self) -> list[dict[str, int]]:
        """The columns of street, company, postcode and country: for shipping, then for billing."""
        all_places = []
        for parts, companies in zip(HEADERS["addresses"], DETAILS["companies"], strict=True):
            names = ("street", "postcode", "country")
            place = self._first_columns({name: parts[name] for name in names})
            company_columns = [
                self._exact[name] for name in map(normalize_key, companies) if name in self._exact
            ]
            if self.layout is HOME_MADE:  # where a company may be the carrier
                has_address = (
                    "street" in place or "address" in self.fields or self.is_regulars_export
                )
                carrier = self.fields.get("carrier")
                company_columns = [
                    index for index in company_columns if has_address and [index] != carrier
                ]
            all_places.append(place | {"company": company_columns[0]} if company_columns else place)
        return [{}, {}] if self._column_map.get("address") == "" else all_places

    @cached_property
    def is_regulars_export(self) -> bool:
        """Whether the header is that of `regulars orders list --json`."""
        return set(DETAILS["our_list"]) <= set(self.header)

    def name(self, name: str) -> str | None:
        """Return the header of the named field's best column, or None if it has no column."""
        return self.header[self.fields[name][0]] if name in self.fields else None

    def has_header_in(self, name: str, kind: str) -> bool:
        """Return whether the field was found, without --map, under a header in `HEADERS[kind]`."""
        if name in self.mapped or name not in self.fields:
            return False
        return self.fields[name][0] in self._find(HEADERS[kind])

    def holds_orders(self) -> bool:
        """Return whether the header has an order number and something else about the order."""
        if self.layout is HOME_MADE and self.has_header_in("id", "weak_ids"):
            return bool(self.fields.keys() & {"status", "payment", "tracking", "total"})
        return "id" in self.fields and len(self.fields) + len(self.addresses) > 1

    def _has_other_unit(self, index: int) -> bool:
        """Return whether an amount's header ends in a unit other than the total's currency."""
        if not _UNIT.search(normalize_text(self.header[index])):
            return False
        currency = currency_in_header(self.header[index])
        return not currency or currency_in_header(self.name("total") or "") not in (None, currency)

    def _matches_layout(self, layout: Layout) -> bool:
        return any(
            all(normalize_key(name) in self._loose for name in sign) for sign in layout.signs
        )

    def _choose(self, name: str, mapped: Mapping[str, str]) -> list[int]:
        """Return a field's columns: from --map, or else the layout, or else common headers."""
        if name in self.mapped:
            return self._find([mapped[name]] if mapped[name] else [])
        from_layout = self._find(self.layout.columns.get(name, ()))
        if name == "customer_id" and self.layout is not HOME_MADE:
            return from_layout
        common = self._find(HEADERS["columns"][name])
        if name in ("email", "phone", "tracking"):
            return list(dict.fromkeys(from_layout + common))
        return from_layout or common[:1]

    def _find(self, names: Sequence[str]) -> list[int]:
        """Return the indexes of the columns that have these headers, in the order of `names`."""
        return [
            self._loose[header_key]
            for header_key in map(normalize_key, names)
            if header_key in self._loose
        ]

    def _first_columns(self, headers: Mapping[str, Sequence[str]]) -> dict[str, int]:
        """Return the best column of each field that has one, given each field's headers."""
        columns = {name: self._find(names) for name, names in headers.items()}
        return {name: indexes[0] for name, indexes in columns.items() if indexes}

    def _numbered(self, name: str) -> dict[int, int]:
        """Return the columns such as "Item 1" and "Item 2", as {number: column index}."""
        columns = []
        for header_key, index in self._exact.items():
            if match := _NUMBERED[name].fullmatch(header_key):
                number = int(match[match.lastindex or 0][:9])
                columns.append((number, index))
        return dict(sorted(columns))


def _spellings(header: str) -> list[str]:
    """Return a header without its unit, and each half of it if it is in two languages."""
    bare = _UNIT.sub("", normalize_text(header[:100]))
    halves = re.fullmatch(rf"([{HAN}]+)\W{{1,8}}([a-z #.]+)|([a-z #.]+?)\W{{1,8}}([{HAN}]+)", bare)
    return [spelling for spelling in (bare, *(halves.groups() if halves else ())) if spelling]
