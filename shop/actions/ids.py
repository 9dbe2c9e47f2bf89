"""Telling an id from a description by its form, so that no id is matched word by word."""

import re
from collections.abc import Iterable

from regulars.text.words import normalize_text

_TOKEN = re.compile(r"[a-z0-9#][a-z0-9#_./-]{0,99}")
_AS_AN_ID = re.compile(
    r"[a-z0-9][_#-][a-z0-9]|[a-z#][0-9]|[0-9]{5}|[a-z]\.[a-z0-9]{2}|/[0-9]{1,4}/"
)
_PARTS = re.compile(r"[a-z]{1,100}|[0-9]{1,100}")


def unknown_ids(words: str, names: Iterable[str], ids: Iterable[str | None] = ()) -> list[str]:
    """The tokens in `words` that have the form of an id, such as HC-14-Navy, and are none of `ids`.

    A token that is part of one of `names`, as "off-white" is of "Off White Marl", is no id.
    """
    texts, known = [*map(_spaced, names)], {normalize_text(one) for one in ids if one}
    tokens = {token.rstrip("./-") for token in _TOKEN.findall(normalize_text(words))} - known
    like_ids = sorted(token for token in tokens if _AS_AN_ID.search(token))
    return [token for token in like_ids if not any(_spaced(token) in text for text in texts)]


def _spaced(text: str) -> str:
    return f" {' '.join(_PARTS.findall(normalize_text(text)))} "
