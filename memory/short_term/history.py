"""A thread's past as a prompt shows it: a summary, then the newest rounds verbatim."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from langchain_core.messages import AnyMessage, HumanMessage

from regulars.memory.records import Forgetting, Summary, turn_id
from regulars.memory.short_term.repair import repaired
from regulars.memory.short_term.summary import Fold
from regulars.memory.short_term.window import Window, squeezed, unfolded
from regulars.text.tokens import message_tokens


@dataclass(frozen=True)
class Opening:
    """What a prompt's context is written from.

    `summary` covers every round that the prompt leaves out. `room` is how many tokens the context
    may have.
    """

    summary: Summary | None
    is_first_round: bool
    room: int


@dataclass(frozen=True)
class History:
    """A thread's window and summary as a turn began. `forgetting` is the last one before then."""

    window: Window
    summary: Summary | None = None
    forgetting: Forgetting | None = None

    def verbatim_turns(self, thread_id: str, messages: Sequence[AnyMessage]) -> set[str]:
        """The ids of the earlier turns that a prompt shows word for word."""
        *past, _ = unfolded(messages, self.summary)
        shown = self.window.shown(past, self.window.tokens)
        return {turn_id(thread_id, message.id) for round_ in shown for message in round_}

    def prompt(
        self, messages: Sequence[AnyMessage], room: int, write_context: Callable[[Opening], str]
    ) -> list[AnyMessage]:
        """A history of at most `room` tokens, with the context after the newest message's words.

        The context changes with every turn, so a prompt repeats the last one up to there. The
        round in progress is given its room first, then the context, then as many earlier rounds
        as fit.
        """
        *past, current = unfolded(messages, self.summary)
        said, *steps = squeezed(repaired(current), room * 2 // 3)
        free = room - message_tokens([said, *steps])
        is_first = not past and self.summary is None
        kept = self.window.shown(past, free)
        while True:  # a round that no longer fits joins the summary, which then grows
            left_out = past[: len(past) - len(kept)] if self.window.summarize else []
            summary = Fold("", self.summary, left_out).summary() if left_out else self.summary
            context = write_context(Opening(summary, is_first, free * 3 // 4 if past else free))
            newest = [HumanMessage(f"{said.content}\n\n{context}", id=said.id), *steps]
            verbatim = [message for round_ in kept for message in round_]
            left = room - message_tokens(newest)
            if not kept or message_tokens(verbatim) <= left:
                return [*verbatim, *newest]
            kept = self.window.shown(past, left)
