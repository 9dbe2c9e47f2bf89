"""Deciding how much of a model's draft may be shown. Pure functions."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from regulars.agent.checking.written_calls import MARKUP
from regulars.llm.messages import without_thinking
from regulars.text.sentences import sentence_ends

ClaimCheck = Callable[[str, str], str | None]
"""A function that takes a sentence and the text before it, and names its false claim, if any."""
CONTEXT_CHARACTERS = 2000
"""How many characters before a sentence the check is given."""

_SOUNDS_LIKE_REASONING = re.compile(
    r"\W*(?:(?:ok(?:ay)?|alright|so|hmm+|first|well|now)\b\W*)*"
    r"(?:the (?:user|customer)\b|user (?:is|asks|wants)|let me think|let's (?:see|think)|hmm"
    r"|(?:i|we) (?:need to|should) (?:respond|answer|reply|figure|think|call)|thinking\b)"
    r"|\W*(?:(?:好的?|嗯|首先)\W*)*(?:用户|顾客[问说想在要]|客户[问说想在要]|让我想|我需要(?:先?调用|回[复答]))",
    re.IGNORECASE,
)
"""The start of untagged reasoning: "Okay, the user wants ...", "Let me think"."""


@dataclass(frozen=True)
class UnsupportedClaim:
    """Text that must not be shown: a false claim, or a tool call written as text."""

    words: str
    """The sentence, or the call's markup."""
    claim: str | None = None
    """The name of the false claim, such as "cancel". It is None for a written call."""


@dataclass(frozen=True)
class Review:
    """The start of a draft that may be shown, and what stopped the rest, if anything did."""

    text: str
    unsupported: UnsupportedClaim | None = None


def review(draft: str, check: ClaimCheck) -> Review:
    """Check a draft sentence by sentence, and stop at the first false claim or written call.

    Everything after that point is dropped too, since it may build on it.
    """
    visible = without_thinking(draft).strip()
    markup = MARKUP.search(visible)
    prose = visible[: markup.start()] if markup else visible
    start = 0
    for end in (*sentence_ends(prose), len(prose)):
        sentence = prose[start:end].strip()
        preceding_text = prose[max(0, start - CONTEXT_CHARACTERS) : start]
        claim = check(sentence, preceding_text) if sentence else None
        if claim:
            return Review(prose[:start].rstrip(), UnsupportedClaim(sentence, claim))
        start = end
    return Review(prose.rstrip(), UnsupportedClaim(markup[0]) if markup else None)


def whole_sentences(start_of_draft: str) -> str:
    """Return the complete sentences of a partial draft, up to any possible call or reasoning."""
    visible = without_thinking(start_of_draft).lstrip()
    if visible == start_of_draft.lstrip() and _SOUNDS_LIKE_REASONING.match(visible):
        return ""
    prose = re.split(r"```|[{]|\[\s*\n", visible, maxsplit=1)[0]
    return prose[: max(sentence_ends(prose), default=0)]
