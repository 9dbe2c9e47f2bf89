"""What a rules document may say. `docs/rules.md` explains it to merchants."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from regulars.shop.orders.shop import PaymentKind, Value
from regulars.shop.rules.conditions import Conditions, OneOrMore, Words
from regulars.shop.rules.hours import Hours
from regulars.text.words import Language

WITH_A_WINDOW = ("return", "exchange")


def in_both(words: Any) -> Any:
    """Words by language, from one text for all, or from a text in one language."""
    words = {"en": words} if isinstance(words, str) else words
    if isinstance(words, dict) and words:
        return dict.fromkeys(("en", "zh"), next(iter(words.values()))) | words
    return words


def _days(given: Any) -> Any:
    if given != "unlimited" and not str(given).isdecimal():
        raise ValueError("days is a whole number, or unlimited")
    return given


Text = Annotated[str, Field(min_length=1, max_length=600), AfterValidator(str.strip)]
Translations = Annotated[dict[Language, Text], BeforeValidator(in_both), Field(min_length=1)]
Name = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]{0,39}$")]


class Rule(Value):
    """Where the conditions hold of a change of one of these `kinds`: its verdict, or its window."""

    kinds: Words = Field(WITH_A_WINDOW, alias="for", min_length=1)
    conditions: Conditions = Field(default_factory=dict, alias="if")
    then: Literal["allow", "refuse", "staff"] | None = None
    days: Annotated[int | Literal["unlimited"], BeforeValidator(_days)] | None = None
    say: Translations | None = None

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if self.days is None and not self.then:
            raise ValueError("a rule needs `then` or `days`")
        if self.days is None and "kinds" not in self.model_fields_set:
            raise ValueError("say which changes it is for, as in `for: [return, exchange]`")
        if self.days is not None and self.then == "refuse":
            raise ValueError("a rule cannot both refuse and give `days`")
        if self.then == "refuse" and not self.say:
            raise ValueError("a refusal needs `say`: what the customer is told")
        return self


class Guidance(Value):
    """What the model should `do`, `when` the customer speaks of this and the conditions hold."""

    when: Annotated[tuple[Text, ...], OneOrMore] = ()
    conditions: Conditions = Field(default_factory=dict, alias="if")
    do: Text

    @model_validator(mode="after")
    def _can_be_told(self) -> Self:
        if not (self.when or self.conditions):
            raise ValueError("guidance needs `when` or `if`. For every turn, set INSTRUCTIONS")
        for name in self.conditions:
            if not name.startswith(("customer.", "order.")):
                raise ValueError(f"guidance can test the customer and their orders, not {name}")
        return self


class RequestField(Value):
    label: Translations
    type: Literal["text", "number", "email", "phone"] = "text"
    choices: Words = ()
    required: bool = True

    @model_validator(mode="before")
    @classmethod
    def _bare(cls, given: Any) -> Any:
        is_a_label = not isinstance(given, dict) or given.keys() <= {"en", "zh"}
        return {"label": given} if is_a_label else given


class RequestKind(Value):
    """A matter that the agent collects the `fields` of, and files for staff."""

    title: Translations
    about: Text = ""
    order: bool = True
    fields: dict[Name, RequestField] = Field(default_factory=dict, max_length=12)


class Rules(Value):
    """`refund_times` says how soon money is back, by the kind of method."""

    rules: tuple[Rule, ...] = ()
    refund_times: dict[PaymentKind, Translations] = Field(default_factory=dict)
    hours: Hours | None = None
    guidance: tuple[Guidance, ...] = ()
    requests: dict[Name, RequestKind] = Field(default_factory=dict)
