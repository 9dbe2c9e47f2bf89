"""Telling a table of goods from one of fees, sizes or policies, in whatever language it is."""

import re
from collections.abc import Sequence
from itertools import pairwise

from regulars.shop.importing.documents.sections import is_question
from regulars.shop.importing.files.columns import MappedHeader, meaning_of
from regulars.shop.importing.products.hints import hints_in, holds_drafts, holds_money, mostly

Cells = Sequence[str]

_PRICES = {"price", "sale_price", "list_price"}
_ONLY_OF_GOODS = {"sku", "stock", "handle", "ingredients"}
_SERVICE_NAME = re.compile(
    r"\b(?:delivery|shipping|postage|courier)$|(?:快递|配送|运费)$"
    r"|^(?:standard|express|economy|(?:next|same).day|click (?:and|&) collect)$",
    re.IGNORECASE,
)
_SKU = re.compile(r"(?=.*\d)[A-Z][A-Z\d]*+(?:[-_][A-Z\d]+)+|[A-Z]{1,5}\d{3,}|\d{12,13}")
_IMAGE = re.compile(r"https?://\S{1,300}?\.(?:jpe?g|png|webp)\b", re.IGNORECASE)
_PRODUCT_TYPES = {"simple", "variable", "variation", "configurable"}


def is_product_table(header: Cells, rows: Sequence[Cells]) -> bool:
    """Return whether the header has a product's name, above goods and not services or contacts."""
    meanings = [meaning_of(cell) for cell in header]
    if "name" not in meanings:
        return False
    index = meanings.index("name")
    if isinstance(header[index], MappedHeader):
        return True
    names = [row[index] for row in rows]
    are_rules = sum(bool(_SERVICE_NAME.search(n) or is_question(n)) for n in names) > len(names) / 2
    if are_rules and not {*meanings} & (_ONLY_OF_GOODS | _PRICES - {"price"}):
        return False
    if {*meanings} & (_ONLY_OF_GOODS | _PRICES):
        return True
    if has_policy_words(header):
        return looks_like_goods(header, rows)
    return "contact" not in meanings


def has_policy_words(header: Cells) -> bool:
    """Return whether a header has a word such as "delivery" or "repair"."""
    return any("policy" in hints_in(cell) for cell in header)


def may_list_services(header: Cells) -> bool:
    """Return whether a table that is read as products may as well be one of fees."""
    is_mapped = any(isinstance(cell, MappedHeader) for cell in header)
    is_of_goods = {*map(meaning_of, header)} & {*_ONLY_OF_GOODS, "quantity", "option", "image"}
    return has_policy_words(header) and not is_mapped and not is_of_goods


def is_side_by_side(header: Cells) -> bool:
    """Return whether a header starts again, as that of two tables beside each other does."""
    seen: dict[str | None, set[str]] = {"name": set(), "price": set()}
    for before, cell in pairwise(["", *header]):
        meaning = meaning_of(cell)
        if meaning in seen and cell != before:  # a merged cell is repeated
            is_after_a_gap = meaning == "name" and seen["name"] and not before
            if is_after_a_gap or cell.casefold() in seen[meaning]:
                return True
            seen[meaning].add(cell.casefold())
    return False


def looks_like_goods(header: Cells, rows: Sequence[Cells]) -> bool:
    """Return whether a table seems to list goods, although its headers may not be recognised.

    It needs prices and one more sign, or two signs that no table of fees or sizes has.
    """
    columns = [*zip(*rows, strict=True)]
    hints = {hint for cell in header for hint in hints_in(cell)}
    meanings = {*map(meaning_of, header)}
    has_types = any(mostly(_PRODUCT_TYPES.__contains__, column) for column in columns)
    sure_signs = [
        "code" in hints or "sku" in meanings,
        ("stock" in hints or "stock" in meanings) and "policy" not in hints,
        any(mostly(_IMAGE.match, column) for column in columns),
        any(map(holds_drafts, columns)),
    ]
    weak_signs = [
        "name" in hints or bool(meanings & {"name", "ingredients"}),
        "status" in hints,
        any(_are_skus(column) for column in columns),
        any(len(column) > 1 and {*column} <= {"0", "1", "-1"} for column in columns),
    ]
    if has_types or sum(sure_signs) > 1:
        return True
    if not has_prices(header, rows):
        return False
    is_about_policy = "policy" in hints or _lists_services(rows)
    return any(sure_signs) or sum(weak_signs) > (1 if is_about_policy else 0)


def has_prices(header: Cells, rows: Sequence[Cells]) -> bool:
    """Return whether a header has a word for price, or a column has amounts of money."""
    is_named = any("price" in hints_in(cell) or meaning_of(cell) in _PRICES for cell in header)
    return is_named or any(map(holds_money, zip(*rows, strict=True)))


def is_an_unknown_header(labels: Cells) -> bool:
    """Return whether a row's filled cells head a table of fees, sizes or goods in other words."""
    hints = [hints_in(label) & {"policy", "fee", "place", "name", "price"} for label in labels]
    kinds = {kind for found in hints for kind in found}
    if not kinds & {"policy", "fee"} and not {"name", "price"} <= kinds:
        return False
    known = sum(
        bool(found or meaning_of(label)) for found, label in zip(hints, labels, strict=True)
    )
    return 2 * known > len(labels) and all(len(label.split()) <= 2 for label in labels)


def _lists_services(rows: Sequence[Cells]) -> bool:
    """Return whether most rows start with words such as "Express delivery"."""
    firsts = [row[0][:100] for row in rows]
    return mostly(lambda cell: "policy" in hints_in(cell) or _SERVICE_NAME.search(cell), firsts)


def _are_skus(cells: Cells) -> bool:
    return len({*cells}) == len(cells) and mostly(lambda cell: _SKU.fullmatch(cell[:40]), cells)
