"""Memory's settings. `docs/settings.md` explains each."""

from typing import Literal

from pydantic import NonNegativeInt, PositiveFloat, PositiveInt

from regulars.llm.settings import ModelSettings


class MemorySettings(ModelSettings):
    """The settings for the window, recall, reflection and expiry."""

    window_rounds: NonNegativeInt | Literal["all"] = 10
    window_tokens: PositiveInt | None = None
    summarize: bool = True

    purpose: str = ""
    memory_tokens: PositiveInt = 1000
    reflect_every: PositiveInt = 5
    idle_seconds: PositiveFloat = 600
    turn_days: PositiveFloat = 180
    episode_days: PositiveFloat = 365
    thought_days: PositiveFloat = 180
    exception_days: PositiveFloat = 30
    most_memories: PositiveInt = 5000
