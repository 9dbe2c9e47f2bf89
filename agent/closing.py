"""The text with which code ends a reply: a request to confirm, an outcome, or a hand-off."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from langchain_core.messages import AIMessage, AnyMessage, ToolMessage

from regulars.agent.briefing import Briefing
from regulars.agent.consent.answers import Settlement, button_label, describe_outcomes
from regulars.agent.consent.approval import approval_request
from regulars.agent.situations.hand_off import HandOff
from regulars.llm.messages import Round, text_of
from regulars.llm.tool_results import ToolResult, result_of, results_in
from regulars.memory.tools.results import ForgetResult
from regulars.memory.wordlists.lexicon import has
from regulars.shop.actions.changes import Changes
from regulars.shop.actions.proposals import Proposal
from regulars.shop.orders.shop import normalize_order_id
from regulars.text.locales import Language
from regulars.text.sentences import clauses
from regulars.text.words import references
from regulars.tools.tickets import TicketResult
from regulars.tools.toolbox import Toolbox

_ALSO = re.compile(
    r"\b(?:also|as well|both|too[.!]*$|then|btw|by the way"
    r"|and (?:can|could|please|what|where|when|how|tell|cancel|return|change|exchange))\b"
    r"|另外|还有|顺便|同时|然后|以及|并且|对了|也|都",
    re.IGNORECASE,
)
"""Wording that adds a second request: "also", "by the way", "and can you"."""
_POLITE = re.compile(r"\b(?:can|could|would|will) you\b|(?:可以|行|好)[吗么]\W*$", re.IGNORECASE)
"""A request that is phrased as a question: "could you cancel it?", "可以吗"."""


ModelTask = Literal["report_results", "answer", "go_on"]
"""What the model must do before a closing is added.

- "report_results": put the results of other tools into words.
- "answer": answer the customer's message, after which an open question is asked again.
- "go_on": deal with the rest of a message that seems to ask for more than has been proposed.
"""


@dataclass(frozen=True)
class Closing:
    """The text with which code ends a reply."""

    text: str
    pending: dict[str, Any] | None = None
    """The confirmation that the text asks for, as stored under the metadata key `PENDING`."""
    model_task: ModelTask | None = None
    """What the model must do first. If None, it is not called."""
    may_be_all: bool = False
    """Whether "go_on" rests only on the message's wording, which a model may read otherwise."""


class ClosingWriter:
    """Writes the end of a reply where it must be exact, and so cannot be left to the model."""

    def __init__(self, changes: Changes, hand_off: HandOff, toolbox: Toolbox) -> None:
        self._changes = changes
        self._hand_off = hand_off
        self._toolbox = toolbox

    def closing(self, briefing: Briefing, round_: Round) -> Closing | None:
        """Return the closing of this round's reply, or None if code has nothing to add."""
        settlement = briefing.settlement
        if settlement.complete and not settlement.still_open:
            return Closing(describe_outcomes(self._changes, settlement, briefing.language))
        if any(effect.note_is_the_reply for effect in briefing.effects.values()):
            return Closing("")
        return self._after_tools(briefing, round_)

    def _after_tools(self, briefing: Briefing, round_: Round) -> Closing | None:
        """Report the requests filed for staff, then any hand-off, then ask for confirmation."""
        settlement, language = briefing.settlement, briefing.language
        filed, proposed = self._filed_and_proposed(round_)
        handed_off, left_for_staff = _hand_off_tickets(round_)
        has_results = _has_results_to_report(round_, self._toolbox)

        lines = [self._changes.outcome(proposal, language) for proposal in filed]
        if handed_off or left_for_staff:
            ticket_id = (left_for_staff or handed_off)[-1]
            lines.append(
                self._hand_off.announcement(briefing, ticket_id, staff_are_in=bool(handed_off))
            )
        if handed_off:  # staff have the conversation, so nothing more is asked
            return Closing("\n".join(lines), None, "report_results" if has_results else None)

        pending = None
        if to_confirm := proposed or self._still_open(settlement):
            pending = self._confirmation(to_confirm, settlement, language)
            lines.append(pending["question"])
        if not lines:
            return None

        task: ModelTask | None = None
        only_asks_again = not (proposed or filed or left_for_staff)
        if only_asks_again:
            task = None if settlement.complete else "answer"
        elif has_results:
            task = "report_results"
        elif any(result.has_more_to_do for result in results_in(round_[-1:], ForgetResult)):
            task = "go_on"
        elif _may_ask_more(round_, settlement, [*proposed, *filed]):
            return Closing("\n".join(lines), pending, "go_on", may_be_all=True)
        return Closing("\n".join(lines), pending, task)

    def _filed_and_proposed(self, round_: Round) -> tuple[list[Proposal], list[Proposal]]:
        """Return the requests that the round's tools filed for staff, and its live proposals."""
        results = results_in(round_, ToolResult)
        filed = self._load(id_ for result in results for id_ in result.filed)
        proposed = self._load(id_ for result in results for id_ in result.proposed)
        return filed, [proposal for proposal in proposed if proposal.state != "declined"]

    def _load(self, proposal_ids: Iterable[str]) -> list[Proposal]:
        proposals = map(self._changes.proposals.get, dict.fromkeys(proposal_ids))
        return [proposal for proposal in proposals if proposal]

    def _still_open(self, settlement: Settlement) -> list[Proposal]:
        """Return the proposals to ask about again, except any that the model has withdrawn."""
        reloaded = (self._changes.proposals.get(proposal.id) for proposal in settlement.still_open)
        return [proposal for proposal in reloaded if proposal and proposal.state == "asked"]

    def _confirmation(
        self, proposals: Sequence[Proposal], settlement: Settlement, language: Language
    ) -> dict[str, Any]:
        """Build the request to confirm `proposals`. Its "question" is what the customer reads."""
        questions = [self._changes.question(proposal, language) for proposal in proposals]
        asks_again = bool(settlement.proposals) and not settlement.agreed
        how_to_confirm = language.text(
            "action.how_to_confirm",
            confirm=button_label(True, language),
            decline=button_label(False, language),
        )
        lines = [language.text("action.asked_again")] if asks_again else []
        return {
            "question": "\n".join([*lines, *questions, how_to_confirm]),
            "language": language.code,
            "changes": [proposal.shown | {"direct": proposal.direct} for proposal in proposals],
            **approval_request(self._changes, proposals, questions),
        }


def _hand_off_tickets(round_: Round) -> tuple[list[str], list[str]]:
    """Return the ids of the tickets handed to staff now, and of those left for absent staff."""
    results = results_in(round_, TicketResult)
    handed_off = [ticket_id for result in results for ticket_id in result.handed_off]
    left_for_staff = [ticket_id for result in results for ticket_id in result.left_for_staff]
    return handed_off, left_for_staff


def _may_ask_more(round_: Round, settlement: Settlement, proposals: Sequence[Proposal]) -> bool:
    """Whether the customer's message may ask for something that `proposals` do not cover."""
    request = settlement.rest or text_of(round_[0])
    return bool(proposals) and asks_more(request, [proposal.order_id for proposal in proposals])


def says_also(text: str) -> bool:
    """Whether the text has wording that adds a second request, such as "also"."""
    return bool(_ALSO.search(text[:1000]))


def asks_more(text: str, order_ids: Sequence[str]) -> bool:
    """Whether a message may ask for more than the changes proposed for these orders.

    It may if it names another order, has a question beside its request, or says "also".
    """
    other_orders = {*map(normalize_order_id, references(text))} - {
        *map(normalize_order_id, order_ids)
    }
    parts = clauses(text[:1000])
    questions = [part for part in parts if has("question", part)]
    has_side_question = (
        questions and len(parts) > 1 and not all(_POLITE.search(part) for part in questions)
    )
    return bool(other_orders or has_side_question or says_also(text))


def _has_results_to_report(round_: Sequence[AnyMessage], toolbox: Toolbox) -> bool:
    """Whether a tool returned something that the model must put into words.

    Two kinds of result from before the last step do not count: a look-up that only prepared a
    proposal, and a malformed call that was then made again correctly.
    """
    last_step = max(
        (index for index, m in enumerate(round_) if isinstance(m, AIMessage)), default=0
    )
    results = [
        (index, message.name or "", result_of(message))
        for index, message in enumerate(round_)
        if isinstance(message, ToolMessage)
    ]
    worded_tools = {name for _, name, result in results if _is_worded_by_code(result)}
    for index, name, result in results:
        if _is_worded_by_code(result):
            continue
        only_prepared = name in worded_tools or toolbox.traits(name).prepares_proposals
        if index > last_step or result.refused or not only_prepared:
            return True
    return False


def _is_worded_by_code(result: ToolResult) -> bool:
    """Whether the closing reports this result: a hand-off, a proposal or a filed request."""
    if isinstance(result, TicketResult):
        return bool(result.handed_off or result.left_for_staff)
    return bool(result.proposed or result.filed)
