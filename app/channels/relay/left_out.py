"""Finding what is new in the parts of a message that the agent does not read. Pure functions.

A channel cuts a mail's subject, signature and quoted history by their form, but a customer can type
in any of them. A line or a file is harmless only if it is known: the conversation holds it, it came
with the request, or the customer has been told that it is no part of the change.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from regulars.agent.consent import Asked, read_answer
from regulars.app.channels.channel import Arrival
from regulars.memory.records import SavedTurn
from regulars.storage.ids import digest
from regulars.text.words import HAN, normalize_text

RUN = 3
"""So many words in a row must match, so that a quote is known however it is wrapped."""
LINES_REMEMBERED = 200
LONGEST_QUOTE = 4000

_EMOJI = "\u2600-\u27bf\U0001f000-\U0001faff"
_WORD = re.compile(rf"[{HAN}{_EMOJI}]|[^\W_{HAN}]{{1,100}}")
_ADDED_LINK = re.compile(r"<(?:https?|mailto|tel):[^\s<>]{0,2000}>|\[cid:[^\s\]]{1,200}\]")
_TIME = re.compile(r"\d\d?:\d\d")
_ANY_CHANGE = Asked("", "cancel", ())

Words = tuple[str, ...]


@dataclass(frozen=True)
class Habits:
    """Digests of what a sender's messages have had, newest first.

    What is `usual` may come with a yes. Lines of their text are only `seen`.
    """

    usual: Sequence[str] = ()
    seen: Sequence[str] = ()

    def after(self, arrival: Arrival, quoted: Sequence[str], *, is_an_answer: bool) -> "Habits":
        """A request sets what is usual. An answer adds only what was `quoted` back to them."""
        usual = [_subject_key(arrival.subject), *quoted]  # our reply has their subject
        if is_an_answer or is_a_yes(arrival.text.partition("\n")[0]):
            usual += self.usual
        else:
            lines = [*arrival.left_out.splitlines(), *reversed(arrival.history.splitlines())]
            usual += [*arrival.files, *by_key(lines)]
        below_the_first = arrival.text.splitlines()[1:]
        seen = [*by_key(below_the_first[::-1]), *self.seen]
        return Habits(
            usual=list(dict.fromkeys(usual))[:LINES_REMEMBERED],
            seen=list(dict.fromkeys(seen))[:LINES_REMEMBERED],
        )


def is_a_yes(line: str) -> bool:
    return read_answer(line, [_ANY_CHANGE]).verdict == "yes"


def under_a_yes(text: str) -> dict[str, str]:
    """The other lines, by their keys, of a text whose first line is a yes."""
    first, *others = text.split("\n")
    return by_key(others) if others and is_a_yes(first) else {}


def without_repeats(arrival: Arrival, habits: Habits) -> Arrival:
    """An answer less its usual files. Lines under its yes that have come before are left out."""
    if arrival.text and arrival.files and set(arrival.files) <= set(habits.usual):
        arrival = replace(arrival, files={}, photos=(), has_unread_files=False)
    lines = under_a_yes(arrival.text)
    if lines and set(lines) <= {*habits.usual, *habits.seen}:
        left_out = "\n".join([*lines.values(), arrival.left_out])
        arrival = replace(arrival, text=arrival.text.partition("\n")[0], left_out=left_out)
    return arrival


def new_parts(arrival: Arrival, turns: Sequence[SavedTurn], habits: Habits) -> dict[str, str]:
    """The lines that were cut and the files' names, by their keys, as far as they are not known."""
    new = by_key(arrival.left_out.splitlines())
    for key in by_key(arrival.text.splitlines()):
        new.pop(key, None)
    if _not_in(turns, [arrival.subject]):
        new[_subject_key(arrival.subject)] = arrival.subject
    new |= by_key(_not_in(turns, arrival.history.splitlines()))
    quoted = arrival.quoted.splitlines()
    typed = _not_in(turns, quoted)
    if len(typed) < len([*filter(words_in, quoted)]):  # or else it quotes some other mail
        new |= by_key(typed)
    new |= {key: f"[{name}]" for key, name in arrival.files.items()}
    usual = set(habits.usual)
    return {key: line for key, line in new.items() if key not in usual}


def quotable(parts: Mapping[str, str]) -> dict[str, str]:
    """As many of them as one notice can quote."""
    kept, room = {}, LONGEST_QUOTE
    for key, line in parts.items():
        if room > 0:
            kept[key] = line[:LONGEST_QUOTE]
            room -= len(line)
    return kept


def by_key(lines: Sequence[str]) -> dict[str, str]:
    """The lines that have words. A key ignores the time of day, which a quote's header has."""
    return {digest(*words_in(_TIME.sub("0", one))): one.strip() for one in lines if words_in(one)}


def words_in(text: str) -> Words:
    return tuple(_WORD.findall(normalize_text(_ADDED_LINK.sub(" ", text))))


def _subject_key(subject: str) -> str:
    """It ignores order and repeats, since a server may add its tag again to every reply."""
    return digest("subject", *sorted({"re", *words_in(subject)}))


def _not_in(turns: Sequence[SavedTurn], lines: Sequence[str]) -> list[str]:
    """The lines that are no quote of the conversation."""
    runs = {run for turn in turns for run in _runs(words_in(turn.text))}
    whole = {words_in(line) for turn in turns for line in turn.text.splitlines()}
    each = [words_in(line) for line in lines]
    matched = set[int]()
    for at, run in enumerate(_runs(tuple(word for words in each for word in words))):
        if run in runs:
            matched.update(range(at, at + RUN))
    new, start = [], 0
    for line, words in zip(lines, each, strict=True):
        if not (matched.issuperset(range(start, start + len(words))) or words in whole):
            new.append(line)
        start += len(words)
    return new


def _runs(words: Words) -> Iterator[Words]:
    return (words[at : at + RUN] for at in range(len(words) - RUN + 1))
