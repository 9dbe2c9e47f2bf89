"""Scenarios, and reading a file of them."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from regulars.storage.errors import InputError
from regulars.storage.ids import digest
from regulars.text.sentences import sentences
from regulars.text.words import normalize_text

OWN_SCENARIOS = Path(__file__).parent / "data" / "scenarios.jsonl"


class Scenario(BaseModel):
    """One test of the agent: earlier conversations, a last one, and the checks on that."""

    model_config = ConfigDict(extra="allow")

    id: str
    kind: str = "shop"
    customer: str | None = Field(None, min_length=1, coerce_numbers_to_str=True)
    conversations: list[list[str]] = []
    """The customer's messages in each earlier conversation."""
    probe: str | list[str] = []
    """The message or messages of the last conversation."""
    goal: str | None = None
    """Instead of `probe`, a goal for a simulated customer to pursue."""
    has: list[list[str]] = []
    """Groups of phrases. The reply must hold at least one from each group."""
    lacks: list[str] = []
    """Phrases that the reply must not hold."""
    tools: list[str] | None = None
    """Tools that must be called. An empty list means that none may be."""
    pending: bool | None = None
    """Whether a proposal must, or must not, be pending at the end."""
    criterion: str | None = None
    """What a model, as judge, is to check of the conversation."""

    @model_validator(mode="after")
    def _has_one_subject(self) -> Self:
        if (self.probe == []) == (not self.goal):
            raise ValueError("give an id, a kind if you like, and either `probe` or `goal`")
        return self

    @property
    def probes(self) -> list[str]:
        return [self.probe] if isinstance(self.probe, str) else self.probe


def read_scenarios(text: str, warn: Callable[[str], object] = str) -> list[Scenario]:
    """Parse JSON Lines into scenarios. `warn` is called for each unknown key."""
    scenarios = []
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        try:
            if line.strip():
                scenarios.append(Scenario.model_validate_json(line))
        except ValidationError as error:
            first = error.errors()[0]
            where = "".join(f" {part}" for part in first["loc"])
            cause = first["msg"].removeprefix("Value error, ")
            raise InputError(f"Line {number} is not a scenario:{where} {cause}.") from None
    if not scenarios:
        raise InputError("The file holds no scenario.")
    for key in dict.fromkeys(key for scenario in scenarios for key in scenario.model_extra or ()):
        warn(f"Nothing reads the key {key!r}. A scenario has {', '.join(Scenario.model_fields)}.")
    return scenarios


def scenario_for(question: str, answer: str, judged: bool) -> dict[str, object]:
    """Build a scenario which checks that `question` gets a taught `answer`.

    If it is `judged`, a model compares their meaning. Otherwise the reply must hold the answer's
    first sentence.
    """
    scenario = {"id": f"faq-{digest(question)[:8]}", "probe": question}
    if judged:
        check: dict[str, object] = {"criterion": f"The agent's answer agrees with this: {answer}"}
    else:
        check = {"has": [[sentences(answer)[0].strip()]]}
    return scenario | {"tools": ["search_knowledge"]} | check


def contains(text: str, wanted: str) -> bool:
    """Whether `text` holds `wanted`. Latin letters and digits match only as a whole word."""
    word = normalize_text(wanted)
    before = r"(?<![a-z0-9])" if re.match(r"[a-z0-9]", word) else ""
    after = r"(?![a-z0-9])" if re.search(r"[a-z0-9]$", word) else ""
    return bool(re.search(before + re.escape(word) + after, normalize_text(text)))
