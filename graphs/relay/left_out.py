"""Finding a customer's own words in what a channel cut from their message. Pure functions.

A channel cuts a mail's subject, signature and quoted history by their form, but a customer can type
in any of them. Whatever the conversation does not already hold is taken to be new.
"""

import re
from collections.abc import Collection, Iterator, Sequence

from regulars.graphs.relay.channel import Arrival
from regulars.memory.language.words import HAN, plain
from regulars.memory.records import SavedTurn
from regulars.storage.ids import digest

RUN = 3
"""So many words in a row must match, so that a quote is known however it is wrapped."""
LINES_REMEMBERED = 50

_WORD = re.compile(rf"[{HAN}]|[^\W_{HAN}]{{1,100}}")
_ADDED_LINK = re.compile(r"<(?:https?|mailto|tel):[^\s<>]{0,2000}>")

Words = tuple[str, ...]


def usual_after(arrival: Arrival, usual: Sequence[str], *, is_an_answer: bool) -> list[str]:
    """Digests of the lines that will be nothing new in the sender's next message.

    A signature counts only from before the question. A subject always does, as our reply has it.
    """
    lines = [arrival.subject, *([] if is_an_answer else arrival.left_out.splitlines())]
    found = [digest(*words) for words in map(_words, lines) if words]
    return [*dict.fromkeys([*found, *(usual if is_an_answer else ())])][:LINES_REMEMBERED]


def new_lines(arrival: Arrival, turns: Sequence[SavedTurn], usual: Collection[str]) -> list[str]:
    """The lines that were cut, and are neither in `turns` nor among the `usual` ones."""
    known = set[Words]()
    for turn in turns:
        for length in range(1 if turn.role == "user" else RUN, RUN + 1):
            known.update(_runs(_words(turn.text), length))
    lines = [arrival.subject, *arrival.left_out.splitlines()]
    lines += _from_our_words_on(arrival.history, turns)
    matched = set[int]()
    for at, run in enumerate(_runs(_words("\n".join(lines)), RUN)):
        if run in known:
            matched.update(range(at, at + RUN))
    new, start = [], 0
    for line in lines:
        words = _words(line)
        is_quoted = matched.issuperset(range(start, start + len(words)))
        if not (is_quoted or words in known or digest(*words) in usual):
            new.append(line.strip())
        start += len(words)
    return new


def _from_our_words_on(history: str, turns: Sequence[SavedTurn]) -> list[str]:
    """Its lines, less the headers and banners that programs put above a message of ours."""
    openings = {_words(turn.text)[:RUN] for turn in turns if turn.role != "user"}
    lines = history.splitlines()
    for at, line in enumerate(lines):
        if not openings.isdisjoint(_runs(_words(line), RUN)):
            return lines[at:]
    return lines


def _words(text: str) -> Words:
    return tuple(_WORD.findall(plain(_ADDED_LINK.sub(" ", text))))


def _runs(words: Words, length: int) -> Iterator[Words]:
    return (words[at : at + length] for at in range(len(words) - length + 1))
