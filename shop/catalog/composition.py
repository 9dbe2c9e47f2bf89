"""Reading whether a label says all that a textile is made of, as "80% cotton, 20% nylon" does.

The words are in `data/composition.yaml`.
"""

import re
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from regulars.shop.catalog.kinds import DATA
from regulars.text.glossary import Glossary, pattern_of
from regulars.text.resources import load_yaml
from regulars.text.words import HAN

Extent = Literal["whole", "partial", "unstated"]

_WORDS = load_yaml(DATA / "composition.yaml")
_PARTS = Glossary(_WORDS["parts"])
_INNER_PARTS = {"lining", "filling"}
_BLEND = pattern_of(_WORDS["blend"])
_LAYERED = pattern_of(_WORDS["layered"])
_ANY_FIBRE = pattern_of(_WORDS["fibre"])
_UNLIKE_BEFORE = re.compile(rf"(?:{pattern_of(_WORDS['unlike_before']).pattern}) ?$", re.ASCII)
_UNLIKE_AFTER = re.compile(rf"[ -]?(?:{pattern_of(_WORDS['unlike_after']).pattern})", re.ASCII)

_FIBRE = rf"(?:(?:{pattern_of(_WORDS['grade']).pattern})[ -]?){{0,4}}(?:{_ANY_FIBRE.pattern})"
_LIKENESS = re.compile(
    rf"(?:{pattern_of(_WORDS['likened_before']).pattern}) ?{_FIBRE}"
    rf"|{_FIBRE}[ -]?(?:{pattern_of(_WORDS['likened_after']).pattern})",
    re.ASCII,
)
_PERCENT = r"(?<![\d.])(\d{1,3}(?:\.\d{1,2})?) ?%"
_SHARE = re.compile(
    rf"{_PERCENT} ?的?{_FIBRE}(?![-/][a-z])"
    rf"|(?:{pattern_of(_WORDS['pure']).pattern})[ -]?{_FIBRE}(?![-/][a-z]| ?:? ?\(?\d{{1,3}} ?%)"
    rf"|(?<![a-z][ -])(?:(?<![{HAN}])|(?<=[料含质分份])){_FIBRE}(?:含?量)? ?[:(]? ?{_PERCENT}\)?"
    rf"(?= ?(?:$|[^a-z {HAN}]|{_FIBRE}))",
    re.ASCII,
)
"""One fibre's share: "80% cotton", "pure linen" or "cotton 80%"."""
_BETWEEN_SHARES = re.compile(r"[ ,;/+&、和]{0,4}(?:and )?")
_PART_TO_SHARES = re.compile(
    r"(?: ?(?:material|fabric|composition|is|made|of|from|in|with|材质|成分|[:为是(-]|采用)){0,4} ?"
)
"""What joins a part to the composition after it: the ": " of "Lining: 100% silk"."""
_SHARES_TO_PART = re.compile(r"(?: [a-z]{1,12})?[ -]?[(的]?")
"""What joins a composition to the part after it: the " twill " of "100% silk twill lining"."""


@dataclass
class _Composition:
    """Shares that follow each other in a label, and the part that they are said to be of."""

    start: int
    end: int
    percents: list[Decimal]
    part: str | None = None


def extent_of_composition(label: str) -> Extent:
    """Return how much the label says of a textile's composition.

    It is "partial" if the label shows that there is more than it lists, as "cotton blend", "60%
    cotton" and "100% nylon, with a warm filling" do.
    """
    if not _ANY_FIBRE.search(label):
        return "unstated"
    compositions = _compositions(label)
    named, listed = _assign_parts(label, compositions)
    needed = named - {"shell", "small_part"}
    if not compositions:
        return "partial" if _BLEND.search(label) or needed - listed else "unstated"
    if any(sum(composition.percents) != 100 for composition in compositions):
        return "partial"
    if _BLEND.search(label) and not any(composition.percents[1:] for composition in compositions):
        return "partial"
    described = {c.part for c in compositions if not _is_of_something_else(label, c)}
    has_outside = bool(described & {None, "shell"})
    is_layered = "shell" in named or _LAYERED.search(label)
    has_inside = bool(described & _INNER_PARTS) or not is_layered
    return "whole" if has_outside and has_inside and needed <= described else "partial"


def without_likenesses(label: str) -> str:
    """Blank out "warm like wool" and the like, if a whole composition says what is really there."""
    blanked = _LIKENESS.sub("□", label)
    return blanked if blanked != label and extent_of_composition(blanked) == "whole" else label


def names_only_fibres(text: str) -> bool:
    """Return whether a list of what a product is made of has nothing but fibres."""
    rest = re.sub(rf"{_FIBRE}|\band\b", "", text.rpartition(":")[2], flags=re.ASCII)
    return bool(_ANY_FIBRE.search(text)) and not any(map(str.isalpha, rest))


def _compositions(label: str) -> list[_Composition]:
    """Group the label's shares. A group ends at 100%, or where other words follow."""
    groups: list[_Composition] = []
    for share in _SHARE.finditer(label):
        percent = Decimal(share[1] or share[2] or 100)
        last = groups[-1] if groups else None
        is_next = last and _BETWEEN_SHARES.fullmatch(label, last.end, share.start())
        if last and is_next and sum(last.percents) < 100:
            last.end = share.end()
            last.percents.append(percent)
        else:
            groups.append(_Composition(share.start(), share.end(), [percent]))
    return groups


def _is_of_something_else(label: str, composition: _Composition) -> bool:
    """Return whether it is only compared or denied, as in "feels like pure silk"."""
    if _UNLIKE_AFTER.match(label, composition.end):
        return True
    before = label[max(composition.start - 30, 0) : composition.start]
    return composition.part is None and bool(_UNLIKE_BEFORE.search(before))


def _assign_parts(label: str, compositions: list[_Composition]) -> tuple[set[str], set[str]]:
    """Set each composition's part. Return the parts that are named, and those with a fibre."""
    mentions = sorted(
        (*match.span(), part)
        for part, pattern in _PARTS.patterns.items()
        for match in pattern.finditer(label)
    )
    by_start = {composition.start: composition for composition in compositions}
    listed = set()
    unassigned = {}
    for start, end, part in mentions:
        joint = _PART_TO_SHARES.match(label, end)
        after = joint.end() if joint else end
        # With no joining word, "short sleeve 100% cotton" is not about the sleeve.
        is_joined = part != "small_part" or label[end:after].strip()
        if after in by_start and is_joined:
            by_start[after].part = part
        elif not label.startswith(":", end):
            unassigned[start] = part
        elif _ANY_FIBRE.match(label, after):
            listed.add(part)
    for composition in compositions:
        for start in range(composition.end, composition.end + 16):
            if start in unassigned and _SHARES_TO_PART.fullmatch(label, composition.end, start):
                composition.part = composition.part or unassigned[start]
    return {part for *_, part in mentions}, listed
