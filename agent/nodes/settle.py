"""The settle node: carrying out or dropping what awaits an answer. No other node does either."""

from collections.abc import Sequence

from langchain_core.messages import AnyMessage

from regulars.agent.answers import Answer, is_yes, just_asked, newest_words
from regulars.agent.llm.usage import Stopwatch
from regulars.agent.state import Settled, State
from regulars.agent.steps import Update
from regulars.tools.actions.changes import Changes
from regulars.tools.actions.proposals import UNANSWERED
from regulars.tools.caller import Caller


class Settle:
    def __init__(self, changes: Changes) -> None:
        self._changes = changes

    def is_due(self, thread_id: str, messages: Sequence[AnyMessage]) -> bool:
        """Whether anything in the thread awaits an answer."""
        return bool(just_asked(messages)) or self._changes.proposals.await_answer(thread_id)

    def settle(self, state: State) -> Update:
        """Confirm what the newest message says yes to, and decline all else that awaits an answer.

        A yes is to the question before it, so one that is replayed from an older checkpoint
        confirms nothing newer. A host graph's history lacks the question, so there the rows decide.
        """
        caller, messages, watch = Caller.current(), state["messages"], Stopwatch()
        here = [
            p for p in self._changes.proposals.of(caller.owner) if p.thread_id == caller.thread_id
        ]
        named = just_asked(messages)
        asked = [p for p in here if (p.id in named if named else p.state == "asked")]
        confirmed = asked if is_yes(newest_words(messages)) else []

        outcomes = {}
        for proposal in here:
            if proposal.state in UNANSWERED and proposal not in confirmed:
                outcomes[proposal.id] = self._changes.decline(proposal)
        for proposal in confirmed:
            outcomes[proposal.id] = self._changes.confirm(proposal)

        answer = Answer.of([outcomes.get(p.id, p) for p in asked], messages)
        watch.finished("settle")
        return {"settled": Settled(answer, watch)}
