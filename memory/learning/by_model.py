"""Extracting memories with a language model. The model proposes, and code checks each proposal."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from langchain_core.messages import BaseMessage, HumanMessage, SystemMessage

from regulars.llm.json_model import RETRY_TOKENS, JsonModel
from regulars.memory.learning import PROMPTS
from regulars.memory.learning.allergies import judge_allergies
from regulars.memory.learning.by_rules import last_offered
from regulars.memory.learning.checking import ProposalChecker
from regulars.memory.learning.findings import Candidate, Findings
from regulars.memory.learning.proposal import ProposedEpisode, ProposedMemories
from regulars.memory.records import Episode, Fact, SavedTurn, episode_key, new_id
from regulars.memory.settings import MemorySettings
from regulars.memory.store.snapshot import Snapshot
from regulars.memory.wordlists.lexicon import ATTRIBUTES
from regulars.text.cut_marks import FORGOTTEN
from regulars.text.resources import prompt_json
from regulars.text.tokens import message_tokens, shorten
from regulars.text.words import terms

KNOWN_FACTS_SHOWN = 80
AGENT_TOKENS = 200
FACT_TOKENS = 60
LABEL_TOKENS = 30
OPEN_ISSUES_SHOWN = 5
EARLIER_TURNS = 4
"""How many turns that were read before are shown to the model again, as context."""
EARLIER_TURNS_AT_THE_END = 40
"""The same for a conversation's final reflection, which also writes its episode."""

ProductLabels = Callable[[], Sequence[str]]
"""Returns the text of a few products, which shows the model the catalogue's languages."""


@dataclass(frozen=True)
class Batch:
    """The turns for one model call to read."""

    earlier: Sequence[SavedTurn]
    """The conversation's earlier turns, which are only context."""
    fresh: Sequence[SavedTurn]
    """The turns to extract facts from."""
    is_final: bool = False
    """Whether the conversation is over, so that its episode is wanted too."""
    to_remember: str = ""
    """What somebody has explicitly asked to have remembered, if anything."""


@dataclass(frozen=True)
class Extractor:
    """Asks a model for the facts, thoughts and episode in a batch of turns."""

    json_model: JsonModel
    settings: MemorySettings
    product_labels: ProductLabels

    def find(self, snapshot: Snapshot, batch: Batch) -> Findings:
        """Ask the model about the batch, and keep what the customer's own messages support."""
        proposal = self.json_model.ask(self._request(snapshot, batch), ProposedMemories)
        findings = ProposalChecker(snapshot, batch.earlier, batch.fresh).findings(proposal)
        judge_allergies(findings, snapshot, batch.fresh, self.json_model.judge, self.settings)
        if batch.is_final and proposal.episode and proposal.episode.event:
            _add_episode(findings, proposal.episode, [*batch.earlier, *batch.fresh])
        return findings

    def _request(self, snapshot: Snapshot, batch: Batch) -> list[BaseMessage]:
        """Build the prompt, dropping old context and shortening texts until it fits the model."""
        labels = [shorten(label, LABEL_TOKENS) for label in self.product_labels()]
        system = PROMPTS.get_template("extract.md").render(
            forgotten=FORGOTTEN,
            purpose=self.settings.purpose,
            ending=batch.is_final,
            on_request=bool(batch.to_remember),
            labels=labels,
            attributes=", ".join(ATTRIBUTES),
        )
        earlier_count = EARLIER_TURNS_AT_THE_END if batch.is_final else EARLIER_TURNS
        earlier = batch.earlier[-earlier_count:]
        known_facts = _least_relevant_first(snapshot.facts, batch.fresh)[-KNOWN_FACTS_SHOWN:]
        open_issues = [episode for episode in snapshot.episodes if episode.open][
            -OPEN_ISSUES_SHOWN:
        ]
        tokens_each = room = self.json_model.room - RETRY_TOKENS
        while True:
            body = PROMPTS.get_template("extract_input.md").render(
                labels=labels,
                known=[_fact_for_prompt(fact) for fact in known_facts],
                matters=[_issue_for_prompt(episode, tokens_each) for episode in open_issues],
                offered=last_offered(snapshot, batch.fresh[-1]) if batch.fresh else "",
                earlier=[
                    _turn_for_prompt(turn, min(tokens_each, AGENT_TOKENS)) for turn in earlier
                ],
                fresh=[_turn_for_prompt(turn, tokens_each) for turn in batch.fresh],
                to_remember=shorten(batch.to_remember, min(tokens_each, AGENT_TOKENS)),
            )
            request = [SystemMessage(system), HumanMessage(body)]
            if message_tokens(request) <= room or tokens_each < 16:
                return request
            known_facts, earlier = (
                known_facts[len(known_facts) // 3 :],
                earlier[len(earlier) // 3 :],
            )
            tokens_each = tokens_each * 2 // 3


def _least_relevant_first(facts: Sequence[Fact], fresh: Sequence[SavedTurn]) -> list[Fact]:
    """Return the facts that have not ended, with those most relevant to `fresh` last."""
    fresh_terms = {term for turn in fresh for term in terms(turn.text)}

    def weight(fact: Fact) -> tuple[Any, ...]:
        is_pending = fact.is_planned or fact.valid_until is not None
        return fact.pinned or is_pending, len(fresh_terms.intersection(terms(fact.text))), fact.at

    return sorted((fact for fact in facts if not fact.ended), key=weight)


def _issue_for_prompt(episode: Episode, tokens: int) -> dict[str, Any]:
    """Return an open issue's episode for the prompt, in full so that the model can continue it."""
    fields = episode.model_dump(include={"event", "cause", "action", "outcome"})
    fields["news_from_the_shop"] = " ".join(episode.updates)
    shown = {name: shorten(text, tokens) for name, text in fields.items() if text}
    return {"id": episode.id, "since": str(episode.at.date())} | shown


def _fact_for_prompt(fact: Fact) -> dict[str, Any]:
    shown = fact.model_dump(include={"id", "subject", "attribute"})
    shown |= {name: shorten(getattr(fact, name), FACT_TOKENS) for name in ("value", "text")}
    optional = {"negated", "scope", "certainty", "disputed"}
    days = {"from": fact.valid_from, "until": fact.valid_until}
    shown |= fact.model_dump(include=optional, exclude_defaults=True)
    return shown | {name: day for name, day in days.items() if day}


def _turn_for_prompt(turn: SavedTurn, tokens: int) -> str:
    if turn.role != "user":
        return f"Agent: {prompt_json(shorten(turn.text, min(tokens, AGENT_TOKENS)))}"
    name = f" {prompt_json(turn.name)}" if turn.name else ""
    return f"Customer{name}, {turn.at:%A %Y-%m-%d}: {prompt_json(shorten(turn.text, tokens))}"


def _add_episode(
    findings: Findings, proposed: ProposedEpisode, transcript: list[SavedTurn]
) -> None:
    """Add the proposed episode to `findings`, and the solution as a fact if the issue is closed."""
    last = transcript[-1]
    findings.continues = proposed.continues
    findings.episode = Episode(
        id=episode_key(last.thread_id),
        thread_id=last.thread_id,
        text=shorten(proposed.event, 200),
        **proposed.model_dump(exclude={"solution", "continues"}),
        at=last.at,
        sources=tuple(
            source for turn in transcript if turn.role == "user" for source in turn.sources
        ),
    )
    if proposed.solution and not proposed.open:
        solution = Fact(
            id=new_id("f"),
            kind="procedure",
            attribute="solution",
            value=proposed.solution,
            text=f"{proposed.event} → {proposed.solution}",
            quote="",
            at=last.at,
            sources=findings.episode.sources,
        )
        findings.candidates.append(Candidate(solution, many=True))
