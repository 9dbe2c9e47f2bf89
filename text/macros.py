"""Expand the `{NAME}` macros in the regular expressions of data files."""

import re
from collections.abc import Mapping

_MACRO = re.compile(r"\{([A-Za-z_]+)\}")


def expand(source: str, macros: Mapping[str, str]) -> str:
    """Replace each `{name}` in `source` with its macro as a group, and remove line breaks.

    A macro may use other macros.
    """

    def expansion(match: re.Match[str]) -> str:
        if match[1] not in macros:
            raise ValueError(f"There is no macro {match[0]} for the pattern {source!r}.")
        return f"(?:{expand(macros[match[1]], macros)})"

    return _MACRO.sub(expansion, source).replace("\n", "")
