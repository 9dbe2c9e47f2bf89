"""Splitting a message to fit a channel's size limit, between sentences where possible."""

from dataclasses import replace

from regulars.app.channels.channel import Outgoing
from regulars.text.sentences import split_sentences


def split(message: Outgoing, max_bytes: int, max_bytes_with_buttons: int) -> list[Outgoing]:
    """Split the message into pieces of at most `max_bytes` UTF-8 bytes.

    The buttons go with the last piece, which may then have only `max_bytes_with_buttons` bytes.
    """
    pieces = _pieces(message.text, max_bytes)
    if message.buttons and len(pieces[-1].encode()) > max_bytes_with_buttons:
        *before, last = _pieces(pieces.pop(), max_bytes_with_buttons)
        pieces += [*_pieces("".join(before), max_bytes), last]
    texts = [piece.strip() for piece in pieces if piece.strip()]
    plain = [replace(message, text=text, buttons={}) for text in texts[:-1]]
    return [*plain, *(replace(message, text=text) for text in texts[-1:])]


def _pieces(text: str, max_bytes: int) -> list[str]:
    pieces = [""]
    for sentence in split_sentences(text):
        if len((pieces[-1] + sentence).encode()) > max_bytes and pieces[-1]:
            pieces.append("")
        pieces[-1] += sentence
        while len(pieces[-1].encode()) > max_bytes:
            head = pieces[-1].encode()[:max_bytes].decode(errors="ignore")
            pieces[-1:] = [head, pieces[-1][len(head) :]]
    return pieces
