"""The narrow question about a reply: does it claim, promise or state what the records do not?"""

import logging
from collections.abc import Generator, Sequence
from typing import Any, NamedTuple, cast

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, ToolMessage

from regulars.agent.checking.records import TurnRecords
from regulars.agent.checking.review import MATTERS_OF_READING, Fault, Finding, Review
from regulars.agent.model.history_filter import without_refused
from regulars.agent.model.steps import NOT_STREAMED, ModelCall
from regulars.llm.circuit_breaker import CircuitBreaker
from regulars.llm.cut_off import CutOffError
from regulars.llm.judge import Judge
from regulars.llm.messages import STAFF, rounds, text_of
from regulars.llm.narrow_questions import (
    NarrowQuestion,
    reply_check,
    reported_faults,
    says_answered,
    says_covered,
)
from regulars.llm.tool_results import result_of
from regulars.llm.usage import Usage
from regulars.storage.errors import one_line
from regulars.text.json_shortening import shorten_json
from regulars.text.resources import prompt_json
from regulars.text.tokens import count_tokens, message_tokens, shorten

log = logging.getLogger(__name__)

CUSTOMER_TOKENS = 600
"""How much of each of the customer's messages is shown."""
EARLIER_TOKENS = 6000
"""How much of the rounds before this one is shown. Past that, only their deeds are."""
LEAST_RESULT_TOKENS = 100


class OutageError(Exception):
    """The model did not answer, so the same reply should not wait for it again."""


class Verdict(NamedTuple):
    findings: list[Finding]
    is_covered: bool
    """Whether the model was asked, and said that nothing of the customer's message is left open."""
    found_an_answer: bool | None
    """False if it said that a question found no answer, and None if it did not say."""


class ReplyQuestion:
    """Asks the question, and stops asking for a while if its model keeps failing."""

    def __init__(self, judge: Judge) -> None:
        self.judge = judge
        self._breaker = CircuitBreaker()

    def ask(
        self, records: TurnRecords, review: Review, usage: Usage, *, if_covered: bool = False
    ) -> Generator[ModelCall, AIMessage, Verdict | None]:
        """Return the model's verdict, or None if it gives no readable one.

        A rejected question is asked again without the customer's earlier words, as a turn is.
        """
        if self.judge.is_spent() or self._breaker.is_open():
            return None
        model = self.judge.model
        question = question_about(records, review, model.room, if_covered=if_covered)
        if question is None:
            log.warning("A reply's records are too long for %s to check it.", model.name)
            return None
        request = question.request()
        try:
            answer = yield ModelCall(model.client, request, NOT_STREAMED)
        except Exception as error:
            usage.count_question(request, error)
            log.warning("%s did not check a reply: %s", model.name, one_line(error))
            is_rejected = model.failure(error) in ("refused", "invalid", "overflow")
            if is_rejected and (newest := records.without_history()) != records:
                return (yield from self.ask(newest, review, usage, if_covered=if_covered))
            if is_rejected or isinstance(error, CutOffError):
                return None  # the fault may be of this request alone
            self._breaker.failed()
            raise OutageError from error
        self._breaker.passed()
        usage.count_question(request, answer)
        verdict = question.answer_of(answer)
        findings = findings_in(verdict, review.sentences)
        if findings is None:
            log.warning("%s gave no readable verdict on a reply.", model.name)
            return None
        return Verdict(findings, if_covered and says_covered(verdict), says_answered(verdict))


def question_about(
    records: TurnRecords, review: Review, room: int, *, if_covered: bool = False
) -> NarrowQuestion | None:
    """Build the question about what code has reviewed, within `room` tokens, or else None.

    Earlier rounds give way first, and then the ends of this round's results.
    """
    *earlier, current = rounds(without_refused(records.messages))
    given = {
        "now": f"{records.now:%A %Y-%m-%d %H:%M}",
        "tools": [f"{name}: {about}" if about else name for name, about in records.tools.items()],
        "shop": records.shop,
        "remembered": records.remembered,
    }
    rejected = sorted({f.index + 1 for f in review.findings if f.fault not in MATTERS_OF_READING})
    earlier_tokens, result_tokens = EARLIER_TOKENS, room
    while result_tokens >= LEAST_RESULT_TOKENS:
        conversation = [
            *_earlier_steps(earlier, earlier_tokens, records),
            *_steps(current, result_tokens),
        ]
        told = given | {"conversation": conversation, "added": records.added, "rejected": rejected}
        question = reply_check(
            {name: value for name, value in told.items() if value},
            review.sentences,
            asks_if_covered=if_covered,
        )
        if message_tokens(question.request()) <= room:
            return question
        if earlier and earlier_tokens > LEAST_RESULT_TOKENS:
            earlier_tokens //= 2
        else:
            result_tokens //= 2
    return None


def findings_in(verdict: str, sentences: Sequence[str]) -> list[Finding] | None:
    """Convert an allowed answer to findings. Return None if it names no sentence that exists."""
    faults = reported_faults(verdict)
    findings = [
        Finding(index, sentences[index].strip(), cast(Fault, fault))
        for index, fault in (faults or {}).items()
        if 0 <= index < len(sentences)
    ]
    return findings if findings or faults == {} else None


def _earlier_steps(
    earlier: Sequence[Sequence[AnyMessage]], tokens: int, records: TurnRecords
) -> list[dict[str, Any]]:
    """Describe the newest rounds that fit in `tokens`, after the deeds of those that do not."""
    newest_first = []
    for round_ in reversed(earlier):
        steps = _steps(round_, EARLIER_TOKENS)
        tokens -= count_tokens(prompt_json(steps))
        if tokens < 0:
            deeds = [m for m in round_ if m.name not in records.look_ups]
            steps = [step for step in _steps(deeds, LEAST_RESULT_TOKENS) if "tool" in step]
        newest_first.append(steps)
    return [step for steps in reversed(newest_first) for step in steps]


def _steps(messages: Sequence[AnyMessage], result_tokens: int) -> list[dict[str, Any]]:
    """Describe each message: who said what, or which tool was called with which result."""
    calls = [call for m in messages if isinstance(m, AIMessage) for call in m.tool_calls]
    arguments = {call["id"]: call["args"] for call in calls}
    steps: list[dict[str, Any]] = []
    for message in messages:
        text = text_of(message)
        if isinstance(message, ToolMessage):
            step = {"tool": message.name, "arguments": arguments.get(message.tool_call_id, {})}
            failure = {"failed": True} if result_of(message).error else {}
            steps.append(step | failure | {"result": shorten_json(text, result_tokens)})
        elif isinstance(message, HumanMessage):
            steps.append({"customer": shorten(text, CUSTOMER_TOKENS)})
        elif text:
            steps.append({"staff" if message.name == STAFF else "agent": text})
    if messages and isinstance(messages[-1], AIMessage):
        due = messages[-1].tool_calls
        steps += [{"tool": c["name"], "arguments": c["args"], "about_to_run": True} for c in due]
    return steps
