"""The `{NAME}` shorthands in the regular expressions of data files."""

import re
from collections.abc import Mapping

_MACRO = re.compile(r"\{([A-Za-z_]+)\}")


def expand(source: str, macros: Mapping[str, str]) -> str:
    """`source` with each `{name}` replaced by its macro, as a group, and with no line breaks.

    A macro may use other macros.
    """

    def meaning(match: re.Match[str]) -> str:
        if match[1] not in macros:
            raise ValueError(f"There is no macro {match[0]} for the pattern {source!r}.")
        return f"(?:{expand(macros[match[1]], macros)})"

    return _MACRO.sub(meaning, source).replace("\n", "")
