"""The grammar of a message: its clauses, and whether each asks, requests or tells."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from regulars.agent.responder.cues import CUES, found, pattern
from regulars.agent.responder.intents import UNKNOWN, Intent
from regulars.memory.wordlists.lexicon import READ_CHARACTERS, has
from regulars.text.sentences import clauses, ends_a_sentence

Mood = Literal["request", "question", "statement", "supposition", "refusal", "report"]
MOST_CLAUSES = 10


@dataclass(frozen=True)
class Part:
    """Words that want one thing, and how sure the classifier is of what."""

    text: str
    mood: Mood
    intent: Intent = UNKNOWN
    score: float = 0


def clauses_of(message: str) -> list[str]:
    """The clauses, also parted at "and also" and the like. An "if" stays with what follows it."""
    read, pieces = message[:READ_CHARACTERS], [""]
    for piece in (piece for clause in clauses(read) for piece in CUES["joint"].split(clause)):
        is_open = found("supposes", pieces[-1]) and not ends_a_sentence(pieces[-1])
        if not (piece and pieces[-1]) or is_open or len(pieces) == MOST_CLAUSES:
            pieces[-1] += piece
        else:
            pieces.append(piece)
    return [*pieces[:-1], pieces[-1] + message[len(read) :]]


@lru_cache(maxsize=4096)
def mood_of(text: str, cue: str | None = None) -> Mood:
    """`cue` is the word for what would be done, which may be refused, or reported as done."""
    wonders = found("wonders", text) or has("recollect", text)
    is_polite = found("polite", text) and not has("asks_for_a_value", text)
    asks = wonders or (has("question", text) and not is_polite)
    deed = pattern(cue).search(text[:READ_CHARACTERS]) if cue else None
    if deed and not asks and (found("refuses", text[: deed.start()]) or found("no_longer", text)):
        return "refusal"
    if deed and found("already", text):
        return "report"
    if found("supposes", text):
        return "supposition"
    if asks:
        return "question"
    return "request" if found("polite", text) or found("demands", text) else "statement"
