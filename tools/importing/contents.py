"""The items and the parcels in a cell, which may hold several."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from typing import Any

from regulars.memory.language.words import HAN, storable
from regulars.tools.files.sheets import cleaned
from regulars.tools.importing.cells import CellError, identifier, shown, unformatted
from regulars.tools.importing.json_orders import parsed_cell
from regulars.tools.importing.layouts import HEADERS, key
from regulars.tools.orders.shop import Item, Shipment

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
_NAMES = ["name", *HEADERS["columns"]["item"]]
_NUMBERS = [*HEADERS["columns"]["tracking"], "number"]


def items_in(cell: str, quantity: str) -> list[Item]:
    if cell[0] in "[{" and (listed := parsed_cell(cell)) is not None:
        return list(_json_items(listed))
    if cell[:5].lower() == "name:" and "|" in cell:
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


def titles_in(cell: str, quantity: str, kinds: int) -> list[Item]:
    """Titles joined by commas, with one quantity for all. They part only if each is one piece."""
    titles, count = _parts(_COMMA, cell), whole_number(quantity or str(kinds))
    if len(titles) == kinds == count:
        return [Item(name=title) for title in titles]
    return [Item(name=str(cell), quantity=count)]


def whole_number(cell: str) -> int:
    found = _QUANTITY.fullmatch(unicodedata.normalize("NFKC", cell).lower())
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


def _paired_item(cell: str) -> Item:
    name, *pairs = re.split(r"\|(?=[\w -]+:)", cell[5:])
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


def _first(entry: Mapping[str, Any], names: list[str]) -> Any:
    return next((entry[k] for k in map(key, names) if entry.get(k) not in (None, "", [])), None)


def _text(value: object) -> str:
    return storable(cleaned(str(value)))


def _json_items(listed: Any) -> Iterator[Item]:
    for entry in _entries(listed):
        if not isinstance(entry, dict):
            yield _counted(_text(entry)) or Item(name=_text(entry))
            continue
        name = _first(entry, _NAMES)
        if isinstance(name, dict):
            name = _first(next(_entries(name)), _NAMES)
        if name is None:
            raise CellError("an item has no name.")
        count = _first(entry, HEADERS["columns"]["quantity"])
        yield Item(name=_text(name), quantity=1 if count is None else whole_number(_text(count)))


def _json_shipments(listed: Any, carrier: str | None) -> Iterator[Shipment]:
    for entry in _entries(listed):
        if not isinstance(entry, dict):
            if number := identifier(_text(entry), "tracking number"):
                yield Shipment(number=number, carrier=carrier)
        elif entry.get("status") not in ("cancelled", "error", "failure"):
            named = _first(entry, [*HEADERS["columns"]["carrier"], "custom_tracking_provider"])
            numbers = _first(entry, ["tracking_numbers", *_NUMBERS])
            yield from _json_shipments(numbers, _text(named) if named else carrier)
