"""The base class of situations. `graphs/container.py` lists them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from langchain_core.messages import AnyMessage

from regulars.agent.briefing import Briefing, Effect
from regulars.llm.messages import Round
from regulars.llm.usage import Usage
from regulars.shop.caller import Caller


@dataclass(frozen=True)
class FinishedReply:
    """A reply that is complete but for its notes.

    `pending` is the confirmation that it ends by asking for, and `has_closing` whether code has
    written any of it. A situation may add to `metadata`, which is saved with the reply.
    """

    text: str
    round_: Round
    pending: dict[str, Any] | None
    has_closing: bool
    metadata: dict[str, Any] = field(default_factory=dict)


class Situation:
    """A special case of a turn, such as a photo that the model cannot see.

    Override only the methods that it needs. They are called in the order below.
    """

    def needs_settling(self, caller: Caller, messages: Sequence[AnyMessage]) -> bool:
        """Whether `settle` may have something to write. Every turn asks, so keep it cheap."""
        return False

    def settle(self, caller: Caller, messages: Sequence[AnyMessage], usage: Usage) -> Effect | None:
        """Write what the newest message changes. An effect returned here replaces `detect`."""
        return None

    def detect(self, briefing: Briefing, messages: Sequence[AnyMessage]) -> Effect | None:
        """Its effect on this turn, or None if it does not apply. This must only read."""
        return None

    def note(self, briefing: Briefing, reply: FinishedReply) -> str:
        """The text to add after the reply. Override it if that depends on the reply."""
        effect = briefing.effects.get(type(self))
        return effect.note.text(briefing.language) if effect and effect.note else ""
