"""Deciding which rounds of a thread stay verbatim, and which are summarised. Pure functions."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from langchain_core.messages import AIMessage, AnyMessage, ToolMessage

from regulars.llm.messages import Round, rounds, text_of
from regulars.memory.records import Summary
from regulars.memory.settings import MemorySettings
from regulars.memory.short_term.repair import repair_round
from regulars.text.json_shortening import shorten_json
from regulars.text.tokens import message_tokens, shorten

ROUNDS_PER_SUMMARY = 5
"""The fewest rounds that are worth a model call to summarise."""
LEAVE_TOGETHER = 3
"""How many rounds leave the prompt at a time."""
ROOM_FOR_THE_REST = 2000
"""The tokens reserved for memories and the round in progress."""
SMALLEST_MESSAGE = 24
"""No message is shortened below this many tokens."""


@dataclass(frozen=True)
class Window:
    """The limits on the finished rounds in a prompt. The round in progress is always shown."""

    rounds: int | None
    """The most rounds, or None for no limit."""
    tokens: int
    summarize: bool

    @classmethod
    def within(cls, room: int, settings: MemorySettings) -> Self:
        """Return the configured window, for a prompt with `room` tokens for history and memory."""
        rounds = None if settings.window_rounds == "all" else settings.window_rounds
        most = max(room - ROOM_FOR_THE_REST, room // 2)
        return cls(rounds, min(settings.window_tokens or room, most), settings.summarize)

    def shown(self, past: Sequence[Round], room: int) -> list[Round]:
        """Return the newest rounds that fit in `room` tokens.

        With summaries on, a round over the count limit stays until it is summarised, so that none
        is lost. Rounds also leave several at a time: if one left at every turn, no prompt would
        begin like the last, and no provider could cache it.
        """
        if not self.summarize:
            return _newest(past, self.rounds, min(room, self.tokens))
        fitting = _newest(past, None, min(room, self.tokens))
        early = (len(fitting) - len(past)) % LEAVE_TOGETHER
        return fitting[early:] if len(fitting) - early >= LEAVE_TOGETHER else fitting

    def to_summarise(self, past: Sequence[Round]) -> list[Round]:
        """Return the oldest rounds, once enough are over the limits to be worth a model call."""
        if self.summarize and len(past) < ROUNDS_PER_SUMMARY:
            return []
        over = len(past) - len(_newest(past, self.rounds, self.tokens))
        if self.summarize:
            over = max(over, len(past) - len(self.shown(past, self.tokens)))
        return list(past[:over]) if over >= ROUNDS_PER_SUMMARY or not self.summarize else []


def unsummarised_rounds(messages: Sequence[AnyMessage], summary: Summary | None) -> list[Round]:
    """Return the rounds that the summary does not cover, and at least the last one.

    `messages` may still have earlier ones, in a host's graph or after a crash.
    """
    ids = [message.id for message in messages]
    start = ids.index(summary.through) + 1 if summary and summary.through in ids else 0
    return rounds(messages[start:]) or rounds(messages)[-1:]


def shrink_round(round_: Round, room: int) -> Round:
    """Shrink a valid round to fit `room` tokens: shorten long texts, then drop the oldest calls."""
    while True:
        limit, short = room, round_
        while message_tokens(short) > room and limit > SMALLEST_MESSAGE:
            limit = max(limit * 3 // 4, SMALLEST_MESSAGE)
            short = [_shortened(message, limit) for message in round_]
        if message_tokens(short) <= room or len(round_) == 1:
            return short
        steps = [index for index, message in enumerate(round_) if isinstance(message, AIMessage)]
        after_first_call = round_[steps[1] :] if len(steps) > 1 else []
        round_ = [round_[0], *after_first_call]


def _shortened(message: AnyMessage, tokens: int) -> AnyMessage:
    whole = text_of(message)
    short = (
        shorten_json(whole, tokens) if isinstance(message, ToolMessage) else shorten(whole, tokens)
    )
    return message if short == whole else message.model_copy(update={"content": short})


def _newest(past: Sequence[Round], most: int | None, tokens: int) -> list[Round]:
    """Return the newest rounds, repaired, up to `most` rounds and `tokens` tokens."""
    kept: list[Round] = []
    for round_ in map(repair_round, reversed(past)):
        tokens -= message_tokens(round_)
        if tokens < 0 or len(kept) == most:
            break
        kept.append(round_)
    return kept[::-1]
