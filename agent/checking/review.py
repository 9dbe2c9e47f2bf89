"""A draft's sentences, and which of them may be shown. Pure functions."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from regulars.agent.checking.written_calls import MARKUP
from regulars.llm.messages import without_thinking
from regulars.text.sentences import sentence_ends

Fault = Literal["figure", "customers_figure", "measure", "deed", "promise", "fact", "depends"]
"""Why a sentence failed. Code finds the first three, and the narrow question the others.

One that "depends" is true by itself, but would mislead without another that failed.
"""
MATTERS_OF_READING = ("customers_figure", "measure")
"""The faults that the narrow question may clear.

The customer's own price or code may be repeated, but not confirmed. A weight or a length that is
in no record may be a conversion or common advice.
"""

_SOUNDS_LIKE_REASONING = re.compile(
    r"\W*(?:(?:ok(?:ay)?|alright|so|hmm+|first|well|now)\b\W*)*"
    r"(?:the (?:user|customer)\b|user (?:is|asks|wants)|let me think|let's (?:see|think)|hmm"
    r"|(?:i|we) (?:need to|should) (?:respond|answer|reply|figure|think|call)|thinking\b)"
    r"|\W*(?:(?:好的?|嗯|首先)\W*)*(?:用户|顾客[问说想在要]|客户[问说想在要]|让我想|我需要(?:先?调用|回[复答]))",
    re.IGNORECASE,
)
"""The start of untagged reasoning: "Okay, the user wants ...", "Let me think"."""
_NO_END = re.compile(
    r"(?:^|\n)[ #*]{0,9}\d\d?\.$"
    r"|\b(?:[a-z]|z\. ?B|Mrs?|Ms|Dr|St|No|Nr|ca|approx|bzw|inkl|zzgl|ggf|env|Sept|janv|févr|déc)\.$"
    r"|\b(?:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sep|O[ck]t|Nov|De[cz])\.$"
    r"|\b(?:[Aa]m|[Vv]om|zum|dem|den|bis|ab|seit|und|der|im) \d\d?\.(?:\d\d?\.)?$"
)
"""A full stop within a sentence: after an item's number, an abbreviation, or a German ordinal."""


@dataclass(frozen=True)
class Finding:
    """A sentence that must not be shown."""

    index: int
    """Its place among the draft's sentences."""
    sentence: str
    fault: Fault
    figure: str = ""


@dataclass(frozen=True)
class Review:
    """A draft's sentences, each with its leading space, and what was found in them."""

    sentences: Sequence[str]
    findings: Sequence[Finding] = ()
    has_written_call: bool = False
    """Whether a tool call as text followed the sentences. It is left out, with all after it."""
    covers_the_message: bool = False
    """Whether a trusted model says that the draft and its closing deal with all that was asked."""
    found_an_answer: bool | None = None
    """False if the model says that a question found no answer, and None if it does not say."""

    @property
    def passed(self) -> bool:
        return not (self.findings or self.has_written_call)

    @property
    def unsupported(self) -> list[str]:
        """The sentences that failed for a fault of their own."""
        return [finding.sentence for finding in self.findings if finding.fault != "depends"]

    @property
    def start(self) -> str:
        """The text before the first finding."""
        return "".join(self.sentences[: self._first_failed]).strip()

    @property
    def rest(self) -> str:
        """The text from the first finding on."""
        return "".join(self.sentences[self._first_failed :]).strip()

    @property
    def supported(self) -> str:
        """The text without the sentences that failed."""
        failed = {finding.index for finding in self.findings}
        kept, line_break = [], ""
        for index, sentence in enumerate(self.sentences):
            space = sentence[: len(sentence) - len(sentence.lstrip())]
            if index in failed:  # the next sentence takes its place at the start of a line
                line_break = max(line_break, space, key=lambda gap: gap.count("\n"))
            else:
                takes_its_place = line_break.count("\n") > space.count("\n")
                kept.append(line_break + sentence.lstrip() if takes_its_place else sentence)
                line_break = ""
        return "".join(kept).strip()

    @property
    def _first_failed(self) -> int:
        return min((finding.index for finding in self.findings), default=len(self.sentences))


def unchecked(draft: str) -> Review:
    """Split a draft into sentences, without its reasoning, and up to any written call."""
    visible = without_thinking(draft).strip()
    markup = MARKUP.search(visible)
    prose = visible[: markup.start()].rstrip() if markup else visible
    cuts = pairwise([0, *_ends(prose), len(prose)])
    return Review([prose[start:end] for start, end in cuts if start < end], (), bool(markup))


def whole_sentences(start_of_draft: str) -> str:
    """Return the complete sentences of a partial draft, up to any possible call or reasoning."""
    visible = without_thinking(start_of_draft).lstrip()
    if visible == start_of_draft.lstrip() and _SOUNDS_LIKE_REASONING.match(visible):
        return ""
    prose = re.split(r"```|[{]|\[\s*\n", visible, maxsplit=1)[0]
    return prose[: max(_ends(prose), default=0)]


def _ends(text: str) -> list[int]:
    """Return where sentences end, so that none is cut within a date or after an item's number."""
    return [
        end
        for end in sentence_ends(text)
        if text[end : end + 1] == "\n" or not _NO_END.search(text, max(end - 13, 0), end)
    ]
