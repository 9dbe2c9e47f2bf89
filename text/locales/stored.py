"""Recognising a message that was stored, in whichever language and version it was written."""

from regulars.text.locales.files import SHIPPED_CODES, shipped
from regulars.text.resources import DATA, load_yaml

_RELEASED = load_yaml(DATA / "stored_texts.yaml")


def stored_wordings(key: str) -> tuple[str, ...]:
    """Return every text that `shipped` gives, or once gave, for a message with no placeholders."""
    current = (shipped(code).text(key) for code in SHIPPED_CODES)
    return tuple(dict.fromkeys([*_RELEASED[key], *current]))
