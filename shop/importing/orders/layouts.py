"""Which platform a header row comes from, and which of its columns holds each field."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import chain
from pathlib import Path
from typing import Literal

from regulars.shop.importing.amounts import currency_in_header
from regulars.storage.errors import InputError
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
_NUMBERED = {
    name: re.compile(source) for name, source in (HEADERS["numbered"] | DETAILS["numbered"]).items()
}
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
LAYOUTS = [Layout(**entry) for entry in load_yaml(DATA / "layouts.yaml")]


@lru_cache(maxsize=4096)
def key(text: str) -> str:
    return re.sub(r"[\W_]+", "", normalize_text(text).replace("#", "no"))


def checked_fields(columns: Mapping[str, str]) -> dict[str, str]:
    named = {_ALIASES.get(name.lower(), name.lower()): header for name, header in columns.items()}
    known = [*FIELDS, *DETAILS["mappable"]]
    if unknown := [name for name in named if name not in known]:
        raise InputError(f"--map knows no field {unknown[0]!r}. Use one of {', '.join(known)}.")
    return named


class Columns:
    """A row, read as a header. `fields` has the columns of each field found, best first."""

    def __init__(self, header: Sequence[str], mapped: Mapping[str, str]) -> None:
        self.header = header
        self._given = mapped
        self._exact = {key(cell): at for at, cell in reversed(list(enumerate(header))) if cell}
        self._loose = {
            key(spelling): at
            for at, cell in reversed(list(enumerate(header)))
            for spelling in _spellings(cell)
        } | self._exact
        self.layout = next(filter(self._fits, LAYOUTS), HOME_MADE)
        self.mapped = {name for name, cell in mapped.items() if not cell or self._find([cell])}
        found = {name: self._choose(name, mapped) for name in FIELDS}
        self.fields = {name: columns for name, columns in found.items() if columns}
        self.addresses = [
            self._first_columns(parts)
            for parts in HEADERS["addresses"]
            if "address" not in self.mapped and self._find(parts["street"])
        ]
        self._items = self._numbered("item")
        quantities = self._numbered("quantity")
        self.numbered_items = [(at, quantities.get(n)) for n, at in self._items.items()]
        self.has_prices = mapped.get("price") != ""

    @cached_property
    def details(self) -> dict[str, list[int]]:
        """The columns of each detail found, best first."""
        headers = DETAILS["columns"] | dict(self.layout.details)
        headers |= {name: [self._given[name]] for name in self.mapped & headers.keys()}
        found = {name: self._find(list(filter(None, names))) for name, names in headers.items()}
        totals = self.fields.get("total", [])
        if found["price"] or found["vague_price"]:
            found["row_total"] = totals
        found["amount_paid"] = [at for at in found["amount_paid"] if at not in totals]
        if "refunds" not in self.mapped:
            found["refunds"] = [at for at in found["refunds"] if not self._is_qualified(at)]
        return {name: columns for name, columns in found.items() if columns}

    @cached_property
    def doubts_prices(self) -> bool:
        """Whether a home-made header hints that what was paid is not the price that is read."""
        if self.layout is not HOME_MADE or "price" in self.mapped:
            return False
        others = dict(self.details)
        price = [*others.pop("price", []), *others.pop("vague_price", [])][:1]
        understood = {*price, *self.fields.get("total", []), *chain(*others.values())}
        understood.update(at for item in self.numbered_details for at in item.values())
        rest = [key(cell) for at, cell in enumerate(self.header) if at not in understood]
        has_rival = any(word in header for header in rest for word in DETAILS["about_prices"])
        return has_rival or any(map(self._is_qualified, [*price, *others.get("line_total", [])]))

    @cached_property
    def options(self) -> dict[str, int]:
        """The columns that are each an option, such as Size, by their headers."""
        return {self.header[at]: at for at in sorted(self._find(DETAILS["options"]))}

    @cached_property
    def numbered_details(self) -> list[dict[str, int]]:
        """The columns of the details of each of `numbered_items`."""
        found = {name: self._numbered(name) for name in DETAILS["numbered"]}
        return [{name: at[n] for name, at in found.items() if n in at} for n in self._items]

    @cached_property
    def places(self) -> list[dict[str, int]]:
        """The columns of street, company, postcode and country, for shipping and for billing."""
        found = []
        for parts, companies in zip(HEADERS["addresses"], DETAILS["companies"], strict=True):
            names = ("street", "postcode", "country")
            place = self._first_columns({name: parts[name] for name in names})
            firms = [self._exact[name] for name in map(key, companies) if name in self._exact]
            if self.layout is HOME_MADE:  # where a company may be the carrier
                has_address = "street" in place or "address" in self.fields or self.is_our_list
                carrier = self.fields.get("carrier")
                firms = [index for index in firms if has_address and [index] != carrier]
            found.append(place | {"company": firms[0]} if firms else place)
        return [{}, {}] if self._given.get("address") == "" else found

    @cached_property
    def is_our_list(self) -> bool:
        """Whether this is what `regulars orders list --json` writes."""
        return set(DETAILS["our_list"]) <= set(self.header)

    def name(self, name: str) -> str | None:
        return self.header[self.fields[name][0]] if name in self.fields else None

    def is_one_of(self, name: str, kind: str) -> bool:
        if name in self.mapped or name not in self.fields:
            return False
        return self.fields[name][0] in self._find(HEADERS[kind])

    def holds_orders(self) -> bool:
        if self.layout is HOME_MADE and self.is_one_of("id", "weak_ids"):
            return bool(self.fields.keys() & {"status", "payment", "tracking", "total"})
        return "id" in self.fields and len(self.fields) + len(self.addresses) > 1

    def _is_qualified(self, at: int) -> bool:
        """Whether an amount's header ends in something other than the total's currency."""
        if not _UNIT.search(normalize_text(self.header[at])):
            return False
        currency = currency_in_header(self.header[at])
        return not currency or currency_in_header(self.name("total") or "") not in (None, currency)

    def _fits(self, layout: Layout) -> bool:
        return any(all(key(name) in self._loose for name in sign) for sign in layout.signs)

    def _choose(self, name: str, mapped: Mapping[str, str]) -> list[int]:
        if name in self.mapped:
            return self._find([mapped[name]] if mapped[name] else [])
        own = self._find(self.layout.columns.get(name, ()))
        if name == "customer_id" and self.layout is not HOME_MADE:
            return own
        ordinary = self._find(HEADERS["columns"][name])
        if name in ("email", "phone", "tracking"):
            return list(dict.fromkeys(own + ordinary))
        return own or ordinary[:1]

    def _find(self, names: Sequence[str]) -> list[int]:
        return [self._loose[known] for known in map(key, names) if known in self._loose]

    def _first_columns(self, headers: Mapping[str, Sequence[str]]) -> dict[str, int]:
        """Return the best column of each field that has one, given each field's headers."""
        columns = {name: self._find(names) for name, names in headers.items()}
        return {name: indexes[0] for name, indexes in columns.items() if indexes}

    def _numbered(self, name: str) -> dict[int, int]:
        matches = ((_NUMBERED[name].fullmatch(k), at) for k, at in self._exact.items())
        return dict(sorted((int(m[m.lastindex or 0][:9]), at) for m, at in matches if m))


def _spellings(header: str) -> list[str]:
    """The other ways to read a header: without its unit, and each half of one in two languages."""
    bare = _UNIT.sub("", normalize_text(header[:100]))
    halves = re.fullmatch(rf"([{HAN}]+)\W{{1,8}}([a-z #.]+)|([a-z #.]+?)\W{{1,8}}([{HAN}]+)", bare)
    return [spelling for spelling in (bare, *(halves.groups() if halves else ())) if spelling]
