"""Splitting a message to fit a channel's size limit, between sentences where possible."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import replace
from itertools import accumulate

from regulars.app.channels.channel import Outgoing
from regulars.text.sentences import split_sentences

Measure = Callable[[str], int]


def in_bytes(text: str) -> int:
    return len(text.encode())


def in_characters(text: str) -> int:
    """Count characters as the strictest services do, for which an emoji is two."""
    return len(text.encode("utf-16-le")) // 2


def split(
    message: Outgoing, most: int, most_with_buttons: int, measure: Measure = in_bytes
) -> list[Outgoing]:
    """Split the message into pieces that each `measure` at most `most`.

    The buttons go with the last piece, whose limit is then `most_with_buttons`.
    """
    pieces = _pieces(message.text, most, measure)
    if message.buttons and measure(pieces[-1]) > most_with_buttons:
        *before, last = _pieces(pieces.pop(), most_with_buttons, measure)
        pieces += [*_pieces("".join(before), most, measure), last]
    texts = [piece.strip() for piece in pieces if piece.strip()]
    plain = [replace(message, text=text, buttons={}) for text in texts[:-1]]
    return [*plain, *(replace(message, text=text) for text in texts[-1:])]


def _pieces(text: str, most: int, measure: Measure) -> list[str]:
    pieces, room = [list[str]()], most
    for sentence in split_sentences(text):
        for run in _runs(sentence, most, measure):
            if measure(run) > room:
                pieces.append([])
                room = most
            pieces[-1].append(run)
            room -= measure(run)
    return ["".join(piece) for piece in pieces]


def _runs(sentence: str, most: int, measure: Measure) -> list[str]:
    """Return the sentence whole if it fits, and otherwise cut into the longest runs that do."""
    runs, start = [], 0
    while start < len(sentence):
        sizes = accumulate(map(measure, sentence[start : start + most]))
        end = start + bisect_right([*sizes], most)
        runs.append(sentence[start:end])
        start = end
    return runs
