"""Checking that a quote or a figure really is in what the customer said. Pure functions."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date
from difflib import get_close_matches

from regulars.memory.records import SavedTurn
from regulars.text.numbers import CHINESE_NUMBER, parse_number
from regulars.text.sentences import clauses, sentences, strip_punctuation
from regulars.text.words import letters_of, normalize_text, terms

LEAST_SIMILARITY = 0.65
LONGEST_RESPELT = 200
MOST_COMPARED = 200

_CHINESE_NUMBER = re.compile(CHINESE_NUMBER)
_FIGURE = re.compile(r"\d++(?:[ ,.-]\d++)*+")
"""A number, with any separators inside it: "42", "1,250.50" or "138 0013 8000"."""
_DATE = re.compile(
    r"(?<!\d)(?:(?:19|20)\d\d[-/.]\d\d?(?:[-/.]\d\d?)?|\d\d?[./]\d\d?[./](?:19|20)\d\d)(?!\d)"
    r"|(?<!\d)(?:\d{4} ?年 ?)?\d\d? ?月(?: ?\d\d? ?[日号])?"
)
"""A date in digits, such as "2026-05-03", "3/5/2026" or "5月3日"."""


def quote_in(turn: SavedTurn, quote: str) -> str | None:
    """Return the text in a customer's turn that supports `quote`, or None.

    That is the quote itself, or else the first clause or sentence that has all of its terms.
    """
    if turn.role != "user" or not strip_punctuation(quote):
        return None
    text, letters = turn.own_words, letters_of(quote)
    if quote.strip() in text or (letters and letters in letters_of(text)):
        return quote.strip()
    wanted = set(terms(quote))
    parts = (*clauses(text), *sentences(text))
    return next(
        (strip_punctuation(part) for part in parts if wanted and wanted <= set(terms(part))), None
    )


def clause_like(turn: SavedTurn, quote: str) -> str | None:
    """Return the customer's clause or sentence that `quote` closely resembles, or None."""
    if turn.role != "user" or len(quote) > LONGEST_RESPELT:
        return None
    text = turn.own_words
    parts = [strip_punctuation(part) for part in (*clauses(text), *sentences(text))]
    by_letters = {letters_of(part): part for part in parts if len(part) <= 2 * len(quote)}
    close = get_close_matches(letters_of(quote), [*by_letters][:MOST_COMPARED], 1, LEAST_SIMILARITY)
    return by_letters[close[0]] if close else None


def figures_in(texts: Iterable[str]) -> set[str]:
    """Return the numbers in these texts: "1,250" gives 1250, and also 1 and 250."""
    figures = set()
    for text in texts:
        for runs in _figures(text):
            figures |= {_plain_digits(run) for run in (*runs, "".join(runs))}
        figures |= {str(parse_number(words)) for words in _CHINESE_NUMBER.findall(text)}
    return figures


def date_figures(today: date, days: Iterable[date | None]) -> set[str]:
    """Return the numbers allowed beside a month's name: those of `days`, and the nearest years."""
    named = {str(part) for day in days if day for part in (day.year, day.day)}
    return named | {str(today.year + step) for step in (-1, 0, 1)}


def adds_a_figure(text: str, allowed: set[str]) -> bool:
    """Whether `text` has a number, other than a date, that is not in `allowed`."""
    return any(
        _plain_digits("".join(runs)) not in allowed
        and not allowed.issuperset(map(_plain_digits, runs))
        for runs in _figures(_DATE.sub(";", normalize_text(text)))
    )


def _figures(text: str) -> list[list[str]]:
    """Return each figure as its runs of digits: "1,250" gives ["1", "250"]."""
    return [re.findall(r"\d+", figure) for figure in _FIGURE.findall(normalize_text(text))]


def _plain_digits(digits: str) -> str:
    """Normalise digits of any script to ASCII, without leading zeros."""
    return "".join(str(unicodedata.decimal(digit)) for digit in digits).lstrip("0") or "0"
