"""Reading a customer's message as the answer to a proposed change. Pure functions."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from langchain_core.messages import AnyMessage

from regulars.agent.consent import Asked, Reading
from regulars.agent.metadata import ASIDE, PENDING
from regulars.memory.language.lexicon import has
from regulars.memory.language.words import plain
from regulars.memory.messages import rounds, text_of
from regulars.tools.actions.kinds.forgetting import FORGETTING_KINDS, ForgetEverything
from regulars.tools.actions.proposals import Proposal

WORDS = {"zh": ("确认", "不用了"), "en": ("yes", "no")}
"""What a button or a resume says, for a yes and for a no."""
_YES = ("yes", "确认", "確認")
_NO = ("no", "no thanks", "no, thanks", "不", "不要", "不用", "不用了", "不确认", "算了")


@dataclass(frozen=True)
class Answer:
    """The proposals that a message answered, and what came of them.

    Unless it is `complete`, the message says more, and is replied to as well. `rest` is that part
    of a yes or a no, where code could tell it.
    """

    proposals: Sequence[Proposal] = ()
    complete: bool = False
    rest: str = ""

    @classmethod
    def of(cls, proposals: Sequence[Proposal], reading: Reading, said: str) -> "Answer":
        if reading.verdict == "asks":
            return cls(proposals, complete=bool(proposals) and not has("question", said))
        is_plain = reading.verdict in ("yes", "no") and not reading.rest
        return cls(proposals, bool(proposals) and is_plain, reading.rest)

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


def strictly(text: str, count: int) -> Reading:
    """The reading in which only the word itself answers a question about `count` changes."""
    if is_yes(text):
        return Reading("yes", tuple(range(count)))
    return Reading("no" if is_yes_or_no(text) else "other")


def as_asked(proposal: Proposal) -> Asked:
    """What the question showed of it."""
    items = [item["name"] for item in proposal.before.get("items", ())]
    address = [str(proposal.arguments["address"])] if "address" in proposal.arguments else []
    words = [line.item.name for line in proposal.lines] or address or items
    return Asked(
        proposal.order_id,
        ForgetEverything.kind if proposal.kind in FORGETTING_KINDS else proposal.kind,
        tuple(dict.fromkeys(words)),
        bool(proposal.before.get("is_a_part")),
    )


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


def follows_an_aside(messages: Sequence[AnyMessage]) -> bool:
    """Whether the last reply answered a question of theirs, and then asked the same again."""
    past = rounds(messages)[:-1]
    return bool(past and past[-1][-1].response_metadata.get(ASIDE))
