"""Keeping episodes true as a matter goes on: in later conversations, and in the shop's hands."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise

from regulars.memory.forgetting.redaction import words_of
from regulars.memory.learning.findings import Findings
from regulars.memory.records import Episode, SavedTurn, episode_key
from regulars.memory.store.snapshot import Edit
from regulars.memory.wordlists.lexicon import has
from regulars.memory.wordlists.statements import tells_something
from regulars.text.masking import masked
from regulars.text.tokens import shorten
from regulars.text.words import references, terms

UPDATES_KEPT = 6
UPDATE_TOKENS = 300
OUTCOME_TOKENS = 60


@dataclass(frozen=True)
class News:
    """Something that the shop has said or done about the matter of a thread.

    `about` names the matter, for when no episode tells of it yet. `numbers` are the ticket's or the
    order's, by which it also reaches other threads' episodes. News that `settles` closes those;
    it closes a complaint, or the thread's own episode, only if it `settles_thread`.
    """

    thread_id: str
    text: str
    about: str
    numbers: Sequence[str] = ()
    settles: bool = False
    settles_thread: bool = False


def add_news(edit: Edit, news: News, now: datetime) -> None:
    """Add `news` to each episode that it bears on."""
    numbers = {_bare_number(number) for number in news.numbers}
    update = f"{now:%Y-%m-%d} {shorten(masked(news.text, only_numbers=True), UPDATE_TOKENS)}"
    episodes = edit.snapshot.episodes
    own = [e for e in episodes if news.thread_id in (e.thread_id, *e.earlier_threads)]
    named = [e for e in episodes if e.open and numbers & _numbers_in(e)]
    if not own and not named:
        own = [_awaiting_its_story(news, now)]
    for episode in {episode.id: episode for episode in (*own, *named)}.values():
        updates = (*(earlier for earlier in episode.updates if earlier != update), update)
        changes = {"updates": updates[-UPDATES_KEPT:], "used_at": now}
        mends_it = news.settles_thread or not has("problem", episode.event)
        settled_by_number = news.settles and episode in named and mends_it
        settled_by_thread = news.settles_thread and episode in own
        if settled_by_number or settled_by_thread:
            changes |= {"open": False, "unanswered": False, "settled_at": now}
        edit.put(episode.model_copy(update=changes))


def apply_episode(edit: Edit, findings: Findings) -> None:
    """Close the matters that are settled, and write the conversation's episode over the last."""
    snapshot, episode = edit.snapshot, findings.episode
    earlier = _carried_on(episode, findings, snapshot.episodes) if episode else None
    for key, said in findings.closes.items():
        matter = snapshot.records.get(key)
        if isinstance(matter, Episode) and matter is not earlier:
            outcome = shorten(said.text, OUTCOME_TOKENS)
            sources = (*matter.sources, *said.sources)
            settled = {"open": False, "outcome": outcome, "settled_at": said.at, "sources": sources}
            edit.put(matter.model_copy(update=settled))
    if episode is None:
        return

    if earlier:
        edit.delete(earlier)
        episode = _joined(earlier, episode, told_whole=bool(findings.continues))
    if isinstance(before := snapshot.records.get(episode.id), Episode):
        episode = _with_standing_of(before, episode)
    edit.put(_as_it_stands(episode, snapshot.transcript(episode.thread_id)))


def _awaiting_its_story(news: News, now: datetime) -> Episode:
    key, about = episode_key(news.thread_id), news.about
    return Episode(id=key, thread_id=news.thread_id, text=about, event=about, at=now)


def _carried_on(episode: Episode, findings: Findings, known: Sequence[Episode]) -> Episode | None:
    """The open matter of another thread that `episode` continues: as named, or as plain to see."""
    others = [other for other in known if other.open and other.id != episode.id]
    named = [other for other in others if other.id == findings.continues]
    alike = [other for other in others if episode.open and _is_the_same_matter(other, episode)]
    return next(iter(named or alike[::-1]), None)


def _is_the_same_matter(one: Episode, other: Episode) -> bool:
    ours, theirs = _numbers_in(one), _numbers_in(other)
    if ours and theirs:
        return not ours.isdisjoint(theirs)
    words, other_words = set(terms(one.event)), set(terms(other.event))
    return len(words & other_words) >= max(0.6 * min(len(words), len(other_words)), 2)


def _joined(earlier: Episode, later: Episode, *, told_whole: bool) -> Episode:
    """One episode for a matter that went on in a second thread."""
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


def _with_standing_of(before: Episode, episode: Episode) -> Episode:
    """The episode with what its thread's last one knew from outside the thread."""
    threads = (*before.earlier_threads, *episode.earlier_threads)
    return episode.model_copy(
        update={
            "updates": tuple(dict.fromkeys((*episode.updates, *before.updates)))[-UPDATES_KEPT:],
            "settled_at": before.settled_at,
            "earlier_threads": tuple(dict.fromkeys(threads)),
        }
    )


def _as_it_stands(episode: Episode, transcript: Sequence[SavedTurn]) -> Episode:
    """The episode, closed if it was settled after the customer's last word, and else as told."""
    told = [turn.at for turn in transcript if turn.role == "user" and tells_something(turn.text)]
    if episode.settled_at and all(at <= episode.settled_at for at in told):
        return episode.model_copy(update={"open": False, "unanswered": False})
    asked = [
        reply.trace.get("unanswered", False)
        for said, reply in pairwise(transcript)
        if said.role == "user" and not has("small_talk", said.text)
    ]
    unanswered = not episode.open and (episode.unanswered or any(asked[-1:]))
    return episode.model_copy(update={"settled_at": None, "unanswered": unanswered})


def _numbers_in(episode: Episode) -> set[str]:
    return {_bare_number(number) for number in references(words_of(episode))}


def _bare_number(number: str) -> str:
    return number.lstrip("#").casefold()
