"""Classifying products into kinds of goods (`data/kinds.yaml`), and parsing search queries."""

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
"""The patterns of `data/words.yaml`, by name."""

_KIND_TABLE = load_yaml(DATA / "kinds.yaml")
_KIND_PATTERNS = Glossary(_KIND_TABLE).patterns
_ANY_KIND = re.compile("|".join(pattern.pattern for pattern in _KIND_PATTERNS.values()), re.ASCII)
_TRAILING_QUALIFIER = re.compile(r"(?<=\w) (?:for|with|in|without|that|which|to go) .*| [-–(].*")
"""Text that only qualifies the main noun: " for the sofa" in "a blanket for the sofa"."""


@dataclass(frozen=True)
class ProductQuery:
    """A parsed search query, with its filler words removed."""

    text: str
    words: tuple[str, ...]
    """The search terms of `text`."""
    kinds: tuple[str, ...]
    """The kinds of goods that it asks for."""
    details: tuple[str, ...]
    """The search terms that are not the name of a kind. A vague query has none."""
    head: str | None
    """The main noun: "blanket" in "a blanket for the sofa"."""


def parse_query(query: str) -> ProductQuery:
    """Parse the first 400 characters of a search query."""
    text = normalize_text(query[:400])
    noun_phrase = WORDS["filler"].sub(" ", _TRAILING_QUALIFIER.sub("", text))
    if not terms(noun_phrase):
        noun_phrase = WORDS["filler"].sub(" ", text)
    text = " ".join(WORDS["filler"].sub(" ", text).split())
    # In "coffee table" only the last kind is wanted. In "tea or coffee" both are.
    parts = re.split(r"[,，、;/]|或者?|还是|和|\b(?:or|and)\b", noun_phrase)
    kinds = [part_kinds[-1] for part_kinds in map(_kinds_in, parts) if part_kinds]
    details = terms(_ANY_KIND.sub(" ", text))
    head = next(reversed(terms(noun_phrase)), None)
    return ProductQuery(text, terms(text), tuple(kinds), details, head)


def kinds_of(product: Product) -> set[str]:
    """Return the product's kind and its parent kinds, judged by its name or else by its tags."""
    named = _kinds_in(_TRAILING_QUALIFIER.sub("", normalize_text(product.name)))[-1:]
    tagged = [kind for tag in product.tags for kind in _kinds_in(normalize_text(tag))[-1:]]
    return {wider for kind in named or tagged for wider in with_parent_kinds(kind)}


@lru_cache(maxsize=4096)
def _kinds_in(text: str) -> tuple[str, ...]:
    """Return the kinds that the text names, in order. One that precedes an accessory is skipped."""
    if not _ANY_KIND.search(text):
        return ()
    matches = [
        (match.end(), -match.start(), kind)
        for kind, pattern in _KIND_PATTERNS.items()
        for match in pattern.finditer(text)
        if not WORDS["accessory"].match(text[match.end() :].removeprefix(" "))
    ]
    return tuple(kind for *_, kind in sorted(matches))


def end_of_kind(title: str) -> int | None:
    """Return where the longest name of a kind of goods ends in a title, with any accessory's."""
    matches = (m for pattern in _KIND_PATTERNS.values() for m in pattern.finditer(title))
    best = max(matches, key=lambda match: (len(match[0]), -match.start()), default=None)
    if best is None or len(best[0]) == 1:
        return None
    accessory = WORDS["accessory"].match(title, best.end())
    return (accessory or best).end()


def with_parent_kinds(kind: str) -> list[str]:
    """Return the kind, followed by its parent kind, that kind's parent and so on."""
    return (
        [kind, *with_parent_kinds(_KIND_TABLE[kind]["is"])] if "is" in _KIND_TABLE[kind] else [kind]
    )
