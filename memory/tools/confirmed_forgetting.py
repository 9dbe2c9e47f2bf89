"""Forgetting in two steps, for a host's agent: it shows what will go, and the user says yes."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from langchain_core.messages import AnyMessage

from regulars.llm.judge import Judge
from regulars.llm.messages import rounds, text_of
from regulars.llm.narrow_questions import agreed_in, confirmation
from regulars.llm.tools import Runtime, just_said
from regulars.memory.forgetting.requests import REQUEST
from regulars.memory.forgetting.targets import id_in
from regulars.memory.service import MemoryService
from regulars.memory.tools.results import ForgetResult
from regulars.memory.tools.speaker import Speaker, Who
from regulars.storage.clock import Clock
from regulars.text.masking import masked
from regulars.text.words import terms
from regulars.text.yes_no import bare_answer

ANSWER_WITHIN = timedelta(hours=1)

_SHOW = (
    "Nothing was erased yet. Quote each of `will_go` word for word, and end by asking whether to"
    " forget it for good. If their next message agrees, call this again with the same arguments."
)
_BARE_YES = ' Ask them to answer with just "yes".'


class TwoSteps:
    """Asks before forgetting, and forgets once the user's next message agrees.

    The question is kept in its saved reply's trace, so no checkpointer is needed.
    """

    def __init__(self, memory: MemoryService, who: Who, clock: Clock) -> None:
        self._memory = memory
        self._who = who
        self._clock = clock

    def ask(self, runtime: Runtime, keys: list[str]) -> ForgetResult:
        """Forget what was shown if the newest message confirms that, or else have these shown."""
        user, messages = self._who(runtime), runtime.state["messages"]
        model = self._memory.upkeep.model_for(user.owner, user.thread_id)
        judge, asked = model.judge if model else None, self._just_shown(user, messages)
        is_the_same = not set(map(id_in, asked)).isdisjoint(map(id_in, keys))
        said, shown = just_said(runtime), self._memory.forgetter.shown(user.owner, asked)
        answer = _answer(said, shown, judge) if is_the_same else ""
        if not agreed_in(answer, 1):
            return ForgetResult.of(
                status="awaiting_confirmation",
                will_go=self._memory.forgetter.shown(user.owner, keys),
                detail=_SHOW + (_BARE_YES if is_the_same or judge is None else ""),
            )
        self._memory.forgetter.forget_confirmed(user.owner, user.thread_id, asked)
        detail = "Do not repeat what it was."
        done = ForgetResult.of(forgotten="just what you had shown", detail=detail)
        return replace(done, is_a_yes=answer == "YES")

    def _just_shown(self, user: Speaker, messages: Sequence[AnyMessage]) -> list[str]:
        """The keys that the reply before the newest message asked about, if it showed them all."""
        snapshot, past = self._memory.reader.snapshot(user.owner), rounds(messages)[:-1]
        # Messages that are passed back without their ids make a new thread each time.
        saved = snapshot.transcript(user.thread_id) or snapshot.turns
        if not (saved and past and REQUEST in saved[-1].trace):
            return []
        question, reply = saved[-1], masked(text_of(past[-1][-1]), only_numbers=True)
        keys: list[str] = question.trace[REQUEST]["keys"]
        shown = self._memory.forgetter.shown(user.owner, keys)
        is_open = question.text == reply and self._clock() - question.at <= ANSWER_WITHIN
        return keys if is_open and set(terms("\n".join(shown))) <= set(terms(reply)) else []


def _answer(said: str, shown: Sequence[str], judge: Judge | None) -> str:
    """One of the answers to the `confirmation` question, or "" if nobody may give one."""
    bare = bare_answer(said)
    if bare is not None:
        return "YES" if bare else "NO"
    if judge is None or not judge.is_trusted():
        return ""
    change = "\n- ".join(["I will forget this for good:", *shown])
    return judge.ask(confirmation([change], masked(said))) or ""
