"""Choosing the language of a page, from what its reader has asked for."""

from collections.abc import Sequence

from fastapi import Request

from regulars.text.locales import SOURCE, Language
from regulars.text.locales.codes import best_match
from regulars.text.locales.languages import Languages

COOKIES = {"chat": "chat_lang", "console": "lang"}
"""The cookie that keeps a reader's choice, by the catalogue's section for the page."""
PREFERENCES_READ = 20


def languages_for(section: str, languages: Languages) -> list[Language]:
    """Return the languages in which the chat or the console is offered."""
    if section == "chat":
        return languages.all()
    return [language for language in languages.all() if language.has_section(section)]


def choose_language(request: Request, section: str, languages: Languages) -> Language:
    """Return the first on offer of `?lang=`, the cookie, the browser's list and the shop's own."""
    wanted = [
        request.query_params.get("lang", ""),
        request.cookies.get(COOKIES[section], ""),
        *_by_preference(request.headers.get("accept-language", "")),
        languages.shop.code,
    ]
    offered = [language.code for language in languages_for(section, languages)]
    matches = (best_match(code, offered) for code in wanted)
    return languages.get(next(filter(None, matches), SOURCE))


def _by_preference(accept_language: str) -> Sequence[str]:
    """Return the codes of an Accept-Language header, the best first. One with q=0 is left out."""
    weights: dict[str, float] = {}
    for entry in accept_language.split(",")[:PREFERENCES_READ]:
        code, _, parameter = entry.partition(";")
        try:
            weight = float(parameter.strip().lower().removeprefix("q=") or 1)
        except ValueError:
            continue
        if weight > 0:
            weights.setdefault(code.strip(), weight)
    return sorted(weights, key=lambda code: -weights[code])
