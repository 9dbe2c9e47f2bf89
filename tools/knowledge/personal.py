"""Keeping people's data out of what every visitor can be told."""

import re
from collections.abc import Sequence

from regulars.storage.errors import InputError
from regulars.tools.files.columns import meaning_of
from regulars.tools.files.sheets import Row
from regulars.tools.importing.layouts import HOME_MADE, Columns, key
from regulars.tools.knowledge.documents.blocks import Report

_CONTACT = re.compile(r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+|(?:\+?86 ?)?1[3-9]\d[ -]?[\d*]{4}[ -]?\d{4}")
_OF_GOODS = {"price", "list_price", "sale_price", "sku", "stock", "handle", "description"}


def looks_like(header: Sequence[str]) -> str | None:
    """What a table with this header is, if it is about people and not about the shop."""
    meanings = set(map(meaning_of, header))
    if {"question", "answer"} <= meanings:
        return None
    columns = Columns(header, {})
    if columns.layout is not HOME_MADE:
        return f"an order export from {columns.layout.platform}"
    is_about_people = "personal" in meanings or ("contact" in meanings and "place" not in meanings)
    if "id" in columns.fields and not columns.is_one_of("id", "weak_ids"):
        # "Order" alone may be a position, or what an order is worth.
        is_numbered = key(columns.name("id") or "") not in ("order", "订单", "invoice")
        if is_numbered or is_about_people or "placed_at" in columns.fields:
            return "an order export"
    if is_about_people and columns.fields.keys() & {"placed_at", "tracking", "payment", "total"}:
        return "an order export"
    is_a_list = "contact" in meanings and is_about_people and meanings & {"name", "personal"}
    return "a list of people" if is_a_list and not meanings & _OF_GOODS else None


def refuse_personal(name: str, header: Sequence[str]) -> None:
    if what := looks_like(header):
        advice = " Give it to `regulars orders import`." if "order" in what else ""
        raise InputError(
            f"{name} looks like {what}, and any visitor could be told what is in it.{advice}"
        )


def without_personal(
    header: Sequence[str], rows: Sequence[Row], report: Report
) -> tuple[list[str], list[Row]]:
    """The table without its columns of people's data, and of the shop's costs."""
    meanings = [meaning_of(cell) for cell in header]

    def is_private(at: int) -> bool:
        if meanings[at] in ("personal", "cost"):
            return True
        if "place" in meanings or meanings[at] in ("answer", "question"):
            return False
        cells = [row.cells[at] for row in rows[:200] if row.cells[at]]
        reach_people = sum(bool(_CONTACT.fullmatch(cell)) for cell in cells) > len(cells) / 2
        return meanings[at] == "contact" or (reach_people and meanings[at] is None)

    kept = [at for at in range(len(header)) if not is_private(at)]
    if len(kept) == len(header):
        return [*header], [*rows]
    private = [cell for at, cell in enumerate(header) if at not in kept]
    report.skip(f"the columns {', '.join(private)}, which customers should not see")
    return [header[at] for at in kept], [Row(r.number, [r.cells[at] for at in kept]) for r in rows]
