"""Finding what a change would rule out, such as a second return, so that the question says so."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from regulars.shop.rules.conditions import InputValue, RuleInputs, conditions_met
from regulars.shop.rules.schema import Rule, Rules


def ruled_out_by(
    kind: str,
    earlier_kinds: Sequence[str],
    possible: Sequence[str],
    rules: Rules,
    known: RuleInputs,
) -> list[dict[str, Any]]:
    """Return the rules that will refuse other changes only once this one is made, as JSON.

    `possible` are the kinds that could otherwise follow, and `known` the inputs about the customer
    and the order. A rule that also turns on the later request is left out: it may never apply.
    """
    before = {**known, **earlier_inputs(earlier_kinds)}
    after = {**known, **earlier_inputs([*earlier_kinds, kind])}
    found = []
    for rule in filter(_is_a_limit, rules.rules):
        kinds = [
            later
            for later in rule.kinds
            if later in possible
            and _refuses(rule, rules, later, after)
            and not _refuses(rule, rules, later, before)
        ]
        if kinds:
            found.append({"kinds": kinds, "say": rule.say})
    return found


def earlier_inputs(kinds: Sequence[str]) -> dict[str, InputValue]:
    """Return the `earlier.*` inputs that a rule can test."""
    return {"earlier.changes": list(kinds), "earlier.count": Decimal(len(kinds))}


def has_limits(rules: Rules) -> bool:
    """Whether any rule refuses a change because of earlier ones."""
    return any(map(_is_a_limit, rules.rules))


def _is_a_limit(rule: Rule) -> bool:
    return rule.then == "refuse" and any(name.startswith("earlier.") for name in rule.conditions)


def _refuses(rule: Rule, rules: Rules, kind: str, inputs: RuleInputs) -> bool:
    """Whether the rule refuses this kind. An exception above it that may not apply is ignored."""
    above = rules.rules[: rules.rules.index(rule)]
    is_lifted = any(
        other.then == "allow" and kind in other.kinds and conditions_met(other.conditions, inputs)
        for other in above
    )
    return not is_lifted and bool(conditions_met(rule.conditions, inputs))
