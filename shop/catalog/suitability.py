"""Whether a variant suits a person, given what is remembered of them. Pure functions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from regulars.memory.records import ALLERGY, SELF, CommonName, Fact
from regulars.memory.wordlists.lexicon import ATTRIBUTES
from regulars.shop.catalog import substances
from regulars.shop.catalog.catalog import Product, Variant
from regulars.shop.catalog.foreign_labels import read_label, word_in
from regulars.shop.catalog.kinds import WORDS, kinds_of
from regulars.shop.catalog.sizes import can_be_told, fits, size_of, sizes_asked_for
from regulars.shop.catalog.substances import DIETS, contained, literally, mentions_of
from regulars.text.glossary import simplified
from regulars.text.words import language_of, normalize_text, terms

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
    names: Mapping[str, CommonName] = field(default_factory=dict)
    """How the catalogue's language puts each allergen, diet, dislike and kind of size."""

    @classmethod
    def of(cls, facts: Sequence[Fact], avoid: Sequence[str] = ()) -> Self:
        """An exception for one occasion lifts a dislike. Nothing lifts an allergy."""
        stated = sorted((f for f in facts if f.certainty == "stated"), key=lambda f: f.at)
        held = [fact for fact in stated if not fact.negated]
        excepted = {
            normalize_text(name)
            for fact in held
            if fact.scope
            for name in (fact.value, _name(fact))
        }
        refused = [f for f in stated if f.negated and _is_a_taste(f)]
        refused = [
            f for f in refused if not {normalize_text(f.value), normalize_text(_name(f))} & excepted
        ]
        unsafe = [fact for fact in facts if _is_unsafe(fact)]
        allergies = [fact for fact in unsafe if _names_a_substance(fact)]
        dieting = [f for f in held if f.attribute == "diet" or f in unsafe or _is_a_way(f)]

        names = {_name(f): f.common for f in (*refused, *allergies) if f.common}
        names |= {diet: f.common for f in dieting for diet in _diets_of(f) if f.common}
        names |= {f.attribute: f.common for f in held if f.common and f.attribute.endswith("size")}
        diets = [diet for fact in dieting for diet in _diets_of(fact)]
        diets += [diet for way in avoid if len(terms(way)) <= 2 for diet in DIETS.named_in(way)]
        return cls(
            allergens=[
                *dict.fromkeys(name for fact in allergies for name in _names_of(fact)),
                *(value for value in avoid if value.strip() and not DIETS.named_in(value)),
            ],
            diets=list(dict.fromkeys(diets)),
            dislikes=[name for fact in refused for name in _names_of(fact)],
            likes=[f.value for f in reversed(held) if f.attribute in ATTRIBUTES and _is_a_taste(f)],
            sizes=[(f.attribute, _name(f)) for f in sorted(held, key=lambda f: not f.scope)],
            may_be_a_child=any(fact.subject != SELF for fact in held),
            names=names,
        )

    def after(self, message: str) -> Self:
        """Without their usual sizes, if the message speaks of another, or of a bad fit."""
        theirs = [size for _, size in self.sizes]
        is_usual = all(any(fits(s, own) for own in theirs) for s in sizes_asked_for(message))
        if is_usual and not WORDS["misfit"].search(normalize_text(message)):
            return self
        return replace(self, sizes=())

    def objection(self, product: Product, variant: Variant) -> str | None:
        """Why the variant does not suit, its size aside."""
        if not (self.allergens or self.diets or self.dislikes):
            return None
        label = _label(product, variant)
        for allergen in self.allergens:
            rest, has_it = self._read(label, allergen)
            if has_it or _has_allergen(rest, allergen):
                return f"contains {allergen}"
        for diet in self.diets:
            rest, breaks_it = self._read(label, diet)
            if rest != label:  # it is labelled for the diet
                continue
            word = substances.against_diet(diet, label, _ingredients(product, label)) or breaks_it
            if word:
                return f"not known to be {diet.replace('_', '-')} ({word})"
        for dislike in self.dislikes:
            if normalize_text(dislike) == normalize_text(product.name):
                return "turned down before"
            rest, has_it = self._read(label, dislike)
            if has_it or _has_disliked(rest, dislike):
                return f"dislikes {dislike}"
        return None

    def _read(self, label: str, need: str) -> tuple[str, str | None]:
        """The label without its claims to meet the need, and the word that goes against it."""
        names = self.names.get(need)
        if names is None or not (names.label_words or names.free_words):
            return label, None
        return read_label(label, names)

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
        if not attributes:  # the kinds of goods are known only in English and Chinese
            name = simplified(" ; ".join([product.name, *product.tags]))
            sized = {key: self.names[key].label_words for key in theirs if key in self.names}
            attributes = tuple(key for key, goods in sized.items() if word_in(name, goods))
        known = (theirs[attribute] for attribute in attributes if attribute in theirs)
        return next((size for size in known if can_be_told(size, labels)), None)


def _is_a_taste(fact: Fact) -> bool:
    known = ATTRIBUTES.get(fact.attribute)
    return known is None or known.liked or known.name == "preference"


def _name(fact: Fact) -> str:
    return fact.common.name if fact.common else fact.value


def _names_of(fact: Fact) -> list[str]:
    """Its common name, and the customer's own word too if the tables know it for something else."""
    name = _name(fact)
    more = set(substances.substances_in(fact.value)) - set(substances.substances_in(name))
    return [name, fact.value] if more and fact.attribute == ALLERGY else [name]


def _is_unsafe(fact: Fact) -> bool:
    """Whether it names a substance or a diet that somebody's health depends on."""
    return fact.is_allergy or (fact.is_safety and fact.common is not None and not fact.negated)


def _names_a_substance(fact: Fact) -> bool:
    """Coeliac disease may be filed as an allergy, but it names a diet."""
    is_an_allergen = fact.attribute == ALLERGY and substances.substances_in(_name(fact))
    return bool(is_an_allergen) or not _diets_of(fact)


def _is_a_way(fact: Fact) -> bool:
    """Whether a taste is how they eat, and not something that they like, such as vegan cake."""
    name = normalize_text(_name(fact))
    return _is_a_taste(fact) and any(diet.fullmatch(name) for diet in DIETS.patterns.values())


def _diets_of(fact: Fact) -> list[str]:
    return DIETS.named_in(_name(fact)) if len(terms(_name(fact))) <= 2 else []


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
