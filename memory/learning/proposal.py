"""The JSON that `prompts/extract.md` asks a model for, and describes. It is still unchecked."""

from typing import Annotated, Any, Literal

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)

from regulars.memory.learning.findings import FactUpdate
from regulars.memory.records import SELF, Certainty

Words = Annotated[list[str], BeforeValidator(lambda one: [one] if isinstance(one, str) else one)]
"""A list of strings. A single string is accepted as a list of one."""


class _Lenient(BaseModel):
    """A base that tolerates a model's slips: null for a default, and a number for a string."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _null_is_the_default(cls, data: Any) -> Any:
        return {k: v for k, v in data.items() if v is not None} if isinstance(data, dict) else data


class Quoting(_Lenient):
    """A proposal that must be backed by a `quote` from the new turn with the number `turn`."""

    quote: str
    turn: int = 0


class ProposedFact(Quoting):
    """A fact that the model found. `ProposalChecker` turns it into a `Claim`."""

    attribute: str
    value: str
    text: str = ""
    subject: str = SELF
    negated: bool = False
    safety: bool = False
    common_name: str = ""
    label_words: Words = []
    free_words: Words = []
    since: str = Field(default="", alias="from")
    until: str = ""
    many: bool = False
    update: FactUpdate = "new"
    replaces: str = ""
    scope: str = ""
    certainty: Certainty = "stated"
    kind: Literal["fact", "procedure", "claim"] = "fact"
    importance: float = 0.5

    @field_validator("update", "certainty", "kind", "importance", mode="wrap")
    @classmethod
    def _unknown_is_the_default(cls, value: Any, validate: Any, info: ValidationInfo) -> Any:
        """Use the default for an invalid value, so that it does not spoil the whole answer."""
        try:
            return validate(value)
        except ValidationError:
            return cls.model_fields[str(info.field_name)].default


class ProposedEnding(Quoting):
    """A statement that the known fact `id` is over."""

    id: str


class ProposedThought(_Lenient):
    """A conclusion, with the ids of the facts that support it."""

    text: str
    rests_on: list[str]


class ProposedEpisode(_Lenient):
    """What happened in a conversation that has ended."""

    event: str = ""
    cause: str = ""
    action: str = ""
    outcome: str = ""
    open: bool = False
    unanswered: bool = False
    continues: str = ""
    solution: str = ""


class ProposedMemories(_Lenient):
    """The model's whole answer."""

    facts: list[ProposedFact]
    ended: list[ProposedEnding] = []
    thoughts: list[ProposedThought] = []
    closes: list[str] = []
    secrets: list[str] = []
    episode: ProposedEpisode | None = None
