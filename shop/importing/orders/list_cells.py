"""Parsing cells that hold several values: an order's items, options, tags and parcels."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from regulars.shop.importing.cells import (
    TRACKING_NUMBER,
    CellError,
    parse_identifier,
    quoted,
    strip_number_format,
)
from regulars.shop.importing.files.sheets import clean_cell
from regulars.shop.importing.orders.json_orders import parse_json_cell
from regulars.shop.importing.orders.layouts import DETAILS, HEADERS, normalize_key
from regulars.shop.orders.shop import Item, Shipment
from regulars.text.locales import Message
from regulars.text.words import HAN, normalize_unicode, storable

_QUANTITY = re.compile(
    rf"[x×*+]?\s*(\d{{1,9}}|\d{{1,3}}(?:,\d{{3}}){{1,2}})(?:[.,]00?|\.0000+)?\s*(?:[a-z]+\.?|[{HAN}])?"
)
"""A whole quantity, such as "2", "x2", "1,000", "2.00" or "2 pcs"."""
_COUNT_LAST = re.compile(
    rf"(.*?\S)(?:(?: x|(?<=[{HAN}])x| ?[×*]) ?(\d{{1,4}})| \(x?(\d{{1,2}})\))", re.I
)
"""An item with its count after it: "Mug x2", "Mug *2" or "Mug (2)"."""
_COUNT_FIRST = re.compile(r"(\d{1,4}) ?[x×] (\D.*)", re.I)
"""An item with its count before it: "3 x Socks"."""
_LIST_SEPARATOR = re.compile(r"[;；\n|、]")
_COMMA = re.compile("[,，]")
_NUMBER_AND_CARRIER = re.compile(
    rf"([A-Za-z0-9-]{{6,}}?)-((?:[{HAN}]|EMS|DHL|UPS|FedEx)[^,，]*)(?:[,，].*)?"
)
"""A parcel written as "SF1234567-顺丰"."""
_CARRIER_AND_NUMBER = re.compile(rf"([{HAN}]+|[A-Za-z]+(?=[ :：]))[ :：]*([A-Za-z0-9-]{{8,}})")
"""A parcel written as "DHL: 1234567890"."""
_PAIR_SEPARATOR = re.compile(r"\|(?=[\w -]+:)")
_OPTION = re.compile(r"([^:：]*[^\d\s:：])\s*[:：]\s*(\S.*)")
_BETWEEN_OPTIONS = [re.compile(marks) for marks in (r"[;；|\n]", "[,，]", " / ", r"\s")]
_BETWEEN_TAGS = re.compile(r"[,，;；、|\n]")
_OPTION_NAMES = frozenset(map(normalize_key, DETAILS["options"]))
_NO_OPTIONS = frozenset(map(normalize_key, DETAILS["no_options"]))
_ITEM_NAME_KEYS = ["name", *HEADERS["columns"]["item"]]
_TRACKING_KEYS = [*HEADERS["columns"]["tracking"], "number"]


def items_in(cell: str, quantity: str) -> list[Item]:
    """Parse a cell of one or more items, with their names and quantities only.

    The cell may be JSON, WebToffee's pairs or a list. `quantity` is the row's quantity cell, which
    may be empty or a list too.
    """
    if cell[0] in "[{" and (listed := parse_json_cell(cell)) is not None:
        return list(_json_items(listed))
    if _is_webtoffee_item(cell):
        return [_webtoffee_item(cell)]
    if not quantity:
        return _counted_items(cell)
    names, counts = _split(_LIST_SEPARATOR, cell), _split(re.compile("[;；\n|]"), quantity)
    if len(counts) <= 1:
        count = whole_number(quantity)
        if count == len(names) > 1 and re.search("[;；]", cell):
            return [Item(name=name) for name in names]
        return [Item(name=str(cell), quantity=count)]
    if len(names) != len(counts):
        names = _split(re.compile("[;；]"), cell)
    if len(names) != len(counts):
        raise CellError(
            Message("error.orders.unequal_lists", items=len(names), quantities=len(counts))
        )
    return [Item(name=a, quantity=whole_number(b)) for a, b in zip(names, counts, strict=True)]


def attributes_in(cell: str, names: Mapping[str, Sequence[str]]) -> list[dict[str, Any]]:
    """Return the details of each item in a cell of JSON or WebToffee's pairs, or else nothing."""
    if cell[0] in "[{" and (listed := parse_json_cell(cell)) is not None:
        entries = [entry if isinstance(entry, dict) else {} for entry in _entries(listed)]
    elif _is_webtoffee_item(cell):
        entries = [_webtoffee_attributes(cell)]
    else:
        return []
    all_details = [named_values(entry, names) for entry in entries]
    for details, entry in zip(all_details, entries, strict=True):
        options = {name: entry[name] for name in entry if name in _OPTION_NAMES}
        if isinstance(entry.get("variant"), str):
            details.setdefault("options", text_of(entry["variant"]))
        elif options:
            details.setdefault("options", options)
    return all_details


def named_values(entry: Mapping[str, Any], names: Mapping[str, Sequence[str]]) -> dict[str, Any]:
    """Return the entry's values under our field names.

    `names` has each field's keys, best first.
    """
    keyed = {normalize_key(name): value for name, value in entry.items()}
    values = {name: _first_value(keyed, keys) for name, keys in names.items()}
    return {
        name: text_of(value) if isinstance(value, str) else value
        for name, value in values.items()
        if value is not None
    }


def options_in(raw: Any, chinese: bool) -> dict[str, str]:
    """Parse options from an object, a list of names and values, or "Colour: red; Size: M"."""
    if isinstance(raw, str):
        return _written_options(raw, "规格" if chinese else "Option")
    if isinstance(raw, dict):
        pairs = list(raw.items())
    else:
        entries = [entry for entry in _entries(raw) if isinstance(entry, dict)]
        pairs = [
            (
                _first_value(entry, ["display key", "key", "name"]),
                _first_value(entry, ["display value", "value"]),
            )
            for entry in entries
            if not str(entry.get("key")).startswith("_")  # WooCommerce's own bookkeeping
        ]
    return {
        text_of(name).removeprefix("pa_"): text_of(value)
        for name, value in pairs
        if name and value and isinstance(value, str)
    }


def tags_in(raw: Any) -> tuple[str, ...]:
    """Parse distinct tags from a list, a JSON list or delimited text."""
    if not raw:
        return ()
    if isinstance(raw, str):
        listed = parse_json_cell(raw) if raw[0] == "[" else None
        raw = _split(_BETWEEN_TAGS, raw) if listed is None else listed
    tags = (text_of(tag) for tag in _entries(raw) if isinstance(tag, str))
    return tuple(dict.fromkeys(filter(None, tags)))


def titles_in(cell: str, quantity: str, title_count: int) -> list[Item]:
    """Parse product titles that are joined by commas and share one quantity cell.

    `title_count` is the number of different products that the row states. The titles are split only
    if there is exactly one unit of each.
    """
    titles, count = _split(_COMMA, cell), whole_number(quantity or str(title_count))
    if len(titles) == title_count == count:
        return [Item(name=title) for title in titles]
    return [Item(name=str(cell), quantity=count)]


def whole_number(cell: str) -> int:
    match = _QUANTITY.fullmatch(normalize_unicode(cell).lower())
    if not match:
        raise CellError(Message("error.cell.not_a_quantity", cell=quoted(cell)))
    return int(match[1].replace(",", ""))


def shipments_in(cell: str, carrier: str | None) -> list[Shipment]:
    """Parse a cell of one or more tracking numbers. `carrier` is the row's carrier cell."""
    if cell[0] in "[{" and (listed := parse_json_cell(cell)) is not None:
        return list(_json_shipments(listed, carrier))
    if re.fullmatch(r"[\d.,]+[Ee]\+?\d+", cell):  # refuse it before its comma can split it
        parse_identifier(cell, TRACKING_NUMBER)
    parts = _split(_LIST_SEPARATOR, re.sub(r"(?i)\bNo[:：]", "", strip_number_format(cell)))
    # Douyin follows each parcel with a list of what is in it.
    parts = [part for part in parts if _NUMBER_AND_CARRIER.fullmatch(part)] or parts
    parcels: list[tuple[str, str | None]] = []
    for part in parts:
        if match := _NUMBER_AND_CARRIER.fullmatch(part):
            parcels.append((match[1], match[2]))
        elif match := _CARRIER_AND_NUMBER.fullmatch(part):
            parcels.append((match[2], carrier or match[1]))
        else:
            several = re.fullmatch(r"\w{8,}(?:[ /]+\w{8,})+", part)
            parcels += [
                (n, carrier) for n in _split(re.compile("[ /]") if several else _COMMA, part)
            ]
    carriers = _split(re.compile("[;；,，、|]"), carrier or "")
    if len(carriers) == len(parcels) > 1:
        parcels = [(number, name) for (number, _), name in zip(parcels, carriers, strict=True)]
    return [
        Shipment(number=parse_identifier(number, TRACKING_NUMBER), carrier=name)
        for number, name in parcels
        if re.search("[1-9]", number)  # not a remark such as "to follow"
    ]


def _split(separator: re.Pattern[str], cell: str) -> list[str]:
    return [part for part in map(str.strip, separator.split(cell)) if part]


def _written_options(cell: str, default_name: str) -> dict[str, str]:
    """Parse "Colour: red; Size: M". Text with no names becomes one option called `default_name`."""
    if not cell or normalize_key(cell) in _NO_OPTIONS:
        return {}
    splits = (_split(separator, cell) for separator in _BETWEEN_OPTIONS)
    for parts in (*(parts for parts in splits if len(parts) > 1), [cell.rstrip(";；")]):
        matches = [match for match in map(_OPTION.fullmatch, parts) if match]
        if len(matches) == len(parts):
            return {match[1]: match[2] for match in matches}
    return {default_name: str(cell)}


def _is_webtoffee_item(cell: str) -> bool:
    """Return whether the cell is in the WebToffee plugin's format: "name:Mug|sku:M-1"."""
    return cell[:5].lower() == "name:" and "|" in cell


def _webtoffee_attributes(cell: str) -> dict[str, Any]:
    pairs = [pair.partition(":") for pair in _PAIR_SEPARATOR.split(cell)[1:]]
    meta = [value.partition(":") for name, _, value in pairs if name == "meta"]
    attributes: dict[str, Any] = {name.lower(): value for name, _, value in reversed(pairs)}
    return attributes | {"meta_data": [{"key": name, "value": value} for name, _, value in meta]}


def _webtoffee_item(cell: str) -> Item:
    name, *pairs = _PAIR_SEPARATOR.split(cell[5:])
    values = dict(reversed([pair.lower().split(":", 1) for pair in pairs]))
    return Item(name=name.strip(), quantity=whole_number(values.get("quantity", "").strip() or "1"))


def _counted_items(cell: str) -> list[Item]:
    """Parse items that are written with their counts, as in "Mug x2; 3 x Socks".

    A comma separates items only if each of them has a count.
    """
    items: list[Item] = []
    for part in _split(_LIST_SEPARATOR, cell):
        counted = [_counted(piece) for piece in _split(_COMMA, part)]
        if counted and all(counted):
            items += filter(None, counted)
        else:
            items.append(_counted(part) or Item(name=part))
    return items


def _counted(text: str) -> Item | None:
    """Parse one item with its count, or return None if it has no count."""
    if match := _COUNT_FIRST.fullmatch(text):
        return Item(name=match[2], quantity=int(match[1]))
    match = _COUNT_LAST.fullmatch(text)
    if not match or re.search(r"(?:^|\s)\d+ [xX] \d+$|\d[×*]\d+$", text):  # a size, as in 12 x 16
        return None
    return Item(name=match[1], quantity=int(match[2] or match[3]))


def _entries(listed: Any) -> Iterator[Any]:
    """Yield the entries of a JSON list, or a single value, with each object's keys normalized."""
    for entry in listed if isinstance(listed, list) else [listed]:
        if isinstance(entry, dict):
            yield {normalize_key(name): value for name, value in entry.items()}
        elif entry:
            yield entry


def _first_value(entry: Mapping[str, Any], names: Sequence[str]) -> Any:
    """Return the entry's first value that is not empty among these keys, or None."""
    return next(
        (entry[k] for k in map(normalize_key, names) if entry.get(k) not in (None, "", [])), None
    )


def text_of(value: object) -> str:
    """Return any JSON value as clean text that can be stored."""
    return storable(clean_cell(str(value)))


def _json_items(listed: Any) -> Iterator[Item]:
    for entry in _entries(listed):
        if not isinstance(entry, dict):
            yield _counted(text_of(entry)) or Item(name=text_of(entry))
            continue
        name = _first_value(entry, _ITEM_NAME_KEYS)
        if isinstance(name, dict):
            name = _first_value(next(_entries(name)), _ITEM_NAME_KEYS)
        if name is None:
            raise CellError(Message("error.orders.no_item_name"))
        count = _first_value(entry, HEADERS["columns"]["quantity"])
        yield Item(
            name=text_of(name), quantity=1 if count is None else whole_number(text_of(count))
        )


def _json_shipments(listed: Any, carrier: str | None) -> Iterator[Shipment]:
    for entry in _entries(listed):
        if not isinstance(entry, dict):
            if number := parse_identifier(text_of(entry), TRACKING_NUMBER):
                yield Shipment(number=number, carrier=carrier)
        elif entry.get("status") not in ("cancelled", "error", "failure"):
            carrier_name = _first_value(
                entry, [*HEADERS["columns"]["carrier"], "custom_tracking_provider"]
            )
            numbers = _first_value(entry, ["tracking_numbers", *_TRACKING_KEYS])
            yield from _json_shipments(numbers, text_of(carrier_name) if carrier_name else carrier)
