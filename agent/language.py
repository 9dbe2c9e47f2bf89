"""Choosing the language of the messages that code writes to the customer."""

from collections.abc import Sequence

from langchain_core.messages import AnyMessage

from regulars.llm.messages import rounds, text_of
from regulars.shop.orders.shop import Order
from regulars.text.contacts import without_emails
from regulars.text.words import Language, language_of
from regulars.text.yes_no import bare_answer, is_bare_ok


def language_in(messages: Sequence[AnyMessage], orders: Sequence[Order] = ()) -> Language:
    """Return the language of the customer's newest message that has a recognisable one.

    A bare yes or no is considered last, and email addresses are ignored. If no message shows a
    language, the names of the ordered items decide. The default is English.
    """
    newest_first = [text_of(round_[0])[:500] for round_ in reversed(rounds(messages))]
    texts = sorted(map(without_emails, newest_first), key=is_bare_answer)
    item_names = [item.name for order in orders for item in order.items]
    return next(filter(None, map(language_of, [*texts, *item_names])), "en")


def is_bare_answer(text: str) -> bool:
    """Whether the text is only a yes, a no or an "ok"."""
    return bare_answer(text) is not None or is_bare_ok(text)
