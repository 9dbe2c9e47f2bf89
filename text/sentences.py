"""Split Chinese and English text into sentences and clauses."""

import re
from collections.abc import Iterable
from itertools import pairwise

from regulars.text.cut_marks import MARKS
from regulars.text.words import HAN

_SHORTEST_SENTENCE = 4
_CLOSERS = "”’)）」』*"
_SENTENCE_END = re.compile(
    rf"[.!?][\"'{_CLOSERS}]*(?=\s)"
    # No space follows in Chinese, which is also typed with the narrow ! and ?.
    rf"|(?:[。！？]|(?<=[{HAN}])[!?]|[!?](?=[{HAN}]))[!?{_CLOSERS}]*+(?=[^。！？])"
    r"|\S(?=[ \t\r]*\n)"
)
_AFTER_A_SEMICOLON = re.compile("(?<=[;；])")
_CLAUSE_END = re.compile(
    # punctuation, except the comma in "1,000"
    r"[，。！？；!?;\n…～~]+\s*|,(?!\d{3}\b)\s*|(?<!\.)\.++(?:\s+|$)|—+"
    + "".join(rf"|(?<={re.escape(mark)}) " for mark in MARKS)  # each replaced a clause
    + r"|(?<=[ぁ-ん])、"
    + rf"|(?<=[{HAN}])\s++(?=[{HAN}])"  # a space between Chinese characters
    # Unpunctuated Chinese: after "allergic", before a word that starts a new clause.
    r"|(?<=过敏)(?=所以|但是|上次|结果|能|可以|有没有|有什么|有啥|请|推荐)"
    # A spaced dash, or a conjunction that starts a new clause, as in "but I".
    r"|(?<!\s)\s++(?:[-–]+\s+"
    r"|(?=(?:but|and|so|because) (?:I|my|we|he|she|his|her|can|could|what)\b|but this\b))",
    re.IGNORECASE,
)
# The commas in a list do not end clauses, as in "allergic to nuts, eggs and milk".
_ITEM = r"(?!(?:I|my|we|he|she|it|so|but|and|or|please|thanks)\b)[a-z]{1,20}(?: [a-z]{1,20})??"
_LIST = re.compile(
    rf"对(?:(?:(?![我他她不没了的啊])[{HAN}]){{1,5}}[,，] ?){{1,12}}"
    rf"(?:(?![我他她对不])[{HAN}、]){{1,12}}过敏"
    rf"|\bha(?:ve|s) {_ITEM}(?:, {_ITEM}){{1,12}},? and {_ITEM} allergies"
    rf"|\b(?:allerg(?:ic|y|ies)(?: to| are|:)|likes?|loves?|hates?) {_ITEM}"
    rf"(?:(?:, {_ITEM}){{1,12}},? (?:and|or) {_ITEM}\b|(?:, {_ITEM}){{2,12}}(?=[.!]|$))",
    re.IGNORECASE,
)


def sentence_ends(text: str) -> list[int]:
    """Return the offsets at which a sentence or a line has ended, whatever text may follow.

    The end of `text` is never one, since "It costs 3." may continue as "It costs 3.50".
    """
    return [match.end() for match in _SENTENCE_END.finditer(text)]


def split_sentences(text: str) -> list[str]:
    """Split `text` into sentences, each with its leading space. Joined, they give `text` back."""
    return _cut_at(text, sentence_ends(text))


def sentences(text: str) -> list[str]:
    """Return sentences for searching: stripped, split at semicolons, none as short as "Ok."

    If that leaves nothing, it returns `[text]`.
    """
    parts = (part for one in split_sentences(text) for part in _AFTER_A_SEMICOLON.split(one))
    return [part for part in map(str.strip, parts) if len(part) >= _SHORTEST_SENTENCE] or [text]


def clauses(text: str) -> list[str]:
    """Split `text` into clauses, each with its closing punctuation. Joined, they give it back."""
    inside_lists = {offset for match in _LIST.finditer(text) for offset in range(*match.span())}
    ends = [
        match.end() for match in _CLAUSE_END.finditer(text) if match.start() not in inside_lists
    ]
    return _cut_at(text, ends)


def ends_a_sentence(clause: str) -> bool:
    """Whether a clause ends with a full stop, "!", "?", a semicolon or a new line."""
    stripped = clause.rstrip()
    return stripped.endswith((*"。！？!?.;；",)) or "\n" in clause[len(stripped) :]


def strip_punctuation(clause: str) -> str:
    return clause.strip(" \n\t，。！？；、：!?;,.:…～~-–—")


def _cut_at(text: str, offsets: Iterable[int]) -> list[str]:
    return [text[start:end] for start, end in pairwise([0, *offsets, len(text)]) if start < end]
