"""Adding, correcting and ending facts immediately, without waiting for reflection."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from regulars.memory.forgetting.in_flight import TurnStarts
from regulars.memory.jobs import MemoryJobs
from regulars.memory.learning.by_model import Batch
from regulars.memory.learning.corrections import AllergyAtStakeError, still_holds
from regulars.memory.learning.dropped import count_dropped
from regulars.memory.learning.explicit import (
    add_findings,
    check_not_empty,
    correct_fact,
    read_by_model,
)
from regulars.memory.learning.findings import Findings
from regulars.memory.learning.timeline import is_due
from regulars.memory.records import (
    EditedBy,
    Fact,
    SavedTurn,
    Turn,
    turn_key,
)
from regulars.memory.service.reader import MemoryReader
from regulars.memory.settings import MemorySettings
from regulars.memory.store.repository import Repository
from regulars.memory.store.snapshot import Snapshot
from regulars.memory.store.transcripts import (
    unsaved_turn,
)
from regulars.storage.errors import InputError
from regulars.storage.home import Home
from regulars.text.locales import Message
from regulars.text.masking import masked
from regulars.text.words import storable


class FactEditor:
    """Changes a customer's facts when a tool, a host, the customer or staff ask for it."""

    def __init__(
        self,
        home: Home,
        settings: MemorySettings,
        repository: Repository,
        jobs: MemoryJobs,
        starts: TurnStarts,
        reader: MemoryReader,
    ) -> None:
        self._home = home
        self._settings = settings
        self._repository = repository
        self._jobs = jobs
        self._starts = starts
        self._reader = reader

    def add(self, owner: str, text: str, sources: Sequence[str] = ()) -> list[Fact]:
        """Store `text` as the facts that the model, or else the rules, extract from it.

        Any part that the rules cannot parse is stored as a note.
        """
        statement = unsaved_turn(text, self._home.clock(), sources)
        check_not_empty(statement)
        batch = Batch([], [statement], to_remember=statement.text)
        return self._extract_and_store(owner, batch, statement, rest_as_note=True)

    def remember(
        self, owner: str, asked: str, turns: Sequence[Turn], quote: Turn | None
    ) -> list[Fact]:
        """Store the facts in `turns` that the agent has asked to save with the text `asked`.

        `quote` is the customer's own wording, which the rules parse if no model finds a fact.
        """
        now = self._home.clock()
        records = self._reader.snapshot(owner).records
        readable_turns = []
        for turn in turns:
            saved = records.get(turn_key(turn.id))  # forgotten text is already cut from it
            unsaved = unsaved_turn(saved.text if saved else turn.text, now, [turn.id])
            if not (isinstance(saved, SavedTurn) and saved.private):
                readable_turns.append(unsaved.model_copy(update={"role": turn.role}))
        statement = unsaved_turn(quote.text, now, [quote.id]) if quote else None
        batch = Batch([], readable_turns, to_remember=masked(storable(asked)))
        # The rules cover a shop's topics, so only outside a shop is the remainder worth a note.
        return self._extract_and_store(
            owner, batch, statement, rest_as_note=bool(self._settings.purpose)
        )

    def correct(
        self, owner: str, fact_id: str, text: str, by: EditedBy, *, keep_allergies: bool = False
    ) -> list[Fact]:
        """Replace one fact with what `text` says. Saved conversations are not changed.

        With `keep_allergies`, one that would drop any raises `AllergyAtStakeError` instead.
        """
        statement = unsaved_turn(text, self._home.clock())
        check_not_empty(statement)
        batch = Batch([], [statement], to_remember=statement.text)
        findings = self._read_by_model(owner, self._reader.snapshot(owner), batch)
        with self._repository.edit(owner) as edit:
            old = edit.snapshot.records.get(fact_id)
            if not isinstance(old, Fact):
                raise InputError(f"There is no fact {fact_id!r}.")
            allergies = [fact for fact in edit.snapshot.facts if fact.is_allergy]
            statement = unsaved_turn(text, edit.snapshot.not_before_the_last(self._home.clock()))
            facts = correct_fact(edit, old, statement, by, findings, self._settings)
            after = edit.result().facts
            dropped = [allergy.value for allergy in allergies if not still_holds(allergy, after)]
            if keep_allergies and dropped:
                raise AllergyAtStakeError(dropped)
            return facts

    def may_have_ended_facts(self, owner: str) -> bool:
        """A cheap check of whether `end_facts` may have anything to do."""
        snapshot, now = self._repository.read(owner), self._home.clock()
        has_an_exception = any(fact.scope for fact in snapshot.facts)
        return has_an_exception or any(is_due(fact, now) for fact in snapshot.fact_views.dated)

    def end_facts(self, owner: str, has_ended: Callable[[Fact], bool] = lambda _: False) -> None:
        """Start and end the facts whose dates have come, and delete exceptions that `has_ended`.

        An exception is a fact with a scope, such as a size for one order only.
        """
        facts = self._reader.snapshot(owner).facts
        ended = [fact for fact in facts if fact.scope and has_ended(fact)]
        if ended:
            with self._repository.edit(owner) as edit:
                edit.delete(*ended)

    def _read_by_model(self, owner: str, snapshot: Snapshot, batch: Batch) -> Findings:
        """Return what the model finds in `batch`, or nothing if there is none or memory is off."""
        extractor = self._jobs.extractor(self._jobs.model_for(owner))
        if not extractor or snapshot.consent.off:
            return Findings()
        now = snapshot.not_before_the_last(self._home.clock())
        batch = replace(batch, fresh=[turn.model_copy(update={"at": now}) for turn in batch.fresh])
        findings = read_by_model(extractor, snapshot, batch)
        count_dropped(self._home, findings.dropped)
        return findings

    def _extract_and_store(
        self, owner: str, batch: Batch, statement: SavedTurn | None, *, rest_as_note: bool
    ) -> list[Fact]:
        """Have the model read `batch` while no lock is held, and then store the facts.

        If there is no model or it finds none, the rules parse `statement` instead.
        """
        snapshot = self._reader.snapshot(owner)
        findings = self._read_by_model(owner, snapshot, batch)
        with self._repository.edit(owner) as edit:
            if edit.snapshot.consent.off:
                raise InputError(Message("error.memory.is_off"))
            if findings.candidates and edit.snapshot.forgetting != snapshot.forgetting:
                # The findings may repeat what was forgotten while the model was reading.
                findings = Findings(allergies_ended=set())
            if statement:
                said_at = edit.snapshot.not_before_the_last(self._home.clock())
                statement = statement.model_copy(update={"at": said_at})
            facts = add_findings(
                edit, findings, statement, self._settings, rest_as_note=rest_as_note
            )
            if findings.secrets:
                self._jobs.masking.in_memory(edit, owner, findings.secrets)
                facts = [fact for fact in edit.result().facts if fact.id in {f.id for f in facts}]
            if any(turn.sources for turn in batch.fresh):
                self._starts.add_facts(owner, facts)
            return facts
