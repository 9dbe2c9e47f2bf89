"""The languages that come with Regulars, as their files have them."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from regulars.text.locales.codes import best_match
from regulars.text.locales.language import Language
from regulars.text.resources import DATA, load_yaml

_FILES = Path(__file__).parent / "data"
_ROLES = load_yaml(DATA / "languages.yaml")

SOURCE: str = _ROLES["source"]
"""The code of the language that has every message, and in which code speaks to a model."""
WORD_LIST_CODES: tuple[str, ...] = tuple(_ROLES["word_lists"])
"""The languages that code can read without a model."""
OPTIONAL_SECTIONS: tuple[str, ...] = tuple(_ROLES["optional_sections"])
SHIPPED_CODES = tuple(sorted(path.stem for path in _FILES.glob("*.yaml")))


def shipped(code: str | None = None) -> Language:
    """Return the closest of these languages, or else the source. No merchant has reworded it.

    Where there is a home, `Languages` gives the shop's own wording.
    """
    return _loaded(best_match(code or SOURCE, SHIPPED_CODES) or SOURCE)


@cache
def command_line() -> Language:
    """Return the source as an operator reads it, whose advice names options and commands."""
    source = shipped()
    return replace(source, texts={**source.texts, **load_yaml(DATA / "command_line.yaml")})


@cache
def _loaded(code: str) -> Language:
    sections = load_yaml(_FILES / f"{code}.yaml")
    money_patterns = sections.pop("money_patterns", {})
    fallback = None if code == SOURCE else _loaded(SOURCE)
    return Language(code, dict(_flattened(sections)), fallback, money_patterns)


def _flattened(tree: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for name, value in tree.items():
        if isinstance(value, Mapping):
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield f"{prefix}{name}", value
