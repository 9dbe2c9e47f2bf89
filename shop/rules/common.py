"""The common rules as the fields of a form: read from the rules document, and written into it.

The form edits one plain rule for each subject. Any other rule on that subject is left alone.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, Literal, TypeVar

import yaml
from pydantic import BaseModel, field_validator

from regulars.shop.rules.conditions import Condition
from regulars.shop.rules.editing import values_in, with_values
from regulars.shop.rules.hours import DAYS, parse_dates, parse_spans, written_spans
from regulars.shop.rules.parsing import stored_rules
from regulars.shop.rules.schema import KINDS_WITH_WINDOW, LONGEST_TEXT, Rule, parse_fee
from regulars.storage.errors import InputError
from regulars.text.locales import Message, message_of
from regulars.text.locales.language import ANY_LANGUAGE
from regulars.text.words import normalize_unicode, storable

Subject = Literal["window", "final_sale", "fee"]
Parsed = TypeVar("Parsed")

_FAULTY = "request.faulty"
_TAGS = "item.tags"
_LONGEST_WINDOW = 36_500


class CommonRules(BaseModel):
    """The form's fields, as they are typed. An empty field sets no rule."""

    days: str = ""
    no_limit: bool = False
    final_tags: str = ""
    final_say: str = ""
    final_even_if_faulty: bool = False
    fee: str = ""
    fee_even_if_faulty: bool = False
    monday: str = ""
    tuesday: str = ""
    wednesday: str = ""
    thursday: str = ""
    friday: str = ""
    saturday: str = ""
    sunday: str = ""
    closed: str = ""

    @field_validator("*", mode="after")
    @classmethod
    def _on_one_line(cls, value: str | bool) -> str | bool:
        return " ".join(storable(value).split()) if isinstance(value, str) else value

    def changes_from(self, old: "CommonRules") -> dict[str, Any]:
        """Return the fields in which this differs from `old`."""
        return {name: value for name, value in self if value != getattr(old, name)}


@dataclass(frozen=True)
class RulesForm:
    """What the form shows of a document, and what it cannot show."""

    fields: CommonRules
    other_lines: dict[Subject, list[int]]
    """For each subject, the lines of its rules that the form leaves alone."""
    locked: set[str]
    """The fields that the form must not offer, since a rule that it cannot show sets them."""


def rules_form(text: str) -> RulesForm:
    """Read the form from a document that has been checked."""
    document = stored_rules(text)
    rules, lines = document.rules, _lines_of_rules(text)
    fields: dict[str, Any] = {}
    other_lines: dict[Subject, list[int]] = {}
    locked: set[str] = set()
    for name, subject in _SUBJECTS.items():
        plain = subject.plain_rule_in(rules)
        others = [at for at, rule in enumerate(rules) if subject.is_about(rule) and at != plain]
        other_lines[name] = [lines[at] for at in others]
        if plain is not None:
            fields |= subject.read(rules[plain])
        elif any(not rules[at].conditions for at in others):
            locked |= set(subject.fields)
    if fields.get("final_tags") and not fields["final_say"]:  # it has a text for each language
        locked.add("final_say")
    if hours := document.hours:
        fields |= {DAYS[day]: written_spans(spans) for day, spans in hours.week.items()}
        fields["closed"] = ", ".join(map(str, hours.closed))
    return RulesForm(CommonRules(**fields), other_lines, locked)


def with_common_rules(text: str, typed: CommonRules) -> str:
    """Return the document with the form's values in it. Only what was changed is rewritten.

    Raises `InputError` with the name of a field that is wrong.
    """
    form = rules_form(text)
    changed = typed.changes_from(form.fields).keys() - form.locked
    for subject in _SUBJECTS.values():
        if changed & set(subject.fields):
            text = _with_rule(text, subject, typed)
    if changed & {*DAYS, "closed"}:
        values = values_in(text)
        hours = _hours(values.get("hours", {}), typed, changed)
        text = with_values(text, _with(values, "hours", hours))
    return text


@dataclass(frozen=True)
class _Subject:
    """A part of the form that stands for one rule."""

    fields: tuple[str, ...]
    is_about: Callable[[Rule], bool]
    is_plain: Callable[[Rule], bool]
    """Whether the fields can show all that the rule does."""
    read: Callable[[Rule], dict[str, Any]]
    write: Callable[[dict[str, Any], CommonRules], dict[str, Any] | None]
    """Takes the rule's old YAML values, if any, and returns its new ones. None removes it."""
    goes_first: bool = False
    """Whether a new rule goes above the others. Below them, their special cases still hold."""

    def plain_rule_in(self, rules: Sequence[Rule]) -> int | None:
        plain = (at for at, rule in enumerate(rules) if self.is_about(rule) and self.is_plain(rule))
        return next(plain, None)


def _with_rule(text: str, subject: _Subject, typed: CommonRules) -> str:
    values = values_in(text)
    rules = values.get("rules", [])
    at = subject.plain_rule_in(stored_rules(text).rules)
    if at is None:
        at = 0 if subject.goes_first else len(rules)
        old = {}
    else:
        old = rules.pop(at)
    if new := subject.write(old, typed):
        rules.insert(at, new)
    return with_values(text, _with(values, "rules", rules))


# The return window


def _is_plain_window(rule: Rule) -> bool:
    # A `say` may well name the number of days, and would then contradict a new one.
    has_more = rule.conditions or rule.then or rule.say or rule.fee is not None
    return _is_for_returns_and_exchanges(rule) and not has_more


def _read_window(rule: Rule) -> dict[str, Any]:
    return {"no_limit": True} if rule.days == "unlimited" else {"days": str(rule.days)}


def _write_window(old: dict[str, Any], typed: CommonRules) -> dict[str, Any] | None:
    if typed.no_limit and typed.days:
        raise _field_error("days", Message("error.rules.days_or_no_limit"))
    if not (typed.no_limit or typed.days):
        return None
    days = "unlimited" if typed.no_limit else str(_parsed("days", _parse_days, typed.days))
    return (old or {"for": [*KINDS_WITH_WINDOW]}) | {"days": days}


def _parse_days(text: str) -> int:
    if not text.isdecimal() or len(text) > 5 or int(text) > _LONGEST_WINDOW:
        raise ValueError(Message("error.rules.not_days", given=repr(text)))
    return int(text)


# Final sale


def _is_about_final_sale(rule: Rule) -> bool:
    tests_the_item = any(name.startswith("item.") for name in rule.conditions)
    concerns_returns = not set(rule.kinds).isdisjoint(KINDS_WITH_WINDOW)
    return rule.then == "refuse" and concerns_returns and tests_the_item


def _is_plain_final_sale(rule: Rule) -> bool:
    tags = rule.conditions.get(_TAGS)
    lists_tags = tags is not None and not (tags.not_ or tags.contains)
    return lists_tags and _is_for_returns_and_exchanges(rule) and _tests_only(rule, _TAGS)


def _read_final_sale(rule: Rule) -> dict[str, Any]:
    say = rule.say or {}
    return {
        "final_tags": ", ".join(rule.conditions[_TAGS].is_),
        "final_say": say[ANY_LANGUAGE] if [*say] == [ANY_LANGUAGE] else "",
        "final_even_if_faulty": _FAULTY not in rule.conditions,
    }


def _write_final_sale(old: dict[str, Any], typed: CommonRules) -> dict[str, Any] | None:
    tags = [*filter(None, map(str.strip, re.split("[,，、]", typed.final_tags)))]
    if not tags:
        if typed.final_say and not old:
            raise _field_error("final_tags", Message("error.rules.no_tags"))
        return None
    by_language = isinstance(old.get("say"), dict) and [*old["say"]] != [ANY_LANGUAGE]
    if not (by_language or 0 < len(typed.final_say) <= LONGEST_TEXT):
        raise _field_error("final_say", Message("error.rules.say_form", most=LONGEST_TEXT))
    conditions = old.get("if", {})
    if conditions.get(_TAGS) != ", ".join(tags):
        conditions = conditions | {_TAGS: tags}
    return (old or {"for": [*KINDS_WITH_WINDOW]}) | {
        "if": _sparing_faulty(conditions, not typed.final_even_if_faulty),
        "then": "refuse",
        "say": old["say"] if by_language else typed.final_say,
    }


# The return fee


def _is_plain_fee(rule: Rule) -> bool:
    return _tests_only(rule) and not (rule.then or rule.say) and rule.days is None


def _read_fee(rule: Rule) -> dict[str, Any]:
    return {"fee": str(rule.fee), "fee_even_if_faulty": _FAULTY not in rule.conditions}


def _write_fee(old: dict[str, Any], typed: CommonRules) -> dict[str, Any] | None:
    if not typed.fee:
        return None
    fee = _parsed("fee", parse_fee, typed.fee)
    conditions = _sparing_faulty(old.get("if", {}), not typed.fee_even_if_faulty)
    return _with(old or {"for": "return"}, "if", conditions) | {"fee": str(fee)}


_SUBJECTS: dict[Subject, _Subject] = {
    "window": _Subject(
        ("days", "no_limit"),
        lambda rule: rule.days is not None,
        _is_plain_window,
        _read_window,
        _write_window,
    ),
    "final_sale": _Subject(
        ("final_tags", "final_say", "final_even_if_faulty"),
        _is_about_final_sale,
        _is_plain_final_sale,
        _read_final_sale,
        _write_final_sale,
        goes_first=True,
    ),
    "fee": _Subject(
        ("fee", "fee_even_if_faulty"),
        lambda rule: rule.fee is not None,
        _is_plain_fee,
        _read_fee,
        _write_fee,
    ),
}


# Hours


def _hours(old: dict[str, Any], typed: CommonRules, changed: set[str]) -> dict[str, Any]:
    """Return the YAML values of the hours. Days in a row with the same times share a line."""
    week = {days: times for days, times in old.items() if days != "closed"}
    if changed & set(DAYS):
        week = {}
        for times, group in groupby(DAYS, lambda day: _times_on(day, typed)):
            first, *rest = (day[:3] for day in group)
            if times:
                week["-".join([first, *rest[-1:]])] = times
    closed = old.get("closed")
    if "closed" in changed:
        closed = [*map(str, _parsed("closed", parse_dates, typed.closed))]
    if closed and not week:
        raise _field_error("closed", Message("error.rules.dates_off_alone"))
    return _with(week, "closed", closed)


def _times_on(day: str, typed: CommonRules) -> str:
    times = getattr(typed, day)
    return written_spans(_parsed(day, parse_spans, times)) if times else ""


# What the subjects share


def _is_for_returns_and_exchanges(rule: Rule) -> bool:
    return set(rule.kinds) == set(KINDS_WITH_WINDOW)


def _tests_only(rule: Rule, *names: str) -> bool:
    """Whether the rule tests nothing but these inputs, and perhaps that the item is not faulty."""
    faulty: Condition | None = rule.conditions.get(_FAULTY)
    if faulty and (faulty.passes(["true"]) or not faulty.passes(["false"])):
        return False
    return rule.conditions.keys() <= {*names, _FAULTY}


def _sparing_faulty(conditions: dict[str, Any], spares: bool) -> dict[str, Any]:
    """Return the conditions with or without the one that the item is not faulty."""
    return _with(conditions, _FAULTY, conditions.get(_FAULTY, "no") if spares else None)


def _with(values: dict[str, Any], key: str, value: Any) -> dict[str, Any]:
    """Return the values with this one set, or without it if it is empty."""
    if value:
        return values | {key: value}
    return {name: other for name, other in values.items() if name != key}


def _parsed(field: str, parse: Callable[[str], Parsed], text: str) -> Parsed:
    try:
        return parse(normalize_unicode(text))
    except ValueError as error:
        raise _field_error(field, message_of(error)) from None


def _field_error(field: str, cause: str) -> InputError:
    label = Message(f"console.rule_{field}")
    return InputError(Message("error.rules.in_field", field=label, cause=cause))


def _lines_of_rules(text: str) -> list[int]:
    """Return the line on which each entry of `rules` begins."""
    root = yaml.compose(text, yaml.BaseLoader)
    lists = [value for key, value in root.value if key.value == "rules"] if root else []
    return [rule.start_mark.line + 1 for rules in lists for rule in rules.value]
