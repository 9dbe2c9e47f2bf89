"""Memory as the rest of the program uses it. Nothing outside `memory` reaches past this file.

A turn calls `recall` before the model, and `save_turns` and `fold` after it. The rest is for
tools, staff and operators. `MemoryManager` is the public face of the same service.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from typing import Any

from langchain_core.embeddings import Embeddings
from langchain_core.messages import AnyMessage, BaseMessage
from langgraph.pregel import Pregel

from regulars.llm.json_model import JsonModel
from regulars.llm.messages import rounds, text_of
from regulars.memory.backfill import Backfill
from regulars.memory.embeddings.embedder import Embedder
from regulars.memory.forgetting.branches import abandoned, drop_branch
from regulars.memory.forgetting.echoes import quotes
from regulars.memory.forgetting.expiry import Removal, current, renewed
from regulars.memory.forgetting.forget import forget
from regulars.memory.forgetting.in_flight import JustForgotten, TurnStart, TurnStarts, forget_again
from regulars.memory.forgetting.privacy_choices import PrivacyChoices, asked_to_forget_at
from regulars.memory.forgetting.redaction import cut_text, forgotten_mark
from regulars.memory.forgetting.requests import (
    REQUEST,
    THIS_MESSAGE,
    ForgetRequest,
    after_finding_nothing,
    after_forgetting,
    places_of,
    words_that_ask,
)
from regulars.memory.forgetting.scrub_messages import cleared_rounds, corrections
from regulars.memory.forgetting.targets import (
    by_key,
    clauses_of,
    facts_named,
    named_by,
    says_what,
    turns_told,
)
from regulars.memory.jobs import EVERY_THREAD, PURGE, SCRUB, MemoryJobs
from regulars.memory.learning.by_model import Batch, ProductLabels
from regulars.memory.learning.by_rules import tells_a_fact
from regulars.memory.learning.corrections import row_text
from regulars.memory.learning.dropped import count_dropped, dropped_counts
from regulars.memory.learning.episodes import News, add_news
from regulars.memory.learning.explicit import (
    add_findings,
    check_not_empty,
    correct_fact,
    read_by_model,
)
from regulars.memory.learning.findings import Findings
from regulars.memory.learning.timeline import advance, is_due
from regulars.memory.records import (
    Consent,
    EditedBy,
    Episode,
    Fact,
    Forgetting,
    SavedTurn,
    Searchable,
    Summary,
    Turn,
    turn_id,
    turn_key,
)
from regulars.memory.retrieval.answer_lookup import look_up
from regulars.memory.retrieval.context import Recollection, line, select
from regulars.memory.retrieval.excerpts import Excerpt
from regulars.memory.retrieval.recollection import (
    provisional_facts,
    recollect,
    unread_turns,
    with_other_facts,
    within_thread,
)
from regulars.memory.retrieval.search import Hit, Mode, Search, parts_of
from regulars.memory.retrieval.vector_sync import VectorSync
from regulars.memory.settings import MemorySettings
from regulars.memory.short_term.folding import Folding, Summariser, fold, summary_of
from regulars.memory.short_term.history import History, Opening
from regulars.memory.short_term.summary import SUMMARY_TOKENS
from regulars.memory.short_term.window import Window
from regulars.memory.store.export import (
    Export,
    add_records,
    export_memory,
    import_memory,
    read_export,
)
from regulars.memory.store.imported import (
    PastConversation,
    PastMemory,
    PastMessage,
    Tally,
    heeded,
    turn_refusal,
)
from regulars.memory.store.items import unreadable_items
from regulars.memory.store.repository import Repository
from regulars.memory.store.snapshot import Edit, Snapshot
from regulars.memory.store.transcripts import (
    OwnReply,
    made_private,
    new_turns,
    unsaved_turn,
)
from regulars.memory.wordlists.lexicon import has
from regulars.storage.errors import InputError
from regulars.storage.home import Home
from regulars.storage.work.jobs import Job
from regulars.text.masking import masked
from regulars.text.sentences import strip_punctuation
from regulars.text.words import storable

# Besides the service: what its methods take and give, and the pure functions over those.
__all__ = [
    "REQUEST",
    "SUMMARY_TOKENS",
    "THIS_MESSAGE",
    "Excerpt",
    "ForgetRequest",
    "JsonModel",
    "MemoryService",
    "News",
    "Opening",
    "OwnReply",
    "PastConversation",
    "PastMemory",
    "PastMessage",
    "PrivacyChoices",
    "Snapshot",
    "Summariser",
    "Tally",
    "TurnContext",
    "Window",
    "as_shown",
    "dropped_counts",
    "facts_named",
    "line",
    "look_up",
    "places_of",
    "read_export",
    "row_text",
    "says_what",
    "tells_a_fact",
    "unreadable_items",
    "words_that_ask",
]

RECALLED = 24


@dataclass(frozen=True)
class TurnContext:
    """What memory gives a turn before the model is asked.

    `shown` is the part of `found` that fits the prompt. `facts` are all that may be used now.
    `corrections` take out of the thread's messages what has been forgotten since its last turn.
    `privacy` say which of the customer's older words, kept outside memory, may be shown.
    """

    history: History
    found: Recollection = field(default_factory=Recollection)
    shown: Sequence[Searchable] = ()
    facts: Sequence[Fact] = ()
    consent: Consent = field(default_factory=Consent)
    corrections: Sequence[BaseMessage] = ()
    privacy: PrivacyChoices = field(default_factory=PrivacyChoices)

    @property
    def used(self) -> list[str]:
        """The ids of those shown for a reason, and not only to fill room. Use renews a memory."""
        called_for = {record.id for record in (*self.found.always, *self.found.relevant)}
        return [record.id for record in self.shown if record.id in called_for]


class MemoryService:
    """Short-term and long-term memory. An `owner` is a customer's id, or a guest's."""

    def __init__(
        self,
        home: Home,
        settings: MemorySettings,
        embeddings: Embeddings | None,
        json_model: JsonModel | None,
    ) -> None:
        self.embedder = Embedder(embeddings) if embeddings else None
        self._home = home
        self._settings = settings
        self._repository = Repository(home)
        self._vectors = VectorSync(home, self._repository, self.embedder, settings)
        self._jobs = MemoryJobs(home, self._repository, self._vectors, json_model, settings)
        self._search = Search(self._vectors, self.embedder)
        self._starts = TurnStarts()
        self._just_forgotten = JustForgotten()
        self._rewrite_elsewhere: Callable[[str, Callable[[str], str]], None] = lambda *_: None
        self._more_to_export: Callable[[str], dict[str, Any]] = lambda owner: {}
        self.backfill = Backfill(home, self._repository, self._jobs, settings)

    def model_for(self, owner: str, thread_id: str = "") -> JsonModel | None:
        """The model that reads this customer's words: memory's own, or else one that was lent."""
        return self._jobs.model_for(owner, thread_id)

    def lend_model(self, owner: str, thread_id: str, model: JsonModel) -> None:
        self._jobs.lend_model(owner, thread_id, model)

    # Before the model

    def window(self, room: int) -> Window:
        """The window for prompts that have `room` tokens to spare for the conversation."""
        return Window.within(room, self._settings)

    def expect(self, query: str) -> None:
        """Start embedding a query, so that it overlaps with whatever must come before `recall`."""
        if self.embedder and not has("small_talk", query):
            self.embedder.start(parts_of(storable(query)))

    def recall(
        self,
        owner: str,
        thread_id: str,
        messages: Sequence[AnyMessage],
        window: Window,
        has_ended: Callable[[Fact], bool] = lambda exception: False,
    ) -> TurnContext:
        """What to show for the newest of `messages`. An exception that `has_ended` lapses first."""
        snapshot, privacy = self._read(owner)
        if ended := [fact for fact in snapshot.facts if fact.scope and has_ended(fact)]:
            with self._repository.edit(owner) as edit:
                edit.delete(*ended)
            snapshot, privacy = self._repository.read_with_privacy(owner)

        history = History(window, summary_of(snapshot, thread_id), snapshot.forgetting)
        in_sight = history.verbatim_turns(thread_id, messages)
        # What the window lets go of in this thread is gone from the prompt, not fetched back in.
        if not (window.summarize or snapshot.consent.off):
            in_sight |= {turn.sources[0] for turn in snapshot.transcript(thread_id)}
        said, *steps = rounds(messages)[-1]
        found = self._recollect(owner, snapshot, text_of(said), thread_id)
        shown = select(found, self._settings.memory_tokens, in_sight)
        start = _start(snapshot, privacy, found, [*shown, *snapshot.transcript(thread_id)])
        for name in (turn_id(thread_id, said.id), hash(text_of(said))):  # a host may reuse ids
            self._starts.add((owner, name), start, is_new_turn=not steps)
        return TurnContext(
            history,
            found,
            shown=shown,
            facts=() if snapshot.consent.off else snapshot.holding,
            consent=snapshot.consent,
            corrections=corrections(messages, thread_id, snapshot),
            privacy=privacy,
        )

    def bearing_on(self, owner: str, query: str, thread_id: str | None = None) -> list[Searchable]:
        """The memories that a prompt would show for `query`, with no thread's messages beside."""
        snapshot, privacy = self._read(owner)
        found = self._recollect(owner, snapshot, query, thread_id)
        shown = select(replace(found, brief=frozenset()), self._settings.memory_tokens)
        start = _start(snapshot, privacy, found, shown)
        self._starts.add((owner, hash(query)), start, is_new_turn=True)
        return shown

    @property
    def purpose(self) -> str:
        return self._settings.purpose

    def lines(self, records: Sequence[Searchable], brief: Collection[str] = ()) -> list[str]:
        """These memories as a prompt shows them, without ids and labels for the `brief` ones."""
        who = "the user" if self.purpose else "the customer"
        return [line(record, who, brief) for record in records]

    # After the model

    def save_turns(
        self,
        owner: str,
        thread_id: str,
        turns: Sequence[Turn],
        *,
        last: OwnReply | None = None,
        forgotten: Sequence[str] = (),
        used: Collection[str] = (),
        told: bool = False,
    ) -> bool:
        """Save the turns that are new, queue reflection on them, and say whether any was.

        `forgotten` are phrases that these very turns asked to forget, and so may repeat. `used`
        are the ids of the memories that were shown. `told` says that the customer has now been
        told that they are remembered.

        What has been forgotten since `recall` or `bearing_on` began the turn is cut from it. If
        the customer has been erased since, nothing is saved.
        """
        lifetime = timedelta(days=self._settings.turn_days)
        said = next((turn for turn in reversed(turns) if turn.role == "user"), None)
        start = self._starts.take((owner, said.id), (owner, hash(said.text))) if said else None
        forgotten = [*forgotten, *self._just_forgotten.take(owner, thread_id)]
        with self._repository.edit(owner) as edit:
            now = self._now(edit)
            new = new_turns(edit.snapshot, thread_id, turns, last, now, lifetime)
            if new and start:
                privacy = self._repository.privacy(owner, edit.snapshot)
                new = forget_again(edit, new, start, privacy, forgotten, now)
            if not new:
                return False
            new = after_forgetting(new, forgotten) if forgotten else after_finding_nothing(new, now)
            edit.routine = not new[0].redacted
            if not edit.routine:
                edit.jobs += self._jobs.scrubs(owner, [thread_id])
            edit.put(*new)
            edit.put(*renewed([edit.snapshot.records.get(key) for key in used], now))
            if told and not edit.snapshot.consent.told:
                edit.put(Consent(told=True, at=now))
            edit.jobs += self._jobs.after_turns(
                owner, thread_id, [*edit.snapshot.unreflected, *new]
            )
        self._jobs.reflect_if_free(owner, thread_id)
        return True

    def ingest(
        self, owner: str, thread_id: str, turns: Sequence[Turn], *, restore: bool = False
    ) -> Tally:
        """Save and index an earlier conversation, but for what the customer's wishes rule out."""
        privacy = self._repository.privacy(owner, self.snapshot(owner), [thread_id])
        privacy, tally = heeded(privacy, restore=restore), Tally()
        dated = [
            replace(turn, at=turn.at.replace(tzinfo=turn.at.tzinfo or UTC)) if turn.at else turn
            for turn in turns
        ]
        times = [turn.at for turn in dated if turn.at]
        began = min(times) if times and len(times) == len(dated) else None
        kept = tally.allowed(owner, dated, lambda t: turn_refusal(t, thread_id, began, privacy))
        if kept:
            self.save_turns(owner, thread_id, kept)
            self.embed(owner)
        return tally

    def fold(
        self,
        owner: str,
        thread_id: str,
        messages: Sequence[AnyMessage],
        context: TurnContext | Window,
        summariser: Summariser | None,
    ) -> Folding:
        """Summarise the rounds that have left the window, and return their messages' removals.

        `context` is what `recall` gave this turn, or the bare window if it was not called.
        """
        if isinstance(context, Window):
            context = TurnContext(History(context, self.summary(owner, thread_id)))
        repository, clock = self._repository, self._home.clock
        return fold(repository, clock, owner, thread_id, messages, context.history, summariser)

    def keep_branch(self, owner: str, thread_id: str, messages: Sequence[AnyMessage]) -> None:
        """After a fork, drop the turns that `messages` has left behind, and what came of them."""
        with self._repository.edit(owner) as edit:
            if turns := abandoned(edit.snapshot.transcript(thread_id), thread_id, messages):
                drop_branch(edit, turns)
                edit.jobs += self._jobs.retellings(owner, edit.result())

    def add_news(self, owner: str, news: News) -> None:
        """Note in the customer's episodes what the shop has said or done about a matter."""
        with self._repository.edit(owner) as edit:
            if not edit.snapshot.consent.off:
                add_news(edit, news, self._home.clock())

    def end(self, owner: str, thread_id: str) -> None:
        """Queue the reflection that closes a conversation, and writes its episode."""
        self._home.worker.queue(*self._jobs.at_the_end(owner, thread_id))

    # Reading

    def snapshot(self, owner: str) -> Snapshot:
        """All of the customer's records, as they are now."""
        snapshot = self._repository.read(owner)
        return self._repository.read(owner) if self._advance(owner, snapshot) else snapshot

    def privacy(self, owner: str) -> PrivacyChoices:
        return self._repository.read_with_privacy(owner)[1]

    def transcript(self, owner: str, thread_id: str) -> list[SavedTurn]:
        return self.snapshot(owner).transcript(thread_id)

    def summary(self, owner: str, thread_id: str) -> Summary | None:
        return summary_of(self.snapshot(owner), thread_id)

    def live(self, owner: str) -> list[Searchable]:
        """The customer's memories that have neither expired nor ended."""
        return current(self.snapshot(owner), self._home.clock(), self._settings)

    def facts_to_heed(self, owner: str, thread_id: str, just_said: str) -> list[Fact]:
        """The facts that hold now, with those in `just_said` and in turns that await reflection.

        With memory off, they are what has been said in this thread.
        """
        snapshot = self.snapshot(owner)
        now = snapshot.not_before_the_last(self._home.clock())
        live = [] if snapshot.consent.off else current(snapshot, now, self._settings)
        provisional = provisional_facts(snapshot, thread_id, unsaved_turn(just_said, now))
        return [*(one for one in live if isinstance(one, Fact) and one.holds), *provisional]

    def search(
        self, owner: str, query: str, k: int, mode: Mode = "hybrid", thread_id: str | None = None
    ) -> list[Hit]:
        snapshot, now = self.snapshot(owner), self._home.clock()
        return self._search.find(
            owner, snapshot, storable(query), k, now, mode=mode, thread_id=thread_id
        )

    def named_by(self, owner: str, words: str) -> list[Searchable]:
        """The memory with this id, or those that the words name."""
        return named_by(storable(words), self.snapshot(owner))

    def shown(self, owner: str, keys: Sequence[str]) -> list[str]:
        """The words of the targets that these keys still name."""
        snapshot = self.snapshot(owner)
        return as_shown([t for key in keys if (t := by_key(key, snapshot))], snapshot)

    def export(self, owner: str) -> dict[str, Any]:
        return export_memory(self._repository, owner) | self._more_to_export(owner)

    def on_export(self, more: Callable[[str], dict[str, Any]]) -> None:
        """Have each export also hold the keys that `more(owner)` gives."""
        self._more_to_export = more

    # Changing, on request

    def add(self, owner: str, text: str, sources: Sequence[str] = ()) -> list[Fact]:
        """Keep `text` at once, as the facts that the model or else the rules read in it."""
        said = unsaved_turn(text, self._home.clock(), sources)
        check_not_empty(said)
        batch = Batch([], [said], to_remember=said.text)
        return self._keep(owner, batch, said, rest_as_note=True)

    def remember(
        self, owner: str, asked: str, turns: Sequence[Turn], quote: Turn | None
    ) -> list[Fact]:
        """Keep at once what the customer's `turns` tell of what an agent has `asked` to save.

        `quote` holds their own words for it, which the rules read if no model finds a fact.
        """
        now, records, fresh = self._home.clock(), self.snapshot(owner).records, []
        for turn in turns:
            saved = records.get(turn_key(turn.id))  # which lacks what has been forgotten since
            words = unsaved_turn(saved.text if saved else turn.text, now, [turn.id])
            if not (isinstance(saved, SavedTurn) and saved.private):
                fresh.append(words.model_copy(update={"role": turn.role}))
        said = unsaved_turn(quote.text, now, [quote.id]) if quote else None
        batch = Batch([], fresh, to_remember=masked(storable(asked)))
        # The rules know a shop's topics, so in a shop what they leave unread is no fact.
        return self._keep(owner, batch, said, rest_as_note=bool(self.purpose))

    def correct(self, owner: str, fact_id: str, text: str, by: EditedBy) -> list[Fact]:
        """Put `text` in the place of one fact. The conversations stay as they were."""
        with self._repository.edit(owner) as edit:
            old = edit.snapshot.records.get(fact_id)
            if not isinstance(old, Fact):
                raise InputError(f"There is no fact {fact_id!r}.")
            said = unsaved_turn(text, self._now(edit))
            return correct_fact(edit, old, said, by, self._settings)

    def import_(
        self, export: Export, owner: str | None = None, restore: Collection[str] = ()
    ) -> Tally:
        """Add what the export's customer, or else `owner`, lacks and has not had deleted since."""
        return import_memory(self._repository, export, owner, restore)

    def merge(self, former: str, owner: str) -> None:
        """Give `owner` the memory and the wishes of another id, which is theirs too."""
        theirs, consent = self.snapshot(former), self.snapshot(owner).consent
        now, records = self._home.clock(), theirs.searchable
        if consent.off or theirs.consent.off:
            records = [made_private(turn, now) for turn in theirs.turns]
        with self._repository.edit(owner) as edit:
            add_records(edit, records)
            if asked_to_forget_at(theirs):
                turns = edit.result().turns
                edit.put(
                    Forgetting(at=self._now(edit), position=turns[-1].position if turns else 0)
                )
        if theirs.consent.off:
            self.switch(owner, on=False)

    def switch(self, owner: str, *, on: bool) -> None:
        """Turn memory on or off. Off, what is known stays unused, and unread turns are private."""
        now = self._home.clock()
        with self._repository.edit(owner) as edit:
            edit.put(Consent(told=True, off=not on, at=now))
            if not on:
                edit.put(*(made_private(turn, now) for turn in edit.snapshot.unreflected))
            else:
                self._home.opt_outs.drop(owner)

    def forget(self, owner: str, targets: Sequence[Searchable]) -> list[str]:
        """Forget these memories and their echoes, and return the phrases that were cut."""
        return self._forget(owner, lambda snapshot: [*targets, *turns_told(targets, snapshot)])

    def forget_confirmed(self, owner: str, thread_id: str, keys: Sequence[str]) -> None:
        """Forget just what `shown` gave. The yes may say it back, so its turn is cut as saved."""
        phrases = self._forget(
            owner, lambda now: [t for key in keys if (t := by_key(key, now))], were_shown=True
        )
        self._just_forgotten.add(owner, thread_id, phrases)

    def on_forgetting(self, rewrite: Callable[[str, Callable[[str], str]], None]) -> None:
        """Have `rewrite(owner, cut)` apply `cut` to the customer's words outside memory."""
        self._rewrite_elsewhere = rewrite

    def forget_everything(self, owner: str) -> None:
        """Forget all but the customer's consent. Threads and files are scrubbed later."""
        with self._repository.edit(owner) as edit:
            threads = {thread.id for thread in self._home.threads.newest_first(owner)}
            threads |= {turn.thread_id for turn in edit.snapshot.turns}
            edit.jobs += [*self._jobs.scrubs(owner, threads), Job(PURGE, owner, delay=60)]
            edit.delete(*(r for r in edit.snapshot.records.values() if not isinstance(r, Consent)))
            now = self._now(edit)
            edit.put(Forgetting(at=now, position=0))
            self._repository.record_deletion(owner, now)

    def drop_thread(self, owner: str, thread_id: str, *, everything: bool = False) -> None:
        """Delete a thread's turns, summary and episode. Its facts stay, unless `everything`."""
        with self._repository.edit(owner) as edit:
            records = edit.snapshot.records.values()
            told = (r for r in records if isinstance(r, SavedTurn | Summary | Episode))
            edit.delete(*(records if everything else (r for r in told if r.thread_id == thread_id)))
            if edit.changes and not everything:
                self._repository.record_deletion(owner, self._now(edit), thread_id)

    def erasing(self, owner: str) -> AbstractContextManager[int]:
        """Delete every record and give their count. Nothing is written until the block ends."""
        return self._repository.erasing(owner)

    def purge_vectors(self, owner: str) -> int:
        """Take the customer's vectors out of the index's files, and count them."""
        return self._vectors.purge(owner)

    # The caller's checkpoints

    def on_scrub(self, scrub: Callable[[str, str], None]) -> None:
        """Have `scrub(owner, thread_id)` run when a thread's messages hold what is forgotten."""

        def handle(owner: str, thread_id: str) -> None:
            turns = self.snapshot(owner).turns if thread_id == EVERY_THREAD else ()
            for one in {turn.thread_id for turn in turns} or {thread_id} - {EVERY_THREAD}:
                scrub(owner, one)

        self._home.worker.handle(SCRUB, handle)

    def on_secrets(self, mask: Callable[[str, Sequence[str]], None]) -> None:
        """Have `mask(owner, secrets)` run when reflection finds secrets that were not masked."""
        self._jobs.masking.elsewhere = mask

    def on_product_labels(self, labels: ProductLabels) -> None:
        """Have the model also name allergens, diets and sizes in the language of `labels()`."""
        self._jobs.product_labels = labels

    def corrections(
        self, owner: str, thread_id: str, messages: Sequence[AnyMessage]
    ) -> list[BaseMessage]:
        """The updates that take out of `messages` what has been forgotten."""
        return corrections(messages, thread_id, self.snapshot(owner))

    def cleared_rounds(
        self, owner: str, thread_id: str, messages: Sequence[AnyMessage], privacy: PrivacyChoices
    ) -> list[BaseMessage]:
        """The removals of the rounds that went with everything, and that await their scrubbing."""
        if privacy.cleared_at is None:
            return []
        thread = self._home.threads.get(thread_id)
        if thread is None or thread.started_at > privacy.cleared_at:
            return []
        return cleared_rounds(messages, thread_id, self.snapshot(owner))

    def scrubbed(
        self, owner: str, thread_id: str, messages: Sequence[AnyMessage]
    ) -> list[BaseMessage]:
        """The updates that leave in `messages` only what the thread's transcript still holds."""
        return corrections(messages, thread_id, self.snapshot(owner), drop_unsaved=True)

    # Upkeep

    @property
    def reflection_graph(self) -> Pregel[Any, Any, Any, Any]:
        return self._jobs.graph

    def owners(self) -> list[str]:
        return self._home.revisions.owners()

    def embed(self, owner: str) -> None:
        """Embed what lacks a vector now, so that the next search sees all of it."""
        self._vectors.prepare(owner)

    def tidy(self, owner: str, *, dry_run: bool = False) -> list[Removal]:
        """Remove what has expired or is over the cap, and merge thoughts."""
        return self._jobs.tidy(owner, dry_run=dry_run)

    def reindex(self) -> Iterator[str]:
        """Empty the index and fill it again, yielding each owner as they are done."""
        self._home.index.clear()
        for owner in self.owners():
            self._vectors.update(owner)
            yield owner

    def _keep(
        self, owner: str, batch: Batch, said: SavedTurn | None, *, rest_as_note: bool
    ) -> list[Fact]:
        """Read the batch, with no lock held, and store what it tells."""
        snapshot, extractor = self.snapshot(owner), self._jobs.extractor(self.model_for(owner))
        now = snapshot.not_before_the_last(self._home.clock())
        batch = replace(batch, fresh=[turn.model_copy(update={"at": now}) for turn in batch.fresh])
        findings = Findings()
        if extractor and not snapshot.consent.off:
            findings = read_by_model(extractor, snapshot, batch)
            count_dropped(self._home, findings.dropped)
        with self._repository.edit(owner) as edit:
            if edit.snapshot.consent.off:
                raise InputError("The customer has turned memory off, so nothing is remembered.")
            if findings.claims and edit.snapshot.forgetting != snapshot.forgetting:
                findings = Findings(allergies_ended=set())  # its words may hold what has just gone
            said = said and said.model_copy(update={"at": self._now(edit)})
            facts = add_findings(edit, findings, said, self._settings, rest_as_note=rest_as_note)
            if findings.secrets:
                self._jobs.masking.in_memory(edit, owner, findings.secrets)
                facts = [fact for fact in edit.result().facts if fact.id in {f.id for f in facts}]
            if any(turn.sources for turn in batch.fresh):
                self._starts.add_facts(owner, facts)
            return facts

    def _read(self, owner: str) -> tuple[Snapshot, PrivacyChoices]:
        """The records and wishes, once each fact whose day has come has begun or ended."""
        snapshot, privacy = self._repository.read_with_privacy(owner)
        return (
            self._repository.read_with_privacy(owner)
            if self._advance(owner, snapshot)
            else (snapshot, privacy)
        )

    def _advance(self, owner: str, snapshot: Snapshot) -> bool:
        """Begin and end the facts whose day has come, and say whether there were any."""
        now = self._home.clock()
        if not any(is_due(fact, now) for fact in snapshot.fact_views.dated):
            return False
        with self._repository.edit(owner) as edit:
            advance(edit, now)
        return True

    def _now(self, edit: Edit) -> datetime:
        return edit.snapshot.not_before_the_last(self._home.clock())

    def _recollect(
        self, owner: str, snapshot: Snapshot, query: str, thread_id: str | None
    ) -> Recollection:
        if snapshot.consent.off:
            return within_thread(snapshot, thread_id)
        k, now = 0 if has("small_talk", query) else RECALLED, self._home.clock()
        hits = self._search.find(owner, snapshot, storable(query), k, now, thread_id=thread_id)
        found = recollect(snapshot, query, hits, thread_id)
        live = [one for one in current(snapshot, now, self._settings) if isinstance(one, Fact)]
        has_a_model = self.model_for(owner) is not None
        found = with_other_facts(found, live, turns_were_read=has_a_model)
        if not (self._settings.purpose and k):
            return found
        unread = unread_turns(snapshot, now, by_rules=not has_a_model)
        return replace(found, background=[*found.background, *unread])

    def _forget(
        self,
        owner: str,
        targets_in: Callable[[Snapshot], list[Searchable]],
        *,
        were_shown: bool = False,
    ) -> list[str]:
        with self._repository.edit(owner) as edit:
            if not (targets := targets_in(edit.snapshot)):
                return []
            phrases = forget(edit, targets, self._now(edit), were_shown=were_shown)
            edit.jobs += self._jobs.after_forgetting(owner, edit)
            edit.jobs += self._jobs.retellings(owner, edit.result())
        values = {target.value for target in targets if isinstance(target, Fact)}
        is_quoted = quotes([phrase for phrase in phrases if phrase not in values])
        self._rewrite_elsewhere(owner, lambda text: cut_text(text, is_quoted, forgotten_mark(text)))
        return phrases


def as_shown(targets: Sequence[Searchable], snapshot: Snapshot) -> list[str]:
    """One line for each target. A fact's earlier values go with it, so they are shown too."""
    lines = []
    for target in targets:
        if isinstance(target, Fact):
            earlier = ", ".join(old.value for old in target.history if old.value != target.value)
            words = row_text(target, snapshot.facts) + (f" (← {earlier})" if earlier else "")
        else:
            words = " ".join({strip_punctuation(c): c for c in clauses_of(target)}.values())
        lines.append(" ".join(words.split()))
    return list(dict.fromkeys(lines))


def _start(
    snapshot: Snapshot, privacy: PrivacyChoices, found: Recollection, more: Sequence[Searchable]
) -> TurnStart:
    records = [*snapshot.facts, *snapshot.thoughts, *snapshot.episodes, *more]
    return TurnStart(privacy, records, {record.id for record in found.relevant})
