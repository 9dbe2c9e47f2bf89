"""What kind of goods a product is, and what a query asks for."""

import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from regulars.shop.catalog.catalog import Product
from regulars.text.glossary import Glossary, pattern_of
from regulars.text.resources import load_yaml
from regulars.text.words import normalize_text, terms

DATA = Path(__file__).parent / "data"
WORDS = {name: pattern_of(row) for name, row in load_yaml(DATA / "words.yaml").items()}

_ROWS = load_yaml(DATA / "kinds.yaml")
_KINDS = Glossary(_ROWS).patterns
_ANY_KIND = re.compile("|".join(pattern.pattern for pattern in _KINDS.values()), re.ASCII)
# What follows says more of the thing, and is not the thing: "a blanket for the sofa".
_AFTER_THE_THING = re.compile(r"(?<=\w) (?:for|with|in|without|that|which|to go) .*| [-–(].*")


@dataclass(frozen=True)
class ProductQuery:
    """A query, without the words that any query may have.

    `kinds` are those that it asks for, and `details` are its words besides their names.
    `head` is the word for the thing itself.
    """

    text: str
    words: tuple[str, ...]
    kinds: tuple[str, ...]
    details: tuple[str, ...]
    head: str | None


def wish_in(query: str) -> ProductQuery:
    text = normalize_text(query[:400])
    thing = WORDS["filler"].sub(" ", _AFTER_THE_THING.sub("", text))
    if not terms(thing):
        thing = WORDS["filler"].sub(" ", text)
    text = " ".join(WORDS["filler"].sub(" ", text).split())
    # In "coffee table" only the last name is the thing. In "tea or coffee" both are.
    parts = re.split(r"[,，、;/]|或者?|还是|和|\b(?:or|and)\b", thing)
    kinds = [found[-1] for found in map(_kinds_in, parts) if found]
    details = terms(_ANY_KIND.sub(" ", text))
    head = next(reversed(terms(thing)), None)
    return ProductQuery(text, terms(text), tuple(kinds), details, head)


def kinds_of(product: Product) -> set[str]:
    """The product's kind and the wider ones, by its name or else by its tags."""
    named = _kinds_in(_AFTER_THE_THING.sub("", normalize_text(product.name)))[-1:]
    tagged = [kind for tag in product.tags for kind in _kinds_in(normalize_text(tag))[-1:]]
    return {wider for kind in named or tagged for wider in with_wider(kind)}


@lru_cache(maxsize=4096)
def _kinds_in(text: str) -> tuple[str, ...]:
    """The kinds that are named, in order."""
    if not _ANY_KIND.search(text):
        return ()
    found = [
        (match.end(), -match.start(), kind)
        for kind, pattern in _KINDS.items()
        for match in pattern.finditer(text)
        if not WORDS["accessory"].match(text[match.end() :].removeprefix(" "))
    ]
    return tuple(kind for *_, kind in sorted(found))


def with_wider(kind: str) -> list[str]:
    return [kind, *with_wider(_ROWS[kind]["is"])] if "is" in _ROWS[kind] else [kind]
