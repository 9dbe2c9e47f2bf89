"""Reading the top-level values of a JSON or JSON Lines file."""

import json
import re
from collections.abc import Iterator
from typing import Any

from regulars.shop.importing.files.sheets import number_cell
from regulars.storage.errors import InputError

_SPACE = re.compile(r"\s*")
_DECODER = json.JSONDecoder(
    parse_int=str, parse_float=lambda text: number_cell(float(text)), strict=False
)


def json_values(name: str, text: str) -> Iterator[tuple[int, Any]]:
    """Yield each top-level value with its line number. `name` names the file in errors.

    Numbers are given as text, so that a long id keeps its digits.
    """
    line, start, end = 1, 0, 0
    while (space := _SPACE.match(text, end)) and space.end() < len(text):
        line += text.count("\n", start, space.end())
        start = space.end()
        try:
            value, end = _DECODER.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise InputError(
                f"{name}, line {error.lineno}: it is not JSON, or is cut off ({error.msg})."
            ) from None
        except RecursionError:
            raise InputError(f"{name}, line {line}: it is nested too deeply.") from None
        yield line, value
