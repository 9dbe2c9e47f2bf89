"""What customers and shops call each kind of payment method."""

import re
from pathlib import Path

from regulars.shop.orders.shop import PaymentKind
from regulars.text.resources import load_yaml
from regulars.text.words import normalize_text

_WORDS = load_yaml(Path(__file__).parent.parent / "data" / "methods.yaml")
_BRANDS = {kind: re.compile(words) for kind, words in _WORDS.pop("brands").items()}
_PLAIN_NAMES = _WORDS.pop("plain_names")
KIND_NAMES = {kind: re.compile(words) for kind, words in _WORDS.items()}
"""For each kind of payment method, and for "original", a pattern of what customers call it."""


def kind_named(name: str) -> PaymentKind | None:
    """Return the kind of method that a name such as "Visa 4242" shows, if any."""
    named = (*KIND_NAMES.items(), *_BRANDS.items())
    kinds = (kind for kind, words in named if words.search(normalize_text(name)))
    return next((kind for kind in kinds if kind != "original"), None)


def is_only_a_kind(name: str, kind: PaymentKind) -> bool:
    """Whether the name says no more than its kind, as "Gift card" does and "Debit card" not."""
    return normalize_text(name) in _PLAIN_NAMES.get(kind, ())
