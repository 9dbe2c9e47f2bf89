"""What a language must have, and the checks of a text that a merchant or a model wrote."""

from collections.abc import Collection, Mapping
from functools import lru_cache

from regulars.text.locales.files import OPTIONAL_SECTIONS, WORD_LIST_CODES, shipped
from regulars.text.locales.language import PLACEHOLDER, Language
from regulars.text.locales.message import Message
from regulars.text.yes_no import answer_words

LONGEST_TEXT = 2000
ANSWERS = "answer"
"""The section of the words that customers type."""
STAFF_SECTIONS = ("console", "error")
"""The optional sections that the shop's own language needs."""

_PLURAL_FORMS = ("zero", "one", "two", "few", "many", "other")
_SINGLE_ANSWERS = (
    "answer.confirm",
    "answer.decline",
    "answer.memory_off",
    "answer.memory_on",
    "answer.forget_everything",
)
"""The answers that other messages quote, and that therefore have no alternatives."""


def section_of(key: str) -> str:
    return key.partition(".")[0]


def customer_sections() -> list[str]:
    """Return the sections that every language needs."""
    sections = dict.fromkeys(map(section_of, shipped().texts))
    return [section for section in sections if section not in OPTIONAL_SECTIONS]


@lru_cache(maxsize=64)
def plural_counts(code: str) -> dict[str, list[int]]:
    """Return the language's plural forms, each with the counts from 1 to 200 that take it."""
    form_of = Language(code, {}).locale.plural_form
    forms = [form for form in _PLURAL_FORMS if form in (*form_of.tags, "other")]
    return {form: [n for n in range(1, 201) if form_of(n) == form] for form in forms}


def source_texts(code: str, sections: Collection[str] | None = None) -> dict[str, str]:
    """Return the source's text for each key that this language needs, with its own plural forms."""
    source = shipped().texts
    texts: dict[str, str] = {}
    for key, text in source.items():
        if sections is not None and section_of(key) not in sections:
            continue
        if stem := _plural_stem(key):
            for form, counts in plural_counts(code).items():
                source_form = "one" if counts == [1] else "other"
                texts[f"{stem}.{form}"] = source[f"{stem}.{source_form}"]
        else:
            texts[key] = text
    return texts


def fault_in(code: str, key: str, text: str) -> Message | None:
    """Return what is wrong with `text` as the wording of the message `key`, if anything."""
    stem = _plural_stem(key)
    source = shipped().texts.get(f"{stem}.other" if stem else key)
    if source is None:
        return Message("error.language.no_such_message", key=key)
    if not text.strip():
        return Message("error.language.empty")
    if len(text) > LONGEST_TEXT:
        return Message("error.language.too_long", most=LONGEST_TEXT)
    if section_of(key) == ANSWERS and not any(map(str.isalpha, text)):
        return Message("error.language.no_words")
    if key in _SINGLE_ANSWERS and "|" in text:
        return Message("error.language.alternatives")
    if _has_other_braces(text) and not _has_other_braces(source):
        return Message("error.language.braces")
    wanted, found = set(PLACEHOLDER.findall(source)), set(PLACEHOLDER.findall(text))
    optional = {"count"} if stem and _implies_the_count(code, key) else set()
    if missing := wanted - found - optional:
        return Message("error.language.missing", placeholders=_in_braces(missing))
    if unknown := found - wanted:
        return Message("error.language.unknown", placeholders=_in_braces(unknown))
    return None


def fault_in_answers(code: str, texts: Mapping[str, str]) -> Message | None:
    """Return a fault if a word would be both a yes and a no, in this language or beside it."""
    languages = [Language(code, texts, shipped()), *map(shipped, WORD_LIST_CODES)]
    words = [answer_words(language) for language in languages]
    agreeing = {word for one in words for word in (*one.yes, *one.ok)}
    if both := agreeing & {word for one in words for word in one.no}:
        return Message("error.language.yes_and_no", word=min(both))
    return None


def _plural_stem(key: str) -> str | None:
    """Return the key of the message that `key` is a plural form of, if it is one."""
    stem, _, form = key.rpartition(".")
    source = shipped().texts
    is_plural = form in _PLURAL_FORMS and f"{stem}.one" in source and f"{stem}.other" in source
    return stem if is_plural else None


def _implies_the_count(code: str, key: str) -> bool:
    """Whether a plural form is for one count alone. The Russian "one" is also for 21."""
    form = key.rpartition(".")[2]
    return form != "other" and len(plural_counts(code).get(form, ())) <= 1


def _has_other_braces(text: str) -> bool:
    return not {"{", "}"}.isdisjoint(PLACEHOLDER.sub("", text))


def _in_braces(names: Collection[str]) -> list[str]:
    return [f"{{{name}}}" for name in sorted(names)]
