"""Whether a quote or a figure is in what was said. Pure functions."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date
from difflib import get_close_matches

from regulars.memory.records import SavedTurn
from regulars.text.numbers import CHINESE_NUMBER, number
from regulars.text.sentences import clauses, sentences, strip_punctuation
from regulars.text.words import letters_of, normalize_text, terms

LIKENESS = 0.65
LONGEST_RESPELT = 200
MOST_COMPARED = 200

_CHINESE_NUMBER = re.compile(CHINESE_NUMBER)
_FIGURE = re.compile(r"\d++(?:[ ,.-]\d++)*+")
_DATE = re.compile(
    r"(?<!\d)(?:(?:19|20)\d\d[-/.]\d\d?(?:[-/.]\d\d?)?|\d\d?[./]\d\d?[./](?:19|20)\d\d)(?!\d)"
    r"|(?<!\d)(?:\d{4} ?年 ?)?\d\d? ?月(?: ?\d\d? ?[日号])?"
)


def quote_in(turn: SavedTurn, quote: str) -> str | None:
    """The quote, or the clause or sentence of the customer's that it was pieced together from."""
    if turn.role != "user" or not strip_punctuation(quote):
        return None
    letters = letters_of(quote)
    if quote.strip() in turn.text or (letters and letters in letters_of(turn.text)):
        return quote.strip()
    wanted = set(terms(quote))
    parts = (*clauses(turn.text), *sentences(turn.text))
    return next(
        (strip_punctuation(part) for part in parts if wanted and wanted <= set(terms(part))), None
    )


def clause_like(turn: SavedTurn, quote: str) -> str | None:
    """The customer's clause or sentence of which `quote` is a respelling, or a close rewording."""
    if turn.role != "user" or len(quote) > LONGEST_RESPELT:
        return None
    parts = [strip_punctuation(part) for part in (*clauses(turn.text), *sentences(turn.text))]
    by_letters = {letters_of(part): part for part in parts if len(part) <= 2 * len(quote)}
    close = get_close_matches(letters_of(quote), [*by_letters][:MOST_COMPARED], 1, LIKENESS)
    return by_letters[close[0]] if close else None


def figures_in(texts: Iterable[str]) -> set[str]:
    """The numbers in these texts: "1,250" gives 1250, and also 1 and 250."""
    found = set()
    for text in texts:
        for runs in _figures(text):
            found |= {_plain_digits(run) for run in (*runs, "".join(runs))}
        found |= {str(number(words)) for words in _CHINESE_NUMBER.findall(text)}
    return found


def date_figures(today: date, days: Iterable[date | None]) -> set[str]:
    """The numbers that can stand beside a month's name: these days, and the years around today."""
    named = {str(part) for day in days if day for part in (day.year, day.day)}
    return named | {str(today.year + step) for step in (-1, 0, 1)}


def adds_a_figure(text: str, said: set[str]) -> bool:
    """Whether `text` has a number that is no date, and is not among those that were `said`."""
    return any(
        _plain_digits("".join(runs)) not in said and not said.issuperset(map(_plain_digits, runs))
        for runs in _figures(_DATE.sub(";", normalize_text(text)))
    )


def _figures(text: str) -> list[list[str]]:
    """Each figure, as its runs of digits."""
    return [re.findall(r"\d+", figure) for figure in _FIGURE.findall(normalize_text(text))]


def _plain_digits(digits: str) -> str:
    """One spelling, whatever the script and the leading zeros."""
    return "".join(str(unicodedata.decimal(digit)) for digit in digits).lstrip("0") or "0"
