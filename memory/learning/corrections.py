"""Correcting one fact by hand. Unlike forgetting, this leaves the conversations as they were."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import dropwhile

from regulars.memory.learning.by_rules import candidates_in, is_pinned
from regulars.memory.learning.findings import Candidate
from regulars.memory.learning.reconcile import same_value
from regulars.memory.records import SELF, EditedBy, Fact, SavedTurn, new_id
from regulars.memory.store.snapshot import Snapshot
from regulars.memory.wordlists.allergies import holds, is_bare_denial, mentions_in
from regulars.memory.wordlists.assertions import core
from regulars.memory.wordlists.lexicon import ATTRIBUTES, MARKERS, family_of, has, people_in
from regulars.memory.wordlists.statements import only_of, parse_statements
from regulars.storage.errors import InputError
from regulars.text.locales import Message
from regulars.text.sentences import strip_punctuation
from regulars.text.words import mentions, normalize_text, terms

LONGEST_BARE_VALUE = 3
"""The most terms that a correction can have and still be taken as just a value."""


class AllergyAtStakeError(InputError):
    """A correction was not made, since it would drop the allergies to these `allergens`."""

    def __init__(self, allergens: Sequence[str]) -> None:
        super().__init__(f"The correction would drop the allergy to {', '.join(allergens)}.")
        self.allergens = allergens


def row_text(fact: Fact, facts: Sequence[Fact]) -> str:
    """Return the fact's text without the other facts' values that were listed with its own.

    The fact about nuts in "allergic to nuts and shrimp" is shown as "allergic to nuts".
    """
    listed = [other.value for other in facts if other.text == fact.text]
    return only_of(fact.value, fact.text, listed)


def corrected(
    old: Fact, correction: SavedTurn, by: EditedBy, snapshot: Snapshot
) -> list[Candidate]:
    """Return the candidates that `correction` makes. The first is the one that replaces `old`.

    Raises `InputError` if storing the text could reverse or lose the fact's meaning.
    """
    if has("authority", correction.text):
        raise InputError(Message("memory.about_the_rules"))
    others = [fact for fact in snapshot.facts if fact.id != old.id]
    candidates = [
        _with_subject_of(old, candidate)
        for candidate in candidates_in(correction, others, snapshot, on_request=True)
    ]
    candidates = candidates or _denials_of(old, correction, snapshot)
    candidates.sort(key=lambda candidate: _distance(candidate.fact, old, others))
    if not candidates or _is_misread(candidates[0].fact, old):
        candidates = [Candidate(_reworded(old, correction), many=True)]
    kept = old.model_dump(include={"valid_from", "valid_until", "succeeds"})
    first = candidates[0].fact.model_copy(update=kept)
    candidates[0] = replace(candidates[0], fact=first, update="correction", replaces=old.id)
    return [replace(c, fact=c.fact.model_copy(update={"changed_by": by})) for c in candidates]


def still_holds(old: Fact, facts: Sequence[Fact]) -> bool:
    """Whether one of `facts` says the same as `old`, and is an allergy if that is."""
    return any(
        (fact.subject, fact.negated, fact.is_allergy) == (old.subject, old.negated, old.is_allergy)
        and same_value(fact.value, old.value)
        and not fact.ended
        for fact in facts
    )


def unclear(old: Fact) -> InputError:
    """Return the error for a correction that leaves it open whether `old` still holds."""
    return InputError(Message("memory.unclear", old=old.text))


def _denials_of(old: Fact, correction: SavedTurn, snapshot: Snapshot) -> list[Candidate]:
    """Return the candidate, if any, by which the rules are sure that `old` is denied.

    There is none if words follow that they cannot read: "but to figs" names another allergy.
    """
    if old.is_allergy and is_bare_denial(correction.text, old.value):
        return [Candidate(_negated(old, correction), many=True)]
    statements = parse_statements(correction.text, snapshot.facts, note=True)
    from_the_first_fact = dropwhile(lambda said: not said.attribute, statements)
    unread = [said.quote for said in from_the_first_fact if not said.attribute]
    unread += [mention.after for said in statements for mention in mentions_in(said.quote)]
    if any(map(_says_something, unread)):
        return []
    return [
        candidate
        for candidate in candidates_in(correction, snapshot.facts, snapshot, on_request=True)
        if candidate.fact.negated and same_value(candidate.fact.value, old.value)
    ]


def _negated(old: Fact, correction: SavedTurn) -> Fact:
    """Return the fact that denies `old`, in the correction's words."""
    return Fact(
        **old.model_dump(include={"kind", "subject", "attribute", "value", "scope"}),
        id=new_id("f"),
        negated=True,
        text=correction.text,
        quote=correction.text,
        at=correction.at,
    )


def _says_something(words: str) -> bool:
    """Whether the words are more than an aside, such as "my mistake" or "any more"."""
    for aside in ("correction", "small_talk", "harmless_now", "negation"):
        words = MARKERS[aside].sub(" ", words)
    return bool(terms(core(words)))


def _with_subject_of(old: Fact, candidate: Candidate) -> Candidate:
    """Give the candidate the old fact's scope, and its subject too unless it names somebody."""
    new = candidate.fact
    names_nobody = new.subject == SELF and not has("me", new.quote)
    inherited = {"subject": old.subject if names_nobody else new.subject, "scope": old.scope}
    return replace(candidate, fact=new.model_copy(update=inherited))


def _distance(new: Fact, old: Fact, others: Sequence[Fact]) -> tuple[bool, bool, bool]:
    """Return a sort key that is lowest for the candidate most likely meant to replace `old`."""
    repeats_another = any((f.attribute, f.value) == (new.attribute, new.value) for f in others)
    return new.value != old.value, repeats_another, not _same_family(new, old)


def _same_family(new: Fact, old: Fact) -> bool:
    return family_of(new.attribute) == family_of(old.attribute)


def _is_misread(new: Fact, old: Fact) -> bool:
    """Whether the rules took a bare size for a different kind of size than the old fact's."""
    both_sizes = new.attribute.endswith("size") and old.attribute.endswith("size")
    return both_sizes and not _same_family(new, old) and not has("garment", new.quote)


def _reworded(old: Fact, correction: SavedTurn) -> Fact:
    """Return the old fact with a new wording that the rules could not parse on its own."""
    value = _value_in(correction.text, old)
    if value is None:
        raise unclear(old)
    is_bare = (
        normalize_text(strip_punctuation(correction.text)) == normalize_text(value)
        and old.value in old.text
    )
    text = old.text.replace(old.value, value) if is_bare else correction.text
    return Fact(
        **old.model_dump(
            include={"kind", "subject", "attribute", "negated", "scope", "importance"}
        ),
        id=new_id("f"),
        value=value,
        text=text,
        quote=text,
        pinned=old.pinned or (is_pinned(old.attribute, old.negated) and not old.scope),
        at=correction.at,
    )


def _value_in(text: str, old: Fact) -> str | None:
    """Return the value that `text` gives the old fact, or None if it might change its meaning."""
    if old.attribute in ("note", "solution") or (old.kind == "procedure" and not old.negated):
        return text
    if old.is_allergy and not all(holds(one, in_a_question=False) for one in mentions_in(text)):
        return None
    before, old_value, after = old.text.partition(old.value)
    if old_value and before + after and text.startswith(before) and text.endswith(after):
        swapped = text[len(before) : len(text) - len(after)].strip()
        if _is_bare(swapped):
            return swapped

    # True of an allergy and of a dislike. False of a liking and of a denied allergy.
    is_against = old.negated != (old.attribute == "allergy")
    speaks_against = has("adverse", text) or (has("negation", text) and old.attribute != "allergy")
    if mentions(text, old.value):
        if is_against:
            return old.value if speaks_against and not has("harmless_now", text) else None
        return None if speaks_against or has("past", text) else old.value
    definition = ATTRIBUTES.get(old.attribute)
    values = (
        definition.values.findall(text)
        if definition and definition.values and not definition.liked
        else []
    )
    if len(values) == 1 and not has("negation", text):
        return str(values[0]).strip()
    needs_its_form = bool(
        definition and definition.values and definition.has_fixed_form and not definition.liked
    )
    return strip_punctuation(text) if _is_bare(text) and not needs_its_form else None


def _is_bare(text: str) -> bool:
    """Whether `text` is just a value, such as "42", and not a sentence."""
    is_a_sentence = any(
        has(marker, text) for marker in ("me", "negation", "adverse", "harmless_now")
    )
    is_short = 0 < len(terms(text) or strip_punctuation(text)) <= LONGEST_BARE_VALUE
    return is_short and not (is_a_sentence or has("degree", text)) and not any(people_in(text, {}))
