"""The kinds of record that memory stores.

Each is one item in the Store, so a change is one write.
"""

from dataclasses import dataclass
from datetime import UTC, date, datetime
from typing import Annotated, Any, Literal
from uuid import uuid4

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, TypeAdapter

from regulars.storage.clock import now
from regulars.storage.ids import digest
from regulars.text.cut_marks import strip_cut_marks
from regulars.text.quoted_mail import surely_typed
from regulars.text.words import storable

SELF = "self"
"""The subject of a fact about the customer themselves."""
ALLERGY = "allergy"
THIS_ONCE = "this once"
"""The scope of an exception that names no order."""

Text = Annotated[str, AfterValidator(storable)]
"""A string that is cleaned of characters that cannot be stored."""
Moment = Annotated[datetime, AfterValidator(lambda at: at if at.tzinfo else at.replace(tzinfo=UTC))]
"""A time with a zone. One given without a zone is taken as UTC."""
Role = Literal["user", "assistant"]
EditedBy = Literal["customer", "staff"]
Certainty = Literal["stated", "tentative"]


@dataclass(frozen=True)
class Turn:
    """One message of a conversation. A time with no zone is UTC, and no time means now."""

    id: str
    role: Role
    text: str
    at: datetime | None = None
    name: str | None = None


@dataclass(frozen=True)
class Recalled:
    """A memory as the public API returns it.

    `sources` are the ids of the turns that it came from.
    """

    id: str
    kind: str
    text: str
    sources: tuple[str, ...]
    at: datetime


class Memory(BaseModel):
    """The fields that every stored record has."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    id: str
    text: Text
    at: Moment = Field(default_factory=now)
    sources: tuple[str, ...] = ()
    """The ids of the turns that it came from. `turn_key` gives such a turn's record id."""
    expires_at: Moment | None = None


class SavedTurn(Memory):
    """One stored message."""

    kind: Literal["turn"] = "turn"
    sources: tuple[str]
    """Only the turn's own `turn_id`."""
    thread_id: str
    position: int
    """Its order among all of the customer's turns, across threads.

    Imported turns are below zero.
    """
    role: Role
    name: Text | None = None
    """The speaker's name, where a conversation has several."""
    offered: tuple[Text, ...] = ()
    """The products that an assistant's turn recommended, so that "that one" can be resolved."""
    held_back: tuple[Text, ...] = ()
    """Sentences that a model wrote for this reply, and that failed their check. Staff see them.

    They may repeat anything that the customer has said, so any forgetting drops them all.
    """
    reflected: bool = False
    """Whether reflection has read it."""
    ended: bool = False
    """Whether the thread's episode covers the conversation up to this turn."""
    redacted: bool = False
    """Whether forgetting or masking has touched it, so that its thread needs scrubbing."""
    private: bool = False
    """Whether it was said with memory off. It then appears only in its thread's transcript."""
    claims_a_right: bool = False
    """Whether a model saw the customer claim an entitlement in it, such as a discount.

    Such a turn is not put in a later prompt unless it is asked for.
    """
    trace: dict[str, Any] = {}
    """How a reply was made, such as its tools and recalled memories. Staff can see it."""

    @property
    def turn_id(self) -> str:
        """The id by which the API and other records' `sources` refer to this turn.

        It differs from `id`, which is the record's key in the Store (see `turn_key`).
        """
        return self.sources[0]

    @property
    def own_words(self) -> str:
        """The text without what may be quoted from a mail. Facts are learnt only from this."""
        return surely_typed(self.text)

    def __hash__(self) -> int:
        return hash((self.id, self.text))


class Lasting(Memory):
    """A memory derived from turns. It decays with time, and is renewed by use."""

    importance: float = Field(default=0.5, ge=0, le=1)
    used_at: Moment | None = None
    uses: int = 0


class CommonName(BaseModel):
    """The standard English `name` of a substance, diet or size, for matching products.

    The other fields serve a catalogue in another language.
    """

    model_config = ConfigDict(frozen=True, extra="forbid")

    name: Text
    label_words: tuple[Text, ...] = ()
    """Words that show that a product has the substance, breaks the diet or takes the size."""
    free_words: tuple[Text, ...] = ()
    """Words that show that a product is free of the substance, or fits the diet."""


class Version(BaseModel):
    """A value that a fact once had. Versions stored by older releases lack the optional fields."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    value: Text
    text: Text
    quote: Text
    negated: bool = False
    sources: tuple[str, ...] = ()
    valid_from: Moment
    """When the value was stated, or came into force."""
    valid_until: Moment
    """When it was replaced."""
    subject: Text | None = None
    attribute: Text | None = None
    pinned: bool | None = None
    common: CommonName | None = None
    days: tuple[date | None, date | None] = (None, None)
    """The first and last day that the customer gave for it, if any."""


class Fact(Lasting):
    """Something known about a subject since `at`, with the values that it had before.

    For example, subject "mother", attribute "allergy" and value "peanuts". Its `text` is a sentence
    that can be read on its own.
    """

    kind: Literal["fact", "procedure"] = "fact"
    """A "procedure" is a standing instruction, or the steps that solved a problem."""
    subject: Text = SELF
    attribute: Text
    value: Text
    quote: Text
    """The customer's own words for it."""
    negated: bool = False
    scope: Text | None = None
    """The one order or occasion that it is limited to. A fact with a scope is an exception."""
    certainty: Certainty = "stated"
    pinned: bool = False
    """Whether it is in every prompt, and never expires."""
    disputed: bool = False
    """Whether it contradicts another fact."""
    changed_by: EditedBy | None = None
    """Who last corrected it by hand."""
    history: tuple[Version, ...] = ()
    """Earlier values that were true at the time, oldest first."""
    retracted: tuple[Version, ...] = ()
    """Values that were never true, kept only so that the turns that stated them can be hidden."""
    common: CommonName | None = None
    valid_from: date | None = None
    """Its first day, if the customer gave one. Until that day it is a plan."""
    valid_until: date | None = None
    """Its last day, if the customer gave one."""
    succeeds: tuple[str, ...] = ()
    """The ids of the facts that a plan will replace on its first day."""
    ended: bool = False
    """Whether it is over. It is then never shown, and is kept only to hide what stated it."""

    @property
    def is_planned(self) -> bool:
        """Whether it is definite, but its first day has not come yet."""
        return self.certainty == "stated" and (self.valid_from or date.min) > self.at.date()

    @property
    def is_in_force(self) -> bool:
        """Whether it is in force: neither ended nor only planned."""
        return not (self.ended or self.is_planned)

    @property
    def is_safety(self) -> bool:
        """Whether it concerns somebody's health or safety."""
        return self.pinned and self.kind == "fact"

    @property
    def is_allergy(self) -> bool:
        """Whether it makes a substance permanently unsafe, whatever its attribute is called."""
        if self.negated or self.ended:
            return False
        is_lasting = self.is_safety and self.valid_until is None
        return self.attribute == ALLERGY or (is_lasting and self.common is not None)


class Episode(Lasting):
    """What happened in one conversation, and the state of the customer's issue."""

    kind: Literal["episode"] = "episode"
    thread_id: str
    event: Text
    cause: Text = ""
    action: Text = ""
    outcome: Text = ""
    open: bool = False
    """Whether the issue is unresolved."""
    unanswered: bool = False
    """Whether it is an enquiry that got no answer, though nothing is left to do."""
    updates: tuple[Text, ...] = ()
    """What the shop has said or done about it since, oldest first."""
    settled_at: Moment | None = None
    """When the shop or a later conversation resolved it."""
    earlier_threads: tuple[str, ...] = ()
    """The ids of the earlier threads about the same issue."""

    @property
    def is_written(self) -> bool:
        """Whether it says what happened. If not, it was emptied and is waiting to be rewritten."""
        return bool(strip_cut_marks(self.event))

    def emptied(self, mark: str) -> "Episode":
        """Return a copy with `mark` in place of what happened. Its status and updates are kept."""
        blanked = {"text": mark, "event": mark, "cause": "", "action": "", "outcome": ""}
        return self.model_copy(update=blanked)


class Thought(Lasting):
    """A conclusion drawn from facts. It is deleted when any of them changes."""

    kind: Literal["thought"] = "thought"
    rests_on: dict[str, str]
    """The `fingerprint` of each supporting fact, by the fact's id."""
    tidied: bool = False
    """Whether a model has already compared it with similar thoughts."""


class Summary(Memory):
    """A summary of a thread's older rounds."""

    kind: Literal["summary"] = "summary"
    thread_id: str
    through: str
    """The id of the last message that it covers."""
    references: tuple[str, ...] = ()
    """The order and parcel numbers in those rounds."""


class Forgetting(Memory):
    """A marker of when something was last forgotten. It never records what."""

    kind: Literal["forgetting"] = "forgetting"
    id: str = "forgetting"
    text: Text = ""
    position: int
    """The position of the customer's newest turn at that time."""


class Consent(Memory):
    """Whether the customer has been `told` about memory, and whether they have turned it `off`."""

    kind: Literal["consent"] = "consent"
    id: str = "consent"
    text: Text = ""
    told: bool = False
    off: bool = False


Searchable = SavedTurn | Fact | Episode | Thought
"""A record that recall can find and a customer can ask to forget."""
Record = Searchable | Summary | Forgetting | Consent
RECORD: TypeAdapter[Record] = TypeAdapter(Annotated[Record, Field(discriminator="kind")])
"""Parses stored JSON into the record class for its `kind`."""


def recalled(record: Record) -> Recalled:
    """Convert a record to its public form."""
    return Recalled(record.id, record.kind, record.text, record.sources, record.at)


def fingerprint(fact: Fact) -> str:
    """Return a digest of the fact's value, and of whether it is negated, disputed or ended."""
    flags = ["ended"] if fact.ended else []
    return digest(fact.value, str(fact.negated), str(fact.disputed), *flags)[:12]


def new_id(letter: str) -> str:
    """Return a new record id that starts with `letter`, and is short enough for a model to copy."""
    return letter + uuid4().hex[:8]


def episode_key(thread_id: str) -> str:
    """Return the record id of a thread's episode."""
    return f"e{digest(thread_id)[:10]}"


def turn_id(thread_id: str, message_id: str | None) -> str:
    """Return the turn id for a graph's message, whose own id is unique only within its thread."""
    return digest(thread_id, message_id or "")[:20]


def turn_key(turn: str) -> str:
    """Return the record id of the turn that has the turn id `turn`."""
    return f"t{digest(turn)[:14]}"


def summary_key(thread_id: str) -> str:
    """Return the record id of a thread's summary."""
    return f"s{digest(thread_id)[:20]}"
