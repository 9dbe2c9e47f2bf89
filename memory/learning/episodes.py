"""Keeping episodes up to date as an issue continues, in later conversations or with staff."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise

from regulars.memory.forgetting.redaction import full_text
from regulars.memory.learning.findings import Findings
from regulars.memory.records import Episode, SavedTurn, episode_key
from regulars.memory.store.snapshot import Edit
from regulars.memory.wordlists.lexicon import has
from regulars.memory.wordlists.statements import may_be_worth_remembering
from regulars.text.masking import masked
from regulars.text.tokens import shorten
from regulars.text.words import references, terms

UPDATES_KEPT = 6
UPDATE_TOKENS = 300
OUTCOME_TOKENS = 60


@dataclass(frozen=True)
class News:
    """Something that the shop has said or done about a thread's issue."""

    thread_id: str
    text: str
    about: str
    """A description of the issue, used if it has no episode yet."""
    numbers: Sequence[str] = ()
    """Ticket or order numbers. Any open episode that mentions one gets the news too."""
    settles: bool = False
    """Whether it closes the episodes matched by number, except for those that report a problem."""
    settles_thread: bool = False
    """Whether it closes the thread's own episode. With `settles`, reported problems close too."""
    reopens: bool = False
    """Whether it opens the thread's own episode again."""


def add_news(edit: Edit, news: News, now: datetime) -> None:
    """Add `news` to each episode that it concerns, or to a new one if there is none."""
    numbers = {_bare_number(number) for number in news.numbers}
    update = f"{now:%Y-%m-%d} {shorten(masked(news.text, only_numbers=True), UPDATE_TOKENS)}"
    episodes = edit.snapshot.episodes
    of_thread = [
        candidate
        for candidate in episodes
        if news.thread_id in (candidate.thread_id, *candidate.earlier_threads)
    ]
    by_number = [
        candidate for candidate in episodes if candidate.open and numbers & _numbers_in(candidate)
    ]
    if not of_thread and not by_number:
        of_thread = [_placeholder_episode(news, now)]
    for episode in {episode.id: episode for episode in (*of_thread, *by_number)}.values():
        updates = (*(earlier for earlier in episode.updates if earlier != update), update)
        changes = {"updates": updates[-UPDATES_KEPT:], "used_at": now}
        may_close = news.settles_thread or not has("problem", episode.event)
        settled_by_number = news.settles and episode in by_number and may_close
        settled_by_thread = news.settles_thread and episode in of_thread
        if settled_by_number or settled_by_thread:
            changes |= {"open": False, "unanswered": False, "settled_at": now}
        elif news.reopens and episode in of_thread:
            changes |= {"open": True, "outcome": "", "settled_at": None}
        edit.put(episode.model_copy(update=changes))


def apply_episode(edit: Edit, findings: Findings) -> None:
    """Close the issues that `findings` resolve, and store the conversation's episode.

    It replaces the thread's previous episode, and absorbs that of any issue which it continues.
    """
    snapshot, episode = edit.snapshot, findings.episode
    earlier = _continued_issue(episode, findings, snapshot.episodes) if episode else None
    for key, turn in findings.closes.items():
        issue = snapshot.records.get(key)
        if isinstance(issue, Episode) and issue is not earlier:
            outcome = shorten(turn.text, OUTCOME_TOKENS)
            sources = (*issue.sources, *turn.sources)
            settled = {"open": False, "outcome": outcome, "settled_at": turn.at, "sources": sources}
            edit.put(issue.model_copy(update=settled))
    if episode is None:
        return

    if earlier:
        edit.delete(earlier)
        episode = _joined(earlier, episode, told_whole=bool(findings.continues))
    if isinstance(previous := snapshot.records.get(episode.id), Episode):
        episode = _with_status_of(previous, episode)
    edit.put(_with_final_status(episode, snapshot.transcript(episode.thread_id)))


def _placeholder_episode(news: News, now: datetime) -> Episode:
    """Return an episode to hold the news until reflection writes the real one."""
    key, about = episode_key(news.thread_id), news.about
    return Episode(id=key, thread_id=news.thread_id, text=about, event=about, at=now)


def _continued_issue(
    episode: Episode, findings: Findings, episodes: Sequence[Episode]
) -> Episode | None:
    """Return the open episode of another thread that `episode` continues, if any.

    It is the one that the model named, or else the newest that is clearly about the same issue.
    """
    others = [other for other in episodes if other.open and other.id != episode.id]
    named = [other for other in others if other.id == findings.continues]
    alike = [other for other in others if episode.open and _is_same_issue(other, episode)]
    return next(iter(named or alike[::-1]), None)


def _is_same_issue(one: Episode, other: Episode) -> bool:
    """Whether two episodes share an order or ticket number or, lacking one, most words."""
    numbers, other_numbers = _numbers_in(one), _numbers_in(other)
    if numbers and other_numbers:
        return not numbers.isdisjoint(other_numbers)
    words, other_words = set(terms(one.event)), set(terms(other.event))
    return len(words & other_words) >= max(0.6 * min(len(words), len(other_words)), 2)


def _joined(earlier: Episode, later: Episode, *, told_whole: bool) -> Episode:
    """Merge two episodes of one issue. `told_whole` means that `later` already covers both."""
    event = later.event if told_whole else f"{earlier.event} … {later.event}"
    return later.model_copy(
        update={
            "event": shorten(event, UPDATE_TOKENS),
            "text": shorten(event, UPDATE_TOKENS),
            "cause": later.cause or earlier.cause,
            "sources": tuple(dict.fromkeys((*earlier.sources, *later.sources))),
            "updates": earlier.updates,
            "earlier_threads": (*earlier.earlier_threads, earlier.thread_id),
        }
    )


def _with_status_of(previous: Episode, episode: Episode) -> Episode:
    """Copy to `episode` what its `previous` version learnt from outside the thread."""
    threads = (*previous.earlier_threads, *episode.earlier_threads)
    return episode.model_copy(
        update={
            "updates": tuple(dict.fromkeys((*episode.updates, *previous.updates)))[-UPDATES_KEPT:],
            "settled_at": previous.settled_at,
            "earlier_threads": tuple(dict.fromkeys(threads)),
        }
    )


def _with_final_status(episode: Episode, transcript: Sequence[SavedTurn]) -> Episode:
    """Return the episode with its status brought up to date.

    It is closed if it was resolved after the customer last said anything of substance. Otherwise it
    stays as reflection left it, and is `unanswered` if it is closed but the last question got no
    answer.
    """
    message_times = [
        turn.at
        for turn in transcript
        if turn.role == "user" and may_be_worth_remembering(turn.text)
    ]
    if episode.settled_at and all(at <= episode.settled_at for at in message_times):
        return episode.model_copy(update={"open": False, "unanswered": False})
    unanswered_flags = [
        reply.trace.get("unanswered", False)
        for message, reply in pairwise(transcript)
        if message.role == "user" and not has("small_talk", message.text)
    ]
    unanswered = not episode.open and (episode.unanswered or any(unanswered_flags[-1:]))
    return episode.model_copy(update={"settled_at": None, "unanswered": unanswered})


def _numbers_in(episode: Episode) -> set[str]:
    """Return the order and ticket numbers in an episode, normalised."""
    return {_bare_number(number) for number in references(full_text(episode))}


def _bare_number(number: str) -> str:
    return number.lstrip("#").casefold()
