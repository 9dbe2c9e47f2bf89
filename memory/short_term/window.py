"""Which rounds of a thread stay verbatim, and which are folded away. No storage, no model."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from langchain_core.messages import AIMessage, AnyMessage, ToolMessage

from regulars.llm.messages import Round, rounds, text_of
from regulars.memory.records import Summary
from regulars.memory.settings import MemorySettings
from regulars.memory.short_term.repair import repaired
from regulars.text.json_shortening import fitted
from regulars.text.tokens import message_tokens, shorten

ROUNDS_PER_FOLD = 5
LEAVE_TOGETHER = 3
ROOM_FOR_THE_REST = 2000
SMALLEST_MESSAGE = 24


@dataclass(frozen=True)
class Window:
    """Limits on the finished rounds. The round in progress is always shown."""

    rounds: int | None
    tokens: int
    summarize: bool

    @classmethod
    def within(cls, room: int, settings: MemorySettings) -> Self:
        """The window of the settings, in a prompt that has `room` tokens for it and for memory."""
        rounds = None if settings.window_rounds == "all" else settings.window_rounds
        most = max(room - ROOM_FOR_THE_REST, room // 2)
        return cls(rounds, min(settings.window_tokens or room, most), settings.summarize)

    def shown(self, past: Sequence[Round], room: int) -> list[Round]:
        """The newest rounds that fit. One that awaits its fold stays, so that none is lost.

        With a summary to take them, rounds leave several at a time. A history that lost one at
        every turn would never begin as the last did, and no provider could cache it.
        """
        if not self.summarize:
            return _newest(past, self.rounds, min(room, self.tokens))
        fitting = _newest(past, None, min(room, self.tokens))
        early = (len(fitting) - len(past)) % LEAVE_TOGETHER
        return fitting[early:] if len(fitting) - early >= LEAVE_TOGETHER else fitting

    def to_fold(self, past: Sequence[Round]) -> list[Round]:
        """The oldest rounds, once enough are over the limits to be worth a model call."""
        if self.summarize and len(past) < ROUNDS_PER_FOLD:
            return []
        over = len(past) - len(_newest(past, self.rounds, self.tokens))
        if self.summarize:
            over = max(over, len(past) - len(self.shown(past, self.tokens)))
        return list(past[:over]) if over >= ROUNDS_PER_FOLD or not self.summarize else []


def unfolded(messages: Sequence[AnyMessage], summary: Summary | None) -> list[Round]:
    """The rounds after the summary. A host graph keeps the earlier ones, as does a killed run."""
    ids = [message.id for message in messages]
    start = ids.index(summary.through) + 1 if summary and summary.through in ids else 0
    return rounds(messages[start:]) or rounds(messages)[-1:]


def squeezed(round_: Round, room: int) -> Round:
    """One sound round, made to fit: long texts are shortened, then the oldest calls go."""
    while True:
        limit, short = room, round_
        while message_tokens(short) > room and limit > SMALLEST_MESSAGE:
            limit = max(limit * 3 // 4, SMALLEST_MESSAGE)
            short = [_shortened(message, limit) for message in round_]
        if message_tokens(short) <= room or len(round_) == 1:
            return short
        steps = [at for at, message in enumerate(round_) if isinstance(message, AIMessage)]
        after_first_call = round_[steps[1] :] if len(steps) > 1 else []
        round_ = [round_[0], *after_first_call]


def _shortened(message: AnyMessage, tokens: int) -> AnyMessage:
    whole = text_of(message)
    short = fitted(whole, tokens) if isinstance(message, ToolMessage) else shorten(whole, tokens)
    return message if short == whole else message.model_copy(update={"content": short})


def _newest(past: Sequence[Round], most: int | None, tokens: int) -> list[Round]:
    kept: list[Round] = []
    for round_ in map(repaired, reversed(past)):
        tokens -= message_tokens(round_)
        if tokens < 0 or len(kept) == most:
            break
        kept.append(round_)
    return kept[::-1]
