"""Situation: the message follows a request for confirmation, and is more than a plain yes or no."""

from collections.abc import Sequence

from langchain_core.messages import AnyMessage

from regulars.agent.briefing import Briefing, Effect
from regulars.agent.consent.answers import describe_outcomes
from regulars.agent.situations.situation import FinishedReply, Situation
from regulars.llm.tool_results import ToolResult, results_in
from regulars.shop.actions.changes import Changes
from regulars.text.resources import prompt_json

_AGREED = (
    "Their message answered your question, and they have just been told: {outcome} Do not repeat"
    " that. Deal only with the rest of their message."
)
_STILL_OPEN = (
    "They have not confirmed the change yet, so nothing has changed. Answer what they ask. If they"
    " want it on other terms, call its tool with those, and if not at all, withdraw_change."
)
_DROPPED = (
    "They did not confirm the change that you proposed, so it was dropped and nothing changed. If"
    " they still want it, on any terms, call its tool again. Otherwise a note that it was not done"
    " is added after your reply."
)


class AnsweredConfirmation(Situation):
    """Tells the model whether the change was confirmed, is still open or was dropped."""

    def __init__(self, changes: Changes) -> None:
        self._changes = changes

    def detect(self, briefing: Briefing, messages: Sequence[AnyMessage]) -> Effect | None:
        settlement = briefing.settlement
        if settlement.agreed and not settlement.complete:
            outcome = describe_outcomes(self._changes, settlement, briefing.language)
            return Effect(_AGREED.format(outcome=prompt_json(outcome)), opening=outcome)
        if settlement.still_open:
            return Effect(_STILL_OPEN)
        return Effect(_DROPPED) if settlement.dropped else None

    def note(self, briefing: Briefing, reply: FinishedReply) -> str:
        """Name each change that is now neither done nor asked about again."""
        settlement = briefing.settlement
        states_outcomes = not settlement.still_open if settlement.complete else settlement.agreed
        if states_outcomes:
            return ""
        asked_again = [change["id"] for change in reply.pending["changes"]] if reply.pending else []
        filed = [id_ for result in results_in(reply.round_, ToolResult) for id_ in result.filed]
        continuing = map(self._changes.proposals.get, asked_again + filed)
        renewed = {(proposal.kind, proposal.order_id) for proposal in continuing if proposal}
        not_done = [p for p in settlement.proposals if p.state in ("asked", "declined")]
        dropped = [p for p in not_done if (p.kind, p.order_id) not in renewed]
        return "\n\n".join(self._changes.left_out(p, briefing.language) for p in dropped)
