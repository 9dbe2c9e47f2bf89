"""Reading a customer's message as the answer to a proposed change. Pure functions."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from langchain_core.messages import AnyMessage

from regulars.agent.consent import Asked, ParsedAnswer
from regulars.agent.metadata import ASIDE, PENDING
from regulars.llm.messages import rounds, text_of
from regulars.shop.actions.kinds.forgetting import FORGETTING_KINDS, ForgetEverything
from regulars.shop.actions.proposals import Proposal

WORDS = {"zh": ("确认", "不用了"), "en": ("yes", "no")}
"""The labels of the buttons, which also stand for a press in the transcript."""


@dataclass(frozen=True)
class Settlement:
    """The proposals that a message answered, and what came of them.

    Unless it is `complete`, the message says more, and is replied to as well. `rest` is that part,
    or all of the message if the part cannot be told.
    """

    proposals: Sequence[Proposal] = ()
    complete: bool = False
    rest: str = ""

    @classmethod
    def of(cls, proposals: Sequence[Proposal], reading: ParsedAnswer) -> "Settlement":
        return cls(proposals, reading.verdict != "other" and not reading.rest, reading.rest)

    @property
    def still_open(self) -> list[Proposal]:
        """Those that are to be asked about again."""
        return [proposal for proposal in self.proposals if proposal.state == "asked"]

    @property
    def agreed(self) -> bool:
        return any(proposal.state not in ("asked", "declined") for proposal in self.proposals)

    @property
    def dropped(self) -> bool:
        return bool(self.proposals) and not (self.agreed or self.still_open)

    @property
    def forgot(self) -> bool:
        return any(p.state == "done" and p.kind in FORGETTING_KINDS for p in self.proposals)

    @property
    def forgot_everything(self) -> bool:
        done = [proposal.kind for proposal in self.proposals if proposal.state == "done"]
        return self.complete and ForgetEverything.kind in done


def as_asked(proposal: Proposal, question: str) -> Asked:
    """What the question showed of it."""
    items = [item["name"] for item in proposal.before.get("items", ())]
    address = [str(proposal.arguments["address"])] if "address" in proposal.arguments else []
    words = [line.item.name for line in proposal.lines] or address or items
    return Asked(
        proposal.order_id,
        ForgetEverything.kind if proposal.kind in FORGETTING_KINDS else proposal.kind,
        tuple(dict.fromkeys(words)),
        bool(proposal.before.get("is_a_part")),
        question,
    )


def newest_words(messages: Sequence[AnyMessage]) -> str:
    """The customer's newest message."""
    return text_of(rounds(messages)[-1][0])


def pending_in(messages: Sequence[AnyMessage]) -> dict[str, Any] | None:
    """What the last of `messages` asks the customer to confirm."""
    return messages[-1].response_metadata.get(PENDING) if messages else None


def last_question(messages: Sequence[AnyMessage]) -> dict[str, Any] | None:
    """What the reply before the customer's newest message asked them to confirm."""
    past = rounds(messages)[:-1]
    return pending_in(past[-1]) if past else None


def just_asked(messages: Sequence[AnyMessage]) -> list[str]:
    """The ids of the proposals in `last_question`."""
    return [change["id"] for change in (last_question(messages) or {}).get("changes", ())]


def aside_before(messages: Sequence[AnyMessage]) -> str:
    """What the last reply answered to a question of theirs, before it asked the same again."""
    question = last_question(messages)
    reply = rounds(messages)[-2][-1] if question else None
    if not (question and reply and reply.response_metadata.get(ASIDE)):
        return ""
    return text_of(reply).removesuffix(question["question"]).strip()
