"""What a mail says, and the limits on answering it, whichever channel it came by."""

import re
from dataclasses import replace
from email.message import EmailMessage

from regulars.app.channels.channel import Arrival, ChannelLimits
from regulars.app.channels.email.headers import is_a_reply, subject_of, without_prefixes
from regulars.app.channels.email.parts import files_in, has_unread_text
from regulars.app.channels.email.quotes import sections_of

MAIL_LIMITS = ChannelLimits(replies_an_hour=10, keeps_originals=True, has_signatures=True)
LONGEST_SUBJECT = 200

_FORWARDS = re.compile(r"\s*(?:fwd?|wg|tr|rv|转发|轉寄|転送)\s*[:：]", re.IGNORECASE)


def with_content(arrival: Arrival, message: EmailMessage, *, in_our_thread: bool) -> Arrival:
    """Return the arrival with the mail's words, subject, signature, history and files.

    The subject is among the words only if the mail begins a thread. `in_our_thread` means that it
    follows a mail of ours.
    """
    raw_subject = subject_of(message)
    subject = without_prefixes(raw_subject)
    is_an_answer = bool(arrival.replies_to) or is_a_reply(raw_subject)
    is_forwarded = bool(_FORWARDS.match(raw_subject))
    sections = sections_of(message, is_a_reply=is_an_answer or is_forwarded)
    body, files = sections.words, files_in(message)
    has_files = bool(files.photos or arrival.attachments)
    continues_a_thread = in_our_thread or (is_an_answer and (body or has_files))
    text = "\n".join(filter(None, ["" if continues_a_thread else subject[:LONGEST_SUBJECT], body]))
    is_incomplete = arrival.has_more or has_unread_text(message) or "\ufffd" in body
    if in_our_thread and has_unread_text(message, "html"):  # an answer must be known in both forms
        is_incomplete = True
    return replace(
        arrival,
        text=text,
        photos=files.photos,
        has_more=is_incomplete or is_forwarded or not (text or has_files),
        subject=subject,
        left_out="\n".join(sections.signature),
        history="\n".join(sections.history),
        quoted="\n".join(sections.quoted),
        files=files.names,
        has_unread_files=files.has_unread,
    )
