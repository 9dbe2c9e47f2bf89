"""Deciding which clauses repeat a fact, and which only share a word with it. Pure functions.

The fact "I love jasmine tea" is repeated by "since you like jasmine tea". It is not repeated by an
order of jasmine tea, nor by a complaint about one.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from regulars.memory.forgetting.redaction import ClauseTest
from regulars.memory.records import Fact, Record, SavedTurn, Version
from regulars.memory.wordlists.lexicon import ATTRIBUTES, family_of, has
from regulars.memory.wordlists.statements import parse_statements
from regulars.text.sentences import clauses, strip_punctuation
from regulars.text.words import mentions, normalize_text, terms

# A value of one of these attributes identifies the customer wherever it appears.
_IDENTIFYING_ATTRIBUTES = (
    *("name", "phone", "email", "address", "city", "birthday", "invoice_title"),
    *("tax_number", "job", "employer", "school", "health", "note"),
)
_SHORTEST_QUOTE_BYTES = 10
"""Shorter phrases, such as "I see", are too common to count as quotes."""
_SPACED_NUMBER = re.compile(r"\d[\d ]{8,}\d")
"""A long number that may contain spaces, such as "138 0013 8000"."""


def reveals_fact(fact: Fact, version: Fact | Version, record: Record) -> ClauseTest:
    """Return a test for the clauses of `record` that reveal one version of a fact.

    In the turn that the fact came from, a clause matches if it has the fact's quote. Anywhere else
    it must have the value, and also do one of these: restate the fact, give a value that identifies
    the customer, be in a record that is not a turn, or be on the fact's topic. Unless they restate
    the fact, clauses about orders and problems do not match.
    """
    is_customer_turn = isinstance(record, SavedTurn) and record.role == "user"
    gave_the_fact = isinstance(record, SavedTurn) and record.turn_id in version.sources
    is_source = is_customer_turn and gave_the_fact
    quoted_here = is_source and mentions(record.text, strip_punctuation(version.quote))

    def reveals_the_fact(clause: str, sentence: str) -> bool:
        if (
            is_source
            and version.quote
            and _contains_phrase(clause, version.quote, exactly=quoted_here)
        ):
            return True
        if (
            is_source
            and fact.attribute == "address"
            and _continues_address(version, clause, sentence)
        ):
            return True
        if not (mentions(clause, version.value) or _has_same_digits(clause, version.value)):
            return False
        if (is_source and not quoted_here) or _restates(clause, fact, version):
            return True
        # Beyond here the clause only has the value, which may be a coincidence.
        if is_about_orders(clause if is_customer_turn else sentence, record) or has(
            "problem", clause
        ):
            return False
        if is_customer_turn and fact.attribute == "city" and has("question", clause):
            return _is_on_topic(clause, fact, "me") and has("me", clause)
        if _identifies_customer(fact, version.value) or not isinstance(record, SavedTurn):
            return True
        if is_customer_turn:
            return _is_on_topic(clause, fact, "me") and not has("request", clause)
        reply_used_fact = fact.id in record.trace.get("recalled", ())
        is_only_the_value = len(set(terms(clause)) - set(terms(version.value))) <= 1
        return _is_on_topic(clause, fact, "you") or (
            reply_used_fact and (is_only_the_value or has("you", clause))
        )

    return reveals_the_fact


def may_reveal(version: Fact | Version, record: Record) -> bool:
    """A cheap pre-check. If it is False, `reveals_fact` matches no clause of `record`."""
    if not isinstance(record, SavedTurn) or record.turn_id in version.sources:
        return True
    has_value = normalize_text(version.value) in normalize_text(record.text)
    return has_value or _has_same_digits(record.text, version.value)


def repeats_phrases(phrases: Sequence[str]) -> ClauseTest:
    """Return a test for the clauses that repeat one of `phrases`, exactly or nearly.

    In a sentence about an order, a clause matches only if it equals a clause of a phrase.
    """

    def is_repeat(clause: str, sentence: str) -> bool:
        if has("order_record", sentence):
            normalized = normalize_text(strip_punctuation(clause)).strip('“”"')
            return any(
                normalized == part for phrase in phrases for part, _ in _phrase_parts(phrase)
            )
        return any(_contains_phrase(clause, phrase) for phrase in phrases) or any(
            _has_same_digits(clause, number) for number in long_numbers(phrases)
        )

    return is_repeat


def long_numbers(phrases: Sequence[str]) -> list[str]:
    """Return the long numbers in `phrases`, such as phone numbers."""
    return [number for phrase in phrases for number in _SPACED_NUMBER.findall(phrase)]


def quotes_phrases(phrases: Sequence[str]) -> ClauseTest:
    """Return a test for the clauses that contain a clause of `phrases` word for word."""
    parts = (part for phrase in phrases for part, _ in _phrase_parts(phrase))
    long_parts = [part for part in parts if len(part.encode()) >= _SHORTEST_QUOTE_BYTES]
    return lambda clause, _: any(mentions(clause, part) for part in long_parts)


def is_about_orders(text: str, record: Record) -> bool:
    """Whether `text`, a part of `record`, is about an order, a payment or a ticket."""
    showed_orders = isinstance(record, SavedTurn) and bool(record.trace.get("orders"))
    return has("order_record", text) or (showed_orders and not has("you_said", text))


def _continues_address(address: Fact | Version, clause: str, sentence: str) -> bool:
    """Whether the clause is the rest of the address after a comma: its town or its postcode."""
    after = sentence.partition(strip_punctuation(address.quote))[2]
    is_a_sentence = any(has(marker, clause) for marker in ("me", "request", "question", "problem"))
    return strip_punctuation(clause) in after and len(terms(clause)) <= 3 and not is_a_sentence


def _has_same_digits(clause: str, value: str) -> bool:
    """Whether `value` is a long number that the clause contains, ignoring spaces and dashes."""
    number = re.sub(r"[\s()+-]", "", value)
    return len(number) >= 7 and number.isdigit() and number in re.sub(r"[\s()-]", "", clause)


def _restates(clause: str, fact: Fact, version: Fact | Version) -> bool:
    """Whether the clause states the fact again, verbatim or in a wording that the rules parse."""
    for wording in (version.quote, version.text):
        says_more_than_value = len(terms(wording)) > len(terms(version.value))
        if says_more_than_value and mentions(clause, strip_punctuation(wording)):
            return True
    if has("request", clause) or has("problem", clause):
        return False
    return any(
        family_of(statement.attribute or "") == family_of(fact.attribute)
        and statement.personal
        and statement.negated == version.negated
        and mentions(statement.value, version.value)
        for statement in parse_statements(clause)
    )


def _identifies_customer(fact: Fact, value: str) -> bool:
    """Whether the value could identify the customer wherever it appears, as a name does."""
    attribute = ATTRIBUTES.get(fact.attribute)
    if (
        fact.attribute == "address"
        and attribute
        and attribute.values
        and attribute.values.fullmatch(value)
    ):
        return False  # such as "home"
    return fact.attribute in _IDENTIFYING_ATTRIBUTES and len(value) > (2 if value.isascii() else 1)


def _is_on_topic(clause: str, fact: Fact, person: str) -> bool:
    """Whether the clause is about the fact's attribute.

    For an attribute that the word lists lack, it is enough that the clause mentions `person`, which
    is the marker "me" or "you".
    """
    attribute = ATTRIBUTES.get(family_of(fact.attribute))
    if attribute is None:
        return has(person, clause)
    if fact.attribute.endswith("size"):  # its cues are garments, which any order names
        return has(person, clause) and (has("any_size", clause) or has("wears", clause))
    return bool(attribute.cue.search(clause))


def _contains_phrase(text: str, phrase: str, *, exactly: bool = False) -> bool:
    """Whether `text` contains any clause of `phrase`.

    Unless `exactly`, three quarters of that clause's terms are enough, if they are three or more.
    """
    for part, part_terms in _phrase_parts(phrase):
        if part in normalize_text(text) and mentions(text, part):
            return True
        if not exactly and len(part_terms.intersection(terms(text))) >= max(
            0.75 * len(part_terms), 3
        ):
            return True
    return False


@lru_cache(maxsize=4096)
def _phrase_parts(phrase: str) -> list[tuple[str, frozenset[str]]]:
    """Split a phrase into clauses, and return the normalised text and the terms of each."""
    return [
        (normalize_text(strip_punctuation(part)), frozenset(terms(part)))
        for part in clauses(phrase)
        if strip_punctuation(part)
    ]
