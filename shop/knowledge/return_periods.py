"""The return periods that a page states, and whether the shop's rules agree with them."""

import re
from collections.abc import Iterable, Sequence

from regulars.shop.knowledge.passages import Passage, topics_in
from regulars.shop.rules.judging import refusing_rule_or_needs_staff, return_window_for
from regulars.shop.rules.schema import Rule, Rules
from regulars.text.locales import Message
from regulars.text.numbers import COUNT, parse_number
from regulars.text.sentences import clauses, sentences
from regulars.text.words import mentions, normalize_text

MAX_QUOTED = 120

_DAYS_IN = {"week": 7, "周": 7, "星期": 7, "month": 30, "月": 30}
_PERIOD = re.compile(
    rf"(?<![\d第-])(?:(?<![a-z])|(?![a-z]))({COUNT})"
    r"\)?[ -]?个?(?:calendar |自然)?(day|week|month|天|日|周|星期|月(?=[内之以]))"
)
"""A length of time, such as "30 days" or "七天". The groups are the count and the unit."""
_ABOUT_SOMETHING_ELSE = re.compile(
    r"fault|defect|damag|warrant|质量|破损|保修|到账|退款将"
    r"|(?:receiv|process|inspect)\w{0,4} (?:your|the|a) return"
    r"|refunds? (?:is|are|will|takes?|within)|收到退货|验收"
    r"|(?:通过|申请|同意)后.{0,100}寄[回出]"
)
"""Marks a period that is not the return window, such as a warranty or the time a refund takes."""


def stated_return_periods(passages: Iterable[Passage]) -> dict[int, str]:
    """Return each return period that the passages state, in days, with its first sentence."""
    periods: dict[int, str] = {}
    for passage in passages:
        if not _PERIOD.search(normalize_text(passage.text)):  # far quicker than finding topics
            continue
        heading = passage.title.rpartition(" > ")[2]
        for sentence in sentences(passage.text):
            if "#return" not in topics_in(f"{heading} {sentence}"):
                continue
            for clause in clauses(normalize_text(sentence)):
                if not _ABOUT_SOMETHING_ELSE.search(clause) and (match := _PERIOD.search(clause)):
                    periods.setdefault(parse_number(match[1]) * _DAYS_IN.get(match[2], 1), sentence)
    return periods


def return_period_warning(
    name: str, passages: Sequence[Passage], rules: Rules, default_days: int
) -> Message | None:
    """Return a warning if a source states return periods, and never the one that most people get.

    `default_days` holds where no rule gives a window. A page that is only about an exception, such
    as a longer window for members, needs no warning if a rule makes that exception.
    """
    periods = stated_return_periods(passages)
    refusal = refusing_rule_or_needs_staff(rules, "return", {})
    if periods and isinstance(refusal, Rule):
        first = next(iter(periods.values()))
        return Message("error.warning.no_returns", file=name, sentence=first[:MAX_QUOTED])
    usual = return_window_for(rules, "return", {}, default_days).days
    if usual in periods:
        return None
    for days, sentence in periods.items():
        exceptions = [rule for rule in rules.rules if rule.days == days]
        if any(_is_about(rule, passages) for rule in exceptions):
            continue
        quote = {"file": name, "sentence": sentence[:MAX_QUOTED]}
        if usual is None:
            return Message("error.warning.no_return_period", **quote)
        if exceptions:
            return Message("error.warning.rare_return_period", **quote, days=usual)
        if any(rule.days is not None and "return" in rule.kinds for rule in _general(rules)):
            return Message("error.warning.rules_return_period", **quote, days=usual, stated=days)
        return Message("error.warning.other_return_period", **quote, days=usual, stated=days)
    return None


def _general(rules: Rules) -> list[Rule]:
    return [rule for rule in rules.rules if not rule.conditions]


def _is_about(rule: Rule, passages: Sequence[Passage]) -> bool:
    """Whether the passages name what the rule is for: a tag, a product, or an exchange."""
    text = "\n".join(f"{passage.title}\n{passage.text}" for passage in passages)
    if not rule.conditions:
        return "return" not in rule.kinds and "#exchange" in topics_in(text)
    words = [word for test in rule.conditions.values() for word in (*test.is_, *test.contains)]
    return any(mentions(text, word) for word in words)
