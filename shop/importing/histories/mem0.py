"""Reading the JSON of mem0's `get_all`, open-source or hosted."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from regulars.memory.store.imported import PastMemory
from regulars.shop.importing.cells import CellError, code, shown
from regulars.shop.importing.dates import DateReader
from regulars.shop.importing.files.reading import checked_file, read_text
from regulars.shop.importing.histories.json_values import json_values
from regulars.shop.importing.histories.times import any_time, past_time
from regulars.storage.errors import InputError
from regulars.text.decoding import Decoder

DEFAULT_TOP_K = 20

_MOMENTS = DateReader((), None, None, chinese=False)
_LISTS = ("results", "memories")


@dataclass
class Mem0Export:
    memories: list[PastMemory] = field(default_factory=list)
    left_out: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)


def read_mem0(path: Path, decoder: Decoder, now: datetime, customer: str | None) -> Mem0Export:
    """The file's memories. With `customer`, they must be one user's, and become that customer's."""
    export = Mem0Export()
    users = Counter[str]()
    number = 0
    counts: list[int] = []
    for line, value in json_values(path.name, read_text(checked_file(path), decoder)):
        for item in _items(value, counts, f"{path.name}, line {line}"):
            number += 1
            try:
                user = code(_text(item, "user_id"), "user_id")
                users[user] += 1
                _take(export, item, customer or user, now)
            except CellError as error:
                raise InputError(f"{path.name}, memory {number}: {error}") from None
    del users[""]
    if not number:
        raise InputError(f"{path.name} has no memories.")
    if customer and len(users) > 1:
        raise InputError(f"{path.name} has {len(users)} users, so --customer cannot be used.")

    cut = [repr(user) for user, count in users.items() if count == DEFAULT_TOP_K]
    if cut and not counts:
        export.notes.append(
            f"There are exactly {DEFAULT_TOP_K} memories of {', '.join(cut[:10])}, which is where"
            " get_all stops by default. Export again with top_k=10000."
        )
    if sum(counts) > number:
        export.notes.append(
            f"mem0 has {sum(counts)} memories, and the file {number}. Add the pages."
        )
    export.memories = list(dict.fromkeys(export.memories))
    return export


def _items(value: Any, counts: list[int], where: str, depth: int = 0) -> Iterator[dict[str, Any]]:
    """The memories in a result, a list of results or results by user.

    `counts` gains the total that each first page of the hosted service states.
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
            counts.append(int(value["count"]))
        value = [value[name] for name in _LISTS if name in value] or value.values()
    for part in value:
        yield from _items(part, counts, where, depth + 1)


def _take(export: Mem0Export, item: dict[str, Any], owner: str, now: datetime) -> None:
    text = " ".join(_text(item, "memory").split())
    expires_at = _expiry(_date(item, "expiration_date"))
    updated, created = _date(item, "updated_at"), _date(item, "created_at")
    at = past_time(_MOMENTS, updated or created, UTC, now)
    created_at = past_time(_MOMENTS, created, UTC, now) if updated and created else None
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
    """mem0 keeps a memory until its day of expiry has ended in UTC."""
    if not cell:
        return None
    expires_at = any_time(_MOMENTS, cell, UTC)
    has_time_of_day = ":" in cell
    return expires_at if has_time_of_day else expires_at + timedelta(days=1)


def _date(item: dict[str, Any], name: str) -> str:
    cell = _text(item, name)
    if re.match(r"\d\d?[-/.]", cell):
        raise CellError(f"its {name} {shown(cell)} must begin with the year, as mem0 writes it.")
    return cell


def _text(item: dict[str, Any], name: str) -> str:
    value = item.get(name)
    if not isinstance(value, str | None):
        raise CellError(f"its {name} is not text.")
    return (value or "").strip()
