"""The conditions of a rule, and whether they hold. Pure functions."""

import operator
import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from difflib import get_close_matches
from typing import Annotated, Any, Literal, cast, get_args

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from regulars.shop.orders.shop import PaymentKind, Status, Value
from regulars.text.countries import country_code, english_name
from regulars.text.words import mentions, normalize_text

FactValue = Sequence[str] | Decimal | None
"""Words, or a number, or None if it is not known."""
Facts = Mapping[str, FactValue]

COUNTRY = "order.country"
YES_OR_NO = ("true", "false")
FACTS: dict[str, Literal["words", "tags", "number"] | tuple[str, ...]] = {
    "item.name": "words",
    "item.id": "tags",
    "item.options": "words",
    "item.tags": "tags",
    "item.price": "number",
    "item.replacement": YES_OR_NO,
    "order.status": get_args(Status),
    "order.total": "number",
    "order.currency": "tags",
    COUNTRY: "tags",
    "order.tags": "tags",
    "order.days_since_placed": "number",
    "order.days_since_delivery": "number",
    "customer.id": "tags",
    "customer.tags": "tags",
    "request.reason": "words",
    "request.faulty": YES_OR_NO,
    "request.quantity": "number",
    "request.refund": "number",
    "request.refunds_in_all": "number",
    "request.charge": "number",
    "request.method": ("original", *get_args(PaymentKind)),
    "earlier.changes": "tags",
    "earlier.count": "number",
}
"""What a condition can name, and the values that it takes."""

_SPELLINGS = {"yes": "true", "是": "true", "no": "false", "否": "false"}
_LIMITS = {
    "over": operator.gt,
    "under": operator.lt,
    "at_least": operator.ge,
    "at_most": operator.le,
}

OneOrMore = BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
Words = Annotated[tuple[Annotated[str, Field(min_length=1)], ...], OneOrMore]


class Condition(Value):
    """What one fact must be. A bare value, or a list of them, stands for `is`."""

    is_: Words = Field((), alias="is")
    not_: Words = Field((), alias="not")
    contains: Words = ()
    over: Decimal | None = None
    under: Decimal | None = None
    at_least: Decimal | None = None
    at_most: Decimal | None = None

    @model_validator(mode="before")
    @classmethod
    def _bare(cls, given: Any) -> Any:
        return given if isinstance(given, dict | Condition) else {"is": given}

    def passes(self, fact: Sequence[str] | Decimal) -> bool | None:
        if isinstance(fact, Decimal):
            return all(_LIMITS[name](fact, limit) for name, limit in self._limits.items())
        held = {_key(word) for word in fact}
        is_there = not self.is_ or not held.isdisjoint(map(_key, self.is_))
        is_inside = not self.contains or any(mentions(h, w) for h in fact for w in self.contains)
        return is_there and is_inside and held.isdisjoint(map(_key, self.not_))

    def of(self, name: str) -> "Condition":
        """This test as one of the fact `name`, or a `ValueError` if it could never be meant."""
        takes, of_words = FACTS[name], bool(self.is_ or self.not_ or self.contains)
        if takes == "number":
            if of_words or not self._limits:
                raise ValueError(f"{name} is a number. Compare it, as in {{over: 100}}")
            return self
        if self._limits or not of_words:
            raise ValueError(f"{name} takes a word, a list, {{not: ...}} or {{contains: ...}}")
        if takes == "words":
            return self
        values = {part: _listed(getattr(self, part), name) for part in ("is_", "not_")}
        if name == COUNTRY:
            return CountryCondition.model_construct(contains=self.contains).model_copy(
                update=values
            )
        return self.model_copy(update=values)

    @property
    def _limits(self) -> dict[str, Decimal]:
        return {name: getattr(self, name) for name in _LIMITS if getattr(self, name) is not None}


class CountryCondition(Condition):
    """A test of a country, however the rule and the order spell it."""

    def passes(self, fact: Sequence[str] | Decimal) -> bool | None:
        """None if the order's country is not recognised, and the rule does not spell it so."""
        [written] = cast(Sequence[str], fact)
        code = country_code(written)
        if code is None:
            is_named = _key(written) in map(_key, (*self.is_, *self.not_))
            is_named |= any(mentions(written, part) for part in self.contains)
            return super().passes(fact) if is_named else None
        by_code = Condition.model_construct(
            is_=tuple(country_code(name) or name for name in self.is_),
            not_=tuple(country_code(name) or name for name in self.not_),
            contains=self.contains,
        )
        return by_code.passes([written, code, english_name(code)])

    @property
    def unknown_countries(self) -> list[str]:
        return [name for name in (*self.is_, *self.not_) if not country_code(name)]


def _key(word: str) -> str:
    """So that "Final Sale" is `final-sale`."""
    return re.sub(r"[ _-]", "", normalize_text(word))


def _listed(words: Sequence[str], name: str) -> tuple[str, ...]:
    """Tags and choices, which people also part with commas and no brackets."""
    takes = FACTS[name]
    values: list[str] = []
    for word in words:
        is_one = name == COUNTRY and ", " in word and country_code(word)  # "Korea, Republic of"
        values += [word] if is_one else [value.strip() for value in re.split("[,，、]", word)]
    if takes == YES_OR_NO:
        values = [_SPELLINGS.get(normalize_text(value), value) for value in values]
    for value in values:
        if isinstance(takes, tuple) and _key(value) not in map(_key, takes):
            raise ValueError(f"{name} is never {value!r}. It is one of {', '.join(takes)}")
    return tuple(filter(None, values))


def _checked(tests: dict[str, Condition]) -> dict[str, Condition]:
    for name in tests.keys() - FACTS.keys():
        near = get_close_matches(name, FACTS, cutoff=0.4) or FACTS
        raise ValueError(f"there is no condition {name!r}. Did you mean {' or '.join(near)}?")
    return {name: test.of(name) for name, test in tests.items()}


Conditions = Annotated[dict[str, Condition], AfterValidator(_checked)]


def hold(conditions: Conditions, facts: Facts) -> bool | None:
    """Whether they all hold. None if that turns on a fact which is not known."""
    results = {
        None if (fact := facts.get(name)) is None else test.passes(fact)
        for name, test in conditions.items()
    }
    if False in results:
        return False
    return None if None in results else True
