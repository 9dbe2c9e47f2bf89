"""Converting a mail's HTML to plain text, with ">" before each quoted line."""

from dataclasses import dataclass, field

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString, PageElement

from regulars.text.quoted_mail import CITED, DIVIDER

_HIDDEN = ("head", "style", "script")
_BLOCKS = ("br", "p", "div", "li", "tr", "h1", "h2", "h3", "blockquote")
_QUOTE_CLASSES = {"gmail_quote", "yahoo_quoted", "protonmail_quote", "moz-cite-prefix"}
"""The CSS classes that mail programs put on a quoted mail."""
_HISTORY_IDS = ("divRplyFwdMsg", "appendonsend", "isReplyContent", "isForwardContent")
"""The ids of the elements at which mail programs begin the earlier mail."""


@dataclass(frozen=True)
class _Buffer:
    """A buffer for text. `mark` is the prefix of each line, such as "> " within a quote."""

    pieces: list[str] = field(default_factory=list)
    mark: str = ""

    def write(self, text: str) -> None:
        self.pieces.append(text.replace("\n", f"\n{self.mark}"))


def text_of(html: str) -> str:
    """Convert HTML to text. The signature and the quoted history are moved to the end."""
    body, signature, history = _Buffer(), _Buffer(), _Buffer()
    stack: list[tuple[PageElement | str, _Buffer]] = [(BeautifulSoup(html, "lxml"), body)]
    while stack:
        node, buffer = stack.pop()
        if type(node) in (str, NavigableString):  # and not a comment
            buffer.write(str(node))
        elif isinstance(node, Tag) and node.name not in _HIDDEN:
            inner = _enter_tag(node, buffer, signature, history)
            if node.name in _BLOCKS and node.name != "br":
                stack.append(("\n", buffer))
            stack += [(child, inner) for child in reversed(node.contents)]
    text = "".join(body.pieces)
    for start, moved in (("\n-- \n", signature), (DIVIDER, history)):
        if moved.pieces:
            text += start + "".join(moved.pieces)
    return text


def _enter_tag(tag: Tag, buffer: _Buffer, signature: _Buffer, history: _Buffer) -> _Buffer:
    """Write what opens the element, such as a newline, and return the buffer for its content."""
    classes = set(tag.get_attribute_list("class"))
    if tag.name == "blockquote":
        # A blockquote may be mere indentation. One that quotes a mail has a type or a class.
        if not buffer.mark and (tag.get("type") == "cite" or classes & _QUOTE_CLASSES):
            buffer.write(f"\n{CITED}")
        buffer = _Buffer(buffer.pieces, ">> " if buffer.mark else "> ")
    elif not buffer.mark and "gmail_signature" in classes:
        buffer = signature
    elif not buffer.mark and (classes & _QUOTE_CLASSES or tag.name == "includetail"):
        buffer = history
    if tag.get("id") in _HISTORY_IDS:
        buffer.write(DIVIDER)
    if tag.name in _BLOCKS:
        buffer.write("\n")
    elif tag.name == "td":
        buffer.write(" ")
    return buffer
