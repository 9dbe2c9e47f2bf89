"""The settle node: carrying out or dropping what awaits an answer. No other node does either."""

from collections.abc import Generator, Sequence
from itertools import takewhile

from langchain_core.messages import AIMessage, AnyMessage

from regulars.agent.answers import (
    Answer,
    as_asked,
    follows_an_aside,
    just_asked,
    newest_words,
    strictly,
)
from regulars.agent.approval import decided_in
from regulars.agent.consent import Reading, read_answer
from regulars.agent.consent.asking import by_model
from regulars.agent.consent.reading import LONGEST_ANSWER, is_a_mere_ok, may_be_an_answer, repeats
from regulars.agent.llm.asking import Asker
from regulars.agent.llm.usage import Stopwatch, Usage
from regulars.agent.metadata import CANNOT_CONFIRM
from regulars.agent.state import Settled, State, came_too_early_for
from regulars.agent.steps import Call, Steps
from regulars.memory.messages import rounds, text_of
from regulars.memory.service import MemoryService
from regulars.tools.actions.changes import Changes
from regulars.tools.actions.proposals import UNANSWERED, Proposal
from regulars.tools.caller import Caller

REQUESTS_COMPARED = 3
"""A "hello?" or two may come between a request and its repeat."""


class Settle:
    """The settle node. If it is `strict`, only the word "yes" confirms."""

    def __init__(
        self, changes: Changes, memory: MemoryService, asker: Asker | None, *, strict: bool
    ) -> None:
        self._changes = changes
        self._memory = memory
        self._asker = asker
        self._strict = strict

    def is_due(self, thread_id: str, messages: Sequence[AnyMessage]) -> bool:
        """Whether anything in the thread awaits an answer."""
        return bool(just_asked(messages)) or self._changes.proposals.await_answer(thread_id)

    def settle(self, state: State) -> Steps:
        """Confirm what the newest message says yes to, and decline all else that awaits an answer.

        A doubt leaves the question open, to be asked again. A yes is to the question before it, so
        one that is replayed from an older checkpoint confirms nothing newer. A host graph's history
        lacks the question, so there the rows decide. A question that was never saved has no answer.
        """
        caller, messages, watch = Caller.current(), state["messages"], Stopwatch()
        theirs = self._changes.proposals.of(caller.owner)
        here = {p.id: p for p in theirs if p.thread_id == caller.thread_id}
        named = just_asked(messages) or [p.id for p in here.values() if p.state == "asked"]
        asked, said = [here[one] for one in named if one in here], newest_words(messages)
        asked = [proposal for proposal in asked if not self._changes.never_reached_them(proposal)]
        message = rounds(messages)[-1][0]
        reading = decided_in(message, asked) if asked else Reading("other")
        reading = reading or (yield from self._read(message, asked, watch.usage))
        if reading.verdict == "yes" and is_a_mere_ok(said) and follows_an_aside(messages):
            reading = Reading("asks")

        confirmed = [asked[at] for at in reading.agreed]
        kept = asked if reading.verdict == "asks" else confirmed
        for proposal in list(here.values()):
            if proposal.state in UNANSWERED and proposal not in kept:
                here[proposal.id] = self._changes.decline(proposal)
        for proposal in confirmed:
            here[proposal.id] = self._changes.confirm(proposal)

        answer = Answer.of([here[proposal.id] for proposal in asked], reading, said)
        watch.finished("settle")
        return {"settled": Settled(answer, watch)}

    def _read(
        self, message: AnyMessage, asked: Sequence[Proposal], usage: Usage
    ) -> Generator[Call, AIMessage, Reading]:
        said, can_confirm = text_of(message), not message.response_metadata.get(CANNOT_CONFIRM)
        shown = [as_asked(proposal) for proposal in asked]
        reading = strictly(said, len(asked)) if self._strict else read_answer(said, shown)
        if reading.verdict in ("yes", "unsure") and self._may_be_unread(said, asked):
            return Reading("asks")
        if reading.verdict == "yes" and not can_confirm:
            return Reading("asks")
        if reading.verdict != "unsure":
            return reading
        if self._asker and can_confirm:
            questions = [self._changes.question(proposal, "en") for proposal in asked]
            if judged := (yield from by_model(self._asker, questions, said, usage)):
                return judged
        return Reading("asks" if may_be_an_answer(said) else "other")

    def _may_be_unread(self, said: str, asked: Sequence[Proposal]) -> bool:
        """Whether they wrote before the question was there, or only repeat what raised it."""
        if any(came_too_early_for(proposal.id) for proposal in asked):
            return True
        turns = self._memory.transcript(asked[0].owner, asked[0].thread_id)
        before = takewhile(lambda turn: turn.sources[0] != asked[0].asked_in, turns)
        requests = [turn.text[:LONGEST_ANSWER] for turn in before if turn.role == "user"]
        shown = [*map(as_asked, asked)]
        return any(repeats(said, request, shown) for request in requests[-REQUESTS_COMPARED:])
