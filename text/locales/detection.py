"""Telling which language a text is in, with py3langid's model of 139 languages."""

import re
import threading
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from regulars.storage.forks import no_fork
from regulars.text.contacts import without_emails
from regulars.text.locales.codes import base_of, language_of_script, script_of
from regulars.text.locales.files import SHIPPED_CODES
from regulars.text.locales.language import ANY_LANGUAGE, Language, Translations
from regulars.text.words import HAN, normalize_unicode, storable

CHARACTERS_READ = 500
SURE_FROM = 0.8
LIKELY_FROM = 0.5
EXPECTED_WEIGHT = 8
"""How many times likelier than any other a language is taken to be if the shop expects it."""
HAN_WITHOUT_KANA = 7
"""A text with this many different characters and no hiragana is not Japanese."""

Confidence = Literal["sure", "likely", "one_word", "script"]
"""With "script", the words show their script, and the language is hardly better than chance."""

_KANA = "\u3041-\u3096\u30a1-\u30fa"
_HAN_OR_KANA = re.compile(f"[{HAN}{_KANA}]")
_NOT_HAN_OR_KANA = re.compile(f"[^{HAN}{_KANA}ー，。、？！?!]+")
_HAN = re.compile(f"[{HAN}]")
_HAS_KANA = re.compile(f"[{_KANA}]")
_HIRAGANA = re.compile("[\u3041-\u3096]")
_TOKEN = re.compile(r"[^\s.,;:!?¿¡()\"“”«»]+")
_LINK = re.compile(r"https?://\S+")
_SCRIPTS_WITH_HAN = ("Hans", "Hant", "Jpan")
_loading = threading.Lock()


@dataclass(frozen=True)
class Guess:
    """A text's language. Only a "sure" guess is reason to leave a language that is in use."""

    code: str
    confidence: Confidence


def detect(
    text: str, current: str | None = None, expected: Collection[str] = SHIPPED_CODES
) -> Guess | None:
    """Guess the language of `text`, or return None if it shows none, as an order's number does.

    `current` is the language in use. It settles what the text cannot, such as whether a few
    characters are Chinese or Japanese. The `expected` languages get the benefit of any doubt.
    """
    text = normalize_unicode(storable(text[:CHARACTERS_READ]))
    text = _LINK.sub(" ", without_emails(text))
    tokens = _TOKEN.findall(_HAN_OR_KANA.sub(" ", text))
    words = [token for token in tokens if _is_a_word(token)]
    characters = len(_HAN_OR_KANA.findall(text))
    if characters and characters * 2 >= sum(len(word) > 1 for word in words):
        return _among_han_scripts(_NOT_HAN_OR_KANA.sub(" ", text), characters, current)
    if not words:
        return None

    code, score = _best(" ".join(words), expected)
    has_other_script = current is not None and script_of(current) != script_of(code)
    if _is_prose(tokens) and score >= (LIKELY_FROM if has_other_script else SURE_FROM):
        return Guess(code, "sure")
    if score >= LIKELY_FROM:
        return Guess(code, "likely" if len(words) > 1 else "one_word")
    return Guess(code, "script") if _is_prose(tokens) else None


def language_of(text: str) -> str | None:
    """Return the code of the text's language, or None if it shows none."""
    guess = detect(text)
    return guess.code if guess and guess.confidence != "script" else None


def only_if_in(language: Language, translations: Translations) -> str | None:
    """Return a merchant's text for this language, unless that would mix two languages.

    A text that was given for all languages is left out if it is plainly in another one.
    """
    text = language.own(translations)
    if text is None or ANY_LANGUAGE not in translations:
        return text
    guess = detect(text, language.code)
    if guess is None:
        return text
    same = script_of if guess.confidence == "script" else base_of
    return text if same(guess.code) == same(language.code) else None


def _among_han_scripts(text: str, characters: int, current: str | None) -> Guess:
    """Tell Chinese from Japanese, by the kana and the characters that only one of them uses.

    Chinese may quote kana, and short Japanese may have none.
    """
    chinese, japanese = language_of_script("Hans"), language_of_script("Jpan")
    confidence: Confidence = "sure" if characters > 1 else "likely"
    han = set(_HAN.findall(text))
    only_chinese = sum(_is_in(c, "gb2312") and not _is_in(c, "cp932") for c in han)
    only_japanese = sum(
        _is_in(c, "cp932") and not (_is_in(c, "gb2312") or _is_in(c, "big5")) for c in han
    )
    hiragana = len(_HIRAGANA.findall(text))
    if only_japanese + hiragana // 3 > only_chinese:
        return Guess(japanese, confidence)
    if only_chinese or (len(han) >= HAN_WITHOUT_KANA and not hiragana):
        return Guess(chinese, confidence)
    if _HAS_KANA.search(text) and _best(text, ())[0] == japanese:
        return Guess(japanese, "sure" if characters > 2 else "likely")
    if current and script_of(current) in _SCRIPTS_WITH_HAN:
        return Guess(current, "likely")
    return Guess(chinese, "likely")


def _is_in(character: str, charset: str) -> bool:
    return bool(character.encode(charset, "ignore"))


def _is_a_word(token: str) -> bool:
    """Whether a token has letters and no digits, unlike a code or a price."""
    return any(map(str.isalpha, token)) and not any(map(str.isdigit, token))


def _is_prose(tokens: list[str]) -> bool:
    """Whether most tokens are ordinary words. Those of a name, a title or an address are not."""
    is_shouted = "".join(tokens).isupper()
    ordinary = [
        token
        for index, token in enumerate(tokens)
        if _is_a_word(token) and (is_shouted or index == 0 or not token[0].isupper())
    ]
    return len(ordinary) > max(1, len(tokens) / 2)


def _best(text: str, expected: Collection[str]) -> tuple[str, float]:
    """Return the likeliest language and its probability."""
    favoured = {*map(base_of, expected)}
    weights = {
        code: probability * (EXPECTED_WEIGHT if code in favoured else 1)
        for code, probability in load_detector().rank(text)
    }
    best = max(weights, key=lambda code: weights[code])
    return best, weights[best] / sum(weights.values())


def load_detector() -> Any:
    """Return the model. The first call takes about half a second, so it may be made ahead."""
    with no_fork(), _loading:
        return _detector()


@cache
def _detector() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
