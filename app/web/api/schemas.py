"""The API's request and response bodies."""

from datetime import datetime
from typing import Annotated, Any

from pydantic import BaseModel, Field

from regulars.llm.messages import MAX_MESSAGE_LENGTH

Id = Annotated[str, Field(min_length=1, max_length=500)]
LONGEST_LANGUAGE = 100


class ChatRequest(BaseModel):
    message: str = Field(max_length=MAX_MESSAGE_LENGTH)
    thread_id: Id | None = Field(None, description="A new one must be a random UUID.")
    stream: bool = Field(True, description="Server-sent events, or else one JSON answer.")
    language: str | None = Field(
        default=None,
        max_length=LONGEST_LANGUAGE,
        description="The page's, such as de. It counts if the message does not show its own.",
    )


class Decision(BaseModel):
    thread_id: Id
    change_id: Id = Field(description="`pending.id`, so that the answer is to this very question.")
    yes: bool = Field(strict=True)


class Rating(BaseModel):
    thread_id: Id
    reply_id: Id
    helpful: bool


class Correction(BaseModel):
    text: str = Field(min_length=1, max_length=1000)
    keep_allergies: bool = Field(
        False, description="If it would drop an allergy, answer 409 with a question to ask first."
    )


class Switch(BaseModel):
    on: bool


class ParcelEvent(BaseModel):
    when: str
    text: str


class ParcelCard(BaseModel):
    name: str
    events: list[ParcelEvent]


class OrderCard(BaseModel):
    language: str
    order_id: str
    status: str
    status_label: str
    items: list[str]
    returns: list[str] = Field(description="What is being returned or exchanged.")
    details: list[str] = Field(description="Its date, its total, and the age of an old copy.")
    parcels: list[ParcelCard]


class ProductCard(BaseModel):
    language: str
    name: str = Field(description="With the options that were asked about.")
    url: str | None
    image: str | None
    details: list[str] = Field(description="Its price, and whether it is sold out.")


class Message(BaseModel):
    id: str
    role: str = Field(description="user, assistant or staff")
    text: str
    at: datetime
    orders: list[dict[str, Any]] = []
    products: list[dict[str, Any]] = []
    order_cards: list[OrderCard] = Field(default=[], description="`orders`, ready to show.")
    product_cards: list[ProductCard] = Field(default=[], description="`products`, ready to show.")
    sources: list[str] = []
    photos: list[str] = []
    helpful: bool | None = None
    ticket: str | None = Field(default=None, description="The ticket that it is news of.")


class Pending(BaseModel):
    id: str
    language: str = Field(description="That of the question, and of the two labels.")
    confirm_label: str
    decline_label: str


class ThreadStatus(BaseModel):
    thread_id: str
    pending: Pending | None = Field(description="A question that awaits a yes or no.")
    with_staff: bool


class ChatResponse(ThreadStatus):
    reply: Message | None = Field(description="None while staff have the conversation.")


class Conversation(ThreadStatus):
    messages: list[Message]


class ThreadSummary(BaseModel):
    id: str
    title: str
    active_at: datetime
    unread: bool = Field(False, description="Staff have written since it was last read.")


class Remembered(BaseModel):
    id: str
    kind: str
    text: str
    label: str | None = Field(
        description="What was taken from `text`, which may say several things."
    )
    at: datetime
    changed_by: str | None = Field(None, description="customer or staff, if one corrected it.")


class Memories(BaseModel):
    on: bool
    memories: list[Remembered]


class Me(BaseModel):
    customer_id: str | None
    unread: list[str] = Field([], description="The threads with news from staff, if there are any.")


class LinkCode(BaseModel):
    code: str
    ends_at: datetime
