"""Removing from a web page its hidden and struck-out text, menus, banners and footers."""

import re
from contextlib import suppress

from bs4 import BeautifulSoup
from bs4.element import Tag
from soupsieve import SelectorSyntaxError

from regulars.shop.importing.files.report import Report
from regulars.text.locales import Message

_NEVER_TEXT = "script, style, title, template, noscript, svg, iframe, select, textarea, dialog"
_BOILERPLATE = (
    "nav, [role=navigation], [role=banner], [role=contentinfo], [role=search], [role=dialog],"
    " localization-form, a[href^='#'][class*=skip]"
)
"""A CSS selector for the parts that every page of a site repeats."""
_BOILERPLATE_NAME = re.compile(
    r"(?:^|[ _-])(?:nav|navbar|menu|breadcrumbs?|sidebar|announcement|top-?bar|newsletter|popup"
    r"|cookie-?(?:banner|bar|consent|notice)|(?:currency|country|language)-(?:picker|select\w*)"
    r"|site-(?:header|footer))(?:$|[ _-])|(?:^| )(?:header|footer)(?:$| )"
)
"""Matches the class or id of such a part."""
_HIDING_CLASS = {"hidden", "hide", "d-none", "is-hidden", "invisible", "sr-only", "visually-hidden"}
_SHOWN_WHEN_WIDE = re.compile(
    r"\b(?:d-(?:sm|md|lg|xl)-|(?:sm|md|lg|xl):)(?:block|flex|inline|grid)"
)
"""Bootstrap's and Tailwind's classes that show a hidden element on a wide screen."""
_HIDING_STYLE = re.compile(
    r"display\s*:\s*none|visibility\s*:\s*hidden|(?:opacity|font-size)\s*:\s*0(?![.\d])"
    r"|(?:left|text-indent)\s*:\s*-\d{4}",
    re.IGNORECASE,
)
_EXPANDABLE_NAME = re.compile(
    r"accordion|collaps|tab-?(?:pane|content)|answer|faq|toggle", re.IGNORECASE
)
"""The class or id of content that a click reveals. It is kept, as FAQ answers are often so."""
_AT_RULE = re.compile(r"@[^{};@]*\{(?:[^{}]*\{[^{}]*\})*[^{}]*\}|/\*.*?(?:\*/|\Z)", re.DOTALL)
"""A CSS at-rule, such as `@media`, or a CSS comment."""


def remove_hidden(page: BeautifulSoup, report: Report) -> None:
    """Remove hidden and struck-out elements from the page, and report any text that they held."""
    styles = _hiding_styles(page)
    controlled_ids = {
        name
        for tag in page.select("[aria-controls]")
        for name in _attribute_words(tag, "aria-controls")
    }
    for tag in page.select(_NEVER_TEXT):
        tag.extract()
    removed: set[int] = set()
    for tag in page.find_all(True):
        style = f"{styles.get(id(tag), '')};{tag.get('style', '')}"
        if id(tag.parent) in removed:
            removed.add(id(tag))
            continue
        has_line_through = "line-through" in style + _classes_and_id(tag)
        is_struck = tag.name in ("del", "s", "strike") or has_line_through
        is_hidden = _is_hidden(tag, style) and not _can_be_opened(tag, controlled_ids)
        if is_struck or is_hidden:
            removed.add(id(tag))
            if tag.get_text().strip():
                report.skip(
                    Message("error.skipped.struck_text")
                    if is_struck
                    else Message("error.skipped.hidden_text")
                )
            # An emptied cell keeps the others in their columns.
            if tag.name in ("td", "th"):
                tag.clear()
            else:
                tag.extract()


def extract_main_content(page: BeautifulSoup, report: Report) -> Tag:
    """Return the page's main content, after removing its menus, banners and footers."""
    length = len(page.get_text(strip=True))
    marked = [tag for tag in page.select("main, [role=main]") if tag.get_text().strip()]
    main: Tag = marked[0] if len(marked) == 1 else page
    boilerplate = main.select(_BOILERPLATE) + [
        tag
        for tag in main.find_all(True)
        if (main is page and tag.name in ("header", "footer", "aside") and not _is_in_text(tag))
        or (tag.name not in ("html", "body") and _BOILERPLATE_NAME.search(_classes_and_id(tag)))
    ]
    for tag in boilerplate:
        heading = tag.find("h1")
        # A wrapper of the whole page may have such a name too.
        if heading is None and len(tag.get_text(strip=True)) < 0.9 * length:
            tag.extract()
        elif heading is not None and tag.name == "header" and tag.parent:
            tag.replace_with(heading)
    if len(main.get_text(strip=True)) < length:
        report.skip(Message("error.skipped.boilerplate"))
    return main


def _hiding_styles(page: BeautifulSoup) -> dict[int, str]:
    """Return the CSS rule that hides, strikes out or shows again each tag, by its `id()`."""
    styles: dict[int, str] = {}
    sheet = _AT_RULE.sub("", " ".join(tag.get_text() for tag in page.find_all("style")))
    for rule in sheet.split("}"):
        selector, _, style = rule.partition("{")
        is_shown_again = "display" in style and styles
        if _HIDING_STYLE.search(style) or "line-through" in style or is_shown_again:
            with suppress(SelectorSyntaxError, NotImplementedError):  # such as ::before
                styles |= {id(tag): style for tag in page.select(selector)}
    return styles


def _is_hidden(tag: Tag, style: str) -> bool:
    hiding_classes = _HIDING_CLASS & {*_attribute_words(tag, "class")}
    by_class = hiding_classes and not _SHOWN_WHEN_WIDE.search(_classes_and_id(tag))
    is_hiding = tag.has_attr("hidden") or by_class or _HIDING_STYLE.search(style)
    return bool(is_hiding) and tag.name not in ("html", "body")


def _can_be_opened(tag: Tag, controlled_ids: set[str]) -> bool:
    """Return whether a click reveals the hidden tag. `controlled_ids` come from aria-controls."""
    is_marked = tag.get("role") == "tabpanel" or tag.get("hidden") == "until-found"
    return (
        is_marked
        or tag.get("id") in controlled_ids
        or bool(_EXPANDABLE_NAME.search(_classes_and_id(tag)))
    )


def _is_in_text(tag: Tag) -> bool:
    """Return whether a header, footer or aside belongs to the content, and not to the site."""
    if tag.name == "aside" and not tag.find(("a", "form")):  # a note, and no sidebar
        return True
    return tag.find_parent(("article", "section", "blockquote", "details")) is not None


def _attribute_words(tag: Tag, attribute: str) -> list[str]:
    return " ".join(filter(None, tag.get_attribute_list(attribute))).split()


def _classes_and_id(tag: Tag) -> str:
    return " ".join([*_attribute_words(tag, "class"), *_attribute_words(tag, "id")]).lower()
