"""Putting a draft through both checks."""

from bisect import bisect_right
from collections.abc import Generator
from dataclasses import replace
from itertools import accumulate

from langchain_core.messages import AIMessage

from regulars.agent.checking.figures import FigureCheck
from regulars.agent.checking.question import OutageError, ReplyQuestion
from regulars.agent.checking.records import TurnRecords
from regulars.agent.checking.review import MATTERS_OF_READING, Finding, Review, unchecked
from regulars.agent.model.steps import ModelCall
from regulars.llm.usage import Usage


class Reviewer:
    """Reviews drafts against one set of records. With no `question`, code alone does."""

    def __init__(self, records: TurnRecords, question: ReplyQuestion | None, usage: Usage) -> None:
        self._records = records
        self._figures = FigureCheck(records)
        self._question = question
        self._usage = usage
        self._had_an_outage = False

    def by_code(self, draft: str) -> Review:
        """Find the sentences with a figure that the records do not hold."""
        review = unchecked(draft)
        text, ends = "".join(review.sentences), [*accumulate(map(len, review.sentences))]
        findings = []
        for figure in self._figures.unsupported(text):
            index = bisect_right(ends, figure.end - 1)
            written = text[figure.start : figure.end].strip()
            findings.append(Finding(index, review.sentences[index].strip(), figure.fault, written))
        return replace(review, findings=findings)

    def in_full(
        self, draft: str, *, if_covered: bool = False
    ) -> Generator[ModelCall, AIMessage, Review]:
        """Add the model's verdict to code's, which stands alone if there is none.

        With `if_covered`, the model also says whether the customer's message is dealt with.
        """
        review = self.by_code(draft)
        if self._question is None or not review.sentences:
            return review
        verdict = None
        try:
            if not self._had_an_outage:
                verdict = yield from self._question.ask(
                    self._records, review, self._usage, if_covered=if_covered
                )
        except OutageError:
            self._had_an_outage = True
        if verdict is None:
            self._usage.missing_verdicts += 1
            return review
        by_code = review.findings
        # To clear a finding is to allow something, which takes a model that has passed its trial.
        others = [finding for finding in by_code if finding.fault not in MATTERS_OF_READING]
        if others != by_code and self._question.judge.is_trusted():
            by_code = others
        findings = sorted([*by_code, *verdict.findings], key=lambda finding: finding.index)
        has_a_fault = any(finding.fault != "depends" for finding in findings)
        is_covered = verdict.is_covered and self._question.judge.is_trusted()
        return replace(
            review,
            findings=findings if has_a_fault else (),
            covers_the_message=is_covered,
            found_an_answer=verdict.found_an_answer,
        )
