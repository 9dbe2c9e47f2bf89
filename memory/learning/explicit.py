"""Storing or correcting a statement immediately, because somebody asked for it."""

import logging
from contextvars import Context
from dataclasses import replace

from regulars.memory.learning.applying import apply_findings
from regulars.memory.learning.by_model import Batch, Extractor
from regulars.memory.learning.by_rules import candidates_in
from regulars.memory.learning.corrections import corrected, row_text, still_holds, unclear
from regulars.memory.learning.findings import Candidate, Findings
from regulars.memory.records import SELF, EditedBy, Fact, SavedTurn, new_id
from regulars.memory.settings import MemorySettings
from regulars.memory.store.snapshot import Edit, Snapshot
from regulars.memory.wordlists.lexicon import MARKERS, claims_a_right, has
from regulars.memory.wordlists.statements import parse_statements
from regulars.storage.errors import InputError, one_line
from regulars.text.locales import Message
from regulars.text.masking import MASK, secrets_pattern
from regulars.text.words import terms

log = logging.getLogger(__name__)

_MEANING_FIELDS = {"subject", "attribute", "value", "negated"}


def read_by_model(extractor: Extractor, snapshot: Snapshot, batch: Batch) -> Findings:
    """Return what the model finds in the batch, or empty findings if the call fails."""
    try:  # an empty context keeps the call out of the calling graph's run and stream
        return Context().run(extractor.find, snapshot, batch)
    except Exception as error:  # each provider has errors of its own
        log.warning("The model did not read what is to be remembered: %s", one_line(error))
        return Findings(allergies_ended=set(), dropped=["unusable_answer"])


def add_findings(
    edit: Edit,
    findings: Findings,
    statement: SavedTurn | None,
    settings: MemorySettings,
    *,
    rest_as_note: bool,
) -> list[Fact]:
    """Store what a model found or, failing that, what the rules find in `statement`.

    With `rest_as_note`, any part that the rules cannot parse is stored as a note beside their
    facts. Returns the stored and the ended facts. Raises `InputError` for a secret, a claim to an
    entitlement, or the unconfirmed end of an allergy.
    """
    if not (findings.candidates or findings.ended_by):
        if "claim_to_a_right" in findings.dropped:
            raise InputError(Message("memory.about_the_rules"))
        if "secret" in findings.dropped:
            raise InputError(Message("error.memory.secret"))
        if statement is None:
            return []
        if findings.secrets:
            text = secrets_pattern(findings.secrets).sub(MASK, statement.text)
            statement = statement.model_copy(update={"text": text})
        findings.candidates = _read_by_rules(statement, edit.result(), rest_as_note=rest_as_note)
    facts = apply_findings(edit, findings, settings)
    if (
        not facts
        and not edit.changes
        and (findings.candidates or "allergy_stands" in findings.dropped)
    ):
        raise InputError(Message("error.memory.allergy_stands"))
    ended = [edit.changes.get(key) for key in findings.ended_by]
    return [*facts, *(fact for fact in ended if isinstance(fact, Fact) and fact not in facts)]


def _read_by_rules(
    statement: SavedTurn, snapshot: Snapshot, *, rest_as_note: bool
) -> list[Candidate]:
    """Return the rules' candidates for `statement`. If they find none, all of it becomes a note."""
    candidates = list(candidates_in(statement, snapshot.facts, snapshot, on_request=True))
    if not candidates and has("authority", statement.text):
        raise InputError(Message("memory.about_the_rules"))
    if not candidates:
        return [Candidate(_note(statement, snapshot), many=True)]
    if rest_as_note and (rest := _unparsed_text(statement, candidates, snapshot)):
        candidates.append(
            Candidate(_note(statement.model_copy(update={"text": rest}), snapshot), many=True)
        )
    return candidates


def correct_fact(
    edit: Edit,
    old: Fact,
    statement: SavedTurn,
    by: EditedBy,
    by_model: Findings,
    settings: MemorySettings,
) -> list[Fact]:
    """Replace the fact `old` with what `statement` says. Unchanged text changes nothing.

    A model's findings are used if they deny, end or replace `old`. Otherwise the rules read it.
    """
    if statement.text in (old.text, row_text(old, edit.snapshot.facts)):
        return [old]
    findings = _as_a_correction(by_model, old, by)
    trial = Edit(edit.snapshot)
    apply_findings(trial, findings, settings)
    if not still_holds(old, trial.result().facts):
        return apply_findings(edit, findings, settings)

    candidates = corrected(old, statement, by, edit.snapshot)
    new = candidates[0].fact
    if new.model_dump(include=_MEANING_FIELDS) == old.model_dump(include=_MEANING_FIELDS):
        if "allergy_stands" in by_model.dropped:  # its new words would say that it is over
            raise unclear(old)
        edit.put(old.model_copy(update={"text": new.text, "changed_by": by}))
    return apply_findings(edit, Findings(candidates), settings)


def _as_a_correction(by_model: Findings, old: Fact, by: EditedBy) -> Findings:
    """Return a model's new facts, marked as corrected by hand, and its end of `old` alone."""
    candidates = [
        replace(one, fact=one.fact.model_copy(update={"changed_by": by}), update="correction")
        for one in by_model.candidates
    ]
    ended_by = {key: turn for key, turn in by_model.ended_by.items() if key == old.id}
    return Findings(candidates, ended_by=ended_by, allergies_ended=by_model.allergies_ended)


def check_not_empty(statement: SavedTurn) -> None:
    if not statement.text:
        raise InputError(Message("error.memory.empty"))


def _unparsed_text(statement: SavedTurn, candidates: list[Candidate], snapshot: Snapshot) -> str:
    """Return the meaningful clauses of `statement` for which the rules have no attribute."""
    quotes = {candidate.fact.quote for candidate in candidates}
    return ", ".join(
        clause.quote
        for clause in parse_statements(statement.text, snapshot.facts)
        if not (clause.attribute or clause.quote in quotes or claims_a_right(clause.quote))
        and not any(has(aside, clause.quote) for aside in ("small_talk", "question", "past"))
        and len(terms(MARKERS["meta"].sub(" ", clause.quote))) > 1
    )


def _note(turn: SavedTurn, snapshot: Snapshot) -> Fact:
    """Return a fact that holds the turn's text as it is, with the attribute "note"."""
    statements = parse_statements(turn.text, snapshot.facts)
    return Fact(
        id=new_id("f"),
        subject=statements[0].subject if statements else SELF,
        attribute="note",
        value=turn.text,
        text=turn.text,
        quote=turn.text,
        certainty="tentative" if any(clause.hedged for clause in statements) else "stated",
        at=turn.at,
        sources=turn.sources,
    )
