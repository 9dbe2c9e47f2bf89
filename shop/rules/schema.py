"""The schema of the rules document. `docs/rules.md` explains it to merchants."""

import re
from decimal import Decimal
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from regulars.shop.orders.shop import FrozenModel, PaymentKind
from regulars.shop.rules.conditions import Conditions, OneOrMore, Words
from regulars.shop.rules.hours import Hours
from regulars.text.locales import Message
from regulars.text.locales.codes import locale_of
from regulars.text.locales.language import ANY_LANGUAGE
from regulars.text.locales.languages import checked_code

KINDS_WITH_WINDOW = ("return", "exchange")
"""The kinds of change that are allowed only for some days after delivery."""
LONGEST_TEXT = 600
_AMOUNT = re.compile(r"\d{1,9}(?:[.,]\d{1,2})?")


def as_translations(texts: Any) -> Any:
    """Read one text as being for every language. Any other value is left as it is."""
    return {ANY_LANGUAGE: texts} if isinstance(texts, str) else texts


def _language_code(given: str) -> str:
    if " " in given:  # the rest of a text with a comma, which YAML took for a key
        raise ValueError(Message("error.rules.no_such_name"))
    return given if given == ANY_LANGUAGE else checked_code(given)


def _days(given: Any) -> Any:
    if given != "unlimited" and not str(given).isdecimal():
        raise ValueError(Message("error.rules.days_form"))
    return given


def parse_fee(given: Any) -> Decimal:
    """Read "6.95" or "6,95". "1,000" is refused, since it could be one or a thousand."""
    if not _AMOUNT.fullmatch(str(given)):
        raise ValueError(Message("error.rules.not_an_amount", given=repr(given)))
    return Decimal(str(given).replace(",", "."))


Text = Annotated[str, Field(min_length=1, max_length=LONGEST_TEXT), AfterValidator(str.strip)]
LanguageCode = Annotated[str, AfterValidator(_language_code)]
Translations = Annotated[
    dict[LanguageCode, Text], BeforeValidator(as_translations), Field(min_length=1)
]
Name = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]{0,39}$")]


class Rule(FrozenModel):
    """A rule for the changes of these `kinds` that meet its `conditions`."""

    kinds: Words = Field(KINDS_WITH_WINDOW, alias="for", min_length=1)
    conditions: Conditions = Field(default_factory=dict, alias="if")
    then: Literal["allow", "refuse", "staff"] | None = None
    """Whether to allow the change, refuse it, or pass it to staff."""
    days: Annotated[int | Literal["unlimited"], BeforeValidator(_days)] | None = None
    """The return window, in days after delivery."""
    fee: Annotated[Decimal, BeforeValidator(parse_fee)] | None = None
    """What is taken off a return's refund, once for each return."""
    say: Translations | None = None
    """The explanation that the customer is given."""

    @model_validator(mode="after")
    def _has_an_effect(self) -> Self:
        if self.days is None and self.fee is None and not self.then:
            raise ValueError(Message("error.rules.no_effect"))
        if self.fee is not None and (self.kinds != ("return",) or self.then == "refuse"):
            raise ValueError(Message("error.rules.fee_is_for_returns"))
        if self.days is None and "kinds" not in self.model_fields_set:
            raise ValueError(Message("error.rules.no_kinds"))
        if self.days is not None and self.then == "refuse":
            raise ValueError(Message("error.rules.refuses_with_days"))
        if self.then == "refuse" and not self.say:
            raise ValueError(Message("error.rules.no_say"))
        return self


class Guidance(FrozenModel):
    """An instruction for the model that applies only in some turns."""

    when: Annotated[tuple[Text, ...], OneOrMore] = ()
    """Cues: descriptions of what the customer is talking about."""
    conditions: Conditions = Field(default_factory=dict, alias="if")
    do: Text
    """The instruction."""

    @model_validator(mode="after")
    def _has_usable_trigger(self) -> Self:
        if not (self.when or self.conditions):
            raise ValueError(Message("error.rules.no_trigger"))
        for name in self.conditions:
            if not name.startswith(("customer.", "order.")):
                raise ValueError(Message("error.rules.not_for_guidance", input=name))
        return self


class RequestField(FrozenModel):
    """A detail that the agent collects for a request. In YAML, a bare text is its label."""

    label: Translations
    type: Literal["text", "number", "email", "phone"] = "text"
    choices: Words = ()
    required: bool = True

    @model_validator(mode="before")
    @classmethod
    def _expand_shorthand(cls, given: Any) -> Any:
        is_a_label = not isinstance(given, dict) or (
            given.keys().isdisjoint(cls.model_fields) and any(locale_of(str(key)) for key in given)
        )
        return {"label": given} if is_a_label else given


class RequestKind(FrozenModel):
    """A kind of request that the merchant defines. The agent collects its fields for staff."""

    title: Translations
    about: Text = ""
    """Tells the model when to use it."""
    order: bool = True
    """Whether the request concerns an order."""
    fields: dict[Name, RequestField] = Field(default_factory=dict, max_length=12)


class Rules(FrozenModel):
    """The whole rules document."""

    rules: tuple[Rule, ...] = ()
    refund_times: dict[PaymentKind, Translations] = Field(default_factory=dict)
    """The text on how soon a refund arrives, by kind of payment method."""
    hours: Hours | None = None
    guidance: tuple[Guidance, ...] = ()
    requests: dict[Name, RequestKind] = Field(default_factory=dict)
