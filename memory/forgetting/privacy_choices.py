"""A customer's privacy choices, and which of their older data these rule out. No storage."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime

from regulars.memory.store.snapshot import Snapshot

ONLY_MASKING = ("masking",)
"""The `sources` of a `Forgetting` marker that came from masking a secret, and not from a request.
"""

MEMORY_OFF = "of customers who turned memory off"
"""The refusal when memory is off. Each reason completes a phrase such as "left out 3 turns"."""


@dataclass(frozen=True)
class PrivacyChoices:
    """Whether memory is off, and when the customer last had something deleted.

    What was deleted is never recorded, so any older text must be assumed to contain it.
    """

    off: bool = False
    cleared_at: datetime | None = None
    """When the customer was last erased, or asked to forget everything."""
    forgot_at: datetime | None = None
    """When the customer last asked to forget anything."""
    threads_deleted_at: Mapping[str, datetime] = field(default_factory=dict)
    """When each deleted thread was deleted, by thread id."""

    def reason_to_exclude(self, at: datetime | None, thread_id: str = "") -> str | None:
        """Return why text written at `at` may not be used, or None if it may.

        An `at` of None means that its age is unknown, so any deletion rules it out.
        """
        if self.off:
            return MEMORY_OFF
        for deleted_at, reason in (
            (self.forgot_at, "from before a request to forget"),
            (self.cleared_at, "from before the customer was erased"),
            (self.threads_deleted_at.get(thread_id), "of conversations that were deleted"),
        ):
            if deleted_at and (at is None or at <= deleted_at):
                return reason
        return None


def asked_to_forget_at(snapshot: Snapshot) -> datetime | None:
    """Return when the customer last asked to forget something, or None if they never have."""
    marker = snapshot.forgetting
    return marker.at if marker and marker.sources != ONLY_MASKING else None
