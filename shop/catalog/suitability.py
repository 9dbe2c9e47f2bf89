"""Deciding whether a product suits a person, from the facts remembered about them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from regulars.memory.records import ALLERGY, SELF, CommonName, Fact
from regulars.memory.wordlists.lexicon import ATTRIBUTES
from regulars.shop.catalog import substances
from regulars.shop.catalog.catalog import Product, Variant
from regulars.shop.catalog.composition import (
    Extent,
    extent_of_composition,
    names_only_fibres,
    without_likenesses,
)
from regulars.shop.catalog.foreign_labels import check_label, first_word_present
from regulars.shop.catalog.kinds import WORDS, kinds_of
from regulars.shop.catalog.sizes import fits, is_comparable, size_of, sizes_asked_for
from regulars.shop.catalog.substances import DIETS, evidence_of, literal_pattern, mentions_of
from regulars.text.glossary import simplified
from regulars.text.scripts import main_script
from regulars.text.words import normalize_text, terms

_SIZE_ATTRIBUTES = {
    "shoes": ("shoe_size",),
    "ring": ("ring_size",),
    "trousers": ("trouser_size", "size"),
    "clothing": ("size",),
}
"""For each kind of goods, the fact attributes that give a person's size, best first."""


@dataclass(frozen=True)
class Needs:
    """One person's allergies, diets, dislikes, likes and sizes."""

    allergens: Sequence[str] = ()
    diets: Sequence[str] = ()
    dislikes: Sequence[str] = ()
    likes: Sequence[str] = ()
    sizes: Sequence[tuple[str, str]] = ()
    """Pairs of a fact's attribute and its value, such as ("shoe_size", "42")."""
    may_be_a_child: bool = False
    """Whether the facts are about someone other than the customer, who could be a child."""
    names: Mapping[str, CommonName] = field(default_factory=dict)
    """The words of the catalogue's language for each allergen, diet, dislike and size attribute."""

    @classmethod
    def of(cls, facts: Sequence[Fact], avoid: Sequence[str] = ()) -> Self:
        """Build a person's needs from their facts, plus any substances or diets in `avoid`.

        An exception made for one occasion cancels a dislike. Nothing cancels an allergy.
        """
        stated = sorted((f for f in facts if f.certainty == "stated"), key=lambda f: f.at)
        affirmed = [fact for fact in stated if not fact.negated]
        excepted = {
            normalize_text(name)
            for fact in affirmed
            if fact.scope
            for name in (fact.value, _common_name(fact))
        }
        disliked = [f for f in stated if f.negated and _is_preference(f)]
        disliked = [
            f
            for f in disliked
            if not {normalize_text(f.value), normalize_text(_common_name(f))} & excepted
        ]
        health_facts = [fact for fact in facts if _is_health_restriction(fact)]
        allergies = [fact for fact in health_facts if _names_a_substance(fact)]
        diet_facts = [
            f
            for f in affirmed
            if f.attribute == "diet" or f in health_facts or _is_diet_preference(f)
        ]

        names = {_common_name(f): f.common for f in (*disliked, *allergies) if f.common}
        names |= {diet: f.common for f in diet_facts for diet in _diets_of(f) if f.common}
        names |= {
            f.attribute: f.common for f in affirmed if f.common and f.attribute.endswith("size")
        }
        diets = [diet for fact in diet_facts for diet in _diets_of(fact)]
        diets += [
            diet for phrase in avoid if len(terms(phrase)) <= 2 for diet in DIETS.named_in(phrase)
        ]
        return cls(
            allergens=[
                *dict.fromkeys(name for fact in allergies for name in _names_of(fact)),
                *(value for value in avoid if value.strip() and not DIETS.named_in(value)),
            ],
            diets=list(dict.fromkeys(diets)),
            dislikes=[name for fact in disliked for name in _names_of(fact)],
            likes=[
                f.value
                for f in reversed(affirmed)
                if f.attribute in ATTRIBUTES and _is_preference(f)
            ],
            sizes=[
                (f.attribute, _common_name(f)) for f in sorted(affirmed, key=lambda f: not f.scope)
            ],
            may_be_a_child=any(fact.subject != SELF for fact in affirmed),
            names=names,
        )

    @property
    def has_restrictions(self) -> bool:
        return bool(self.allergens or self.diets)

    def after(self, message: str) -> Self:
        """Return these needs, less the sizes if the message names another size or a bad fit."""
        own_sizes = [size for _, size in self.sizes]
        is_usual = all(any(fits(s, own) for own in own_sizes) for s in sizes_asked_for(message))
        if is_usual and not WORDS["misfit"].search(normalize_text(message)):
            return self
        return replace(self, sizes=())

    def objection(self, product: Product, variant: Variant) -> str | None:
        """Return why the variant does not suit the person, or None. Size is not checked here."""
        if not (self.has_restrictions or self.dislikes):
            return None
        label = without_likenesses(_label_text(product, variant))
        for allergen in self.allergens:
            masked_label, offending_word = self._check_foreign_label(label, allergen)
            if offending_word or _has_allergen(masked_label, allergen):
                return f"contains {allergen}"
        for diet in self.diets:
            masked_label, diet_word = self._check_foreign_label(label, diet)
            if masked_label != label:  # it is labelled for the diet
                continue
            word = substances.diet_violation(diet, label, _ingredients(product, label)) or diet_word
            if word:
                return f"not known to be {diet.replace('_', '-')} ({word})"
        for dislike in self.dislikes:
            if normalize_text(dislike) == normalize_text(product.name):
                return "turned down before"
            masked_label, offending_word = self._check_foreign_label(label, dislike)
            if offending_word or _has_disliked(masked_label, dislike):
                return f"dislikes {dislike}"
        return None

    def _check_foreign_label(self, label: str, need: str) -> tuple[str, str | None]:
        """Apply `check_label` for one need, if a model has supplied words for it."""
        names = self.names.get(need)
        if names is None or not (names.label_words or names.free_words):
            return label, None
        return check_label(label, names)

    def unchecked(self, product: Product, variant: Variant) -> list[str]:
        """Return the allergens and diets for which the product's text gives no assurance."""
        if not self.has_restrictions:
            return []
        contents = _Contents.of(product, variant)
        return [
            *(allergen for allergen in self.allergens if not contents.lacks(allergen)),
            *(diet for diet in self.diets if not contents.settles(diet)),
        ]

    def size_for(self, product: Product) -> str | None:
        """Return the person's size for this kind of goods, if it is comparable with its labels."""
        labels = [size for size in map(size_of, product.offered) if size]
        if not labels or not self.sizes or WORDS["pet"].search(simplified(product.name)):
            return None
        if not self.may_be_a_child and WORDS["child"].search(simplified(product.name)):
            return None
        kinds = kinds_of(product)
        own_sizes = dict(self.sizes)
        attributes = next((names for kind, names in _SIZE_ATTRIBUTES.items() if kind in kinds), ())
        if not attributes:  # the kinds of goods are known only in English and Chinese
            name = simplified(" ; ".join([product.name, *product.tags]))
            goods_by_attribute = {
                key: self.names[key].label_words for key in own_sizes if key in self.names
            }
            attributes = tuple(
                key for key, goods in goods_by_attribute.items() if first_word_present(name, goods)
            )
        candidate_sizes = (
            own_sizes[attribute] for attribute in attributes if attribute in own_sizes
        )
        return next((size for size in candidate_sizes if is_comparable(size, labels)), None)


@dataclass(frozen=True)
class _Contents:
    """How fully a label says what is in a product, and so what its silence proves."""

    label: str
    ingredients: str
    composition: Extent
    kinds: set[str]

    @classmethod
    def of(cls, product: Product, variant: Variant) -> Self:
        label, kinds = _label_text(product, variant), kinds_of(product)
        return cls(label, _ingredients(product, label), extent_of_composition(label), kinds)

    def lacks(self, allergen: str) -> bool:
        """Return whether an allergen that was not found in the label can be taken to be absent."""
        if known_substances := substances.substances_in(allergen):
            return all(map(self._lacks_substance, known_substances))
        if any(mention.denied for mention in mentions_of(literal_pattern(allergen), self.label)):
            return True
        is_complete = self._lists_ingredients() and self.composition != "partial"
        return is_complete and main_script(allergen) == main_script(self.label)

    def settles(self, diet: str) -> bool:
        """Return whether a diet that nothing in the label breaks can be taken to be kept."""
        if substances.is_labelled(diet, self.label):
            return True
        if diet == "vegan" and not self._lists_materials():
            return False
        return self._is_wearable() or self._lists_ingredients()

    def _lacks_substance(self, substance: str) -> bool:
        if substances.is_free_of(substance, self.label):
            return True
        if substances.is_in_compositions(substance):
            return self._lists_materials()
        if substances.is_worn(substance):
            return bool(self.ingredients) and self.composition == "unstated"
        return self._is_wearable() or self._lists_ingredients()

    def _lists_materials(self) -> bool:
        if self.composition == "unstated":
            return bool(self.ingredients)
        return self.composition == "whole"

    def _lists_ingredients(self) -> bool:
        """Whether there is a list that would name a food. That of a hamper's cloth would not."""
        may_be_eaten = not self.kinds or bool(self.kinds & {"food", "drink"})
        lists = filter(None, self.ingredients.split(" ; "))
        return any(not (may_be_eaten and names_only_fibres(entry)) for entry in lists)

    def _is_wearable(self) -> bool:
        return bool(self.kinds & {*_SIZE_ATTRIBUTES})


def _is_preference(fact: Fact) -> bool:
    """Return whether the fact is a like or a dislike. One with an unknown attribute counts."""
    attribute = ATTRIBUTES.get(fact.attribute)
    return attribute is None or attribute.liked or attribute.name == "preference"


def _common_name(fact: Fact) -> str:
    return fact.common.name if fact.common else fact.value


def _names_of(fact: Fact) -> list[str]:
    """Return the fact's common name, plus an allergy's wording if that names more substances."""
    name = _common_name(fact)
    more = set(substances.substances_in(fact.value)) - set(substances.substances_in(name))
    return [name, fact.value] if more and fact.attribute == ALLERGY else [name]


def _is_health_restriction(fact: Fact) -> bool:
    """Return whether the fact names a substance or a diet that somebody's health depends on."""
    return fact.is_allergy or (fact.is_safety and fact.common is not None and not fact.negated)


def _names_a_substance(fact: Fact) -> bool:
    """Return whether a health fact names a substance, and not a diet.

    Coeliac disease may be stored as an allergy, but it names a diet.
    """
    is_an_allergen = fact.attribute == ALLERGY and substances.substances_in(_common_name(fact))
    return bool(is_an_allergen) or not _diets_of(fact)


def _is_diet_preference(fact: Fact) -> bool:
    """Return whether a preference is a diet ("vegan"), and not a liked thing ("vegan cake")."""
    name = normalize_text(_common_name(fact))
    return _is_preference(fact) and any(diet.fullmatch(name) for diet in DIETS.patterns.values())


def _diets_of(fact: Fact) -> list[str]:
    return DIETS.named_in(_common_name(fact)) if len(terms(_common_name(fact))) <= 2 else []


def _label_text(product: Product, variant: Variant) -> str:
    """Join all the text about the variant with " ; ", which no denial reaches across."""
    options = [f"{name}: {value}" for name, value in variant.options.items()]
    about = [product.description, product.ingredients or "", variant.description]
    lines = [product.name, *product.tags, *options, *"\n".join(about).splitlines()]
    return simplified(" ; ".join(lines))


def _ingredients(product: Product, label: str) -> str:
    """Return the product's ingredient lists, except any that only says to look elsewhere."""
    lists = [
        label[heading.end() :].partition(" ; ")[0]
        for heading in WORDS["ingredients"].finditer(label)
    ]
    lists += simplified((product.ingredients or "").replace("\n", " ; ")).split(" ; ")
    values = (text.rpartition(":")[2].strip(" .。-") for text in lists)
    return " ; ".join(
        entry
        for entry, value in zip(lists, values, strict=True)
        if value and not WORDS["not_given"].fullmatch(value)
    )


def _has_allergen(label: str, allergen: str) -> bool:
    """Return whether the label mentions the allergen without denying it.

    For an allergen that the table does not know, one shared word is enough: a missed allergen costs
    more than a lost sale.
    """
    if any(evidence_of(substance, label) for substance in substances.substances_in(allergen)):
        return True
    if substances.substance_named(allergen):
        return False
    words = [word for word in (allergen, *allergen.split(), *terms(allergen)) if terms(word)]
    return any(
        not mention.denied
        for word in words
        for mention in mentions_of(literal_pattern(word), label)
    )


def _has_disliked(label: str, dislike: str) -> bool:
    if substance := substances.substance_named(dislike):
        return bool(evidence_of(substance, label))
    return any(not mention.denied for mention in mentions_of(literal_pattern(dislike), label))
