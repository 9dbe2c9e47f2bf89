"""What the agent is told about the customer before it answers."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from regulars.agent.consent.answers import Settlement
from regulars.llm.usage import Stopwatch
from regulars.memory.records import SELF, Fact, Searchable
from regulars.memory.service import TurnContext
from regulars.memory.wordlists.lexicon import ATTRIBUTES
from regulars.shop.actions.proposals import Proposal
from regulars.shop.caller import DraftRequest
from regulars.shop.orders.shop import Customer, Order
from regulars.shop.tickets.hand_offs import HandOffStatus
from regulars.shop.tickets.ticket import Ticket
from regulars.text.words import Language

PREFERENCES_SHOWN = 5


@dataclass(frozen=True)
class Profile:
    """A view of facts, orders and tickets. It is never stored."""

    name: str | None
    preferences: list[str]
    last_order: str | None
    complaints: int
    ticket_ids: list[str]


@dataclass(frozen=True)
class Briefing:
    """All that a turn knows of its customer.

    `orders` are those that are in mind, or None when the shop could not be reached.
    `changes` are those that the customer has
    confirmed, as the model reads them. `tickets` are the open ones and those lately closed.
    `answer` is what this very message settled, and `in_faq` whether the FAQ has it word for word.
    `lead` is what came of a yes that says more: the reply begins with it. `rules` are those that
    can apply to this customer, and `guidance` is what bears on this message. `proposals` are this
    thread's. With a `draft`, the reply is written for staff to pass on. A `channel`'s sender
    `is_unlinked` until they have shown whose account is theirs. `photo_ticket` has the photos of
    this message that no model has seen.
    """

    now: datetime
    signed_in: bool
    profile: Profile
    memory: TurnContext
    orders: Sequence[Order] | None = ()
    tickets: Sequence[Ticket] = ()
    language: Language = "en"
    changes: Sequence[dict[str, Any]] = ()
    answer: Settlement = field(default_factory=Settlement)
    watch: Stopwatch = field(default_factory=Stopwatch)
    hand_off: tuple[HandOffStatus, Ticket] | None = None
    in_faq: bool = False
    account: Customer | None = None
    rules: Sequence[dict[str, Any]] = ()
    guidance: Sequence[str] = ()
    staff_are_back: datetime | None = None
    lead: str = ""
    proposals: Sequence[Proposal] = ()
    draft: DraftRequest | None = None
    channel: str | None = None
    is_unlinked: bool = False
    photo_ticket: str | None = None

    @property
    def must_be_told(self) -> bool:
        """Whether they have yet to hear that the agent remembers them, and how to stop it."""
        return self.signed_in and not self.memory.consent.told and not self.is_read_only

    @property
    def is_read_only(self) -> bool:
        return bool(self.draft and self.draft.ticket_id)

    @property
    def with_staff(self) -> bool:
        return self.hand_off is not None and self.hand_off[0] == "with_staff"


def profile_of(
    live: Sequence[Searchable], orders: Sequence[Order], tickets: Sequence[Ticket]
) -> Profile:
    own = [
        fact
        for fact in live
        if isinstance(fact, Fact)
        and (fact.subject, fact.scope, fact.certainty) == (SELF, None, "stated")
    ]
    names = [fact.value for fact in own if fact.attribute == "name" and not fact.negated]
    return Profile(
        name=names[-1] if names else None,
        preferences=[fact.text for fact in own if is_preference(fact)][-PREFERENCES_SHOWN:],
        last_order=orders[0].id if orders else None,
        complaints=sum(ticket.category == "complaint" for ticket in tickets),
        ticket_ids=[ticket.id for ticket in tickets],
    )


def is_preference(fact: Fact) -> bool:
    known = ATTRIBUTES.get(fact.attribute)
    return not fact.disputed and bool(known and (known.liked or known.name == "preference"))
