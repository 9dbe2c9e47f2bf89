"""The support graph's state."""

from typing import Annotated, NotRequired

from langchain_core.messages import AnyMessage
from langgraph.channels import UntrackedValue
from langgraph.graph import add_messages
from typing_extensions import TypedDict  # pydantic needs this one to publish the schemas

from regulars.agent.briefing import Briefing


class Conversation(TypedDict):
    """All that goes in, comes out, and is checkpointed."""

    messages: Annotated[list[AnyMessage], add_messages]


class State(Conversation):
    # Made afresh each turn. Were it saved, checkpoints would hold copies of long-term memory.
    briefing: NotRequired[Annotated[Briefing, UntrackedValue]]
