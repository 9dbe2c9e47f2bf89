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
ASKED_ON_ARRIVAL = "__asked_on_arrival"
"""The ids of the proposals that had been put to the customer when their message arrived."""
PRESSED = "__pressed"
"""For a message that stands for a button: True for yes, and False for no."""


class Conversation(TypedDict):
    """All that goes in, comes out, and is checkpointed."""

    messages: Annotated[list[AnyMessage], add_messages]


@dataclass(frozen=True)
class Settled:
    """What the settle node hands on to recall."""

    settlement: Settlement
    watch: Stopwatch
    effects: dict[type, Effect] = field(default_factory=dict)


class State(Conversation):
    # Made afresh each turn. Were they saved, checkpoints would hold copies of long-term memory.
    settled: NotRequired[Annotated[Settled, UntrackedValue]]
    briefing: NotRequired[Annotated[Briefing, UntrackedValue]]
    saved_reply: NotRequired[Annotated[SavedTurn | None, UntrackedValue]]
    """The reply as reflect saved it, with its time and its cards."""
    memory: NotRequired[Annotated[dict[str, Any], UntrackedValue]]
    """Only for Studio: what was just recalled, or learnt."""


def may_be_a_fork() -> bool:
    """Whether this run goes on from a checkpoint that need not be the thread's latest."""
    return bool(get_config()["configurable"].get(MAY_BE_A_FORK))


def button_pressed() -> bool | None:
    pressed: bool | None = get_config()["configurable"].get(PRESSED)
    return pressed


def came_too_early_for(proposal_id: str) -> bool:
    """Whether this run's message was already waiting for the thread when that was asked."""
    asked = get_config()["configurable"].get(ASKED_ON_ARRIVAL)
    return asked is not None and proposal_id not in asked
