"""The `forget` tool: the model names the memories to erase, and the customer confirms them.

A target is a record, or some clauses of one, that is to be erased. Confirmation is skipped only
when the message plainly asks to forget a single fact.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import BeforeValidator

from regulars.llm.messages import Round, rounds, text_of
from regulars.llm.tool_results import results_in
from regulars.llm.tools import Omitted, Runtime, Tool, Traits, latest_message_text, tool
from regulars.memory.forgetting.forget import possible_leftovers
from regulars.memory.forgetting.requests import (
    THIS_MESSAGE,
    ForgetRequest,
    Places,
    forget_request_phrases,
    has_more_than_request,
    locate_quotes,
)
from regulars.memory.forgetting.targets import (
    clause_digest,
    contains_clause_of,
    dependent_facts,
    episode_source_turns,
    is_covered_by,
    key_of,
    mentions_value,
    merge_targets,
    named_by,
    orphaned_episodes,
    part_of,
)
from regulars.memory.records import Episode, Fact, SavedTurn, Searchable
from regulars.memory.service import MemoryService
from regulars.memory.service.forgetter import describe_targets
from regulars.memory.store.snapshot import Snapshot
from regulars.memory.tools.results import ForgetResult
from regulars.memory.tools.speaker import GetSpeaker
from regulars.memory.wordlists.lexicon import asks_to_forget, attribute_label, has
from regulars.memory.wordlists.statements import parse_statements
from regulars.text.locales.files import WORD_LIST_CODES, shipped
from regulars.text.masking import masked
from regulars.text.sentences import clauses, strip_punctuation
from regulars.text.words import mentions, storable

MAX_TARGETS = 30
MAX_NAMES = 100
MAX_SUGGESTIONS = 15

Names = Annotated[
    list[str], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
]
"""A list of strings, which a model may also send as one string."""
AskToConfirm = Callable[[Runtime, list[str]], ForgetResult]
"""A function that asks the customer to confirm erasing the memories with these keys."""

_NOT_FOUND = (
    "Nothing was erased. Call it again with the ids of any of `nearest` that they mean,"
    " or with a word that they may have used then."
)
_NOT_COPIED = "Nothing was erased. Call it again, and copy `request` exactly from their words."
_TOO_MANY = f"Nothing was erased. Name at most {MAX_TARGETS} memories at a time."
_WOULD_STAY = "If any of `would_stay` gives it away, call this again with its id or those words."
_MAY_ERASE_TOO_MUCH = (
    "If `will_go` has words on other matters, call this again with those as `keep`."
)
_NOTE_FOLLOWS = "A note that names it is added after your reply."


@dataclass(frozen=True)
class _RoundArguments:
    """The arguments of all this round's `forget` calls, merged.

    The fields are described on `ForgetResult`, which carries them from one call to the next.
    """

    quotes: list[str]
    names: list[str]
    keep: str
    would_stay: list[str]
    follow_ups: list[str]


def forget_tool(
    memory: MemoryService, get_speaker: GetSpeaker, ask_to_confirm: AskToConfirm, *, is_noted: bool
) -> Tool:
    """Build the `forget` tool.

    Set `is_noted` if code appends a note of what was erased to the reply. The model is then told
    so.
    """

    @tool(Traits(proposes=True))
    def forget(
        what: Names, runtime: Runtime, request: Names | Omitted = None, keep: str = ""
    ) -> ForgetResult:
        """Erase memories, by id or exact words. `request` copies only the words that ask for it, \
earlier ones too."""
        speaker = get_speaker(runtime)
        thread = rounds(runtime.state["messages"])
        snapshot = memory.reader.snapshot(speaker.owner)
        message_text = masked(latest_message_text(runtime))
        saved_texts = {
            t.id: t.text for t in snapshot.transcript(speaker.thread_id) if t.role == "user"
        }
        quotes = _normalize_quotes(
            forget_request_phrases(message_text) if request is None else request
        )
        if not _customer_wrote_all(quotes, saved_texts.values(), thread):
            return ForgetResult.of(error="request_not_found", detail=_NOT_COPIED)

        names = [storable(name) for name in what[:MAX_NAMES]]
        arguments = _with_earlier_calls(results_in(thread[-1], ForgetResult), quotes, names, keep)
        targets = _resolve_targets(arguments, snapshot)
        keys = [key_of(target, snapshot) for target in targets]
        places = _locate_quotes(
            arguments.quotes, saved_texts | {THIS_MESSAGE: message_text}, spares_facts=bool(targets)
        )

        if not targets:
            nearest = _suggest_memories(memory, speaker.owner, [*names, message_text], snapshot)
            result = ForgetResult.of(error="not_found", nearest=nearest, detail=_NOT_FOUND)
        elif len(targets) > MAX_TARGETS:
            result = ForgetResult.of(error="too_many_memories", detail=_TOO_MANY)
        else:
            related = possible_leftovers(targets, arguments.names, speaker.thread_id, snapshot)
            not_to_suggest = {*arguments.would_stay, *places}
            staying = [record for record in related if record.id not in not_to_suggest]
            staying = staying[:MAX_SUGGESTIONS]
            unmatched_names = [name for name in names if not named_by(name, snapshot)]
            hints = [_WOULD_STAY] if staying else []
            is_only_in_this_message = list(places) == [THIS_MESSAGE]
            if is_only_in_this_message and _is_named_outright(targets, message_text, snapshot):
                result = _forget_at_once(memory, speaker.owner, targets, is_noted)
            else:
                if len(targets) > len(arguments.names):
                    hints.append(_MAY_ERASE_TOO_MUCH)
                has_more = (
                    hints
                    or unmatched_names
                    or has_more_than_request(message_text, places.get(THIS_MESSAGE, {}))
                )
                result = replace(
                    ask_to_confirm(runtime, keys),
                    names=arguments.names,
                    follow_ups=arguments.follow_ups,
                    has_more_to_do=bool(has_more),
                )
            result = _with_advice(result, hints, memory.reader.lines(staying), unmatched_names)
            result = replace(result, would_stay=[record.id for record in staying])

        forget_request = ForgetRequest(keys=keys, places=places, is_a_yes=False)
        return replace(result, request=forget_request, quotes=arguments.quotes, keep=arguments.keep)

    return forget


def _normalize_quotes(request: Sequence[str]) -> list[str]:
    """Put the model's quotes of the request in the form in which messages are stored.

    That means masking secrets, and undoing the escape of "<" in the history that the model reads.
    """
    return [masked(storable(quote)).replace("&lt;", "<") for quote in request[:MAX_TARGETS]]


def _customer_wrote_all(
    quotes: Sequence[str], saved_texts: Iterable[str], thread: Sequence[Round]
) -> bool:
    """Whether there are quotes, and the customer wrote each of them in this conversation."""
    texts_in_state = [masked(text_of(round_[0])) for round_ in thread]
    all_text = "\n".join([*saved_texts, *texts_in_state])
    return bool(quotes) and all(locate_quotes([quote], all_text) for quote in quotes)


def _with_earlier_calls(
    earlier: Sequence[ForgetResult], quotes: list[str], names: list[str], keep: str
) -> _RoundArguments:
    """Merge this call's arguments with those of the round's earlier calls."""
    old_quotes = [quote for result in earlier for quote in result.quotes]
    old_names = [name for result in earlier for name in result.names]
    old_keep = [result.keep for result in earlier if result.keep]
    old_follow_ups = [name for result in earlier for name in result.follow_ups]
    would_stay = [record_id for result in earlier for record_id in result.would_stay]
    return _RoundArguments(
        quotes=list(dict.fromkeys([*quotes, *old_quotes])),
        names=list(dict.fromkeys([*old_names, *names])),
        keep="\n".join([*old_keep, keep]).strip(),
        would_stay=would_stay,
        follow_ups=[*old_follow_ups, *names] if would_stay else [],
    )


def _with_advice(
    result: ForgetResult, hints: Sequence[str], staying: list[str], unmatched_names: list[str]
) -> ForgetResult:
    """Add hints to the result, with the related memories that stay and the names not found."""
    detail = " ".join([result.data.get("detail", ""), *hints]).strip()
    advice = {"detail": detail, "would_stay": staying, "not_found": unmatched_names}
    return replace(
        result, data=result.data | {name: value for name, value in advice.items() if value}
    )


def _locate_quotes(
    quotes: Sequence[str], messages: dict[str, str], *, spares_facts: bool
) -> dict[str, Places]:
    """Find the newest message that has each quote, and return the places by message id.

    `messages` maps ids to texts, oldest first. With `spares_facts`, a clause that plainly states a
    fact is left out, since the model must have quoted it as part of the request by mistake.
    """
    places: dict[str, Places] = {}
    for message_id, text in reversed(messages.items()):
        quotes_here = [quote for quote in quotes if locate_quotes([quote], text)]
        quotes = [quote for quote in quotes if quote not in quotes_here]
        if quotes_here:
            facts = [
                statement
                for statement in parse_statements(text)
                if statement.attribute and spares_facts
            ]
            fact_clauses = {
                clause_digest(fact.quote)
                for fact in facts
                if mentions(" ".join(quotes_here), fact.value)
            }
            places[message_id] = {
                clause_key: place
                for clause_key, place in locate_quotes(quotes_here, text).items()
                if clause_key not in fact_clauses
            }
    return places


def _clauses_with(
    phrases: Sequence[str], ids: Sequence[str], snapshot: Snapshot
) -> list[Searchable]:
    """Return targets for the clauses, in the records with these ids, that overlap a phrase."""
    targets: list[Searchable] = []
    for record in map(snapshot.records.get, ids):
        if isinstance(record, SavedTurn | Episode):
            targets += part_of(
                record, lambda clause: any(contains_clause_of(clause, phrase) for phrase in phrases)
            )
    return targets


def _resolve_targets(arguments: _RoundArguments, snapshot: Snapshot) -> list[Searchable]:
    """Return the records and clauses to erase: all that the names lead to, except `keep`."""
    named = [target for name in arguments.names for target in named_by(name, snapshot)]
    named += _clauses_with(arguments.follow_ups, arguments.would_stay, snapshot)
    named += [*episode_source_turns(named, snapshot), *orphaned_episodes(named, snapshot)]
    targets: list[Searchable] = []
    for target in merge_targets(named, snapshot):
        if arguments.keep and isinstance(target, SavedTurn | Episode):
            targets += part_of(target, lambda clause: not is_covered_by(clause, arguments.keep))
        else:
            targets.append(target)
    return [*dependent_facts(targets, snapshot), *targets]


def _forget_at_once(
    memory: MemoryService, owner: str, targets: Sequence[Searchable], is_noted: bool
) -> ForgetResult:
    """Erase the targets with no confirmation. The model learns only what kind of fact went."""
    shown = describe_targets(targets, memory.reader.snapshot(owner))
    phrases = memory.forgetter.forget(owner, targets)
    fact_kinds = [
        f"{fact.attribute} of {fact.subject}" for fact in targets if isinstance(fact, Fact)
    ]
    detail = f"Do not repeat what it was. {_NOTE_FOLLOWS if is_noted else ''}".strip()
    result = ForgetResult.of(forgotten=fact_kinds, detail=detail)
    return replace(result, forgotten=[*phrases, *shown], forgotten_words=shown)


def _is_named_outright(
    targets: Sequence[Searchable], message_text: str, snapshot: Snapshot
) -> bool:
    """Whether the only target is a fact, and the message plainly asks to forget it by value.

    If the word lists cannot read the request, it is not refused: the customer is asked to confirm.
    """
    fact = targets[0]
    if len(targets) > 1 or not isinstance(fact, Fact) or has("everything", message_text):
        return False
    asking = (c for c in clauses(message_text) if asks_to_forget(c) and mentions_value(c, fact))
    if fact.is_safety or fact.is_allergy:
        asking = (clause for clause in asking if _names_the_condition(clause, fact))
    return any(named_by(clause, snapshot) == [fact] for clause in asking)


def _names_the_condition(clause: str, fact: Fact) -> bool:
    """Whether the clause names the health condition itself, as "my sesame allergy" does.

    The value alone is not enough: "forget the sesame" may only be about what to buy.
    """
    names = [strip_punctuation(wording) for wording in (fact.text, fact.quote)]
    for language in map(shipped, WORD_LIST_CODES):
        label, space = attribute_label(fact.attribute, language), " " * language.has_spaces
        names += [f"{value}{space}{label}" for value in (fact.value, fact.value.removesuffix("s"))]
    return any(mentions(clause, name) for name in names if not mentions(fact.value, name))


def _suggest_memories(
    memory: MemoryService, owner: str, queries: Sequence[str], snapshot: Snapshot
) -> list[str]:
    """List the memories that the model may have meant: the best matches, then the newest."""
    hits = [hit.record for hit in memory.reader.search(owner, "\n".join(queries), MAX_SUGGESTIONS)]
    records = [
        *hits,
        *snapshot.facts[::-1][:MAX_TARGETS],
        *snapshot.episodes[::-1][:MAX_SUGGESTIONS],
    ]
    return memory.reader.lines(list({record.id: record for record in records}.values()))
