"""Reconciling a newly stated fact with the known ones. Pure functions.

A known fact is a rival of the new one if it says the same, or if the two cannot both hold.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from regulars.memory.learning.findings import Candidate
from regulars.memory.records import Fact, Version
from regulars.memory.wordlists.lexicon import family_of
from regulars.text.words import normalize_text, terms

SOURCES_KEPT = 20

_IN_A_VERSION = {"subject", "attribute", "value", "text", "quote", "negated", "sources", "pinned"}
_RESTATED_FIELDS = ("text", "scope", "valid_from", "valid_until", "succeeds")


@dataclass(frozen=True)
class Reconciliation:
    """The facts to write, to delete and to end. `put[0]` is what the candidate became."""

    put: tuple[Fact, ...]
    delete: tuple[Fact, ...] = ()
    end: tuple[Fact, ...] = ()


def reconcile(candidate: Candidate, known: Sequence[Fact]) -> Reconciliation:
    """Work out whether a candidate adds to the known facts, repeats one, or replaces some.

    Exceptions need no special case, since a fact with a scope is no rival of one without.
    """
    new = candidate.fact
    rivals = sorted((old for old in known if _is_rival(candidate, old)), key=lambda old: old.at)
    if new.is_planned:  # what holds now stays until the plan's first day
        superseded = [old for old in rivals if old.is_in_force and not _agree(new, old)]
        rivals = [old for old in rivals if old not in superseded]
        succeeds = [*new.succeeds, *(old.id for old in superseded)]
        succeeds += [key for old in rivals for key in old.succeeds]
        new = new.model_copy(update={"succeeds": tuple(dict.fromkeys(succeeds))})
        return _resolve_rivals(replace(candidate, fact=new), rivals)

    # A statement about one person can end a fact about another, as a birth ends a pregnancy.
    is_a_change = candidate.update in ("new", "change")
    ended_by_it = [old for old in rivals if is_a_change and old.subject != new.subject]
    outcome = _resolve_rivals(candidate, [old for old in rivals if old not in ended_by_it])
    return replace(outcome, end=tuple(old for old in ended_by_it if old.at <= new.at))


def is_overruled(candidate: Candidate, known: Sequence[Fact]) -> bool:
    """Whether what the candidate says has since been ended, or corrected by hand."""
    new = candidate.fact
    later = (old for old in known if old.at > new.at and old.attribute != "note")
    return any(
        (old.ended or (old.changed_by and not _agree(new, old))) and _is_rival(candidate, old)
        for old in later
    )


def start_plan(plan: Fact, before: Sequence[Fact]) -> Reconciliation:
    """Return the changes on a plan's first day, when it replaces the facts `before` it."""
    kept = plan
    for old in before:
        kept = _with_history_of(kept, old, plan, was_true=True)
    return Reconciliation((kept,), tuple(before))


def _resolve_rivals(candidate: Candidate, rivals: Sequence[Fact]) -> Reconciliation:
    """Add the candidate, merge it into a rival that agrees, dispute its rivals, or replace them.

    A candidate that is older than a rival only joins that rival's history.
    """
    new = candidate.fact
    if not rivals:
        return Reconciliation((new,))

    agreeing = next((old for old in rivals if _agree(new, old)), None)
    differing = [old for old in rivals if old is not agreeing]
    if agreeing and not differing:
        return Reconciliation((_restated(agreeing, candidate),))

    newer = [old for old in rivals if old.at > new.at and old.attribute != "note"]
    if newer:
        return Reconciliation((_with_older(newer[-1], new),))

    if candidate.update == "conflict" and not agreeing:
        disputed = (fact.model_copy(update={"disputed": True}) for fact in (new, *differing))
        return Reconciliation(tuple(disputed))

    # The new value takes over a rival's id, so that the change is one write.
    taken = {"id": differing[-1].id}
    kept = _restated(agreeing, candidate) if agreeing else new.model_copy(update=taken)
    for old in differing:
        kept = _with_history_of(
            kept, old, new, was_true=candidate.update != "correction" and old.is_in_force
        )
    return Reconciliation((kept,), tuple(old for old in differing if old.id != kept.id))


def _is_rival(candidate: Candidate, old: Fact) -> bool:
    """Whether `old` says the same as the candidate, or cannot hold together with it."""
    new = candidate.fact
    if old.ended or new.ended:  # an ended fact absorbs only an older statement of itself
        return old.ended and old.at > new.at and _is_about_same_value(new, old)

    # A possibility replaces only another, and an exception leaves the standing fact.
    is_named = old.id == candidate.replaces and (
        new.certainty == "stated" or old.certainty != "stated"
    )
    is_temporary_change = (
        bool(new.valid_until and not old.valid_until) and candidate.update == "change"
    )
    is_temporary_change = is_temporary_change and old.attribute == new.attribute
    if is_named and (old.scope or not new.scope) and not is_temporary_change:
        return True
    if (old.scope, old.subject) != (new.scope, new.subject):
        return False

    same_attribute = old.attribute == new.attribute
    if old.certainty != new.certainty:  # a possibility that came true gives way
        return old.certainty == "tentative" and same_attribute and _is_about_same_value(new, old)
    if _is_a_note_of(old, new) or _is_about_same_value(new, old):
        return True
    if (old.is_planned and not new.is_planned) or (new.valid_until and not old.valid_until):
        return False  # a planned or temporary fact can coexist with a lasting one
    return same_attribute and not (candidate.many or old.negated or new.negated)


def _is_about_same_value(new: Fact, old: Fact) -> bool:
    """Whether two facts are about the same subject and value, even if one denies the other.

    The denial of an allergy may be in another language, so common names are compared too.
    """
    if new.subject != old.subject or family_of(old.attribute) != family_of(new.attribute):
        return False
    if new.negated and old.is_allergy and new.common and old.common:
        return same_value(old.common.name, new.common.name) or same_value(old.value, new.value)
    return same_value(old.value, new.value)


def _is_a_note_of(old: Fact, new: Fact) -> bool:
    """Whether `old` is just a note of the unparsed text that `new` was extracted from."""
    return old.attribute == "note" and same_value(old.quote, new.quote)


def same_value(one: str, other: str) -> bool:
    """Whether two values are equal once normalised or, unless very short, have the same terms."""
    if normalize_text(one) == normalize_text(other):
        return True
    long_enough = min(len(one), len(other)) > 2
    return long_enough and bool(terms(one)) and terms(one) == terms(other)


def _agree(new: Fact, old: Fact) -> bool:
    """Whether `new` only repeats `old`."""
    if new.changed_by and family_of(new.attribute) != family_of(old.attribute):
        return False  # an allergy has been corrected to a dislike, or the like
    if old.attribute == "note" and new.attribute != "note":
        return False  # the note is replaced by the fact extracted from it
    if old.is_planned and not new.is_planned:
        return False  # it has come true early
    meant_alike = (new.negated, new.certainty) == (old.negated, old.certainty)
    return new.subject == old.subject and meant_alike and same_value(new.value, old.value)


def _restated(old: Fact, candidate: Candidate) -> Fact:
    """Return `old` updated by a candidate that repeats it.

    A candidate that names `old`, or brings new dates, also replaces its wording and dates.
    """
    new = candidate.fact
    kept = _repeated(old, new)
    if new.at < old.at or old.ended:
        return kept.model_copy(update={"expires_at": old.expires_at, "pinned": old.pinned})
    has_new_days = new.is_planned or new.valid_until not in (None, old.valid_until)
    if candidate.replaces != old.id and not has_new_days:
        return kept
    changes = {name: getattr(new, name) for name in _RESTATED_FIELDS}
    if old.is_in_force and new.is_planned:  # it holds already
        changes |= {"valid_from": old.valid_from, "succeeds": ()}
    if old.valid_until not in (None, new.valid_until) or old.is_planned:  # the old days are wrong
        changes |= {"quote": new.quote, "retracted": (*old.retracted, as_version(old, new.at))}
    return kept.model_copy(update=changes)


def _repeated(old: Fact, new: Fact) -> Fact:
    """Return `old` confirmed by `new`: with its sources added, renewed, and no longer disputed."""
    sources = tuple(dict.fromkeys((*old.sources, *new.sources)))
    return old.model_copy(
        update={
            "sources": sources[-SOURCES_KEPT:],
            "importance": max(old.importance, new.importance),
            "pinned": old.pinned or new.pinned,
            "used_at": max(old.used_at or old.at, new.at),
            "expires_at": new.expires_at,
            "common": new.common or old.common,
            "disputed": False,
        }
    )


def _with_history_of(kept: Fact, old: Fact, new: Fact, *, was_true: bool) -> Fact:
    """Return `kept` with the history of `old`, which `new` replaces.

    The old value joins the history if it `was_true`, and is otherwise retracted.
    """
    history = [*kept.history, *old.history]
    retracted = [*kept.retracted, *old.retracted]
    is_a_guess = old.certainty == "tentative"
    came_true = is_a_guess and old.negated == new.negated and same_value(old.value, new.value)
    if not (came_true or _is_a_note_of(old, new)):
        past = history if was_true and not is_a_guess else retracted
        past.append(as_version(old, new.at))
    return kept.model_copy(update={"history": _in_order(history), "retracted": tuple(retracted)})


def _with_older(live: Fact, late: Fact) -> Fact:
    """Return `live` with `late`, an older statement that was read after it, in its history."""
    if _agree(late, live) and not live.ended:
        return _repeated(live, late)
    for version in (*live.history, *live.retracted):
        if version.valid_from == late.at and same_value(late.value, version.value):
            return live
    history = _in_order((*live.history, as_version(late, live.at)))
    return live.model_copy(update={"history": history})


def as_version(old: Fact, until: datetime) -> Version:
    """Return the fact's current value as a `Version` that lasted `until` that time."""
    fields = old.model_dump(include=_IN_A_VERSION)
    days = old.valid_from, old.valid_until
    return Version(**fields, common=old.common, days=days, valid_from=old.at, valid_until=until)


def _in_order(versions: Sequence[Version]) -> tuple[Version, ...]:
    return tuple(sorted(versions, key=lambda version: version.valid_from))
