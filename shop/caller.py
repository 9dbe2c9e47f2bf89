"""Who a tool works for. It comes from the caller of the graph, never from the model."""

from dataclasses import dataclass
from typing import Self

from langchain_core.runnables import RunnableConfig
from langgraph.config import get_config
from langgraph.runtime import get_runtime
from pydantic import BaseModel, Field

from regulars.llm.tools import Runtime
from regulars.storage.ids import channel_of, owner_of

DRAFT = "__draft"
"""The key in `configurable` for a `DraftRequest`."""


class Context(BaseModel):
    customer_id: str | None = Field(
        default=None,
        description="The shop's id for the customer who is speaking. Without one, a guest.",
    )


@dataclass(frozen=True)
class DraftRequest:
    """Marks a run as writing a draft for staff, about `order_id` if they named one.

    They paste its reply into a marketplace's chat; or, with a `ticket_id`, edit it into their own
    reply on that ticket, and then the run only looks things up, and leaves no trace.
    """

    order_id: str | None = None
    ticket_id: str | None = None


@dataclass(frozen=True)
class Caller:
    customer_id: str | None
    thread_id: str
    draft: DraftRequest | None = None

    @classmethod
    def of(cls, context: Context, config: RunnableConfig) -> Self:
        thread_id, draft = str(config["configurable"]["thread_id"]), draft_in(config)
        return cls(context.customer_id, thread_id, draft)

    @classmethod
    def of_a_tool(cls, runtime: Runtime) -> Self:
        return cls.of(runtime.context, runtime.config)

    @classmethod
    def current(cls) -> Self:
        """The caller of the run that this code is in."""
        return cls.of(get_runtime(Context).context, get_config())

    @property
    def owner(self) -> str:
        """Whose memory and tickets these are: the customer's id, or an id for the guest."""
        return owner_of(self.customer_id, self.thread_id)

    @property
    def signed_in(self) -> bool:
        return self.customer_id is not None

    @property
    def channel(self) -> str | None:
        """The name of the channel that the thread belongs to, such as "email"."""
        found = channel_of(self.thread_id)
        return found[0] if found else None

    @property
    def is_read_only(self) -> bool:
        """Whether the run drafts staff's reply on a ticket, and so may change nothing."""
        return bool(self.draft and self.draft.ticket_id)


def draft_in(config: RunnableConfig) -> DraftRequest | None:
    """The run's draft request. A server's client sends only JSON, so it cannot forge one."""
    draft = config["configurable"].get(DRAFT)
    return draft if isinstance(draft, DraftRequest) else None


def is_read_only(config: RunnableConfig) -> bool:
    draft = draft_in(config)
    return bool(draft and draft.ticket_id)
