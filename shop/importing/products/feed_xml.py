"""Turning a product feed in RSS or Atom into the sheet that its text form would be."""

from pathlib import Path
from typing import Any

from lxml import etree  # type: ignore[import-untyped]

from regulars.shop.importing.files.columns import header_words
from regulars.shop.importing.files.reading import first_bytes
from regulars.shop.importing.files.sheets import Row, Sheet, clean_cell
from regulars.shop.importing.products.feed import PARTS
from regulars.storage.errors import InputError, one_line
from regulars.text.locales import Message

XML_SUFFIXES = (".xml", ".rss", ".atom")
MAX_ATTRIBUTES = 500

_NAMESPACE = "base.google.com/ns"
_PLAIN_TAGS = {"summary": "description", "content": "description", "guid": "id"}
_OF_THE_FORMAT = {"pub date", "published", "updated", "author", "category", "enclosure", "source"}
"""The tags of RSS and Atom that say nothing about a product."""
_ALWAYS = ("id", "title", "image link")
"""The columns by which the sheet is known for a feed."""


def is_xml_feed(path: Path) -> bool:
    """Return whether the file is XML with Google's namespace, which Facebook uses too."""
    if path.suffix.lower() not in XML_SUFFIXES:
        return False
    return _NAMESPACE.encode() in first_bytes(path, 100_000).replace(b"\0", b"")


def feed_sheet(path: Path) -> Sheet:
    """Return a row for each item, numbered by the line on which the item starts."""
    if not is_xml_feed(path):
        raise InputError(Message("error.products.other_xml", file=path.name))
    items = []
    try:
        with path.open("rb") as file:
            tags = ("{*}item", "{*}entry")
            for _, item in etree.iterparse(file, tag=tags, resolve_entities=False):
                items.append((item.sourceline, _attributes(item)))
                item.clear()
    except etree.XMLSyntaxError as error:
        raise InputError(
            Message("error.products.invalid_xml", file=path.name, cause=one_line(error))
        ) from None
    header = [*dict.fromkeys([*_ALWAYS, *(name for _, item in items for name in item)])]
    if len(header) > MAX_ATTRIBUTES or not items:
        raise InputError(Message("error.products.other_xml", file=path.name))
    rows = [Row(line, [item.get(name, "") for name in header]) for line, item in items]
    return Sheet(path.name, iter([Row(0, header), *rows]), len(rows))


def _attributes(item: Any) -> dict[str, str]:
    """Return an item's text by attribute. Google's tag wins over the plain one of the same name."""
    googles: dict[str, list[str]] = {}
    plain: dict[str, list[str]] = {}
    for element in item.iterchildren(etree.Element):
        name = _name(element)
        if _NAMESPACE in (etree.QName(element).namespace or ""):
            googles.setdefault(name, []).append(_text(name, element))
        elif name not in _OF_THE_FORMAT and element.get("rel", "alternate") == "alternate":
            text = element.get("href") or _text(name, element)
            plain.setdefault(_PLAIN_TAGS.get(name, name), []).append(text)
    return {
        name: "\n".join(filter(None, texts))
        for attributes in (plain, googles)
        for name, texts in attributes.items()
        if any(texts)
    }


def _text(name: str, element: Any) -> str:
    """Return an element's text. Its parts, if it has any, are joined by colons."""
    children = list(element.iterchildren(etree.Element))
    if name in PARTS and children:
        by_part = {_name(child): _text("", child) for child in children}
        return ":".join(by_part.get(part, "") for part in PARTS[name])
    return clean_cell(" ".join(filter(None, map(str.strip, element.itertext()))))


def _name(element: Any) -> str:
    return header_words(etree.QName(element).localname)
