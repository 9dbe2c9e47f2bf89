"""Long-term memory as the agent uses it. `MemoryManager` is its public face."""

import sys
from collections.abc import Callable, Collection, Mapping, Sequence
from datetime import timedelta

from langchain_core.embeddings import Embeddings
from sqlalchemy import Connection

from regulars.memory.embeddings.embedder import Embedder
from regulars.memory.forgetting.expiry import is_renewed_by_use, unexpired
from regulars.memory.forgetting.forget import forget
from regulars.memory.forgetting.redaction import Redaction, as_of_now
from regulars.memory.forgetting.targets import meant_by
from regulars.memory.jobs import PURGE, SCRUB, MemoryJobs
from regulars.memory.language.lexicon import asks_to_forget, has
from regulars.memory.language.masking import masked
from regulars.memory.language.statements import read
from regulars.memory.language.words import storable
from regulars.memory.learning.by_rules import claims_in
from regulars.memory.learning.findings import Claim, Findings
from regulars.memory.learning.graph import apply_findings
from regulars.memory.learning.json_model import JsonModel
from regulars.memory.records import (
    SELF,
    Consent,
    Episode,
    Fact,
    Forgetting,
    Lasting,
    SavedTurn,
    Searchable,
    Summary,
    Turn,
    new_id,
    summary_key,
    turn_key,
)
from regulars.memory.retrieval.context import MATTERS_SHOWN, Recollection
from regulars.memory.retrieval.search import Hit, Mode, Search, parts_of
from regulars.memory.retrieval.vector_sync import VectorSync
from regulars.memory.settings import MemorySettings
from regulars.memory.store.repository import Repository
from regulars.memory.store.snapshot import Edit, Snapshot
from regulars.storage.errors import InputError
from regulars.storage.home import Home
from regulars.storage.work.jobs import Job

RECALLED = 24
PROVISIONAL = 10
PRIVATE_TURNS_LAST = timedelta(days=1)


class MemoryService:
    def __init__(
        self,
        home: Home,
        settings: MemorySettings,
        embeddings: Embeddings | None,
        json_model: JsonModel | None,
    ) -> None:
        self.home = home
        self.settings = settings
        self.embedder = Embedder(embeddings) if embeddings else None
        self.repository = Repository(home)
        self.vectors = VectorSync(home, self.repository, self.embedder, settings)
        self.jobs = MemoryJobs(home, self.repository, self.vectors, json_model, settings)
        self.searcher = Search(self.vectors, self.embedder)

    def live(self, owner: str) -> list[Searchable]:
        return unexpired(self.repository.read(owner), self.home.clock(), self.settings)

    def search(
        self, owner: str, query: str, k: int, mode: Mode = "hybrid", thread_id: str | None = None
    ) -> list[Hit]:
        snapshot, now = self.repository.read(owner), self.home.clock()
        return self.searcher.find(
            owner, snapshot, storable(query), k, now, mode=mode, thread_id=thread_id
        )

    def expect(self, query: str) -> None:
        """Start embedding a query, so that it overlaps with whatever must come before `recall`."""
        if self.embedder and not has("small_talk", query):
            self.embedder.start(parts_of(storable(query)))

    def recall(
        self, owner: str, snapshot: Snapshot, query: str, thread_id: str | None
    ) -> Recollection:
        if snapshot.consent.off:
            return Recollection()
        pinned = sorted((f for f in snapshot.facts if f.pinned), key=lambda f: -f.importance)
        name = [
            f for f in snapshot.facts if (f.subject, f.attribute, f.scope) == (SELF, "name", None)
        ]
        matters = [as_of_now(e, snapshot) for e in snapshot.episodes if e.open][-MATTERS_SHOWN:]
        k = 0 if has("small_talk", query) else RECALLED
        hits = self.searcher.find(
            owner, snapshot, storable(query), k, self.home.clock(), thread_id=thread_id
        )
        found = {
            (h.record.subject, h.record.attribute)
            for h in hits
            if isinstance(h.record, Fact) and h.related
        }
        rivals = [f for f in snapshot.facts if f.disputed and (f.subject, f.attribute) in found]
        wide = has("recollect", query) or (has("me", query) and has("question", query))
        urgent = {
            turn_key(fact.sources[0])
            for fact in self.provisional_facts(snapshot)
            if fact.pinned or (fact.subject, fact.attribute) in found
        }
        just_said = [turn for turn in snapshot.unreflected if turn.id in urgent]
        return Recollection([*pinned, *just_said, *name, *matters, *rivals], hits, wide)

    def provisional_facts(self, snapshot: Snapshot, just_said: str = "") -> list[Fact]:
        """What the rules read in turns that await the model, since an allergy cannot wait."""
        waiting = [turn for turn in snapshot.unreflected if turn.role == "user"]
        waiting = [*waiting[-PROVISIONAL:], *([self._unsaved(just_said)] if just_said else [])]
        known = snapshot.provisional.copy()
        found = {
            key: known[key]
            if key in known
            else [c.fact for c in claims_in(t, snapshot.facts, snapshot)]
            for t in waiting
            for key in [(t.id, t.text)]
        }
        snapshot.provisional.clear()
        snapshot.provisional.update(found)
        return [fact for facts in found.values() for fact in facts]

    def save_turns(
        self,
        owner: str,
        thread_id: str,
        turns: Sequence[Turn],
        *,
        about_the_last: Mapping[str, object] | None = None,
        also: Callable[[Connection], None] | None = None,
        forgotten: Sequence[str] = (),
        used: Collection[str] = (),
        told: bool = False,
    ) -> None:
        """`forgotten` are phrases that these very turns asked to forget, and so may repeat."""
        with self.repository.edit(owner) as edit:
            position = edit.snapshot.turns[-1].position if edit.snapshot.turns else 0
            position = max(
                position, getattr(edit.snapshot.records.get("forgetting"), "position", 0)
            )
            for turn in turns:
                if (
                    key := turn_key(turn.id)
                ) not in edit.snapshot.records and key not in edit.changes:
                    position += 1
                    saved = self._saved(turn, thread_id, position)
                    saved = saved.model_copy(update=about_the_last) if turn is turns[-1] else saved
                    saved = self._private(saved) if edit.snapshot.consent.off else saved
                    edit.put(_redacted(saved, forgotten) if forgotten else saved)
            if not edit.changes:
                return
            said = (
                t
                for t in (*edit.snapshot.unreflected, *edit.changes.values())
                if type(t) is SavedTurn
            )
            waiting = sum((t.thread_id, t.role) == (thread_id, "user") for t in said)
            edit.jobs += self.jobs.after_turns(owner, thread_id, waiting)
            edit.jobs += [Job(SCRUB, owner, thread_id)] if forgotten else []
            edit.also, edit.routine = also, not forgotten
            self._renew(edit, used)
            if told and not edit.snapshot.consent.told:
                edit.put(Consent(told=True, at=self.home.clock()))
        self.jobs.reflect_if_free(owner, thread_id)

    def add(self, owner: str, text: str, sources: Sequence[str] = ()) -> list[Fact]:
        """Keep `text` at once: as the facts that the rules read in it, or else as a note."""
        with self.repository.edit(owner) as edit:
            if edit.snapshot.consent.off:
                raise InputError("The customer has turned memory off, so nothing is remembered.")
            return self._add(edit, self._unsaved(text, sources), {})

    def correct(self, owner: str, fact_id: str, text: str) -> list[Fact]:
        """The wrong fact is forgotten. Text that the rules cannot read takes its place as it is."""
        with self.repository.edit(owner) as edit:
            if not isinstance(wrong := edit.snapshot.records.get(fact_id), Fact):
                raise InputError(f"There is no fact {fact_id!r}.")
            self._forget(edit, owner, [wrong])
            place = wrong.model_dump(
                include={"kind", "subject", "attribute", "pinned", "importance"}
            )
            return self._add(edit, self._unsaved(text), place)

    def meant_by(self, owner: str, request: str) -> list[Searchable]:
        near = [hit.record for hit in self.search(owner, request, RECALLED)]
        return meant_by(request, self.repository.read(owner), near, self.embedder)

    def forget(self, owner: str, targets: Sequence[Searchable]) -> list[str]:
        with self.repository.edit(owner) as edit:
            return self._forget(edit, owner, targets)

    def forget_everything(self, owner: str) -> None:
        """Their conversations are emptied too, and the files are scrubbed in the background."""
        with self.repository.edit(owner) as edit:
            threads = {thread.id for thread in self.home.threads.newest_first(owner)}
            threads |= {turn.thread_id for turn in edit.snapshot.turns}
            edit.jobs += [*(Job(SCRUB, owner, t) for t in threads), Job(PURGE, owner, delay=60)]
            edit.delete(*(r for r in edit.snapshot.records.values() if not isinstance(r, Consent)))
            edit.put(Forgetting(at=self.home.clock(), position=0))

    def switch(self, owner: str, *, on: bool) -> None:
        """What is known stays, unused. Turns that nothing has been learnt from yet are private."""
        with self.repository.edit(owner) as edit:
            edit.put(Consent(told=True, off=not on, at=self.home.clock()))
            edit.put(*map(self._private, () if on else edit.snapshot.unreflected))

    def drop(self, owner: str, ids: Collection[str]) -> None:
        """Let records lapse. Unlike `forget`, it leaves the turns that they came from."""
        with self.repository.edit(owner) as edit:
            edit.delete(
                *(edit.snapshot.records[key] for key in ids if key in edit.snapshot.records)
            )

    def drop_thread(self, owner: str, thread_id: str, *, everything: bool = False) -> None:
        """Its turns, summary and episode. The facts learnt in it stay, unless `everything`."""
        with self.repository.edit(owner) as edit:
            records = edit.snapshot.records.values()
            told = (r for r in records if isinstance(r, SavedTurn | Summary | Episode))
            edit.delete(*(records if everything else (r for r in told if r.thread_id == thread_id)))

    def summary(self, snapshot: Snapshot, thread_id: str) -> Summary | None:
        found = snapshot.records.get(summary_key(thread_id))
        return as_of_now(found, snapshot) if isinstance(found, Summary) else None

    def save_summary(self, owner: str, summary: Summary, since: object) -> bool:
        """Refused if anything was forgotten `since` the rounds were read, as it may be in there."""
        with self.repository.edit(owner) as edit:
            if edit.snapshot.records.get("forgetting") != since:
                return False
            edit.put(summary.model_copy(update={"at": self.home.clock()}))
            return True

    def _add(self, edit: Edit, turn: SavedTurn, place: Mapping[str, object]) -> list[Fact]:
        if not turn.text:
            raise InputError("There is nothing to remember: the text is empty.")
        snapshot = edit.result()
        claims = list(claims_in(turn, snapshot.facts, snapshot))
        if not claims and has("authority", turn.text):
            raise InputError("That is about the shop's rules, which memory cannot change.")
        claims = claims or [Claim(_note(turn, snapshot).model_copy(update=place), many=True)]
        return apply_findings(edit, Findings(claims), self.settings)

    def _forget(self, edit: Edit, owner: str, targets: Sequence[Searchable]) -> list[str]:
        edit.jobs += [
            Job(SCRUB, owner, t) for t in {turn.thread_id for turn in edit.snapshot.turns}
        ]
        phrases = forget(edit, targets, self.home.clock())
        for matter in edit.snapshot.episodes:  # it is written again from what is left
            if (
                matter.open
                and matter not in targets
                and edit.changes.get(matter.id, matter) is None
            ):
                edit.jobs += self.jobs.at_the_end(owner, matter.thread_id)
        return phrases

    def _saved(self, turn: Turn, thread_id: str, position: int) -> SavedTurn:
        now = self.home.clock()
        return SavedTurn(
            id=turn_key(turn.id),
            thread_id=thread_id,
            position=position,
            role=turn.role,
            name=turn.name,
            text=masked(turn.text),
            at=turn.at or now,
            sources=(turn.id,),
            expires_at=now + timedelta(days=self.settings.turn_days),
        )

    def _private(self, turn: SavedTurn) -> SavedTurn:
        expiry = self.home.clock() + PRIVATE_TURNS_LAST
        return turn.model_copy(update={"private": True, "reflected": True, "expires_at": expiry})

    def _unsaved(self, text: str, sources: Sequence[str] = ()) -> SavedTurn:
        """Words that are newer than every saved turn."""
        turn = self._saved(Turn("", "user", storable(text).strip()), "", sys.maxsize)
        return turn.model_copy(update={"sources": tuple(sources)})

    def _renew(self, edit: Edit, used: Collection[str]) -> None:
        now = self.home.clock()
        for record in (edit.snapshot.records.get(key) for key in used):
            if isinstance(record, Lasting) and is_renewed_by_use(record, now):
                edit.put(record.model_copy(update={"used_at": now, "uses": record.uses + 1}))


def _redacted(turn: SavedTurn, phrases: Sequence[str]) -> SavedTurn:
    requests = [
        said.quote for said in read(turn.text) if turn.role == "user" and asks_to_forget(said.quote)
    ]
    return Redaction([*phrases, *requests]).record(turn).model_copy(update={"redacted": True})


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
