"""A message as pieces of so many bytes, cut between sentences where it can be."""

from dataclasses import replace

from regulars.app.channels.channel import Outgoing
from regulars.text.sentences import split_sentences


def split(message: Outgoing, most: int, most_with_buttons: int) -> list[Outgoing]:
    """The buttons go with the last piece."""
    pieces = _pieces(message.text, most)
    if message.buttons and len(pieces[-1].encode()) > most_with_buttons:
        *before, last = _pieces(pieces.pop(), most_with_buttons)
        pieces += [*_pieces("".join(before), most), last]
    texts = [piece.strip() for piece in pieces if piece.strip()]
    plain = [replace(message, text=text, buttons={}) for text in texts[:-1]]
    return [*plain, *(replace(message, text=text) for text in texts[-1:])]


def _pieces(text: str, most: int) -> list[str]:
    pieces = [""]
    for sentence in split_sentences(text):
        if len((pieces[-1] + sentence).encode()) > most and pieces[-1]:
            pieces.append("")
        pieces[-1] += sentence
        while len(pieces[-1].encode()) > most:
            head = pieces[-1].encode()[:most].decode(errors="ignore")
            pieces[-1:] = [head, pieces[-1][len(head) :]]
    return pieces
