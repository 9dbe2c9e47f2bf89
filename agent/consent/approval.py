"""LangChain's standard form of an approval: the request in our interrupt, and its decisions.

The shapes are those of `HumanInTheLoopMiddleware`, which Agent Chat UI shows as buttons.
"""

from collections.abc import Sequence
from functools import cache
from typing import Annotated, Any, Literal

from langchain_core.messages import AnyMessage, HumanMessage
from pydantic import BaseModel, ConfigDict, Field, StrictBool, StrictStr, create_model

from regulars.agent.consent import ParsedAnswer
from regulars.agent.consent.answers import WORDS
from regulars.shop.actions.changes import Changes
from regulars.shop.actions.proposals import Proposal
from regulars.text.masking import masked
from regulars.text.words import storable

DECIDED = "decided"
"""The key in a message's `additional_kwargs` for the ids of the changes that it approves."""
LONGEST_REASON = 10_000


class Approve(BaseModel):
    model_config = ConfigDict(extra="forbid")
    type: Literal["approve"]


class Reject(BaseModel):
    model_config = ConfigDict(extra="forbid")
    type: Literal["reject"]
    message: Annotated[StrictStr, Field(max_length=LONGEST_REASON)] | None = None


def approval_request(
    changes: Changes, proposals: Sequence[Proposal], questions: Sequence[str]
) -> dict[str, Any]:
    """The fields that ask for one decision on each proposal."""
    requests = []
    for proposal, question in zip(proposals, questions, strict=True):
        name = changes.actions[proposal.kind].tool or proposal.kind
        order = {"order_id": proposal.order_id} if proposal.order_id else {}
        requests.append({"name": name, "args": order | proposal.arguments, "description": question})
    configs = [
        {"action_name": request["name"], "allowed_decisions": ["approve", "reject"]}
        for request in requests
    ]
    return {"action_requests": requests, "review_configs": configs}


@cache
def resume_schema(count: int) -> Any:
    """The type of all that may answer a question about `count` changes."""
    exactly = Field(min_length=count, max_length=count)
    decisions = create_model("Decisions", decisions=(list[Approve | Reject], exactly))
    return StrictBool | StrictStr | decisions


def decisions_as_message(
    decisions: Sequence[Approve | Reject], pending: dict[str, Any]
) -> HumanMessage:
    """The decisions in words, with any reasons on the lines below, and the approved ids."""
    yes, no = WORDS[pending["language"]]
    words = [yes if isinstance(decision, Approve) else no for decision in decisions]
    numbered = ", ".join(f"({number}) {word}" for number, word in enumerate(words, 1))
    verdict = numbered if len(set(words)) > 1 else words[0]
    given = [(one.message or "").strip() for one in decisions if isinstance(one, Reject)]
    reasons = [masked(storable(reason)) for reason in dict.fromkeys(given) if reason]
    decided = zip(pending["changes"], decisions, strict=True)
    approved = [change["id"] for change, decision in decided if isinstance(decision, Approve)]
    return HumanMessage("\n".join([verdict, *reasons]), additional_kwargs={DECIDED: approved})


def decided_in(said: AnyMessage, asked: Sequence[Proposal]) -> ParsedAnswer | None:
    """What the message decides, if it was made from decisions. Its reasons are only answered."""
    approved = said.additional_kwargs.get(DECIDED)
    if approved is None:
        return None
    agreed = tuple(at for at, proposal in enumerate(asked) if proposal.id in approved)
    return ParsedAnswer("yes" if agreed else "no", agreed, said.text.partition("\n")[2])
