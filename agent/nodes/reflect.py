"""The reflect node: it saves the turn, which queues reflection, and summarises old rounds."""

import logging
from collections.abc import Generator, Sequence
from functools import partial

from langchain_core.messages import AIMessage, AnyMessage, BaseMessage, HumanMessage

from regulars.agent.briefing import Briefing
from regulars.agent.consent.answers import pending_in
from regulars.agent.metadata import ANSWERED_BY, MEMORY_NOTICE_GIVEN, PENDING
from regulars.agent.model.history_filter import without_refused
from regulars.agent.model.steps import NOT_STREAMED, ModelCall, Steps
from regulars.agent.state import State, may_be_a_fork
from regulars.agent.trace import needed_staff, products_named_in, reply_kind, trace_of
from regulars.llm.budget import Budget
from regulars.llm.choose import BUILT_IN, ChatModel
from regulars.llm.messages import is_answer, rounds, text_of, without_thinking
from regulars.llm.tool_results import results_in, trimmed_results
from regulars.llm.usage import Stopwatch, Usage
from regulars.memory.records import SavedTurn, Turn, turn_id
from regulars.memory.service import MemoryService
from regulars.memory.short_term.summarising import Summariser
from regulars.memory.short_term.window import Window
from regulars.memory.store.transcripts import OwnReply
from regulars.memory.tools.results import forgotten_in
from regulars.shop.actions.changes import Changes
from regulars.shop.caller import Caller
from regulars.shop.reply_stats import ReplyStats
from regulars.storage.errors import one_line
from regulars.tools.products import ProductsResult

log = logging.getLogger(__name__)

HELD_BACK_KEPT = 10
"""The most sentences that are saved with a reply, of those that failed its check."""


class Reflect:
    """The reflect node. `model` writes summaries. Without one, memory keeps excerpts instead."""

    def __init__(
        self,
        memory: MemoryService,
        model: ChatModel | None,
        window: Window,
        changes: Changes,
        reply_stats: ReplyStats,
        budget: Budget,
    ) -> None:
        self._memory = memory
        self._model = model
        self._window = window
        self._changes = changes
        self._reply_stats = reply_stats
        self._budget = budget

    def reflect(self, state: State) -> Steps:
        """Save the turn, and return the updates that shorten or scrub the thread's messages."""
        caller = Caller.current()
        messages, briefing = state["messages"], state.get("briefing")
        if briefing and briefing.caller.is_read_only:
            return {"messages": []}
        watch = briefing.watch if briefing else Stopwatch()
        # Mark the proposals as asked before saving the turn. Otherwise a retry after a crash could
        # replay the saved question while its proposals cannot be confirmed.
        asked_ids = [change["id"] for change in (pending_in(messages) or {}).get("changes", ())]
        if asked_ids or (briefing and briefing.settlement.still_open):
            self._changes.mark_asked(caller, asked_ids, turn_id(caller.thread_id, messages[-1].id))
        saved_reply = self._save(caller, messages, briefing, watch.usage)

        recent = _since_last_answer(messages)
        updates: Sequence[BaseMessage] = []
        forgetting = self._memory.reader.snapshot(caller.owner).forgetting
        # What was just forgotten is still in `messages`, so summarising waits for the next turn.
        confirmed_forgetting = briefing is not None and briefing.settlement.forgot
        if confirmed_forgetting or forgotten_in(recent):
            pass  # the reply names what was erased, and is scrubbed once the customer has it
        elif briefing and forgetting != briefing.memory.history.forgetting:
            updates = self._scrub_forgotten(caller, messages)
        else:
            context = briefing.memory if briefing else self._window
            summariser = self._summariser(messages[-1], watch.usage)
            updates = yield from self._memory.conversations.summarise(
                caller.owner, caller.thread_id, without_refused(messages), context, summariser
            )
        removed = {update.id for update in updates}
        trimmed = trimmed_results([message for message in recent if message.id not in removed])
        watch.finished("reflect")
        return {"messages": [*trimmed, *updates], "saved_reply": saved_reply}

    def _scrub_forgotten(self, caller: Caller, messages: Sequence[AnyMessage]) -> list[BaseMessage]:
        """Return the message updates for whatever was forgotten elsewhere while this turn ran.

        If that changed the text of this turn's request to confirm, its proposals are declined,
        because a yes must be to exactly what was shown.
        """
        owner, thread_id = caller.owner, caller.thread_id
        saved = self._memory.reader.transcript(owner, thread_id)
        pending = pending_in(messages)
        question_was_changed = pending and not any(
            pending["question"] in turn.text for turn in saved[-1:]
        )
        cleared = self._memory.scrubber.cleared_rounds(
            owner, thread_id, messages, self._memory.reader.privacy(owner)
        )
        updates = [*self._memory.scrubber.corrections(owner, thread_id, messages), *cleared]
        if question_was_changed:
            for proposal in self._changes.awaiting(owner, thread_id):
                self._changes.decline(proposal)
            for update in updates:
                update.response_metadata = {
                    name: v for name, v in update.response_metadata.items() if name != PENDING
                }
        return updates

    def _save(
        self,
        caller: Caller,
        messages: Sequence[AnyMessage],
        briefing: Briefing | None,
        usage: Usage,
    ) -> SavedTurn | None:
        """Save the new messages. If there is a new reply, record its statistics and return it."""
        recent = _since_last_answer(messages)
        # A fork's earlier turns may have been dropped from the transcript with their branch.
        turns = _as_turns(caller.thread_id, messages if may_be_a_fork() else recent)
        reply = turns[-1] if turns[-1].role == "assistant" else None
        trace = trace_of(rounds(recent)[-1], briefing)
        products = [
            name for result in results_in(recent, ProductsResult) for name in result.offered
        ]
        offered = products_named_in(reply.text, products) if reply else ()
        held_back = tuple(dict.fromkeys(briefing.held_back))[:HELD_BACK_KEPT] if briefing else ()
        saved = self._memory.conversations.save_turns(
            caller.owner,
            caller.thread_id,
            turns,
            last=OwnReply(tuple(offered), trace, held_back) if reply else None,
            forgotten=forgotten_in(recent),
            used=briefing.memory.used if briefing else (),
            told=bool(messages[-1].response_metadata.get(MEMORY_NOTICE_GIVEN)),
        )
        if not (reply and saved):
            return None
        tokens = usage.input_tokens + usage.output_tokens
        with self._reply_stats.recording(
            id=reply.id,
            owner=caller.owner,
            thread_id=caller.thread_id,
            tokens=tokens,
            recalled=bool(trace["recalled"]),
            needed_staff=needed_staff(rounds(recent)[-1], briefing),
            unanswered=trace["unanswered"],
            held_back=bool(held_back),
            unchecked=bool(usage.missing_verdicts),
            kind=reply_kind(messages, briefing),
        ) as transaction:
            self._budget.spend(tokens, transaction)
        return next((turn for turn in saved if turn.turn_id == reply.id), None)

    def _summariser(self, reply: AnyMessage, usage: Usage) -> Summariser | None:
        """Return a summariser, or None if there is no model or it has just failed to answer."""
        if self._model is None or reply.response_metadata.get(ANSWERED_BY) == BUILT_IN:
            return None
        return Summariser(
            self._model.room, partial(self._summarise, self._model, usage), self._memory.purpose
        )

    def _summarise(
        self, model: ChatModel, usage: Usage, request: list[BaseMessage]
    ) -> Generator[ModelCall, AIMessage, str | None]:
        """Ask the model for a summary. Return None if it fails."""
        try:
            answer = yield ModelCall(model.client, request, NOT_STREAMED)
            self._budget.spend(usage.count(request, answer, 0))
        except Exception as error:
            log.warning("The summary keeps excerpts, since the model failed: %s", one_line(error))
            return None
        return without_thinking(text_of(answer)).strip()


def _as_turns(thread_id: str, messages: Sequence[AnyMessage]) -> list[Turn]:
    """Convert the customer's messages and the final replies to turns. Tool steps are skipped."""
    turns = []
    for message in messages:
        if is_answer(message):
            turns.append(Turn(turn_id(thread_id, message.id), "assistant", text_of(message)))
        elif isinstance(message, HumanMessage):
            turns.append(Turn(turn_id(thread_id, message.id), "user", text_of(message)))
    return turns


def _since_last_answer(messages: Sequence[AnyMessage]) -> Sequence[AnyMessage]:
    """Return this round, and any just before it that were stopped and so never saved."""
    newest_request = max(i for i, m in enumerate(messages) if isinstance(m, HumanMessage))
    answers = [i for i, m in enumerate(messages[:newest_request]) if is_answer(m)]
    return messages[max(answers, default=-1) + 1 :]
