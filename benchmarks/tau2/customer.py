"""A customer who is played by a language model."""

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage

from benchmarks.tau2.policy import Json
from regulars.graphs import Desk
from regulars.memory.messages import text_of, without_thinking

MOST_TURNS = 30
DONE = "[DONE]"
BRIEF = f"""You play a customer who is chatting with an online shop's agent. You are signed in.
Write only your next message, in a sentence or two. Tell things as they become needed, and invent
nothing that is not below. Once all your business is finished or refused, and nothing awaits your
answer, write just {DONE}."""
PARTS = {
    "reason_for_call": "What you want",
    "known_info": "What you know",
    "unknown_info": "What you do not know",
    "task_instructions": "How you behave",
}


def converse(desk: Desk, model: BaseChatModel, user_id: str, scenario: Json) -> list[str]:
    """Play the scenario to its end, and give the agent's replies."""
    facts = [f"{heading}: {scenario[key]}" for key, heading in PARTS.items() if scenario.get(key)]
    chat: list[BaseMessage] = [
        SystemMessage("\n\n".join([BRIEF, *facts])),
        HumanMessage("Hello! How can I help?"),
    ]
    replies = []
    for _ in range(MOST_TURNS):
        written = without_thinking(text_of(model.invoke(chat)))
        said = written.replace(DONE, "").strip()
        if not said:
            break
        reply = desk.chat(said, customer_id=user_id, thread_id="task")
        if reply.model == "built-in":
            raise SystemExit(
                "The built-in responder answered for the model, so this run measures nothing."
            )
        replies.append(reply.text)
        if reply.with_staff or (DONE in written and not reply.pending):
            break
        chat += [AIMessage(said), HumanMessage(reply.text)]
    return replies
