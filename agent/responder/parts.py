"""The grammar of a message: its clauses, and the mood of each, such as request or question."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from regulars.agent.responder.cues import CUES, find_cue, pattern
from regulars.agent.responder.intents import UNKNOWN, Intent
from regulars.memory.wordlists.lexicon import MAX_CHARACTERS_SEARCHED, has
from regulars.text.sentences import clauses, ends_a_sentence

Mood = Literal["request", "question", "statement", "supposition", "refusal", "report"]
"""How a clause is meant.

A "supposition" is hypothetical ("if I cancel"), a "refusal" rejects the action ("don't cancel"),
and a "report" says that it has happened ("I already cancelled").
"""
MOST_CLAUSES = 10


@dataclass(frozen=True)
class Part:
    """A piece of a message that asks for one thing. `score` is the confidence in its `intent`."""

    text: str
    mood: Mood
    intent: Intent = UNKNOWN
    score: float = 0
    earlier: str = ""
    """The question that it follows up, as "and the sweater?" does."""


def clauses_of(message: str) -> list[str]:
    """Split a message into clauses, also at "and also". An "if" clause stays with the next one."""
    head, pieces = message[:MAX_CHARACTERS_SEARCHED], [""]
    for piece in (piece for clause in clauses(head) for piece in CUES["joint"].split(clause)):
        continues_an_if = find_cue("supposes", pieces[-1]) and not ends_a_sentence(pieces[-1])
        if not (piece and pieces[-1]) or continues_an_if or len(pieces) == MOST_CLAUSES:
            pieces[-1] += piece
        else:
            pieces.append(piece)
    return [*pieces[:-1], pieces[-1] + message[len(head) :]]


@lru_cache(maxsize=4096)
def mood_of(text: str, cue: str | None = None) -> Mood:
    """Return the mood of a text.

    `cue` is the regex for an action, which may be refused or reported.
    """
    wonders = find_cue("wonders", text) or has("recollect", text)
    is_polite = find_cue("polite", text) and not has("asks_for_a_value", text)
    asks = wonders or (has("question", text) and not is_polite)
    action_word = pattern(cue).search(text[:MAX_CHARACTERS_SEARCHED]) if cue else None
    before = CUES["of_an_order"].sub("", text[: action_word.start()]) if action_word else ""
    if action_word and not asks and (find_cue("refuses", before) or find_cue("no_longer", text)):
        return "refusal"
    if action_word and find_cue("already", text):
        return "report"
    if find_cue("supposes", text):
        return "supposition"
    if asks:
        return "question"
    return "request" if find_cue("polite", text) or find_cue("demands", text) else "statement"
