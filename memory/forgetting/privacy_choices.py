"""What a customer has asked to have deleted or left unused, and what that rules out. No storage."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime

from regulars.memory.store.snapshot import Snapshot

ONLY_MASKING = ("masking",)
"""The sources of a `Forgetting` mark that was left by masking a secret, and by no request."""

MEMORY_OFF = "of customers who turned memory off"


@dataclass(frozen=True)
class PrivacyChoices:
    """Whether memory is off, and the time of each kind of deletion.

    `cleared_at` is the last erasure or "forget everything", and `forgot_at` the last request to
    forget anything. What was deleted is not recorded, so anything older may hold it.
    """

    off: bool = False
    cleared_at: datetime | None = None
    forgot_at: datetime | None = None
    threads_deleted_at: Mapping[str, datetime] = field(default_factory=dict)

    def refusal(self, at: datetime | None, thread_id: str = "") -> str | None:
        """Why words from the time `at` may not be used, if they may not. None is any age."""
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
    mark = snapshot.forgetting
    return mark.at if mark and mark.sources != ONLY_MASKING else None
