"""Reading a customer's message as the answer to a proposed change. Pure functions."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from langchain_core.messages import AnyMessage

from regulars.agent.metadata import PENDING
from regulars.memory.language.words import plain
from regulars.memory.messages import rounds, text_of
from regulars.tools.actions.forget_everything import ForgetEverything
from regulars.tools.actions.proposals import Proposal

WORDS = {"zh": ("确认", "不用了"), "en": ("yes", "no")}
"""What a button or a resume says, for a yes and for a no."""
_YES = ("yes", "确认", "確認")
_NO = ("no", "no thanks", "no, thanks", "不", "不要", "不用", "不用了", "不确认", "算了")


@dataclass(frozen=True)
class Answer:
    """The proposals that a message answered, and what came of them.

    Unless it was a plain yes or no, it is not `complete`, and is also replied to as a new message.
    """

    proposals: Sequence[Proposal] = ()
    complete: bool = False

    @classmethod
    def of(cls, proposals: Sequence[Proposal], messages: Sequence[AnyMessage]) -> "Answer":
        return cls(proposals, bool(proposals) and is_yes_or_no(newest_words(messages)))

    @property
    def forgot_everything(self) -> bool:
        done = [proposal.kind for proposal in self.proposals if proposal.state == "done"]
        return self.complete and ForgetEverything.kind in done


def is_yes(text: str) -> bool:
    return plain(text).rstrip(" .!。") in _YES


def is_yes_or_no(text: str) -> bool:
    return is_yes(text) or plain(text).rstrip(" .!。") in _NO


def newest_words(messages: Sequence[AnyMessage]) -> str:
    """The customer's newest message."""
    return text_of(rounds(messages)[-1][0])


def pending_in(messages: Sequence[AnyMessage]) -> dict[str, Any] | None:
    """What the last of `messages` asks the customer to confirm."""
    return messages[-1].response_metadata.get(PENDING) if messages else None


def just_asked(messages: Sequence[AnyMessage]) -> list[str]:
    """The ids of the proposals in the question that the customer's newest message follows."""
    past = rounds(messages)[:-1]
    question = pending_in(past[-1]) if past else None
    return [change["id"] for change in question["changes"]] if question else []
