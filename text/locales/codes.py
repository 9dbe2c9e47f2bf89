"""Language codes, such as "de" or "pt-BR", and what Babel knows about them."""

from collections.abc import Collection
from functools import lru_cache

from babel import Locale, UnknownLocaleError
from babel.core import get_global, parse_locale

LONGEST_CODE = 20


@lru_cache(maxsize=256)
def locale_of(code: str) -> Locale | None:
    """Return Babel's locale for a code in any spelling, or None if it knows none."""
    try:
        return Locale.parse(code[:LONGEST_CODE].strip().replace("_", "-"), sep="-")
    except (ValueError, UnknownLocaleError):
        return None


def usual_spelling(code: str) -> str:
    """Return "pt-BR" for "pt_br". Raises `ValueError` if it is the code of no language."""
    if len(code) > LONGEST_CODE or locale_of(code) is None:
        raise ValueError("give a language's code, such as de, it or pt-BR")
    return "-".join(filter(None, parse_locale(code.strip().replace("_", "-"), sep="-")))


def base_of(code: str) -> str:
    """Return the language without its region or script: "pt" for "pt-BR"."""
    return code.replace("_", "-").partition("-")[0].strip().lower()


def best_match(code: str, among: Collection[str]) -> str | None:
    """Return the code in `among` that is closest to `code`, or None if none is of its language."""
    if code in among:
        return code
    related = [other for other in among if base_of(other) == base_of(code)]
    return min(related, key=lambda other: _distance(code, other), default=None)


def script_of(code: str) -> str:
    """Return the ISO 15924 code of the script in which the language is usually written."""
    locale = locale_of(code)
    if locale and locale.script:
        return locale.script
    likely = get_global("likely_subtags").get(base_of(code))
    return (parse_locale(likely)[2] if likely else None) or ""


def language_of_script(script: str) -> str:
    """Return the code of the language that a script is most likely to be."""
    return parse_locale(get_global("likely_subtags")[f"und_{script}"])[0]


def _distance(code: str, other: str) -> tuple[bool, bool, int]:
    """Rank by the same script, then the same locale, and then the more general code."""
    return script_of(code) != script_of(other), locale_of(code) != locale_of(other), len(other)
