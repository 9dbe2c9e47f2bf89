"""Confirmation before forgetting, for a host's agent, which has no proposals.

The `forget` tool is called twice: once to show the user what will go, and again after their yes.
"""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from langchain_core.messages import AnyMessage

from regulars.llm.judge import Judge
from regulars.llm.messages import rounds, text_of
from regulars.llm.narrow_questions import agreed_indexes, confirmation
from regulars.llm.tools import Runtime, latest_message_text
from regulars.memory.forgetting.requests import FORGET_REQUEST
from regulars.memory.forgetting.targets import record_id_of
from regulars.memory.service import MemoryService
from regulars.memory.tools.results import ForgetResult
from regulars.memory.tools.speaker import GetSpeaker, Speaker
from regulars.storage.clock import Clock
from regulars.text.locales import Language, shipped
from regulars.text.locales.detection import detect
from regulars.text.masking import masked
from regulars.text.words import terms
from regulars.text.yes_no import bare_answer

CONFIRMATION_TIMEOUT = timedelta(hours=1)
ROUNDS_READ = 10

_ASK_TO_CONFIRM = (
    "Nothing was erased yet. Quote each of `will_go` word for word, and end by asking whether to"
    " forget it for good. If their next message agrees, call this again with the same arguments."
)
_ASK_FOR_BARE_YES = ' Ask them to answer with just "{yes}".'


class TwoStepForgetting:
    """Asks before forgetting, and forgets once the user's next message agrees.

    The pending question is stored in the trace of the saved reply, so no checkpointer is needed.
    """

    def __init__(self, memory: MemoryService, get_speaker: GetSpeaker, clock: Clock) -> None:
        self._memory = memory
        self._get_speaker = get_speaker
        self._clock = clock

    def ask(self, runtime: Runtime, keys: list[str]) -> ForgetResult:
        """Forget what the last reply listed if the user has just agreed, or else ask first.

        `keys` name the memories that the model now wants erased. An answer counts only if they
        overlap with the ones that the user was asked about.
        """
        user = self._get_speaker(runtime)
        model = self._memory.upkeep.model_for(user.owner, user.thread_id)
        judge = model.judge if model else None
        asked_keys = self._keys_awaiting_answer(user, runtime.state["messages"])
        is_same_request = not set(map(record_id_of, asked_keys)).isdisjoint(map(record_id_of, keys))
        message_text = latest_message_text(runtime)
        shown = self._memory.forgetter.shown(user.owner, asked_keys)
        language = _language_of(runtime.state["messages"])
        answer = _read_answer(message_text, shown, judge, language) if is_same_request else ""
        if not agreed_indexes(answer, 1):  # the question was about one change
            bare_yes = _ASK_FOR_BARE_YES.format(yes=language.text("answer.confirm"))
            return ForgetResult.of(
                status="awaiting_confirmation",
                will_go=self._memory.forgetter.shown(user.owner, keys),
                detail=_ASK_TO_CONFIRM + (bare_yes if is_same_request or judge is None else ""),
            )
        self._memory.forgetter.forget_confirmed(user.owner, user.thread_id, asked_keys)
        detail = "Do not repeat what it was."
        done = ForgetResult.of(forgotten="just what you had shown", detail=detail)
        return replace(done, is_a_yes=answer == "YES")

    def _keys_awaiting_answer(self, user: Speaker, messages: Sequence[AnyMessage]) -> list[str]:
        """Return the keys of the memories that the previous reply asked to forget.

        The list is empty if that question has expired, or did not quote every one of the memories.
        """
        snapshot = self._memory.reader.snapshot(user.owner)
        earlier_rounds = rounds(messages)[:-1]
        # A host that passes messages back without ids gets a new thread on every call, so the
        # question may have been saved under another thread.
        saved_turns = snapshot.transcript(user.thread_id) or snapshot.turns
        if not (saved_turns and earlier_rounds and FORGET_REQUEST in saved_turns[-1].trace):
            return []
        question = saved_turns[-1]
        last_reply = earlier_rounds[-1][-1]
        reply = masked(text_of(last_reply), only_numbers=True)
        keys: list[str] = question.trace[FORGET_REQUEST]["keys"]
        shown = self._memory.forgetter.shown(user.owner, keys)
        is_open = question.text == reply and self._clock() - question.at <= CONFIRMATION_TIMEOUT
        if not is_open:
            return []
        quotes_them_all = set(terms("\n".join(shown))) <= set(terms(reply))
        return keys if quotes_them_all else []


def _language_of(messages: Sequence[AnyMessage]) -> Language:
    """Return the language of the user's newest message that surely shows one."""
    guesses = (detect(text_of(round_[0])) for round_ in reversed(rounds(messages)[-ROUNDS_READ:]))
    return shipped(next((g.code for g in guesses if g and g.confidence == "sure"), None))


def _read_answer(
    message_text: str, shown: Sequence[str], judge: Judge | None, language: Language
) -> str:
    """Classify the user's answer to "shall I forget `shown`?".

    Code reads a bare yes or no. Anything else goes to the model as the `confirmation` narrow
    question. Returns "" if there is no trusted model, or it gives no answer.
    """
    bare = bare_answer(message_text, language)
    if bare is not None:
        return "YES" if bare else "NO"
    if judge is None or not judge.is_trusted():
        return ""
    change = "\n- ".join(["I will forget this for good:", *shown])
    return judge.ask(confirmation([change], masked(message_text))) or ""
