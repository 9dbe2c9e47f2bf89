"""A table of products, whose cells are read by what their columns mean."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from typing import Any

from regulars.memory.language.words import HAN, plain
from regulars.storage.errors import InputError
from regulars.tools.catalog.catalog import Variant
from regulars.tools.files.columns import is_live, meaning_of, yes_or_no
from regulars.tools.files.sheets import Row
from regulars.tools.importing.amounts import Amounts, currency_in_header, currency_named
from regulars.tools.importing.cells import CellError, unformatted

_PRICES = ("sale_price", "price", "list_price")
_ONE_AMOUNT = re.compile(r"\D{0,4}\d[\d.,'’\s]*(?:[Ee][+-]?\d+)?\D{0,4}")
_PER_UNIT = re.compile(r"\s*(?:/|每|per\b|each\b).*")
_SOLD_OUT = re.compile(
    r"sold ?out|out ?of ?stock|unavailable|none|.*(?:[缺无没断]货|售罄|[卖售]完).*|无"
)
_IN_STOCK = re.compile(
    r"in ?stock|available|plenty|low(?: stock)?|(?:on ?)?back ?order|[有现]货|充足|有"
)


class ProductTable:
    """`as_text` turns a cell of HTML into text, and `skip` is told of whatever is left out."""

    def __init__(
        self,
        name: str,
        header: Sequence[str],
        rows: Sequence[Row],
        as_text: Callable[[str], str],
        skip: Callable[[str], object],
        decimal: str | None = None,
    ) -> None:
        self.name = name
        self.header = header
        self.rows = rows
        self.as_text = as_text
        self.skip = skip
        self.columns: dict[str | None, list[int]] = defaultdict(list)
        for at, cell in enumerate(header):
            if cell:
                self.columns[meaning_of(cell)].append(at)
        self._places = {plain(cell): at for at, cell in enumerate(header)}
        prices = (_PER_UNIT.sub("", c) for row in rows for m in _PRICES for c in self.cells(row, m))
        chinese = bool(re.search(f"[{HAN}]", "".join(header)))
        self._amounts = Amounts(prices, decimal, point_is_usual=chinese)
        self._unknown_statuses: set[str] = set()

    def has(self, header: str) -> bool:
        return header in self._places

    def under(self, row: Row, header: str) -> str:
        """The cell under a header of this very name, in lower case."""
        return row.cells[self._places[header]] if header in self._places else ""

    def cells(self, row: Row, meaning: str) -> list[str]:
        return [row.cells[at] for at in self.columns[meaning] if row.cells[at]]

    def cell(self, row: Row, meaning: str) -> str:
        return next(iter(self.cells(row, meaning)), "")

    def labelled(self, row: Row, columns: Iterable[int]) -> list[str]:
        """Each filled cell as "Header: text"."""
        filled = [(self.header[at], row.cells[at]) for at in columns if row.cells[at]]
        return [f"{_label(header)}: {self.as_text(cell)}" for header, cell in filled]

    def description(self, row: Row) -> str:
        return "\n".join(dict.fromkeys(map(self.as_text, self.cells(row, "description"))))

    def ingredients(self, row: Row) -> str | None:
        return "\n".join(self.labelled(row, self.columns["ingredients"])) or None

    def tags(self, cells: Iterable[str]) -> tuple[str, ...]:
        tags = (tag.strip() for cell in cells for tag in re.split(r"[,，、;；|>]", cell))
        return tuple(dict.fromkeys(filter(None, tags)))

    def sku(self, row: Row) -> str | None:
        return unformatted(self.cell(row, "sku")) or None

    def link(self, row: Row, meaning: str) -> str | None:
        """The first address in the last such column: Shopify's variant image follows the main."""
        found = re.search(r"https?://[^\s,|]*[^\s,|)]", " ".join(self.cells(row, meaning)[::-1]))
        return found[0] if found else None

    def is_for_sale(self, row: Row) -> bool:
        said = [(m, cell) for m in ("status", "withdrawn") for cell in self.cells(row, m)]
        for meaning, cell in said:
            is_unknown = is_live(meaning, cell) is None and _availability(cell) is None
            if is_unknown and cell not in self._unknown_statuses:
                self._unknown_statuses.add(cell)
                self.skip(f"the status {cell[:40]!r} of row {row.number}, taken to mean for sale")
        return all(is_live(meaning, cell) is not False for meaning, cell in said)

    def prices(self, row: Row) -> dict[str, Any]:
        """`price` and `sale_price`, from whichever of the three kinds of price the row has."""
        sale, price, listed = (self._amount(row, meaning)[0] for meaning in _PRICES)
        paid = sale or (listed if price is None else price)
        was = max(filter(None, (price, listed)), default=None)
        if paid is not None and was is not None and was > paid:
            return {"price": was, "sale_price": paid}
        return {"price": paid}

    def price_in_words(self, row: Row) -> list[str]:
        """The price cells that say more than an amount, such as 128元/斤 or "on request"."""
        columns = [at for meaning in _PRICES for at in self.columns[meaning]]
        cells = row.cells
        wordy = [at for at in columns if _PER_UNIT.search(cells[at]) or not _is_amount(cells[at])]
        return self.labelled(row, [at for at in wordy if re.search(r"\w\w", cells[at])])

    def currency(self, rows: Iterable[Row]) -> str | None:
        for row in rows:
            named = [currency_named(self.cell(row, "currency"))]
            # A bare $ or ¥ is many countries' sign, and is kept as it is.
            signs = re.findall(r"^[$¥￥]", self.cell(row, "price"))
            in_cells = signs or [self._amount(row, meaning)[1] for meaning in _PRICES]
            headers = [
                currency_in_header(self.header[at]) for m in _PRICES for at in self.columns[m]
            ]
            if found := next(filter(None, [*named, *headers, *in_cells]), None):
                return found
        return None

    def stock(self, row: Row) -> dict[str, Any]:
        """`stock` and `available`, as far as the row says."""
        cell = plain(unformatted(self.cell(row, "stock")))
        counted = re.fullmatch(
            r"(-?\d{1,9})(?:\.0+)? ?(?:[件个盒袋瓶包双台套只]|pcs|units?|left)?", cell
        )
        said = [cell, *self.cells(row, "available")]
        known = [
            one for one in map(_availability, said[1:] if counted else said) if one is not None
        ]
        if any(_SOLD_OUT.fullmatch(plain(status)) for status in self.cells(row, "status")):
            known = [False]
        stock = max(int(counted[1]), 0) if counted else None
        if plain(self.cell(row, "back_orders")) in ("continue", "true", "1", "notify"):
            return {"stock": stock, "available": True}
        return {"stock": stock, "available": False if stock == 0 else next(iter(known), None)}

    def _amount(self, row: Row, meaning: str) -> tuple[Decimal | None, str | None]:
        cell = self.cell(row, meaning)
        cell = _PER_UNIT.sub("", cell) if _PER_UNIT.search(cell) else cell
        if not _is_amount(cell):
            return None, None
        try:
            return self._amounts.read(cell)
        except CellError as error:
            cause = str(error).replace("an amount that an order can have", "a price")
            raise InputError(f"{self.name}, row {row.number}: {cause}") from None


def numbered(variants: Iterable[dict[str, Any]], product_id: str) -> tuple[Variant, ...]:
    """The variants, each under its SKU, or else under its product's id and its place."""
    found: dict[str, Variant] = {}
    for place, fields in enumerate(variants, 1):
        own = fields.get("sku")
        name = own if own and own not in found else f"{product_id}/{place}"
        found[name] = Variant(id=name, **fields)
    return tuple(found.values())


def _is_amount(cell: str) -> bool:
    words = re.search(r"起|以[上下]|左右|约|from|ca\b|~|\+$", cell, re.IGNORECASE)
    return bool(_ONE_AMOUNT.fullmatch(cell)) and not words


def _availability(cell: str) -> bool | None:
    text = plain(cell)
    if _SOLD_OUT.fullmatch(text):
        return False
    return True if _IN_STOCK.fullmatch(text) or re.fullmatch(r"\d+\+", text) else yes_or_no(cell)


def _label(header: str) -> str:
    return re.sub(r" ?\((?:product\.metafields.*|HTML)\)$|[:：*]+$", "", header)
