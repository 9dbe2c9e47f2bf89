"""The classic kinds of memory, side by side on one conversation. It needs no key.

    python examples/classic_memories.py

Each row is what a model would be sent for the last question. With no model a summary is excerpts.
"""

from tempfile import TemporaryDirectory
from typing import Any

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage

from regulars.memory import MemoryManager

FILLER = [f"Tell me about tea number {number} on your list." for number in range(1, 12)]
CONVERSATION = ["My greenhouse faces north, and I am allergic to peanuts.", *FILLER]
QUESTION = HumanMessage("Which way does my greenhouse face?", id="question")
SHORT_TERM_ONLY = {"memory_tokens": 1}
KINDS: dict[str, tuple[dict[str, Any], str]] = {
    "buffer": (SHORT_TERM_ONLY | {"window_rounds": "all"}, "same"),
    "window": (SHORT_TERM_ONLY | {"window_rounds": 2, "summarize": False}, "same"),
    "summary and window": (SHORT_TERM_ONLY | {"window_rounds": 2}, "same"),
    "long-term, in a new thread": ({}, "new"),
}


def last_prompt(settings: dict[str, Any], thread_id: str) -> list[AnyMessage]:
    with (
        TemporaryDirectory() as home,
        MemoryManager.open(home, encrypt=False, **settings) as memory,
    ):
        messages: list[AnyMessage] = []
        for at, words in enumerate(CONVERSATION):
            messages += [
                HumanMessage(words, id=f"said-{at}"),
                AIMessage("I see.", id=f"reply-{at}"),
            ]
            memory.save_turn("ada", "same", messages)
        earlier = messages if thread_id == "same" else []
        return memory.prompt("ada", thread_id, [*earlier, QUESTION])


if __name__ == "__main__":
    print(f"{'':28}{'messages':>9}{'characters':>12}  knows the answer")
    for name, kind in KINDS.items():
        prompt = last_prompt(*kind)
        text = "".join(message.text for message in prompt)
        print(f"{name:28}{len(prompt):>9}{len(text):>12}  {'yes' if 'north' in text else 'no'}")
