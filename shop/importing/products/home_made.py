"""A sheet of the merchant's own making, with a row for each product or for each variant."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from regulars.shop.catalog.catalog import Product
from regulars.shop.catalog.sizes import SIZE_OPTION
from regulars.shop.catalog.substances import DIETS
from regulars.shop.importing.files.columns import meaning_of
from regulars.shop.importing.files.sheets import Row
from regulars.shop.importing.products.table import ProductTable, numbered
from regulars.storage.errors import InputError
from regulars.text.words import normalize_text

LONGEST_OPTION = 40

_NEVER_MERGED = ("sku", "stock", "sellable", "quantity", "available", "sold_out", "sale_price")
_NOT_FOR_CUSTOMERS = re.compile(
    r"\bcost|image|图片|url|seo|google|barcode|条码|inventory|fulfillment|\btax|grams|\bid\b"
    r"|gift card|requires shipping|weight unit|^meta:|^option\d|\bbin\b"
    r"|库位|销量|(?:stock|total) value|reorder|committed|[入出]库|库存金额|模板|^(?:total|合计)$",
    re.IGNORECASE,
)
_TO_BE_READ = re.compile(r"price|stock|status|publish(?!er)|价|库存|状态|上架", re.IGNORECASE)
_BETWEEN_VALUES = re.compile(r"\s{0,20}(?:[，、|;；\n]|(?<!\d),|,(?!5\b|\d{3}(?!\d)))\s*")
_MEASURE = re.compile(
    r"\d ?(?:[kmcgt]?[gblm]|mah|oz|lb|pack|[克斤升袋包盒片支])(?![a-z])", re.IGNORECASE
)
_SAME_INSIDE = re.compile(r"size|colou?r|capacity|[码色]|尺寸|容量", re.IGNORECASE)
_SIZE = r"(?:[2-5]?X{0,3}[SML]|\d\d?(?:\.5)?)[码号]?"
_SIZES_IN_A_ROW = re.compile(rf"{_SIZE}(?:[ /]+{_SIZE})+", re.IGNORECASE)


def home_made_products(table: ProductTable) -> Iterator[Product]:
    others = [*table.columns[None], *table.columns["someone"], *table.stock.unread]
    if unshown := [at for at in others if _NOT_FOR_CUSTOMERS.search(table.header[at])]:
        table.report.skip(f"the columns {', '.join(table.header[at] for at in unshown)}")
    others = [at for at in others if at not in unshown]
    for header in (table.header[at] for at in others):
        if _TO_BE_READ.search(header):
            table.report.note(
                f"{header} is not read as a price, stock or status, but shown as text"
            )
    for name, rows in _groups(table).items():
        yield _product(table, name, rows, others)


def _groups(table: ProductTable) -> dict[str, list[Row]]:
    """Each product's rows. One with no name is another variant of the product above it."""
    groups: dict[str, list[Row]] = defaultdict(list)
    spellings: dict[str, str] = {}
    name = ""
    for row in table.rows:
        own = " ".join(table.cell(row, "name").split())
        if not own and not (name and (table.cell(row, "option") or table.cell(row, "sku"))):
            raise InputError(f"{table.name}, row {row.number} has no product name.")
        if not own:  # as a sheet's merged cells are saved in a CSV
            above = groups[name][-1].cells
            apart = [at for meaning in _NEVER_MERGED for at in table.columns[meaning]]
            cells = [c or ("" if at in apart else above[at]) for at, c in enumerate(row.cells)]
            row = Row(row.number, cells)
        name = spellings.setdefault(normalize_text(own), own) if own else name
        groups[name].append(row)
    return groups


def _product(table: ProductTable, name: str, rows: Sequence[Row], others: list[int]) -> Product:
    def differs(at: int) -> bool:
        return len({row.cells[at] for row in rows} - {""}) > 1

    def is_short(at: int) -> bool:
        return all(len(row.cells[at]) <= LONGEST_OPTION for row in rows)

    options = table.columns["option"] or [at for at in others if differs(at) and is_short(at)]
    about = [at for at in (*others, *table.columns["ingredients"]) if at not in options]
    # What the rows agree on is said of the product, and the rest of each variant. A blank agrees
    # only among sizes and colours: one flavour's ingredients are not another's.
    is_alike = all(_SAME_INSIDE.search(table.header[at]) for at in options if differs(at))
    gappy = [] if is_alike else [at for at in about if not all(row.cells[at] for row in rows)]
    shared = [
        "" if differs(at) or at in gappy else next((r.cells[at] for r in rows if r.cells[at]), "")
        for at in range(len(table.header))
    ]
    common = Row(rows[0].number, shared)
    tags = [table.tags(table.cells(row, "tags")) for row in rows]
    everywhere = set(tags[0]).intersection(*tags)
    claims = {t for t in chain(*tags) if is_a_claim(t) and not is_alike} - everywhere
    variants = []
    for row, its_tags in zip(rows, tags, strict=True):
        own = Row(row.number, ["" if shared[at] else cell for at, cell in enumerate(row.cells)])
        words = [table.description(own), *table.labelled(own, about)]
        words += [tag for tag in its_tags if tag in claims]
        variants += _variants(table, row, options, words)
    facts = table.labelled(common, [at for at in others if at not in options])
    return Product(
        id=table.cell(common, "handle") or name,
        name=name,
        description="\n".join(filter(None, [table.description(common), *facts])),
        ingredients=table.ingredients(common),
        tags=tuple(tag for tag in dict.fromkeys(chain(*tags)) if tag not in claims),
        variants=numbered(variants, name),
        currency=table.prices.currency(rows),
        url=table.link(rows[0], "url"),
        image=table.link(rows[0], "image"),
        for_sale=any(variant["for_sale"] for variant in variants),
    )


def is_a_claim(tag: str) -> bool:
    return bool(DIETS.named_in(tag) or re.search(r"free\b|无|不含", tag, re.IGNORECASE))


def _variants(
    table: ProductTable, row: Row, options: list[int], words: list[str]
) -> list[dict[str, Any]]:
    """One variant, or one for each combination of the values that the row lists.

    Where it lists as many prices as one option has values, they go together in order.
    """
    cells = [pair for at in options for pair in _named(table.header[at], row.cells[at])]
    values = {name: _values(name, cell) for name, cell in cells}
    priced = table.prices.split(row)
    lists = {name: re.split(r"\s{0,20}[/，、|;；,\n]\s*", cell) for name, cell in cells}
    fitting = [name for name, listed in lists.items() if len(listed) == len(priced) > 1]
    rows = [(row, values)]
    if len(fitting) == 1:
        pairs = zip(priced, lists[fitting[0]], strict=True)
        rows = [(one, values | {fitting[0]: [value]}) for one, value in pairs]
    variants = [
        {
            "options": chosen,
            "description": "\n".join(
                filter(None, [*words, *table.labelled(one, table.prices.in_words(one))])
            ),
            "sku": table.sku(row),
            "url": table.link(row, "url"),
            "image": table.link(row, "image"),
            "for_sale": table.is_for_sale(row),
            **table.prices.of(one),
        }
        for one, choices in rows
        for chosen in table.combinations(row, choices)
    ]
    stock = table.stock.of(row)
    is_telling = len(variants) == 1 or stock["available"] is False  # else it is one count for all
    return [variant | stock for variant in variants] if is_telling else variants


def _named(header: str, cell: str) -> list[tuple[str, str]]:
    """The cell under its header, or the several options that it names: 颜色:白;尺码:XL."""
    parts = [re.fullmatch(r"([^\d:：]+)[:：]\s*+(.+)", p) for p in re.split("[;；]", cell) if p]
    named = [(part[1].strip(), part[2].strip()) for part in parts if part]
    return named if named and len(named) == len(parts) else [(header, cell)]


def _values(header: str, cell: str) -> list[str]:
    is_waist_and_leg = re.fullmatch(r"\d+/\d+", cell)
    if SIZE_OPTION.search(header) and _SIZES_IN_A_ROW.fullmatch(cell) and not is_waist_and_leg:
        return re.split(r"[ /]+", cell)
    if _MEASURE.search(cell):  # at one price, "8GB, 256GB" is one thing
        return [cell]
    return list(dict.fromkeys(filter(None, _BETWEEN_VALUES.split(cell))))


def with_a_row_for_each_size(
    header: Sequence[str], rows: Sequence[Row]
) -> tuple[Sequence[str], Sequence[Row]]:
    """The table, unfolded if it has a column of stock for each size."""
    sizes = [at for at, cell in enumerate(header) if re.fullmatch(_SIZE, cell, re.IGNORECASE)]
    meanings = set(map(meaning_of, header))
    are_counts = all(re.fullmatch(r"\d*", row.cells[at]) for row in rows for at in sizes)
    if len(sizes) < 2 or not are_counts or "price" not in meanings:
        return header, rows
    totals = ("stock", "sellable", "quantity")
    rest = [at for at, c in enumerate(header) if at not in sizes and meaning_of(c) not in totals]
    unfolded = []
    for row in rows:
        counts = [[header[at], row.cells[at]] for at in sizes if row.cells[at]] or [["", ""]]
        unfolded += [Row(row.number, [*(row.cells[at] for at in rest), *c]) for c in counts]
    return [*(header[at] for at in rest), "Size", "Stock"], unfolded
