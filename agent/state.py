"""The support graph's state."""

from dataclasses import dataclass, field
from typing import Annotated, Any, NotRequired

from langchain_core.messages import AnyMessage
from langgraph.channels import UntrackedValue
from langgraph.config import get_config
from langgraph.graph import add_messages
from typing_extensions import TypedDict  # pydantic needs this one to publish the schemas

from regulars.agent.briefing import Briefing, Effect
from regulars.agent.consent.answers import Settlement
from regulars.llm.usage import Stopwatch
from regulars.memory.records import SavedTurn

MAY_BE_A_FORK = "__may_be_a_fork"
"""The config key that is set when a run is resumed, or starts from a given checkpoint."""
ASKED_ON_ARRIVAL = "__asked_on_arrival"
"""The config key for the ids of the proposals already asked about when the message arrived."""
BUTTON_PRESSED = "__pressed"
"""The config key for a message that stands for a button press: True for yes, False for no."""
LANGUAGE_HINT = "__language_hint"
"""The config key for the language of the page or channel that the message came from."""


class Conversation(TypedDict):
    """All that goes in, comes out, and is checkpointed."""

    messages: Annotated[list[AnyMessage], add_messages]


@dataclass(frozen=True)
class Settled:
    """What the settle node passes to the recall node."""

    settlement: Settlement
    watch: Stopwatch
    effects: dict[type, Effect] = field(default_factory=dict)


class State(Conversation):
    # These are rebuilt each turn. Saving them would copy long-term memory into the checkpoints.
    settled: NotRequired[Annotated[Settled, UntrackedValue]]
    briefing: NotRequired[Annotated[Briefing, UntrackedValue]]
    saved_reply: NotRequired[Annotated[SavedTurn | None, UntrackedValue]]
    """The reply as reflect saved it, with its time and its cards."""
    memory: NotRequired[Annotated[dict[str, Any], UntrackedValue]]
    """What was just recalled or learnt. It is set only for display in LangGraph Studio."""


def may_be_a_fork() -> bool:
    """Whether this run continues from a checkpoint that may not be the thread's latest."""
    return bool(get_config()["configurable"].get(MAY_BE_A_FORK))


def button_pressed() -> bool | None:
    """Return True or False if this run's message is a press of yes or no, and None otherwise."""
    pressed: bool | None = get_config()["configurable"].get(BUTTON_PRESSED)
    return pressed


def language_hint() -> str | None:
    hint: str | None = get_config()["configurable"].get(LANGUAGE_HINT)
    return hint


def came_too_early_for(proposal_id: str) -> bool:
    """Whether this run's message arrived before the customer was asked about the proposal."""
    asked = get_config()["configurable"].get(ASKED_ON_ARRIVAL)
    return asked is not None and proposal_id not in asked
