"""Recognising ids by their form, so that a wrong id is never matched as a description."""

import re
from collections.abc import Iterable

from regulars.text.words import normalize_text

_TOKEN = re.compile(r"[a-z0-9#][a-z0-9#_./-]{0,99}")
_ID_PATTERN = re.compile(
    r"[a-z0-9][_#-][a-z0-9]|[a-z#][0-9]|[0-9]{5}|[a-z]\.[a-z0-9]{2}|/[0-9]{1,4}/"
)
"""What makes a token look like an id, as in "hc-14", "m2", "12345", "v.10" or "/12/"."""
_PARTS = re.compile(r"[a-z]{1,100}|[0-9]{1,100}")


def unknown_ids(
    description: str, names: Iterable[str], ids: Iterable[str | None] = ()
) -> list[str]:
    """Return the tokens in `description` that look like ids but are not in `ids`.

    HC-14-Navy looks like an id. A token that is part of one of `names`, as "off-white" is of "Off
    White Marl", is not an id.
    """
    texts, known_ids = [*map(_as_spaced_words, names)], {normalize_text(one) for one in ids if one}
    tokens = {
        token.rstrip("./-") for token in _TOKEN.findall(normalize_text(description))
    } - known_ids
    like_ids = sorted(token for token in tokens if _ID_PATTERN.search(token))
    return [
        token for token in like_ids if not any(_as_spaced_words(token) in text for text in texts)
    ]


def _as_spaced_words(text: str) -> str:
    """Split text into runs of letters or digits, with spaces around: "HC-14" gives " hc 14 "."""
    return f" {' '.join(_PARTS.findall(normalize_text(text)))} "
