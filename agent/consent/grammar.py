"""Reading a message as the answer to "Reply yes to confirm", with no model. Pure functions.

A message is an answer, which is wholly in the grammar, and a remainder. It is a yes only if the
answer agrees and the remainder is nothing but questions about something else.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from itertools import takewhile
from typing import Literal

from regulars.agent.consent.phrases import Asked, Phrase, folded, ordinal, pattern, phrases_in
from regulars.agent.consent.questions import has, shown_terms, subject_of
from regulars.memory.wordlists.lexicon import has as marks
from regulars.text.words import letters_of, terms

Phrases = Sequence[Phrase]

LONGEST_ANSWER = 1000
"""A longer message is not read as an answer."""

SHORT_ANSWER = 3
MUCH_THE_SAME = 0.8

_POLITE = {"thanks", "filler", "pause"}
_AGREEING = {"explicit", "agreement", "echo", "only"}
_ONLY_ASSENT = {"explicit", "agreement", "weak"}
_ASSENTING = _AGREEING | _POLITE | {"weak"}
_GRAMMAR = _ASSENTING | {"verb", "named", "without", "both", "every", "this_one", "unwanted"}
_OF_AN_ADDRESS = {"address", "default_address"}
_GIVING_UP_GOODS = {"cancel", "return"}
_SINGULAR = pattern("{singular}")
_AN_ORDER = pattern("{an_order}")
_COURTESY = pattern("{courtesy}")


@dataclass(frozen=True)
class ParsedAnswer:
    """What a message says to the question. "unsure" is what the grammar cannot read.

    "other" has a condition, a change or a new matter. "asks" leaves the question open.
    `agreed` are the places of the changes agreed to, and `rest` still needs an answer.
    """

    verdict: Literal["yes", "no", "other", "asks", "unsure"]
    agreed: tuple[int, ...] = ()
    rest: str = ""


def read_answer(text: str, asked: Sequence[Asked]) -> ParsedAnswer:
    """Reads `text` as the answer to a question about the changes in `asked`."""
    text = text.strip()
    if len(text) > LONGEST_ANSWER:
        return ParsedAnswer("other")
    phrases = [_in_context(phrase, asked) for phrase in phrases_in(text, asked)]
    if refusal := _refusal(text, phrases):
        return refusal
    if _is_another_matter(text, phrases, asked):
        return ParsedAnswer("other")
    answer, remainder = _split(phrases)
    reading = _objection(text, remainder, asked) or _agreement(answer, asked)
    if reading.verdict == "yes" and (doubt := _second_thought(answer, asked)):
        reading = doubt
    if reading.verdict in ("yes", "unsure") and _falls_short(reading, phrases, remainder, asked):
        return ParsedAnswer("asks")
    if reading.verdict in ("yes", "no") and remainder:
        return replace(reading, rest=text[remainder[0].start :])
    return reading


def may_be_an_answer(text: str) -> bool:
    """Whether a message that could not be read is worth asking again for, and not a new matter."""
    return len(terms(text)) <= SHORT_ANSWER or _opening(text) in _ASSENTING


def opens_with_an_answer(text: str) -> bool:
    return _opening(text) in ("explicit", "agreement", "no")


def _opening(text: str) -> str | None:
    """The role of the first phrase that is more than polite."""
    phrases = phrases_in(text[:LONGEST_ANSWER], ())
    return next((phrase.role for phrase in phrases if phrase.role not in _POLITE), None)


def repeats(text: str, request: str, asked: Sequence[Asked], *, exactly: bool = False) -> bool:
    """Whether `text` makes `request` again in much the same words, and adds no assent to it.

    A yes that names nothing is never a request, and nor are a few words that may be a foreign yes.
    """
    is_the_same = letters_of(text) == letters_of(request)
    if exactly and not is_the_same:
        return False
    text, request = text[:LONGEST_ANSWER], request[:LONGEST_ANSWER]
    now, then = ([*phrases_in(words, asked)] for words in (text, request))
    said = [phrase for phrase in now if phrase.role not in _POLITE]
    if not said or (said[0].role == "explicit" and not _names(now)):
        return False
    if _roles(said).isdisjoint(_GRAMMAR - _ONLY_ASSENT) and len(terms(text)) <= SHORT_ANSWER:
        return False
    if _assent(now) - _assent(then):
        return False
    one, other = folded(text), folded(request)
    if letters_of(_COURTESY.sub("", one)) == letters_of(_COURTESY.sub("", other)):
        return True
    likeness = SequenceMatcher(None, letters_of(one), letters_of(other), autojunk=False)
    return likeness.ratio() >= MUCH_THE_SAME


def _assent(phrases: Phrases) -> set[str]:
    return {phrase.text for phrase in phrases if phrase.role in _ONLY_ASSENT}


def _is_another_matter(text: str, phrases: Phrases, asked: Sequence[Asked]) -> bool:
    """Whether it asks for something else, with no word of assent or doubt."""
    if _roles(phrases) & (_AGREEING | {"weak", "doubt", "named", "verb"}):
        return False
    if any(change.kind and change.kind in folded(text) for change in asked):
        return False  # as in "sim, pode cancelar"
    subject = subject_of(folded(text), asked)
    return subject == "elsewhere" or (subject == "statement" and marks("request", text))


def is_a_mere_ok(text: str) -> bool:
    return has("mere", folded(text))


def _second_thought(answer: Phrases, asked: Sequence[Asked]) -> ParsedAnswer | None:
    """What a yes is instead, if it may be to something other than all that was asked."""
    words, kinds = " ".join(p.text for p in answer), {change.kind for change in asked}
    counting = " ".join(p.text for p in answer if p.role in ("echo", "both", "every"))
    if len(asked) == 1 and asked[0].is_a_part and has("more_units", counting):
        return ParsedAnswer("other")
    picks_the_first = any(phrase.text == "1" for phrase in answer)
    is_of_the_address = ("address" in words or "地址" in words) and not kinds <= _OF_AN_ADDRESS
    if len(asked) > 1 and (picks_the_first or is_of_the_address):
        return ParsedAnswer("asks")
    is_firm = _roles(answer) & {"explicit", "echo", "only"} and not words.startswith("是这样")
    return (
        ParsedAnswer("unsure")
        if has("acknowledges", words.replace(" ,", ",")) and not is_firm
        else None
    )


def _falls_short(
    reading: ParsedAnswer, phrases: Phrases, remainder: Phrases, asked: Sequence[Asked]
) -> bool:
    """Whether it is too weak for forgetting, or may pick among changes."""
    roles = _roles(phrases)
    if any(change.kind == "forget" for change in asked):
        if "explicit" not in roles and roles & (_GRAMMAR - _POLITE):
            return True
        if reading.verdict == "yes":
            return bool(remainder)
    may_pick = len(asked) > 1 or _places(phrases, asked) is None
    return reading.verdict == "unsure" and may_pick and bool(_names(phrases))


def _names(phrases: Phrases) -> set[str]:
    return {name for phrase in phrases for name in phrase.names}


def _roles(phrases: Phrases) -> set[str]:
    return {phrase.role for phrase in phrases}


def _in_context(phrase: Phrase, asked: Sequence[Asked]) -> Phrase:
    """`phrase` with the role that it has after this question: "cancel" declines a new address."""
    kinds = {change.kind for change in asked}
    if phrase.kinds and not phrase.kinds & kinds:
        stops = phrase.kinds == {"cancel"} and not _AN_ORDER.search(phrase.text)
        return replace(phrase, role="no" if stops and not phrase.names else "another_change")
    if phrase.role == "unwanted" and not kinds <= _GIVING_UP_GOODS:
        return replace(phrase, role="no")
    return phrase


def _refusal(text: str, phrases: Phrases) -> ParsedAnswer | None:
    """The reading of a message that opens with a no, as "no thanks" and "yeah no" do."""
    opening = list(takewhile(lambda phrase: phrase.role in _ASSENTING | {"no"}, phrases))
    noes = [at for at, phrase in enumerate(opening) if phrase.role == "no"]
    if not noes or _roles(opening[: noes[0]]) & {"echo", "only"}:
        return None
    last, *following = phrases[noes[-1] :]
    if last.kinds and following and following[0].role == "unknown":
        return ParsedAnswer("other")  # "cancel" has an object, so it is a request of its own
    after = [phrase for phrase in following if phrase.role != "pause"]
    if after and after[0].role == "question_mark":
        return ParsedAnswer("asks")
    return ParsedAnswer("no", rest=text[after[0].start :] if _roles(after) - _POLITE else "")


def _split(phrases: Phrases) -> tuple[Phrases, Phrases]:
    """The answer and the remainder, parted at a pause or where a question opens."""
    answer = list(takewhile(lambda phrase: phrase.role in _GRAMMAR, phrases))
    if len(answer) == len(phrases):
        return answer, []
    opens = phrases[len(answer)].role == "opener"
    if not (opens and answer and has("complete", answer[-1].text)):
        while answer and answer[-1].role != "pause":
            answer.pop()
    return answer, phrases[len(answer) :]


def _clauses(phrases: Phrases) -> list[list[Phrase]]:
    clauses: list[list[Phrase]] = [[]]
    for phrase in phrases:
        clauses[-1].append(phrase)
        if phrase.role in ("pause", "question_mark"):
            clauses.append([])
    return clauses


def _objection(text: str, remainder: Phrases, asked: Sequence[Asked]) -> ParsedAnswer | None:
    """The gravest thing in the remainder. None if it only asks about something else."""
    text = folded(text)
    shown = {term for change in asked for term in shown_terms(change)}
    verdicts = set()
    for clause in _clauses(remainder):
        roles = _roles(clause)
        if roles <= _POLITE:
            continue
        words = text[clause[0].start : clause[-1].start + len(clause[-1].text)]
        subject = subject_of(words, asked)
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


def _agreement(answer: Phrases, asked: Sequence[Asked]) -> ParsedAnswer:
    """The reading of phrases that are all in the grammar."""
    roles = _roles(answer)
    chosen = _places([phrase for phrase in answer if phrase.role != "without"], asked)
    left_out = _places([phrase for phrase in answer if phrase.role == "without"], asked)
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


def _places(phrases: Phrases, asked: Sequence[Asked]) -> set[int] | None:
    """The changes that `phrases` name. None if they name a part of one, or one not asked."""
    names = _names(phrases)
    places, meant = set(), set()
    for place, change in enumerate(asked):
        words = names.intersection(change.words)
        whole = words == set(change.words) if words else names & {change.order_id, ordinal(place)}
        if whole:
            places.add(place)
            meant |= {change.order_id, ordinal(place), *change.words}
    return places if names <= meant else None


def _is_ambiguous(answer: Phrases, asked: Sequence[Asked], agreed: set[int]) -> bool:
    """Whether the answer could be taken for other changes than `agreed`, or for none."""
    roles = _roles(answer)
    kinds = {asked[place].kind for place in agreed}
    firm = bool(roles & {"explicit", "echo", "only"})
    if any(phrase.kinds and not kinds <= phrase.kinds for phrase in answer):
        return True
    if len(asked) == 1:
        return "unwanted" in roles and not firm
    pointing = [phrase for phrase in answer if phrase.role in ("echo", "this_one")]
    points_at_one = any(_SINGULAR.search(phrase.text) for phrase in pointing) and not _names(answer)
    name_fits_two = any(sum(name in one.words for one in asked) > 1 for name in _names(answer))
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
