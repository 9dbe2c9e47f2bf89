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
from regulars.shop.rules.conditions import COUNTRY, CountryCondition
from regulars.shop.rules.schema import KINDS_WITH_WINDOW, Guidance, Rule, Rules
from regulars.storage.errors import InputError

LONGEST = 100_000
MOST_VALUES = 20_000
_HASH_WORD = re.compile(r" #[A-Za-z0-9]")
"""An unquoted " #abc" after a value, which YAML would drop as a comment."""
TAKEN_NAMES = frozenset([*dir(BaseModel), *RESERVED_ARGUMENT_NAMES, "order_id"])
"""What no field of a request can be called."""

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
        raise InputError(f"{name} is longer than {LONGEST:,} characters.")
    lines: dict[Place, int] = {}
    try:
        rules = Rules.model_validate(_plain_values(yaml.compose(text, yaml.BaseLoader), (), lines))
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        advice = "Indent with spaces, and put quotes round a text that has a colon in it."
        raise InputError(f"{name}{line}: this is not YAML ({error.problem}). {advice}") from None
    except (yaml.YAMLError, RecursionError):
        raise InputError(f"{name} is not YAML text.") from None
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
    location = f"{name}, line {lines.get(place, 1)}"
    if where:
        location += f" ({where})"
    if not cause.endswith("?"):
        cause += "."
    return InputError(f"{location}: {cause}")


def _plain_values(node: yaml.Node | None, place: Place, lines: dict[Place, int]) -> Any:
    """Convert a YAML node to dicts, lists and strings, recording each value's line in `lines`.

    Scalars stay strings, because YAML would read 9:00 as 540, and the SKU 010 as 8.
    """
    if node is None:
        return {}
    lines.setdefault(place, node.start_mark.line + 1)
    if len(lines) > MOST_VALUES:
        raise _FaultError((), f"it has more than {MOST_VALUES:,} values")
    if isinstance(node, yaml.SequenceNode):
        return [
            _plain_values(child, (*place, index), lines) for index, child in enumerate(node.value)
        ]
    if isinstance(node, yaml.ScalarNode):
        end = node.end_mark
        if not node.style and end.buffer and _HASH_WORD.match(end.buffer, end.pointer):
            raise _FaultError(place, "all from its # would be lost as a comment. Put it in quotes")
        return node.value
    mapping = {}
    for key, value in node.value:
        name = str(key.value)
        lines[*place, name] = key.start_mark.line + 1
        if name in mapping:
            raise _FaultError((*place, name), "this is given twice. Is a `- ` missing?")
        mapping[name] = _plain_values(value, (*place, name), lines)
    return mapping


def _explain(error: ErrorDetails) -> tuple[Any, ...]:
    """Return the place of a pydantic error, and its cause in words that a merchant understands."""
    given, last = error["input"], error["loc"][-1:]
    if error["type"] == "extra_forbidden":
        cause = "nothing is called that here. A text with a comma needs quotes inside { }"
    elif error["type"] == "missing":
        cause = f"`{last[0]}` is missing"
    elif given == "":
        cause = "it has no value. One that starts with # needs quotes"
    elif error["type"] in ("model_type", "dict_type"):
        cause = "`name: value` is expected, with an ASCII colon and a space after it"
    elif error["type"] == "tuple_type":
        cause = "a list is expected, with `- ` before each entry"
    elif error["type"] == "string_pattern_mismatch":
        cause = "a name has only small English letters, digits and _"
    else:
        cause = error["msg"].removeprefix("Value error, ")
    return error["loc"], cause


def _logic_errors(rules: Rules, kinds: Collection[str]) -> Iterator[tuple[Any, ...]]:
    """Yield (place, cause) for entries that are well formed but cannot work as intended."""
    for name, request in rules.requests.items():
        if name in kinds:
            yield ("requests", name), "the agent has such an action already"
        for field in request.fields.keys() & TAKEN_NAMES:
            yield ("requests", name, "fields", field), "that name is taken. Choose another"
    yield from _unknown_countries(rules)
    known_kinds = [*kinds, *rules.requests]
    for index, rule in enumerate(rules.rules):
        earlier = rule.conditions.get("earlier.changes")
        for kind in (*rule.kinds, *(earlier.is_ + earlier.not_ if earlier else ())):
            if kind not in known_kinds:
                near = " or ".join(get_close_matches(kind, known_kinds, cutoff=0.5) or known_kinds)
                yield ("rules", index), f"no change is called {kind!r}. Did you mean {near}?"
        if rule.days is not None and not set(rule.kinds) <= set(KINDS_WITH_WINDOW):
            yield ("rules", index, "days"), "only a return or an exchange has a window"
        unconditional = [r for r in rules.rules[:index] if r.days is not None and not r.conditions]
        if rule.days is not None and set(rule.kinds) <= {k for r in unconditional for k in r.kinds}:
            yield (
                ("rules", index, "days"),
                "a rule above gives everybody a window. Put this one first",
            )
        later = [r for r in rules.rules[index + 1 :] if r.then in ("refuse", "staff")]
        lifts_some = any(set(rule.kinds) & set(other.kinds) for other in later)
        if rule.then == "allow" and rule.days is None and not lifts_some:
            yield (
                ("rules", index),
                "`allow` only lifts the rules below it. For a window, give `days`",
            )


def _unknown_countries(rules: Rules) -> Iterator[tuple[Any, ...]]:
    """Yield (place, cause) for each country in a condition that is not recognised."""
    parts: dict[str, Sequence[Rule | Guidance]] = {"rules": rules.rules, "guidance": rules.guidance}
    for part, entries in parts.items():
        for index, entry in enumerate(entries):
            test = entry.conditions.get(COUNTRY)
            if not isinstance(test, CountryCondition):
                continue
            for name in test.unknown_countries:
                cause = f"no country is called {name!r}. Give its two-letter code, such as DE"
                yield (part, index, "if", COUNTRY), cause
