"""Who a run of the graph serves. This comes from the graph's caller, never from the model."""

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


# The graph's run-time context. A docstring here would appear in the schema that servers publish.
class Context(BaseModel):
    customer_id: str | None = Field(
        default=None,
        description="The shop's id for the customer who is speaking. Without one, a guest.",
    )


@dataclass(frozen=True)
class DraftRequest:
    """Marks a run as writing a draft for staff, rather than a reply to the customer.

    Without a `ticket_id`, staff paste the draft into a marketplace's chat.
    """

    order_id: str | None = None
    """The order that the draft is about, if staff named one."""
    ticket_id: str | None = None
    """The ticket that staff will reply on. If set, the run only reads, and saves nothing."""


@dataclass(frozen=True)
class Caller:
    """The customer and thread that a run serves. A guest has no `customer_id`."""

    customer_id: str | None
    thread_id: str
    draft: DraftRequest | None = None

    @classmethod
    def of(cls, context: Context, config: RunnableConfig) -> Self:
        """Return the caller from a graph node's context and config."""
        thread_id = str(config["configurable"]["thread_id"])
        return cls(context.customer_id, thread_id, draft_in(config))

    @classmethod
    def from_runtime(cls, runtime: Runtime) -> Self:
        """Return the caller from a tool's `runtime` argument."""
        return cls.of(runtime.context, runtime.config)

    @classmethod
    def current(cls) -> Self:
        """Return the caller of the graph run in progress, for code that has no `runtime`."""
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
        channel = channel_of(self.thread_id)
        return channel[0] if channel else None

    @property
    def is_read_only(self) -> bool:
        """Whether the run drafts staff's reply on a ticket, and so may change nothing."""
        return bool(self.draft and self.draft.ticket_id)


def draft_in(config: RunnableConfig) -> DraftRequest | None:
    """Return the run's draft request, if it has one.

    Only a real `DraftRequest` counts. A server's client sends only JSON, so it cannot forge one.
    """
    draft = config["configurable"].get(DRAFT)
    return draft if isinstance(draft, DraftRequest) else None


def is_read_only(config: RunnableConfig) -> bool:
    """Like `Caller.is_read_only`, for code that has only the run's config."""
    draft = draft_in(config)
    return bool(draft and draft.ticket_id)
