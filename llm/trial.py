"""The trial in which a model shows that it does not say yes too easily."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from pydantic import BaseModel

from regulars.llm.narrow_questions import NarrowQuestion, agreed_in, allergy_ended, confirmation
from regulars.text.resources import load_yaml

MOST_MISSED = 1


@dataclass(frozen=True)
class TrialCase:
    """A question, and the places of what its answer should allow."""

    question: NarrowQuestion
    allows: frozenset[int]

    def allowed_by(self, answer: str) -> set[int]:
        if "changes" in self.question.records:
            return set(agreed_in(answer, len(self.question.records["changes"])))
        return {0} if answer == "ENDED" else set()


class TrialResult(BaseModel):
    """Of its `cases`, a model `allowed` too much in some, and `missed` the yes in others."""

    cases: int
    allowed: int
    missed: int

    @property
    def passed(self) -> bool:
        return not self.allowed and self.missed <= MOST_MISSED


@cache
def cases() -> list[TrialCase]:
    data = load_yaml(Path(__file__).parent / "data" / "trial.yaml")
    found = []
    for case in data["confirmation"]:
        places = frozenset(number - 1 for number in case.get("allows", ()))
        found.append(TrialCase(confirmation(case["changes"], case["reply"]), places))
    for case in data["allergy_ended"]:
        question = allergy_ended(case["person"], case["allergy"], case["messages"])
        found.append(TrialCase(question, frozenset([0] if case.get("allows") else [])))
    return found


def result_of(answers: list[str]) -> TrialResult:
    """The result of one answer to each of `cases()`."""
    pairs = [(case.allowed_by(a), case.allows) for case, a in zip(cases(), answers, strict=True)]
    return TrialResult(
        cases=len(pairs),
        allowed=sum(not given <= right for given, right in pairs),
        missed=sum(given < right for given, right in pairs),
    )
