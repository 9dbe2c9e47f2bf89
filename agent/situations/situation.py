"""The base class of situations. `graphs/container.py` lists them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from langchain_core.messages import AIMessage, AnyMessage

from regulars.agent.briefing import Briefing, Effect
from regulars.llm.messages import Round, rounds
from regulars.llm.usage import Usage
from regulars.shop.caller import Caller


@dataclass(frozen=True)
class FinishedReply:
    """A reply that is complete except for the situations' notes."""

    text: str
    by_the_model: str
    """The part of `text` that a language model wrote."""
    answer: AIMessage
    """The last message of the model or the responder."""
    messages: Sequence[AnyMessage]
    """The thread before the reply."""
    pending: dict[str, Any] | None
    """The confirmation that the reply ends by asking for, if any."""
    has_closing: bool
    """Whether code wrote the end of the reply (see `agent/closing.py`)."""
    metadata: dict[str, Any] = field(default_factory=dict)
    """Metadata to save with the reply. A situation may add to it."""

    @property
    def round_(self) -> Round:
        return rounds(self.messages)[-1]


class Situation:
    """A special case of a turn, such as a photo that the model cannot see.

    A subclass overrides only the methods that it needs. They are called in the order below.
    """

    def needs_settling(self, caller: Caller, messages: Sequence[AnyMessage]) -> bool:
        """Whether `settle` may have something to store. It runs on every turn, so keep it cheap."""
        return False

    def settle(self, caller: Caller, messages: Sequence[AnyMessage], usage: Usage) -> Effect | None:
        """Store what the newest message changes. If this returns an effect, `detect` is skipped."""
        return None

    def detect(self, briefing: Briefing, messages: Sequence[AnyMessage]) -> Effect | None:
        """Return the effect on this turn, or None if there is none. This must not write."""
        return None

    def note(self, briefing: Briefing, reply: FinishedReply) -> str:
        """Return the text to add after the reply. Override this if it depends on the reply."""
        effect = briefing.effects.get(type(self))
        return briefing.language.show(effect.note) if effect and effect.note else ""

    def note_beside_calls(
        self, briefing: Briefing, text: str, messages: Sequence[AnyMessage]
    ) -> str:
        """Return what to add to `text`, which a model wrote beside tool calls and is shown now."""
        return ""
