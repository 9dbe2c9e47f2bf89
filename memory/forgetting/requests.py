"""Finding and cutting a request to forget, and our question about it. Pure functions.

Both are erased with the memory that they are about. Neither need use its words, so they are found
by a note in the reply's trace. Whatever else the customer says beside them stays, unless it has the
forgotten words.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from datetime import datetime
from itertools import groupby, pairwise
from typing import TypedDict

from regulars.memory.forgetting.echoes import repeats
from regulars.memory.forgetting.redaction import cut_record, cut_text, forgotten_mark
from regulars.memory.forgetting.targets import id_in, mark_of, overlaps, telling_words
from regulars.memory.records import SavedTurn
from regulars.memory.store.snapshot import Snapshot
from regulars.memory.store.transcripts import made_private
from regulars.memory.wordlists.lexicon import ATTRIBUTES, asks_to_forget, has
from regulars.text.cut_marks import unmarked
from regulars.text.sentences import clauses, strip_punctuation
from regulars.text.words import references, terms

REQUEST = "forgetting"
"""The key of a `ForgetRequest` in a reply's trace."""
OTHER_BUSINESS = "other_business"
"""Marks the trace of an unsaved reply whose round also used tools for something else."""
THIS_MESSAGE = "this"
"""Stands for the id of the message that the reply answers, which is not saved yet."""
_JOINT = re.compile(r"\b(?:but|and)\b|但是|不过|另外", re.IGNORECASE)

Places = dict[str, list[int]]
"""Where words are in a message: a clause's mark, and their start and end in that clause."""


class ForgetRequest(TypedDict):
    """What a round asked to have forgotten, with none of its words.

    `keys` name the targets. `places` say where the request is, by the id of each turn that makes
    it. The message `is_a_yes` if it confirmed the forgetting, and was read as doing nothing else.
    """

    keys: list[str]
    places: dict[str, Places]
    is_a_yes: bool


def words_that_ask(text: str) -> list[str]:
    """The request to forget in `text`, as far as the rules can read one."""
    parts = (part for clause in clauses(text) for part in _JOINT.split(clause))
    return [strip_punctuation(part) for part in parts if asks_to_forget(part)]


def places_of(quotes: Sequence[str], text: str) -> Places:
    """Where `text` has these quotes, in any case. A clause's place covers all that fall in it."""
    folded, is_quoted = _folded(text), [False] * len(text)
    for quote in filter(None, (_folded(strip_punctuation(quote)) for quote in quotes)):
        if (start := folded.find(quote)) >= 0:
            is_quoted[start : start + len(quote)] = [True] * len(quote)
    places, start = Places(), 0
    for clause in clauses(text):
        words = strip_punctuation(clause)
        first = start + clause.find(words)
        if found := [at for at in range(len(words)) if is_quoted[first + at]]:
            places[mark_of(clause)] = [found[0], found[-1] + 1]
        start += len(clause)
    return places


def split_request(text: str, places: Places) -> tuple[str, list[str]]:
    """The message with a mark in place of its request, and the words that were there."""
    mark, pieces, request = f"{forgotten_mark(text)} ", list[str](), list[str]()
    for clause in clauses(text):
        if mark_of(clause) not in places:
            pieces.append(clause)
            continue
        start, end = (clause.find(strip_punctuation(clause)) + at for at in places[mark_of(clause)])
        request.append(clause[start:end])
        parts = (clause[:start], mark, clause[end:].lstrip())
        pieces += [part for part in parts if strip_punctuation(part)]
    left = "".join(mark if piece == mark else "".join(run) for piece, run in groupby(pieces))
    return left.rstrip(" ") if request else text, request


def says_more(text: str, places: Places) -> bool:
    """Whether the message has more in it than the request and courtesies."""
    rest = clauses(unmarked(split_request(text, places)[0]))
    return any(terms(clause) and not has("small_talk", clause) for clause in rest)


def rounds_asking(
    ids: Collection[str], snapshot: Snapshot
) -> Iterator[tuple[SavedTurn, SavedTurn, Places]]:
    """Each message and reply that asked about one of these records, with the tries just before."""
    for thread_id in {turn.thread_id for turn in snapshot.turns if REQUEST in turn.trace}:
        places, follows = dict[str, Places](), False
        for said, reply in reversed([*pairwise(snapshot.transcript(thread_id))]):
            if said.role != "user":
                continue
            request: ForgetRequest | None = reply.trace.get(REQUEST)
            named = set(map(id_in, request["keys"])) if request else set()
            follows = request is not None and (not named.isdisjoint(ids) or (follows and not named))
            if request and follows:
                for name, found in request["places"].items():
                    places.setdefault(said.id if name == THIS_MESSAGE else name, {}).update(found)
            if follows or said.id in places:
                yield said, reply, places.get(said.id, {})


def without_request(said: SavedTurn, places: Places, phrases: Sequence[str]) -> SavedTurn:
    """The message without its request, and without the clauses that have one of `phrases`."""
    words = [phrase for phrase in phrases if phrase.isascii() and phrase.isalpha()]
    stems = telling_words(words)

    def has_a_phrase(clause: str, _: str) -> bool:
        has_it = stems.intersection(terms(clause)) or any(overlaps(clause, p) for p in phrases)
        return bool(has_it) and not references(clause)

    text = cut_text(split_request(said.text, places)[0], has_a_phrase, forgotten_mark(said.text))
    return said if text == said.text else said.model_copy(update={"text": text, "redacted": True})


def without_question(reply: SavedTurn, phrases: Sequence[str]) -> SavedTurn:
    """The reply to a request, with only what it said of numbered orders and tickets."""
    mark, is_repeat = forgotten_mark(reply.text), repeats(phrases)

    def unwanted(clause: str, sentence: str) -> bool:
        return not references(sentence) or is_repeat(clause, sentence)

    unlisted = [line for line in reply.text.splitlines() if not line.startswith("- ")]
    text = cut_text("\n".join(unlisted), unwanted, mark)
    left = {"text": text if unmarked(text) else mark, "offered": (), "redacted": True}
    return reply.model_copy(update=left)


def after_forgetting(turns: Sequence[SavedTurn], phrases: Sequence[str]) -> list[SavedTurn]:
    """The unsaved turns of the round in which `phrases` went, without them and the request."""
    request: ForgetRequest | None = turns[-1].trace.get(REQUEST)
    places = request["places"].get(THIS_MESSAGE, {}) if request else {}
    words = "\n".join(phrases)
    for kind in ATTRIBUTES.values():  # "allergic" gives no allergy away
        words = kind.called.sub(" ", words)
    telling, is_repeat = telling_words([words]), repeats(phrases)

    def says_it_back(clause: str, sentence: str) -> bool:
        return not references(sentence) and not telling.isdisjoint(terms(clause))

    kept = []
    for turn in turns:
        mark = forgotten_mark(turn.text)
        if turn.role == "user":
            cut = without_request(turn, places, phrases)
        else:
            cut = cut_record(turn, is_repeat, mark)
        if turn.role != "user" or (request and request["is_a_yes"] and turn in turns[-2:]):
            cut = cut_record(cut, says_it_back, mark)
        kept.append(cut.model_copy(update={"redacted": True}))
    return kept


def after_finding_nothing(turns: Sequence[SavedTurn], now: datetime) -> list[SavedTurn]:
    """The round's unsaved turns, with any request to forget what is not remembered hidden.

    Otherwise the request itself would become the record of it.
    """
    request: ForgetRequest | None = turns[-1].trace.get(REQUEST)
    if request is None or request["keys"] or request["is_a_yes"] or len(turns) < 2:
        return [*turns]
    *earlier, said, reply = turns
    places = request["places"].get(THIS_MESSAGE, {})
    if OTHER_BUSINESS in reply.trace:
        trace = {name: value for name, value in reply.trace.items() if name != OTHER_BUSINESS}
        reply = reply.model_copy(update={"trace": trace})
    else:
        reply = made_private(reply, now)
    if says_more(said.text, places):
        return [*earlier, without_request(said, places, ()), reply]
    return [*earlier, made_private(said, now), reply]


def _folded(text: str) -> str:
    """`text` in one case, with each character still in its place."""
    return "".join(" " if one.isspace() else one.lower()[0] for one in text).replace("’", "'")
