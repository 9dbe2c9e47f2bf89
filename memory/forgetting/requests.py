"""Finding and cutting a request to forget, and the agent's question about it. Pure functions.

Both are erased along with the memory that they are about. They may not share any words with it, so
they are found through a `ForgetRequest` in the reply's trace. The rest of the customer's message
stays, unless it contains the forgotten words.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from datetime import datetime
from itertools import groupby, pairwise
from typing import TypedDict

from regulars.memory.forgetting.redaction import cut_record, cut_text, forgotten_mark
from regulars.memory.forgetting.repetitions import repeats_phrases
from regulars.memory.forgetting.targets import (
    clause_digest,
    contains_clause_of,
    distinctive_terms,
    record_id_of,
)
from regulars.memory.records import SavedTurn
from regulars.memory.store.snapshot import Snapshot
from regulars.memory.store.transcripts import made_private
from regulars.memory.wordlists.lexicon import ATTRIBUTES, asks_to_forget, has
from regulars.text.cut_marks import strip_cut_marks
from regulars.text.sentences import clauses, strip_punctuation
from regulars.text.words import references, terms

FORGET_REQUEST = "forgetting"
"""The key of a `ForgetRequest` in a reply's trace."""
OTHER_BUSINESS = "other_business"
"""A key in an unsaved reply's trace: its round also used tools for another purpose."""
THIS_MESSAGE = "this"
"""A placeholder id for the message being answered, which has not been saved yet."""
_CONJUNCTION = re.compile(r"\b(?:but|and)\b|但是|不过|另外", re.IGNORECASE)

Places = dict[str, list[int]]
"""Where a request is in a message, as {clause digest: [start, end] within that clause}."""


class ForgetRequest(TypedDict):
    """The record of a request to forget. It holds none of the text to be forgotten."""

    keys: list[str]
    """The keys of the records and clauses to erase. Empty if nothing was found."""
    places: dict[str, Places]
    """Where the request is, by the id of each turn that makes it."""
    is_a_yes: bool
    """Whether the message confirmed the forgetting, and did nothing else."""


def forget_request_phrases(text: str) -> list[str]:
    """Return the parts of `text` that the word lists recognise as a request to forget."""
    parts = (part for clause in clauses(text) for part in _CONJUNCTION.split(clause))
    return [strip_punctuation(part) for part in parts if asks_to_forget(part)]


def locate_quotes(quotes: Sequence[str], text: str) -> Places:
    """Return where the quotes occur in `text`, ignoring case.

    Each clause gets at most one span, from its first quoted character to its last.
    """
    normalized = _normalize_in_place(text)
    is_quoted = [False] * len(text)
    for quote in quotes:
        wanted = _normalize_in_place(strip_punctuation(quote))
        start = normalized.find(wanted)
        if wanted and start >= 0:
            is_quoted[start : start + len(wanted)] = [True] * len(wanted)

    places: Places = {}
    start = 0
    for clause in clauses(text):
        clause_text = strip_punctuation(clause)
        offset = start + clause.find(clause_text)
        quoted_indexes = [index for index in range(len(clause_text)) if is_quoted[offset + index]]
        if quoted_indexes:
            places[clause_digest(clause)] = [quoted_indexes[0], quoted_indexes[-1] + 1]
        start += len(clause)
    return places


def split_request(text: str, places: Places) -> tuple[str, list[str]]:
    """Return the message with a mark in place of its request, and the pieces that were cut."""
    mark = f"{forgotten_mark(text)} "
    pieces: list[str] = []
    request: list[str] = []
    for clause in clauses(text):
        if clause_digest(clause) not in places:
            pieces.append(clause)
            continue
        clause_start = clause.find(strip_punctuation(clause))
        start, end = (clause_start + offset for offset in places[clause_digest(clause)])
        request.append(clause[start:end])
        parts = (clause[:start], mark, clause[end:].lstrip())
        pieces += [part for part in parts if strip_punctuation(part)]
    if not request:
        return text, []
    # Marks that follow each other collapse into one.
    remaining = "".join(mark if piece == mark else "".join(run) for piece, run in groupby(pieces))
    return remaining.rstrip(" "), request


def has_more_than_request(text: str, places: Places) -> bool:
    """Whether the message has anything in it besides the request and small talk."""
    remaining, _ = split_request(text, places)
    rest = clauses(strip_cut_marks(remaining))
    return any(terms(clause) and not has("small_talk", clause) for clause in rest)


def rounds_asking_to_forget(
    ids: Collection[str], snapshot: Snapshot
) -> Iterator[tuple[SavedTurn, SavedTurn, Places]]:
    """Yield (message, reply, places) for each round that asked to forget one of these records.

    The attempts just before such a round that found nothing are included, and so is any earlier
    message that the request quoted. Each thread's rounds come newest first.
    """
    for thread_id in {turn.thread_id for turn in snapshot.turns if FORGET_REQUEST in turn.trace}:
        places: dict[str, Places] = {}
        is_related = False
        for message, reply in reversed([*pairwise(snapshot.transcript(thread_id))]):
            if message.role != "user":
                continue
            request: ForgetRequest | None = reply.trace.get(FORGET_REQUEST)
            if request is None:
                is_related = False
            elif request["keys"]:
                is_related = not set(map(record_id_of, request["keys"])).isdisjoint(ids)
            # A request that found nothing is related if the round after it is.
            if request and is_related:
                for turn_id, turn_places in request["places"].items():
                    message_id = message.id if turn_id == THIS_MESSAGE else turn_id
                    places.setdefault(message_id, {}).update(turn_places)
            if is_related or message.id in places:
                yield message, reply, places.get(message.id, {})


def without_request(message: SavedTurn, places: Places, phrases: Sequence[str]) -> SavedTurn:
    """Return the message without its request, or any clause that has one of `phrases`.

    A clause that has one of `phrases` is kept if it also names an order or a ticket.
    """
    words = [phrase for phrase in phrases if phrase.isascii() and phrase.isalpha()]
    stems = distinctive_terms(words)

    def has_a_phrase(clause: str, _: str) -> bool:
        has_phrase = stems.intersection(terms(clause)) or any(
            contains_clause_of(clause, p) for p in phrases
        )
        return bool(has_phrase) and not references(clause)

    remaining, _ = split_request(message.text, places)
    text = cut_text(remaining, has_a_phrase, forgotten_mark(message.text))
    if text == message.text:
        return message
    return message.model_copy(update={"text": text, "redacted": True})


def without_question(reply: SavedTurn, phrases: Sequence[str]) -> SavedTurn:
    """Return the reply to a request, cut down to what it said of numbered orders and tickets."""
    mark = forgotten_mark(reply.text)
    is_repeat = repeats_phrases(phrases)

    def is_unwanted(clause: str, sentence: str) -> bool:
        return not references(sentence) or is_repeat(clause, sentence)

    non_list_lines = [line for line in reply.text.splitlines() if not line.startswith("- ")]
    text = cut_text("\n".join(non_list_lines), is_unwanted, mark)
    update = {"text": text if strip_cut_marks(text) else mark, "offered": (), "redacted": True}
    return reply.model_copy(update=update)


def after_forgetting(turns: Sequence[SavedTurn], phrases: Sequence[str]) -> list[SavedTurn]:
    """Return the unsaved turns of the round that erased `phrases`, with those phrases cut.

    The request to forget them is cut too.
    """
    request: ForgetRequest | None = turns[-1].trace.get(FORGET_REQUEST)
    places = request["places"].get(THIS_MESSAGE, {}) if request else {}
    forgotten_text = "\n".join(phrases)
    for attribute in ATTRIBUTES.values():  # "allergic" alone does not reveal the allergen
        forgotten_text = attribute.name_pattern.sub(" ", forgotten_text)
    revealing_terms = distinctive_terms([forgotten_text])
    is_repeat = repeats_phrases(phrases)

    def reveals_forgotten(clause: str, sentence: str) -> bool:
        return not references(sentence) and not revealing_terms.isdisjoint(terms(clause))

    kept = []
    for turn in turns:
        mark = forgotten_mark(turn.text)
        if turn.role == "user":
            cut = without_request(turn, places, phrases)
        else:
            cut = cut_record(turn, is_repeat, mark)
        if turn.role != "user" or (request and request["is_a_yes"] and turn in turns[-2:]):
            cut = cut_record(cut, reveals_forgotten, mark)
        kept.append(cut.model_copy(update={"redacted": True}))
    return kept


def after_finding_nothing(turns: Sequence[SavedTurn], now: datetime) -> list[SavedTurn]:
    """Return the round's unsaved turns, hiding a request to forget that matched no memory.

    Otherwise the saved request would itself become a record of what the customer wanted gone.
    """
    request: ForgetRequest | None = turns[-1].trace.get(FORGET_REQUEST)
    if request is None or request["keys"] or request["is_a_yes"] or len(turns) < 2:
        return [*turns]
    *earlier, message, reply = turns
    places = request["places"].get(THIS_MESSAGE, {})
    if OTHER_BUSINESS in reply.trace:
        trace = {name: value for name, value in reply.trace.items() if name != OTHER_BUSINESS}
        reply = reply.model_copy(update={"trace": trace})
    else:
        reply = made_private(reply, now)
    if has_more_than_request(message.text, places):
        return [*earlier, without_request(message, places, ()), reply]
    return [*earlier, made_private(message, now), reply]


def _normalize_in_place(text: str) -> str:
    """Lower-case `text` and unify its spaces and apostrophes, keeping each character's index."""
    return "".join(" " if char.isspace() else char.lower()[0] for char in text).replace("’", "'")
