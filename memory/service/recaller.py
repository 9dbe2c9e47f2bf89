"""Choosing which memories a prompt shows, before the model is called."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from langchain_core.messages import AnyMessage, BaseMessage

from regulars.llm.messages import rounds, text_of
from regulars.memory.embeddings.embedder import Embedder
from regulars.memory.forgetting.expiry import live_records
from regulars.memory.forgetting.in_flight import TurnStart, TurnStarts
from regulars.memory.forgetting.privacy_choices import PrivacyChoices
from regulars.memory.forgetting.scrub_messages import corrections
from regulars.memory.jobs import MemoryJobs
from regulars.memory.records import (
    Consent,
    Fact,
    Searchable,
    turn_id,
)
from regulars.memory.retrieval.context import Recollection, select
from regulars.memory.retrieval.recollection import (
    recollect,
    unread_turns,
    with_other_facts,
    within_thread,
)
from regulars.memory.retrieval.search import Search, parts_of
from regulars.memory.service.reader import MemoryReader
from regulars.memory.settings import MemorySettings
from regulars.memory.short_term.history import History
from regulars.memory.short_term.summarising import summary_of
from regulars.memory.short_term.window import Window
from regulars.memory.store.repository import Repository
from regulars.memory.store.snapshot import Snapshot
from regulars.memory.wordlists.lexicon import has
from regulars.storage.home import Home
from regulars.text.words import storable

HITS_PER_RECALL = 24


@dataclass(frozen=True)
class TurnContext:
    """What memory gives a turn before the model is called."""

    history: History
    found: Recollection = field(default_factory=Recollection)
    """Everything that recall found."""
    shown: Sequence[Searchable] = ()
    """The part of `found` that fits in the prompt."""
    facts: Sequence[Fact] = ()
    """All the facts that hold now. It is empty with memory off."""
    consent: Consent = field(default_factory=Consent)
    corrections: Sequence[BaseMessage] = ()
    """Message updates that remove from the thread what was forgotten since its last turn."""
    privacy: PrivacyChoices = field(default_factory=PrivacyChoices)
    """The choices that decide which older customer text from outside memory may be shown."""

    @property
    def used(self) -> list[str]:
        """The ids of the memories shown on merit, and not just to fill room.

        Use renews a memory.
        """
        called_for = {record.id for record in (*self.found.always, *self.found.relevant)}
        return [record.id for record in self.shown if record.id in called_for]


class Recaller:
    """Finds the memories for a turn's prompt, and notes what the turn could read."""

    def __init__(
        self,
        home: Home,
        settings: MemorySettings,
        repository: Repository,
        jobs: MemoryJobs,
        search: Search,
        starts: TurnStarts,
        embedder: Embedder | None,
        reader: MemoryReader,
    ) -> None:
        self._home = home
        self._settings = settings
        self._repository = repository
        self._jobs = jobs
        self._search = search
        self._starts = starts
        self._embedder = embedder
        self._reader = reader

    def window(self, room: int) -> Window:
        """Return the window for a prompt that has `room` tokens to spare for the conversation."""
        return Window.within(room, self._settings)

    def expect(self, query: str) -> None:
        """Start embedding `query` in the background, so that `recall` has less to wait for."""
        if self._embedder and not has("small_talk", query):
            self._embedder.start(parts_of(storable(query)))

    def recall(
        self, owner: str, thread_id: str, messages: Sequence[AnyMessage], window: Window
    ) -> TurnContext:
        """Return the context for the newest round of `messages`.

        Call `FactEditor.end_facts` first.
        """
        snapshot, privacy = self._repository.read_with_privacy(owner)
        history = History(window, summary_of(snapshot, thread_id), snapshot.forgetting)
        visible_turn_ids = history.verbatim_turns(thread_id, messages)
        # With summaries off, turns that have left the window are not brought back by search.
        if not (window.summarize or snapshot.consent.off):
            visible_turn_ids |= {turn.turn_id for turn in snapshot.transcript(thread_id)}
        message, *steps = rounds(messages)[-1]
        recollection = self._recollect(owner, snapshot, text_of(message), thread_id)
        shown = select(recollection, self._settings.memory_tokens, visible_turn_ids)
        start = _turn_start(
            snapshot, privacy, recollection, [*shown, *snapshot.transcript(thread_id)]
        )
        for id_or_hash in (
            turn_id(thread_id, message.id),
            hash(text_of(message)),
        ):  # a host may reuse ids
            self._starts.add((owner, id_or_hash), start, is_new_turn=not steps)
        return TurnContext(
            history,
            recollection,
            shown=shown,
            facts=() if snapshot.consent.off else snapshot.holding,
            consent=snapshot.consent,
            corrections=corrections(messages, thread_id, snapshot),
            privacy=privacy,
        )

    def relevant_to(self, owner: str, query: str, thread_id: str | None = None) -> list[Searchable]:
        """Return the memories that a prompt would show for `query`, without any thread history."""
        self._reader.snapshot(owner)  # starts and ends the facts whose dates have come
        snapshot, privacy = self._repository.read_with_privacy(owner)
        recollection = self._recollect(owner, snapshot, query, thread_id)
        shown = select(replace(recollection, brief=frozenset()), self._settings.memory_tokens)
        start = _turn_start(snapshot, privacy, recollection, shown)
        self._starts.add((owner, hash(query)), start, is_new_turn=True)
        return shown

    def _recollect(
        self, owner: str, snapshot: Snapshot, query: str, thread_id: str | None
    ) -> Recollection:
        """Search for `query`, and add the memories that are shown whatever a search finds."""
        if snapshot.consent.off:
            return within_thread(snapshot, thread_id)
        k = 0 if has("small_talk", query) else HITS_PER_RECALL
        now = self._home.clock()
        hits = self._search.find(owner, snapshot, storable(query), k, now, thread_id=thread_id)
        recollection = recollect(snapshot, query, hits, thread_id)
        live_facts = [
            record
            for record in live_records(snapshot, now, self._settings)
            if isinstance(record, Fact)
        ]
        has_a_model = self._jobs.model_for(owner) is not None
        recollection = with_other_facts(recollection, live_facts, turns_were_read=has_a_model)
        if not (self._settings.purpose and k):
            return recollection
        unread = unread_turns(snapshot, now, by_rules=not has_a_model)
        return replace(recollection, background=[*recollection.background, *unread])


def _turn_start(
    snapshot: Snapshot,
    privacy: PrivacyChoices,
    recollection: Recollection,
    more: Sequence[Searchable],
) -> TurnStart:
    """Note what a turn could read: every fact, thought and episode, and `more`."""
    records = [*snapshot.facts, *snapshot.thoughts, *snapshot.episodes, *more]
    return TurnStart(privacy, records, {record.id for record in recollection.relevant})
