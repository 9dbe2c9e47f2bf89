"""The headers, role words and patterns of `data/chats.yaml`, which explains each of them."""

import re
from functools import lru_cache
from pathlib import Path

from regulars.text.glossary import simplified
from regulars.text.resources import load_yaml

_DATA = load_yaml(Path(__file__).parent / "data" / "chats.yaml")


@lru_cache(maxsize=4096)
def normalize_key(text: str) -> str:
    """Normalize a header or a role word for comparison: "Is Private?" becomes "isprivate"."""
    return re.sub(r"[\W_]+", "", simplified(text[:100]))


COLUMNS = {name: [*map(normalize_key, headers)] for name, headers in _DATA["columns"].items()}
MARKS = {name: {*map(normalize_key, headers)} for name, headers in _DATA["marks"].items()}
"""The headers of the columns that can mark a row as an internal note, by their meaning."""
ROLES: dict[str, str] = {
    normalize_key(w): role for role, words in _DATA["roles"].items() for w in words
}
USER_SYNONYMS = {*map(normalize_key, _DATA["beside_user"])}
ANONYMOUS_IDS = {*map(normalize_key, _DATA["nobody"])}
NOTE = re.compile(_DATA["note"])
ATTACHMENT: re.Pattern[str] = re.compile(_DATA["attachment"], re.IGNORECASE)
ASKS_FOR_ERASURE = re.compile("|".join(_DATA["asks_for_erasure"]), re.IGNORECASE)
