"""Choosing the merchant's guidance that is relevant to a turn."""

import re
from collections.abc import Sequence
from pathlib import Path

from regulars.memory.embeddings.embedder import Embedder
from regulars.memory.wordlists.lexicon import has
from regulars.shop.rules.conditions import RuleInputs, conditions_met
from regulars.shop.rules.schema import Guidance
from regulars.text.glossary import simplified
from regulars.text.resources import load_yaml
from regulars.text.sentences import clauses
from regulars.text.words import terms

MOST_SHOWN = 3
READ_CHARACTERS = 600
CLAUSES_READ = 4
# A cue is one `when` of a piece of guidance. Its score is its similarity to the message, plus the
# weighted fraction of its words that the message has. The model is shown the cue and judges it, so
# the threshold is low.
WORD_WEIGHT = 0.3
MIN_SCORE = 0.38
MIN_KEYWORD_SCORE = 0.14
"""The threshold that replaces the one above when there are no vectors."""
KNOWN_SITUATION = 0.3
"""The bonus for a cue that names a situation of `data/situations.yaml` which the message shows."""

_SITUATIONS = [
    {part: re.compile(words.replace("\n", "")) for part, words in row.items()}
    for row in load_yaml(Path(__file__).parent / "data" / "situations.yaml").values()
]


def relevant_guidance(
    guidance: Sequence[Guidance],
    messages: Sequence[str],
    situations: Sequence[RuleInputs],
    embedder: Embedder | None,
) -> list[str]:
    """Return the instructions whose cue matches the customer's messages, best first.

    Their conditions must also be met by at least one of the sets of inputs in `situations`.
    """
    fitting = [
        g for g in guidance if any(conditions_met(g.conditions, inputs) for inputs in situations)
    ]
    cues = list(dict.fromkeys(cue for entry in fitting for cue in entry.when))
    margins = dict(zip(cues, _margins(cues, _message_parts(messages), embedder), strict=True))
    ranked = [(max((margins[cue] for cue in g.when), default=0), g) for g in fitting]
    ranked.sort(key=lambda pair: -pair[0])
    return [_as_instruction(entry) for margin, entry in ranked[:MOST_SHOWN] if margin >= 0]


def _as_instruction(guidance: Guidance) -> str:
    """Format guidance with its cue, so that the model can judge whether it really applies."""
    return f"When {' / '.join(guidance.when[:2])}: {guidance.do}" if guidance.when else guidance.do


def _message_parts(full_messages: Sequence[str]) -> list[str]:
    """Return each message and its first clauses, without small talk or duplicates."""
    messages = [message[:READ_CHARACTERS] for message in full_messages]
    parts = [part for m in messages for part in (m, *clauses(m)[:CLAUSES_READ])]
    return [part for part in dict.fromkeys(parts) if not has("small_talk", part)]


def _margins(cues: Sequence[str], parts: Sequence[str], embedder: Embedder | None) -> list[float]:
    """Return, for each cue, its best score minus the threshold. A negative margin is a miss."""
    if not (cues and parts):
        return [-1.0] * len(cues)
    vectors = embedder.try_queries([*parts, *cues]) if embedder else None
    margins = []
    for cue_index, cue in enumerate(cues, len(parts)):
        scores = [
            WORD_WEIGHT * _overlap(terms(cue), terms(part))
            + (
                embedder.compare(vectors[cue_index], vectors[part_index])
                if embedder and vectors
                else 0
            )
            for part_index, part in enumerate(parts)
        ]
        score = max(scores) + KNOWN_SITUATION * _shows_its_situation(cue, " ".join(parts))
        margins.append(score - (MIN_SCORE if vectors else MIN_KEYWORD_SCORE))
    return margins


def _shows_its_situation(cue: str, message_text: str) -> bool:
    named = [row for row in _SITUATIONS if row["called"].search(simplified(cue))]
    return any(row["shown"].search(simplified(message_text)) for row in named)


def _overlap(wanted: Sequence[str], found: Sequence[str]) -> float:
    """Return the fraction of the distinct terms in `wanted` that are also in `found`."""
    return len(set(wanted) & set(found)) / len(set(wanted)) if wanted else 0
