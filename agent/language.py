"""Choosing the language of what code says to the customer."""

from collections.abc import Sequence

from langchain_core.messages import AnyMessage

from regulars.llm.messages import rounds, text_of
from regulars.shop.orders.shop import Order
from regulars.text.contacts import without_emails
from regulars.text.words import Language, language_of
from regulars.text.yes_no import bare_answer, is_bare_ok


def language_in(messages: Sequence[AnyMessage], orders: Sequence[Order] = ()) -> Language:
    """The language of the newest message that shows one, or else of the customer's orders.

    A bare yes or no counts last, and an email address not at all.
    """
    newest_first = [text_of(round_[0])[:500] for round_ in reversed(rounds(messages))]
    said = sorted(map(without_emails, newest_first), key=is_bare_answer)
    bought = [item.name for order in orders for item in order.items]
    return next(filter(None, map(language_of, [*said, *bought])), "en")


def is_bare_answer(words: str) -> bool:
    """Whether the words are only a yes, a no or an "ok"."""
    return bare_answer(words) is not None or is_bare_ok(words)
