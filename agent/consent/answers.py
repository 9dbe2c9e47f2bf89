"""Finding the pending confirmation in a thread, and recording its outcome. Pure functions."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from langchain_core.messages import AnyMessage

from regulars.agent.consent import AskedChange, ParsedAnswer
from regulars.agent.metadata import ASIDE, PENDING
from regulars.llm.messages import rounds, text_of
from regulars.shop.actions.changes import Changes
from regulars.shop.actions.kinds.forgetting import FORGETTING_KINDS, ForgetEverything
from regulars.shop.actions.proposals import Proposal
from regulars.text.locales import Language


@dataclass(frozen=True)
class Settlement:
    """The proposals that a message answered, in their states after that answer."""

    proposals: Sequence[Proposal] = ()
    complete: bool = False
    """Whether the message was only an answer. If not, the rest needs a reply as well."""
    rest: str = ""
    """The part of the message beyond the answer, or all of it if the two cannot be separated."""

    @classmethod
    def of(cls, proposals: Sequence[Proposal], reading: ParsedAnswer) -> "Settlement":
        return cls(proposals, reading.verdict != "other" and not reading.rest, reading.rest)

    @property
    def still_open(self) -> list[Proposal]:
        """The proposals to ask about again."""
        return [proposal for proposal in self.proposals if proposal.state == "asked"]

    @property
    def agreed(self) -> bool:
        """Whether the customer confirmed at least one proposal."""
        return any(proposal.state not in ("asked", "declined") for proposal in self.proposals)

    @property
    def dropped(self) -> bool:
        """Whether there were proposals, and all of them were declined."""
        return bool(self.proposals) and not (self.agreed or self.still_open)

    @property
    def forgot(self) -> bool:
        """Whether a confirmed request to forget was carried out."""
        return any(p.state == "done" and p.kind in FORGETTING_KINDS for p in self.proposals)

    @property
    def forgot_everything(self) -> bool:
        """Whether all memories were erased, and the message said nothing else."""
        done = [proposal.kind for proposal in self.proposals if proposal.state == "done"]
        return self.complete and ForgetEverything.kind in done


def describe_outcomes(changes: Changes, settlement: Settlement, language: Language) -> str:
    """Describe what happened to each change that the customer has just answered about."""
    lines = [
        changes.left_out(proposal, language)
        if settlement.agreed and proposal.state == "declined"
        else changes.outcome(proposal, language)
        for proposal in settlement.proposals
    ]
    return "\n".join(dict.fromkeys(lines))


def button_label(yes: bool, language: Language) -> str:
    """Return the word that a question asks for, as which a press of its button is saved."""
    return language.text("answer.confirm" if yes else "answer.decline")


def as_asked(proposal: Proposal, question: str) -> AskedChange:
    """Describe a proposal as `question` showed it, for parsing the answer."""
    items = [item["name"] for item in proposal.before.get("items", ())]
    address = [str(proposal.arguments["address"])] if "address" in proposal.arguments else []
    names = [line.item.name for line in proposal.lines] or address or items
    return AskedChange(
        proposal.order_id,
        ForgetEverything.kind if proposal.kind in FORGETTING_KINDS else proposal.kind,
        tuple(dict.fromkeys(names)),
        bool(proposal.before.get("is_a_part")),
        question,
    )


def newest_message_text(messages: Sequence[AnyMessage]) -> str:
    """Return the text of the customer's newest message."""
    return text_of(rounds(messages)[-1][0])


def pending_in(messages: Sequence[AnyMessage]) -> dict[str, Any] | None:
    """Return the confirmation that the last of `messages` asks for, if any."""
    return messages[-1].response_metadata.get(PENDING) if messages else None


def last_question(messages: Sequence[AnyMessage]) -> dict[str, Any] | None:
    """Return the confirmation asked for by the reply before the customer's newest message."""
    past = rounds(messages)[:-1]
    return pending_in(past[-1]) if past else None


def asked_proposal_ids(messages: Sequence[AnyMessage]) -> list[str]:
    """Return the ids of the proposals in `last_question`."""
    return [change["id"] for change in (last_question(messages) or {}).get("changes", ())]


def aside_before(messages: Sequence[AnyMessage]) -> str:
    """Return the last reply's answer to a side question, if it had one before asking again."""
    question = last_question(messages)
    reply = rounds(messages)[-2][-1] if question else None
    if not (question and reply and reply.response_metadata.get(ASIDE)):
        return ""
    return text_of(reply).removesuffix(question["question"]).strip()
