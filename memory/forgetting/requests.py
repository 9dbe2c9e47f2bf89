"""A request to forget, and our question about it, go with what they asked about. Pure functions.

Neither need use the memory's words, so they are found by a note in the reply's trace.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from typing import TypedDict

from regulars.memory.forgetting.echoes import repeats
from regulars.memory.forgetting.redaction import cut_record, cut_text, forgotten_mark
from regulars.memory.forgetting.targets import id_in, is_kept, mark_of, telling_words
from regulars.memory.language.lexicon import asks_to_forget, has
from regulars.memory.language.statements import read
from regulars.memory.language.words import clauses, references, terms, unmarked
from regulars.memory.records import Fact, SavedTurn, Searchable
from regulars.memory.store.snapshot import Snapshot

REQUEST = "forgetting"
"""The key of a `Request` in a reply's trace, and in a tool's report."""
MERE_YES_TERMS = 2


class Request(TypedDict):
    """What a round asked to have forgotten, with none of its words.

    `keys` name the targets. `keep` marks the message's clauses about other matters. It is `done`
    if they went in this very round.
    """

    keys: list[str]
    keep: list[str]
    done: bool


def clauses_to_keep(message: str, keep: str, targets: Sequence[Searchable]) -> list[str]:
    """The marks of the clauses that `keep` copies. With none given, of those that rules spare."""
    if keep:
        return [mark_of(clause) for clause in clauses(message) if is_kept(clause, keep)]
    telling = telling_words([target.text for target in targets])
    topics = {None, *(target.attribute for target in targets if isinstance(target, Fact))}
    is_readable = asks_to_forget(message)

    def is_another_matter(clause: str) -> bool:
        if asks_to_forget(clause) or telling.intersection(terms(clause)):
            return False
        is_business = any(has(marker, clause) for marker in ("order_record", "problem"))
        tells_more = any(said.attribute not in topics for said in read(clause))
        return bool(references(clause)) or (is_readable and (is_business or tells_more))

    return [mark_of(clause) for clause in clauses(message) if is_another_matter(clause)]


def rounds_asking(
    ids: Collection[str], snapshot: Snapshot
) -> Iterator[tuple[SavedTurn, SavedTurn]]:
    """Each message and reply that asked about one of these records, with the tries just before."""
    noted = [turn for turn in snapshot.turns if REQUEST in turn.trace]
    for thread_id in {turn.thread_id for turn in noted}:
        transcript, follows = snapshot.transcript(thread_id), False
        for said, reply in reversed([*pairwise(transcript)]):
            if said.role != "user":
                continue
            request: Request | None = reply.trace.get(REQUEST)
            named = set(map(id_in, request["keys"])) if request else set()
            follows = request is not None and (not named.isdisjoint(ids) or (follows and not named))
            if follows:
                yield said, reply


def without_request(said: SavedTurn, request: Request) -> SavedTurn:
    """The message with only its other matters."""
    keep, mark = request["keep"], forgotten_mark(said.text)
    return cut_record(said, lambda clause, _: mark_of(clause) not in keep, mark)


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
    request: Request | None = turns[-1].trace.get(REQUEST)
    is_done = request is not None and request["done"]
    telling, is_repeat = telling_words(phrases), repeats(phrases)

    def unwanted(clause: str, sentence: str) -> bool:
        says_it_back = not references(sentence) and telling.intersection(terms(clause))
        return bool(says_it_back) or is_repeat(clause, sentence)

    kept = []
    for turn in turns:
        is_the_request = is_done and turn.role == "user" and turn in turns[-2:]
        if request and is_the_request and len(terms(turn.text)) > MERE_YES_TERMS:
            cut = cut_record(without_request(turn, request), is_repeat, forgotten_mark(turn.text))
        else:
            cut = cut_record(turn, unwanted, forgotten_mark(turn.text))
        kept.append(cut.model_copy(update={"redacted": True}) if phrases else cut)
    return kept


def found_nothing(turns: Sequence[SavedTurn]) -> bool:
    """Whether the round did nothing but ask to forget what is not remembered."""
    request: Request | None = turns[-1].trace.get(REQUEST)
    tools = {tool["name"] for tool in turns[-1].trace.get("tools", ())}
    is_all = tools <= {"forget", "search_memory"}
    return bool(request and is_all and not (request["keys"] or request["keep"] or request["done"]))
