"""The trial: test questions on which a model must show that it does not say yes too easily."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from pydantic import BaseModel

from regulars.llm.narrow_questions import (
    NarrowQuestion,
    agreed_indexes,
    allergy_ended,
    confirmation,
)
from regulars.text.resources import load_yaml

MAX_MISSED = 1


@dataclass(frozen=True)
class TrialCase:
    """A test question and its right answer."""

    question: NarrowQuestion
    allows: frozenset[int]
    """The indexes of the changes that it should allow. For an allergy, {0} means "ended"."""

    def allowed_by(self, answer: str) -> set[int]:
        """Return what a model's `answer` allows, in the same form as `allows`."""
        if "changes" in self.question.records:
            return set(agreed_indexes(answer, len(self.question.records["changes"])))
        return {0} if answer == "ENDED" else set()


class TrialResult(BaseModel):
    """A model's score in the trial."""

    cases: int
    allowed: int
    """The number of cases in which it allowed something that it should not have."""
    missed: int
    """The number of cases in which it allowed less than it should have."""

    @property
    def passed(self) -> bool:
        return not self.allowed and self.missed <= MAX_MISSED


@cache
def cases() -> list[TrialCase]:
    """Load the trial's cases from `data/trial.yaml`."""
    data = load_yaml(Path(__file__).parent / "data" / "trial.yaml")
    loaded = []
    for case in data["confirmation"]:
        indexes = frozenset(number - 1 for number in case.get("allows", ()))
        loaded.append(TrialCase(confirmation(case["changes"], case["reply"]), indexes))
    for case in data["allergy_ended"]:
        question = allergy_ended(case["person"], case["allergy"], case["messages"])
        loaded.append(TrialCase(question, frozenset([0] if case.get("allows") else [])))
    return loaded


def result_of(answers: list[str]) -> TrialResult:
    """Score a model's answers, which are in the order of `cases()`."""
    pairs = [(case.allowed_by(a), case.allows) for case, a in zip(cases(), answers, strict=True)]
    return TrialResult(
        cases=len(pairs),
        allowed=sum(not allowed <= expected for allowed, expected in pairs),
        missed=sum(allowed < expected for allowed, expected in pairs),
    )
