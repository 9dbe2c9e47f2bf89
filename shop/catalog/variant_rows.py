"""Fitting a product's variants into a tool's result, and reading them back."""

import json
from collections.abc import Sequence
from typing import Any

from regulars.llm.tool_results import result_text
from regulars.text.tokens import count_tokens

MOST_PLAIN_ROWS = 6
"""Up to this many variants are written out in full, which is easiest to read."""
MAX_OPTION_VALUES = 30
SOLD_OUT_TOKENS = 300
"""The room for naming the sold-out variants that get no row."""
SOLD_OUT = "sold out"

Row = dict[str, Any]
"""One variant: its `id` and `stock`, and perhaps its `options`, `price` and more."""


def fit_rows(rows: Sequence[Row], tokens: int) -> dict[str, Any]:
    """Return the fields that list the variants in about `tokens`.

    If not all fit, those that can be bought get the rows, and the sold-out ones are only named.
    """
    whole = {"variants": rows} if len(rows) <= MOST_PLAIN_ROWS else _packed(rows)
    if _size(whole) <= tokens:
        return whole
    sold_out = [row for row in rows if row["stock"] == SOLD_OUT]
    for_sale = [row for row in rows if row["stock"] != SOLD_OUT]
    of_sold_out = _sold_out_fields(sold_out)
    candidates = _packed(for_sale or sold_out[:1])
    tokens -= _size(candidates | of_sold_out | {"variants": []})
    count = _how_many_fit(candidates["variants"], tokens)
    if count < len(for_sale):
        tokens -= _size(_unlisted_fields(for_sale))
        count = _how_many_fit(candidates["variants"], tokens)
    count = max(count, 1)
    listed = {"variants": candidates["variants"][:count], "more_variants": len(rows) - count}
    return candidates | listed | of_sold_out | _unlisted_fields(for_sale[count:])


def with_plain_rows(view: dict[str, Any]) -> dict[str, Any]:
    """Return a product's view with each variant's row written out in full."""
    if "variants" not in view:
        return view
    shared = view.get("all_listed_variants", {})
    rows = []
    for row in view["variants"]:
        values = zip(view.get("option_names", ()), row.get("options", ()), strict=False)
        own = {name: value for name, value in values if value is not None}
        options = shared.get("options", {}) | own
        is_packed = isinstance(row.get("options"), list)
        rows.append(shared | row | ({"options": options} if is_packed else {}))
    return view | {"variants": rows}


def _packed(rows: Sequence[Row]) -> dict[str, Any]:
    """List the rows, giving the options' names and whatever all rows share only once."""
    options = [row.get("options", {}) for row in rows]
    shared_options = _shared(options)
    names = [name for name in _option_values(rows) if name not in shared_options]
    shared = {name: value for name, value in _shared(rows).items() if name != "id"}
    if shared_options:
        shared["options"] = shared_options
    packed = []
    for row, own in zip(rows, options, strict=True):
        values = {"options": [own.get(name) for name in names]} if names else {}
        rest = {name: row[name] for name in row if name != "options" and name not in shared}
        packed.append({"id": row["id"]} | values | rest)
    return {
        "all_listed_variants": shared or None,
        "option_names": names or None,
        "variants": packed,
    }


def _shared(rows: Sequence[Row]) -> Row:
    """Return the fields that are the same in every row."""
    return {
        name: value for name, value in rows[0].items() if all(r.get(name) == value for r in rows)
    }


def _sold_out_fields(rows: Sequence[Row]) -> dict[str, Any]:
    """Name as many sold-out variants as fit, as "Red / M", and count the rest."""
    names = [" / ".join(row.get("options", {}).values()) or row["id"] for row in rows]
    count = _how_many_fit(names, SOLD_OUT_TOKENS)
    return {"sold_out": names[:count] or None, "more_sold_out": len(names) - count or None}


def _unlisted_fields(rows: Sequence[Row]) -> dict[str, Any]:
    """Describe the variants that can be bought, but have no row."""
    if not rows:
        return {"detail": "Every variant that has no row is sold out."}
    listed = {}
    for name, values in _option_values(rows).items():
        more = len(values) - MAX_OPTION_VALUES
        listed[name] = [*values[:MAX_OPTION_VALUES], f"… (+{more})"] if more > 0 else values
    return {
        "other_options_for_sale": listed or None,
        "detail": "For the rest, call search_products with options.",
    }


def _option_values(rows: Sequence[Row]) -> dict[str, list[str]]:
    """Return each option's distinct values, as in {"size": ["S", "M"]}."""
    values: dict[str, dict[str, None]] = {}
    for row in rows:
        for name, value in row.get("options", {}).items():
            values.setdefault(name, {})[value] = None  # a dict serves as an ordered set
    return {name: [*distinct] for name, distinct in values.items()}


def _how_many_fit(items: Sequence[object], tokens: int) -> int:
    """Return how many of the first items fit in a list of `tokens`."""
    for count, item in enumerate(items):
        tokens -= count_tokens(json.dumps(item, ensure_ascii=False, separators=(",", ":"))) + 1
        if tokens < 0:
            return count
    return len(items)


def _size(fields: dict[str, Any]) -> int:
    return count_tokens(result_text(**fields))
