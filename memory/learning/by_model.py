"""Reflection with a language model. The model proposes, and code checks each proposal."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from langchain_core.messages import BaseMessage, HumanMessage, SystemMessage

from regulars.llm.json_model import RETRY_TOKENS, JsonModel
from regulars.memory.learning import PROMPTS
from regulars.memory.learning.allergies import judge_allergies
from regulars.memory.learning.by_rules import last_offered
from regulars.memory.learning.checking import ProposalChecker
from regulars.memory.learning.findings import Claim, Findings
from regulars.memory.learning.proposal import ProposedEpisode, ProposedMemories
from regulars.memory.records import Episode, Fact, SavedTurn, episode_key, new_id
from regulars.memory.settings import MemorySettings
from regulars.memory.store.snapshot import Snapshot
from regulars.memory.wordlists.lexicon import ATTRIBUTES
from regulars.text.resources import quoted
from regulars.text.tokens import message_tokens, shorten
from regulars.text.words import terms

KNOWN_SHOWN = 80
AGENT_TOKENS = 200
FACT_TOKENS = 60
LABEL_TOKENS = 30
MATTERS = 5

ProductLabels = Callable[[], Sequence[str]]
"""Gives a few products' words, by which the model can tell the catalogue's language."""


@dataclass(frozen=True)
class Batch:
    """The `fresh` turns to read, after the `earlier` ones of their conversation.

    The conversation may be `ending`, or somebody may have asked `to_remember` a part of it.
    """

    earlier: Sequence[SavedTurn]
    fresh: Sequence[SavedTurn]
    ending: bool = False
    to_remember: str = ""


@dataclass(frozen=True)
class Extractor:
    json_model: JsonModel
    settings: MemorySettings
    product_labels: ProductLabels

    def find(self, snapshot: Snapshot, batch: Batch) -> Findings:
        """Ask the model what the batch tells, and keep what rests on the customer's words."""
        proposal = self.json_model.ask(self._request(snapshot, batch), ProposedMemories)
        findings = ProposalChecker(snapshot, batch.earlier, batch.fresh).findings(proposal)
        judge_allergies(findings, snapshot, batch.fresh, self.json_model.judge, self.settings)
        if batch.ending and proposal.episode and proposal.episode.event:
            _add_episode(findings, proposal.episode, [*batch.earlier, *batch.fresh])
        return findings

    def _request(self, snapshot: Snapshot, batch: Batch) -> list[BaseMessage]:
        labels = [shorten(label, LABEL_TOKENS) for label in self.product_labels()]
        system = PROMPTS.get_template("extract.md").render(
            purpose=self.settings.purpose,
            ending=batch.ending,
            on_request=bool(batch.to_remember),
            labels=labels,
            attributes=", ".join(ATTRIBUTES),
        )
        earlier = batch.earlier[-(40 if batch.ending else 4) :]
        known = _least_telling_first(snapshot.facts, batch.fresh)[-KNOWN_SHOWN:]
        matters = [episode for episode in snapshot.episodes if episode.open][-MATTERS:]
        each = room = self.json_model.room - RETRY_TOKENS
        while True:
            body = PROMPTS.get_template("extract_input.md").render(
                labels=labels,
                known=[_shown(fact) for fact in known],
                matters=[_matter(episode, each) for episode in matters],
                offered=last_offered(snapshot, batch.fresh[-1]) if batch.fresh else "",
                earlier=[_line(turn, min(each, AGENT_TOKENS)) for turn in earlier],
                fresh=[_line(turn, each) for turn in batch.fresh],
                to_remember=shorten(batch.to_remember, min(each, AGENT_TOKENS)),
            )
            request = [SystemMessage(system), HumanMessage(body)]
            if message_tokens(request) <= room or each < 16:
                return request
            known, earlier = known[len(known) // 3 :], earlier[len(earlier) // 3 :]
            each = each * 2 // 3


def _least_telling_first(facts: Sequence[Fact], fresh: Sequence[SavedTurn]) -> list[Fact]:
    """The facts that have not ended, with those last that the turns are likeliest to bear on."""
    said = {term for turn in fresh for term in terms(turn.text)}

    def weight(fact: Fact) -> tuple[Any, ...]:
        is_pending = fact.is_planned or fact.valid_until is not None
        return fact.pinned or is_pending, len(said.intersection(terms(fact.text))), fact.at

    return sorted((fact for fact in facts if not fact.ended), key=weight)


def _matter(episode: Episode, tokens: int) -> dict[str, Any]:
    """An open matter, whole, so that the model can carry its story on."""
    told = episode.model_dump(include={"event", "cause", "action", "outcome"})
    told["news_from_the_shop"] = " ".join(episode.updates)
    shown = {name: shorten(text, tokens) for name, text in told.items() if text}
    return {"id": episode.id, "since": str(episode.at.date())} | shown


def _shown(fact: Fact) -> dict[str, Any]:
    shown = fact.model_dump(include={"id", "subject", "attribute"})
    shown |= {name: shorten(getattr(fact, name), FACT_TOKENS) for name in ("value", "text")}
    optional = {"negated", "scope", "certainty", "disputed"}
    days = {"from": fact.valid_from, "until": fact.valid_until}
    shown |= fact.model_dump(include=optional, exclude_defaults=True)
    return shown | {name: day for name, day in days.items() if day}


def _line(turn: SavedTurn, tokens: int) -> str:
    if turn.role != "user":
        return f"Agent: {quoted(shorten(turn.text, min(tokens, AGENT_TOKENS)))}"
    name = f" {quoted(turn.name)}" if turn.name else ""
    return f"Customer{name}, {turn.at:%A %Y-%m-%d}: {quoted(shorten(turn.text, tokens))}"


def _add_episode(findings: Findings, told: ProposedEpisode, transcript: list[SavedTurn]) -> None:
    last = transcript[-1]
    findings.continues = told.continues
    findings.episode = Episode(
        id=episode_key(last.thread_id),
        thread_id=last.thread_id,
        text=shorten(told.event, 200),
        **told.model_dump(exclude={"solution", "continues"}),
        at=last.at,
        sources=tuple(
            source for turn in transcript if turn.role == "user" for source in turn.sources
        ),
    )
    if told.solution and not told.open:
        steps = Fact(
            id=new_id("f"),
            kind="procedure",
            attribute="solution",
            value=told.solution,
            text=f"{told.event} → {told.solution}",
            quote="",
            at=last.at,
            sources=findings.episode.sources,
        )
        findings.claims.append(Claim(steps, many=True))
