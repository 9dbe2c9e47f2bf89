"""Reflection on an imported conversation, which must not pass for news."""

from datetime import datetime, timedelta
from typing import Any

from regulars.memory.learning.findings import Findings
from regulars.memory.learning.graph import Reflection, ReflectionState, is_untold, needs_a_call
from regulars.memory.records import Episode
from regulars.memory.store.imported import is_outdated
from regulars.memory.store.snapshot import Snapshot

STILL_OPEN = timedelta(days=14)


class PastReflection(Reflection):
    def extract(self, state: ReflectionState) -> dict[str, Any]:
        update = super().extract(state)
        draft = update["draft"]
        if transcript := draft.snapshot.transcript(state["thread_id"]):
            today = self._home.clock()
            _keep_in_the_past(draft.findings, draft.snapshot, transcript[-1].at, today)
        return update

    def calls_needed(self, snapshot: Snapshot, thread_id: str) -> int:
        """How often the model is asked to reflect on the thread to its end, if it answers well."""
        if self._extractor is None:
            return 0
        waiting = [turn for turn in snapshot.transcript(thread_id) if not turn.reflected]
        calls = 0
        while True:
            fresh = self._batch(waiting)
            waiting = waiting[len(fresh) :]
            ending = not waiting and is_untold(snapshot, thread_id)
            if needs_a_call(fresh, ending):
                calls += 1
            if not waiting:
                return calls


def _keep_in_the_past(
    findings: Findings, snapshot: Snapshot, ended: datetime, today: datetime
) -> None:
    """Let the findings touch nothing that came later, and leave no old matter open."""
    later = {episode.id for episode in snapshot.episodes if episode.at > ended}
    findings.closes = {key: said for key, said in findings.closes.items() if key not in later}
    if findings.continues in later:
        findings.continues = ""
    findings.claims = [claim for claim in findings.claims if not is_outdated(claim, snapshot)]
    if findings.episode and today - ended > STILL_OPEN:
        findings.episode = _lapsed(findings.episode)


def _lapsed(episode: Episode) -> Episode:
    """The episode as neither open nor settled, if the history does not say how it ended."""
    outcome = "" if episode.open else episode.outcome
    return episode.model_copy(update={"open": False, "outcome": outcome})
