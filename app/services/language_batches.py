"""Dividing a language's messages into requests that fit the model, each with what it must know."""

from collections.abc import Collection, Iterator, Mapping
from itertools import groupby

from regulars.app.services.translator import GROWTH
from regulars.text.locales import Language, shipped
from regulars.text.locales.checks import ANSWERS, STAFF_SECTIONS, plural_counts, section_of
from regulars.text.locales.comments import comments_on
from regulars.text.locales.language import PLACEHOLDER
from regulars.text.resources import prompt_json
from regulars.text.tokens import count_tokens

WRITTEN_TOKENS = 1200
"""The most tokens of finished messages that a request shows."""
COUNTS_SHOWN = 6


def batches(english: Mapping[str, str], answer_tokens: int) -> Iterator[dict[str, str]]:
    """Divide messages so that each answer fits, and so that a nested one comes before its user.

    The order is: what customers type, phrases, sentences for customers, and what staff read.
    """

    def stage(key: str) -> tuple[bool, bool, bool]:
        section = section_of(key)
        is_a_sentence = section == ANSWERS or not _is_a_phrase(english[key])
        return section != ANSWERS, section in STAFF_SECTIONS, is_a_sentence

    for _, keys in groupby(sorted(english, key=stage), stage):
        batch: dict[str, str] = {}
        tokens = 0
        for key in keys:
            needed = count_tokens(prompt_json({key: ""})) + GROWTH * count_tokens(english[key])
            if batch and tokens + needed > answer_tokens:
                yield batch
                batch, tokens = {}, 0
            batch[key] = english[key]
            tokens += needed
        yield batch


def request_for(
    batch: Mapping[str, str], language: Language, faults: Mapping[str, str], room: int
) -> dict[str, object]:
    """Return the data that `prompts/language.md` describes, in at most `room` tokens."""
    notes = {path: note for key in batch for path, note in comments_on(key).items()}
    plural_forms = plural_counts(language.code).items()
    request: dict[str, object] = {
        "language": f"{language.english_name} ({language.code})",
        "write": batch,
        "notes": notes,
        "plural_forms": {form: counts[:COUNTS_SHOWN] for form, counts in plural_forms},
    }
    if faults:
        request["faults"] = faults
    written: dict[str, str] = {}
    request["written"] = written
    room = min(room - count_tokens(prompt_json(request)), WRITTEN_TOKENS)
    for key in _most_related_first(language.texts, batch):
        room -= count_tokens(prompt_json({key: language.texts[key]}))
        if room < 0:
            break
        written[key] = language.texts[key]
    return request


def _most_related_first(written: Collection[str], batch: Mapping[str, str]) -> list[str]:
    """Rank first what a placeholder is named after, then the same sections' phrases and others."""
    placeholders = {name for text in batch.values() for name in PLACEHOLDER.findall(text)}
    sections = {*map(section_of, batch)}

    def distance(key: str) -> tuple[bool, bool, bool]:
        is_near = section_of(key) in sections
        is_named = key.rpartition(".")[2] in placeholders
        is_nested = is_named and (is_near or section_of(key) == ANSWERS)
        is_a_phrase = _is_a_phrase(shipped().texts.get(key, ""))
        # From other sections a sentence is of more use, since it shows the form of address.
        return not is_nested, not is_near, is_a_phrase != is_near

    return sorted(written, key=distance)


def _is_a_phrase(english: str) -> bool:
    """Whether a text is made to stand in another, as "your gift card" is."""
    return not (english[:1].isupper() or english.endswith((".", "?", "!", ":")))
