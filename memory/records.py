"""What is remembered. Each record is one item in the Store, so one change is one write."""

from dataclasses import dataclass
from datetime import UTC, date, datetime
from typing import Annotated, Any, Literal
from uuid import uuid4

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, TypeAdapter

from regulars.storage.clock import now
from regulars.storage.ids import digest
from regulars.text.cut_marks import unmarked
from regulars.text.words import storable

SELF = "self"
ALLERGY = "allergy"
THIS_ONCE = "this once"
"""The scope of an exception that names no order."""

Text = Annotated[str, AfterValidator(storable)]
Moment = Annotated[datetime, AfterValidator(lambda at: at if at.tzinfo else at.replace(tzinfo=UTC))]
Role = Literal["user", "assistant"]
EditedBy = Literal["customer", "staff"]
Certainty = Literal["stated", "tentative"]


@dataclass(frozen=True)
class Turn:
    """One message of a conversation. A time with no zone is UTC; no time means now."""

    id: str
    role: Role
    text: str
    at: datetime | None = None
    name: str | None = None


@dataclass(frozen=True)
class Recalled:
    """A memory as a search finds it. `sources` are the ids of the turns that it came from."""

    id: str
    kind: str
    text: str
    sources: tuple[str, ...]
    at: datetime


class Memory(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    id: str
    text: Text
    at: Moment = Field(default_factory=now)
    sources: tuple[str, ...] = ()
    expires_at: Moment | None = None


class SavedTurn(Memory):
    """One stored message.

    `offered` names what an assistant's turn recommended, so that "that one" can be resolved. A
    `private` turn was said with memory off: it is only in its thread's transcript. An `ended` turn
    is one that the thread's episode has taken into account. One in which a model saw that the
    customer `claims_a_right` is put in no later prompt unasked.
    """

    kind: Literal["turn"] = "turn"
    sources: tuple[str]
    thread_id: str
    position: int
    role: Role
    name: Text | None = None
    offered: tuple[Text, ...] = ()
    reflected: bool = False
    ended: bool = False
    redacted: bool = False
    private: bool = False
    claims_a_right: bool = False
    trace: dict[str, Any] = {}

    def __hash__(self) -> int:
        return hash((self.id, self.text))


class Lasting(Memory):
    """A memory drawn from turns. It fades with time and is renewed by use."""

    importance: float = Field(default=0.5, ge=0, le=1)
    used_at: Moment | None = None
    uses: int = 0


class CommonName(BaseModel):
    """A substance, diet or size as products name it. `name` is in English.

    For a catalogue in another language, `label_words` show that a product has the substance, breaks
    the diet or takes the size, and `free_words` that it is free of the substance or fits the diet.
    """

    model_config = ConfigDict(frozen=True, extra="forbid")

    name: Text
    label_words: tuple[Text, ...] = ()
    free_words: tuple[Text, ...] = ()


class Version(BaseModel):
    """A value that a fact once had.

    `days` are the first and last day that it was told with. Older versions lack what may be None.
    """

    model_config = ConfigDict(frozen=True, extra="forbid")

    value: Text
    text: Text
    quote: Text
    negated: bool = False
    sources: tuple[str, ...] = ()
    valid_from: Moment
    valid_until: Moment
    subject: Text | None = None
    attribute: Text | None = None
    pinned: bool | None = None
    common: CommonName | None = None
    days: tuple[date | None, date | None] = (None, None)


class Fact(Lasting):
    """An edge from `subject` to `value`, true since `at`, together with its earlier values.

    `text` reads on its own, and `quote` is the customer's own words for it. `scope` limits it to
    one order or occasion. Two facts that are `disputed` contradict each other. A value that was
    `retracted` was never true, and is kept only so that the turn which said it can be hidden.
    `changed_by` says who last corrected it by hand. A `pinned` fact is in every prompt.

    `valid_from` and `valid_until` are its first and last day, where those were told. A plan takes
    the place of the facts that it `succeeds` on its first day. An `ended` fact is shown nowhere,
    and is kept only so that what told it can be hidden.
    """

    kind: Literal["fact", "procedure"] = "fact"
    subject: Text = SELF
    attribute: Text
    value: Text
    quote: Text
    negated: bool = False
    scope: Text | None = None
    certainty: Certainty = "stated"
    pinned: bool = False
    disputed: bool = False
    changed_by: EditedBy | None = None
    history: tuple[Version, ...] = ()
    retracted: tuple[Version, ...] = ()
    common: CommonName | None = None
    valid_from: date | None = None
    valid_until: date | None = None
    succeeds: tuple[str, ...] = ()
    ended: bool = False

    @property
    def is_planned(self) -> bool:
        """Whether it is settled, and its first day is yet to come."""
        return self.certainty == "stated" and (self.valid_from or date.min) > self.at.date()

    @property
    def holds(self) -> bool:
        return not (self.ended or self.is_planned)

    @property
    def is_safety(self) -> bool:
        """Whether it bears on somebody's health or safety."""
        return self.pinned and self.kind == "fact"

    @property
    def is_allergy(self) -> bool:
        """Whether it makes a substance unsafe for good, whatever its attribute is called."""
        if self.negated or self.ended:
            return False
        is_lasting = self.is_safety and self.valid_until is None
        return self.attribute == ALLERGY or (is_lasting and self.common is not None)


class Episode(Lasting):
    """What happened in one conversation, and how the matter stands.

    `updates` are what the shop has said or done about it since, oldest first. `settled_at` is when
    the shop or a later conversation settled it. `earlier_threads` are those that it carries on.
    An `unanswered` enquiry has nothing left to do, but was not settled either.
    """

    kind: Literal["episode"] = "episode"
    thread_id: str
    event: Text
    cause: Text = ""
    action: Text = ""
    outcome: Text = ""
    open: bool = False
    unanswered: bool = False
    updates: tuple[Text, ...] = ()
    settled_at: Moment | None = None
    earlier_threads: tuple[str, ...] = ()

    @property
    def is_told(self) -> bool:
        """Whether it says what happened. If not, it waits to be written again."""
        return bool(unmarked(self.event))

    def emptied(self, mark: str) -> "Episode":
        """It without its story, but still with how it stands."""
        story = {"text": mark, "event": mark, "cause": "", "action": "", "outcome": ""}
        return self.model_copy(update=story)


class Thought(Lasting):
    """A conclusion. `rests_on` maps each fact under it to that fact's `fingerprint`."""

    kind: Literal["thought"] = "thought"
    rests_on: dict[str, str]
    tidied: bool = False


class Summary(Memory):
    """A thread's rounds up to and including the message `through`."""

    kind: Literal["summary"] = "summary"
    thread_id: str
    through: str
    references: tuple[str, ...] = ()


class Forgetting(Memory):
    """That something was forgotten when the newest turn was at `position`; never what."""

    kind: Literal["forgetting"] = "forgetting"
    id: str = "forgetting"
    text: Text = ""
    position: int


class Consent(Memory):
    """Whether the customer has been told that they are remembered, and has turned that off."""

    kind: Literal["consent"] = "consent"
    id: str = "consent"
    text: Text = ""
    told: bool = False
    off: bool = False


Searchable = SavedTurn | Fact | Episode | Thought
Record = Searchable | Summary | Forgetting | Consent
RECORD: TypeAdapter[Record] = TypeAdapter(Annotated[Record, Field(discriminator="kind")])


def recalled(record: Record) -> Recalled:
    return Recalled(record.id, record.kind, record.text, record.sources, record.at)


def fingerprint(fact: Fact) -> str:
    marks = ["ended"] if fact.ended else []
    return digest(fact.value, str(fact.negated), str(fact.disputed), *marks)[:12]


def new_id(letter: str) -> str:
    """A new record's id, short enough for a model to copy."""
    return letter + uuid4().hex[:8]


def episode_key(thread_id: str) -> str:
    return f"e{digest(thread_id)[:10]}"


def turn_id(thread_id: str, message_id: str | None) -> str:
    """The turn that a graph's message is saved as. A message's id is unique only in its thread."""
    return digest(thread_id, message_id or "")[:20]


def turn_key(turn: str) -> str:
    return f"t{digest(turn)[:14]}"


def summary_key(thread_id: str) -> str:
    return f"s{digest(thread_id)[:20]}"
