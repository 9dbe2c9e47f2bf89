"""Whether a product suits a person, given what is remembered of them. Pure functions."""

from collections.abc import Sequence

from regulars.memory.language.lexicon import ATTRIBUTES, size_name
from regulars.memory.language.words import mentions, plain, terms
from regulars.memory.records import Fact
from regulars.tools.knowledge.passages import Passage


def objection(product: Passage, facts: Sequence[Fact], avoid: Sequence[str] = ()) -> str | None:
    """Why the product does not suit, if so.

    An exception for one occasion lifts a dislike. Nothing lifts an allergy.
    """
    stated = [fact for fact in facts if fact.certainty == "stated"]
    allergens = [fact.value for fact in stated if fact.attribute == "allergy" and not fact.negated]
    if found := [value for value in (*allergens, *avoid) if _has(product, value, loosely=True)]:
        return f"contains {found[0]}"
    excepted = {plain(fact.value) for fact in stated if fact.scope and not fact.negated}
    for fact in (
        f for f in stated if f.negated and _is_a_taste(f) and plain(f.value) not in excepted
    ):
        if _has(product, fact.value, loosely=False):
            return "turned down before" if fact.value == product.title else f"dislikes {fact.value}"
    size = _size(product, facts)
    return f"not made in size {size}" if size and not fitting_size(product, facts) else None


def fitting_size(product: Passage, facts: Sequence[Fact]) -> str | None:
    wanted = size_name(_size(product, facts) or "")
    made_in: list[str] = product.details.get("sizes", [])
    return next(
        (made for made in made_in if mentions(made, wanted) or mentions(wanted, made)), None
    )


def _size(product: Passage, facts: Sequence[Fact]) -> str | None:
    sized_by = product.details.get("sized_by")
    sizes = [
        f for f in facts if f.attribute == sized_by and not f.negated and f.certainty == "stated"
    ]
    return max(sizes, key=lambda fact: (not fact.scope, fact.at)).value if sizes else None


def _is_a_taste(fact: Fact) -> bool:
    known = ATTRIBUTES.get(fact.attribute)
    return known is None or known.liked or known.name == "preference"


def _has(product: Passage, value: str, *, loosely: bool) -> bool:
    """Whether the product contains `value`.

    For an allergy one shared word is enough: a missed allergen costs more than a lost sale.
    """
    contents = product.details.get("contains", [])
    parts = [product.title, *product.details.get("names", []), *(contents or [product.text])]
    if any(mentions(part, value) for part in parts) or any(mentions(value, c) for c in contents):
        return True
    return loosely and any(set(terms(value)) & set(terms(part)) for part in parts)
