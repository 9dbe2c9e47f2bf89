"""Choosing the merchant's guidance that bears on a turn."""

import re
from collections.abc import Sequence
from pathlib import Path

from regulars.memory.embeddings.embedder import Embedder
from regulars.memory.wordlists.lexicon import has
from regulars.shop.knowledge.passages import topics_in
from regulars.shop.rules.conditions import Facts, hold
from regulars.shop.rules.document import Guidance
from regulars.text.glossary import simplified
from regulars.text.resources import load_yaml
from regulars.text.sentences import clauses
from regulars.text.words import terms

MOST_SHOWN = 3
READ_CHARACTERS = 600
CLAUSES_READ = 4
# A score is a cosine, plus the shares of the cue's words and topics that the message has.
WORDS = 0.3
TOPICS = 0.2
BEARS_FROM = 0.55
BY_KEYWORD_FROM = 0.19
KNOWN_SITUATION = 0.45
"""Added if the cue is of a situation in `data/` that the message shows. If not, most is taken."""

_SITUATIONS = [
    {part: re.compile(words.replace("\n", "")) for part, words in row.items()}
    for row in load_yaml(Path(__file__).parent / "data" / "situations.yaml").values()
]


def bearing_on(
    guidance: Sequence[Guidance],
    said: Sequence[str],
    situations: Sequence[Facts],
    embedder: Embedder | None,
) -> list[str]:
    """What to do, by the guidance whose cue is in `said` and that holds in some situation."""
    fitting = [g for g in guidance if any(hold(g.conditions, facts) for facts in situations)]
    cues = list(dict.fromkeys(cue for one in fitting for cue in one.when))
    margins = dict(zip(cues, _margins(cues, _parts(said), embedder), strict=True))
    ranked = [(max((margins[cue] for cue in g.when), default=0), g) for g in fitting]
    ranked.sort(key=lambda pair: -pair[0])
    return [_worded(one) for margin, one in ranked[:MOST_SHOWN] if margin >= 0]


def _worded(guidance: Guidance) -> str:
    """With its cue, since the model is the better judge of whether this is such a case."""
    return f"When {' / '.join(guidance.when[:2])}: {guidance.do}" if guidance.when else guidance.do


def _parts(said: Sequence[str]) -> list[str]:
    messages = [message[:READ_CHARACTERS] for message in said]
    parts = [part for m in messages for part in (m, *clauses(m)[:CLAUSES_READ])]
    return [part for part in dict.fromkeys(parts) if not has("small_talk", part)]


def _margins(cues: Sequence[str], parts: Sequence[str], embedder: Embedder | None) -> list[float]:
    """For each cue, how far its best score is above what it needs."""
    if not (cues and parts):
        return [-1.0] * len(cues)
    vectors = embedder.try_queries([*parts, *cues]) if embedder else None
    margins = []
    for at, cue in enumerate(cues, len(parts)):
        scores = [
            WORDS * _share(terms(cue), terms(part))
            + TOPICS * _share(topics_in(cue), topics_in(part))
            + (float(vectors[at] @ vectors[place]) if vectors else 0)
            for place, part in enumerate(parts)
        ]
        score = max(scores) + _by_situation(cue, " ".join(parts))
        margins.append(score - (BEARS_FROM if vectors else BY_KEYWORD_FROM))
    return margins


def _by_situation(cue: str, said: str) -> float:
    meant = [row for row in _SITUATIONS if row["called"].search(simplified(cue))]
    if not meant:
        return 0
    is_shown = any(row["shown"].search(simplified(said)) for row in meant)
    return KNOWN_SITUATION if is_shown else -KNOWN_SITUATION * 0.8


def _share(wanted: Sequence[str], found: Sequence[str]) -> float:
    return len(set(wanted) & set(found)) / len(set(wanted)) if wanted else 0
