"""Folding rounds into a thread's running summary."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage

from regulars.llm.messages import Round, is_answer, text_of
from regulars.memory.records import SavedTurn, Summary, summary_key
from regulars.text.resources import quoted, templates
from regulars.text.tokens import count_tokens, message_tokens, shorten
from regulars.text.words import references, terms

PROMPTS = templates(Path(__file__).parent / "prompts")
SUMMARY_TOKENS = 400
LINE_TOKENS = 60
REFERENCES_KEPT = 12


@dataclass(frozen=True)
class Fold:
    """The old summary plus several rounds, on the way to a new summary."""

    thread_id: str
    old: Summary | None
    rounds: Sequence[Round]

    def request(self, room: int, purpose: str = "") -> list[BaseMessage]:
        """The prompt for the new summary, within `room` tokens."""
        system = SystemMessage(PROMPTS.get_template("summarize.md").render(purpose=purpose))
        old = shorten(self.old.text, room // 4) if self.old else ""
        said = [m for round_ in self.rounds for m in round_ if text_of(m).strip()]
        each = room
        while True:
            lines = [f"{_speaker(m)}: {quoted(shorten(text_of(m), each))}" for m in said]
            body = PROMPTS.get_template("summarize_input.md").render(old=old, lines=lines)
            request = [system, HumanMessage(body)]
            if message_tokens(request) <= room or not said:
                return request
            if each > LINE_TOKENS:
                each //= 2
            else:
                said = said[1:]

    def summary(self, written: str | None = None) -> Summary:
        """The new summary.

        With nothing `written` by a model, the customer's own messages stand in.
        """
        numbers = [*(self.old.references if self.old else ()), *_references(self.rounds)]
        newest_first = list(dict.fromkeys(reversed(numbers)))[:REFERENCES_KEPT]
        return Summary(
            id=summary_key(self.thread_id),
            thread_id=self.thread_id,
            text=shorten(written, SUMMARY_TOKENS) if written else self._excerpts(),
            through=self.rounds[-1][-1].id or "",
            references=tuple(reversed(newest_first)),
        )

    def _excerpts(self) -> str:
        lines = self.old.text.splitlines() if self.old else []
        for round_ in self.rounds:
            lines.append(f"Customer: {shorten(' '.join(text_of(round_[0]).split()), LINE_TOKENS)}")
        lines = list(dict.fromkeys(lines))
        while count_tokens("\n".join(lines)) > SUMMARY_TOKENS and len(lines) > 1:
            lines.remove(min(lines, key=_worth))
        return "\n".join(lines)


def excerpts_of(turns: Sequence[SavedTurn]) -> str:
    """The text of a summary that holds only the customer's own messages among `turns`."""
    said: list[Round] = [[HumanMessage(turn.text)] for turn in turns if turn.role == "user"]
    return Fold("", None, said).summary().text if said else ""


def _worth(line: str) -> tuple[bool, int]:
    """A line's rank among those to drop.

    Small talk goes first, then the oldest. A line with an order number goes last.
    """
    return bool(references(line)), min(len(terms(line)), 5)


def _speaker(message: BaseMessage) -> str:
    return {"human": "Customer", "ai": "Agent"}.get(message.type, f"Result of {message.name}")


def _references(folded: Sequence[Round]) -> list[str]:
    """The order and parcel numbers in these rounds.

    Code keeps the numbers, because a model's summary may drop or garble them.
    """
    found: list[str] = []
    for message in (message for round_ in folded for message in round_):
        if isinstance(message, HumanMessage) or is_answer(message):
            found += references(text_of(message))
        elif isinstance(message, AIMessage):
            arguments = [call["args"] for call in message.tool_calls]
            found += references(json.dumps(arguments, ensure_ascii=False, default=str))
    return found
