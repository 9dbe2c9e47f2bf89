"""Forgetting on request, turning memory off, and erasing a customer."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager

from regulars.memory.forgetting.forget import forget
from regulars.memory.forgetting.in_flight import JustForgotten
from regulars.memory.forgetting.redaction import cut_text, forgotten_mark
from regulars.memory.forgetting.repetitions import quotes_phrases
from regulars.memory.forgetting.targets import (
    clauses_of,
    episode_source_turns,
    target_for_key,
)
from regulars.memory.jobs import PURGE, MemoryJobs
from regulars.memory.learning.corrections import row_text
from regulars.memory.records import (
    Consent,
    Fact,
    Forgetting,
    Searchable,
)
from regulars.memory.retrieval.vector_sync import VectorSync
from regulars.memory.service.reader import MemoryReader
from regulars.memory.store.repository import Repository
from regulars.memory.store.snapshot import Snapshot
from regulars.memory.store.transcripts import (
    made_private,
)
from regulars.storage.home import Home
from regulars.storage.work.jobs import Job
from regulars.text.sentences import strip_punctuation


class Forgetter:
    """Deletes from a customer's memory on request, and queues the scrubbing of their threads.

    `regulars.memory.forgetting` describes the steps.
    """

    def __init__(
        self,
        home: Home,
        repository: Repository,
        vectors: VectorSync,
        jobs: MemoryJobs,
        just_forgotten: JustForgotten,
        reader: MemoryReader,
    ) -> None:
        self._home = home
        self._repository = repository
        self._vectors = vectors
        self._jobs = jobs
        self._just_forgotten = just_forgotten
        self._reader = reader
        self._rewrite_elsewhere: Callable[[str, Callable[[str], str]], None] = lambda *_: None

    def shown(self, owner: str, keys: Sequence[str]) -> list[str]:
        """Describe the targets of those keys that are still valid, for the customer to confirm."""
        snapshot = self._reader.snapshot(owner)
        return describe_targets(_targets_for(keys, snapshot), snapshot)

    def forget(self, owner: str, targets: Sequence[Searchable]) -> list[str]:
        """Forget these targets and whatever repeats them, and return the phrases that were cut."""
        return self._forget(
            owner, lambda snapshot: [*targets, *episode_source_turns(targets, snapshot)]
        )

    def forget_confirmed(self, owner: str, thread_id: str, keys: Sequence[str]) -> None:
        """Forget exactly the targets that the customer was shown and has confirmed.

        The confirming turn may repeat them, so they are also cut from it when it is saved.
        """
        phrases = self._forget(
            owner, lambda snapshot: _targets_for(keys, snapshot), were_shown=True
        )
        self._just_forgotten.add(owner, thread_id, phrases)

    def on_forgetting(self, rewrite: Callable[[str, Callable[[str], str]], None]) -> None:
        """Register `rewrite(owner, cut)`, which applies `cut` to customer text outside memory."""
        self._rewrite_elsewhere = rewrite

    def forget_everything(self, owner: str) -> None:
        """Delete every record but the customer's consent. Jobs scrub threads and files later."""
        with self._repository.edit(owner) as edit:
            threads = {thread.id for thread in self._home.threads.newest_first(owner)}
            threads |= {turn.thread_id for turn in edit.snapshot.turns}
            edit.jobs += [*self._jobs.scrubs(owner, threads), Job(PURGE, owner, delay=60)]
            edit.delete(*(r for r in edit.snapshot.records.values() if not isinstance(r, Consent)))
            now = edit.snapshot.not_before_the_last(self._home.clock())
            edit.put(Forgetting(at=now, position=0))
            self._repository.record_deletion(owner, now)

    def switch(self, owner: str, *, on: bool) -> None:
        """Turn memory on or off.

        While it is off, existing memories are kept but not used. Turns that still await reflection
        become private.
        """
        now = self._home.clock()
        with self._repository.edit(owner) as edit:
            edit.put(Consent(told=True, off=not on, at=now))
            if not on:
                edit.put(*(made_private(turn, now) for turn in edit.snapshot.unreflected))
            else:
                self._home.opt_outs.drop(owner)

    def erasing(self, owner: str) -> AbstractContextManager[int]:
        """Return a context manager that deletes every record and yields their count.

        Nothing can be written for the owner until its block ends.
        """
        return self._repository.erasing(owner)

    def purge_vectors(self, owner: str) -> int:
        """Remove the customer's vectors from the index's files, and return their count."""
        return self._vectors.purge(owner)

    def _forget(
        self,
        owner: str,
        find_targets: Callable[[Snapshot], list[Searchable]],
        *,
        were_shown: bool = False,
    ) -> list[str]:
        """Forget the targets that `find_targets` picks under the customer's lock.

        Then cut quotes of them from text outside memory, and return the forgotten phrases.
        """
        with self._repository.edit(owner) as edit:
            if not (targets := find_targets(edit.snapshot)):
                return []
            phrases = forget(
                edit,
                targets,
                edit.snapshot.not_before_the_last(self._home.clock()),
                were_shown=were_shown,
            )
            edit.jobs += self._jobs.after_forgetting(owner, edit)
            edit.jobs += self._jobs.episode_rewrites(owner, edit.result())
        values = {target.value for target in targets if isinstance(target, Fact)}
        is_quoted = quotes_phrases([phrase for phrase in phrases if phrase not in values])
        self._rewrite_elsewhere(owner, lambda text: cut_text(text, is_quoted, forgotten_mark(text)))
        return phrases


def _targets_for(keys: Sequence[str], snapshot: Snapshot) -> list[Searchable]:
    """Return the targets of these keys, skipping any that has gone or changed."""
    targets = (target_for_key(key, snapshot) for key in keys)
    return [target for target in targets if target]


def describe_targets(targets: Sequence[Searchable], snapshot: Snapshot) -> list[str]:
    """Return one line of text for each target, to show the customer.

    A fact's earlier values are forgotten with it, so they are listed too: "I wear L (← M)".
    """
    lines = []
    for target in targets:
        if isinstance(target, Fact):
            earlier = ", ".join(old.value for old in target.history if old.value != target.value)
            text = row_text(target, snapshot.facts) + (f" (← {earlier})" if earlier else "")
        else:
            text = " ".join(
                {strip_punctuation(clause): clause for clause in clauses_of(target)}.values()
            )
        lines.append(" ".join(text.split()))
    return list(dict.fromkeys(lines))
