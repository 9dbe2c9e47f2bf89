"""The text that a model writes beside its tool calls, which is held until they have results.

For example, "I am getting you a person" is false until `hand_off` has run. It cannot just be
dropped, because useful advice may follow it.
"""

from collections.abc import Generator, Sequence
from dataclasses import dataclass

from langchain_core.messages import AIMessage, AnyMessage, ToolMessage

from regulars.agent.briefing import Briefing
from regulars.agent.checking.held_text import held_text, released, those_holding_text
from regulars.agent.checking.reply_checker import ReplyChecker
from regulars.agent.checking.review import Finding, Review
from regulars.agent.closing import Closing
from regulars.agent.metadata import TEXT_DROPPED
from regulars.agent.model.repair import with_text
from regulars.agent.model.reply_stream import ReplyStream
from regulars.agent.model.steps import ModelCall
from regulars.agent.model.words_beside_calls import not_yet_saved, paragraphs
from regulars.llm.messages import Round, rounds
from regulars.llm.tool_results import result_of
from regulars.memory.service.reader import MemoryReader
from regulars.tools.toolbox import Toolbox


@dataclass(frozen=True)
class EarlierText:
    """What became of the text beside this round's tool calls so far."""

    kept: list[AIMessage]
    """The messages whose text the final reply will begin with."""
    drops_text: bool
    """Whether other text is left out of the reply."""
    withheld: str
    """Text that the customer has not been shown."""
    findings: Sequence[Finding]
    """The sentences of that text which failed their check."""
    needs_rewriting: bool
    """Whether some text failed its check, or was dropped because its change was refused."""
    covers_the_message: bool
    """Whether its check found that, with the closing, it deals with all that the customer asked."""


class TextBesideCalls:
    """Decides, in one step of the reason node, which of that text the customer is shown."""

    def __init__(
        self,
        briefing: Briefing,
        messages: Sequence[AnyMessage],
        checker: ReplyChecker | None,
        memory: MemoryReader,
        toolbox: Toolbox,
    ) -> None:
        self._briefing = briefing
        self._given = messages
        self._checker = checker
        self._memory = memory
        self._toolbox = toolbox
        self._edited: dict[str | None, AnyMessage] = {}

    @property
    def messages(self) -> list[AnyMessage]:
        """The thread as it now stands."""
        return [self._edited.get(message.id, message) for message in self._given]

    @property
    def edited(self) -> list[AnyMessage]:
        """The new versions of earlier messages, for the node's update."""
        return [*self._edited.values()]

    def before_answering(
        self, closing: Closing | None
    ) -> Generator[ModelCall, AIMessage, EarlierText]:
        """Check the held text whose calls have run, and stream what passes.

        Text beside mere look-ups stays held while the model may yet write an answer of its own.
        """
        holders = those_holding_text(self._round)
        dropped, review = "", Review(())
        if closing or not all(map(self._is_read_only, holders)):
            refused = paragraphs(*(held_text(m) for m in holders if self._was_refused(m)))
            review = yield from self._release(closing)
            dropped = paragraphs(review.rest, refused)

        written = self._written()
        still_true = [message for message in written if not self._was_refused(message)]
        kept = [message for message in still_true if closing or not self._is_read_only(message)]
        return EarlierText(
            kept,
            kept != written or any(TEXT_DROPPED in m.response_metadata for m in self._round),
            paragraphs(dropped, *map(held_text, those_holding_text(self._round))),
            review.findings,
            needs_rewriting=bool(dropped) or still_true != written,
            covers_the_message=review.covers_the_message,
        )

    def after_failure(
        self, closing: Closing | None
    ) -> Generator[ModelCall, AIMessage, list[AIMessage]]:
        """Check all held text, which no model will write again. Return what the reply keeps."""
        yield from self._release(closing)
        return self._written()

    def before_calling(self, answer: AIMessage) -> Generator[ModelCall, AIMessage, AIMessage]:
        """If the answer calls a host's tool, return it with all held text that passes now.

        That tool may end the turn with a question, and text must not wait in the checkpoint, where
        forgetting would not find it.
        """
        if not self._calls_a_host(answer):
            return answer
        holders = those_holding_text(self._round)
        text = self._text_of([*holders, answer])
        self._edited |= {message.id: released(message) for message in holders}
        review = yield from self._review(text, [*self.messages, answer], None)
        answer = released(answer, review.supported)
        if review.findings:
            answer.response_metadata[TEXT_DROPPED] = True
        return answer

    def finish(self, kept: Sequence[AIMessage]) -> None:
        """Empty the messages whose text has moved into the reply, and drop what is still held."""
        self._edited |= {m.id: with_text(m, "", calls=m.tool_calls) for m in kept}
        self._edited |= {m.id: released(m) for m in those_holding_text(self._round)}

    def _release(self, closing: Closing | None) -> Generator[ModelCall, AIMessage, Review]:
        """Review all held text. What passes is streamed, and put on the last of its messages."""
        holders = those_holding_text(self._round)
        review = yield from self._review(self._text_of(holders), self.messages, closing)
        self._edited |= {message.id: released(message) for message in holders}
        if review.start:
            last = next(message for message in reversed(holders) if not self._was_refused(message))
            self._edited[last.id] = released(last, review.start)
            ReplyStream().finish(AIMessage(review.start))
        return review

    def _review(
        self, text: str, messages: Sequence[AnyMessage], closing: Closing | None
    ) -> Generator[ModelCall, AIMessage, Review]:
        if not (text and self._checker):
            return Review(())
        added = closing.text if closing else ""
        reviewer = self._checker.reviewer(self._briefing, messages, added)
        review = yield from reviewer.in_full(text, if_covered=bool(closing and closing.may_be_all))
        self._briefing.held_back.extend(review.unsupported)
        return review

    def _text_of(self, holders: Sequence[AIMessage]) -> str:
        """Join their held text, except that beside a refused change, which may promise too much."""
        texts = (held_text(message) for message in holders if not self._was_refused(message))
        return paragraphs(*dict.fromkeys(texts))

    @property
    def _round(self) -> Round:
        return rounds(self.messages)[-1]

    def _written(self) -> list[AIMessage]:
        return not_yet_saved(self._round, self._memory, self._briefing.caller)

    def _is_read_only(self, message: AIMessage) -> bool:
        """Whether the message only looks things up, so that its text is a mere "let me check"."""
        return all(self._toolbox.traits(call["name"]).read_only for call in message.tool_calls)

    def _calls_a_host(self, message: AIMessage) -> bool:
        return any(self._toolbox.is_host_tool(call["name"]) for call in message.tool_calls)

    def _was_refused(self, message: AIMessage) -> bool:
        """Whether it proposed a change that was refused, and its text can still be taken back."""
        if self._calls_a_host(message):
            return False
        results = [m for m in self._round if isinstance(m, ToolMessage)]
        failed_ids = {m.tool_call_id for m in results if result_of(m).error}
        failed_tools = [call["name"] for call in message.tool_calls if call["id"] in failed_ids]
        return any(self._toolbox.traits(name).proposes for name in failed_tools)
