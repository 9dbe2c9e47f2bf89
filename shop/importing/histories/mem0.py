"""Reading the JSON that mem0's `get_all` returns, from the open-source or the hosted version."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from regulars.memory.store.imported import PastMemory
from regulars.shop.importing.cells import CellError, parse_code, quoted
from regulars.shop.importing.dates import DateReader
from regulars.shop.importing.files.reading import checked_file, read_text
from regulars.shop.importing.histories.json_values import json_values
from regulars.shop.importing.histories.times import parse_past_time, parse_time
from regulars.storage.errors import InputError
from regulars.text.decoding import Decoder

DEFAULT_TOP_K = 20
"""How many memories `get_all` returns by default. Exactly this many suggests a cut-off export."""

_DATE_READER = DateReader((), None, None, chinese=False)
_LIST_KEYS = ("results", "memories")


@dataclass
class Mem0Export:
    """A file's memories, counts of those left out by reason, and notes for the merchant."""

    memories: list[PastMemory] = field(default_factory=list)
    left_out: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)


def read_mem0(path: Path, decoder: Decoder, now: datetime, customer: str | None) -> Mem0Export:
    """Read the file's memories.

    With `customer`, they must all be one user's, and are given to that customer.
    """
    export = Mem0Export()
    users = Counter[str]()
    number = 0
    stated_totals: list[int] = []
    for line, value in json_values(path.name, read_text(checked_file(path), decoder)):
        for item in _items(value, stated_totals, f"{path.name}, line {line}"):
            number += 1
            try:
                user = parse_code(_text(item, "user_id"), "user_id")
                users[user] += 1
                _add_memory(export, item, customer or user, now)
            except CellError as error:
                raise InputError(f"{path.name}, memory {number}: {error}") from None
    del users[""]
    if not number:
        raise InputError(f"{path.name} has no memories.")
    if customer and len(users) > 1:
        raise InputError(f"{path.name} has {len(users)} users, so --customer cannot be used.")

    cut = [repr(user) for user, count in users.items() if count == DEFAULT_TOP_K]
    if cut and not stated_totals:
        export.notes.append(
            f"There are exactly {DEFAULT_TOP_K} memories of {', '.join(cut[:10])}, which is where"
            " get_all stops by default. Export again with top_k=10000."
        )
    if sum(stated_totals) > number:
        export.notes.append(
            f"mem0 has {sum(stated_totals)} memories, and the file {number}. Add the pages."
        )
    export.memories = list(dict.fromkeys(export.memories))
    return export


def _items(
    value: Any, stated_totals: list[int], where: str, depth: int = 0
) -> Iterator[dict[str, Any]]:
    """Yield the memories in a result, a list of results, or results keyed by user.

    The total that each first page of the hosted service states is appended to `stated_totals`.
    """
    if isinstance(value, dict) and "memory" in value:
        yield value
        return
    if isinstance(value, dict) and value.get("format") == "regulars-memory":
        raise InputError(f"{where}: this is an export of Regulars. Leave out --from.")
    if depth > 4 or not isinstance(value, dict | list):
        raise InputError(f'{where}: expected what get_all returns, with a "memory" in each result.')
    if isinstance(value, dict):
        if str(value.get("count")).isdecimal() and not value.get("previous"):
            stated_totals.append(int(value["count"]))
        value = [value[name] for name in _LIST_KEYS if name in value] or value.values()
    for part in value:
        yield from _items(part, stated_totals, where, depth + 1)


def _add_memory(export: Mem0Export, item: dict[str, Any], owner: str, now: datetime) -> None:
    """Add one memory to the export, or count it as left out."""
    text = " ".join(_text(item, "memory").split())
    expires_at = _expiry(_date(item, "expiration_date"))
    updated, created = _date(item, "updated_at"), _date(item, "created_at")
    at = parse_past_time(_DATE_READER, updated or created, UTC, now)
    created_at = parse_past_time(_DATE_READER, created, UTC, now) if updated and created else None
    speakers = {_text(item, name).lower() for name in ("role", "attributed_to")}
    if not owner:
        export.left_out["with no user_id"] += 1
    elif not text:
        export.left_out["with no text"] += 1
    elif expires_at and expires_at <= now:
        export.left_out["that have expired"] += 1
    elif speakers & {"assistant", "agent", "system", "tool"}:
        export.left_out["that came from the assistant"] += 1
    else:
        memory = PastMemory(owner, text, at, expires_at, created_at)
        export.memories.append(memory)


def _expiry(cell: str) -> datetime | None:
    """Return when a memory expires. mem0 keeps it until the end of its expiry date, in UTC."""
    if not cell:
        return None
    expires_at = parse_time(_DATE_READER, cell, UTC)
    has_time_of_day = ":" in cell
    return expires_at if has_time_of_day else expires_at + timedelta(days=1)


def _date(item: dict[str, Any], name: str) -> str:
    cell = _text(item, name)
    if re.match(r"\d\d?[-/.]", cell):
        raise CellError(f"its {name} {quoted(cell)} must begin with the year, as mem0 writes it.")
    return cell


def _text(item: dict[str, Any], name: str) -> str:
    value = item.get(name)
    if not isinstance(value, str | None):
        raise CellError(f"its {name} is not text.")
    return (value or "").strip()
