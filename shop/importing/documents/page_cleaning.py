"""Taking out of a web page what its reader does not see, or does not read."""

import re
from contextlib import suppress

from bs4 import BeautifulSoup
from bs4.element import Tag
from soupsieve import SelectorSyntaxError

from regulars.shop.importing.files.report import Report

_NEVER_TEXT = "script, style, title, template, noscript, svg, iframe, select, textarea, dialog"
_FURNITURE = (
    "nav, [role=navigation], [role=banner], [role=contentinfo], [role=search], [role=dialog],"
    " localization-form, a[href^='#'][class*=skip]"
)
_FURNITURE_NAME = re.compile(
    r"(?:^|[ _-])(?:nav|navbar|menu|breadcrumbs?|sidebar|announcement|top-?bar|newsletter|popup"
    r"|cookie-?(?:banner|bar|consent|notice)|(?:currency|country|language)-(?:picker|select\w*)"
    r"|site-(?:header|footer))(?:$|[ _-])|(?:^| )(?:header|footer)(?:$| )"
)
_HIDING_CLASS = {"hidden", "hide", "d-none", "is-hidden", "invisible", "sr-only", "visually-hidden"}
_SHOWN_WHEN_WIDE = re.compile(
    r"\b(?:d-(?:sm|md|lg|xl)-|(?:sm|md|lg|xl):)(?:block|flex|inline|grid)"
)
_HIDING_STYLE = re.compile(
    r"display\s*:\s*none|visibility\s*:\s*hidden|(?:opacity|font-size)\s*:\s*0(?![.\d])"
    r"|(?:left|text-indent)\s*:\s*-\d{4}",
    re.IGNORECASE,
)
# What a click opens is there to be read, as the answers of many an FAQ are.
_OPENS = re.compile(r"accordion|collaps|tab-?(?:pane|content)|answer|faq|toggle", re.IGNORECASE)
_AT_RULE = re.compile(r"@[^{};@]*\{(?:[^{}]*\{[^{}]*\})*[^{}]*\}|/\*.*?(?:\*/|\Z)", re.DOTALL)


def as_seen(page: BeautifulSoup, report: Report) -> None:
    """Remove what is hidden or struck out."""
    styles = _styles(page)
    opened = {
        name for tag in page.select("[aria-controls]") for name in _words(tag, "aria-controls")
    }
    for tag in page.select(_NEVER_TEXT):
        tag.extract()
    gone: set[int] = set()
    for tag in page.find_all(True):
        style = f"{styles.get(id(tag), '')};{tag.get('style', '')}"
        if id(tag.parent) in gone:
            gone.add(id(tag))
            continue
        is_struck = tag.name in ("del", "s", "strike") or "line-through" in style + _names(tag)
        is_hidden = _is_hidden(tag, style) and not _can_be_opened(tag, opened)
        if is_struck or is_hidden:
            gone.add(id(tag))
            if tag.get_text().strip():
                report.skip("struck-out text" if is_struck else "hidden text")
            # An emptied cell keeps the others in their columns.
            if tag.name in ("td", "th"):
                tag.clear()
            else:
                tag.extract()


def main_part(page: BeautifulSoup, report: Report) -> Tag:
    """The page's own text, without the menus, banners and footers that every page has."""
    length = len(page.get_text(strip=True))
    marked = [tag for tag in page.select("main, [role=main]") if tag.get_text().strip()]
    main: Tag = marked[0] if len(marked) == 1 else page
    furniture = main.select(_FURNITURE) + [
        tag
        for tag in main.find_all(True)
        if (main is page and tag.name in ("header", "footer", "aside") and not _is_in_text(tag))
        or (tag.name not in ("html", "body") and _FURNITURE_NAME.search(_names(tag)))
    ]
    for tag in furniture:
        heading = tag.find("h1")
        # A wrapper of the whole page may have such a name too.
        if heading is None and len(tag.get_text(strip=True)) < 0.9 * length:
            tag.extract()
        elif heading is not None and tag.name == "header" and tag.parent:
            tag.replace_with(heading)
    if len(main.get_text(strip=True)) < length:
        report.skip("menus, banners and footers")
    return main


def _styles(page: BeautifulSoup) -> dict[int, str]:
    """What the page's style sheets say of each tag that they hide or strike out, by its `id()`."""
    found: dict[int, str] = {}
    sheet = _AT_RULE.sub("", " ".join(tag.get_text() for tag in page.find_all("style")))
    for rule in sheet.split("}"):
        selector, _, style = rule.partition("{")
        is_shown_again = "display" in style and found
        if _HIDING_STYLE.search(style) or "line-through" in style or is_shown_again:
            with suppress(SelectorSyntaxError, NotImplementedError):  # such as ::before
                found |= {id(tag): style for tag in page.select(selector)}
    return found


def _is_hidden(tag: Tag, style: str) -> bool:
    by_class = _HIDING_CLASS & {*_words(tag, "class")} and not _SHOWN_WHEN_WIDE.search(_names(tag))
    is_hiding = tag.has_attr("hidden") or by_class or _HIDING_STYLE.search(style)
    return bool(is_hiding) and tag.name not in ("html", "body")


def _can_be_opened(tag: Tag, opened: set[str]) -> bool:
    is_marked = tag.get("role") == "tabpanel" or tag.get("hidden") == "until-found"
    return is_marked or tag.get("id") in opened or bool(_OPENS.search(_names(tag)))


def _is_in_text(tag: Tag) -> bool:
    if tag.name == "aside" and not tag.find(("a", "form")):  # a note, and no sidebar
        return True
    return tag.find_parent(("article", "section", "blockquote", "details")) is not None


def _words(tag: Tag, attribute: str) -> list[str]:
    return " ".join(filter(None, tag.get_attribute_list(attribute))).split()


def _names(tag: Tag) -> str:
    return " ".join([*_words(tag, "class"), *_words(tag, "id")]).lower()
