"""The tool that forgets one memory: only one that the customer has named, or was asked about."""

from collections.abc import Sequence
from typing import Any

from langchain_core.tools import BaseTool, tool

from regulars.memory.language.lexicon import asks_to_forget, has
from regulars.memory.language.words import mentions, storable
from regulars.memory.messages import Round, reported, rounds, text_of
from regulars.memory.records import Fact, Searchable
from regulars.memory.service import (
    MemoryService,
    Snapshot,
    key_of,
    meant_by,
    names_nothing,
    picked,
    row_text,
)
from regulars.memory.tooling.calls import Runtime, Who, result

_ASK = (
    "Nothing was erased. Ask them whether, or which, they mean; then call this again with its id."
)
_DONE = "A note that names it is added after your reply, so do not repeat what it was."


def forget_tool(memory: MemoryService, who: Who, *, is_noted: bool) -> BaseTool:
    """If it `is_noted`, the caller tells the customer what went, and the model need not."""

    @tool(response_format="content_and_artifact")
    def forget(what: str, runtime: Runtime) -> tuple[str, dict[str, Any]]:
        """Erase one memory for good, when the customer asks. Give a fact's id from <memory>, or \
else the words to forget."""
        owner = who(runtime).owner
        snapshot, conversation = memory.snapshot(owner), rounds(runtime.state["messages"])
        offered = _offered(conversation, snapshot)
        meant = meant_by(storable(what), snapshot)
        targets = meant.sure or picked(what, offered)
        maybe = meant.maybe or (offered if has("agrees", what) else [])
        if not targets and not maybe:
            return result(error="not_found", detail="No memory matches, so nothing was erased."), {}
        if not targets or not _is_their_wish(targets, offered, conversation, snapshot):
            options = {key_of(one, snapshot): _words(one, snapshot) for one in targets or maybe}
            choices = [{"id": key, "text": text} for key, text in options.items()]
            return result(error="unsure", choices=choices, detail=_ASK), {"unsure": list(options)}

        named = list(dict.fromkeys(_words(target, snapshot) for target in targets))
        phrases = memory.forget(owner, targets)
        done = result(
            forgotten=[_sort_of(target) for target in targets], detail=_DONE if is_noted else None
        )
        return done, {"forgotten": [*phrases, *named], "forgotten_words": named}

    return forget


def _offered(conversation: Sequence[Round], snapshot: Snapshot) -> list[Searchable]:
    """The memories that the last reply asked the customer to choose from."""
    keys = reported(conversation[-2], "unsure") if len(conversation) > 1 else []
    return meant_by(" ".join(keys), snapshot).sure if keys else []


def _is_their_wish(
    targets: Sequence[Searchable],
    offered: Sequence[Searchable],
    conversation: Sequence[Round],
    snapshot: Snapshot,
) -> bool:
    """Whether the customer's own words lead to each target, whatever a model made of them."""
    said = text_of(conversation[-1][0])
    before = text_of(conversation[-2][0]) if len(conversation) > 1 else ""
    says_what = asks_to_forget(before) and names_nothing(before, snapshot)
    allowed = [] if has("declines", said) else picked(said, offered)
    if asks_to_forget(said) or (says_what and not has("question", said)):
        theirs = meant_by(said, snapshot)
        allowed += [*theirs.sure, *(theirs.maybe if len(theirs.maybe) == 1 else ())]

    if before and (names_nothing(said, snapshot) or has("agrees", said)):
        reply = text_of(conversation[-2][-1])
        points_back = asks_to_forget(said) or (asks_to_forget(before) and not offered)
        if points_back and not has("declines", said):
            allowed += meant_by(before, snapshot).sure
            allowed += [t for t in targets if mentions(reply, getattr(t, "value", t.text))]
    return all(any(_is_part_of(target, one) for one in allowed) for target in targets)


def _is_part_of(target: Searchable, named: Searchable) -> bool:
    """Whether they are the same memory, or a fact and the clause that states it."""
    if target.id == named.id:
        return True
    shares_a_turn = not set(target.sources).isdisjoint(named.sources)
    return shares_a_turn and mentions(named.text, getattr(target, "quote", target.text))


def _words(target: Searchable, snapshot: Snapshot) -> str:
    return row_text(target, snapshot.facts) if isinstance(target, Fact) else target.text


def _sort_of(target: Searchable) -> str:
    """What sort of thing it was, without its value."""
    return f"{target.attribute} of {target.subject}" if isinstance(target, Fact) else target.kind
