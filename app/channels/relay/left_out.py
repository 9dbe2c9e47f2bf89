"""Pure functions that find new text in the parts of an email that the agent does not read.

The subject, signature and quoted history are cut off by their form, but a customer can type in any
of them, such as a condition on their yes. A line or a file is harmless only if it is known: the
conversation holds it, it came with the request, or the customer has been told that it is no part of
the change.

A line's key is a digest of its words. See `by_key`.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from regulars.agent.consent import AskedChange, read_answer
from regulars.app.channels.channel import Arrival
from regulars.memory.records import SavedTurn
from regulars.storage.ids import digest
from regulars.text.locales import Language
from regulars.text.words import HAN, normalize_text
from regulars.text.yes_no import bare_answer

RUN = 3
"""How many words in a row must match for text to count as a quote, however it is wrapped."""
LINES_REMEMBERED = 200
LONGEST_QUOTE = 4000

_EMOJI = "\u2600-\u27bf\U0001f000-\U0001faff"
_WORD = re.compile(rf"[{HAN}{_EMOJI}]|[^\W_{HAN}]{{1,100}}")
"""One Chinese character, one emoji, or a run of other letters and digits."""
_KANA = re.compile("([\u3041-\u30ff])")
_ADDED_LINK = re.compile(r"<(?:https?|mailto|tel):[^\s<>]{0,2000}>|\[cid:[^\s\]]{1,200}\]")
"""What mail programs add to plain text, such as `<https://a.example>` or `[cid:logo]`."""
_TIME_OR_LINK = re.compile(r"\d\d?:\d\d|(?<!<)https?://[!-~]++")
_ANY_CHANGE = AskedChange("", "cancel", ())
"""A placeholder proposal, since `read_answer` needs one to read a yes against."""

Words = tuple[str, ...]


@dataclass(frozen=True)
class Habits:
    """The keys of what a sender's earlier messages contained, newest first."""

    usual: Sequence[str] = ()
    """Subjects, cut lines and files that may accompany a yes without casting doubt on it."""
    seen: Sequence[str] = ()
    """The lines of their messages' text, below the first."""

    def after(
        self, arrival: Arrival, quoted: Sequence[str], language: Language, *, is_an_answer: bool
    ) -> "Habits":
        """Return the habits as updated by this arrival.

        A request replaces what is usual. An answer only adds its subject and the keys of what was
        `quoted` back to the sender.
        """
        usual = [_subject_key(arrival.subject), *quoted]  # our reply has their subject
        if is_an_answer or is_a_yes(arrival.text.partition("\n")[0], language):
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


def is_a_yes(line: str, language: Language | None = None) -> bool:
    """Whether the line agrees, in the conversation's language or in one with word lists."""
    return bool(bare_answer(line, language)) or read_answer(line, [_ANY_CHANGE]).verdict == "yes"


def lines_below_a_yes(text: str, language: Language) -> dict[str, str]:
    """Return the lines below the first, by key, if the first line is a yes."""
    first, *others = text.split("\n")
    return by_key(others) if others and is_a_yes(first, language) else {}


def without_repeats(arrival: Arrival, habits: Habits, language: Language) -> Arrival:
    """Return an answer without its usual files, and without known lines below its yes.

    Those lines move to `left_out`.
    """
    if arrival.text and arrival.files and set(arrival.files) <= set(habits.usual):
        arrival = replace(arrival, files={}, photos=(), has_unread_files=False)
    lines = lines_below_a_yes(arrival.text, language)
    if lines and set(lines) <= {*habits.usual, *habits.seen}:
        left_out = "\n".join([*lines.values(), arrival.left_out])
        arrival = replace(arrival, text=arrival.text.partition("\n")[0], left_out=left_out)
    return arrival


def new_parts(arrival: Arrival, turns: Sequence[SavedTurn], habits: Habits) -> dict[str, str]:
    """Return the subject, cut lines and file names that are not already known, by key."""
    new = by_key(arrival.left_out.splitlines())
    for key in by_key(arrival.text.splitlines()):
        new.pop(key, None)
    if _lines_not_in(turns, [arrival.subject]):
        new[_subject_key(arrival.subject)] = arrival.subject
    new |= by_key(_lines_not_in(turns, arrival.history.splitlines()))
    quoted = arrival.quoted.splitlines()
    typed = _lines_not_in(turns, quoted)
    if len(typed) < len([*filter(words_in, quoted)]):  # or else it quotes some other mail
        new |= by_key(typed)
    new |= {key: f"[{name}]" for key, name in arrival.files.items()}
    usual = set(habits.usual)
    return {key: line for key, line in new.items() if key not in usual}


def typed_in_the_quote(arrival: Arrival, turns: Sequence[SavedTurn], habits: Habits) -> list[str]:
    """Return the lines that the customer may have typed in or below their quote of our message.

    There are none unless it has most of a message of ours, since we cannot tell some other mail's
    words from theirs. Nor are there once something was forgotten, which a quote would bring back.
    """
    lines = [*arrival.quoted.splitlines(), *arrival.history.splitlines()]
    quoted_runs = set(_runs(_unbroken_words("\n".join(lines))))
    ours = (set(_runs(_unbroken_words(turn.text))) for turn in turns if turn.role == "assistant")
    quotes_us = any(len(runs & quoted_runs) > len(runs) / 2 for runs in ours)
    if not quotes_us or any(turn.redacted for turn in turns):
        return []
    usual = set(habits.usual)
    return [line for key, line in by_key(_lines_not_in(turns, lines)).items() if key not in usual]


def quotable(parts: Mapping[str, str]) -> dict[str, str]:
    """Return the leading parts that fit in one notice."""
    kept, room = {}, LONGEST_QUOTE
    for key, line in parts.items():
        if room > 0:
            kept[key] = line[:LONGEST_QUOTE]
            room -= len(line)
    return kept


def by_key(lines: Sequence[str]) -> dict[str, str]:
    """Map each line that has words to a digest of them: `{key: line}`.

    The key ignores times of day and links, which differ in each quote's header and list's footer.
    """
    return {
        digest(*words_in(_TIME_OR_LINK.sub("0", line))): line.strip()
        for line in lines
        if words_in(line)
    }


def words_in(text: str) -> Words:
    """Split text into normalized words, ignoring links that a mail program has added."""
    return tuple(_WORD.findall(normalize_text(_ADDED_LINK.sub(" ", text))))


def _subject_key(subject: str) -> str:
    """Return a key that ignores word order and repeats, as servers re-add tags like [External]."""
    return digest("subject", *sorted({"re", *words_in(subject)}))


def _lines_not_in(turns: Sequence[SavedTurn], lines: Sequence[str]) -> list[str]:
    """Return the lines that are not quotes of these turns."""
    known_runs = {run for turn in turns for run in _runs(_unbroken_words(turn.text))}
    whole_lines = {_unbroken_words(line) for turn in turns for line in turn.text.splitlines()}
    words_by_line = [_unbroken_words(line) for line in lines]
    matched = set[int]()
    for index, run in enumerate(_runs(tuple(word for words in words_by_line for word in words))):
        if run in known_runs:
            matched.update(range(index, index + RUN))
    new, start = [], 0
    for line, words in zip(lines, words_by_line, strict=True):
        if not (matched.issuperset(range(start, start + len(words))) or words in whole_lines):
            new.append(line)
        start += len(words)
    return new


def _unbroken_words(text: str) -> Words:
    """Split text into the pieces that wrapping keeps whole. It may break between any two kana."""
    return tuple(piece for word in words_in(text) for piece in _KANA.split(word) if piece)


def _runs(words: Words) -> Iterator[Words]:
    """Yield every sequence of `RUN` consecutive words."""
    return (words[start : start + RUN] for start in range(len(words) - RUN + 1))
