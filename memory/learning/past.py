"""Reflection on imported conversations, which must not override anything more recent."""

from datetime import datetime, timedelta
from typing import Any

from regulars.memory.learning.findings import Findings
from regulars.memory.learning.graph import Reflection, ReflectionState, needs_a_call, needs_episode
from regulars.memory.records import Episode
from regulars.memory.store.imported import is_outdated
from regulars.memory.store.snapshot import Snapshot

STILL_OPEN = timedelta(days=14)
"""An issue in an imported conversation that is older than this is not left open."""


class PastReflection(Reflection):
    """A `Reflection` that drops any finding that newer memories have overtaken."""

    def extract(self, state: ReflectionState) -> dict[str, Any]:
        update = super().extract(state)
        draft = update["draft"]
        if transcript := draft.snapshot.transcript(state["thread_id"]):
            today = self._home.clock()
            _limit_to_the_past(draft.findings, draft.snapshot, transcript[-1].at, today)
        return update

    def calls_needed(self, snapshot: Snapshot, thread_id: str) -> int:
        """Return how many model calls reflecting on the whole thread takes, without retries."""
        if self._extractor is None:
            return 0
        waiting = [turn for turn in snapshot.transcript(thread_id) if not turn.reflected]
        calls = 0
        while True:
            fresh = self._next_batch(waiting)
            waiting = waiting[len(fresh) :]
            is_final = not waiting and needs_episode(snapshot, thread_id)
            if needs_a_call(fresh, is_final):
                calls += 1
            if not waiting:
                return calls


def _limit_to_the_past(
    findings: Findings, snapshot: Snapshot, ended_at: datetime, today: datetime
) -> None:
    """Drop the findings that would change newer memories, and leave no old issue open."""
    newer_ids = {episode.id for episode in snapshot.episodes if episode.at > ended_at}
    findings.closes = {key: turn for key, turn in findings.closes.items() if key not in newer_ids}
    if findings.continues in newer_ids:
        findings.continues = ""
    findings.candidates = [
        candidate for candidate in findings.candidates if not is_outdated(candidate, snapshot)
    ]
    if findings.episode and today - ended_at > STILL_OPEN:
        findings.episode = _expired_episode(findings.episode)


def _expired_episode(episode: Episode) -> Episode:
    """Return the episode as no longer open. One that was open gets no outcome, as none is known."""
    outcome = "" if episode.open else episode.outcome
    return episode.model_copy(update={"open": False, "outcome": outcome})
