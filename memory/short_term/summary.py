"""Writing a thread's running summary, with or without a model."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage

from regulars.llm.messages import Round, is_answer, text_of
from regulars.memory.records import SavedTurn, Summary, summary_key
from regulars.text.resources import prompt_json, templates
from regulars.text.tokens import count_tokens, message_tokens, shorten
from regulars.text.words import references, terms

PROMPTS = templates(Path(__file__).parent / "prompts")
SUMMARY_TOKENS = 400
LINE_TOKENS = 60
REFERENCES_KEPT = 12


@dataclass(frozen=True)
class SummaryUpdate:
    """The old summary and the rounds to add to it, from which the new summary is made."""

    thread_id: str
    old: Summary | None
    rounds: Sequence[Round]

    def request(self, room: int, purpose: str = "") -> list[BaseMessage]:
        """Return the prompt that asks a model for the new summary, within `room` tokens."""
        system = SystemMessage(PROMPTS.get_template("summarize.md").render(purpose=purpose))
        old = shorten(self.old.text, room // 4) if self.old else ""
        messages = [m for round_ in self.rounds for m in round_ if text_of(m).strip()]
        tokens_each = room
        while True:
            lines = [
                f"{_speaker(m)}: {prompt_json(shorten(text_of(m), tokens_each))}" for m in messages
            ]
            body = PROMPTS.get_template("summarize_input.md").render(old=old, lines=lines)
            request = [system, HumanMessage(body)]
            if message_tokens(request) <= room or not messages:
                return request
            if tokens_each > LINE_TOKENS:
                tokens_each //= 2
            else:
                messages = messages[1:]

    def summary(self, written: str | None = None) -> Summary:
        """Return the new summary, with the text `written` by a model.

        Without that, excerpts of the customer's own messages are used.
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
        """Return the old summary plus a line for each customer message, trimmed to fit."""
        lines = self.old.text.splitlines() if self.old else []
        for round_ in self.rounds:
            lines.append(f"Customer: {shorten(' '.join(text_of(round_[0]).split()), LINE_TOKENS)}")
        lines = list(dict.fromkeys(lines))
        while count_tokens("\n".join(lines)) > SUMMARY_TOKENS and len(lines) > 1:
            lines.remove(min(lines, key=_worth))
        return "\n".join(lines)


def excerpts_of(turns: Sequence[SavedTurn]) -> str:
    """Return a summary's text that is made only of the customer's own messages in `turns`."""
    customer_rounds: list[Round] = [
        [HumanMessage(turn.text)] for turn in turns if turn.role == "user"
    ]
    return SummaryUpdate("", None, customer_rounds).summary().text if customer_rounds else ""


def _worth(line: str) -> tuple[bool, int]:
    """Return a line's priority. The lowest is dropped first, and among equals the oldest.

    Short lines, such as small talk, rank lowest. Lines with an order number rank highest.
    """
    return bool(references(line)), min(len(terms(line)), 5)


def _speaker(message: BaseMessage) -> str:
    return {"human": "Customer", "ai": "Agent"}.get(message.type, f"Result of {message.name}")


def _references(rounds: Sequence[Round]) -> list[str]:
    """Return the order and parcel numbers in these rounds.

    Code keeps the numbers, because a model's summary may drop or garble them.
    """
    numbers: list[str] = []
    for message in (message for round_ in rounds for message in round_):
        if isinstance(message, HumanMessage) or is_answer(message):
            numbers += references(text_of(message))
        elif isinstance(message, AIMessage):
            arguments = [call["args"] for call in message.tool_calls]
            numbers += references(json.dumps(arguments, ensure_ascii=False, default=str))
    return numbers
