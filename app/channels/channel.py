"""What the relay needs of a channel. `app/channels` has one file or folder for each."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any, Literal, Protocol

from regulars.shop.contacts import Route, Sender
from regulars.storage.errors import RegularsError

NOT_OURS = "?"
"""In place of a key, for a message that somebody else sent."""

STAFF_ONLY = "staff only"
"""The key in a route whose addressee may not have written. Only what staff type is sent there."""

ArrivalKind = Literal[
    "message",  # from the customer, for us to answer
    "aside",  # from the customer, while the channel's own staff have them
    "from_staff",  # from those staff
    "taken",  # by those staff
    "ended",  # by those staff
    "delivered",  # by a program: by us if we sent this text, or else by another
    "lost",  # the message of ours that has this key, although it was accepted
]


@dataclass(frozen=True)
class Arrival:
    """One thing that has come in. `id` is the same each time that it does.

    `photos` are what the channel's `photo` takes. `pressed` is the value of a button.
    `has_more` says that it held something which cannot be read, such as a voice message.
    Its `subject`, its `history`, what is marked as `quoted` and what else was `left_out` of its
    text could hold words of the customer's. `files` has the name of each file or image by its
    digest. `replies_to` is how the key of the message that it answers begins. `other_address` is
    somebody who is not answered, but may be the writer, as the Reply-To of an unknown form is.
    """

    id: str
    conversation: str
    sender: Sender
    route: Route
    kind: ArrivalKind = "message"
    text: str = ""
    photos: Sequence[str] = ()
    pressed: str | None = None
    has_more: bool = False
    subject: str = ""
    left_out: str = ""
    history: str = ""
    quoted: str = ""
    files: dict[str, str] = field(default_factory=dict)
    has_unread_files: bool = False
    replies_to: str | None = None
    other_address: str = ""


@dataclass(frozen=True)
class WebhookCall:
    """A request to the channel's route. The headers' names are in lower case."""

    method: str
    query: Mapping[str, str]
    headers: Mapping[str, str]
    body: bytes


@dataclass(frozen=True)
class Received:
    """What a call brought, and the `reply` to it. With a `hint`, there is something to pull."""

    arrivals: Sequence[Arrival] = ()
    reply: str = ""
    hint: str | None = None


@dataclass(frozen=True)
class Outgoing:
    """One message. `buttons` map values to labels. A `note` is for the channel's staff alone."""

    text: str
    buttons: dict[str, str] = field(default_factory=dict)
    kind: Literal["message", "note", "hand_off"] = "message"


@dataclass(frozen=True)
class ChannelLimits:
    """How a channel is to be used.

    It takes `most_replies` after each message of the customer's, `within` so long of it. One that
    `drops_repeats` may safely be sent a message again. `replies_an_hour` is for each sender.
    If it `keeps_originals`, staff can open there what we cannot read. If it `has_signatures`, the
    same lines may end each message.
    """

    pull_seconds: float | None = None
    most_replies: int | None = None
    within: timedelta | None = None
    replies_an_hour: int | None = None
    drops_repeats: bool = False
    has_staff: bool = False
    has_notes: bool = False
    needs_approval: bool = False
    keeps_originals: bool = False
    has_signatures: bool = False


class NotGenuineError(RegularsError):
    """The call is not signed by the channel."""


class ChannelError(RegularsError):
    """The channel did not do it, and will not. The text holds no secret and none of the message."""


class BusyChannelError(ChannelError):
    """It surely did not do it, and may if it is asked again."""


class ClosedChannelError(ChannelError):
    """It takes nothing more until the customer writes again."""


class UnsureChannelError(ChannelError):
    """It may or may not have done it."""


class Channel(Protocol):
    name: str
    limits: ChannelLimits

    def receive(self, call: WebhookCall) -> Received:
        """Check and read a call, without using the network."""

    def pull(self, state: dict[str, Any], hint: str | None) -> Iterator[Sequence[Arrival]]:
        """Fetch what is new. `state` is saved, as it then is, after each batch has been stored."""

    def is_with_staff(self, route: Route) -> bool:
        """Whether its own staff have the conversation, if an arrival's kind cannot say so."""

    def photo(self, reference: str) -> bytes:
        """The file that an arrival names."""

    def parts(self, message: Outgoing) -> list[Outgoing]:
        """The message, in pieces that the channel takes."""

    def send(self, route: Route, message: Outgoing, key: str) -> str | None:
        """Send one part, add a note, or hand off. `key` is the same at each try.

        If replies will name the message by an id of the channel's, that is returned as its new key.
        """

    def check(self) -> str:
        """Try the service and the credentials, sending nothing to anyone, and say what works."""
