"""Whether a variant suits a person, given what is remembered of them. Pure functions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from regulars.memory.language.lexicon import ATTRIBUTES
from regulars.memory.language.words import language_of, plain, terms
from regulars.memory.records import SELF, Fact
from regulars.tools.catalog import substances
from regulars.tools.catalog.catalog import Product, Variant
from regulars.tools.catalog.kinds import WORDS, kinds_of
from regulars.tools.catalog.sizes import can_be_told, fits, size_of, sizes_asked_for
from regulars.tools.catalog.substances import DIETS, contained, literally, mentions_of
from regulars.tools.search.glossary import simplified

# The facts that give the size of each kind of goods, the most telling first.
_SIZED_BY = {
    "shoes": ("shoe_size",),
    "ring": ("ring_size",),
    "trousers": ("trouser_size", "size"),
    "clothing": ("size",),
}


@dataclass(frozen=True)
class Needs:
    """What one person cannot have, does not want, likes and wears."""

    allergens: Sequence[str] = ()
    diets: Sequence[str] = ()
    dislikes: Sequence[str] = ()
    likes: Sequence[str] = ()
    sizes: Sequence[tuple[str, str]] = ()
    may_be_a_child: bool = False

    @classmethod
    def of(cls, facts: Sequence[Fact], avoid: Sequence[str] = ()) -> Self:
        """An exception for one occasion lifts a dislike. Nothing lifts an allergy."""
        stated = sorted((f for f in facts if f.certainty == "stated"), key=lambda f: f.at)
        held = [fact for fact in stated if not fact.negated]
        excepted = {plain(fact.value) for fact in held if fact.scope}
        refused = [f.value for f in stated if f.negated and _is_a_taste(f)]
        ways = [*avoid, *(f.value for f in held if f.attribute == "diet" or _is_a_taste(f))]
        ways = [way for way in ways if len(terms(way)) <= 2 and not _is_a_liking(way, held)]
        return cls(
            allergens=[
                *(fact.value for fact in held if fact.attribute == "allergy"),
                *(value for value in avoid if value.strip() and not DIETS.named_in(value)),
            ],
            diets=list(dict.fromkeys(diet for way in ways for diet in DIETS.named_in(way))),
            dislikes=[value for value in refused if plain(value) not in excepted],
            likes=[f.value for f in reversed(held) if f.attribute in ATTRIBUTES and _is_a_taste(f)],
            sizes=[(f.attribute, f.value) for f in sorted(held, key=lambda f: not f.scope)],
            may_be_a_child=any(fact.subject != SELF for fact in held),
        )

    def after(self, message: str) -> Self:
        """Without their usual sizes, if the message speaks of another, or of a bad fit."""
        theirs = [size for _, size in self.sizes]
        is_usual = all(any(fits(s, own) for own in theirs) for s in sizes_asked_for(message))
        return (
            self
            if is_usual and not WORDS["misfit"].search(plain(message))
            else replace(self, sizes=())
        )

    def objection(self, product: Product, variant: Variant) -> str | None:
        """Why the variant does not suit, its size aside."""
        if not (self.allergens or self.diets or self.dislikes):
            return None
        label = _label(product, variant)
        for allergen in self.allergens:
            if _has_allergen(label, allergen):
                return f"contains {allergen}"
        for diet in self.diets:
            if word := substances.against_diet(diet, label, _ingredients(product, label)):
                return f"not known to be {diet.replace('_', '-')} ({word})"
        for dislike in self.dislikes:
            if plain(dislike) == plain(product.name):
                return "turned down before"
            if _has_disliked(label, dislike):
                return f"dislikes {dislike}"
        return None

    def unchecked(self, product: Product, variant: Variant) -> list[str]:
        """The allergens and diets on which the product's words can give no assurance."""
        if not (self.allergens or self.diets):
            return []
        label = _label(product, variant)
        listed = bool(_ingredients(product, label))
        worn = bool(kinds_of(product) & {*_SIZED_BY})
        diets = [diet for diet in self.diets if not substances.is_labelled(diet, label)]
        return [
            *(one for one in self.allergens if not _is_ruled_out(one, label, listed, worn)),
            *(diet for diet in diets if not listed and (diet == "vegan" or not worn)),
        ]

    def size_for(self, product: Product) -> str | None:
        """Their size, if it is of this kind of goods and in the terms of its labels."""
        labels = [size for size in map(size_of, product.offered) if size]
        if not labels or not self.sizes or WORDS["pet"].search(simplified(product.name)):
            return None
        if not self.may_be_a_child and WORDS["child"].search(simplified(product.name)):
            return None
        kinds, theirs = kinds_of(product), dict(self.sizes)
        attributes = next((names for kind, names in _SIZED_BY.items() if kind in kinds), ())
        known = (theirs[attribute] for attribute in attributes if attribute in theirs)
        return next((size for size in known if can_be_told(size, labels)), None)


def _is_a_taste(fact: Fact) -> bool:
    known = ATTRIBUTES.get(fact.attribute)
    return known is None or known.liked or known.name == "preference"


def _is_a_liking(value: str, facts: Sequence[Fact]) -> bool:
    """Whether it is something that they like, such as vegan cake, and not how they eat."""
    is_taste = any(fact.value == value and fact.attribute != "diet" for fact in facts)
    return is_taste and not any(p.fullmatch(plain(value)) for p in DIETS.patterns.values())


def _label(product: Product, variant: Variant) -> str:
    """All that is said of the variant, in parts that no denial reaches across."""
    options = [f"{name}: {value}" for name, value in variant.options.items()]
    about = [product.description, product.ingredients or "", variant.description]
    lines = [product.name, *product.tags, *options, *"\n".join(about).splitlines()]
    return simplified(" ; ".join(lines))


def _ingredients(product: Product, label: str) -> str:
    """The lists of what it is made of, but for any that only says to look elsewhere."""
    lists = [
        label[found.end() :].partition(" ; ")[0] for found in WORDS["ingredients"].finditer(label)
    ]
    lists += simplified((product.ingredients or "").replace("\n", " ; ")).split(" ; ")
    bare = (text.rpartition(":")[2].strip(" .。-") for text in lists)
    return " ; ".join(
        t
        for t, words in zip(lists, bare, strict=True)
        if words and not WORDS["not_given"].fullmatch(words)
    )


def _has_allergen(label: str, allergen: str) -> bool:
    """For an allergy one shared word is enough: a missed allergen costs more than a lost sale."""
    if any(contained(substance, label) for substance in substances.substances_in(allergen)):
        return True
    if substances.substance_called(allergen):
        return False
    words = [word for word in (allergen, *allergen.split(), *terms(allergen)) if terms(word)]
    return any(not said.denied for word in words for said in mentions_of(literally(word), label))


def _has_disliked(label: str, dislike: str) -> bool:
    if substance := substances.substance_called(dislike):
        return bool(contained(substance, label))
    return any(not said.denied for said in mentions_of(literally(dislike), label))


def _is_ruled_out(allergen: str, label: str, listed: bool, worn: bool) -> bool:
    """Whether its absence from the label means that it is absent."""
    known = substances.substances_in(allergen)
    if not known:
        denied = any(said.denied for said in mentions_of(literally(allergen), label))
        return denied or (listed and language_of(allergen) == language_of(label))
    return listed or all(
        substances.is_free_of(one, label) or (worn and not substances.is_worn(one)) for one in known
    )
