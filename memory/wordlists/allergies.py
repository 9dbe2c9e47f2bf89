"""Finding the allergies that a clause names, anywhere in it.

A missed allergy does harm, so the default is the opposite of that for other facts: an allergy
counts unless it is denied, asked about, hypothetical, over, or hearsay about a product.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from regulars.memory.wordlists.lexicon import ALLERGY_WORDS as WORDS
from regulars.memory.wordlists.lexicon import CONJUNCTION, MARKERS, has, is_a_thing
from regulars.text.sentences import strip_punctuation
from regulars.text.words import normalize_text

_FORMS = ("allergen_after", "allergen_before", "allergen_within", "allergen_alone", "condition")
"""The patterns in `data/allergies.yaml` that find an allergy, by where its allergen stands."""


@dataclass(frozen=True)
class AllergyMention:
    """Allergens, with the text `before` and `after` the `phrase` that names them."""

    allergens: tuple[str, ...]
    before: str
    phrase: str
    after: str
    needs_a_person: bool = False
    """Whether the phrase counts only right after a person, as "can't have" does.

    "I can't have nuts" is an allergy, but "the form can't have spaces" is not.
    """


def mentions_in(clause: str) -> Iterator[AllergyMention]:
    """Yield each mention of an allergy, whether or not the clause asserts it."""
    if not WORDS["cue"].search(clause):
        return
    for form in _FORMS:
        for match in WORDS[form].finditer(clause):
            start, end = match.span()
            if form == "allergen_after":
                allergens = _leading(clause[end:])
                for allergen in allergens:
                    end = max(end, clause.find(allergen, end) + len(allergen))
            elif form == "allergen_before":
                allergens, start = _trailing(clause[:start])
            else:
                items = CONJUNCTION.split(match["value"])
                items = [WORDS["around"].sub("", item) for item in items if item]
                allergens = list(takewhile(is_a_thing, items))
            if allergens:
                is_loose = bool(match.groupdict().get("loose"))
                yield AllergyMention(
                    tuple(allergens), clause[:start], match[0], clause[end:], is_loose
                )


def holds(mention: AllergyMention, *, in_a_question: bool) -> bool:
    """Whether the surrounding text asserts the allergy, and does not deny, doubt or end it."""
    before = WORDS["new_start"].split(mention.before)[-1]
    is_denied = WORDS["denied"].search(before) or WORDS["denied_after"].match(mention.after)
    is_supposed = has("hedge", before) or WORDS["supposed"].search(before)
    is_a_topic = WORDS["topic"].search(before) or WORDS["product"].match(mention.after)
    is_asked = in_a_question and not _is_taken_for_granted(before, mention.after)
    return not (is_denied or is_supposed or is_a_topic or is_asked or _is_over(before, mention))


def is_bare_denial(text: str, allergen: str) -> bool:
    """Whether the text only denies this allergy and names nobody, as "No nut allergy" does."""
    before, found, after = normalize_text(text).partition(normalize_text(allergen))
    rest = normalize_text(strip_punctuation(f"{before} {after}"))
    return bool(found and not has("question", text) and WORDS["bare_denial"].fullmatch(rest))


def _is_taken_for_granted(before: str, after: str) -> bool:
    """Whether a question assumes the allergy, as "is it safe with my nut allergy?" does."""
    if has("recollect", before) or has("forget", before):
        return False
    if WORDS["granted"].search(before):
        return True
    return not has("question", before) and bool(WORDS["next_question"].search(after))


def _is_over(before: str, mention: AllergyMention) -> bool:
    """Whether the text puts the allergy in the past."""
    if WORDS["lasts"].search(f"{before}|{mention.phrase}{mention.after}"):
        return False
    return bool(WORDS["was"].search(before) or WORDS["ended"].match(mention.after))


def _leading(text: str) -> list[str]:
    """Return the things listed at the start of `text`: "nuts and eggs, so" gives both."""
    things: list[str] = []
    for item in filter(None, CONJUNCTION.split(text)):
        parts = WORDS["determiner"].sub("", item).split()
        name = list(takewhile(_is_in_a_name, parts))
        rest = parts[len(name) :]
        may_be_a_clause = bool(things) or "".join(name).endswith("ing")
        if rest and may_be_a_clause and WORDS["in_a_clause"].fullmatch(rest[0]):
            break
        if is_a_thing(" ".join(name)):
            things.append(" ".join(name))
        if rest:
            break
    return things


def _trailing(text: str) -> tuple[list[str], int]:
    """Return the things listed at the end of `text`, and the index at which the list begins."""
    if text[-1:].isascii():
        start = len(text)
        for word in reversed(list(re.finditer(r"[^\s:(\"“]+|[:(]", text))):
            name = word[0].removesuffix(",") or ","
            is_joining = name.lower() in ("and", "or", "&") and start < len(text)
            if not (is_joining or _is_in_a_name(name)) or WORDS["qualifier"].fullmatch(name):
                break
            start = start if is_joining else word.start()
    else:
        start = max((boundary.end() for boundary in WORDS["zh_boundary"].finditer(text)), default=0)
    items = [item.strip() for item in CONJUNCTION.split(text[start:])]
    return [item for item in items if is_a_thing(item) and not WORDS["body"].search(item)], start


def _is_in_a_name(word: str) -> bool:
    """Whether the word can be part of an allergen's name."""
    is_a_word = word[0].isalpha() and not MARKERS["no_value"].match(word)
    return is_a_word and not WORDS["not_a_name"].fullmatch(word)
