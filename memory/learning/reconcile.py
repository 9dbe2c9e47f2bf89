"""How a new fact meets the old ones. Pure functions."""

from collections.abc import Sequence
from dataclasses import dataclass

from regulars.memory.language.lexicon import ATTRIBUTES
from regulars.memory.language.words import plain, terms
from regulars.memory.learning.findings import Claim
from regulars.memory.records import Fact, Version

SOURCES_KEPT = 20


@dataclass(frozen=True)
class Outcome:
    """`put[0]` is the fact that now carries the claim."""

    put: tuple[Fact, ...]
    delete: tuple[Fact, ...] = ()


def reconcile(claim: Claim, known: Sequence[Fact]) -> Outcome:
    """Narrowing needs no step of its own: a fact with a scope is no rival of one without."""
    new = claim.fact
    rivals = sorted((old for old in known if _is_rival(claim, old)), key=lambda old: old.at)
    if not rivals:
        return Outcome((new,))
    same = next((old for old in rivals if _agree(new, old)), None)
    others = [old for old in rivals if old is not same]
    if same and not others:
        return Outcome((_repeated(same, new),))
    if newer := [old for old in rivals if old.at > new.at and old.attribute != "note"]:
        return Outcome((_with_older(newer[-1], new),))
    if claim.update == "conflict" and not same:
        return Outcome(tuple(f.model_copy(update={"disputed": True}) for f in (new, *others)))
    kept = _repeated(same, new) if same else new.model_copy(update={"id": others[-1].id})
    for old in others:
        kept = _replacing(kept, old, new, was_true=claim.update != "correction")
    return Outcome((kept,), tuple(old for old in others if old.id != kept.id))


def _is_rival(claim: Claim, old: Fact) -> bool:
    new = claim.fact
    named = old.id == claim.replaces and old.scope == new.scope and new.certainty == "stated"
    if named and (old.subject == new.subject or claim.update == "correction"):
        return True
    if (old.subject, old.scope) != (new.subject, new.scope):
        return False
    same_value = _same_value(old.value, new.value)
    if old.certainty != new.certainty:  # a plan that came true gives way; a plan replaces nothing
        return old.certainty == "tentative" and old.attribute == new.attribute and same_value
    if old.attribute == "note" and _same_value(old.quote, new.quote):
        return True
    if _family(old.attribute) != _family(new.attribute):
        return False
    single = old.attribute == new.attribute and not (claim.many or old.negated or new.negated)
    return same_value or single


def _family(attribute: str) -> str:
    """Wool is one preference, whether it is filed under material or under nothing."""
    known = ATTRIBUTES.get(attribute)
    return "preference" if known and known.liked else attribute


def _same_value(one: str, other: str) -> bool:
    if plain(one) == plain(other):
        return True
    return min(len(one), len(other)) > 2 and bool(terms(one)) and terms(one) == terms(other)


def _agree(new: Fact, old: Fact) -> bool:
    same_kind = all(getattr(new, f) == getattr(old, f) for f in ("subject", "negated", "certainty"))
    if old.attribute == "note" != new.attribute:
        return False
    return same_kind and _same_value(new.value, old.value)


def _repeated(old: Fact, new: Fact) -> Fact:
    return old.model_copy(
        update={
            "sources": tuple(dict.fromkeys((*old.sources, *new.sources)))[-SOURCES_KEPT:],
            "importance": max(old.importance, new.importance),
            "pinned": old.pinned or new.pinned,
            "used_at": max(old.used_at or old.at, new.at),
            "expires_at": new.expires_at,
            "disputed": False,
        }
    )


def _replacing(kept: Fact, old: Fact, new: Fact, *, was_true: bool) -> Fact:
    """Supersede `old`, or overwrite it if it was never true. A mere rewording leaves no trace."""
    reworded = old.attribute == "note" and _same_value(old.quote, new.quote)
    ended = () if reworded or old.certainty == "tentative" else (_version(old, new),)
    history = (*kept.history, *old.history, *(ended if was_true else ()))
    retracted = (*kept.retracted, *old.retracted, *(() if was_true else ended))
    return kept.model_copy(update={"history": _in_order(history), "retracted": retracted})


def _with_older(live: Fact, late: Fact) -> Fact:
    """A statement that is reflected on after a newer one goes straight into history."""
    if _agree(late, live):
        return _repeated(live, late)
    earlier = (*live.history, *live.retracted)
    if any(_same_value(late.value, v.value) and v.valid_from == late.at for v in earlier):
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
