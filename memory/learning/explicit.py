"""Keeping a statement at once, because someone asked for that. No model reads it."""

from regulars.memory.language.lexicon import has
from regulars.memory.language.statements import read
from regulars.memory.learning.by_rules import claims_in
from regulars.memory.learning.findings import Claim, Findings
from regulars.memory.learning.graph import apply_findings
from regulars.memory.records import SELF, Fact, SavedTurn, new_id
from regulars.memory.settings import MemorySettings
from regulars.memory.store.snapshot import Edit, Snapshot
from regulars.storage.errors import InputError

_PLACE = {"kind", "subject", "attribute", "pinned", "importance"}


def add_statement(
    edit: Edit, said: SavedTurn, settings: MemorySettings, in_place_of: Fact | None = None
) -> list[Fact]:
    """Keep `said` as the facts that the rules read in it, or else whole, as a note."""
    if not said.text:
        raise InputError("There is nothing to remember: the text is empty.")
    snapshot = edit.result()
    claims = list(claims_in(said, snapshot.facts, snapshot))
    if not claims:
        if has("authority", said.text):
            raise InputError("That is about the shop's rules, which memory cannot change.")
        place = in_place_of.model_dump(include=_PLACE) if in_place_of else {}
        claims = [Claim(_note(said, snapshot).model_copy(update=place), many=True)]
    return apply_findings(edit, Findings(claims), settings)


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
