"""The customer's answer to a proposed change: the confirm node, and what a yes or no does."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from uuid import uuid4

from langchain_core.messages import AnyMessage, HumanMessage
from langgraph.types import interrupt

from regulars.memory.language.words import plain
from regulars.memory.messages import rounds, text_of
from regulars.tools.actions.changes import Changes
from regulars.tools.actions.proposals import UNANSWERED, ForgetEverything, Proposal
from regulars.tools.caller import Caller

PENDING = "pending"
"""The key, in a question's metadata, of what it asks."""

WORDS = {"zh": ("确认", "不用了"), "en": ("yes", "no")}
"""What a button or a resume says, for a yes and for a no."""

_YES = ("yes", "确认", "確認")
_NO = ("no", "no thanks", "no, thanks", "不", "不要", "不用", "不用了", "不确认", "算了")


@dataclass(frozen=True)
class Answer:
    """If it was not a plain yes or no, it is not `complete`, and is answered as a new message."""

    proposals: Sequence[Proposal] = ()
    complete: bool = False

    @property
    def forgot_everything(self) -> bool:
        done = (p.change for p in self.proposals if p.state == "done")
        return self.complete and any(isinstance(change, ForgetEverything) for change in done)


def is_yes(text: str) -> bool:
    return plain(text).rstrip(" .!。") in _YES


def is_yes_or_no(text: str) -> bool:
    return is_yes(text) or plain(text).rstrip(" .!。") in _NO


def pending_in(messages: Sequence[AnyMessage]) -> dict[str, Any] | None:
    return messages[-1].response_metadata.get(PENDING) if messages else None


def confirm(state: Any) -> dict[str, Any]:
    """The turn is saved by now. A resume becomes the message that could have been typed."""
    pending = pending_in(state["messages"]) or {}
    answer = interrupt(pending)
    if not isinstance(answer, str):
        yes, no = WORDS[pending["language"]]
        answer = yes if answer is True else no
    return {"messages": [HumanMessage(answer, id=uuid4().hex)]}


def take_answer(
    changes: Changes, caller: Caller, theirs: Sequence[Proposal], messages: Sequence[AnyMessage]
) -> Answer:
    """Every message consumes what awaits an answer in its thread.

    A yes is to the question before it, so one that is replayed from an older checkpoint confirms
    nothing newer. A host graph's history lacks the question, and there the rows alone decide.
    """
    here = [proposal for proposal in theirs if proposal.thread_id == caller.thread_id]
    *past, current = rounds(messages)
    question = pending_in(past[-1]) if past else None
    named = [change["id"] for change in question["changes"]] if question else None
    asked = [p for p in here if (p.id in named if named else p.state == "asked")]
    said = text_of(current[0])
    confirmed = asked if is_yes(said) else []
    declined = {
        p.id: changes.decline(p) for p in here if p.state in UNANSWERED and p not in confirmed
    }
    outcomes = [changes.confirm(p) if confirmed else declined.get(p.id, p) for p in asked]
    return Answer(outcomes, complete=bool(asked) and is_yes_or_no(said))
