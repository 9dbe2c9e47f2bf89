"""The headers, role words and patterns of `data/chats.yaml`."""

import re
from functools import lru_cache
from pathlib import Path

from regulars.text.glossary import simplified
from regulars.text.resources import load_yaml

_DATA = load_yaml(Path(__file__).parent / "data" / "chats.yaml")


@lru_cache(maxsize=4096)
def key(words: str) -> str:
    """A header or a role word as it is compared."""
    return re.sub(r"[\W_]+", "", simplified(words[:100]))


COLUMNS = {name: [*map(key, headers)] for name, headers in _DATA["columns"].items()}
MARKS = {name: {*map(key, headers)} for name, headers in _DATA["marks"].items()}
ROLES: dict[str, str] = {key(w): role for role, words in _DATA["roles"].items() for w in words}
BESIDE_USER = {*map(key, _DATA["beside_user"])}
NOBODY = {*map(key, _DATA["nobody"])}
NOTE = re.compile(_DATA["note"])
ATTACHMENT: re.Pattern[str] = re.compile(_DATA["attachment"], re.IGNORECASE)
ASKS_FOR_ERASURE = re.compile("|".join(_DATA["asks_for_erasure"]), re.IGNORECASE)
