"""Making a tool's result fit, so that what is left of it is still true."""

import json
from collections.abc import Iterator
from typing import Any

from regulars.text.tokens import count_tokens, shorten

NOT_SHOWN = "_not_shown"
CUT = " […the rest is not shown]"
SHORTEST_TEXT = 60

Place = tuple[dict[str, Any], str]


def fitted(result: str, tokens: int) -> str:
    """`result` within `tokens`. It loses whole rows from its end, and says how many."""
    if count_tokens(result) <= tokens:
        return result
    try:
        value = json.loads(result)
    except (ValueError, RecursionError):
        value = None
    if not isinstance(value, dict | list):
        return _first_lines(result, tokens)
    whole = value if isinstance(value, dict) else {"rows": value}
    while (size := count_tokens(_written(whole))) > tokens:
        if not _shrink(whole, tokens / size):
            return _first_lines(_written(whole), tokens)
    return _written(whole)


def _shrink(whole: dict[str, Any], share: float) -> bool:
    """Take something from the largest part that can spare it, if any can."""
    places = [place for place in _places(whole) if _can_spare(place[0][place[1]])]
    if places:
        holder, name = max(places, key=lambda place: len(_written(place[0][place[1]])))
    else:
        holder, name = whole, max(whole, key=lambda key: len(_written(whole[key])), default="")
        if len(whole) <= 2:
            return False
    value = holder[name]
    if isinstance(value, str) and places:
        holder[name] = value[: int((len(value) - len(CUT)) * min(share, 0.9))] + CUT
    elif isinstance(value, list) and places:
        kept = max(min(int(len(value) * share), len(value) - 1), 1)
        holder[name] = value[:kept]
        _count(holder, name, len(value) - kept)
    else:
        del holder[name]
        _count(holder, "fields", 1)
    return True


def _count(holder: dict[str, Any], name: str, more: int) -> None:
    earlier = holder.get(name + NOT_SHOWN)
    holder[name + NOT_SHOWN] = more + (earlier if isinstance(earlier, int) else 0)


def _places(value: Any) -> Iterator[Place]:
    for child in value if isinstance(value, list) else ():
        yield from _places(child)
    for name, child in value.items() if isinstance(value, dict) else ():
        yield value, name
        yield from _places(child)


def _can_spare(value: Any) -> bool:
    if isinstance(value, str):
        return len(value) > SHORTEST_TEXT + len(CUT)
    return isinstance(value, list) and len(value) > 1


def _first_lines(text: str, tokens: int) -> str:
    """Plain text by its lines. If it has none that fits, its two ends with a mark between."""
    lines, room = text.splitlines(), tokens - count_tokens(f"\n[{len(text)} more lines not shown]")
    kept = 0
    while kept < len(lines) and (room := room - count_tokens(f"{lines[kept]}\n")) >= 0:
        kept += 1
    if kept:
        return "\n".join([*lines[:kept], f"[{len(lines) - kept} more lines not shown]"])
    return shorten(text, tokens)


def _written(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
