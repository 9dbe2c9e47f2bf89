"""The words with which code ends a reply: a question to confirm, an outcome, or a hand-off."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from langchain_core.messages import AIMessage, AnyMessage, ToolMessage

from regulars.agent.briefing import Briefing
from regulars.agent.consent.answers import Settlement
from regulars.agent.consent.approval import approval_request
from regulars.agent.prompting.notices import notice, outcomes
from regulars.agent.situations.hand_off import HandOff
from regulars.llm.messages import Round, text_of
from regulars.llm.tool_results import ToolResult, result_of, results_in
from regulars.memory.tools.results import ForgetResult
from regulars.memory.wordlists.lexicon import has
from regulars.shop.actions.changes import Changes
from regulars.shop.actions.proposals import Proposal
from regulars.shop.orders.shop import normalize_order_id
from regulars.text.sentences import clauses
from regulars.text.words import Language, references
from regulars.tools.tickets import TicketResult
from regulars.tools.toolbox import Toolbox

_ALSO = re.compile(
    r"\b(?:also|as well|both|too[.!]*$|then|btw|by the way"
    r"|and (?:i|can|could|please|what|where|when|how|tell|cancel|return|change|exchange))\b"
    r"|另外|还有|顺便|同时|然后|以及|并且|对了|也|都",
    re.IGNORECASE,
)
_POLITE = re.compile(r"\b(?:can|could|would|will) you\b|(?:可以|行|好)[吗么]\W*$", re.IGNORECASE)


@dataclass(frozen=True)
class Closing:
    """Words that end the turn, and what a model has to do before them.

    It must `tell` what other tools gave, or `answer` the message. It may also `go_on` with the
    rest of a message that seems to ask for more than has been proposed.
    """

    text: str
    pending: dict[str, Any] | None = None
    before: Literal["tell", "answer", "go_on"] | None = None


class ClosingWriter:
    def __init__(self, changes: Changes, hand_off: HandOff, toolbox: Toolbox) -> None:
        self._changes = changes
        self._hand_off = hand_off
        self._toolbox = toolbox

    def closing(self, briefing: Briefing, round_: Round) -> Closing | None:
        """Code's words for an answer, a request, a hand-off or a proposal, if the turn has one."""
        language, changes, settlement = briefing.language, self._changes, briefing.settlement
        if settlement.complete and not settlement.still_open:
            return Closing(outcomes(changes, settlement, language))

        if any(effect.note_is_the_reply for effect in briefing.effects.values()):
            return Closing("")

        results, tickets = results_in(round_, ToolResult), results_in(round_, TicketResult)
        filed = self._proposals(one for result in results for one in result.filed)
        proposed = self._proposals(one for result in results for one in result.proposed)
        proposed = [proposal for proposal in proposed if proposal.state != "declined"]
        words = [changes.outcome(proposal, language) for proposal in filed]
        tell: Literal["tell"] | None = "tell" if _has_more_to_tell(round_, self._toolbox) else None
        handed_off = [ticket for result in tickets for ticket in result.handed_off]
        left = [ticket for result in tickets for ticket in result.left_for_staff]
        if handed_off or left:
            ticket, staff_are_in = [*handed_off, *left][-1], bool(handed_off)
            words.append(self._hand_off.announcement(briefing, ticket, staff_are_in=staff_are_in))
        if handed_off:
            return Closing("\n".join(words), None, tell)

        pending = None
        if asked := proposed or self._still_open(settlement):
            questions = [changes.question(proposal, language) for proposal in asked]
            again = bool(settlement.proposals) and not settlement.agreed
            words.append(notice(language, "question", questions=questions, again=again))
            pending = _pending(asked, words[-1], language)
            pending |= approval_request(changes, asked, questions)
        if not words:
            return None
        if not (proposed or filed or left):
            return Closing("\n".join(words), pending, None if settlement.complete else "answer")
        said = settlement.rest or text_of(round_[0])
        more = (proposed or filed) and asks_more(said, [p.order_id for p in (*proposed, *filed)])
        more = more or any(last.has_more_to_do for last in results_in(round_[-1:], ForgetResult))
        return Closing("\n".join(words), pending, tell or ("go_on" if more else None))

    def _proposals(self, ids: Iterable[str]) -> list[Proposal]:
        return list(filter(None, map(self._changes.proposals.get, dict.fromkeys(ids))))

    def _still_open(self, settlement: Settlement) -> list[Proposal]:
        """Those to ask about again, unless the model has withdrawn them since."""
        now = (self._changes.proposals.get(proposal.id) for proposal in settlement.still_open)
        return [proposal for proposal in now if proposal and proposal.state == "asked"]


def says_also(said: str) -> bool:
    return bool(_ALSO.search(said[:1000]))


def asks_more(said: str, orders: Sequence[str]) -> bool:
    """Whether a message may want more than what has been proposed for these orders."""
    others = {*map(normalize_order_id, references(said))} - {*map(normalize_order_id, orders)}
    parts = clauses(said[:1000])
    questions = [part for part in parts if has("question", part)]
    aside = questions and len(parts) > 1 and not all(_POLITE.search(part) for part in questions)
    return bool(others or aside or says_also(said))


def _has_more_to_tell(round_: Sequence[AnyMessage], toolbox: Toolbox) -> bool:
    """Whether a tool gave something that the model must put into words.

    In an earlier step, a look-up only served the proposal, and a call in bad form was put right.
    """
    last_step = max((at for at, m in enumerate(round_) if isinstance(m, AIMessage)), default=0)
    results = [
        (at, message.name or "", result_of(message))
        for at, message in enumerate(round_)
        if isinstance(message, ToolMessage)
    ]
    worded_tools = {name for _, name, result in results if _is_worded_by_code(result)}
    for at, name, result in results:
        if _is_worded_by_code(result):
            continue
        only_prepared = name in worded_tools or toolbox.traits(name).prepares_proposals
        if at > last_step or result.refused or not only_prepared:
            return True
    return False


def _is_worded_by_code(result: ToolResult) -> bool:
    if isinstance(result, TicketResult):
        return bool(result.handed_off or result.left_for_staff)
    return bool(result.proposed or result.filed)


def _pending(proposals: Sequence[Proposal], question: str, language: Language) -> dict[str, Any]:
    changes = [p.shown | {"direct": p.direct} for p in proposals]
    return {"question": question, "language": language, "changes": changes}
