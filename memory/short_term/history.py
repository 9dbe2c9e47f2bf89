"""A thread's past as a prompt shows it: a summary, then the newest rounds verbatim."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from langchain_core.messages import AnyMessage, HumanMessage

from regulars.memory.records import Forgetting, Summary, turn_id
from regulars.memory.short_term.repair import repair_round
from regulars.memory.short_term.summary import SummaryUpdate
from regulars.memory.short_term.window import Window, shrink_round, unsummarised_rounds
from regulars.text.tokens import message_tokens


@dataclass(frozen=True)
class ContextInput:
    """What a caller needs in order to write a prompt's context block."""

    summary: Summary | None
    """A summary of every round that the prompt leaves out."""
    is_first_round: bool
    room: int
    """The most tokens that the context may have."""


@dataclass(frozen=True)
class History:
    """A thread's window, summary and latest `Forgetting` marker, as they were when a turn began."""

    window: Window
    summary: Summary | None = None
    forgetting: Forgetting | None = None

    def verbatim_turns(self, thread_id: str, messages: Sequence[AnyMessage]) -> set[str]:
        """Return the ids of the earlier turns that a prompt shows word for word."""
        *past, _ = unsummarised_rounds(messages, self.summary)
        shown = self.window.shown(past, self.window.tokens)
        return {turn_id(thread_id, message.id) for round_ in shown for message in round_}

    def prompt(
        self,
        messages: Sequence[AnyMessage],
        room: int,
        write_context: Callable[[ContextInput], str],
    ) -> list[AnyMessage]:
        """Return at most `room` tokens of messages, with the context appended to the newest.

        The context changes every turn, so putting it last lets a provider cache everything before
        it. Room goes first to the round in progress, then to the context, and then to as many
        earlier rounds as fit.
        """
        *past, current = unsummarised_rounds(messages, self.summary)
        user_message, *steps = shrink_round(repair_round(current), room * 2 // 3)
        free = room - message_tokens([user_message, *steps])
        is_first = not past and self.summary is None
        kept = self.window.shown(past, free)
        while True:  # a round that no longer fits joins the summary, which then grows
            left_out = past[: len(past) - len(kept)] if self.window.summarize else []
            summary = (
                SummaryUpdate("", self.summary, left_out).summary() if left_out else self.summary
            )
            context = write_context(
                ContextInput(summary, is_first, free * 3 // 4 if past else free)
            )
            newest = [
                HumanMessage(f"{user_message.content}\n\n{context}", id=user_message.id),
                *steps,
            ]
            verbatim = [message for round_ in kept for message in round_]
            left = room - message_tokens(newest)
            if not kept or message_tokens(verbatim) <= left:
                return [*verbatim, *newest]
            kept = self.window.shown(past, left)
