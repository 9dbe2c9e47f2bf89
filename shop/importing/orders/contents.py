"""The items, options, tags and parcels in a cell, which may hold several."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from regulars.shop.importing.cells import CellError, identifier, shown, unformatted
from regulars.shop.importing.files.sheets import cleaned
from regulars.shop.importing.orders.json_orders import parsed_cell
from regulars.shop.importing.orders.layouts import DETAILS, HEADERS, key
from regulars.shop.orders.shop import Item, Shipment
from regulars.text.words import HAN, normalize_unicode, storable

_QUANTITY = re.compile(
    rf"[x×*+]?\s*(\d{{1,9}}|\d{{1,3}}(?:,\d{{3}}){{1,2}})(?:[.,]00?|\.0000+)?\s*(?:[a-z]+\.?|[{HAN}])?"
)
_COUNT_LAST = re.compile(
    rf"(.*?\S)(?:(?: x|(?<=[{HAN}])x| ?[×*]) ?(\d{{1,4}})| \(x?(\d{{1,2}})\))", re.I
)
_COUNT_FIRST = re.compile(r"(\d{1,4}) ?[x×] (\D.*)", re.I)
_LIST = re.compile(r"[;；\n|、]")
_COMMA = re.compile("[,，]")
_NUMBER_AND_CARRIER = re.compile(
    rf"([A-Za-z0-9-]{{6,}}?)-((?:[{HAN}]|EMS|DHL|UPS|FedEx)[^,，]*)(?:[,，].*)?"
)
_CARRIER_AND_NUMBER = re.compile(rf"([{HAN}]+|[A-Za-z]+(?=[ :：]))[ :：]*([A-Za-z0-9-]{{8,}})")
_PAIR = re.compile(r"\|(?=[\w -]+:)")
_OPTION = re.compile(r"([^:：]*[^\d\s:：])\s*[:：]\s*(\S.*)")
_BETWEEN_OPTIONS = [re.compile(marks) for marks in (r"[;；|\n]", "[,，]", " / ", r"\s")]
_BETWEEN_TAGS = re.compile(r"[,，;；、|\n]")
_OPTION_NAMES = frozenset(map(key, DETAILS["options"]))
_NO_OPTIONS = frozenset(map(key, DETAILS["no_options"]))
_NAMES = ["name", *HEADERS["columns"]["item"]]
_NUMBERS = [*HEADERS["columns"]["tracking"], "number"]


def items_in(cell: str, quantity: str) -> list[Item]:
    if cell[0] in "[{" and (listed := parsed_cell(cell)) is not None:
        return list(_json_items(listed))
    if _is_paired(cell):
        return [_paired_item(cell)]
    if not quantity:
        return _counted_items(cell)
    names, counts = _parts(_LIST, cell), _parts(re.compile("[;；\n|]"), quantity)
    if len(counts) <= 1:
        count = whole_number(quantity)
        if count == len(names) > 1 and re.search("[;；]", cell):
            return [Item(name=name) for name in names]
        return [Item(name=str(cell), quantity=count)]
    if len(names) != len(counts):
        names = _parts(re.compile("[;；]"), cell)
    if len(names) != len(counts):
        raise CellError(f"there are {len(names)} items but {len(counts)} quantities.")
    return [Item(name=a, quantity=whole_number(b)) for a, b in zip(names, counts, strict=True)]


def attributes_in(cell: str, names: Mapping[str, Sequence[str]]) -> list[dict[str, Any]]:
    """The details of each of the cell's items, if it spells them out as keys and values."""
    if cell[0] in "[{" and (listed := parsed_cell(cell)) is not None:
        entries = [entry if isinstance(entry, dict) else {} for entry in _entries(listed)]
    elif _is_paired(cell):
        entries = [_paired_attributes(cell)]
    else:
        return []
    found = [named_values(entry, names) for entry in entries]
    for details, entry in zip(found, entries, strict=True):
        own = {name: entry[name] for name in entry if name in _OPTION_NAMES}
        if isinstance(entry.get("variant"), str):
            details.setdefault("options", text_of(entry["variant"]))
        elif own:
            details.setdefault("options", own)
    return found


def named_values(entry: Mapping[str, Any], names: Mapping[str, Sequence[str]]) -> dict[str, Any]:
    """The entry's values under our names, for each of which `names` has the keys, best first."""
    keyed = {key(name): value for name, value in entry.items()}
    found = {name: _first(keyed, keys) for name, keys in names.items()}
    return {
        name: text_of(value) if isinstance(value, str) else value
        for name, value in found.items()
        if value is not None
    }


def options_in(said: Any, chinese: bool) -> dict[str, str]:
    """The options in an object, in a list of names and values, or in "Colour: red; Size: M"."""
    if isinstance(said, str):
        return _written_options(said, "规格" if chinese else "Option")
    if isinstance(said, dict):
        pairs = list(said.items())
    else:
        entries = [entry for entry in _entries(said) if isinstance(entry, dict)]
        pairs = [
            (
                _first(entry, ["display key", "key", "name"]),
                _first(entry, ["display value", "value"]),
            )
            for entry in entries
            if not str(entry.get("key")).startswith("_")  # WooCommerce's own bookkeeping
        ]
    return {
        text_of(name).removeprefix("pa_"): text_of(value)
        for name, value in pairs
        if name and value and isinstance(value, str)
    }


def tags_in(said: Any) -> tuple[str, ...]:
    if not said:
        return ()
    if isinstance(said, str):
        listed = parsed_cell(said) if said[0] == "[" else None
        said = _parts(_BETWEEN_TAGS, said) if listed is None else listed
    tags = (text_of(tag) for tag in _entries(said) if isinstance(tag, str))
    return tuple(dict.fromkeys(filter(None, tags)))


def titles_in(cell: str, quantity: str, kinds: int) -> list[Item]:
    """Titles joined by commas, with one quantity for all. They part only if each is one piece."""
    titles, count = _parts(_COMMA, cell), whole_number(quantity or str(kinds))
    if len(titles) == kinds == count:
        return [Item(name=title) for title in titles]
    return [Item(name=str(cell), quantity=count)]


def whole_number(cell: str) -> int:
    found = _QUANTITY.fullmatch(normalize_unicode(cell).lower())
    if not found:
        raise CellError(f"the quantity {shown(cell)} is not a whole number.")
    return int(found[1].replace(",", ""))


def shipments_in(cell: str, carrier: str | None) -> list[Shipment]:
    if cell[0] in "[{" and (listed := parsed_cell(cell)) is not None:
        return list(_json_shipments(listed, carrier))
    if re.fullmatch(r"[\d.,]+[Ee]\+?\d+", cell):  # before its decimal comma can part it
        identifier(cell, "tracking number")
    parts = _parts(_LIST, re.sub(r"(?i)\bNo[:：]", "", unformatted(cell)))
    # Douyin follows each parcel with a list of what is in it.
    parts = [part for part in parts if _NUMBER_AND_CARRIER.fullmatch(part)] or parts
    found: list[tuple[str, str | None]] = []
    for part in parts:
        if both := _NUMBER_AND_CARRIER.fullmatch(part):
            found.append((both[1], both[2]))
        elif both := _CARRIER_AND_NUMBER.fullmatch(part):
            found.append((both[2], carrier or both[1]))
        else:
            several = re.fullmatch(r"\w{8,}(?:[ /]+\w{8,})+", part)
            found += [(n, carrier) for n in _parts(re.compile("[ /]") if several else _COMMA, part)]
    carriers = _parts(re.compile("[;；,，、|]"), carrier or "")
    if len(carriers) == len(found) > 1:
        found = [(number, name) for (number, _), name in zip(found, carriers, strict=True)]
    return [
        Shipment(number=identifier(number, "tracking number"), carrier=name)
        for number, name in found
        if re.search("[1-9]", number)  # not a remark such as "to follow"
    ]


def _parts(separator: re.Pattern[str], cell: str) -> list[str]:
    return [part for part in map(str.strip, separator.split(cell)) if part]


def _written_options(cell: str, bare_name: str) -> dict[str, str]:
    if not cell or key(cell) in _NO_OPTIONS:
        return {}
    splits = (_parts(separator, cell) for separator in _BETWEEN_OPTIONS)
    for parts in (*(parts for parts in splits if len(parts) > 1), [cell.rstrip(";；")]):
        named = [found for part in parts if (found := _OPTION.fullmatch(part))]
        if len(named) == len(parts):
            return {found[1]: found[2] for found in named}
    return {bare_name: str(cell)}


def _is_paired(cell: str) -> bool:
    return cell[:5].lower() == "name:" and "|" in cell


def _paired_attributes(cell: str) -> dict[str, Any]:
    pairs = [pair.partition(":") for pair in _PAIR.split(cell)[1:]]
    meta = [value.partition(":") for name, _, value in pairs if name == "meta"]
    found: dict[str, Any] = {name.lower(): value for name, _, value in reversed(pairs)}
    return found | {"meta_data": [{"key": name, "value": value} for name, _, value in meta]}


def _paired_item(cell: str) -> Item:
    name, *pairs = _PAIR.split(cell[5:])
    values = dict(reversed([pair.lower().split(":", 1) for pair in pairs]))
    return Item(name=name.strip(), quantity=whole_number(values.get("quantity", "").strip() or "1"))


def _counted_items(cell: str) -> list[Item]:
    """The items in a cell that has their counts too.

    As in "Mug x2; 3 x Socks". A comma parts items only if each has a count.
    """
    found: list[Item] = []
    for part in _parts(_LIST, cell):
        counted = [_counted(piece) for piece in _parts(_COMMA, part)]
        if counted and all(counted):
            found += filter(None, counted)
        else:
            found.append(_counted(part) or Item(name=part))
    return found


def _counted(text: str) -> Item | None:
    if found := _COUNT_FIRST.fullmatch(text):
        return Item(name=found[2], quantity=int(found[1]))
    found = _COUNT_LAST.fullmatch(text)
    if not found or re.search(r"(?:^|\s)\d+ [xX] \d+$|\d[×*]\d+$", text):  # a size, as in 12 x 16
        return None
    return Item(name=found[1], quantity=int(found[2] or found[3]))


def _entries(listed: Any) -> Iterator[Any]:
    for entry in listed if isinstance(listed, list) else [listed]:
        if isinstance(entry, dict):
            yield {key(name): value for name, value in entry.items()}
        elif entry:
            yield entry


def _first(entry: Mapping[str, Any], names: Sequence[str]) -> Any:
    return next((entry[k] for k in map(key, names) if entry.get(k) not in (None, "", [])), None)


def text_of(value: object) -> str:
    return storable(cleaned(str(value)))


def _json_items(listed: Any) -> Iterator[Item]:
    for entry in _entries(listed):
        if not isinstance(entry, dict):
            yield _counted(text_of(entry)) or Item(name=text_of(entry))
            continue
        name = _first(entry, _NAMES)
        if isinstance(name, dict):
            name = _first(next(_entries(name)), _NAMES)
        if name is None:
            raise CellError("an item has no name.")
        count = _first(entry, HEADERS["columns"]["quantity"])
        yield Item(
            name=text_of(name), quantity=1 if count is None else whole_number(text_of(count))
        )


def _json_shipments(listed: Any, carrier: str | None) -> Iterator[Shipment]:
    for entry in _entries(listed):
        if not isinstance(entry, dict):
            if number := identifier(text_of(entry), "tracking number"):
                yield Shipment(number=number, carrier=carrier)
        elif entry.get("status") not in ("cancelled", "error", "failure"):
            named = _first(entry, [*HEADERS["columns"]["carrier"], "custom_tracking_provider"])
            numbers = _first(entry, ["tracking_numbers", *_NUMBERS])
            yield from _json_shipments(numbers, text_of(named) if named else carrier)
