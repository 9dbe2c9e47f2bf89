"""The tool that forgets. The model names what is to go, and the customer sees it and confirms."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any

from langchain_core.messages import AnyMessage
from langchain_core.tools import BaseTool, tool
from pydantic import BeforeValidator

from regulars.memory.forgetting.forget import left_beside
from regulars.memory.forgetting.requests import REQUEST, Request, clauses_to_keep
from regulars.memory.forgetting.targets import (
    facts_within,
    is_kept,
    joined,
    key_of,
    mentions_value,
    named_by,
    overlaps,
    part_of,
    stories_beside,
    turns_told,
)
from regulars.memory.language.lexicon import asks_to_forget, has
from regulars.memory.language.masking import masked
from regulars.memory.language.words import clauses, storable
from regulars.memory.messages import reported, rounds, text_of
from regulars.memory.records import Episode, Fact, SavedTurn, Searchable
from regulars.memory.service import MemoryService, Snapshot, as_shown
from regulars.memory.tooling.calls import Runtime, Who, result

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
_TOO_MANY = f"Nothing was erased. Name at most {MOST_SHOWN} memories at a time."
_WOULD_STAY = "If any of `would_stay` gives it away, call this again with its id or those words."
_TOO_MUCH = "If `will_go` has words on other matters, call this again with those as `keep`."
_NOTED = "A note that names it is added after your reply."


def forget_tool(memory: MemoryService, who: Who, ask: Ask, *, is_noted: bool) -> BaseTool:
    """If it `is_noted`, the caller tells the customer what went, and the model need not."""

    @tool(response_format="content_and_artifact")
    def forget(what: Names, runtime: Runtime, keep: str = "") -> tuple[str, dict[str, Any]]:
        """Erase memories on request, by id or exact words. `keep` quotes their other matters."""
        caller, round_ = who(runtime), rounds(runtime.state["messages"])[-1]
        snapshot, said = memory.snapshot(caller.owner), masked(text_of(round_[0]))
        given = [storable(one) for one in what[:100]]
        # A later call in the round adds to the earlier ones.
        names = list(dict.fromkeys([*reported(round_, "named"), *given]))
        keep = "\n".join([*reported(round_, "kept"), keep]).strip()
        offered = reported(round_, "would_stay")
        added = [*reported(round_, "added"), *given] if offered else []
        targets = _targets(names, _within(offered, added, snapshot), keep, snapshot)
        keys = [key_of(target, snapshot) for target in targets]
        request = Request(keys=keys, keep=clauses_to_keep(said, keep, targets), done=False)
        report: dict[str, Any] = {REQUEST: [request], "kept": [keep] if keep else []}
        if not targets:
            nearest = _nearest(memory, caller.owner, [*given, said], snapshot)
            return result(error="not_found", nearest=nearest, detail=_NOT_FOUND), report
        if len(targets) > MOST_SHOWN:
            return result(error="too_many_memories", detail=_TOO_MANY), report

        beside = left_beside(targets, names, caller.thread_id, snapshot)
        rest = [record for record in beside if record.id not in offered][:NEAREST]
        unknown = [name for name in given if not named_by(name, snapshot)]
        hints = [_WOULD_STAY] if rest else []
        if _is_named_outright(targets, said, snapshot):
            request["done"] = True
            fields, more = _forget_at_once(memory, caller.owner, targets, is_noted)
        else:
            fields, more = ask(runtime, keys)
            hints += [_TOO_MUCH] if len(targets) > len(names) else []
            # The question would end the turn, though the model has more to see to.
            report |= {
                "named": names,
                "added": added,
                "goes_on": [*hints, *unknown, *request["keep"]],
            }
        fields["detail"] = " ".join([fields.get("detail", ""), *hints]).strip() or None
        told = result(**fields, would_stay=memory.lines(rest) or None, not_found=unknown or None)
        return told, report | more | {"would_stay": [record.id for record in rest]}

    return forget


def trace_of_request(round_: Sequence[AnyMessage]) -> dict[str, Any]:
    """What belongs in the reply's trace if the round asked to forget something."""
    requests: list[Request] = reported(round_, REQUEST)
    found = [request for request in requests if request["keys"]] or requests
    is_done = any(request["done"] for request in requests)
    return {REQUEST: {**found[-1], "done": is_done}} if found else {}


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
    shown = as_shown(targets, memory.snapshot(owner))
    phrases = memory.forget(owner, targets)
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
    return any(named_by(clause, snapshot) == [fact] for clause in asking)


def _nearest(
    memory: MemoryService, owner: str, queries: Sequence[str], snapshot: Snapshot
) -> list[str]:
    """What a model may have meant. Other words find no memory, so the newest are added."""
    hits = [hit.record for hit in memory.search(owner, "\n".join(queries), NEAREST)]
    found = [*hits, *snapshot.facts[::-1][:MOST_SHOWN], *snapshot.episodes[::-1][:NEAREST]]
    return memory.lines(list({record.id: record for record in found}.values()))
