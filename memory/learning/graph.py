"""The reflection graph: extract -> reconcile -> store. It is safe to repeat."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Annotated, Any, NotRequired, TypedDict

from langgraph.channels import UntrackedValue
from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph

from regulars.llm.json_model import UnusableAnswerError
from regulars.memory.learning.applying import apply_findings
from regulars.memory.learning.by_model import Batch, Extractor
from regulars.memory.learning.by_rules import find_by_rules
from regulars.memory.learning.dropped import count_dropped
from regulars.memory.learning.findings import Findings
from regulars.memory.records import Episode, SavedTurn, episode_key
from regulars.memory.settings import MemorySettings
from regulars.memory.store.repository import Repository
from regulars.memory.store.snapshot import Edit, Snapshot
from regulars.memory.wordlists.lexicon import has
from regulars.storage.home import Home
from regulars.storage.ids import validate_id
from regulars.text.tokens import count_tokens

log = logging.getLogger(__name__)

TURNS_AT_ONCE = 24


class Task(TypedDict):
    """The graph's input: the thread to reflect on, and whether the conversation is over."""

    customer_id: str
    thread_id: str
    ending: NotRequired[bool]


class ReflectionResult(TypedDict):
    """The graph's output: the ids of the records `stored`, and whether `more` turns are waiting."""

    stored: list[str]
    more: bool


@dataclass
class Extraction:
    """The work on one batch of turns, as it passes from node to node."""

    snapshot: Snapshot
    fresh: list[SavedTurn]
    findings: Findings
    is_final: bool
    edit: Edit | None = None


class ReflectionState(Task, ReflectionResult):
    """The graph's state."""

    draft: Annotated[Extraction, UntrackedValue]  # holds customer text, so is never checkpointed


@dataclass
class Masking:
    """The callbacks that mask a customer's secrets, in memory and in text kept elsewhere."""

    in_memory: Callable[[Edit, str, Sequence[str]], None]
    elsewhere: Callable[[str, Sequence[str]], None] = lambda owner, secrets: None


class Reflection:
    """The nodes of the reflection graph, which learns from a thread's turns in batches."""

    def __init__(
        self,
        home: Home,
        repository: Repository,
        extractor: Extractor | None,
        settings: MemorySettings,
        masking: Masking,
    ) -> None:
        self._home = home
        self._repository = repository
        self._masking = masking
        self._extractor = extractor
        self._settings = settings

    def graph(self) -> CompiledStateGraph[ReflectionState, None, Task, ReflectionResult]:
        """Compile a new graph of these nodes."""
        graph = StateGraph(ReflectionState, input_schema=Task, output_schema=ReflectionResult)
        graph.add_node("extract", self.extract)
        graph.add_node("reconcile", self.reconcile)
        graph.add_node("store", self.store)
        graph.add_edge(START, "extract")
        graph.add_edge("extract", "reconcile")
        graph.add_edge("reconcile", "store")
        graph.add_conditional_edges("store", _next_node, ["extract", END])
        return graph.compile(checkpointer=False, name="reflection")

    def extract(self, state: ReflectionState) -> dict[str, Any]:
        """Find what the next batch of turns says. No lock is held during the model call."""
        snapshot = self._repository.read(validate_id(state.get("customer_id"), "customer_id"))
        snapshot = snapshot.without_private_turns()
        thread_id = validate_id(state.get("thread_id"), "thread_id")
        waiting = [turn for turn in snapshot.transcript(thread_id) if not turn.reflected]
        fresh = self._next_batch(waiting)
        more = len(fresh) < len(waiting)
        is_final = state.get("ending", False) and not more and needs_episode(snapshot, thread_id)
        findings = self._find(snapshot, thread_id, fresh, is_final)
        return {"draft": Extraction(snapshot, fresh, findings, is_final), "more": more}

    def reconcile(self, state: ReflectionState) -> dict[str, Any]:
        """Work out how the findings change the records, without writing anything."""
        draft = state["draft"]
        draft.edit = Edit(draft.snapshot)
        apply_findings(draft.edit, draft.findings, self._settings)
        return {"draft": draft}

    def store(self, state: ReflectionState) -> dict[str, Any]:
        """Write the changes and mark the batch as reflected on, under the customer's lock.

        If something was forgotten since `extract`, nothing is written and the batch is read again.
        """
        draft = state["draft"]
        if draft.findings.secrets:  # first, so that after a crash the turns are read again
            self._masking.elsewhere(state["customer_id"], draft.findings.secrets)
        with self._repository.edit(state["customer_id"]) as edit:
            if _was_forgotten_meanwhile(draft, edit.snapshot, state["thread_id"]):
                return {"stored": state.get("stored", []), "more": True}
            if draft.edit and edit.snapshot.revision == draft.snapshot.revision:
                edit.changes = draft.edit.changes
            else:  # the records changed during the model call
                apply_findings(edit, draft.findings, self._settings)
            stored = [key for key, record in edit.changes.items() if record]
            for turn in draft.fresh:
                claims_a_right = turn.id in draft.findings.turns_claiming_a_right
                edit.put(
                    turn.model_copy(update={"reflected": True, "claims_a_right": claims_a_right})
                )
            if draft.is_final:
                _mark_ended(edit, draft, state["thread_id"])
            if draft.findings.secrets:
                self._masking.in_memory(edit, state["customer_id"], draft.findings.secrets)
        count_dropped(self._home, draft.findings.dropped)
        return {"stored": [*state.get("stored", []), *stored]}

    def _next_batch(self, waiting: list[SavedTurn]) -> list[SavedTurn]:
        """Return the first turns that fit one model call, or all of them if there is no model."""
        if self._extractor is None:
            return waiting
        room = self._extractor.json_model.room // 3
        batch: list[SavedTurn] = []
        for turn in waiting[:TURNS_AT_ONCE]:
            room -= count_tokens(turn.text)
            if room < 0 and batch:
                break
            batch.append(turn)
        return batch

    def _find(
        self, snapshot: Snapshot, thread_id: str, fresh: list[SavedTurn], is_final: bool
    ) -> Findings:
        """Extract findings with the model, or by rules if it is absent or answers unusably."""
        if snapshot.consent.off:
            return Findings([])
        if self._extractor is None:
            return find_by_rules(snapshot, thread_id, fresh, is_final)
        transcript = snapshot.transcript(thread_id)
        if not (transcript and needs_a_call(fresh, is_final)):
            return Findings()
        start = fresh[0].position if fresh else transcript[-1].position + 1
        earlier = [turn for turn in transcript if turn.position < start]
        try:
            return self._extractor.find(snapshot, Batch(earlier, fresh, is_final))
        except UnusableAnswerError as error:
            log.warning("%s Rules read these turns instead.", error)
        findings = find_by_rules(snapshot, thread_id, fresh, is_final)
        return replace(findings, allergies_ended=set(), dropped=["unusable_answer"])


def needs_episode(snapshot: Snapshot, thread_id: str) -> bool:
    """Whether the thread's episode was emptied, or does not cover all that the customer said."""
    episode = snapshot.records.get(episode_key(thread_id))
    if isinstance(episode, Episode) and not episode.is_written:
        return True
    uncovered_turns = takewhile(
        lambda turn: not turn.ended, reversed(snapshot.transcript(thread_id))
    )
    return any(turn.role == "user" and not has("small_talk", turn.text) for turn in uncovered_turns)


def _mark_ended(edit: Edit, draft: Extraction, thread_id: str) -> None:
    """Mark the last turn that the episode covers, and delete the episode if it is still empty."""
    after = edit.result()
    for last in draft.snapshot.transcript(thread_id)[-1:]:
        edit.put(after.records[last.id].model_copy(update={"ended": True}))
    episode = after.records.get(episode_key(thread_id))
    if isinstance(episode, Episode) and not (episode.is_written or episode.updates):
        edit.delete(episode)


def needs_a_call(fresh: Sequence[SavedTurn], is_final: bool) -> bool:
    """Whether a model call is needed: the customer spoke, or an episode is to be written."""
    return is_final or any(turn.role == "user" for turn in fresh)


def _was_forgotten_meanwhile(draft: Extraction, snapshot: Snapshot, thread_id: str) -> bool:
    """Whether anything was forgotten, deleted or made private during the model call.

    If so, the findings may contain it, and the turns must be read again.
    """
    current_turns = (snapshot.records.get(turn.id) for turn in draft.snapshot.transcript(thread_id))
    gone = any(not isinstance(turn, SavedTurn) or turn.private for turn in current_turns)
    return gone or snapshot.forgetting != draft.snapshot.forgetting


def _next_node(state: ReflectionState) -> str:
    return "extract" if state["more"] else END
