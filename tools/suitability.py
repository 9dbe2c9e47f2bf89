"""Whether a product suits a person, given what is remembered of them. Pure functions."""

from collections.abc import Sequence

from regulars.memory.lexicon import ATTRIBUTES
from regulars.memory.records import Fact
from regulars.memory.words import mentions, plain, terms
from regulars.tools.knowledge import Passage

_SIZE_WORDS = {
    "small": "s",
    "medium": "m",
    "large": "l",
    "extra large": "xl",
    "小号": "s",
    "中号": "m",
    "大号": "l",
}


def objection(product: Passage, facts: Sequence[Fact]) -> str | None:
    for fact in (fact for fact in facts if fact.certainty == "stated"):
        if (
            fact.attribute == "allergy"
            and not fact.negated
            and _has(product, fact.value, loosely=True)
        ):
            return f"allergy: {fact.value}"
        if fact.negated and _is_a_taste(fact) and _has(product, fact.value, loosely=False):
            return f"disliked: {fact.value}"
    size = _size(product, facts)
    return f"not made in size {size}" if size and not fitting_size(product, facts) else None


def fitting_size(product: Passage, facts: Sequence[Fact]) -> str | None:
    size = _size(product, facts) or ""
    wanted = _SIZE_WORDS.get(plain(size)) or plain(size).removesuffix("码")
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
    """For an allergy one shared word is enough: a missed allergen costs more than a lost sale."""
    contents = product.details.get("contains", [])
    parts = [product.title, *product.details.get("names", []), *(contents or [product.text])]
    if any(mentions(part, value) for part in parts) or any(mentions(value, c) for c in contents):
        return True
    return loosely and any(set(terms(value)) & set(terms(part)) for part in parts)
