"""The `Channel` protocol, and the types that pass between a channel and the relay."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any, Literal, Protocol

from regulars.shop.contacts import Route, Sender
from regulars.storage.errors import RegularsError

NOT_OUR_MESSAGE = "?"
"""The value of `Arrival.replies_to` for a reply to a message that we did not send."""

STAFF_ONLY = "staff only"
"""A flag in a route whose addressee may not be the writer. Only staff's replies are sent there."""

BUTTON_VALUE = re.compile(r"(?:yes|no):[0-9a-f]{32}")
"""The value of one of our buttons: the answer, and the id of the proposal that it answers."""

ArrivalKind = Literal[
    "message",  # from the customer, for us to answer
    "aside",  # from the customer, while the channel's own staff have them
    "from_staff",  # a message from those staff
    "taken",  # those staff have taken the conversation over
    "ended",  # those staff have closed the conversation
    "delivered",  # a program, ours or another, has sent the customer this text
    "lost",  # a message of ours was accepted but not delivered; `text` is its key
]

PassReason = Literal[
    "auto_reply",
    "bounce",
    "list",  # a newsletter, or other bulk mail
    "notice",  # from a program, such as a shop platform's notice of an order
    "own",  # from the shop's own address
    "no_author",
    "before_start",  # it was there before the channel was first read
    "too_old",
    "unreadable",
    "not_fetched",  # the server kept refusing to hand it over, and is still asked
    "with_staff",  # it answers what staff wrote in the mailbox, or they have answered it there
    "too_many",  # its sender is over `ChannelLimits.replies_an_hour`
]
"""Why a message was not answered. Staff read each as the message `console.passed_REASON`."""


@dataclass(frozen=True)
class PassedOver:
    """A message that gets no answer. A channel gives it in place of an `Arrival`, to be counted."""

    id: str
    """The channel's id for it, so that it counts once if it is delivered again."""
    reason: PassReason
    messages: int = 1
    """How many messages it stands for."""


@dataclass(frozen=True)
class Arrival:
    """A message or event that has come in from a channel."""

    id: str
    """The channel's id for it, which is the same if it is delivered again."""
    conversation: str
    sender: Sender
    route: Route
    """What the channel needs in order to send a reply."""
    kind: ArrivalKind = "message"
    text: str = ""
    photos: Sequence[str] = ()
    """References to its photos, to pass to `Channel.photo`."""
    pressed: str | None = None
    """The value of the button that was pressed, such as "yes:<proposal id>"."""
    has_more: bool = False
    """Whether it held something that cannot be read, such as a voice message."""
    subject: str = ""
    """An email's subject. The customer may have typed in it, or in the next three fields."""
    left_out: str = ""
    """Lines that were cut from `text`, such as a signature."""
    history: str = ""
    """Earlier mail below the text that is not marked as a quote."""
    quoted: str = ""
    """Lines that are marked as a quote."""
    files: dict[str, str] = field(default_factory=dict)
    """The name of each attached file or image, by the digest of its content."""
    has_unread_files: bool = False
    replies_to: str | None = None
    """A prefix of the key of our message that it answers, or `NOT_OUR_MESSAGE`."""
    other_address: str = ""
    """An address that gets no reply but may be the writer's, such as an unknown form's Reply-To."""
    language_hint: str | None = None
    """The code of the language that the channel knows or expects the customer to use."""
    attachments: Sequence[dict[str, Any]] = ()
    """Files that have yet to be fetched and looked at, by `Channel.with_attachments`."""
    key: str | None = None
    """For a message to the customer, the key that `Channel.send` returned if it is ours."""
    takes_over: bool = False
    """Whether staff wrote it in a conversation that the channel still counts as the agent's."""


@dataclass(frozen=True)
class WebhookCall:
    """An HTTP request to the channel's webhook. The headers' names are in lower case."""

    method: str
    query: Mapping[str, str]
    headers: Mapping[str, str]
    body: bytes


@dataclass(frozen=True)
class Received:
    """The result of reading a webhook call."""

    arrivals: Sequence[Arrival | PassedOver] = ()
    reply: str = ""
    """The body of the HTTP response."""
    hint: str | None = None
    """Set if there is something to fetch. It is passed to `Channel.pull`."""


@dataclass(frozen=True)
class Outgoing:
    """A message to send through a channel."""

    text: str
    buttons: dict[str, str] = field(default_factory=dict)
    """Each button's label, by its value."""
    kind: Literal["message", "note", "hand_off", "resolve"] = "message"
    """A "note" is seen only by the channel's staff. A "hand_off" transfers the conversation to
    them, and a "resolve" closes it if it is still the agent's."""
    by_staff: bool = False
    """Whether a member of staff wrote it, and not the agent."""


@dataclass(frozen=True)
class ChannelLimits:
    """A channel's limits and capabilities."""

    pull_seconds: float | None = None
    """How often to poll it, or None for never."""
    most_replies_per_message: int | None = None
    """How many messages it accepts after each of the customer's."""
    reply_window: timedelta | None = None
    """For how long after the customer's message it accepts replies."""
    replies_an_hour: int | None = None
    """How many automatic replies one sender may get in an hour."""
    ignores_duplicates: bool = False
    """Whether it ignores duplicates, so that a message can safely be sent again."""
    has_own_staff: bool = False
    """Whether it has its own staff, to whom a conversation can be handed off."""
    has_notes: bool = False
    """Whether it takes private notes for those staff."""
    needs_approval: bool = False
    """Whether staff must approve the agent's replies before they are sent."""
    keeps_originals: bool = False
    """Whether staff can open there what we cannot read."""
    has_signatures: bool = False
    """Whether the same lines may end each of a sender's messages, as in email."""
    resolves_after: timedelta | None = None
    """How long after our last message a finished conversation is closed, or None for never."""
    staff_sessions_lapse: bool = False
    """Whether its staff's hold on a conversation can run out, with no event to say so."""


class BadSignatureError(RegularsError):
    """A webhook call lacks the channel's valid signature."""


class ChannelError(RegularsError):
    """A request to a channel failed. Unless a subclass says otherwise, a retry will not help.

    The error's text holds no secret and nothing of the customer's message. If staff may read it in
    the outbox, it is a `Message`.
    """


class BusyChannelError(ChannelError):
    """The request certainly had no effect, and a retry may succeed."""


class ClosedChannelError(ChannelError):
    """The channel accepts no more messages until the customer writes again."""


class UnsureChannelError(ChannelError):
    """The request may or may not have taken effect."""


class Channel(Protocol):
    """A messaging service through which customers write and get replies.

    A channel inherits from it, for the methods that have a default.
    """

    name: str
    limits: ChannelLimits

    def for_route(self, route: Route) -> "Channel":
        """Return the channel with the `limits` and `parts` that hold in one conversation."""
        return self

    def receive(self, call: WebhookCall) -> Received:
        """Verify and parse a webhook call, without using the network."""

    def pull(
        self, state: dict[str, Any], hint: str | None
    ) -> Iterator[Sequence[Arrival | PassedOver]]:
        """Yield batches of new arrivals, and record the progress in `state`.

        The relay saves `state` after it has stored each batch, even an empty one.
        """

    def is_with_staff(self, route: Route) -> bool:
        """Whether the channel's own staff have the conversation, where arrivals do not show it."""

    def photo(self, reference: str) -> bytes:
        """Fetch the file that an entry of `Arrival.photos` refers to."""

    def with_attachments(self, arrival: Arrival) -> Arrival:
        """Fetch the arrival's `attachments`, and return it with them as its photos and files."""
        return arrival

    def parts(self, message: Outgoing) -> list[Outgoing]:
        """Split the message into pieces that fit the channel."""

    def send(self, route: Route, message: Outgoing, key: str) -> str | None:
        """Send one part, add a note, or hand off. `key` is an idempotency key.

        If replies will refer to the message by the channel's own id, return that id. It becomes the
        message's key.
        """

    def check(self) -> str:
        """Test the service and the credentials without sending anything, and say what works."""
