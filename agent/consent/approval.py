"""LangChain's standard approval format: the request in our interrupt, and the decisions on it.

The shapes are those of `HumanInTheLoopMiddleware`, which Agent Chat UI shows as buttons.
"""

from collections.abc import Sequence
from copy import deepcopy
from functools import cache
from itertools import zip_longest
from typing import Annotated, Any, Literal

from langchain_core.messages import AnyMessage, BaseMessage, HumanMessage
from pydantic import BaseModel, ConfigDict, Field, StrictBool, StrictStr, create_model

from regulars.agent.consent import ParsedAnswer
from regulars.agent.consent.answers import button_label
from regulars.agent.metadata import PENDING
from regulars.shop.actions.changes import Changes
from regulars.shop.actions.proposals import Proposal, Proposals
from regulars.shop.actions.wording.sentences import quotable
from regulars.text.locales import Language
from regulars.text.masking import masked
from regulars.text.words import storable

DECIDED = "decided"
"""The key in a message's `additional_kwargs` for the ids of the changes that it approves."""
LONGEST_REASON = 10_000
"""The most characters in the message of a rejection."""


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
    """Return the interrupt's fields that ask for one decision on each proposal."""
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


def with_stored_reasons(message: BaseMessage, proposals: Proposals) -> BaseMessage:
    """Return the message, with each reason in its request to confirm as that is now stored.

    The request holds copies, and a secret may have been masked in the stored reason since.
    """
    pending = deepcopy(message.response_metadata.get(PENDING))
    if not pending:
        return message
    requests = pending.get("action_requests", ())  # older checkpoints have none
    for change, request in zip_longest(pending["changes"], requests):
        proposal = proposals.get(change["id"])
        if proposal and "reason" in proposal.arguments:
            old, new = (quotable(one["reason"]) for one in (change, proposal.arguments))
            change["reason"] = proposal.shown["reason"]
            pending["question"] = pending["question"].replace(old, new)
            if request:
                request["args"]["reason"] = proposal.arguments["reason"]
                request["description"] = request["description"].replace(old, new)
    metadata = message.response_metadata | {PENDING: pending}
    return message.model_copy(update={"response_metadata": metadata})


@cache
def resume_schema(count: int) -> Any:
    """Return the type of a valid resume value for a question about `count` changes."""
    exactly = Field(min_length=count, max_length=count)
    decisions = create_model("Decisions", decisions=(list[Approve | Reject], exactly))
    return StrictBool | StrictStr | decisions


def decisions_as_message(
    decisions: Sequence[Approve | Reject], pending: dict[str, Any], language: Language
) -> HumanMessage:
    """Turn decisions into a customer's message that also carries the approved ids.

    Its first line is like "yes" or "(1) yes, (2) no". Any reasons for rejecting follow below.
    """
    labels = [button_label(isinstance(decision, Approve), language) for decision in decisions]
    numbered = ", ".join(f"({number}) {label}" for number, label in enumerate(labels, 1))
    verdict = numbered if len(set(labels)) > 1 else labels[0]
    raw_reasons = [(d.message or "").strip() for d in decisions if isinstance(d, Reject)]
    reasons = [masked(storable(reason)) for reason in dict.fromkeys(raw_reasons) if reason]
    decided = zip(pending["changes"], decisions, strict=True)
    approved = [change["id"] for change, decision in decided if isinstance(decision, Approve)]
    return HumanMessage("\n".join([verdict, *reasons]), additional_kwargs={DECIDED: approved})


def decided_in(message: AnyMessage, asked: Sequence[Proposal]) -> ParsedAnswer | None:
    """Return the answer in a message made by `decisions_as_message`, or None for any other.

    The reasons become the answer's `rest`: they get a reply, but decide nothing.
    """
    approved = message.additional_kwargs.get(DECIDED)
    if approved is None:
        return None
    agreed = tuple(index for index, proposal in enumerate(asked) if proposal.id in approved)
    return ParsedAnswer("yes" if agreed else "no", agreed, message.text.partition("\n")[2])
