"""Choosing what a prompt shows of memory, before the model is asked."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from langchain_core.messages import AnyMessage, BaseMessage

from regulars.llm.messages import rounds, text_of
from regulars.memory.embeddings.embedder import Embedder
from regulars.memory.forgetting.expiry import current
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
from regulars.memory.short_term.folding import summary_of
from regulars.memory.short_term.history import History
from regulars.memory.short_term.window import Window
from regulars.memory.store.repository import Repository
from regulars.memory.store.snapshot import Snapshot
from regulars.memory.wordlists.lexicon import has
from regulars.storage.home import Home
from regulars.text.words import storable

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


class Recaller:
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
        """The window for prompts that have `room` tokens to spare for the conversation."""
        return Window.within(room, self._settings)

    def expect(self, query: str) -> None:
        """Start embedding a query, so that it overlaps with whatever must come before `recall`."""
        if self._embedder and not has("small_talk", query):
            self._embedder.start(parts_of(storable(query)))

    def recall(
        self, owner: str, thread_id: str, messages: Sequence[AnyMessage], window: Window
    ) -> TurnContext:
        """What to show for the newest of `messages`. Call `FactEditor.end_facts` first."""
        snapshot, privacy = self._repository.read_with_privacy(owner)
        history = History(window, summary_of(snapshot, thread_id), snapshot.forgetting)
        in_sight = history.verbatim_turns(thread_id, messages)
        # With summaries off, turns that have left the window are not brought back by search.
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
        self._reader.snapshot(owner)  # starts and ends the facts whose dates have come
        snapshot, privacy = self._repository.read_with_privacy(owner)
        found = self._recollect(owner, snapshot, query, thread_id)
        shown = select(replace(found, brief=frozenset()), self._settings.memory_tokens)
        start = _start(snapshot, privacy, found, shown)
        self._starts.add((owner, hash(query)), start, is_new_turn=True)
        return shown

    def _recollect(
        self, owner: str, snapshot: Snapshot, query: str, thread_id: str | None
    ) -> Recollection:
        if snapshot.consent.off:
            return within_thread(snapshot, thread_id)
        k = 0 if has("small_talk", query) else RECALLED
        now = self._home.clock()
        hits = self._search.find(owner, snapshot, storable(query), k, now, thread_id=thread_id)
        found = recollect(snapshot, query, hits, thread_id)
        live = [one for one in current(snapshot, now, self._settings) if isinstance(one, Fact)]
        has_a_model = self._jobs.model_for(owner) is not None
        found = with_other_facts(found, live, turns_were_read=has_a_model)
        if not (self._settings.purpose and k):
            return found
        unread = unread_turns(snapshot, now, by_rules=not has_a_model)
        return replace(found, background=[*found.background, *unread])


def _start(
    snapshot: Snapshot, privacy: PrivacyChoices, found: Recollection, more: Sequence[Searchable]
) -> TurnStart:
    records = [*snapshot.facts, *snapshot.thoughts, *snapshot.episodes, *more]
    return TurnStart(privacy, records, {record.id for record in found.relevant})
