"""A customer who is played by a language model."""

from collections.abc import Callable
from pathlib import Path

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage

from regulars.graphs import Reply
from regulars.llm.messages import text_of, without_thinking

MOST_TURNS = 30
DONE = "[DONE]"
"""What the simulated customer writes when it has nothing more to ask."""
GREETING = "Hello! How can I help?"

_BRIEF = (Path(__file__).parent / "prompts" / "customer.md").read_text("utf-8")


def converse(model: BaseChatModel, goal: str, say: Callable[[str], Reply]) -> None:
    """Have the model play a customer with this goal, until it is met, refused or handed off.

    `say` sends one message to the agent, and returns the reply.
    """
    chat: list[BaseMessage] = [SystemMessage(f"{_BRIEF}\n{goal}"), HumanMessage(GREETING)]
    for _ in range(MOST_TURNS):
        written = without_thinking(text_of(model.invoke(chat)))
        message = written.replace(DONE, "").strip()
        if not message:
            return
        reply = say(message)
        if reply.with_staff or (DONE in written and not reply.pending):
            return
        chat += [AIMessage(message), HumanMessage(reply.text)]
