"""The reflect node: saving the turn, which queues reflection, and folding the window."""

import logging
from collections.abc import Generator, Sequence
from typing import Any

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, RemoveMessage
from sqlalchemy import Connection

from regulars.agent.briefing import Briefing
from regulars.agent.llm.budget import Budget
from regulars.agent.llm.choose import BUILT_IN, ChatModel
from regulars.agent.llm.usage import Stopwatch, Usage
from regulars.agent.nodes.confirm import pending_in
from regulars.agent.nodes.reason import ANSWERED_BY
from regulars.agent.nodes.recall import current_caller
from regulars.agent.nodes.steps import Call, Steps
from regulars.agent.state import State
from regulars.agent.trace import needed_staff, trace_of
from regulars.memory.language.lexicon import has
from regulars.memory.language.masking import masked
from regulars.memory.language.words import mentions, plain, terms
from regulars.memory.learning.json_model import without_thinking
from regulars.memory.messages import is_answer, reported, rounds, text_of
from regulars.memory.records import Summary, Turn, turn_id
from regulars.memory.service import MemoryService
from regulars.memory.short_term.summary import Fold
from regulars.memory.short_term.window import Window, unfolded
from regulars.storage.errors import one_line
from regulars.tools.caller import Caller
from regulars.tools.services import ShopServices

log = logging.getLogger(__name__)


class Reflect:
    def __init__(
        self,
        memory: MemoryService,
        model: ChatModel | None,
        window: Window,
        shop: ShopServices,
        budget: Budget,
    ) -> None:
        self._proposals = shop.changes.proposals
        self._figures = shop.figures
        self._budget = budget
        self._memory = memory
        self._model = model
        self._window = window

    def reflect(self, state: State) -> Steps:
        briefing = state.get("briefing")
        watch = briefing.watch if briefing else Stopwatch()
        update = yield from self._reflect(state["messages"], briefing, watch.usage)
        watch.finished("reflect")
        return update

    def _reflect(
        self, messages: list[AnyMessage], briefing: Briefing | None, usage: Usage
    ) -> Steps:
        caller = current_caller()
        recent = _since_last_answer(messages)
        forgotten = reported(recent, "forgotten")
        # Before the turn is saved, or a retry after a kill would be given a question with no row.
        for change in (pending_in(messages) or {}).get("changes", ()):
            if (proposal := self._proposals.get(change["id"])) and proposal.state == "proposed":
                self._proposals.move(proposal, "asked")
        self._save(caller, recent, forgotten, briefing, usage)
        if forgotten:  # the messages in hand still hold it, so the fold waits a turn
            return {}
        summary = briefing.summary if briefing else self._summary(caller)
        past = unfolded(messages, summary)
        old = self._window.to_fold(past)
        if old and self._window.summarize:
            fold = Fold(caller.thread_id, self._summary(caller), old)  # as it reads after this turn
            written = yield from self._write(fold, messages[-1], usage)
            since = briefing.forgetting if briefing else None
            if not self._memory.save_summary(caller.owner, fold.summary(written), since):
                return {}
        start = messages.index((past[len(old) :] or past[-1:])[0][0])  # the reply must stay
        return {"messages": [RemoveMessage(message.id or "") for message in messages[:start]]}

    def _summary(self, caller: Caller) -> Summary | None:
        return self._memory.summary(self._memory.repository.read(caller.owner), caller.thread_id)

    def _save(
        self,
        caller: Caller,
        recent: Sequence[AnyMessage],
        forgotten: list[str],
        briefing: Briefing | None,
        usage: Usage,
    ) -> None:
        turns = [
            Turn(
                turn_id(caller.thread_id, m.id), "assistant" if is_answer(m) else "user", text_of(m)
            )
            for m in recent
            if isinstance(m, HumanMessage) or is_answer(m)
        ]
        reply = turns[-1]
        offered = _named_in(reply.text, reported(recent, "offered"))
        trace = trace_of(rounds(recent)[-1], briefing)
        tokens = usage.input_tokens + usage.output_tokens

        def count(connection: Connection) -> None:
            self._budget.spend(tokens, connection)
            self._figures.record(
                connection,
                id=reply.id,
                owner=caller.owner,
                thread_id=caller.thread_id,
                tokens=tokens,
                recalled=bool(trace["recalled"]),
                needed_staff=needed_staff(trace, briefing),
                unanswered=trace["unanswered"],
            )

        answered = reply.role == "assistant"
        ours = {"text": masked(reply.text, only_numbers=True), "offered": tuple(offered)}
        self._memory.save_turns(
            caller.owner,
            caller.thread_id,
            turns,
            about_the_last=ours | {"trace": trace} if answered else {},
            also=count if answered else None,
            forgotten=forgotten,
            used=trace["recalled"],
            told=answered and has("can_be_stopped", reply.text[-400:]),
        )

    def _write(
        self, fold: Fold, reply: AnyMessage, usage: Usage
    ) -> Generator[Call, AIMessage, str | None]:
        if self._model is None or reply.response_metadata.get(ANSWERED_BY) == BUILT_IN:
            return None
        try:
            # With no callbacks, the summary reaches none of the customer's streams.
            hidden: Any = {"tags": ["nostream"], "callbacks": []}
            request = fold.request(self._model.room)
            answer = yield Call(self._model.client, request, hidden)
            self._budget.spend(usage.count(request, answer, 0))
        except Exception as error:
            log.warning("The summary keeps excerpts, since the model failed: %s", one_line(error))
            return None
        return without_thinking(text_of(answer)).strip()


def _since_last_answer(messages: Sequence[AnyMessage]) -> Sequence[AnyMessage]:
    """This round, and any before it that was stopped and so never saved."""
    answers = [at for at, message in enumerate(messages[:-1]) if is_answer(message)]
    asked = max(at for at, message in enumerate(messages) if isinstance(message, HumanMessage))
    return messages[max((at for at in answers if at < asked), default=-1) + 1 :]


def _named_in(reply: str, titles: Sequence[str]) -> list[str]:
    """The products that a reply names, in full or by a word of their own, in its order."""
    places = {}
    for title in titles:
        others = {term for other in titles if other != title for term in terms(other)}
        own = [title] if mentions(reply, title) else [t for t in terms(title) if t not in others]
        found = [
            at for word in own if len(word) > 1 and (at := plain(reply).find(plain(word))) >= 0
        ]
        if found:
            places[title] = (own != [title], min(found))
    return sorted(places, key=lambda title: places[title])
