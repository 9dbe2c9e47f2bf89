"""The tool that forgets. The model names what is to go, and the customer sees it and confirms."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any

from langchain_core.messages import AnyMessage
from langchain_core.tools import BaseTool, tool
from pydantic import BeforeValidator
from pydantic.json_schema import SkipJsonSchema

from regulars.llm.messages import reported, rounds, text_of
from regulars.memory.forgetting.forget import left_beside
from regulars.memory.forgetting.requests import (
    REQUEST,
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
from regulars.memory.tools.calls import Runtime, Who, result
from regulars.memory.wordlists.lexicon import asks_to_forget, attribute_label, has
from regulars.memory.wordlists.statements import read
from regulars.text.masking import masked
from regulars.text.sentences import clauses, strip_punctuation
from regulars.text.words import mentions, storable

MOST_SHOWN = 30
NEAREST = 15

Names = Annotated[list[str], BeforeValidator(lambda one: [one] if isinstance(one, str) else one)]
Outcome = tuple[dict[str, Any], dict[str, Any]]
"""The fields of a result for the model, and a report to the graph."""
Ask = Callable[[Runtime, list[str]], Outcome]
"""Has the customer asked whether the memories with these keys may go."""

_NOT_FOUND = (
    "Nothing was erased. Call it again with the ids of any of `nearest` that they mean,"
    " or with a word that they may have used then."
)
_NOT_COPIED = "Nothing was erased. Call it again, and copy `request` exactly from their words."
_TOO_MANY = f"Nothing was erased. Name at most {MOST_SHOWN} memories at a time."
_WOULD_STAY = "If any of `would_stay` gives it away, call this again with its id or those words."
_TOO_MUCH = "If `will_go` has words on other matters, call this again with those as `keep`."
_NOTED = "A note that names it is added after your reply."


def forget_tool(memory: MemoryService, who: Who, ask: Ask, *, is_noted: bool) -> BaseTool:
    """If it `is_noted`, the caller tells the customer what went, and the model need not."""

    @tool(response_format="content_and_artifact")
    def forget(
        what: Names, runtime: Runtime, request: Names | SkipJsonSchema[None] = None, keep: str = ""
    ) -> tuple[str, dict[str, Any]]:
        """Erase memories, by id or exact words. `request` copies only the words that ask for it, \
earlier ones too."""
        caller, round_ = who(runtime), rounds(runtime.state["messages"])[-1]
        snapshot, said = memory.reader.snapshot(caller.owner), masked(text_of(round_[0]))
        request = words_that_ask(said) if request is None else request
        quotes = [masked(storable(one)).replace("&lt;", "<") for one in request[:MOST_SHOWN]]
        past = [masked(text_of(one[0])) for one in rounds(runtime.state["messages"])]
        earlier = {t.id: t.text for t in snapshot.transcript(caller.thread_id) if t.role == "user"}
        everything = "\n".join([*earlier.values(), *past])
        if not (quotes and all(places_of([quote], everything) for quote in quotes)):
            return result(error="request_not_found", detail=_NOT_COPIED), {}
        quotes += reported(round_, "quoted")
        given = [storable(one) for one in what[:100]]
        # A later call in the round adds to the earlier ones.
        names = list(dict.fromkeys([*reported(round_, "named"), *given]))
        keep = "\n".join([*reported(round_, "kept"), keep]).strip()
        offered = reported(round_, "would_stay")
        added = [*reported(round_, "added"), *given] if offered else []
        targets = _targets(names, _within(offered, added, snapshot), keep, snapshot)
        keys = [key_of(target, snapshot) for target in targets]
        places = _places(quotes, earlier | {THIS_MESSAGE: said}, spares_facts=bool(targets))
        report: dict[str, Any] = {
            REQUEST: [ForgetRequest(keys=keys, places=places, is_a_yes=False)],
            "quoted": list(dict.fromkeys(quotes)),
            "kept": [keep] if keep else [],
        }
        if not targets:
            nearest = _nearest(memory, caller.owner, [*given, said], snapshot)
            return result(error="not_found", nearest=nearest, detail=_NOT_FOUND), report
        if len(targets) > MOST_SHOWN:
            return result(error="too_many_memories", detail=_TOO_MANY), report

        beside = left_beside(targets, names, caller.thread_id, snapshot)
        rest = [record for record in beside if record.id not in (*offered, *places)][:NEAREST]
        unknown = [name for name in given if not named_by(name, snapshot)]
        hints = [_WOULD_STAY] if rest else []
        if [*places] == [THIS_MESSAGE] and _is_named_outright(targets, said, snapshot):
            fields, more = _forget_at_once(memory, caller.owner, targets, is_noted)
        else:
            fields, more = ask(runtime, keys)
            hints += [_TOO_MUCH] if len(targets) > len(names) else []
            # The question would end the turn, though the model has more to see to.
            goes_on = hints or unknown or says_more(said, places.get(THIS_MESSAGE, {}))
            report |= {"named": names, "added": added, "goes_on": [True] if goes_on else []}
        fields["detail"] = " ".join([fields.get("detail", ""), *hints]).strip() or None
        told = result(
            **fields, would_stay=memory.reader.lines(rest) or None, not_found=unknown or None
        )
        return told, report | more | {"would_stay": [record.id for record in rest]}

    return forget


def trace_of_request(round_: Sequence[AnyMessage]) -> dict[str, Any]:
    """What belongs in the reply's trace if the round asked to forget something."""
    requests: list[ForgetRequest] = reported(round_, REQUEST)
    found = [request for request in requests if request["keys"]] or requests
    return {REQUEST: {**found[-1], "is_a_yes": any(reported(round_, "is_a_yes"))}} if found else {}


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


def _within(ids: Sequence[str], words: Sequence[str], snapshot: Snapshot) -> list[Searchable]:
    """The clauses of these records that have any of `words`, whatever else the words name."""
    found: list[Searchable] = []
    for record in map(snapshot.records.get, ids):
        if isinstance(record, SavedTurn | Episode):
            found += part_of(record, lambda clause: any(overlaps(clause, one) for one in words))
    return found


def _targets(
    names: Sequence[str], more: Sequence[Searchable], keep: str, snapshot: Snapshot
) -> list[Searchable]:
    """All that `names` and `more` lead to, but for what `keep` copies."""
    named = [*(target for name in names for target in named_by(name, snapshot)), *more]
    named += [*turns_told(named, snapshot), *stories_beside(named, snapshot)]
    targets: list[Searchable] = []
    for target in joined(named, snapshot):
        if keep and isinstance(target, SavedTurn | Episode):
            targets += part_of(target, lambda clause: not is_kept(clause, keep))
        else:
            targets.append(target)
    return [*facts_within(targets, snapshot), *targets]


def _forget_at_once(
    memory: MemoryService, owner: str, targets: Sequence[Searchable], is_noted: bool
) -> Outcome:
    shown = as_shown(targets, memory.reader.snapshot(owner))
    phrases = memory.forgetter.forget(owner, targets)
    sorts = [f"{fact.attribute} of {fact.subject}" for fact in targets if isinstance(fact, Fact)]
    detail = f"Do not repeat what it was. {_NOTED if is_noted else ''}".strip()
    report = {"forgotten": [*phrases, *shown], "forgotten_words": shown}
    return {"forgotten": sorts, "detail": detail}, report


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
    """As "my sesame allergy" does. "Forget the sesame" may be about what to buy."""
    names = [strip_punctuation(words) for words in (fact.text, fact.quote)]
    for value in (fact.value, fact.value.removesuffix("s")):
        names += [f"{value} {attribute_label(fact.attribute, 'en')}"]
        names += [f"{value}{attribute_label(fact.attribute, 'zh')}"]
    return any(mentions(clause, name) for name in names if not mentions(fact.value, name))


def _nearest(
    memory: MemoryService, owner: str, queries: Sequence[str], snapshot: Snapshot
) -> list[str]:
    """What a model may have meant. Other words find no memory, so the newest are added."""
    hits = [hit.record for hit in memory.reader.search(owner, "\n".join(queries), NEAREST)]
    found = [*hits, *snapshot.facts[::-1][:MOST_SHOWN], *snapshot.episodes[::-1][:NEAREST]]
    return memory.reader.lines(list({record.id: record for record in found}.values()))
