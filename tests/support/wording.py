"""The product's own messages by name, so that a test can name one without quoting it.

Each function returns text that is never empty. `tests/agent/test_wording.py` pins the words.
"""

from datetime import UTC, datetime
from decimal import Decimal
from types import SimpleNamespace as Values

from regulars.agent.prompting import builder
from regulars.shop.actions.wording import Refusal, Wording
from regulars.text.locales import Message, Money, shipped


def said(key, language="en", **values):
    """A message of the catalogue."""
    return _not_empty(shipped(language).text(key, **values))


def notice(name, language="en", **values):
    """A message of the section `notice`."""
    return said(f"notice.{name}", language, memory_off=Message("answer.memory_off"), **values)


def how_to_confirm(language="en"):
    """The end of every question about a change."""
    words = {name: Message(f"answer.{name}") for name in ("confirm", "decline")}
    return said("action.how_to_confirm", language, **words)


def asked_again(language="en"):
    """What a question about a change has in addition when it is put a second time."""
    return said("action.asked_again", language)


def outcome(kind, part, order_id="70001", language="en", **values):
    """A message about a kind of change: its own, or else the one that all kinds share."""
    own = f"action.{kind}.{part}"
    name = Message(f"action.{kind}.name", order=order_id, **values)
    values |= {"forget_everything": Message("answer.forget_everything"), "name": name}
    return said(own if shipped().has(own) else f"action.{part}", language, order=order_id, **values)


def cancelled(order_id="70001", language="en"):
    return outcome("cancel", "done", order_id, language)


def cancelled_and_refunded(order_id="70001", language="en"):
    """All that is said when the usual order of `tests/support/shops.py` is cancelled."""
    money = {"amount": Money(Decimal("12.50"), "EUR"), "method": Message("money.original_method")}
    parts = [cancelled(order_id, language), said("money.refund", language, **money)]
    return shipped(language).sentences(parts)


def unconfirmed(then, language="en"):
    """That something cannot be confirmed, and then the notice called `then`."""
    return shipped(language).sentences([notice("unconfirmed", language), notice(then, language)])


def will_cancel(order_id="70001"):
    """The question about a cancellation, as far as the number of its order."""
    start, number, _ = outcome("cancel", "question", order_id).partition(order_id)
    return _not_empty(start + number)


def refusal(reason, language="en", kind="cancel"):
    """Why a change was not made, as the customer reads it."""
    return _not_empty(Wording(kind).why(Refusal(reason), shipped(language)))


def built_in(name, language="en", **values):
    """A message of the built-in responder, without the offer of a person that may follow it."""
    keys = {
        "offer": "notice.shall_we_pass_on",
        "recall": "responder.memory.no_record",
        "no_page": "responder.page.none",
    }
    return said(keys.get(name, f"responder.{name}"), language, **values)


def built_in_error(error, language="en", *, unlinked=False):
    """What the responder says when a tool gives this error."""
    name = "unlinked" if unlinked else error
    return built_in(f"error.{name}", language, memory_on=Message("answer.memory_on"))


def ticket_note(language="en", *, category=None, needs_contact=False):
    """What the responder adds about a new ticket that lacks contact details, or is a request."""
    assert needs_contact or category == "request"
    key = "notice.leave_contact" if needs_contact else "responder.ticket.not_changed_yet"
    return said(key, language)


def call_note(**notes):
    """What these `CallNotes` add to the prompt."""
    template = builder._TEMPLATES.get_template("call_notes.md")
    briefing = Values(now=datetime(2027, 3, 3, tzinfo=UTC), effects={})
    plain = template.render(briefing=briefing, notes=builder.CallNotes())
    return _added(template.render(briefing=briefing, notes=builder.CallNotes(**notes)), to=plain)


def context_note(**facts):
    """What these facts, which are arguments of `_context`, add to the prompt."""
    return _added(_context(**facts), to=_context())


def instruction(template, **values):
    """A situation's line of prompt."""
    return _not_empty(template.format(**values))


def _context(complaints=0, memory_off=False):
    briefing = Values(
        caller=Values(signed_in=True),
        memory=Values(consent=Values(off=memory_off)),
        rules=(),
        guidance=(),
        orders=(),
    )
    empty = "preferences account rules tickets orders changes memories summary references"
    return builder._TEMPLATES.get_template("context.md").render(
        dict.fromkeys(empty.split(), ()),
        briefing=briefing,
        profile=Values(name="", complaints=complaints),
        by_ticket=(),
        mention_open_issue=False,
    )


def _added(text, *, to):
    """The stretch of `text` that is left without the start and the end that it shares with `to`."""
    start = _shared_start(text, to)
    text, to = text[start:], to[start:]
    end = _shared_start(text[::-1], to[::-1])
    return _not_empty(text[: len(text) - end])


def _shared_start(one, other):
    differences = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differences, min(len(one), len(other)))


def _not_empty(text):
    assert text.strip(), "The message is empty, so every text would contain it."
    return text.strip()
