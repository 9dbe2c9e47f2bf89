"""Saving a thread's turns and summary, after the model has answered."""

from collections.abc import Collection, Sequence
from datetime import timedelta

from langchain_core.messages import AnyMessage

from regulars.memory.forgetting.branches import abandoned_turns, drop_branch
from regulars.memory.forgetting.expiry import renewed
from regulars.memory.forgetting.in_flight import JustForgotten, TurnStarts, apply_forgetting_since
from regulars.memory.forgetting.redaction import without_held_back
from regulars.memory.forgetting.requests import (
    after_finding_nothing,
    after_forgetting,
)
from regulars.memory.jobs import MemoryJobs
from regulars.memory.learning.episodes import News, add_news
from regulars.memory.records import (
    Consent,
    Episode,
    SavedTurn,
    Summary,
    Turn,
)
from regulars.memory.service.reader import MemoryReader
from regulars.memory.service.recaller import TurnContext
from regulars.memory.settings import MemorySettings
from regulars.memory.short_term.history import History
from regulars.memory.short_term.summarising import Summariser, SummarySteps, summarise_old_rounds
from regulars.memory.short_term.window import Window
from regulars.memory.store.repository import Repository
from regulars.memory.store.transcripts import (
    OwnReply,
    new_turns,
)
from regulars.storage.home import Home


class ConversationWriter:
    """Saves, summarises, ends and deletes a customer's conversations in memory."""

    def __init__(
        self,
        home: Home,
        settings: MemorySettings,
        repository: Repository,
        jobs: MemoryJobs,
        starts: TurnStarts,
        just_forgotten: JustForgotten,
        reader: MemoryReader,
    ) -> None:
        self._home = home
        self._settings = settings
        self._repository = repository
        self._jobs = jobs
        self._starts = starts
        self._just_forgotten = just_forgotten
        self._reader = reader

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
    ) -> list[SavedTurn]:
        """Save the turns that are new, queue reflection on them, and return them.

        `last` marks the last turn as our own reply. `forgotten` are phrases that these turns asked
        to forget, and so may repeat. `used` are the ids of the memories that the prompt showed.
        `told` records that the customer has now been told about memory.

        Anything forgotten since the turn recalled its memories is cut from it. If the customer was
        erased meanwhile, nothing is saved.
        """
        retention = timedelta(days=self._settings.turn_days)
        message = next((turn for turn in reversed(turns) if turn.role == "user"), None)
        start = (
            self._starts.take((owner, message.id), (owner, hash(message.text))) if message else None
        )
        forgotten = [*forgotten, *self._just_forgotten.take(owner, thread_id)]
        with self._repository.edit(owner) as edit:
            now = edit.snapshot.not_before_the_last(self._home.clock())
            saved = new_turns(edit.snapshot, thread_id, turns, last, now, retention)
            if saved and start:
                privacy = self._repository.privacy(owner, edit.snapshot)
                saved = apply_forgetting_since(edit, saved, start, privacy, forgotten, now)
            if not saved:
                return []
            saved = (
                after_forgetting(saved, forgotten)
                if forgotten
                else after_finding_nothing(saved, now)
            )
            if forgotten or any(turn.redacted for turn in saved):
                saved = [*map(without_held_back, saved)]
            edit.routine = not saved[0].redacted
            if not edit.routine:
                edit.jobs += self._jobs.scrubs(owner, [thread_id])
            edit.put(*saved)
            edit.put(*renewed([edit.snapshot.records.get(key) for key in used], now))
            if told and not edit.snapshot.consent.told:
                edit.put(Consent(told=True, at=now))
            edit.jobs += self._jobs.after_turns(
                owner, thread_id, [*edit.snapshot.unreflected, *saved]
            )
        self._jobs.reflect_now_if_no_model(owner, thread_id)
        return list(saved)

    def summarise(
        self,
        owner: str,
        thread_id: str,
        messages: Sequence[AnyMessage],
        context: TurnContext | Window,
        summariser: Summariser | None,
    ) -> SummarySteps:
        """Summarise the rounds that have left the window, and return removals for their messages.

        `context` is what `recall` gave this turn, or just the window if `recall` was not called.
        """
        if isinstance(context, Window):
            context = TurnContext(History(context, self._reader.summary(owner, thread_id)))
        repository, clock = self._repository, self._home.clock
        return summarise_old_rounds(
            repository, clock, owner, thread_id, messages, context.history, summariser
        )

    def keep_branch(self, owner: str, thread_id: str, messages: Sequence[AnyMessage]) -> None:
        """After a fork, delete the turns that `messages` lacks, and what was learnt from them."""
        with self._repository.edit(owner) as edit:
            if turns := abandoned_turns(edit.snapshot.transcript(thread_id), thread_id, messages):
                drop_branch(edit, turns)
                edit.jobs += self._jobs.episode_rewrites(owner, edit.result())

    def drop_turns(self, owner: str, turns: Sequence[SavedTurn], *, told: bool) -> None:
        """Delete these turns of one thread, and what was learnt from them.

        `told` means that they told the customer about memory, so that a later reply must do so.
        """
        with self._repository.edit(owner) as edit:
            if told and not edit.snapshot.consent.off:
                edit.put(edit.snapshot.consent.model_copy(update={"told": False}))
            if stored := [turn for turn in turns if turn.id in edit.snapshot.records]:
                drop_branch(edit, stored)
                edit.jobs += self._jobs.episode_rewrites(owner, edit.result())

    def add_news(self, owner: str, news: News) -> None:
        """Record in the customer's episodes what the shop has said or done about an issue."""
        with self._repository.edit(owner) as edit:
            if not edit.snapshot.consent.off:
                add_news(edit, news, self._home.clock())

    def end(self, owner: str, thread_id: str) -> None:
        """Queue the final reflection on a conversation, which writes its episode."""
        self._home.worker.queue(*self._jobs.jobs_to_end_thread(owner, thread_id))

    def drop_thread(self, owner: str, thread_id: str, *, everything: bool = False) -> None:
        """Delete a thread's turns, summary and episode, but not the facts learnt from it.

        With `everything`, delete all of the owner's records instead.
        """
        with self._repository.edit(owner) as edit:
            records = edit.snapshot.records.values()
            if everything:
                edit.delete(*records)
            else:
                in_threads = (r for r in records if isinstance(r, SavedTurn | Summary | Episode))
                edit.delete(*(record for record in in_threads if record.thread_id == thread_id))
            if edit.changes and not everything:
                self._repository.record_deletion(
                    owner, edit.snapshot.not_before_the_last(self._home.clock()), thread_id
                )
