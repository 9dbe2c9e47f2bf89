"""A mail's HTML as the plain text that a mail program would send, with ">" before quoted lines."""

from dataclasses import dataclass, field

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString, PageElement

from regulars.text.quoted_mail import CITED, DIVIDER

_HIDDEN = ("head", "style", "script")
_BLOCKS = ("br", "p", "div", "li", "tr", "h1", "h2", "h3", "blockquote")
_AROUND_A_QUOTE = {"gmail_quote", "yahoo_quoted", "protonmail_quote", "moz-cite-prefix"}
_STARTS_HISTORY = ("divRplyFwdMsg", "appendonsend", "isReplyContent", "isForwardContent")


@dataclass(frozen=True)
class _Place:
    """Where an element's text goes, and what begins each of its lines."""

    pieces: list[str] = field(default_factory=list)
    mark: str = ""

    def write(self, text: str) -> None:
        self.pieces.append(text.replace("\n", f"\n{self.mark}"))


def text_of(html: str) -> str:
    """What is in a signature's box, or in the box around a quote, comes last."""
    body, signature, history = _Place(), _Place(), _Place()
    waiting: list[tuple[PageElement | str, _Place]] = [(BeautifulSoup(html, "lxml"), body)]
    while waiting:
        node, place = waiting.pop()
        if type(node) in (str, NavigableString):  # and not a comment
            place.write(str(node))
        elif isinstance(node, Tag) and node.name not in _HIDDEN:
            inner = _entered(node, place, signature, history)
            if node.name in _BLOCKS and node.name != "br":
                waiting.append(("\n", place))
            waiting += [(child, inner) for child in reversed(node.contents)]
    text = "".join(body.pieces)
    for start, moved in (("\n-- \n", signature), (DIVIDER, history)):
        if moved.pieces:
            text += start + "".join(moved.pieces)
    return text


def _entered(tag: Tag, place: _Place, signature: _Place, history: _Place) -> _Place:
    """Write what begins the element, and give the place for its content."""
    classes = set(tag.get_attribute_list("class"))
    if tag.name == "blockquote":
        # Programs also indent with one. A quote of a mail has a type or a class.
        if not place.mark and (tag.get("type") == "cite" or classes & _AROUND_A_QUOTE):
            place.write(f"\n{CITED}")
        place = _Place(place.pieces, ">> " if place.mark else "> ")
    elif not place.mark and "gmail_signature" in classes:
        place = signature
    elif not place.mark and (classes & _AROUND_A_QUOTE or tag.name == "includetail"):
        place = history
    if tag.get("id") in _STARTS_HISTORY:
        place.write(DIVIDER)
    if tag.name in _BLOCKS:
        place.write("\n")
    elif tag.name == "td":
        place.write(" ")
    return place
