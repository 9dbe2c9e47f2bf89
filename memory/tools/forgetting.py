"""The tool that forgets. The model names what is to go, and the customer sees it and confirms."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import BeforeValidator

from regulars.llm.messages import Round, rounds, text_of
from regulars.llm.tool_results import results_in
from regulars.llm.tools import Omitted, Runtime, Tool, Traits, just_said, tool
from regulars.memory.forgetting.forget import left_beside
from regulars.memory.forgetting.requests import (
    THIS_MESSAGE,
    ForgetRequest,
    Places,
    places_of,
    says_more,
    words_that_ask,
)
from regulars.memory.forgetting.targets import (
    facts_within,
    is_kept,
    joined,
    key_of,
    mark_of,
    mentions_value,
    named_by,
    overlaps,
    part_of,
    stories_beside,
    turns_told,
)
from regulars.memory.records import Episode, Fact, SavedTurn, Searchable
from regulars.memory.service import MemoryService
from regulars.memory.service.forgetter import as_shown
from regulars.memory.store.snapshot import Snapshot
from regulars.memory.tools.results import ForgetResult
from regulars.memory.tools.speaker import Who
from regulars.memory.wordlists.lexicon import asks_to_forget, attribute_label, has
from regulars.memory.wordlists.statements import read
from regulars.text.masking import masked
from regulars.text.sentences import clauses, strip_punctuation
from regulars.text.words import mentions, storable

MOST_SHOWN = 30
MOST_NAMES = 100
NEAREST = 15

Names = Annotated[list[str], BeforeValidator(lambda one: [one] if isinstance(one, str) else one)]
Ask = Callable[[Runtime, list[str]], ForgetResult]
"""Asks the customer whether the memories with these keys may go."""

_NOT_FOUND = (
    "Nothing was erased. Call it again with the ids of any of `nearest` that they mean,"
    " or with a word that they may have used then."
)
_NOT_COPIED = "Nothing was erased. Call it again, and copy `request` exactly from their words."
_TOO_MANY = f"Nothing was erased. Name at most {MOST_SHOWN} memories at a time."
_WOULD_STAY = "If any of `would_stay` gives it away, call this again with its id or those words."
_TOO_MUCH = "If `will_go` has words on other matters, call this again with those as `keep`."
_NOTED = "A note that names it is added after your reply."


@dataclass(frozen=True)
class _Wanted:
    """What the model has asked for in this round, over all its calls. See `ForgetResult`."""

    quotes: list[str]
    names: list[str]
    keep: str
    would_stay: list[str]
    follow_ups: list[str]


def forget_tool(memory: MemoryService, who: Who, ask: Ask, *, is_noted: bool) -> Tool:
    """Make the tool. With `is_noted`, code tells the customer what went, so the model need not."""

    @tool(Traits(proposes=True))
    def forget(
        what: Names, runtime: Runtime, request: Names | Omitted = None, keep: str = ""
    ) -> ForgetResult:
        """Erase memories, by id or exact words. `request` copies only the words that ask for it, \
earlier ones too."""
        speaker, thread = who(runtime), rounds(runtime.state["messages"])
        snapshot, said = memory.reader.snapshot(speaker.owner), masked(just_said(runtime))
        saved = {t.id: t.text for t in snapshot.transcript(speaker.thread_id) if t.role == "user"}
        quotes = _quotes(words_that_ask(said) if request is None else request)
        if not _were_said(quotes, saved.values(), thread):
            return ForgetResult.of(error="request_not_found", detail=_NOT_COPIED)

        given = [storable(name) for name in what[:MOST_NAMES]]
        wanted = _with_earlier_calls(results_in(thread[-1], ForgetResult), quotes, given, keep)
        targets = _targets(wanted, snapshot)
        keys = [key_of(target, snapshot) for target in targets]
        places = _places(wanted.quotes, saved | {THIS_MESSAGE: said}, spares_facts=bool(targets))

        if not targets:
            nearest = _nearest(memory, speaker.owner, [*given, said], snapshot)
            result = ForgetResult.of(error="not_found", nearest=nearest, detail=_NOT_FOUND)
        elif len(targets) > MOST_SHOWN:
            result = ForgetResult.of(error="too_many_memories", detail=_TOO_MANY)
        else:
            related = left_beside(targets, wanted.names, speaker.thread_id, snapshot)
            staying = [r for r in related if r.id not in (*wanted.would_stay, *places)][:NEAREST]
            unknown = [name for name in given if not named_by(name, snapshot)]
            hints = [_WOULD_STAY] if staying else []
            if [*places] == [THIS_MESSAGE] and _is_named_outright(targets, said, snapshot):
                result = _forget_at_once(memory, speaker.owner, targets, is_noted)
            else:
                if len(targets) > len(wanted.names):
                    hints.append(_TOO_MUCH)
                has_more = hints or unknown or says_more(said, places.get(THIS_MESSAGE, {}))
                result = replace(
                    ask(runtime, keys),
                    names=wanted.names,
                    follow_ups=wanted.follow_ups,
                    has_more_to_do=bool(has_more),
                )
            result = _with_advice(result, hints, memory.reader.lines(staying), unknown)
            result = replace(result, would_stay=[record.id for record in staying])

        asked = ForgetRequest(keys=keys, places=places, is_a_yes=False)
        return replace(result, request=asked, quotes=wanted.quotes, keep=wanted.keep)

    return forget


def _quotes(request: Sequence[str]) -> list[str]:
    """The model's copies of the request, in the form in which the customer's words are stored."""
    return [masked(storable(quote)).replace("&lt;", "<") for quote in request[:MOST_SHOWN]]


def _were_said(quotes: Sequence[str], saved: Iterable[str], thread: Sequence[Round]) -> bool:
    """Whether there are quotes, and the customer wrote each of them in this conversation."""
    in_hand = [masked(text_of(round_[0])) for round_ in thread]
    everything = "\n".join([*saved, *in_hand])
    return bool(quotes) and all(places_of([quote], everything) for quote in quotes)


def _with_earlier_calls(
    earlier: Sequence[ForgetResult], quotes: list[str], names: list[str], keep: str
) -> _Wanted:
    """This call's arguments, added to those of the round's earlier calls."""
    old_quotes = [quote for result in earlier for quote in result.quotes]
    old_names = [name for result in earlier for name in result.names]
    old_keep = [result.keep for result in earlier if result.keep]
    old_follow_ups = [name for result in earlier for name in result.follow_ups]
    would_stay = [record_id for result in earlier for record_id in result.would_stay]
    return _Wanted(
        quotes=list(dict.fromkeys([*quotes, *old_quotes])),
        names=list(dict.fromkeys([*old_names, *names])),
        keep="\n".join([*old_keep, keep]).strip(),
        would_stay=would_stay,
        follow_ups=[*old_follow_ups, *names] if would_stay else [],
    )


def _with_advice(
    result: ForgetResult, hints: Sequence[str], staying: list[str], unknown: list[str]
) -> ForgetResult:
    """The result, also telling the model what would stay and which names found nothing."""
    detail = " ".join([result.data.get("detail", ""), *hints]).strip()
    advice = {"detail": detail, "would_stay": staying, "not_found": unknown}
    return replace(result, data=result.data | {name: v for name, v in advice.items() if v})


def _places(
    quotes: Sequence[str], messages: dict[str, str], *, spares_facts: bool
) -> dict[str, Places]:
    """Where each quote was last said. A clause that plainly tells a fact was copied by mistake."""
    found: dict[str, Places] = {}
    for name, text in reversed(messages.items()):
        here = [quote for quote in quotes if places_of([quote], text)]
        quotes = [quote for quote in quotes if quote not in here]
        if here:
            facts = [one for one in read(text) if one.attribute and spares_facts]
            told = {mark_of(f.quote) for f in facts if mentions(" ".join(here), f.value)}
            found[name] = {k: place for k, place in places_of(here, text).items() if k not in told}
    return found


def _clauses_with(words: Sequence[str], ids: Sequence[str], snapshot: Snapshot) -> list[Searchable]:
    """The clauses of these records that have any of `words`, whatever else the words name."""
    found: list[Searchable] = []
    for record in map(snapshot.records.get, ids):
        if isinstance(record, SavedTurn | Episode):
            found += part_of(record, lambda clause: any(overlaps(clause, one) for one in words))
    return found


def _targets(wanted: _Wanted, snapshot: Snapshot) -> list[Searchable]:
    """The records and clauses that are to go: all that the names lead to, less what is kept."""
    named = [target for name in wanted.names for target in named_by(name, snapshot)]
    named += _clauses_with(wanted.follow_ups, wanted.would_stay, snapshot)
    named += [*turns_told(named, snapshot), *stories_beside(named, snapshot)]
    targets: list[Searchable] = []
    for target in joined(named, snapshot):
        if wanted.keep and isinstance(target, SavedTurn | Episode):
            targets += part_of(target, lambda clause: not is_kept(clause, wanted.keep))
        else:
            targets.append(target)
    return [*facts_within(targets, snapshot), *targets]


def _forget_at_once(
    memory: MemoryService, owner: str, targets: Sequence[Searchable], is_noted: bool
) -> ForgetResult:
    """Forget without asking. The model is told only what kind of fact went."""
    shown = as_shown(targets, memory.reader.snapshot(owner))
    phrases = memory.forgetter.forget(owner, targets)
    sorts = [f"{fact.attribute} of {fact.subject}" for fact in targets if isinstance(fact, Fact)]
    detail = f"Do not repeat what it was. {_NOTED if is_noted else ''}".strip()
    result = ForgetResult.of(forgotten=sorts, detail=detail)
    return replace(result, forgotten=[*phrases, *shown], forgotten_words=shown)


def _is_named_outright(targets: Sequence[Searchable], said: str, snapshot: Snapshot) -> bool:
    """Whether the message plainly asks to forget just this one fact, and gives its value.

    A request that the rules cannot read is not turned down: the customer is asked.
    """
    fact = targets[0]
    if len(targets) > 1 or not isinstance(fact, Fact) or has("everything", said):
        return False
    asking = (c for c in clauses(said) if asks_to_forget(c) and mentions_value(c, fact))
    if fact.is_safety or fact.is_allergy:
        asking = (clause for clause in asking if _names_the_condition(clause, fact))
    return any(named_by(clause, snapshot) == [fact] for clause in asking)


def _names_the_condition(clause: str, fact: Fact) -> bool:
    """Whether the clause names the condition, as "my sesame allergy" does.

    "Forget the sesame" may only be about what to buy.
    """
    names = [strip_punctuation(words) for words in (fact.text, fact.quote)]
    for value in (fact.value, fact.value.removesuffix("s")):
        names += [f"{value} {attribute_label(fact.attribute, 'en')}"]
        names += [f"{value}{attribute_label(fact.attribute, 'zh')}"]
    return any(mentions(clause, name) for name in names if not mentions(fact.value, name))


def _nearest(
    memory: MemoryService, owner: str, queries: Sequence[str], snapshot: Snapshot
) -> list[str]:
    """The memories that the model may have meant: the best matches, and then the newest."""
    hits = [hit.record for hit in memory.reader.search(owner, "\n".join(queries), NEAREST)]
    found = [*hits, *snapshot.facts[::-1][:MOST_SHOWN], *snapshot.episodes[::-1][:NEAREST]]
    return memory.reader.lines(list({record.id: record for record in found}.values()))
