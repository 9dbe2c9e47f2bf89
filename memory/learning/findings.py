"""What a reflection proposes, whether a model or the rules made it."""

from dataclasses import dataclass, field
from typing import Literal

from regulars.memory.learning.dropped import DropReason
from regulars.memory.records import Episode, Fact, SavedTurn

FactUpdate = Literal["new", "correction", "change", "conflict"]


@dataclass(frozen=True)
class Claim:
    """A fact as it was said, and how it is said to bear on what we knew."""

    fact: Fact
    update: FactUpdate = "new"
    replaces: str | None = None
    many: bool = False


@dataclass(frozen=True)
class Conclusion:
    """A thought to be. `rests_on` holds the ids of known facts, or of claims' facts."""

    text: str
    rests_on: tuple[str, ...]


@dataclass
class Findings:
    """All that one reflection found.

    `closes` has the ids of the open matters that are settled, each with the turn that says so.
    `continues` is the id of the one that `episode` carries on. `endings` are to facts what
    `closes` are to matters. `allergies_ended` has the subject and value of each allergy that may
    end; it is None where no model is configured, and the rules decide alone. In the
    `claiming_turns` the customer claims a right.
    """

    claims: list[Claim] = field(default_factory=list)
    conclusions: list[Conclusion] = field(default_factory=list)
    episode: Episode | None = None
    closes: dict[str, SavedTurn] = field(default_factory=dict)
    continues: str = ""
    secrets: list[str] = field(default_factory=list)
    endings: dict[str, SavedTurn] = field(default_factory=dict)
    allergies_ended: set[tuple[str, str]] | None = None
    claiming_turns: set[str] = field(default_factory=set)
    dropped: list[DropReason] = field(default_factory=list)

    def may_end(self, allergy: Fact) -> bool:
        ended = self.allergies_ended
        return ended is None or (allergy.subject, allergy.value) in ended
