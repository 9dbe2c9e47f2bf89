"""Whether what a model proposes rests on the customer's own words. Pure functions."""

import re
from collections.abc import Sequence

from regulars.memory.language.lexicon import ATTRIBUTES, has, size_name
from regulars.memory.language.words import bare, clauses, mentions, plain, terms
from regulars.memory.records import SavedTurn
from regulars.memory.store.snapshot import Snapshot

NEW_WORDS_ALLOWED = 4

_DIGITS = "零一二三四五六七八九"


def quote_in(turn: SavedTurn, quote: str) -> str | None:
    """The quote, or the clause that it was pieced together from."""
    if turn.role != "user" or not _letters(quote):
        return None
    if _letters(quote) in _letters(turn.text):
        return quote.strip()
    wanted = set(terms(quote))
    return next((bare(c) for c in clauses(turn.text) if wanted and wanted <= set(terms(c))), None)


def gives_value(turn: SavedTurn, value: str, snapshot: Snapshot, known: Sequence[str]) -> bool:
    """Whether the turn holds the value, or points back to it. A date always passes."""
    said = f"{turn.text} {_in_digits(turn.text)} {' '.join(map(size_name, terms(turn.text)))}"
    wanted = set(terms(value))
    if mentions(said, value) or re.match(r"\d{4}-\d\d", value):
        return True
    if wanted and len(wanted & set(terms(said))) * 2 >= len(wanted):
        return True
    before = [t for t in snapshot.transcript(turn.thread_id) if t.position < turn.position][-2:]
    if has("small_talk", turn.text) and not (before and confirms(turn, before[-1])):
        return False
    return any(mentions(text, value) for text in (*known, *(t.text for t in before)))


def confirms(turn: SavedTurn, before: SavedTurn) -> bool:
    questions = [part for part in clauses(before.text) if has("question", part)]
    about_them = any(a.cue.search(part) for part in questions for a in ATTRIBUTES.values())
    return before.role != "user" and about_them and has("assent", turn.text)


def sound_text(text: str, turn: SavedTurn, quote: str, value: str) -> str:
    """The model's sentence if it gives the value and adds little; or else the quote."""
    new = set(terms(text)) - set(terms(f"{turn.text} {value}"))
    figures = any(character.isdigit() for word in new for character in word)
    if mentions(text, value) and len(new) <= NEW_WORDS_ALLOWED and not figures:
        return text
    return quote if mentions(quote, value) else f"{quote} ({value})"


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", plain(text))


def _in_digits(text: str) -> str:
    """The Chinese numbers below a hundred that are in `text`."""
    numbers = []
    for tens, ten, ones in re.findall(f"(?:([{_DIGITS}])?(十))?([{_DIGITS}])?", text):
        if ten or ones:
            count = (_DIGITS.index(tens) if tens else 1) if ten else 0
            numbers.append(str(count * 10 + _DIGITS.index(ones or "零")))
    return " ".join(numbers)
