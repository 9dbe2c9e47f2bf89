"""Choosing the language of a page, from what its reader has asked for."""

import logging
from collections.abc import Sequence

from fastapi import Request, Response
from sqlalchemy.exc import OperationalError

from regulars.storage.errors import StorageError, one_line
from regulars.text.locales import SOURCE, Language, shipped
from regulars.text.locales.codes import LONGEST_CODE, best_match
from regulars.text.locales.files import SHIPPED_CODES
from regulars.text.locales.languages import Languages

log = logging.getLogger(__name__)

COOKIES = {"chat": "chat_lang", "console": "lang"}
"""The cookie that keeps a reader's choice, by the catalogue's section for the page."""
COOKIE_SECONDS = 365 * 24 * 3600
PREFERENCES_READ = 20


def languages_for(section: str, languages: Languages) -> list[Language]:
    """Return the languages in which the chat or the console is offered."""
    try:
        known = languages.all()
    except (OperationalError, StorageError) as error:
        # The page that reports the failure, and the widget, must still be served.
        log.warning("Using the shipped texts, as the home's cannot be read: %s", one_line(error))
        known = [shipped(code) for code in SHIPPED_CODES]
    if section == "chat":
        return known
    return [language for language in known if language.has_section(section)]


def choose_language(
    request: Request, section: str, offered: Sequence[Language], shop_code: str
) -> Language:
    """Return the first on offer of `?lang=`, the cookie, the browser's list and the shop's own."""
    wanted = [
        request.query_params.get("lang", ""),
        request.cookies.get(COOKIES[section], ""),
        *_accepted_codes(request),
        shop_code,
        SOURCE,
    ]
    return _first_match(wanted, offered) or offered[0]


def accepted_language(request: Request, languages: Languages) -> Language:
    """Return the best language of the request's Accept-Language, or else the shop's own."""
    return _first_match(_accepted_codes(request), languages.all()) or languages.shop


def keep_choice(request: Request, response: Response, section: str, language: Language) -> None:
    """Set the cookie, if the reader asked for `language` with `?lang=`."""
    if best_match(request.query_params.get("lang", ""), [language.code]):
        response.set_cookie(COOKIES[section], language.code, max_age=COOKIE_SECONDS, samesite="lax")


def _first_match(wanted: Sequence[str], offered: Sequence[Language]) -> Language | None:
    by_code = {language.code: language for language in offered}
    for code in wanted:
        if match := best_match(code[:LONGEST_CODE], by_code):
            return by_code[match]
    return None


def _accepted_codes(request: Request) -> list[str]:
    """Return the codes of the Accept-Language header, the best first, without any of q=0."""
    weights: dict[str, float] = {}
    for entry in request.headers.get("accept-language", "").split(",")[:PREFERENCES_READ]:
        code, _, parameter = entry.partition(";")
        try:
            weight = float(parameter.strip().lower().removeprefix("q=") or 1)
        except ValueError:
            continue
        if weight > 0:
            weights.setdefault(code.strip(), weight)
    return sorted(weights, key=lambda code: -weights[code])
