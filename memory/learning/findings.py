"""What a reflection found, whether by a model or by the rules."""

from dataclasses import dataclass, field
from typing import Literal

from regulars.memory.learning.dropped import DropReason
from regulars.memory.records import Episode, Fact, SavedTurn

FactUpdate = Literal["new", "correction", "change", "conflict"]
"""How a candidate relates to what is known.

It adds to it, fixes a mistake in it, reports a change, or contradicts it without saying which is
right.
"""


@dataclass(frozen=True)
class Candidate:
    """A newly stated fact, before it is reconciled with the known ones."""

    fact: Fact
    update: FactUpdate = "new"
    replaces: str | None = None
    """The id of the fact that it replaces, if that is known."""
    many: bool = False
    """Whether it can coexist with other values of its attribute."""


@dataclass(frozen=True)
class Conclusion:
    """A proposed `Thought`. `rests_on` has the ids of known facts, or of candidates' facts."""

    text: str
    rests_on: tuple[str, ...]


@dataclass
class Findings:
    """Everything that one reflection found."""

    candidates: list[Candidate] = field(default_factory=list)
    conclusions: list[Conclusion] = field(default_factory=list)
    episode: Episode | None = None
    closes: dict[str, SavedTurn] = field(default_factory=dict)
    """The turn that says that an issue is resolved, by the id of the issue's episode."""
    continues: str = ""
    """The id of the open episode that `episode` continues, if any."""
    secrets: list[str] = field(default_factory=list)
    """Passwords and codes that the customer typed, which are still to be masked."""
    ended_by: dict[str, SavedTurn] = field(default_factory=dict)
    """The turn that says that a fact is over, by the fact's id."""
    allergies_ended: set[tuple[str, str]] | None = None
    """The subject and value of each allergy that is allowed to end.

    It is None if no model is configured, and the rules then decide alone.
    """
    turns_claiming_a_right: set[str] = field(default_factory=set)
    """The ids of the turns in which the customer claims an entitlement."""
    dropped: list[DropReason] = field(default_factory=list)
    """The reason for each proposal of the model's that was rejected."""

    def may_end(self, allergy: Fact) -> bool:
        ended = self.allergies_ended
        return ended is None or (allergy.subject, allergy.value) in ended
