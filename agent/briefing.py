"""The briefing: what the agent knows about the customer before it answers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from regulars.agent.consent.answers import Settlement
from regulars.agent.language import Choice
from regulars.llm.usage import Stopwatch
from regulars.memory.records import SELF, Fact, Searchable
from regulars.memory.service.recaller import TurnContext
from regulars.memory.wordlists.lexicon import ATTRIBUTES
from regulars.shop.actions.proposals import Proposal
from regulars.shop.caller import Caller
from regulars.shop.orders.shop import Customer, Order
from regulars.shop.rules.hours import Hours
from regulars.shop.tickets.ticket import Ticket
from regulars.text.locales import Language, Message

PREFERENCES_SHOWN = 5


@dataclass(frozen=True)
class Profile:
    """A summary of the customer, computed from facts, orders and tickets. It is never stored."""

    name: str | None
    preferences: list[str]
    last_order: str | None
    """The id of their newest order."""
    complaints: int
    """How many of their tickets are complaints."""
    ticket_ids: list[str]


@dataclass(frozen=True)
class Effect:
    """What a situation (see `agent/situations/`) does to this turn."""

    instruction: str = ""
    """A line for the model's prompt."""
    opening: str = ""
    """Text that begins the reply."""
    note: Message | None = None
    """A message that follows the reply."""
    note_is_the_reply: bool = False
    """Whether the note is the whole reply, so that no model is called."""
    is_silent: bool = False
    """Whether the agent must not reply at all."""
    involves_staff: bool = False
    """Whether the statistics count the turn as one that needed staff."""


@dataclass(frozen=True)
class Briefing:
    """Everything that a turn knows about its customer. The recall node builds it."""

    caller: Caller
    now: datetime
    profile: Profile
    memory: TurnContext
    language_choice: Choice
    account: Customer | None = None
    orders: Sequence[Order] | None = ()
    """The recent orders and those just mentioned, or None if the shop did not answer."""
    tickets: Sequence[Ticket] = ()
    """The open tickets and the recently closed ones."""
    changes: Sequence[dict[str, Any]] = ()
    """The changes that the customer has confirmed, as the model reads them."""
    proposals: Sequence[Proposal] = ()
    """The changes that were proposed in this thread."""
    settlement: Settlement = field(default_factory=Settlement)
    """What the newest message confirmed or declined."""
    rules: Sequence[dict[str, Any]] = ()
    """The shop's rules that can apply to this customer."""
    guidance: Sequence[str] = ()
    """The merchant's advice that is relevant to this message."""
    staff_hours: Hours | None = None
    watch: Stopwatch = field(default_factory=Stopwatch)
    """Times the turn's nodes and counts its tokens."""
    effects: Mapping[type, Effect] = field(default_factory=dict)
    """The effect of each situation that applies, by the situation's class."""
    held_back: list[str] = field(default_factory=list)
    """The model's sentences that have failed their check in this turn. The check adds to it."""

    @property
    def language(self) -> Language:
        """The language in which code writes in this turn."""
        return self.language_choice.language

    @property
    def opening(self) -> str:
        """The text that the situations put at the start of the reply."""
        return "\n\n".join(effect.opening for effect in self.effects.values() if effect.opening)

    @property
    def is_silent(self) -> bool:
        return any(effect.is_silent for effect in self.effects.values())


def profile_of(
    memories: Sequence[Searchable], orders: Sequence[Order], tickets: Sequence[Ticket]
) -> Profile:
    """Build the profile from the customer's current memories, orders and tickets."""
    own_facts = [
        fact
        for fact in memories
        if isinstance(fact, Fact)
        and (fact.subject, fact.scope, fact.certainty) == (SELF, None, "stated")
    ]
    names = [fact.value for fact in own_facts if fact.attribute == "name" and not fact.negated]
    return Profile(
        name=names[-1] if names else None,
        preferences=[fact.text for fact in own_facts if is_preference(fact)][-PREFERENCES_SHOWN:],
        last_order=orders[0].id if orders else None,
        complaints=sum(ticket.category == "complaint" for ticket in tickets),
        ticket_ids=[ticket.id for ticket in tickets],
    )


def is_preference(fact: Fact) -> bool:
    """Whether the fact is an undisputed taste or preference."""
    attribute = ATTRIBUTES.get(fact.attribute)
    return not fact.disputed and bool(
        attribute and (attribute.liked or attribute.name == "preference")
    )
