"""The narrow questions: each has a short prompt, a few records, and a fixed set of answers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage

from regulars.llm.cut_off import cut_off_reason
from regulars.llm.messages import text_of, without_thinking
from regulars.text.resources import prompt_json

_PROMPTS = Path(__file__).parent / "prompts"


@dataclass(frozen=True)
class NarrowQuestion:
    """A question for a model that has a fixed set of answers."""

    name: str
    """The name of its prompt's file in `prompts/`."""
    answers: re.Pattern[str]
    """A pattern that matches every allowed answer."""
    records: dict[str, Any]
    """The data that the question is about, which is sent as JSON."""
    addition: str | None = None
    """The name of another file in `prompts/`, which follows the first."""

    def request(self) -> list[BaseMessage]:
        prompt = "\n\n".join(map(_prompt, filter(None, (self.name, self.addition))))
        return [SystemMessage(prompt), HumanMessage(prompt_json(self.records))]

    def answer_of(self, message: AIMessage) -> str:
        """Return the allowed answer that a model gave, ignoring case and quotes, or else ""."""
        answer = without_thinking(text_of(message)).strip(" \n.*`\"'。").upper()
        return answer if self.answers.fullmatch(answer) and not cut_off_reason(message) else ""


_CONFIRMATION = re.compile(r"YES|YES_AND|UNSURE|NO|OTHER|ONLY(?:[ ,:]{1,3}\d\d?){1,50}")
_ALLERGY_ENDED = re.compile("ENDED|HOLDS")
_AFTER_CLOSING = re.compile("STAFF|BOTH|SETTLED|OTHER")
_VERDICT_WORD = re.compile(
    r"(?P<first>\d{1,3})(?:[-–](?P<last>\d{1,3}))?|\b(?P<word>OK|DEED|PROMISE|FACT|DEPENDS)\b"
)
_VERDICT = re.compile(r"\A(?!NOT OK$).*\b(?:OK|DEED|PROMISE|FACT|DEPENDS)\b.*", re.DOTALL)
"""A fault counts wherever it stands in the answer, since to ignore it would send the reply."""


def confirmation(changes: Sequence[str], reply: str, aside: str = "") -> NarrowQuestion:
    """Build the question of whether the customer's `reply` agrees to the proposed `changes`.

    `aside` is anything that the agent said just before it showed them.
    """
    numbered = {str(number): change for number, change in enumerate(changes, 1)}
    before = {"agent_said_just_before": aside} if aside else {}
    return NarrowQuestion(
        "confirmation", _CONFIRMATION, before | {"changes": numbered, "reply": reply}
    )


def agreed_indexes(answer: str, count: int) -> tuple[int, ...]:
    """Return the indexes of the changes that an answer to `confirmation` agrees to.

    With `count` = 3, "YES" gives (0, 1, 2), "ONLY 1, 3" gives (0, 2), and "NO" gives ().
    """
    if answer in ("YES", "YES_AND"):
        return tuple(range(count))
    indexes = {int(number) - 1 for number in re.findall(r"\d\d?", answer)}
    # "ONLY" must leave something out: "ONLY 1" of a single change may mean one of its units.
    return tuple(sorted(indexes)) if indexes < set(range(count)) else ()


def allergy_ended(person: str, allergy: str, messages: Sequence[str]) -> NarrowQuestion:
    """Build the question of whether `messages` say that the person does not have the allergy."""
    records = {"person": person, "allergy": allergy, "messages": list(messages)}
    return NarrowQuestion("allergy_ended", _ALLERGY_ENDED, records)


def after_closing(shop_wrote: Sequence[str], message: str) -> NarrowQuestion:
    """Build the question of whether `message` is for the staff who have just closed a ticket."""
    records = {"shop_wrote": list(shop_wrote), "message": message}
    return NarrowQuestion("after_closing", _AFTER_CLOSING, records)


def reply_check(
    records: dict[str, Any], sentences: Sequence[str], *, asks_if_covered: bool = False
) -> NarrowQuestion:
    """Build the question of which of a reply's `sentences` the `records` do not support.

    With `asks_if_covered`, it also asks whether the reply leaves nothing of the message open.
    Without, it also asks whether a question found no answer.
    """
    numbered = {str(number): sentence.strip() for number, sentence in enumerate(sentences, 1)}
    addition = "reply_covers" if asks_if_covered else "reply_answers"
    return NarrowQuestion("reply_check", _VERDICT, records | {"reply": numbered}, addition)


def says_covered(answer: str) -> bool:
    """Whether an answer to `reply_check` plainly says that nothing is wrong or left open."""
    return answer.replace(",", " ").split() == ["OK", "COVERED"]


def says_answered(answer: str) -> bool | None:
    """Whether an answer to `reply_check` says that no question is left open. None if unsaid."""
    said = {*re.findall("[A-Z]+", answer)} & {"ANSWERED", "UNANSWERED", "NOT"}
    return {("ANSWERED",): True, ("UNANSWERED",): False}.get(tuple(said))


def reported_faults(answer: str) -> dict[int, str] | None:
    """Return the fault of each sentence, by index: "2 DEED" gives {1: "deed"}, and "OK" {}.

    Return None if the answer is neither.
    """
    parts = [*_VERDICT_WORD.finditer(answer)]
    named = [part for part in parts if part["word"] != "OK"]
    if not any(part["word"] for part in named):
        return {} if any(part["word"] for part in parts) else None
    if named[0]["word"]:  # as in "DEED 2, FACT 3"
        parts.reverse()
    faults: dict[int, str] = {}
    numbers: list[int] = []
    for part in parts:
        if part["word"]:
            faults |= {n - 1: part["word"].lower() for n in numbers if part["word"] != "OK"}
            numbers = []
        else:
            numbers += range(int(part["first"]), int(part["last"] or part["first"]) + 1)
    return faults or None


@cache
def _prompt(name: str) -> str:
    return (_PROMPTS / f"{name}.md").read_text("utf-8")
