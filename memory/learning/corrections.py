"""Correcting one fact by hand. It is no forgetting: the conversations stay as they were."""

from collections.abc import Sequence
from dataclasses import replace

from regulars.memory.learning.by_rules import claims_in, is_pinned
from regulars.memory.learning.findings import Claim
from regulars.memory.records import SELF, EditedBy, Fact, SavedTurn, new_id
from regulars.memory.store.snapshot import Snapshot
from regulars.memory.wordlists.lexicon import ATTRIBUTES, attribute_label, family_of, has, people_in
from regulars.memory.wordlists.statements import only_of
from regulars.storage.errors import InputError
from regulars.text.sentences import strip_punctuation
from regulars.text.words import language_of, mentions, normalize_text, terms

LONGEST_BARE_VALUE = 3
_UNCLEAR = {
    "en": "Nothing was changed: it is not clear whether “{old}” still holds ({label}). Say it"
    " outright, in the same form as that, or delete the fact.",
    "zh": "没有改动：看不出“{old}”（{label}）是否还成立。请照原句的说法写明，或者删除这一条。",
}


def row_text(fact: Fact, facts: Sequence[Fact]) -> str:
    """The fact's text without the values of the other facts that were said in the same clause."""
    listed = [other.value for other in facts if other.text == fact.text]
    return only_of(fact.value, fact.text, listed)


def corrected(old: Fact, said: SavedTurn, by: EditedBy, snapshot: Snapshot) -> list[Claim]:
    """The claims that `said` makes in place of `old`. The first is the one that replaces it.

    Raises `InputError` if keeping the words could reverse or lose what the fact means.
    """
    if has("authority", said.text):
        raise InputError("That is about the shop's rules, which memory cannot change.")
    others = [fact for fact in snapshot.facts if fact.id != old.id]
    claims = [_about(old, claim) for claim in claims_in(said, others, snapshot, on_request=True)]
    claims.sort(key=lambda claim: _distance(claim.fact, old, others))
    if not claims or _is_misread(claims[0].fact, old):
        claims = [Claim(_reworded(old, said), many=True)]
    kept = old.model_dump(include={"valid_from", "valid_until", "succeeds"})
    first = claims[0].fact.model_copy(update=kept)
    claims[0] = replace(claims[0], fact=first, update="correction", replaces=old.id)
    return [replace(c, fact=c.fact.model_copy(update={"changed_by": by})) for c in claims]


def _about(old: Fact, claim: Claim) -> Claim:
    """The claim with the row's subject and scope, unless its words name someone."""
    new = claim.fact
    names_nobody = new.subject == SELF and not has("me", new.quote)
    place = {"subject": old.subject if names_nobody else new.subject, "scope": old.scope}
    return replace(claim, fact=new.model_copy(update=place))


def _distance(new: Fact, old: Fact, others: Sequence[Fact]) -> tuple[bool, bool, bool]:
    """Least for the claim that is most likely meant to take the old fact's place."""
    repeats_another = any((f.attribute, f.value) == (new.attribute, new.value) for f in others)
    return new.value != old.value, repeats_another, not _is_alike(new, old)


def _is_alike(new: Fact, old: Fact) -> bool:
    return family_of(new.attribute) == family_of(old.attribute)


def _is_misread(new: Fact, old: Fact) -> bool:
    """Whether the rules took a bare size for one of another kind than the row's."""
    both_sizes = new.attribute.endswith("size") and old.attribute.endswith("size")
    return both_sizes and not _is_alike(new, old) and not has("garment", new.quote)


def _reworded(old: Fact, said: SavedTurn) -> Fact:
    """The old fact in new words that the rules cannot read by themselves."""
    value = _value_in(said.text, old)
    if value is None:
        language = language_of(said.text) or language_of(old.text) or "en"
        label = attribute_label(old.attribute, language)
        raise InputError(_UNCLEAR[language].format(old=old.text, label=label))
    is_bare = (
        normalize_text(strip_punctuation(said.text)) == normalize_text(value)
        and old.value in old.text
    )
    text = old.text.replace(old.value, value) if is_bare else said.text
    return Fact(
        **old.model_dump(
            include={"kind", "subject", "attribute", "negated", "scope", "importance"}
        ),
        id=new_id("f"),
        value=value,
        text=text,
        quote=text,
        pinned=old.pinned or (is_pinned(old.attribute, old.negated) and not old.scope),
        at=said.at,
    )


def _value_in(text: str, old: Fact) -> str | None:
    """The value that `text` gives the old fact, if it leaves the rest of its meaning as it was."""
    if old.attribute in ("note", "solution") or (old.kind == "procedure" and not old.negated):
        return text
    before, found, after = old.text.partition(old.value)
    if found and before + after and text.startswith(before) and text.endswith(after):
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
    known = ATTRIBUTES.get(old.attribute)
    values = known.values.findall(text) if known and known.values and not known.liked else []
    if len(values) == 1 and not has("negation", text):
        return str(values[0]).strip()
    needs_its_form = bool(known and known.values and known.formal and not known.liked)
    return strip_punctuation(text) if _is_bare(text) and not needs_its_form else None


def _is_bare(text: str) -> bool:
    """Whether it is just a value, and no sentence."""
    is_a_sentence = any(
        has(marker, text) for marker in ("me", "negation", "adverse", "harmless_now")
    )
    is_short = 0 < len(terms(text) or strip_punctuation(text)) <= LONGEST_BARE_VALUE
    return is_short and not (is_a_sentence or has("degree", text)) and not any(people_in(text, {}))
