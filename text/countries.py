"""Look up a country by its code or name, using Babel's copy of the Unicode CLDR."""

import pickle
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from babel.core import get_global
from babel.localedata import locale_identifiers, resolve_locale_filename

from regulars.text.locales import SOURCE
from regulars.text.resources import DATA, load_yaml
from regulars.text.words import normalize_unicode

_NOT_COUNTRIES = {"EU", "EZ", "QO", "UN", "XA", "XB", "ZZ"}
_SHORTEST_NAME = 4
"""The minimum length of an uncommon name in Latin letters. A shorter one may be a code."""


def country_code(written: str) -> str | None:
    """Return the two-letter code for "gbr", "United Kingdom (UK)", "英国" and the like, or None."""
    if code := _code_of(written):
        return code
    name, _, in_brackets = normalize_unicode(written).partition("(")
    code = _code_of(name) if in_brackets else None
    return code if _code_of(in_brackets) == code else None


def english_name(code: str) -> str:
    return _english_names()[code]


def _code_of(written: str) -> str | None:
    key = _lookup_key(written)
    if key in _usual_names():
        return _usual_names()[key]
    return None if key.isascii() and len(key) < _SHORTEST_NAME else _all_names().get(key)


def _lookup_key(name: str) -> str:
    """Strip case, accents, punctuation and spaces, so that "U.S.A." becomes "usa"."""
    name = normalize_unicode(name, "NFKD").casefold().strip().removeprefix("the ")
    name = name.replace("&", "and").replace("st. ", "saint ")
    return "".join(letter for letter in name if letter.isalnum() or letter == "/")  # N/A is not NA


@cache
def _usual_names() -> dict[str, str]:
    """Map two-letter, three-letter and numeric codes, and English and Chinese names, to codes."""
    countries = _english_names()
    names = {code: code for code in countries}
    for alias, codes in get_global("territory_aliases").items():
        if len(codes) == 1 and codes[0] in countries and (len(alias) == 3 or alias == "UK"):
            names[alias] = codes[0]
    for code, others in load_yaml(DATA / "countries.yaml").items():
        names |= dict.fromkeys(others, code)
    locales = load_yaml(DATA / "languages.yaml")["country_names"]
    return dict(_keys_and_codes(locales)) | {_lookup_key(n): code for n, code in names.items()}


@cache
def _all_names() -> dict[str, str]:
    """Map the names in every language to codes, except names that stand for two countries."""
    codes_by_key = defaultdict(set)
    for key, code in _keys_and_codes(name for name in locale_identifiers() if "_" not in name):
        codes_by_key[key].add(code)
    return {key: codes.pop() for key, codes in codes_by_key.items() if len(codes) == 1}


@cache
def _english_names() -> dict[str, str]:
    return _read_names(SOURCE)


def _keys_and_codes(languages: Iterable[str]) -> Iterator[tuple[str, str]]:
    for language in languages:
        yield from ((_lookup_key(name), code) for code, name in _read_names(language).items())


def _read_names(language: str) -> dict[str, str]:
    """Return a language's country names by code.

    It reads Babel's file directly, since a `Locale` would keep all the language's data in memory.
    """
    data = pickle.loads(Path(resolve_locale_filename(language)).read_bytes())
    names = data.get("territories", {})
    return {code: names[code] for code in names if code.isalpha() and code not in _NOT_COUNTRIES}
