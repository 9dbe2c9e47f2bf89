"""Asking a narrow question before an allergy may end, as a check on the extracting model."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from regulars.llm.judge import Judge
from regulars.llm.narrow_questions import allergy_ended
from regulars.memory.learning.applying import apply_findings
from regulars.memory.learning.findings import Candidate, Findings
from regulars.memory.records import ALLERGY, Fact, SavedTurn
from regulars.memory.settings import MemorySettings
from regulars.memory.store.snapshot import Edit, Snapshot


def judge_allergies(
    findings: Findings,
    snapshot: Snapshot,
    fresh: Sequence[SavedTurn],
    judge: Judge | None,
    settings: MemorySettings,
) -> None:
    """Ask the judge about each allergy that `findings` would end, and record its verdicts in them.

    The findings are applied to a throwaway edit, so that no way of ending an allergy is missed. An
    unprompted "not allergic" is checked too, and becomes an allergy if the judge says that it
    holds.
    """
    messages = [turn.text for turn in fresh if turn.role == "user"]
    verdicts: dict[tuple[str, str], bool] = {}

    @cache
    def answer(person: str, allergy: str) -> str | None:
        return judge.ask(allergy_ended(person, allergy, messages)) if judge else None

    def may_end(allergy: Fact) -> bool:
        key = allergy.subject, allergy.value
        verdicts[key] = judge is not None and judge.is_trusted() and answer(*key) == "ENDED"
        return verdicts[key]

    for index, candidate in enumerate(findings.candidates):
        fact = candidate.fact
        if (
            _is_unprompted_denial(candidate, snapshot)
            and answer(fact.subject, fact.value) == "HOLDS"
        ):
            findings.candidates[index] = replace(candidate, fact=_as_allergy(fact))
    apply_findings(Edit(snapshot), findings, settings, may_end)
    findings.allergies_ended = {key for key, has_ended in verdicts.items() if has_ended}
    findings.dropped.extend("allergy_stands" for has_ended in verdicts.values() if not has_ended)


def _is_unprompted_denial(candidate: Candidate, snapshot: Snapshot) -> bool:
    """Whether the candidate denies an allergy that was never recorded.

    Small models extract "can't eat nuts" as "not allergic to nuts".
    """
    fact = candidate.fact
    if not (fact.attribute == ALLERGY and fact.negated and fact.certainty == "stated"):
        return False
    is_known = any(
        (old.subject, old.attribute, old.value) == (fact.subject, ALLERGY, fact.value)
        for old in snapshot.facts
    )
    return candidate.update == "new" and not (candidate.replaces or is_known or fact.valid_until)


def _as_allergy(denial: Fact) -> Fact:
    """Turn a mistaken denial into the allergy that the customer meant."""
    changes = {"negated": False, "pinned": True, "importance": 1, "text": denial.quote}
    return denial.model_copy(update=changes)
