"""Which clauses repeat a fact, and which merely share a word with it. Pure functions.

"I love jasmine tea" is echoed by "since you like jasmine tea". It is not echoed by an order of
jasmine tea, nor by a complaint about one.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from regulars.memory.forgetting.redaction import Unwanted
from regulars.memory.records import Fact, Record, SavedTurn, Version
from regulars.memory.wordlists.lexicon import ATTRIBUTES, family_of, has
from regulars.memory.wordlists.statements import read
from regulars.text.sentences import clauses, strip_punctuation
from regulars.text.words import mentions, normalize_text, terms

# A value of one of these points at the customer wherever it turns up.
_IDENTIFYING = (
    *("name", "phone", "email", "address", "city", "birthday", "invoice_title"),
    *("tax_number", "job", "employer", "school", "health", "note"),
)
_SHORTEST_QUOTE_BYTES = 10
_SPACED_NUMBER = re.compile(r"\d[\d ]{8,}\d")


def echoes(fact: Fact, version: Fact | Version, record: Record) -> Unwanted:
    """The test for the clauses of `record` that give away one version of a fact."""
    is_theirs = isinstance(record, SavedTurn) and record.role == "user"
    is_source = is_theirs and record.sources[0] in version.sources
    quoted_here = is_source and mentions(record.text, strip_punctuation(version.quote))

    def is_echo(clause: str, sentence: str) -> bool:
        if is_source and version.quote and _holds(clause, version.quote, exactly=quoted_here):
            return True
        if is_source and fact.attribute == "address" and _goes_on(version, clause, sentence):
            return True
        if not (mentions(clause, version.value) or _has_its_digits(clause, version.value)):
            return False
        if (is_source and not quoted_here) or _restates(clause, fact, version):
            return True
        # Beyond here the clause only has the value, which may be a coincidence.
        if is_order_record(clause if is_theirs else sentence, record) or has("problem", clause):
            return False
        if is_theirs and fact.attribute == "city" and has("question", clause):
            return _is_on_topic(clause, fact, "me") and has("me", clause)
        if _identifies(fact, version.value) or not isinstance(record, SavedTurn):
            return True
        if is_theirs:
            return _is_on_topic(clause, fact, "me") and not has("request", clause)
        used_it = fact.id in record.trace.get("recalled", ())
        is_bare = len(set(terms(clause)) - set(terms(version.value))) <= 1
        return _is_on_topic(clause, fact, "you") or (used_it and (is_bare or has("you", clause)))

    return is_echo


def may_echo(version: Fact | Version, record: Record) -> bool:
    """False if `echoes` would pass every clause. It costs far less."""
    if not isinstance(record, SavedTurn) or record.sources[0] in version.sources:
        return True
    has_value = normalize_text(version.value) in normalize_text(record.text)
    return has_value or _has_its_digits(record.text, version.value)


def repeats(phrases: Sequence[str]) -> Unwanted:
    """The test for clauses that hold one of `phrases`. An order's record must be just that."""

    def is_repeat(clause: str, sentence: str) -> bool:
        if has("order_record", sentence):
            own = normalize_text(strip_punctuation(clause)).strip('“”"')
            return any(own == part for phrase in phrases for part, _ in _needles(phrase))
        return any(_holds(clause, phrase) for phrase in phrases) or any(
            _has_its_digits(clause, number) for number in long_numbers(phrases)
        )

    return is_repeat


def long_numbers(phrases: Sequence[str]) -> list[str]:
    return [number for phrase in phrases for number in _SPACED_NUMBER.findall(phrase)]


def quotes(phrases: Sequence[str]) -> Unwanted:
    """The test for clauses that hold one of `phrases` word for word."""
    parts = (part for phrase in phrases for part, _ in _needles(phrase))
    telling = [part for part in parts if len(part.encode()) >= _SHORTEST_QUOTE_BYTES]
    return lambda clause, _: any(mentions(clause, part) for part in telling)


def is_order_record(text: str, record: Record) -> bool:
    """Whether `text`, a part of `record`, tells of an order, a payment or a ticket."""
    showed_orders = isinstance(record, SavedTurn) and bool(record.trace.get("orders"))
    return has("order_record", text) or (showed_orders and not has("you_said", text))


def _goes_on(address: Fact | Version, clause: str, sentence: str) -> bool:
    """Whether the clause is the rest of the address, after a comma: its town or its postcode."""
    after = sentence.partition(strip_punctuation(address.quote))[2]
    is_a_sentence = any(has(marker, clause) for marker in ("me", "request", "question", "problem"))
    return strip_punctuation(clause) in after and len(terms(clause)) <= 3 and not is_a_sentence


def _has_its_digits(clause: str, value: str) -> bool:
    """Whether the clause has a long number, however either is spaced."""
    number = re.sub(r"[\s()+-]", "", value)
    return len(number) >= 7 and number.isdigit() and number in re.sub(r"[\s()-]", "", clause)


def _restates(clause: str, fact: Fact, version: Fact | Version) -> bool:
    """Whether the clause says what the fact says, in its words or any that the rules read."""
    for words in (version.quote, version.text):
        says_more_than_value = len(terms(words)) > len(terms(version.value))
        if says_more_than_value and mentions(clause, strip_punctuation(words)):
            return True
    if has("request", clause) or has("problem", clause):
        return False
    return any(
        family_of(said.attribute or "") == family_of(fact.attribute)
        and said.personal
        and said.negated == version.negated
        and mentions(said.value, version.value)
        for said in read(clause)
    )


def _identifies(fact: Fact, value: str) -> bool:
    known = ATTRIBUTES.get(fact.attribute)
    if fact.attribute == "address" and known and known.values and known.values.fullmatch(value):
        return False  # such as "home"
    return fact.attribute in _IDENTIFYING and len(value) > (2 if value.isascii() else 1)


def _is_on_topic(clause: str, fact: Fact, person: str) -> bool:
    """Whether the clause speaks of the fact's attribute; or, if that is unknown, of `person`."""
    known = ATTRIBUTES.get(family_of(fact.attribute))
    if known is None:
        return has(person, clause)
    if fact.attribute.endswith("size"):  # its cues are garments, which any order names
        return has(person, clause) and (has("any_size", clause) or has("wears", clause))
    return bool(known.cue.search(clause))


def _holds(text: str, phrase: str, *, exactly: bool = False) -> bool:
    """Whether `text` has one of the phrase's clauses: word for word or, if long, nearly so."""
    for part, wanted in _needles(phrase):
        if part in normalize_text(text) and mentions(text, part):
            return True
        if not exactly and len(wanted.intersection(terms(text))) >= max(0.75 * len(wanted), 3):
            return True
    return False


@lru_cache(maxsize=4096)
def _needles(phrase: str) -> list[tuple[str, frozenset[str]]]:
    return [
        (normalize_text(strip_punctuation(part)), frozenset(terms(part)))
        for part in clauses(phrase)
        if strip_punctuation(part)
    ]
