"""Asking a model the narrow questions, and knowing whether its answers may be trusted."""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property

from langchain_core.messages import AIMessage, BaseMessage

from regulars.llm import trial
from regulars.llm.clients import ChatModel
from regulars.llm.cut_off import cut_of
from regulars.llm.messages import text_of, without_thinking
from regulars.llm.narrow_questions import NarrowQuestion
from regulars.storage.errors import one_line
from regulars.storage.home import Home
from regulars.storage.ids import digest
from regulars.text.tokens import message_tokens

log = logging.getLogger(__name__)

ASKED_AT_ONCE = 4
PAUSE_SECONDS = 20
"""After a trial that the provider did not let finish."""

Meter = Callable[[Sequence[BaseMessage], AIMessage], object]
"""Counts the tokens of a request and its answer."""


def _unmetered(request: Sequence[BaseMessage], answer: AIMessage) -> None:
    """A trial is small and happens once, so it takes nothing from customers' share of the day."""


class Judge:
    """One model's answers. Its trial is run once for each home, and waited for up to `patience`."""

    def __init__(
        self,
        model: ChatModel,
        home: Home,
        patience: float,
        is_spent: Callable[[], bool] = lambda: False,
        spend: Callable[[int], object] = lambda tokens: None,
    ) -> None:
        self._model = model
        self._home = home
        self._patience = patience
        self._is_spent = is_spent
        self._spend = spend
        self._result: trial.TrialResult | None = None
        self._answers: dict[int, str] = {}
        self._thread: threading.Thread | None = None
        self._starting = threading.Lock()
        self._not_before = self._waits_until = 0.0

    def ask(self, question: NarrowQuestion, meter: Meter | None = None) -> str | None:
        """One of the question's answers, "" if the model gave none of them, or None in an outage.

        The tokens go to `meter`, or else are spent from the day's budget.
        """
        request = question.request()
        if self._is_spent():
            return None
        if message_tokens(request) > self._model.room:
            return ""  # a condition may be anywhere in it, so it cannot be shortened
        try:
            answer = self._model.client.invoke(request, {"tags": ["nostream"], "callbacks": []})
        except Exception as error:
            log.warning("%s did not answer a question: %s", self._model.name, one_line(error))
            return None
        (meter or self._charge)(request, answer)
        return "" if cut_of(answer) else question.answer_in(without_thinking(text_of(answer)))

    def is_trusted(self) -> bool:
        """Whether the model has passed its trial. One that has only just begun is waited for."""
        if self.result() is None and (thread := self.start_trial()):
            thread.join(max(0, self._waits_until - time.monotonic()))
        result = self.result()
        return result is not None and result.passed

    def result(self) -> trial.TrialResult | None:
        """The trial's result, whichever process ran it. None until there is one."""
        if self._result is None and (kept := self._home.marks.get(self._mark)):
            self._result = trial.TrialResult.model_validate_json(kept)
        return self._result

    def start_trial(self) -> threading.Thread | None:
        """Begin the trial in the background, if it is due. Returns its latest thread."""
        with self._starting:
            is_running = self._thread is not None and self._thread.is_alive()
            if not is_running and time.monotonic() >= self._not_before and self.result() is None:
                self._waits_until = time.monotonic() + self._patience
                self._thread = threading.Thread(target=self._try, name="trial", daemon=True)
                self._thread.start()
            return self._thread

    def _try(self) -> None:
        try:
            with self._home.locks.hold("trial", self._mark):
                if self.result() is None:
                    self._ask_all()
        except Exception as error:  # the home may have been closed meanwhile
            log.warning("The trial of %s stopped: %s", self._model.name, one_line(error))
        self._not_before = time.monotonic() + PAUSE_SECONDS

    def _ask_all(self) -> None:
        """Ask the cases that have no answer yet. After an outage, the rest wait for another try."""
        cases, failed = trial.cases(), threading.Event()

        def answer(place: int) -> None:
            self._home.lifetime.check()
            said = None if failed.is_set() else self.ask(cases[place].question, _unmetered)
            if said is None:
                failed.set()
            else:
                self._answers[place] = said

        with ThreadPoolExecutor(ASKED_AT_ONCE) as pool:
            list(pool.map(answer, [at for at in range(len(cases)) if at not in self._answers]))
        if failed.is_set():
            return
        result = trial.result_of([self._answers[place] for place in range(len(cases))])
        self._home.marks.set(self._mark, result.model_dump_json())
        if not result.passed:
            log.warning("%s failed its trial. See `regulars doctor`.", self._model.name)

    def _charge(self, request: Sequence[BaseMessage], answer: AIMessage) -> None:
        usage = answer.usage_metadata
        self._spend(usage["total_tokens"] if usage else message_tokens([*request, answer]))

    @cached_property
    def _mark(self) -> str:
        """Another model, server or version of the trial has a result of its own."""
        server = str(getattr(self._model.client, "openai_api_base", ""))
        asked = (text_of(m) for case in trial.cases() for m in case.question.request())
        return f"trial:{digest(self._model.name, server, *asked)}"
