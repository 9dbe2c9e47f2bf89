"""What a language must have, and the checks of a text that a merchant or a model wrote."""

from collections.abc import Collection, Mapping

from regulars.text.locales.files import WORD_LIST_CODES, shipped
from regulars.text.locales.language import PLACEHOLDER, Language
from regulars.text.locales.message import Message
from regulars.text.yes_no import answer_words

LONGEST_TEXT = 2000
_PLURAL_FORMS = ("zero", "one", "two", "few", "many", "other")


def source_texts(code: str, sections: Collection[str] | None = None) -> dict[str, str]:
    """Return the source's text for each key that this language needs, with its own plural forms."""
    source = shipped().texts
    own_forms = {*Language(code, {}).locale.plural_form.tags, "other"}
    texts: dict[str, str] = {}
    for key, text in source.items():
        if sections is not None and key.partition(".")[0] not in sections:
            continue
        if stem := _plural_stem(key):
            forms = (f"{stem}.{form}" for form in _PLURAL_FORMS if form in own_forms)
            texts |= {form: source.get(form, source[f"{stem}.other"]) for form in forms}
        else:
            texts[key] = text
    return texts


def fault_in(key: str, text: str) -> Message | None:
    """Return what is wrong with `text` as the wording of the message `key`, if anything."""
    stem = _plural_stem(key)
    source = shipped().texts.get(f"{stem}.other" if stem else key)
    if source is None:
        return Message("error.language.no_such_message", key=key)
    if not text.strip():
        return Message("error.language.empty")
    if len(text) > LONGEST_TEXT:
        return Message("error.language.too_long", most=LONGEST_TEXT)
    wanted, found = set(PLACEHOLDER.findall(source)), set(PLACEHOLDER.findall(text))
    optional = {"count"} if stem and not key.endswith(".other") else set()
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


def _in_braces(names: Collection[str]) -> list[str]:
    return [f"{{{name}}}" for name in sorted(names)]
