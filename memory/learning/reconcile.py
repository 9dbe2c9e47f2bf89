"""How a new fact meets the old ones. Pure functions."""

from collections.abc import Sequence
from dataclasses import dataclass

from regulars.memory.language.lexicon import family_of
from regulars.memory.language.words import plain, terms
from regulars.memory.learning.findings import Claim
from regulars.memory.records import Fact, Version

SOURCES_KEPT = 20


@dataclass(frozen=True)
class Outcome:
    """The facts to write and to delete. `put[0]` is the one that now carries the claim."""

    put: tuple[Fact, ...]
    delete: tuple[Fact, ...] = ()


def reconcile(claim: Claim, known: Sequence[Fact]) -> Outcome:
    """What a claim does to the known facts: it joins them, repeats one, or replaces some.

    An exception needs no step of its own, since a fact with a scope is no rival of one without.
    """
    new = claim.fact
    rivals = sorted((old for old in known if _is_rival(claim, old)), key=lambda old: old.at)
    if not rivals:
        return Outcome((new,))

    agreeing = next((old for old in rivals if _agree(new, old)), None)
    differing = [old for old in rivals if old is not agreeing]
    if agreeing and not differing:
        return Outcome((_repeated(agreeing, new),))

    said_since = [old for old in rivals if old.at > new.at and old.attribute != "note"]
    if said_since:
        return Outcome((_with_older(said_since[-1], new),))

    if claim.update == "conflict" and not agreeing:
        disputed = (fact.model_copy(update={"disputed": True}) for fact in (new, *differing))
        return Outcome(tuple(disputed))

    # The new value takes over a rival's id, so that the change is one write.
    kept = _repeated(agreeing, new) if agreeing else new.model_copy(update={"id": differing[-1].id})
    for old in differing:
        kept = _replacing(kept, old, new, was_true=claim.update != "correction")
    return Outcome((kept,), tuple(old for old in differing if old.id != kept.id))


def _is_rival(claim: Claim, old: Fact) -> bool:
    """Whether `old` says the same as the claim, or cannot hold beside it."""
    new = claim.fact
    if old.scope != new.scope:
        return False

    is_named = old.id == claim.replaces and new.certainty == "stated"
    if old.subject != new.subject:  # only a correction can move a fact to its real owner
        return is_named and claim.update == "correction"
    if is_named:
        return True

    same_value = _same_value(old.value, new.value)
    same_attribute = old.attribute == new.attribute
    if old.certainty != new.certainty:  # a plan that came true gives way; a plan replaces nothing
        return old.certainty == "tentative" and same_attribute and same_value
    if _is_a_note_of(old, new):
        return True
    if family_of(old.attribute) != family_of(new.attribute):
        return False
    has_one_value = same_attribute and not (claim.many or old.negated or new.negated)
    return same_value or has_one_value


def _is_a_note_of(old: Fact, new: Fact) -> bool:
    """Whether `old` only keeps, unread, the words that `new` was drawn from."""
    return old.attribute == "note" and _same_value(old.quote, new.quote)


def _same_value(one: str, other: str) -> bool:
    if plain(one) == plain(other):
        return True
    long_enough = min(len(one), len(other)) > 2
    return long_enough and bool(terms(one)) and terms(one) == terms(other)


def _agree(new: Fact, old: Fact) -> bool:
    if new.changed_by and family_of(new.attribute) != family_of(old.attribute):
        return False  # an allergy has been corrected to a dislike, or the like
    if old.attribute == "note" and new.attribute != "note":
        return False  # the note gives way to the fact that has been read in it
    meant_alike = (new.negated, new.certainty) == (old.negated, old.certainty)
    return new.subject == old.subject and meant_alike and _same_value(new.value, old.value)


def _repeated(old: Fact, new: Fact) -> Fact:
    """`old`, confirmed by having been said again."""
    sources = tuple(dict.fromkeys((*old.sources, *new.sources)))
    return old.model_copy(
        update={
            "sources": sources[-SOURCES_KEPT:],
            "importance": max(old.importance, new.importance),
            "pinned": old.pinned or new.pinned,
            "used_at": max(old.used_at or old.at, new.at),
            "expires_at": new.expires_at,
            "disputed": False,
        }
    )


def _replacing(kept: Fact, old: Fact, new: Fact, *, was_true: bool) -> Fact:
    """`kept` with the past of `old`, whose value joins the history, or is retracted if untrue."""
    history = [*kept.history, *old.history]
    retracted = [*kept.retracted, *old.retracted]
    leaves_no_trace = _is_a_note_of(old, new) or old.certainty == "tentative"
    if not leaves_no_trace:
        past = history if was_true else retracted
        past.append(_version(old, new))
    return kept.model_copy(update={"history": _in_order(history), "retracted": tuple(retracted)})


def _with_older(live: Fact, late: Fact) -> Fact:
    """`live`, with an earlier statement that was reflected on late added to its history."""
    if _agree(late, live):
        return _repeated(live, late)
    for version in (*live.history, *live.retracted):
        if version.valid_from == late.at and _same_value(late.value, version.value):
            return live
    return live.model_copy(update={"history": _in_order((*live.history, _version(late, live)))})


def _version(old: Fact, successor: Fact) -> Version:
    return Version(
        **old.model_dump(include={"value", "text", "quote", "negated", "sources"}),
        valid_from=old.at,
        valid_until=successor.at,
    )


def _in_order(versions: Sequence[Version]) -> tuple[Version, ...]:
    return tuple(sorted(versions, key=lambda version: version.valid_from))
