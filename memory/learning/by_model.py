"""Reflection with a language model. The model proposes, and code checks each proposal."""

import logging
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal

from langchain_core.messages import BaseMessage, HumanMessage, SystemMessage
from pydantic import BaseModel, ConfigDict, model_validator

from regulars.memory.language.dates import absolute, dated
from regulars.memory.language.lexicon import ATTRIBUTES, claims_a_right, entity, has
from regulars.memory.language.masking import MASK
from regulars.memory.language.resources import quoted
from regulars.memory.language.tokens import message_tokens, shorten
from regulars.memory.language.words import plain, terms
from regulars.memory.learning import PROMPTS
from regulars.memory.learning.by_rules import is_pinned, last_offered, says_solved
from regulars.memory.learning.corrections import row_text
from regulars.memory.learning.findings import Claim, Conclusion, Findings, Update
from regulars.memory.learning.grounding import (
    clause_around,
    contradicts,
    gives_value,
    other_person,
    quote_in,
    sound_text,
)
from regulars.memory.learning.json_model import RETRY_TOKENS, JsonModel
from regulars.memory.learning.secrets import is_secret_in
from regulars.memory.records import SELF, Certainty, Episode, Fact, SavedTurn, episode_key, new_id
from regulars.memory.store.snapshot import Snapshot

log = logging.getLogger(__name__)

KNOWN_SHOWN = 60
AGENT_TOKENS = 200
MATTERS = 5


class _Lenient(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _null_is_the_default(cls, data: Any) -> Any:
        return {k: v for k, v in data.items() if v is not None} if isinstance(data, dict) else data


class ProposedFact(_Lenient):
    quote: str
    attribute: str
    value: str
    turn: int = 0
    text: str = ""
    subject: str = SELF
    negated: bool = False
    many: bool = False
    update: Update = "new"
    replaces: str = ""
    scope: str = ""
    certainty: Certainty = "stated"
    kind: Literal["fact", "procedure"] = "fact"
    importance: float = 0.5


class ProposedThought(_Lenient):
    text: str
    rests_on: list[str]


class ProposedEpisode(_Lenient):
    event: str
    cause: str = ""
    action: str = ""
    outcome: str = ""
    open: bool = False
    unanswered: bool = False
    continues: str = ""
    solution: str = ""


class Proposal(_Lenient):
    facts: list[ProposedFact]
    thoughts: list[ProposedThought] = []
    closes: list[str] = []
    secrets: list[str] = []
    episode: ProposedEpisode | None = None


def find_by_model(
    json_model: JsonModel,
    snapshot: Snapshot,
    thread_id: str,
    fresh: Sequence[SavedTurn],
    ending: bool,
    purpose: str = "",
) -> Findings:
    """Ask the model what the `fresh` turns tell, and keep what rests on them."""
    transcript = snapshot.transcript(thread_id)
    request = _request(snapshot, transcript, fresh, ending, purpose, json_model.room - RETRY_TOKENS)
    proposal = json_model.ask(request, Proposal)
    claims = [_checked(proposed, fresh, snapshot) for proposed in proposal.facts]
    if dropped := claims.count(None):
        log.info("%d proposed facts did not rest on the customer's words.", dropped)
    ids = {f"new:{number}": claim.fact.id for number, claim in enumerate(claims) if claim}
    findings = Findings(_one_value_each([claim for claim in claims if claim]))
    findings.secrets = [secret for secret in proposal.secrets if is_secret_in(fresh, secret)]
    said = [turn for turn in fresh if turn.role == "user"]
    if said and not _is_still_open(said[-1].text):
        findings.closes = dict.fromkeys(proposal.closes, said[-1])
    findings.conclusions = [
        Conclusion(thought.text, tuple(ids.get(key, key) for key in thought.rests_on))
        for thought in proposal.thoughts
        if thought.rests_on and not claims_a_right(thought.text)
    ]
    if ending and proposal.episode and proposal.episode.event:
        _add_episode(findings, proposal.episode, transcript)
    return findings


def _is_still_open(last_word: str) -> bool:
    return has("not_settled", last_word) and not says_solved(last_word)


def _request(
    snapshot: Snapshot,
    transcript: list[SavedTurn],
    fresh: Sequence[SavedTurn],
    ending: bool,
    purpose: str,
    room: int,
) -> list[BaseMessage]:
    system = PROMPTS.get_template("extract.md").render(
        purpose=purpose, ending=ending, attributes=", ".join(ATTRIBUTES)
    )
    start = fresh[0].position if fresh else transcript[-1].position + 1
    earlier = [turn for turn in transcript if turn.position < start][-(40 if ending else 4) :]
    said = {term for turn in fresh for term in terms(turn.text)}
    known = sorted(snapshot.facts, key=lambda f: (len(said & set(terms(f.text))), f.at))[
        -KNOWN_SHOWN:
    ]
    each = room
    while True:
        body = PROMPTS.get_template("extract_input.md").render(
            known=[_shown(fact) for fact in known],
            matters=[_matter(episode, each) for episode in snapshot.episodes if episode.open][
                -MATTERS:
            ],
            offered=last_offered(snapshot, fresh[-1]) if fresh else "",
            earlier=[_line(turn, min(each, AGENT_TOKENS)) for turn in earlier],
            fresh=[_line(turn, each) for turn in fresh],
        )
        request = [SystemMessage(system), HumanMessage(body)]
        if message_tokens(request) <= room or each < 16:
            return request
        known, earlier, each = known[len(known) // 3 :], earlier[len(earlier) // 3 :], each * 2 // 3


def _one_value_each(claims: list[Claim]) -> list[Claim]:
    """The claims, each with only its own value in a text that they share."""
    facts = [claim.fact for claim in claims]
    return [
        replace(c, fact=c.fact.model_copy(update={"text": row_text(c.fact, facts)})) for c in claims
    ]


def _matter(episode: Episode, tokens: int) -> dict[str, Any]:
    """An open matter, whole, so that the model can carry its story on."""
    told = episode.model_dump(include={"event", "cause", "action", "outcome"})
    told["news_from_the_shop"] = " ".join(episode.updates)
    shown = {name: shorten(text, tokens) for name, text in told.items() if text}
    return {"id": episode.id, "since": str(episode.at.date())} | shown


def _shown(fact: Fact) -> dict[str, Any]:
    optional = fact.model_dump(
        include={"negated", "scope", "certainty", "disputed"}, exclude_defaults=True
    )
    return fact.model_dump(include={"id", "subject", "attribute", "value"}) | optional


def _line(turn: SavedTurn, tokens: int) -> str:
    if turn.role != "user":
        return f"Agent: {quoted(shorten(turn.text, min(tokens, AGENT_TOKENS)))}"
    name = f" {quoted(turn.name)}" if turn.name else ""
    return f"Customer{name}, {turn.at:%A %Y-%m-%d}: {quoted(shorten(turn.text, tokens))}"


def _checked(
    proposed: ProposedFact, fresh: Sequence[SavedTurn], snapshot: Snapshot
) -> Claim | None:
    """The claim, if the customer said the quote and the quote gives the value."""
    numbered = fresh[proposed.turn - 1 : proposed.turn] if proposed.turn > 0 else []
    saying = ((turn, quote_in(turn, proposed.quote)) for turn in (*numbered, *reversed(fresh)))
    turn, quote = next(((turn, quote) for turn, quote in saying if quote), (None, None))
    value = proposed.value.strip()
    if not (turn and quote and value) or MASK in value:
        return None
    clause = clause_around(turn, quote)
    sentence = "" if claims_a_right(proposed.text) else proposed.text
    wishes_a_right = proposed.kind == "procedure" and sentence != proposed.text
    if wishes_a_right or claims_a_right(clause) or claims_a_right(quote):
        return None
    replaced = [fact.value for fact in snapshot.facts if fact.id == proposed.replaces]
    if not gives_value(turn, value, snapshot, [last_offered(snapshot, turn), *replaced]):
        if proposed.kind != "procedure":
            return None
        value = quote  # a wish is its own words, however the model sums it up
    attribute = re.sub(r"\W+", "_", plain(proposed.attribute)).strip("_")
    attribute = "allergy" if re.search("allerg|intoleran", attribute) else attribute
    # "I can't eat peanuts" is a refusal, but it is no denial of the allergy.
    negated = proposed.negated and (attribute != "allergy" or has("not_allergic", clause))
    if contradicts(clause, attribute, value, negated=negated):
        return None
    standing = proposed.certainty == "stated" and not proposed.scope
    known = ATTRIBUTES.get(attribute)
    kind = known.kind if known else proposed.kind
    subject = entity(proposed.subject, snapshot.fact_views.names)
    fact = Fact(
        id=new_id("f"),
        kind=kind,
        subject=other_person(clause, attribute, value) or SELF if subject == SELF else subject,
        attribute=attribute,
        value=value,
        text=quote,
        quote=quote,
        negated=negated,
        scope=proposed.scope or None,
        certainty=proposed.certainty,
        importance=min(max(proposed.importance, 0), 1),
        pinned=standing and (kind == "procedure" or is_pinned(attribute, negated)),
        at=turn.at,
        sources=turn.sources,
    )
    text = shorten(sound_text(sentence, turn, fact, snapshot.fact_views.names), 120)
    fact = fact.model_copy(update={"value": absolute(value, turn.at), "text": dated(text, turn.at)})
    many = known.many if known else proposed.many
    return Claim(fact, proposed.update, proposed.replaces or None, many)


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
