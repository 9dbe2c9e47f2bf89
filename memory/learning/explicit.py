"""Keeping a statement at once, because someone asked for that. No model reads it."""

from regulars.memory.language.lexicon import MARKERS, claims_a_right, has
from regulars.memory.language.statements import read
from regulars.memory.language.words import terms
from regulars.memory.learning.by_rules import claims_in
from regulars.memory.learning.corrections import corrected, row_text
from regulars.memory.learning.findings import Claim, Findings
from regulars.memory.learning.graph import apply_findings
from regulars.memory.records import SELF, Editor, Fact, SavedTurn, new_id
from regulars.memory.settings import MemorySettings
from regulars.memory.store.snapshot import Edit, Snapshot
from regulars.storage.errors import InputError

_MEANING = {"subject", "attribute", "value", "negated"}


def add_statement(
    edit: Edit, said: SavedTurn, settings: MemorySettings, *, whole: bool
) -> list[Fact]:
    """Keep `said` as the facts that the rules read in it, or else as a note.

    If it is wanted `whole`, what they leave unread beside those facts becomes a note too.
    """
    _check_not_empty(said)
    snapshot = edit.result()
    claims = list(claims_in(said, snapshot.facts, snapshot, on_request=True))
    if not claims and has("authority", said.text):
        raise InputError("That is about the shop's rules, which memory cannot change.")
    if not claims:
        claims = [Claim(_note(said, snapshot), many=True)]
    elif whole and (rest := _unread(said, claims, snapshot)):
        claims.append(Claim(_note(said.model_copy(update={"text": rest}), snapshot), many=True))
    return apply_findings(edit, Findings(claims), settings)


def correct_fact(
    edit: Edit, old: Fact, said: SavedTurn, by: Editor, settings: MemorySettings
) -> list[Fact]:
    """Put `said` in the place of one fact. Words that are unchanged change nothing."""
    _check_not_empty(said)
    if said.text in (old.text, row_text(old, edit.snapshot.facts)):
        return [old]
    claims = corrected(old, said, by, edit.snapshot)
    new = claims[0].fact
    if new.model_dump(include=_MEANING) == old.model_dump(include=_MEANING):
        edit.put(old.model_copy(update={"text": new.text, "changed_by": by}))
    return apply_findings(edit, Findings(claims), settings)


def _check_not_empty(said: SavedTurn) -> None:
    if not said.text:
        raise InputError("There is nothing to remember: the text is empty.")


def _unread(said: SavedTurn, claims: list[Claim], snapshot: Snapshot) -> str:
    """The clauses that tell something which the rules have no attribute for."""
    quotes = {claim.fact.quote for claim in claims}
    return ", ".join(
        clause.quote
        for clause in read(said.text, snapshot.facts)
        if not (clause.attribute or clause.quote in quotes or claims_a_right(clause.quote))
        and not any(has(aside, clause.quote) for aside in ("small_talk", "question", "past"))
        and len(terms(MARKERS["meta"].sub(" ", clause.quote))) > 1
    )


def _note(turn: SavedTurn, snapshot: Snapshot) -> Fact:
    said = read(turn.text, snapshot.facts)
    return Fact(
        id=new_id("f"),
        subject=said[0].subject if said else SELF,
        attribute="note",
        value=turn.text,
        text=turn.text,
        quote=turn.text,
        certainty="tentative" if any(clause.hedged for clause in said) else "stated",
        at=turn.at,
        sources=turn.sources,
    )
