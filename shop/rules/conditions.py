"""The conditions of a rule, and pure functions that test them against inputs.

An input is a named value that a rule can test, such as "order.total" or "customer.tags".
"""

import operator
import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from difflib import get_close_matches
from typing import Annotated, Any, Literal, cast, get_args

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from regulars.shop.orders.shop import FrozenModel, PaymentKind, Status
from regulars.text.countries import country_code, english_name
from regulars.text.locales import Either, Message
from regulars.text.words import mentions, normalize_text

InputValue = Sequence[str] | Decimal | None
"""The value of an input: a list of strings, a number, or None if it is unknown."""
RuleInputs = Mapping[str, InputValue]

COUNTRY = "order.country"
YES_OR_NO = ("true", "false")
INPUT_TYPES: dict[str, Literal["words", "tags", "number"] | tuple[str, ...]] = {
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
"""The inputs that a condition can test, each with its type or its allowed values.

"words" is free text. "tags" are labels, several of which may be written with commas.
"""

_SPELLINGS = {"yes": "true", "是": "true", "no": "false", "否": "false"}
_LIMITS = {
    "over": operator.gt,
    "under": operator.lt,
    "at_least": operator.ge,
    "at_most": operator.le,
}

OneOrMore = BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
Words = Annotated[tuple[Annotated[str, Field(min_length=1)], ...], OneOrMore]


class Condition(FrozenModel):
    """A test of one input. In YAML, a bare value or list is short for `is`."""

    is_: Words = Field((), alias="is")
    not_: Words = Field((), alias="not")
    contains: Words = ()
    over: Decimal | None = None
    under: Decimal | None = None
    at_least: Decimal | None = None
    at_most: Decimal | None = None

    @model_validator(mode="before")
    @classmethod
    def _expand_shorthand(cls, given: Any) -> Any:
        return given if isinstance(given, dict | Condition) else {"is": given}

    def passes(self, actual: Sequence[str] | Decimal) -> bool | None:
        """Whether a known input passes this test. Only a subclass returns None, for "unknown"."""
        if isinstance(actual, Decimal):
            return all(_LIMITS[name](actual, limit) for name, limit in self._limits.items())
        values = {_comparison_key(word) for word in actual}
        matches_is = not self.is_ or not values.isdisjoint(map(_comparison_key, self.is_))
        matches_contains = not self.contains or any(
            mentions(value, part) for value in actual for part in self.contains
        )
        return (
            matches_is and matches_contains and values.isdisjoint(map(_comparison_key, self.not_))
        )

    def of(self, name: str) -> "Condition":
        """Return this test adapted to the input `name`, or raise `ValueError` if it cannot be."""
        input_type, tests_text = INPUT_TYPES[name], bool(self.is_ or self.not_ or self.contains)
        if input_type == "number":
            if tests_text or not self._limits:
                raise ValueError(Message("error.rules.is_a_number", input=name))
            return self
        if self._limits or not tests_text:
            raise ValueError(Message("error.rules.is_text", input=name))
        if input_type == "words":
            return self
        values = {part: _split_values(getattr(self, part), name) for part in ("is_", "not_")}
        if name == COUNTRY:
            return CountryCondition.model_construct(contains=self.contains).model_copy(
                update=values
            )
        return self.model_copy(update=values)

    @property
    def _limits(self) -> dict[str, Decimal]:
        return {name: getattr(self, name) for name in _LIMITS if getattr(self, name) is not None}


class CountryCondition(Condition):
    """A test of a country that works however the rule and the order spell it."""

    def passes(self, actual: Sequence[str] | Decimal) -> bool | None:
        """Whether the country passes. None if it is unrecognised and not named in the rule."""
        [written] = cast(Sequence[str], actual)
        code = country_code(written)
        if code is None:
            is_named = _comparison_key(written) in map(_comparison_key, (*self.is_, *self.not_))
            is_named |= any(mentions(written, part) for part in self.contains)
            return super().passes(actual) if is_named else None
        by_code = Condition.model_construct(
            is_=tuple(country_code(name) or name for name in self.is_),
            not_=tuple(country_code(name) or name for name in self.not_),
            contains=self.contains,
        )
        return by_code.passes([written, code, english_name(code)])

    @property
    def unknown_countries(self) -> list[str]:
        return [name for name in (*self.is_, *self.not_) if not country_code(name)]


def _comparison_key(word: str) -> str:
    """Normalize a value for comparison, so that "Final Sale" equals "final-sale"."""
    return re.sub(r"[ _-]", "", normalize_text(word))


def _split_values(words: Sequence[str], name: str) -> tuple[str, ...]:
    """Split values written with commas but no brackets, and check that the input allows them."""
    input_type = INPUT_TYPES[name]
    values: list[str] = []
    for word in words:
        is_one_name = (
            name == COUNTRY and ", " in word and country_code(word)
        )  # "Korea, Republic of"
        values += [word] if is_one_name else [value.strip() for value in re.split("[,，、]", word)]
    if input_type == YES_OR_NO:
        values = [_SPELLINGS.get(normalize_text(value), value) for value in values]
    for value in values:
        if isinstance(input_type, tuple) and _comparison_key(value) not in map(
            _comparison_key, input_type
        ):
            raise ValueError(
                Message(
                    "error.rules.impossible_value",
                    input=name,
                    given=repr(value),
                    choices=", ".join(input_type),
                )
            )
    return tuple(filter(None, values))


def _validate_conditions(tests: dict[str, Condition]) -> dict[str, Condition]:
    for name in tests.keys() - INPUT_TYPES.keys():
        near = get_close_matches(name, INPUT_TYPES, cutoff=0.4) or INPUT_TYPES
        raise ValueError(
            Message("error.rules.no_such_condition", given=repr(name), choices=Either([*near]))
        )
    return {name: test.of(name) for name, test in tests.items()}


Conditions = Annotated[dict[str, Condition], AfterValidator(_validate_conditions)]


def conditions_met(conditions: Conditions, inputs: RuleInputs) -> bool | None:
    """Whether all the conditions are met. None if that depends on an input that is unknown."""
    results = set()
    for name, test in conditions.items():
        actual = inputs.get(name)
        results.add(None if actual is None else test.passes(actual))
    if False in results:
        return False
    return None if None in results else True
