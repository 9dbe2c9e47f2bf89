"""The second opinion without which no allergy ends."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from regulars.llm.judge import Judge
from regulars.llm.narrow_questions import allergy_ended
from regulars.memory.learning.applying import apply_findings
from regulars.memory.learning.findings import Claim, Findings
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
    """Ask about each allergy that the findings would end, and note in them which may end.

    The findings are tried on a draft, so that no way of ending one is missed.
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

    for place, claim in enumerate(findings.claims):
        fact = claim.fact
        if _denies_nothing(claim, snapshot) and answer(fact.subject, fact.value) == "HOLDS":
            findings.claims[place] = replace(claim, fact=_as_allergy(fact))
    apply_findings(Edit(snapshot), findings, settings, may_end)
    findings.allergies_ended = {key for key, has_ended in verdicts.items() if has_ended}
    findings.dropped.extend("allergy_stands" for has_ended in verdicts.values() if not has_ended)


def _denies_nothing(claim: Claim, snapshot: Snapshot) -> bool:
    """Whether it says "not allergic" out of the blue. Small models file "can't eat nuts" so."""
    fact = claim.fact
    if not (fact.attribute == ALLERGY and fact.negated and fact.certainty == "stated"):
        return False
    is_known = any(
        (old.subject, old.attribute, old.value) == (fact.subject, ALLERGY, fact.value)
        for old in snapshot.facts
    )
    return claim.update == "new" and not (claim.replaces or is_known or fact.valid_until)


def _as_allergy(denial: Fact) -> Fact:
    changes = {"negated": False, "pinned": True, "importance": 1, "text": denial.quote}
    return denial.model_copy(update=changes)
