"""An answer that code could not read: one narrow question to the model."""

from collections.abc import Generator, Sequence

from langchain_core.messages import AIMessage, HumanMessage, SystemMessage

from regulars.agent.consent.reading import Reading
from regulars.agent.llm.asking import Asker
from regulars.agent.llm.usage import Usage
from regulars.agent.steps import Call
from regulars.memory.language.resources import quoted

LONGEST_ANSWER = 600

_INSTRUCTIONS = "A shop's agent asked"


def by_model(
    asker: Asker, questions: Sequence[str], said: str, usage: Usage
) -> Generator[Call, AIMessage, Reading | None]:
    """The model's reading, or None if it gave anything but one of its words."""
    if len(said) > LONGEST_ANSWER:
        return None
    record = quoted({"question": " ".join(questions), "reply": said})
    word = yield from asker.ask_aside([SystemMessage(_INSTRUCTIONS), HumanMessage(record)], usage)
    everything = tuple(range(len(questions)))
    return {
        "YES": Reading("yes", everything),
        "YES_AND": Reading("yes", everything, said),
        "UNSURE": Reading("asks"),
        "NO": Reading("no"),
        "OTHER": Reading("other"),
    }.get(word.strip(" .*`\"'。").upper())
