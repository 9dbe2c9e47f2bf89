"""Memory's background jobs: reflection, indexing, tidying and purging."""

from collections.abc import Iterable, Sequence
from contextvars import Context
from dataclasses import replace
from datetime import timedelta
from typing import Any

from langgraph.pregel import Pregel

from regulars.llm.json_model import JsonModel
from regulars.memory.forgetting.expiry import Removal, expiry, removals
from regulars.memory.forgetting.privacy_choices import ONLY_MASKING, asked_to_forget_at
from regulars.memory.hosting.lent_models import LentModels
from regulars.memory.learning.by_model import Extractor, ProductLabels
from regulars.memory.learning.graph import Masking, Reflection, Task
from regulars.memory.learning.past import PastReflection
from regulars.memory.learning.secrets import mask_secrets
from regulars.memory.learning.thoughts import group_similar, tidied
from regulars.memory.learning.timeline import advance
from regulars.memory.records import SavedTurn, Summary
from regulars.memory.retrieval.vector_sync import VectorSync
from regulars.memory.settings import MemorySettings
from regulars.memory.store.imported import IMPORTED
from regulars.memory.store.repository import Repository
from regulars.memory.store.snapshot import Edit, Snapshot
from regulars.storage.forks import no_fork
from regulars.storage.home import Home
from regulars.storage.ids import owner_of
from regulars.storage.work.jobs import Job
from regulars.text.masking import may_hold_a_secret

SCRUB = "scrub"
"""The kind of job that removes forgotten text from checkpoints. The graph's owner handles it."""

EVERY_THREAD = ""
"""The thread id of a scrub job that covers all of an owner's threads."""
PURGE = "purge"
"""The kind of job that makes deleted data unrecoverable, by purging vectors and changing the key.
"""
WITH_MODEL = "+model"
"""The suffix of the reflection jobs that only a process with a model may run."""


class MemoryJobs:
    """Registers memory's job handlers with the worker, and builds the jobs for callers to queue."""

    def __init__(
        self,
        home: Home,
        repository: Repository,
        vectors: VectorSync,
        json_model: JsonModel | None,
        settings: MemorySettings,
    ) -> None:
        self._home = home
        self._repository = repository
        self._vectors = vectors
        self._json_model = json_model
        self._settings = settings
        self.masking = Masking(self._mask)
        self.product_labels: ProductLabels = tuple
        live_extractor = self.extractor(json_model)
        self._reflection = Reflection(home, repository, live_extractor, settings, self.masking)
        # Imports check the token budget only between conversations, so that none of them falls
        # back to the rules halfway through.
        metered_model = json_model and replace(
            json_model, is_spent=lambda: False, spend=self._count_import_tokens
        )
        import_extractor = self.extractor(metered_model)
        self.import_reflection = PastReflection(
            home, repository, import_extractor, settings, self.masking
        )
        self._graphs: dict[Reflection, Pregel[Any, Any, Any, Any]] = {}
        self._lent = LentModels()
        self._handle_reflections("")
        # A process without a model must not take the work that one with a model has queued.
        if json_model:
            self._handle_reflections(WITH_MODEL)
        home.worker.handle("index", lambda owner, _: vectors.update(owner), "upkeep")
        home.worker.handle("tidy", lambda owner, _: self.tidy(owner), "learning")
        home.worker.handle(PURGE, self._purge)

    @property
    def graph(self) -> Pregel[Any, Any, Any, Any]:
        """The reflection graph for live conversations, compiled on first use."""
        return self._compiled(self._reflection)

    def model_for(self, owner: str, thread_id: str = "") -> JsonModel | None:
        """Return memory's own model, or else one that was lent for this owner, or else None."""
        return self._json_model or self._lent.get(owner, thread_id)

    def extractor(self, model: JsonModel | None) -> Extractor | None:
        return Extractor(model, self._settings, lambda: self.product_labels()) if model else None

    def lend_model(self, owner: str, thread_id: str, model: JsonModel) -> None:
        """Lend a model for one owner.

        If it is lent for a thread, this process also starts to run the queued jobs that need a
        model.
        """
        self._lent.add(owner, thread_id, model)
        if thread_id:
            self._handle_reflections(WITH_MODEL)

    def after_turns(
        self, owner: str, thread_id: str, unreflected: Sequence[SavedTurn]
    ) -> list[Job]:
        """Return the jobs to queue after a turn. Each turn postpones the thread's idle timeout."""
        idle = self._settings.idle_seconds
        waiting = [t for t in unreflected if (t.thread_id, t.role) == (thread_id, "user")]
        # Only the model can recognise an unlabelled secret, so a possible one is read at once.
        is_urgent = any(may_hold_a_secret(turn.text) for turn in waiting)
        soon = is_urgent or len(waiting) >= self._settings.reflect_every
        return [
            Job(f"end{self._suffix}", owner, thread_id, idle, can_hurry=False),
            Job(f"reflect{self._suffix}", owner, thread_id, 0 if soon else idle + 5),
        ]

    def jobs_to_end_thread(self, owner: str, thread_id: str) -> list[Job]:
        """Return the jobs that end a conversation now, and write its episode."""
        return [
            self.end_job(owner, thread_id),
            Job(f"reflect{self._suffix}", owner, thread_id, delay=5),
        ]

    def end_job(self, owner: str, thread_id: str) -> Job:
        """Return the job that runs a conversation's final reflection now."""
        return Job(f"end{self._suffix}", owner, thread_id)

    def episode_rewrites(self, owner: str, snapshot: Snapshot) -> list[Job]:
        """Return the jobs that rewrite each emptied episode from what is left of its thread."""
        emptied = [episode for episode in snapshot.episodes if not episode.is_written]
        return [
            job for episode in emptied for job in self.jobs_to_end_thread(owner, episode.thread_id)
        ]

    def scrubs(self, owner: str, thread_ids: Iterable[str]) -> list[Job]:
        """Return the jobs that scrub these threads.

        Threads that no graph ran have no checkpoints.
        """
        return [
            Job(SCRUB, owner, thread_id)
            for thread_id in set(thread_ids)
            if self._home.threads.get(thread_id)
        ]

    def after_forgetting(self, owner: str, edit: Edit) -> list[Job]:
        """Return the jobs that remove what `edit` forgets from the checkpoints.

        Threads are scrubbed at once if they changed, or have tool results from since the last
        forgetting. Any other thread can have the text only in a failed turn that was never saved,
        and is scrubbed an hour later.
        """
        before = edit.snapshot
        marker = before.forgetting
        changed = (before.records.get(key) for key in edit.changes)
        threads = {
            record.thread_id for record in changed if isinstance(record, SavedTurn | Summary)
        }
        recent_turns = [
            turn for turn in before.turns if not marker or turn.position > marker.position
        ]
        threads |= {turn.thread_id for turn in recent_turns if turn.trace.get("tools")}
        scrub_all_later = Job(SCRUB, owner, EVERY_THREAD, delay=3600, can_hurry=False)
        has_threads = self._home.threads.newest_first(owner, 1)
        jobs = self.scrubs(owner, threads)
        if has_threads:
            jobs.append(scrub_all_later)
        return jobs

    def reflect_now_if_no_model(self, owner: str, thread_id: str) -> None:
        """Reflect immediately if there is no model, since the rules cost nothing to run."""
        if self.model_for(owner, thread_id) is None:
            self.reflect(owner, thread_id)

    def reflect(self, owner: str, thread_id: str, *, is_final: bool = False) -> None:
        """Run reflection on a thread's new turns. With `is_final`, also write its episode."""
        with self._home.locks.hold("reflection", f"{owner}\n{thread_id}"):
            # An empty context keeps this run out of the calling graph's run and stream.
            task = Task(customer_id=owner, thread_id=thread_id, ending=is_final)
            graph = self._graph_for(owner, thread_id)
            Context().run(lambda: graph.invoke(task))

    def imports_must_wait(self, most_tokens: int) -> bool:
        """Whether today's model tokens are spent, or imports have used `most_tokens` of them."""
        if self._json_model is None:
            return False
        used = self._home.counters.get(self._import_counter_name())
        return used >= most_tokens or self._json_model.is_spent()

    def end(self, owner: str, thread_id: str) -> None:
        """Run a conversation's final reflection, and queue the tidying of its owner's memory."""
        self.reflect(owner, thread_id, is_final=True)
        self._home.worker.queue(Job("tidy", owner))

    def tidy(self, owner: str, *, dry_run: bool = False) -> list[Removal]:
        """Merge thoughts, delete what has expired or is over the cap, and return the removals."""
        snapshot = self._repository.read(owner)
        vectors = self._vectors.vectors(owner, snapshot, snapshot.thoughts)
        thoughts = [
            t
            for group in group_similar(snapshot.thoughts, vectors)
            for t in tidied(group, self.model_for(owner))
        ]
        staying = {thought.id for thought in thoughts}
        merged = [Removal(t, "merged or outdone") for t in snapshot.thoughts if t.id not in staying]
        if dry_run:
            return merged + removals(snapshot, self._home.clock(), self._settings)
        with self._repository.edit(owner) as edit:
            if edit.snapshot.thoughts != snapshot.thoughts:
                # The thoughts changed meanwhile, so leave merging them to the next run.
                merged, thoughts = [], []
            advance(edit, self._home.clock())
            expired = removals(edit.result(), self._home.clock(), self._settings)
            edit.put(*(thought for thought in thoughts if thought not in snapshot.thoughts))
            edit.delete(*(removal.record for removal in merged + expired))
            self._drop_empty_threads(owner, edit)
            edit.jobs += self._next_tidying(owner, edit.result())
        return merged + expired

    def _handle_reflections(self, suffix: str) -> None:
        """Handle the reflection jobs with this suffix, and use it for those queued from now on."""
        self._home.worker.handle(f"reflect{suffix}", self.reflect, "learning")
        self._home.worker.handle(f"end{suffix}", self.end, "learning")
        self._suffix = suffix

    def _graph_for(self, owner: str, thread_id: str) -> Pregel[Any, Any, Any, Any]:
        """Return the reflection graph for a thread. A lent model gets a newly compiled one."""
        model = self.model_for(owner, thread_id)
        is_imported = thread_id.startswith(IMPORTED)
        if model is self._json_model:
            return self._compiled(self.import_reflection if is_imported else self._reflection)
        parts = self._home, self._repository, self.extractor(model), self._settings, self.masking
        return (PastReflection if is_imported else Reflection)(*parts).graph()

    def _compiled(self, reflection: Reflection) -> Pregel[Any, Any, Any, Any]:
        """Return the graph of `reflection`, compiling it on first use.

        It holds no lock, which a forked child could inherit while held. OS threads that race may
        each compile a graph, but all get the first one stored. A fork waits for the compilation,
        which may import modules.
        """
        if reflection not in self._graphs:
            with no_fork():
                self._graphs.setdefault(reflection, reflection.graph())
        return self._graphs[reflection]

    def _mask(self, edit: Edit, owner: str, secrets: Sequence[str]) -> None:
        """Mask `secrets` in the owner's records, and queue scrubs of the affected threads."""
        edit.jobs += self.scrubs(owner, mask_secrets(edit, secrets, self._home.clock()))
        marker = edit.result().forgetting
        if marker and not asked_to_forget_at(edit.snapshot):
            edit.put(marker.model_copy(update={"sources": ONLY_MASKING}))

    def _count_import_tokens(self, tokens: int) -> None:
        """Charge an import's tokens both to the daily budget and to the imports' own counter."""
        if self._json_model:
            self._json_model.spend(tokens)
            self._home.counters.add(self._import_counter_name(), 26 * 3600, tokens)

    def _import_counter_name(self) -> str:
        return f"imported tokens:{self._home.clock().date()}"

    def _purge(self, owner: str, _: str) -> None:
        """Rebuild the owner's vectors and change their key, making deleted data unrecoverable."""
        self._vectors.purge(owner)
        self._vectors.update(owner)
        self._repository.renew_key(owner)
        self._home.upkeep.after_erasure()

    def _drop_empty_threads(self, owner: str, edit: Edit) -> None:
        """Clean up the threads from which `edit` deletes the last turn, or a private turn.

        Their summaries are deleted and their checkpoints scrubbed. When a guest's thread has no
        turn left, all of the guest's records are deleted.
        """
        remaining = {turn.thread_id for turn in edit.result().turns}
        emptied = {turn.thread_id for turn in edit.snapshot.turns} - remaining
        deleted_turns = (turn for turn in edit.snapshot.turns if edit.deletes(turn))
        emptied |= {turn.thread_id for turn in deleted_turns if turn.private}
        edit.jobs += self.scrubs(owner, emptied)
        records = edit.snapshot.records.values()
        edit.delete(*(r for r in records if isinstance(r, Summary) and r.thread_id in emptied))
        if any(owner == owner_of(None, thread_id) for thread_id in emptied - remaining):
            edit.delete(*records)

    def _next_tidying(self, owner: str, snapshot: Snapshot) -> list[Job]:
        """Return a job to tidy again at the next expiry, but at least a day from now."""
        expiries = (expiry(record, self._settings) for record in snapshot.searchable)
        ends = [end for end in expiries if end]
        if not ends:
            return []
        wait = max(min(ends) - self._home.clock(), timedelta(days=1))
        return [Job("tidy", owner, delay=wait.total_seconds(), can_hurry=False)]
