"""Give any LangChain agent a memory.

    python examples/middleware.py openai:gpt-5.4-mini

It needs that provider's key. The second conversation is a new thread, and knows the first.
"""

import sys

from langchain.agents import create_agent
from langgraph.checkpoint.memory import InMemorySaver

from regulars.memory import MemoryManager, MemoryMiddleware

CONVERSATIONS = {
    "monday": "I prefer Python, and my projects use PostgreSQL.",
    "friday": "Suggest a back-end stack for my next project.",
}


def main(model: str) -> None:
    with MemoryManager.open("memory-home", purpose="a coding assistant") as memory:
        agent = create_agent(
            model, middleware=[MemoryMiddleware(memory, tools=True)], checkpointer=InMemorySaver()
        )
        for thread_id, words in CONVERSATIONS.items():
            state = agent.invoke(
                {"messages": [("user", words)]},
                {"configurable": {"thread_id": thread_id}},
                context={"user_id": "ada"},
            )
            print(f"> {words}\n{state['messages'][-1].text}\n")
            memory.end("ada", thread_id)
            memory.flush()
        print("Remembered:", [fact.text for fact in memory.facts("ada")])


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) == 2 else sys.exit(__doc__))
