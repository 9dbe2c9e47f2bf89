"""Checking the facts that a model proposes: their quotes, ids, figures and dates.

What the customer's words mean is left to the model.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from dateutil.relativedelta import relativedelta

from regulars.memory.learning.by_rules import last_offered
from regulars.memory.learning.corrections import row_text
from regulars.memory.learning.dropped import DropReason
from regulars.memory.learning.findings import Candidate, Conclusion, FactUpdate, Findings
from regulars.memory.learning.grounding import (
    adds_a_figure,
    clause_like,
    date_figures,
    figures_in,
    quote_in,
)
from regulars.memory.learning.proposal import ProposedFact, ProposedMemories, Quoting
from regulars.memory.learning.reconcile import same_value
from regulars.memory.learning.secrets import is_secret_in
from regulars.memory.records import ALLERGY, CommonName, Fact, SavedTurn, new_id
from regulars.memory.store.snapshot import Snapshot
from regulars.memory.wordlists.lexicon import ATTRIBUTES, subject_for_name
from regulars.text.cut_marks import strip_cut_marks
from regulars.text.dates import absolute_date, annotate_dates
from regulars.text.masking import MASK
from regulars.text.tokens import shorten
from regulars.text.words import mentions, normalize_text

TEXT_TOKENS = 120
MOST_LABEL_WORDS = 40
LONGEST_NAME = 60

_DAY = re.compile(r"((?:19|2\d)\d\d)(?:-(\d\d?)(?:-(\d\d?))?)?(?:T.{0,30})?")
"""A year, a month or a day: "2026", "2026-05" or "2026-05-03". A time after it is ignored."""
_SEVERAL_AT_ONCE = ("diet", "skin")
"""Attributes whose new value is added to the old ones, unless the model calls it a change."""


class ProposalChecker:
    """Checks one model answer about the `fresh` turns, which follow the `earlier` ones."""

    def __init__(
        self, snapshot: Snapshot, earlier: Sequence[SavedTurn], fresh: Sequence[SavedTurn]
    ) -> None:
        self._snapshot = snapshot
        self._earlier = earlier
        self._fresh = fresh
        self._known = {fact.id: fact for fact in snapshot.facts if not fact.ended}
        self._dropped: list[DropReason] = []

    def findings(self, proposal: ProposedMemories) -> Findings:
        """Return the proposals that pass the checks, and the reasons for dropping the others."""
        findings = Findings(dropped=self._dropped)
        findings.secrets = [
            secret for secret in proposal.secrets if is_secret_in(self._fresh, secret)
        ]
        for number, proposed in enumerate(proposal.facts):
            if candidate := self._candidate_for(proposed, findings.secrets):
                findings.candidates.append(candidate)
                self._known[f"new:{number}"] = candidate.fact
            elif proposed.kind == "claim":
                claiming = (turn for turn in self._fresh if quote_in(turn, proposed.quote))
                findings.turns_claiming_a_right.update(turn.id for turn in claiming)
        findings.candidates = _separate_listed_values(findings.candidates)

        for proposed_end in proposal.ended:
            fact = self._fact_named(proposed_end.id)
            quoted = self._find_quote(proposed_end)
            if fact and quoted:
                findings.ended_by[fact.id] = quoted[0]
        for thought in proposal.thoughts:
            supporting_ids = [self._known[key].id for key in thought.rests_on if key in self._known]
            if supporting_ids and len(supporting_ids) == len(thought.rests_on):
                findings.conclusions.append(Conclusion(thought.text, tuple(supporting_ids)))
            else:
                self._dropped.append("unknown_id")
        if customer_turns := [turn for turn in self._fresh if turn.role == "user"]:
            # With several turns, it is unknown which one gives the outcome, so none is quoted.
            closing_turn = (
                customer_turns[-1]
                if len(customer_turns) == 1
                else customer_turns[-1].model_copy(update={"text": ""})
            )
            findings.closes = dict.fromkeys(proposal.closes, closing_turn)
        return findings

    def _candidate_for(self, proposed: ProposedFact, secrets: Sequence[str]) -> Candidate | None:
        """Return the candidate for a proposed fact, or None if it fails a check."""
        if reason := _drop_reason(proposed, secrets):
            self._dropped.append(reason)
            return None
        is_a_risk = proposed.safety or proposed.attribute == ALLERGY
        quoted = self._find_quote(proposed, roughly=is_a_risk and not proposed.negated)
        if quoted is None:
            return None
        turn, quote = quoted
        old = self._fact_named(proposed.replaces) if proposed.replaces else None
        fact = self._with_checked_figures(self._fact(proposed, turn, quote), turn, old)
        if fact is None:
            return None
        if old and old.attribute == fact.attribute and old.negated == fact.negated:
            fact = _with_inherited_details(fact, old, proposed.update)
        return Candidate(
            fact, proposed.update, old.id if old else None, _is_many(proposed, fact, old)
        )

    def _fact(self, proposed: ProposedFact, turn: SavedTurn, quote: str) -> Fact:
        """Build a fact from the proposal, normalising its attribute, dates and safety flags."""
        attribute = re.sub(r"\W+", "_", normalize_text(proposed.attribute)).strip("_") or "note"
        attribute = ALLERGY if re.search("allerg|intoleran", attribute) else attribute
        negated, scope = proposed.negated, proposed.scope or None
        since, until = self._parse_day(proposed.since), self._parse_day(proposed.until, last=True)
        if since and until and until < since:
            self._dropped.append("unreadable_date")
            until = None
        if attribute == ALLERGY:
            # No date or scope limits an allergy. An end date in the past counts as a denial.
            since = scope = None
            until = until if until and until < turn.at.date() else None
            negated = negated or until is not None

        definition = ATTRIBUTES.get(attribute)
        if attribute == ALLERGY:
            is_safety = not negated
        else:
            is_safety = proposed.safety or attribute == "health"
        is_procedure = proposed.kind == "procedure" or (
            definition and definition.kind == "procedure"
        )
        is_instruction = bool(is_procedure) and not is_safety
        is_standing = proposed.certainty == "stated" and not scope
        return Fact(
            id=new_id("f"),
            kind="procedure" if is_instruction else "fact",
            subject=subject_for_name(proposed.subject, self._snapshot.fact_views.names),
            attribute=attribute,
            value=proposed.value.strip(),
            text=proposed.text.strip(),
            quote=quote,
            negated=negated,
            scope=scope,
            certainty=proposed.certainty,
            importance=1 if is_safety else min(1, max(0, proposed.importance)),
            pinned=is_safety or (is_instruction and is_standing),
            common=_common_name(proposed),
            valid_from=since,
            valid_until=until,
            at=turn.at,
            sources=turn.sources,
        )

    def _with_checked_figures(self, fact: Fact, turn: SavedTurn, old: Fact | None) -> Fact | None:
        """Return the fact with the customer's quote in place of any text that invents a figure.

        Returns None if the value's figure is invented, the turn has other digits, and the fact is
        not pinned.
        """
        allowed_figures = figures_in(self._sources_of_figures(fact, turn, old))
        value, text = fact.value, fact.text
        if adds_a_figure(value, allowed_figures):
            # In a turn with no digits, it may stand for a number that they spelt out.
            if re.search(r"\d", turn.text) and not fact.pinned:
                self._dropped.append("figure_not_said")
                return None
            value = fact.quote
        allowed_figures |= figures_in([value])
        allowed_figures |= date_figures(turn.at.date(), [fact.valid_from, fact.valid_until])
        if adds_a_figure(text, allowed_figures):
            self._dropped.append("sentence_replaced")
            text = ""
        if not text:
            text = fact.quote if mentions(fact.quote, value) else f"{fact.quote} ({value})"
        text = annotate_dates(shorten(text, TEXT_TOKENS), turn.at)
        return fact.model_copy(update={"value": absolute_date(value, turn.at), "text": text})

    def _sources_of_figures(self, fact: Fact, turn: SavedTurn, old: Fact | None) -> list[str]:
        """Return the texts that a fact's figures may come from.

        They are the customer's messages, the message that this one answers, what is known of the
        subject, and the last product offered.
        """
        turns = [*self._earlier, *self._fresh]
        customer_texts = [record.text for record in turns if record.role == "user"]
        answered = [record.text for record in turns[: turns.index(turn)][-1:]]
        known_values = [
            record.value for record in self._known.values() if record.subject == fact.subject
        ]
        replaced = [old.value, old.text] if old else []
        return [
            *customer_texts,
            *answered,
            *known_values,
            *replaced,
            last_offered(self._snapshot, turn),
        ]

    def _find_quote(
        self, proposed: Quoting, *, roughly: bool = False
    ) -> tuple[SavedTurn, str] | None:
        """Return the customer's turn that has the proposed quote, and the matching text.

        The turn that the model numbered is tried first, then all the others. A health risk is
        matched `roughly`, since losing a real one is worse than keeping a false one.
        """
        numbered = self._fresh[proposed.turn - 1 : proposed.turn] if proposed.turn > 0 else []
        finders = (quote_in, clause_like) if roughly else (quote_in,)
        for find in finders:
            for turn in (*numbered, *reversed(self._fresh)):
                if quote := find(turn, proposed.quote):
                    return turn, quote
        self._dropped.append("quote_not_said")
        return None

    def _fact_named(self, key: str) -> Fact | None:
        """Return the fact with the id that the model gave, and count an unknown id as dropped."""
        if key not in self._known:
            self._dropped.append("unknown_id")
        return self._known.get(key)

    def _parse_day(self, text: str, *, last: bool = False) -> date | None:
        """Parse a date. A bare month or year gives its first day, or with `last` its last."""
        if not text:
            return None
        match = _DAY.fullmatch(text.strip())
        month = int(match[2] or (12 if last else 1)) if match else 0
        if not (match and 1 <= month <= 12):
            self._dropped.append("unreadable_date")
            return None
        day = int(match[3] or (31 if last else 1))
        return date(int(match[1]), month, 1) + relativedelta(day=day)


def _drop_reason(proposed: ProposedFact, secrets: Sequence[str]) -> DropReason | None:
    """Return why a proposed fact must be dropped outright, or None."""
    if proposed.kind == "claim":
        return "claim_to_a_right"
    if any(secret in proposed.value for secret in (MASK, *secrets)):
        return "secret"
    return None if strip_cut_marks(proposed.value) else "no_value"


def _with_inherited_details(fact: Fact, old: Fact, update: FactUpdate) -> Fact:
    """Return the fact with those details of the `old` one that the model did not restate."""
    changes: dict[str, Any] = {}
    if old.is_safety:
        changes |= {"pinned": True, "importance": 1}
    if same_value(old.value, fact.value):
        changes["common"] = fact.common or old.common
    if update == "correction":
        changes["valid_from"] = fact.valid_from or old.valid_from
        changes["valid_until"] = fact.valid_until or old.valid_until
        changes["scope"] = fact.scope or old.scope
    return fact.model_copy(update=changes)


def _is_many(proposed: ProposedFact, fact: Fact, old: Fact | None) -> bool:
    """Whether the fact coexists with its attribute's other values, apart from the `old` one."""
    if old and old.is_in_force and old.certainty == "stated" and not old.disputed:
        return True
    definition = ATTRIBUTES.get(fact.attribute)
    if proposed.many or fact.is_safety or (definition and definition.many):
        return True
    return proposed.update == "new" and (definition is None or definition.name in _SEVERAL_AT_ONCE)


def _common_name(proposed: ProposedFact) -> CommonName | None:
    """Return the proposed common name, if any, with overlong words and lists cut."""

    def kept(words: Sequence[str]) -> tuple[str, ...]:
        short = [word.strip() for word in words if 0 < len(word.strip()) <= LONGEST_NAME]
        return tuple(short[:MOST_LABEL_WORDS])

    names = kept([proposed.common_name])
    if not names:
        return None
    label_words, free_words = kept(proposed.label_words), kept(proposed.free_words)
    return CommonName(name=names[0], label_words=label_words, free_words=free_words)


def _separate_listed_values(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Make the values that one turn lists together coexist, each with its own text.

    In "I like tea and coffee", coffee must not replace tea.
    """

    def slot(candidate: Candidate) -> tuple[Any, ...]:
        fact = candidate.fact
        return fact.sources, fact.subject, fact.attribute, candidate.update

    facts = [candidate.fact for candidate in candidates]
    slots = [slot(candidate) for candidate in candidates]
    return [
        replace(
            candidate,
            fact=candidate.fact.model_copy(update={"text": row_text(candidate.fact, facts)}),
            many=candidate.many or slots.count(slot(candidate)) > 1,
        )
        for candidate in candidates
    ]
