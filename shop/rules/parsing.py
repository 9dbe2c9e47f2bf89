"""Parsing and validating a rules document, with errors that give the line and the cause."""

import re
from collections.abc import Collection, Iterator, Sequence
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

import yaml
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from regulars.shop.actions.proposals import RESERVED_ARGUMENT_NAMES
from regulars.shop.importing.files.places import error_at
from regulars.shop.rules.conditions import COUNTRY, CountryCondition
from regulars.shop.rules.schema import KINDS_WITH_WINDOW, Guidance, Rule, Rules
from regulars.storage.errors import InputError
from regulars.text.locales import Either, Message, Number, message_of

LONGEST = 100_000
MOST_VALUES = 20_000
_HASH_WORD = re.compile(r" #[A-Za-z0-9]")
"""An unquoted " #abc" after a value, which YAML would drop as a comment."""
TAKEN_NAMES = frozenset([*dir(BaseModel), *RESERVED_ARGUMENT_NAMES, "order_id"])
"""What no field of a request can be called."""

_CAUSES = {
    "extra_forbidden": "error.rules.no_such_name",
    "model_type": "error.rules.not_a_mapping",
    "dict_type": "error.rules.not_a_mapping",
    "tuple_type": "error.rules.not_a_list",
    "string_type": "error.rules.not_a_text",
    "too_short": "error.rules.no_value",
    "string_pattern_mismatch": "error.rules.name_form",
}
"""The message for each of pydantic's kinds of error that needs no values."""

Place = tuple[str | int, ...]
"""A path in the document, such as ("rules", 0, "days")."""


class _FaultError(Exception):
    """A mistake in the document. Its arguments are the `Place` and a description."""


@lru_cache(maxsize=8)
def stored_rules(text: str) -> Rules:
    """Parse a document that `checked_rules` has already accepted."""
    return Rules.model_validate(_plain_values(yaml.compose(text, yaml.BaseLoader), (), {}))


def checked_rules(name: str, text: str, kinds: Collection[str]) -> Rules:
    """Parse and validate a document, or raise `InputError` with the line of the first mistake.

    `name` is the file's name, for errors. `kinds` are the kinds of action that the shop has.
    """
    if len(text) > LONGEST:
        raise InputError(Message("error.rules.too_long", file=name, most=Number(LONGEST)))
    lines: dict[Place, int] = {}
    try:
        rules = Rules.model_validate(_plain_values(yaml.compose(text, yaml.BaseLoader), (), lines))
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark
        place = Message("error.place.line", file=name, number=mark.line + 1) if mark else name
        raise error_at(place, Message("error.rules.broken_yaml", cause=error.problem)) from None
    except (yaml.YAMLError, RecursionError):
        raise InputError(Message("error.rules.not_yaml", file=name)) from None
    except ValidationError as error:
        fault = _explain(max(error.errors(), key=lambda e: e["type"] == "extra_forbidden"))
    except _FaultError as error:
        fault = error.args
    else:
        if not (fault := next(_logic_errors(rules, kinds), ())):
            return rules
    raise _located_error(name, lines, *fault)


def _located_error(name: str, lines: dict[Place, int], place: Place, cause: str) -> InputError:
    """Return the error for a mistake, with the line of its place or of the nearest parent."""
    while place and place not in lines:
        place = place[:-1]
    where = " > ".join(str(step + 1) if isinstance(step, int) else step for step in place)
    location = Message("error.place.line", file=name, number=lines.get(place, 1))
    if where:
        location = Message("error.place.with_path", line=location, path=where)
    return error_at(location, cause)


def _plain_values(node: yaml.Node | None, place: Place, lines: dict[Place, int]) -> Any:
    """Convert a YAML node to dicts, lists and strings, recording each value's line in `lines`.

    Scalars stay strings, because YAML would read 9:00 as 540, and the SKU 010 as 8.
    """
    if node is None:
        return {}
    lines.setdefault(place, node.start_mark.line + 1)
    if len(lines) > MOST_VALUES:
        raise _FaultError((), Message("error.rules.too_many_values", most=Number(MOST_VALUES)))
    if isinstance(node, yaml.SequenceNode):
        return [
            _plain_values(child, (*place, index), lines) for index, child in enumerate(node.value)
        ]
    if isinstance(node, yaml.ScalarNode):
        end = node.end_mark
        if not node.style and end.buffer and _HASH_WORD.match(end.buffer, end.pointer):
            raise _FaultError(place, Message("error.rules.lost_comment"))
        return node.value
    mapping = {}
    for key, value in node.value:
        name = str(key.value)
        lines[*place, name] = key.start_mark.line + 1
        if name in mapping:
            raise _FaultError((*place, name), Message("error.rules.given_twice"))
        mapping[name] = _plain_values(value, (*place, name), lines)
    return mapping


def _explain(error: ErrorDetails) -> tuple[Any, ...]:
    """Return the place of a pydantic error, and its cause in words that a merchant understands."""
    given, last = error["input"], error["loc"][-1:]
    cause: str
    if error["type"] == "missing":
        cause = Message("error.rules.missing", name=last[0])
    elif given == "" and error["type"] != "extra_forbidden":
        cause = Message("error.rules.no_value")
    elif error["type"] in _CAUSES:
        cause = Message(_CAUSES[error["type"]])
    elif error["type"] == "literal_error":
        choices = error["ctx"]["expected"].replace(" or ", ", ").split(", ")
        cause = Message("error.rules.not_a_choice", choices=Either(choices))
    elif error["type"] == "value_error":
        cause = message_of(error["ctx"]["error"])
    else:
        cause = f"{error['msg']}."
    return error["loc"], cause


def _logic_errors(rules: Rules, kinds: Collection[str]) -> Iterator[tuple[Any, ...]]:
    """Yield (place, cause) for entries that are well formed but cannot work as intended."""
    for name, request in rules.requests.items():
        if name in kinds:
            yield ("requests", name), Message("error.rules.action_exists")
        for field in request.fields.keys() & TAKEN_NAMES:
            yield ("requests", name, "fields", field), Message("error.rules.name_taken")
    yield from _unknown_countries(rules)
    yield from _unreachable_fees(rules)
    known_kinds = [*kinds, *rules.requests]
    for index, rule in enumerate(rules.rules):
        earlier = rule.conditions.get("earlier.changes")
        for kind in (*rule.kinds, *(earlier.is_ + earlier.not_ if earlier else ())):
            if kind not in known_kinds:
                near = Either(get_close_matches(kind, known_kinds, cutoff=0.5) or known_kinds)
                yield (
                    ("rules", index),
                    Message("error.rules.no_such_change", given=repr(kind), choices=near),
                )
        if rule.days is not None and not set(rule.kinds) <= set(KINDS_WITH_WINDOW):
            yield ("rules", index, "days"), Message("error.rules.has_no_window")
        unconditional = [r for r in rules.rules[:index] if r.days is not None and not r.conditions]
        if rule.days is not None and set(rule.kinds) <= {k for r in unconditional for k in r.kinds}:
            yield (
                ("rules", index, "days"),
                Message("error.rules.window_unreachable"),
            )
        later = [r for r in rules.rules[index + 1 :] if r.then in ("refuse", "staff")]
        lifts_some = any(set(rule.kinds) & set(other.kinds) for other in later)
        if rule.then == "allow" and rule.days is None and not lifts_some:
            yield (
                ("rules", index),
                Message("error.rules.lifts_nothing"),
            )


def _unreachable_fees(rules: Rules) -> Iterator[tuple[Any, ...]]:
    """Yield (place, cause) for each fee below one that has no conditions."""
    is_settled = False
    for index, rule in enumerate(rules.rules):
        if rule.fee is not None:
            if is_settled:
                yield ("rules", index, "fee"), Message("error.rules.fee_unreachable")
            is_settled |= not rule.conditions


def _unknown_countries(rules: Rules) -> Iterator[tuple[Any, ...]]:
    """Yield (place, cause) for each country in a condition that is not recognised."""
    parts: dict[str, Sequence[Rule | Guidance]] = {"rules": rules.rules, "guidance": rules.guidance}
    for part, entries in parts.items():
        for index, entry in enumerate(entries):
            test = entry.conditions.get(COUNTRY)
            if not isinstance(test, CountryCondition):
                continue
            for name in test.unknown_countries:
                cause = Message("error.rules.no_such_country", given=repr(name))
                yield (part, index, "if", COUNTRY), cause
