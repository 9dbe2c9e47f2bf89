"""The narrow questions: each has a short prompt, a few records, and a fixed set of answers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from langchain_core.messages import BaseMessage, HumanMessage, SystemMessage

from regulars.text.resources import quoted

_PROMPTS = Path(__file__).parent / "prompts"


@dataclass(frozen=True)
class NarrowQuestion:
    """`name` is its file in `prompts/`, and `answers` a pattern for all that it may be answered."""

    name: str
    answers: re.Pattern[str]
    records: dict[str, Any]

    def request(self) -> list[BaseMessage]:
        return [SystemMessage(_prompt(self.name)), HumanMessage(quoted(self.records))]

    def answer_in(self, text: str) -> str:
        """The answer that is all of `text`, whatever its case and quotes; or else ""."""
        answer = text.strip(" \n.*`\"'。").upper()
        return answer if self.answers.fullmatch(answer) else ""


_CONFIRMATION = re.compile(r"YES|YES_AND|UNSURE|NO|OTHER|ONLY(?:[ ,:]{1,3}\d\d?){1,50}")
_ALLERGY_ENDED = re.compile("ENDED|HOLDS")


def confirmation(changes: Sequence[str], reply: str, aside: str = "") -> NarrowQuestion:
    """Does `reply` agree to the changes, which were put to the customer after any `aside`?"""
    numbered = {str(number): change for number, change in enumerate(changes, 1)}
    before = {"agent_said_just_before": aside} if aside else {}
    return NarrowQuestion(
        "confirmation", _CONFIRMATION, before | {"changes": numbered, "reply": reply}
    )


def agreed_in(answer: str, count: int) -> tuple[int, ...]:
    """The places, from 0, of those of `count` changes that an answer to `confirmation` allows."""
    if answer in ("YES", "YES_AND"):
        return tuple(range(count))
    places = {int(number) - 1 for number in re.findall(r"\d\d?", answer)}
    # "ONLY 1" of one change may mean one of its units.
    return tuple(sorted(places)) if places < set(range(count)) else ()


def allergy_ended(person: str, allergy: str, messages: Sequence[str]) -> NarrowQuestion:
    """Do the customer's `messages` say that the person does not have the allergy?"""
    records = {"person": person, "allergy": allergy, "messages": list(messages)}
    return NarrowQuestion("allergy_ended", _ALLERGY_ENDED, records)


@cache
def _prompt(name: str) -> str:
    return (_PROMPTS / f"{name}.md").read_text("utf-8")
