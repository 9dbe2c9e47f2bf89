"""Recognise a message that is only a yes or a no. A model, if there is one, reads all others.

The words are in each language's file. They count only in a conversation in it, since "ja" is a yes
in German and a laugh in Spanish. The source's always count, and the languages with word lists share
theirs.
"""

from dataclasses import dataclass
from functools import lru_cache

from regulars.text.locales.codes import base_of
from regulars.text.locales.files import WORD_LIST_CODES, shipped
from regulars.text.locales.language import Language
from regulars.text.words import normalize_text


@dataclass(frozen=True)
class AnswerWords:
    """The whole messages that code takes for an answer in one language."""

    the_word_yes: frozenset[str]
    """The spellings of the word that a question asks for."""
    yes: frozenset[str]
    no: frozenset[str]
    ok: frozenset[str]


@lru_cache(maxsize=64)
def answer_words(language: Language) -> AnswerWords:
    def listed(*names: str) -> frozenset[str]:
        entries = (entry for name in names for entry in language.text(f"answer.{name}").split("|"))
        return frozenset(filter(None, map(_normalized, entries)))

    the_word = listed("confirm", "confirm_spellings")
    no = listed("decline", "also_decline")
    return AnswerWords(the_word, the_word | listed("also_confirm"), no, listed("ok"))


def bare_answer(text: str, language: Language | None = None) -> bool | None:
    """Return True for a bare yes, False for a bare no, and None for anything else, like "yes?"."""
    answer, known = _normalized(text), _words_beside(language)
    if any(answer in words.no for words in known):
        return False
    return True if any(answer in words.yes for words in known) else None


def is_bare_ok(text: str, language: Language | None = None) -> bool:
    """Whether `text` is just "ok", which agrees to a question but may only acknowledge a remark."""
    return any(_normalized(text) in words.ok for words in _words_beside(language))


def is_bare_answer(text: str, language: Language | None = None) -> bool:
    """Whether the text is only a yes, a no or an "ok"."""
    return bare_answer(text, language) is not None or is_bare_ok(text, language)


def is_the_word_yes(text: str, language: Language | None = None) -> bool:
    """Whether `text` is the very word that a question asks for, and not a synonym."""
    return any(_normalized(text) in words.the_word_yes for words in _words_beside(language))


def _words_beside(language: Language | None) -> list[AnswerWords]:
    if language and base_of(language.code) not in WORD_LIST_CODES:
        return [answer_words(language), answer_words(shipped())]
    return [answer_words(one) for one in (language, *map(shipped, WORD_LIST_CODES)) if one]


def _normalized(text: str) -> str:
    text = normalize_text(text).replace(",", "").replace("、", "")
    return text.strip(" !¡").removesuffix(".").removesuffix("。")
