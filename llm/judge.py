"""Ask a model narrow questions, and run the trial that decides whether to trust its answers."""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property

from langchain_core.messages import AIMessage, BaseMessage

from regulars.llm import trial
from regulars.llm.clients import ChatModel
from regulars.llm.messages import text_of
from regulars.llm.narrow_questions import NarrowQuestion
from regulars.storage.errors import one_line
from regulars.storage.home import Home
from regulars.storage.ids import digest
from regulars.text.tokens import message_tokens

log = logging.getLogger(__name__)

CONCURRENT_CASES = 4
PAUSE_SECONDS = 20
"""Seconds to wait before retrying a trial that an outage interrupted."""

Meter = Callable[[Sequence[BaseMessage], AIMessage], object]
"""A function that records the tokens used by a request and its answer."""


def _unmetered(request: Sequence[BaseMessage], answer: AIMessage) -> None:
    """A `Meter` that charges nothing: a trial is small and runs once, so it is off the budget."""


class Judge:
    """Asks one model narrow questions, and tracks whether it has passed its trial.

    The trial runs once per home. Callers wait for it until `patience` seconds after it starts.
    """

    def __init__(
        self,
        model: ChatModel,
        home: Home,
        patience: float,
        is_spent: Callable[[], bool] = lambda: False,
        spend: Callable[[int], object] = lambda tokens: None,
    ) -> None:
        self.model = model
        self._home = home
        self._patience = patience
        self.is_spent = is_spent
        self._spend = spend
        self._result: trial.TrialResult | None = None
        self._answers: dict[int, str] = {}
        """The trial's answers so far, by the index of their case."""
        self._thread: threading.Thread | None = None
        self._start_lock = threading.Lock()
        self._not_before = self._waits_until = 0.0

    def ask(self, question: NarrowQuestion, meter: Meter | None = None) -> str | None:
        """Return one of the question's allowed answers, or "" if the model gave none of them.

        Returns None in an outage or when the budget is spent. The tokens are reported to `meter`,
        or else charged to the day's budget.
        """
        request = question.request()
        if self.is_spent():
            return None
        if message_tokens(request) > self.model.room:
            return ""  # shortening it could drop a condition that changes the answer
        try:
            answer = self.model.client.invoke(request, {"tags": ["nostream"], "callbacks": []})
        except Exception as error:
            log.warning("%s did not answer a question: %s", self.model.name, one_line(error))
            return None
        (meter or self._charge)(request, answer)
        return question.answer_of(answer)

    def is_trusted(self) -> bool:
        """Whether the model has passed its trial. Starts the trial and waits briefly if needed."""
        if self.result() is None and (thread := self.start_trial()):
            thread.join(max(0, self._waits_until - time.monotonic()))
        result = self.result()
        return result is not None and result.passed

    def result(self) -> trial.TrialResult | None:
        """Return the trial's result, whichever process ran it, or None if there is none yet."""
        if self._result is None and (stored := self._home.marks.get(self._result_mark)):
            self._result = trial.TrialResult.model_validate_json(stored)
        return self._result

    def start_trial(self) -> threading.Thread | None:
        """Start the trial in the background if it is due, and return its latest OS thread."""
        with self._start_lock:
            is_running = self._thread is not None and self._thread.is_alive()
            if not is_running and time.monotonic() >= self._not_before and self.result() is None:
                self._waits_until = time.monotonic() + self._patience
                self._thread = threading.Thread(target=self._run_trial, name="trial", daemon=True)
                self._thread.start()
            return self._thread

    def _run_trial(self) -> None:
        try:
            with self._home.locks.hold("trial", self._result_mark):
                if self.result() is None:
                    self._ask_all()
        except Exception as error:  # the home may have been closed meanwhile
            log.warning("The trial of %s stopped: %s", self.model.name, one_line(error))
        self._not_before = time.monotonic() + PAUSE_SECONDS

    def _ask_all(self) -> None:
        """Ask the unanswered cases and store the result. An outage leaves the rest for a retry."""
        cases, failed = trial.cases(), threading.Event()

        def answer(index: int) -> None:
            self._home.lifetime.check()
            reply = None if failed.is_set() else self.ask(cases[index].question, _unmetered)
            if reply is None:
                failed.set()
            else:
                self._answers[index] = reply

        with ThreadPoolExecutor(CONCURRENT_CASES) as pool:
            list(
                pool.map(
                    answer, [index for index in range(len(cases)) if index not in self._answers]
                )
            )
        if failed.is_set():
            return
        result = trial.result_of([self._answers[index] for index in range(len(cases))])
        self._home.marks.set(self._result_mark, result.model_dump_json())
        if not result.passed:
            log.warning("%s failed its trial. See `regulars doctor`.", self.model.name)

    def _charge(self, request: Sequence[BaseMessage], answer: AIMessage) -> None:
        usage = answer.usage_metadata
        self._spend(usage["total_tokens"] if usage else message_tokens([*request, answer]))

    @cached_property
    def _result_mark(self) -> str:
        """The name of the mark with the result. It depends on the model, server and prompts."""
        server = str(getattr(self.model.client, "openai_api_base", ""))
        prompts = (text_of(m) for case in trial.cases() for m in case.question.request())
        return f"trial:{digest(self.model.name, server, *prompts)}"
