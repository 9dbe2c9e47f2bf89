"""Parsing a message as the answer to "Reply yes to confirm", with no model. Pure functions.

A message is split into an answer, which consists only of known phrases, and a remainder. It is a
yes only if the answer agrees and the remainder is nothing but questions about something else.

Strings such as "explicit" and "weak" are the roles of phrases, which `data/phrases.yaml` defines.
The role "echo" is a phrase that repeats the change, such as "cancel it".
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from itertools import takewhile
from typing import Literal

from regulars.agent.consent.phrases import (
    AskedChange,
    Phrase,
    normalized,
    ordinal,
    pattern,
    phrases_in,
)
from regulars.agent.consent.questions import has_cue, shown_terms, subject_of
from regulars.memory.wordlists.lexicon import has as has_marker
from regulars.text.words import letters_of, terms

Phrases = Sequence[Phrase]

LONGEST_ANSWER = 1000
"""A longer message is not read as an answer."""

SHORT_ANSWER = 3
"""The most terms in a message that may be a yes or a no in wording that we do not know."""
REPEAT_SIMILARITY = 0.8
"""The similarity, from 0 to 1, at which a message counts as a repeat of a request."""

_POLITE = {"thanks", "filler", "pause"}
_AGREEING = {"explicit", "agreement", "echo", "only"}
_ONLY_ASSENT = {"explicit", "agreement", "weak"}
_ASSENTING = _AGREEING | _POLITE | {"weak"}
_ANSWER_ROLES = _ASSENTING | {"verb", "named", "without", "both", "every", "this_one", "unwanted"}
_ADDRESS_KINDS = {"address", "default_address"}
_KINDS_THAT_GIVE_UP_GOODS = {"cancel", "return"}
_SINGULAR = pattern("{singular}")
_AN_ORDER = pattern("{an_order}")
_COURTESY = pattern("{courtesy}")


@dataclass(frozen=True)
class ParsedAnswer:
    """A message, parsed as the answer to a request for confirmation."""

    verdict: Literal["yes", "no", "other", "asks", "unsure"]
    """What the message says.

    - "yes" and "no": it agrees to at least one change, or declines them all.
    - "other": it has a condition, a correction or a new request.
    - "asks": it leaves the question open, to be asked again.
    - "unsure": the grammar cannot parse it.
    """
    agreed: tuple[int, ...] = ()
    """The indexes of the changes that it agrees to."""
    rest: str = ""
    """The part of the message that still needs a reply."""


def read_answer(text: str, asked: Sequence[AskedChange]) -> ParsedAnswer:
    """Parse `text` as the answer to a question about the changes in `asked`."""
    text = text.strip()
    if len(text) > LONGEST_ANSWER:
        return ParsedAnswer("other")
    phrases = [_in_context(phrase, asked) for phrase in phrases_in(text, asked)]
    if refusal := _refusal(text, phrases):
        return refusal
    if _is_another_request(text, phrases, asked):
        return ParsedAnswer("other")
    answer, remainder = _split(phrases)
    reading = _objection(text, remainder, asked) or _agreement(answer, asked)
    if reading.verdict == "yes" and (doubt := _doubt_about_yes(answer, asked)):
        reading = doubt
    if reading.verdict in ("yes", "unsure") and _must_ask_again(reading, phrases, remainder, asked):
        return ParsedAnswer("asks")
    if reading.verdict in ("yes", "no") and remainder:
        return replace(reading, rest=text[remainder[0].start :])
    return reading


def may_be_an_answer(text: str) -> bool:
    """Whether an unparsed message may be an answer, so that the question is worth repeating."""
    return len(terms(text)) <= SHORT_ANSWER or _first_role(text) in _ASSENTING


def opens_with_an_answer(text: str) -> bool:
    """Whether the text starts with a yes or a no, after any polite phrases."""
    return _first_role(text) in ("explicit", "agreement", "no")


def _first_role(text: str) -> str | None:
    """Return the role of the first phrase that is not just polite."""
    phrases = phrases_in(text[:LONGEST_ANSWER], ())
    return next((phrase.role for phrase in phrases if phrase.role not in _POLITE), None)


def repeats_request(
    text: str, request: str, asked: Sequence[AskedChange], *, exactly: bool = False
) -> bool:
    """Whether `text` makes `request` again in nearly the same words, and adds no yes to it.

    With `exactly`, the letters must be identical. A yes that names nothing is never a repeat, and
    nor are a few unknown words, which may be a yes in another language.
    """
    is_the_same = letters_of(text) == letters_of(request)
    if exactly and not is_the_same:
        return False
    text, request = text[:LONGEST_ANSWER], request[:LONGEST_ANSWER]
    text_phrases, request_phrases = ([*phrases_in(words, asked)] for words in (text, request))
    meaningful = [phrase for phrase in text_phrases if phrase.role not in _POLITE]
    if not meaningful or (meaningful[0].role == "explicit" and not _names(text_phrases)):
        return False
    if (
        _roles(meaningful).isdisjoint(_ANSWER_ROLES - _ONLY_ASSENT)
        and len(terms(text)) <= SHORT_ANSWER
    ):
        return False
    if _assent(text_phrases) - _assent(request_phrases):
        return False
    plain_text, plain_request = normalized(text), normalized(request)
    if letters_of(_COURTESY.sub("", plain_text)) == letters_of(_COURTESY.sub("", plain_request)):
        return True
    matcher = SequenceMatcher(
        None, letters_of(plain_text), letters_of(plain_request), autojunk=False
    )
    return matcher.ratio() >= REPEAT_SIMILARITY


def _assent(phrases: Phrases) -> set[str]:
    """Return the texts of the phrases that only say yes."""
    return {phrase.text for phrase in phrases if phrase.role in _ONLY_ASSENT}


def _is_another_request(text: str, phrases: Phrases, asked: Sequence[AskedChange]) -> bool:
    """Whether the message asks for something else, with no word of agreement or doubt."""
    if _roles(phrases) & (_AGREEING | {"weak", "doubt", "named", "verb"}):
        return False
    if any(change.kind and change.kind in normalized(text) for change in asked):
        return False  # as in "sim, pode cancelar"
    subject = subject_of(normalized(text), asked)
    return subject == "elsewhere" or (subject == "statement" and has_marker("request", text))


def is_a_mere_ok(text: str) -> bool:
    """Whether the text only acknowledges, as "ok, thanks" does."""
    return has_cue("mere", normalized(text))


def _doubt_about_yes(answer: Phrases, asked: Sequence[AskedChange]) -> ParsedAnswer | None:
    """Return the verdict to use if a yes may not mean exactly what was asked, or else None."""
    text = " ".join(phrase.text for phrase in answer)
    kinds = {change.kind for change in asked}
    about_quantity = " ".join(p.text for p in answer if p.role in ("echo", "both", "every"))
    if len(asked) == 1 and asked[0].is_a_part and has_cue("more_units", about_quantity):
        return ParsedAnswer("other")
    picks_the_first = any(phrase.text == "1" for phrase in answer)
    picks_the_address = ("address" in text or "地址" in text) and not kinds <= _ADDRESS_KINDS
    if len(asked) > 1 and (picks_the_first or picks_the_address):
        return ParsedAnswer("asks")
    # 是这样 begins with the word for yes, but means "it's like this".
    is_firm = _roles(answer) & {"explicit", "echo", "only"} and not text.startswith("是这样")
    if has_cue("acknowledges", text.replace(" ,", ",")) and not is_firm:
        return ParsedAnswer("unsure")
    return None


def _must_ask_again(
    reading: ParsedAnswer, phrases: Phrases, remainder: Phrases, asked: Sequence[AskedChange]
) -> bool:
    """Whether the answer is too weak to confirm forgetting, or may be choosing among changes."""
    roles = _roles(phrases)
    if any(change.kind == "forget" for change in asked):
        if "explicit" not in roles and roles & (_ANSWER_ROLES - _POLITE):
            return True
        if reading.verdict == "yes":
            return bool(remainder)
    may_pick = len(asked) > 1 or _indexes_named(phrases, asked) is None
    return reading.verdict == "unsure" and may_pick and bool(_names(phrases))


def _names(phrases: Phrases) -> set[str]:
    return {name for phrase in phrases for name in phrase.names}


def _roles(phrases: Phrases) -> set[str]:
    return {phrase.role for phrase in phrases}


def _in_context(phrase: Phrase, asked: Sequence[AskedChange]) -> Phrase:
    """Return `phrase` with the role that it has after this question.

    For example, "cancel" is a no when the question is about a new address.
    """
    kinds = {change.kind for change in asked}
    if phrase.kinds and not phrase.kinds & kinds:
        stops = phrase.kinds == {"cancel"} and not _AN_ORDER.search(phrase.text)
        return replace(phrase, role="no" if stops and not phrase.names else "another_change")
    if phrase.role == "unwanted" and not kinds <= _KINDS_THAT_GIVE_UP_GOODS:
        return replace(phrase, role="no")
    return phrase


def _refusal(text: str, phrases: Phrases) -> ParsedAnswer | None:
    """Parse a message that opens with a no, as "no thanks" and "yeah no" do, or return None."""
    opening = list(takewhile(lambda phrase: phrase.role in _ASSENTING | {"no"}, phrases))
    no_indexes = [index for index, phrase in enumerate(opening) if phrase.role == "no"]
    if not no_indexes or _roles(opening[: no_indexes[0]]) & {"echo", "only"}:
        return None
    last, *following = phrases[no_indexes[-1] :]
    if last.kinds and following and following[0].role == "unknown":
        return ParsedAnswer("other")  # "cancel" has an object, so it is a request of its own
    after = [phrase for phrase in following if phrase.role != "pause"]
    if after and after[0].role == "question_mark":
        return ParsedAnswer("asks")
    return ParsedAnswer("no", rest=text[after[0].start :] if _roles(after) - _POLITE else "")


def _split(phrases: Phrases) -> tuple[Phrases, Phrases]:
    """Split phrases into the answer and the remainder, at a pause or a question's start."""
    answer = list(takewhile(lambda phrase: phrase.role in _ANSWER_ROLES, phrases))
    if len(answer) == len(phrases):
        return answer, []
    question_follows = phrases[len(answer)].role == "opener"
    if not (question_follows and answer and has_cue("complete", answer[-1].text)):
        while answer and answer[-1].role != "pause":
            answer.pop()
    return answer, phrases[len(answer) :]


def _clauses(phrases: Phrases) -> list[list[Phrase]]:
    """Group the phrases into clauses, each ending at a pause or a question mark."""
    clauses: list[list[Phrase]] = [[]]
    for phrase in phrases:
        clauses[-1].append(phrase)
        if phrase.role in ("pause", "question_mark"):
            clauses.append([])
    return clauses


def _objection(text: str, remainder: Phrases, asked: Sequence[AskedChange]) -> ParsedAnswer | None:
    """Return the remainder's strongest objection, or None if it only asks about other things."""
    text = normalized(text)
    shown = {term for change in asked for term in shown_terms(change)}
    verdicts = set()
    for clause in _clauses(remainder):
        roles = _roles(clause)
        if roles <= _POLITE:
            continue
        clause_text = text[clause[0].start : clause[-1].start + len(clause[-1].text)]
        subject = subject_of(clause_text, asked)
        unknown = " ".join(phrase.text for phrase in clause if phrase.role == "unknown")
        new_number = any(map(str.isdigit, "".join(set(terms(unknown)) - shown)))
        objects = roles & {"no", "condition", "without"}
        queries_the_answer = subject == "unplaced" and (new_number or "unknown" not in roles)
        doubts = "doubt" in roles or queries_the_answer
        changes = objects or new_number or "another_change" in roles
        if "correction" in roles or (subject == "statement" and changes):
            verdicts.add("other")
        elif objects or doubts or subject == "change":
            verdicts.add("asks")
        elif subject != "elsewhere":
            verdicts.add("unsure")
    for verdict in ("other", "asks", "unsure"):
        if verdict in verdicts:
            return ParsedAnswer(verdict)
    return None


def _agreement(answer: Phrases, asked: Sequence[AskedChange]) -> ParsedAnswer:
    """Parse the answer part of a message, in which every phrase is known."""
    roles = _roles(answer)
    chosen = _indexes_named([phrase for phrase in answer if phrase.role != "without"], asked)
    left_out = _indexes_named([phrase for phrase in answer if phrase.role == "without"], asked)
    if chosen is None or left_out is None:
        return ParsedAnswer("other" if roles & {"only", "without"} else "asks")
    agreed = (chosen or set(range(len(asked)))) - left_out
    if left_out and not agreed:
        return ParsedAnswer("other" if roles & _AGREEING else "no")
    if chosen & left_out or _is_ambiguous(answer, asked, agreed):
        return ParsedAnswer("asks")
    if roles & _AGREEING or (len(asked) > 1 and roles & {"both", "every"}):
        return ParsedAnswer("yes", tuple(sorted(agreed)))
    return ParsedAnswer("unsure" if roles & {"weak", "named", "this_one"} else "asks")


def _indexes_named(phrases: Phrases, asked: Sequence[AskedChange]) -> set[int] | None:
    """Return the indexes of the changes that `phrases` name.

    Return None if they name only a part of a change, or something that was not asked about.
    """
    names = _names(phrases)
    indexes, explained_names = set(), set()
    for index, change in enumerate(asked):
        named_words = names.intersection(change.words)
        is_named_in_full = (
            named_words == set(change.words)
            if named_words
            else names & {change.order_id, ordinal(index)}
        )
        if is_named_in_full:
            indexes.add(index)
            explained_names |= {change.order_id, ordinal(index), *change.words}
    return indexes if names <= explained_names else None


def _is_ambiguous(answer: Phrases, asked: Sequence[AskedChange], agreed: set[int]) -> bool:
    """Whether the answer could be taken for other changes than `agreed`, or for none."""
    roles = _roles(answer)
    kinds = {asked[index].kind for index in agreed}
    firm = bool(roles & {"explicit", "echo", "only"})
    if any(phrase.kinds and not kinds <= phrase.kinds for phrase in answer):
        return True
    if len(asked) == 1:
        return "unwanted" in roles and not firm
    pointing = [phrase for phrase in answer if phrase.role in ("echo", "this_one")]
    points_at_one = any(_SINGULAR.search(phrase.text) for phrase in pointing) and not _names(answer)
    name_fits_two = any(
        sum(name in change.words for change in asked) > 1 for name in _names(answer)
    )
    # "B2005 ok, cancel B2006" may keep the first, and so may "yes, B2005, B2006 no".
    named_apart = "named" in roles and bool(_names(pointing) or "only" in roles)
    stray_name = any(_roles(clause) - _POLITE == {"named"} for clause in _clauses(answer))
    return (
        points_at_one
        or name_fits_two
        or named_apart
        or "unwanted" in roles
        or ("without" in roles and (stray_name or "verb" in roles or not firm))
        or ("both" in roles and len(agreed) > 2)
    )
