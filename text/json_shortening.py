"""Shorten a tool's JSON result to a token limit, without making what is left misleading."""

import json
from collections.abc import Iterator
from typing import Any

from regulars.text.tokens import count_tokens, shorten

NOT_SHOWN = "_not_shown"
"""The suffix of a key that counts what was left out, as in `"orders_not_shown": 3`."""
CUT = " […the rest is not shown]"
SHORTEST_TEXT = 60

_Field = tuple[dict[str, Any], str]
"""A field of a JSON value: the dict that holds it, and its key."""


def shorten_json(result: str, tokens: int) -> str:
    """Shorten `result` to at most `tokens`, saying what was left out.

    JSON loses whole rows from the ends of lists, and the ends of long strings. Other text loses its
    last lines.
    """
    if count_tokens(result) <= tokens:
        return result
    try:
        value = json.loads(result)
    except (ValueError, RecursionError):
        value = None
    if not isinstance(value, dict | list):
        return _first_lines(result, tokens)
    root = value if isinstance(value, dict) else {"rows": value}
    while (size := count_tokens(_to_json(root))) > tokens:
        if not _shrink(root, tokens / size):
            return _first_lines(_to_json(root), tokens)
    return _to_json(root)


def _shrink(root: dict[str, Any], share: float) -> bool:
    """Shrink the largest string or list in `root` to about `share` of its size, in place.

    If none can shrink, drop the largest top-level field. Returns False if too little is left.
    """
    candidates = [(holder, name) for holder, name in _fields(root) if _can_shorten(holder[name])]
    if not candidates:
        if len(root) <= 2:
            return False
        del root[max(root, key=lambda key: len(_to_json(root[key])))]
        _count_omitted(root, "fields", 1)
        return True
    holder, name = max(candidates, key=lambda field: len(_to_json(field[0][field[1]])))
    value = holder[name]
    if isinstance(value, str):
        holder[name] = value[: int((len(value) - len(CUT)) * min(share, 0.9))] + CUT
    else:
        kept = max(min(int(len(value) * share), len(value) - 1), 1)
        holder[name] = value[:kept]
        _count_omitted(holder, name, len(value) - kept)
    return True


def _count_omitted(holder: dict[str, Any], name: str, more: int) -> None:
    earlier = holder.get(name + NOT_SHOWN)
    holder[name + NOT_SHOWN] = more + (earlier if isinstance(earlier, int) else 0)


def _fields(value: Any) -> Iterator[_Field]:
    """Yield every field of every dict in `value`, at any depth."""
    if isinstance(value, list):
        for child in value:
            yield from _fields(child)
    elif isinstance(value, dict):
        for name, child in value.items():
            yield value, name
            yield from _fields(child)


def _can_shorten(value: Any) -> bool:
    if isinstance(value, str):
        return len(value) > SHORTEST_TEXT + len(CUT)
    return isinstance(value, list) and len(value) > 1


def _first_lines(text: str, tokens: int) -> str:
    """Return as many whole lines as fit, or if none does, the text's start and end."""
    lines = text.splitlines()
    room = tokens - count_tokens(f"\n[{len(text)} more lines not shown]")
    kept = 0
    for line in lines:
        room -= count_tokens(f"{line}\n")
        if room < 0:
            break
        kept += 1
    if kept:
        return "\n".join([*lines[:kept], f"[{len(lines) - kept} more lines not shown]"])
    return shorten(text, tokens)


def _to_json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
