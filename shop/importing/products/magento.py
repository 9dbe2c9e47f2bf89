"""Rewriting Magento's product export as a sheet that the general reader understands."""

import re
from collections.abc import Sequence

from regulars.shop.importing.files.columns import MappedHeader, meaning_of, yes_or_no
from regulars.shop.importing.files.report import Report
from regulars.shop.importing.files.sheets import Row
from regulars.shop.importing.products.hints import hints_in
from regulars.text.locales import Message

STATUSES = {"2": "not_for_sale"}
"""Under product_online, 2 is a product that is disabled."""

_MEANINGS = {"qty": "stock", "additional_attributes": "description"}
_BETWEEN_ATTRIBUTES = re.compile(r",(?=\w{1,100}=)")
_ONLY_AS_A_VARIANT = "Not Visible Individually"


def is_magento(header: Sequence[str]) -> bool:
    return "sku" in header and not {"attribute_set_code", "product_online"}.isdisjoint(header)


def as_plain_sheet(
    header: Sequence[str], rows: Sequence[Row], report: Report
) -> tuple[list[str], list[Row]]:
    """Return the table with columns for each variant's parent and options.

    A configurable product lists them in one cell: "sku=A-S,size=S|sku=A-M,size=M".
    """
    records = [(row.number, dict(zip(header, row.cells, strict=True))) for row in rows]
    in_default_view = {record["sku"] for _, record in records if not record.get("store_view_code")}
    variants = {}
    for _, record in records:
        for listed in record.get("configurable_variations", "").split("|"):
            options = dict(pair.partition("=")[::2] for pair in listed.split(","))
            sku = options.pop("sku", "")
            variants[sku] = [record["sku"], ";".join(map(":".join, options.items()))]
    variants.pop("", None)

    plain_rows = []
    for number, record in records:
        if record.get("store_view_code") and record["sku"] in in_default_view:
            report.skip(Message("error.skipped.store_view", view=record["store_view_code"]))
            continue
        _mend(record, is_variant=record["sku"] in variants)
        cells = [record[name] for name in header]
        plain_rows.append(Row(number, [*cells, *variants.get(record["sku"], ["", ""])]))
    return [*map(_with_meaning, header), "Parent", "Options"], plain_rows


def _mend(record: dict[str, str], is_variant: bool) -> None:
    """Rewrite the cells that mean something else in Magento than in other sheets."""
    if is_variant and record.get("visibility") == _ONLY_AS_A_VARIANT:
        record["visibility"] = ""
    # Goods whose stock is not counted have a quantity of 0, and are in stock.
    if yes_or_no(record.get("is_in_stock", "")) and not record.get("qty", "").strip("0.,"):
        record["qty"] = ""
    record["additional_attributes"] = _public_attributes(record.get("additional_attributes", ""))
    record["product_type"] = ""
    categories = record.get("categories", "").replace("Default Category", "")
    record["categories"] = categories.replace("/", ">")


def _public_attributes(cell: str) -> str:
    """Return "material=Cork,cost=3" as "material: Cork", without costs, prices and settings."""
    pairs = (pair.partition("=")[::2] for pair in _BETWEEN_ATTRIBUTES.split(cell) if pair)
    return "; ".join(
        f"{name}: {value}"
        for name, value in pairs
        if meaning_of(name) in (None, "option", "ingredients", "description")
        if not hints_in(name) - {"name", "policy", "period"}
    )


def _with_meaning(cell: str) -> str:
    if isinstance(cell, MappedHeader):
        return cell
    if cell == "configurable_variations":
        return MappedHeader(cell, "clerical")
    return MappedHeader(cell, _MEANINGS[cell]) if cell in _MEANINGS else cell
