"""Importing customers' conversations and memories from another system."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import timedelta

from regulars.memory.jobs import MemoryJobs
from regulars.memory.learning.applying import apply_findings
from regulars.memory.learning.findings import Findings
from regulars.memory.records import SavedTurn
from regulars.memory.settings import MemorySettings
from regulars.memory.store.imported import (
    PastConversation,
    PastMemory,
    Tally,
    candidates_in_import,
    is_outdated,
    past_turns,
    privacy_for_import,
    reason_to_exclude_turn,
    sources_of_facts,
)
from regulars.memory.store.repository import Repository
from regulars.memory.store.snapshot import Edit, Snapshot
from regulars.storage.errors import RegularsError, one_line
from regulars.storage.home import Home
from regulars.storage.work.jobs import Job

FAILURES_IN_A_ROW = 3
"""An import stops after this many conversations fail one after another."""
DAY_SECONDS = 24 * 3600
_NEVER_SAVED = ""
"""The revision of a snapshot that is only a preview."""
_CONTRADICTED = "that the customer has contradicted since"
_NOTHING_TO_LEARN = "that claim a right or say nothing"
"""These two end a line of the import's report, which counts the memories that were left out."""

Progress = Callable[[str, int, int], object]
"""A callback that takes the name of a step, the number of items done, and the total."""


@dataclass
class ChatPlan(Tally):
    """The work that an import of conversations would do. Its counts are of messages."""

    restore: Collection[str] = ()
    """The customers whose earlier deletions are overridden."""
    conversations: list[PastConversation] = field(default_factory=list)
    """The conversations still to learn from, with each customer's oldest first."""
    model_calls: int = 0

    @property
    def messages(self) -> int:
        """How many messages the import would add."""
        return self.added


class Backfill:
    """Imports past conversations and memories. Every method is safe to repeat.

    Anything older than a customer's deletion is left out, unless their id is in `restore`.
    """

    def __init__(
        self, home: Home, repository: Repository, jobs: MemoryJobs, settings: MemorySettings
    ) -> None:
        self._home = home
        self._repository = repository
        self._jobs = jobs
        self._settings = settings

    def plan(
        self,
        conversations: Iterable[PastConversation],
        progress: Progress,
        restore: Collection[str] = (),
    ) -> ChatPlan:
        """Work out what importing `conversations` would add and cost, without writing anything."""
        plan = ChatPlan(restore=restore)
        in_order = sorted(conversations, key=lambda past: (past.owner, past.messages[0].at))
        for done, conversation in enumerate(in_order):
            progress("Checking", done, len(in_order))
            snapshot = self._repository.read(conversation.owner)
            thread_id = conversation.thread_id
            new_turns = self._new_turns(snapshot, conversation, restore, plan)
            imported = snapshot.after({turn.id: turn for turn in new_turns}, revision=_NEVER_SAVED)
            if any(turn.thread_id == thread_id for turn in imported.unreflected):
                plan.conversations.append(conversation)
                plan.model_calls += self._jobs.import_reflection.calls_needed(imported, thread_id)
        return plan

    def learn(self, plan: ChatPlan, most_tokens: int, progress: Progress) -> None:
        """Save the planned conversations, and learn facts and episodes from them by reflection.

        It stops with an error once today's imports have used `most_tokens` model tokens, or the
        shop's daily budget is spent.

        A conversation that fails stays queued, and the rest continue. An error at the end then says
        how many failed.
        """
        total = len(plan.conversations)
        failures_in_a_row = 0
        failed: list[str] = []
        for done, conversation in enumerate(plan.conversations):
            progress("Learning", done, total)
            if self._jobs.imports_must_wait(most_tokens):
                raise RegularsError(
                    f"The import stopped after {done} of {total} conversations, to leave the rest"
                    " of today's model tokens to customers. Run it again tomorrow, or raise"
                    " REGULARS_DAILY_TOKENS."
                )
            try:
                self._learn(conversation, plan.restore)
                failures_in_a_row = 0
            except Exception as error:  # each provider has errors of its own
                failures_in_a_row += 1
                failed.append(f"{conversation.name!r}: {one_line(error)}")
                if failures_in_a_row == FAILURES_IN_A_ROW:
                    raise RegularsError(
                        f"The import stopped at conversation {done + 1} of {total}:"
                        f" {one_line(error)}. See `regulars doctor`, then run it again."
                    ) from error
        if failed:
            raise RegularsError(
                f"{len(failed)} of {total} conversations are yet to be learnt from, such as"
                f" {failed[0]}. Run it again."
            )

    def add(
        self,
        memories: Iterable[PastMemory],
        progress: Progress,
        restore: Collection[str] = (),
        *,
        dry_run: bool,
    ) -> Tally:
        """Store each memory as facts, with one write for each customer. No model is called."""
        by_owner: dict[str, list[PastMemory]] = defaultdict(list)
        for memory in sorted(memories, key=lambda memory: memory.at):
            by_owner[memory.owner].append(memory)
        result = Tally()
        for done, (owner, owner_memories) in enumerate(by_owner.items()):
            progress("Adding", done, len(by_owner))
            if dry_run:
                self._add(
                    Edit(self._repository.read(owner)), owner, owner_memories, restore, result
                )
                continue
            with self._repository.edit(owner) as edit:
                self._add(edit, owner, owner_memories, restore, result)
        return result

    def _learn(self, conversation: PastConversation, restore: Collection[str]) -> None:
        """Save one conversation and reflect on it, as a job that is retried if this fails."""
        owner, thread_id = conversation.owner, conversation.thread_id
        with self._home.worker.queued_until_done(self._jobs.end_job(owner, thread_id)):
            with self._repository.edit(owner) as edit:
                edit.put(*self._new_turns(edit.snapshot, conversation, restore, Tally()))
                if not edit.result().transcript(thread_id):  # deleted or opted out since planning
                    return
                edit.jobs.append(_tidy_job(owner))
            self._jobs.reflect(owner, thread_id, is_final=True)

    def _add(
        self,
        edit: Edit,
        owner: str,
        memories: Sequence[PastMemory],
        restore: Collection[str],
        result: Tally,
    ) -> None:
        """Put one customer's memories into `edit`, and count the outcome of each in `result`."""
        privacy = privacy_for_import(
            self._repository.privacy(owner, edit.snapshot), restore=owner in restore
        )
        imported_sources = sources_of_facts(edit.snapshot)
        for memory in memories:
            candidates = candidates_in_import(edit.result(), memory)
            current = [
                candidate for candidate in candidates if not is_outdated(candidate, edit.snapshot)
            ]
            if memory.source in imported_sources:
                result.already_there += 1
            elif reason := privacy.reason_to_exclude(
                min(memory.at, memory.created_at or memory.at)
            ):
                result.refuse(owner, reason)
            elif current:
                findings = Findings(current)
                if self._jobs.model_for(owner):
                    # With a model, an allergy ends only if the model confirms it, and none is
                    # called here. So none may end. With no model, the rules decide as usual.
                    findings.allergies_ended = set()
                apply_findings(edit, findings, self._settings)
                imported_sources.add(memory.source)
                result.added += 1
            elif candidates:
                result.left_out[_CONTRADICTED] += 1
            else:
                result.left_out[_NOTHING_TO_LEARN] += 1
        if edit.changes:
            result.customers += 1
            edit.jobs.append(_tidy_job(owner))

    def _new_turns(
        self,
        snapshot: Snapshot,
        conversation: PastConversation,
        restore: Collection[str],
        tally: Tally,
    ) -> list[SavedTurn]:
        """Return the turns that are new and that privacy choices allow, counting all in `tally`."""
        owner, thread_id = conversation.owner, conversation.thread_id
        privacy = self._repository.privacy(owner, snapshot, [thread_id])
        retention = timedelta(days=self._settings.turn_days)
        unstored_turns = past_turns(snapshot, conversation, self._home.clock(), retention)
        tally.already_there += len(conversation.messages) - len(unstored_turns)
        privacy = privacy_for_import(privacy, restore=owner in restore)
        began = conversation.messages[0].at
        return tally.allowed(
            owner,
            unstored_turns,
            lambda turn: reason_to_exclude_turn(turn, thread_id, began, privacy),
        )


def _tidy_job(owner: str) -> Job:
    """Return the job that tidies the owner's memory in a day, and that no flush runs sooner."""
    return Job("tidy", owner, delay=DAY_SECONDS, can_hurry=False)
