"""Whether a product's words say that it has something, in either language. Pure functions."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache

from regulars.shop.catalog.kinds import DATA
from regulars.shop.importing.files.columns import yes_or_no
from regulars.text.glossary import Glossary, pattern_of, simplified
from regulars.text.resources import load_yaml
from regulars.text.words import HAN

_TABLES = load_yaml(DATA / "substances.yaml")
_ROWS = _TABLES["substances"]
_NAMES = Glossary(_ROWS)
DIETS = Glossary(_TABLES["diets"])
COLOURS = Glossary(_TABLES["colours"])

_ITEM = (
    r"(?!(?:but|just|only|with|contains?|may|made|is|has|full|rich|and|n?or)\b)"
    r"[a-z]++(?: (?!(?:and|n?or) )[a-z]++)??"
)
_DENIED_BEFORE = re.compile(
    rf"(?:(?:\bfree (?:from|of):?|\bcontains no|(?:\bnot|n't) contain(?: any)?)"
    rf" (?:{_ITEM}(?:,? (?:and|n?or) |, )){{0,30}}(?:tree |added )?"
    rf"|\b(?:no|without|zero|non)[ -](?:any )?(?:(?:{_ITEM}, ){{0,30}}{_ITEM},? n?or )?(?:tree )?"
    r"|\bnot (?:suitable for |certified )?|\bunsuitable for "
    r"|(?:不含有?|[未不]添加|没有)任?何?:? ?"
    rf"(?:(?![含有但的])[{HAN}](?:(?![含有但的和及或与])[{HAN}]){{0,4}}[、和及或与]){{0,30}}"
    r"|[无零不非0]|不适合|不要)$",
    re.ASCII,
)
# A denial reaches down a list only while it is a list: not in "free of dairy, peanuts included".
_IN_A_LIST = re.compile(r"[,、和及或与]|\b(?:and|n?or)\b")
_ENDS_AN_ITEM = re.compile(r"$| ?[^\w ]| (?:and|n?or)\b|[和及或与等的]|成[分份]|制品")
_DENIED_AFTER = re.compile(
    r"[- ]free\b(?! range)|-(?:(?:,? (?:and|&|or) |, )[a-z]+-?)+[- ]?free\b"
    r"|(?:, [a-z]+)*,? (?:and|&|or) [a-z]+[- ]free(?= ?(?:$|[^\w ]))"
)
# As in a sheet's column: "Contains nuts: no".
_ANSWER = re.compile(r"[^:;,.]{0,10}: ?([^ ;,.]{1,5})(?= ;|$|[,.](?!\d))")
_NO_ANSWER = re.compile(r"\W*|n/?a|tb[cd]|未知|待定")
_DOUBTED = re.compile(
    r"(?:\bnot|n't|\bcannot|不能?保证|无法保证|并非|不是)[^.;。,]{0,30}$|\bnon[- ]$|\bcontains $"
)
# It is said of something else, or not yet: "vegan option available".
_HEDGED = re.compile(
    r"(?:[- ]free)? (?:option|version|alternative|range|customer|guest|on request|available"
    r"|certification pending)|版|款?可[选定]|顾客|认证中"
)


@dataclass(frozen=True)
class SubstanceMention:
    word: str
    denied: bool


def substances_in(words: str) -> list[str]:
    """The known substances that a customer's words name. 花生酱 names the peanut."""
    text = simplified(words)
    found = [(m.span(), name) for name, p in _NAMES.patterns.items() for m in p.finditer(text)]
    return [
        name
        for (start, end), name in found
        if not any(s <= start and end <= e and e - s > end - start for (s, e), _ in found)
    ]


def substance_called(words: str) -> str | None:
    """The known substance of which these words are a name, and no more."""
    text = simplified(words)
    return next((name for name, p in _NAMES.patterns.items() if p.fullmatch(text)), None)


def is_worn(substance: str) -> bool:
    return bool(_ROWS[substance].get("worn"))


def contained(substance: str, label: str) -> str | None:
    """The word of `label` which shows that the substance is there, if there is one."""
    if substance in ("lactose", "gluten", "caffeine") and is_free_of(substance, label):
        return None  # these can be taken out of what they are found in
    row = _ROWS[substance]
    signs, exceptions = _patterns(substance)
    present = [m.word for m in mentions_of(signs, exceptions.sub("□", label)) if not m.denied]
    narrower = (contained(other, label) for other in row.get("includes", ()))
    return next(iter(present), None) or next(filter(None, narrower), None)


def is_free_of(substance: str, label: str) -> bool:
    """Whether the label says so, and nowhere says otherwise."""
    said = list(mentions_of(_NAMES.patterns[substance], label))
    return bool(said) and all(mention.denied for mention in said)


def against_diet(diet: str, label: str, ingredients: str) -> str | None:
    """The word of `label` which shows that the product does not suit the diet, if there is one.

    Where it is labelled for the diet, only its list of `ingredients` can say otherwise.
    """
    if any(mention.denied for mention in mentions_of(DIETS.patterns[diet], label)):
        return f"marked as not {diet}"
    avoided = _TABLES["diets"][diet]["avoids"]
    if is_labelled(diet, label):
        avoided, label = _TABLES["diets"][diet].get("never", avoided), ingredients
    return next(filter(None, (contained(substance, label) for substance in avoided)), None)


def ruled_out_in(query: str) -> list[str]:
    """The substances and diets that a query is particular about: "vegan", or 不含花生."""
    text = simplified(query[:400])
    diets = [m.word for p in DIETS.patterns.values() for m in mentions_of(p, text) if not m.denied]
    found = [m.word for p in _NAMES.patterns.values() for m in mentions_of(p, text) if m.denied]
    return [*diets, *found]


def is_labelled(diet: str, label: str) -> bool:
    stricter = _TABLES["diets"][diet].get("also", ())
    said = [m for name in (diet, *stricter) for m in mentions_of(DIETS.patterns[name], label)]
    return any(not mention.denied for mention in said)


def mentions_of(pattern: re.Pattern[str], label: str) -> Iterator[SubstanceMention]:
    """Each place where `label` has the pattern. It is denied in "peanut-free" and 不含花生."""
    for match in pattern.finditer(label):
        before, after = label[max(match.start() - 120, 0) : match.start()], label[match.end() :]
        leading, trailing = _DENIED_BEFORE.search(before), _DENIED_AFTER.match(after[:60])
        if leading and _IN_A_LIST.search(leading[0]) and not _ENDS_AN_ITEM.match(after):
            leading = None
        denied = bool(leading or trailing)
        answer = _ANSWER.match(after)
        if _HEDGED.match(after):
            continue
        before_denial = before[: leading.start()] if leading and not trailing else before
        if denied and _DOUBTED.search(before_denial):
            denied = False
        elif answer and (yes_or_no(answer[1]) is False or answer[1] in ("无", "不含", "none")):
            denied = not denied
        elif answer and _NO_ANSWER.fullmatch(answer[1]):
            continue
        yield SubstanceMention(match[0], denied)


@lru_cache(maxsize=256)
def literally(words: str) -> re.Pattern[str]:
    """A pattern for words that the table does not know."""
    text = simplified(words)
    if text.isascii():
        return pattern_of({"en": re.escape(re.sub(r"(?<=\w{3})e?s$", "", text)) + "e?"})
    return pattern_of({"zh": re.escape(text)})


@cache
def _patterns(substance: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    row = _ROWS[substance]
    signs = f"{pattern_of(row).pattern}|{pattern_of(row.get('found_in', {})).pattern}"
    return re.compile(signs, re.ASCII), pattern_of(row.get("but", {}))
