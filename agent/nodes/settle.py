"""The settle node: it makes every change that a message causes before the agent replies."""

from collections.abc import Sequence
from itertools import takewhile

from langchain_core.messages import AnyMessage

from regulars.agent.consent import AnswerReader, ParsedAnswer
from regulars.agent.consent.answers import (
    Settlement,
    as_asked,
    aside_before,
    asked_proposal_ids,
    last_question,
)
from regulars.agent.consent.approval import decided_in
from regulars.agent.language import LanguageChooser
from regulars.agent.metadata import CANNOT_CONFIRM
from regulars.agent.model.steps import Update
from regulars.agent.situations.situation import Situation
from regulars.agent.state import Settled, State, button_pressed, came_too_early_for
from regulars.llm.messages import rounds, text_of
from regulars.llm.usage import Stopwatch, Usage
from regulars.memory.service.reader import MemoryReader
from regulars.shop.actions.changes import Changes
from regulars.shop.actions.proposals import UNANSWERED, Proposal
from regulars.shop.caller import Caller
from regulars.storage.threads import Threads
from regulars.text.locales import Language

REQUESTS_COMPARED = 3
"""How many messages before the question are compared with the answer, to spot a resent request.

It is more than one because a "hello?" or two may come between a request and its repeat.
"""


class Settle:
    """Carries out or drops the changes that await a yes, and lets each situation do its writes.

    No other node carries out a change that needs a yes. Most turns have nothing to settle.
    """

    def __init__(
        self,
        changes: Changes,
        memory: MemoryReader,
        reader: AnswerReader,
        threads: Threads,
        language_chooser: LanguageChooser,
        situations: Sequence[Situation],
    ) -> None:
        self._changes = changes
        self._memory = memory
        self._reader = reader
        self._threads = threads
        self._language_chooser = language_chooser
        self._situations = situations

    def is_due(self, thread_id: str, messages: Sequence[AnyMessage]) -> bool:
        """Whether there is anything to settle.

        It takes a thread's id because LangGraph's `update_state` also calls it, with no `Caller`.
        """
        if asked_proposal_ids(messages) or self._changes.proposals.has_unanswered(thread_id):
            return True
        thread = self._threads.get(thread_id)
        if thread is None or not rounds(messages):
            return False
        caller = Caller(thread.customer_id, thread_id)
        return any(situation.needs_settling(caller, messages) for situation in self._situations)

    def settle(self, state: State) -> Update:
        caller = Caller.current()
        messages = state["messages"]
        watch = Stopwatch()
        settlement = self._settle_proposals(caller, messages, watch.usage)
        effects = {}
        for situation in self._situations:
            is_due = situation.needs_settling(caller, messages)
            if is_due and (effect := situation.settle(caller, messages, watch.usage)):
                effects[type(situation)] = effect
        watch.finished("settle")
        return {"settled": Settled(settlement, watch, effects)}

    def _settle_proposals(
        self, caller: Caller, messages: Sequence[AnyMessage], usage: Usage
    ) -> Settlement:
        """Confirm the proposals that the newest message agrees to, and decline the rest.

        - An unclear answer leaves the question open, to be asked again.
        - A yes applies only to the question just before it, so a yes replayed from an older
          checkpoint confirms nothing newer.
        - A host graph's history lacks the question, so there the stored proposals decide.
        - A question that was never saved cannot be answered.
        """
        proposals = self._changes.proposals.of(caller.owner)
        in_thread = {p.id: p for p in proposals if p.thread_id == caller.thread_id}
        asked_ids = asked_proposal_ids(messages) or [
            p.id for p in in_thread.values() if p.state == "asked"
        ]
        asked = [in_thread[id_] for id_ in asked_ids if id_ in in_thread]
        asked = [proposal for proposal in asked if not self._changes.question_was_lost(proposal)]
        reading = self._read(messages, asked, usage) if asked else ParsedAnswer("other")

        confirmed = [asked[index] for index in reading.agreed]
        kept = asked if reading.verdict == "asks" else confirmed
        for proposal in list(in_thread.values()):
            if proposal.state in UNANSWERED and proposal not in kept:
                in_thread[proposal.id] = self._changes.decline(proposal)
        for proposal in confirmed:
            in_thread[proposal.id] = self._changes.confirm(proposal)

        return Settlement.of([in_thread[proposal.id] for proposal in asked], reading)

    def _read(
        self, messages: Sequence[AnyMessage], asked: Sequence[Proposal], usage: Usage
    ) -> ParsedAnswer:
        """Parse the newest message as an answer.

        A yes that may be meant for something else becomes "asks", so the question is asked again.
        """
        message = rounds(messages)[-1][0]
        if decided := decided_in(message, asked):
            return decided
        pressed = button_pressed()
        if pressed is None:
            language = self._language_of_question(asked[0], messages)
            shown = [as_asked(p, self._changes.question(p, language)) for p in asked]
            reading = self._reader.read(
                text_of(message),
                shown,
                usage.count_question,
                aside_before(messages),
                self._requests(asked),
                language,
            )
        elif pressed:
            reading = ParsedAnswer("yes", tuple(range(len(asked))))
        else:
            reading = ParsedAnswer("no")
        is_early = any(came_too_early_for(proposal.id) for proposal in asked)
        if reading.verdict == "yes" and (is_early or message.response_metadata.get(CANNOT_CONFIRM)):
            reading = ParsedAnswer("asks")
        if reading.verdict == "asks" and any(map(self._changes.has_expired, asked)):
            return ParsedAnswer("other")  # it has expired, so asking again would be useless
        return reading

    def _language_of_question(self, asked: Proposal, messages: Sequence[AnyMessage]) -> Language:
        if question := last_question(messages):
            return self._language_chooser.languages.get(question["language"])
        return self._language_chooser.for_thread(asked.owner, asked.thread_id)

    def _requests(self, asked: Sequence[Proposal]) -> list[str]:
        """Return the texts of the customer's last messages before the question."""
        turns = self._memory.transcript(asked[0].owner, asked[0].thread_id)
        before = takewhile(lambda turn: turn.turn_id != asked[0].asked_in, turns)
        return [turn.text for turn in before if turn.role == "user"][-REQUESTS_COMPARED:]
