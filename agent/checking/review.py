"""How much of a draft may be shown. Pure functions."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from regulars.agent.checking.written_calls import MARKUP
from regulars.llm.messages import without_thinking
from regulars.text.sentences import sentence_ends

ClaimCheck = Callable[[str, str], str | None]
"""Takes a sentence and the words before it, and names the claim in it that is not true."""
LOOKS_BACK = 2000
"""How many characters before a sentence the check is given."""

_SOUNDS_LIKE_REASONING = re.compile(
    r"\W*(?:(?:ok(?:ay)?|alright|so|hmm+|first|well|now)\b\W*)*"
    r"(?:the (?:user|customer)\b|user (?:is|asks|wants)|let me think|let's (?:see|think)|hmm"
    r"|(?:i|we) (?:need to|should) (?:respond|answer|reply|figure|think|call)|thinking\b)"
    r"|\W*(?:(?:好的?|嗯|首先)\W*)*(?:用户|顾客[问说想在要]|客户[问说想在要]|让我想|我需要(?:先?调用|回[复答]))",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class UnsupportedClaim:
    """Words that must not be shown: a false `claim`, or with none, a tool call written as text."""

    words: str
    claim: str | None = None


@dataclass(frozen=True)
class Review:
    """The start of a draft that is sound, and what stopped the rest."""

    text: str
    unsupported: UnsupportedClaim | None = None


def review(draft: str, check: ClaimCheck) -> Review:
    """What follows a slip goes with it, since it may build on it."""
    words = without_thinking(draft).strip()
    markup = MARKUP.search(words)
    prose, start = words[: markup.start()] if markup else words, 0
    for end in (*sentence_ends(prose), len(prose)):
        sentence = prose[start:end].strip()
        if claim := sentence and check(sentence, prose[max(0, start - LOOKS_BACK) : start]):
            return Review(prose[:start].rstrip(), UnsupportedClaim(sentence, claim))
        start = end
    return Review(prose.rstrip(), UnsupportedClaim(markup[0]) if markup else None)


def whole_sentences(start_of_draft: str) -> str:
    """Those that are complete, up to anything that may turn out to be a call or reasoning."""
    words = without_thinking(start_of_draft).lstrip()
    if words == start_of_draft.lstrip() and _SOUNDS_LIKE_REASONING.match(words):
        return ""
    prose = re.split(r"```|[{]|\[\s*\n", words, maxsplit=1)[0]
    return prose[: max(sentence_ends(prose), default=0)]
