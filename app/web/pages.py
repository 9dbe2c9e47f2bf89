"""Rendering a page in the reader's language. Every value is escaped.

A template writes a message as `{{ t("console.page", number=2) }}`.
"""

from collections.abc import Callable
from datetime import date, datetime, time, tzinfo
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from babel.dates import format_date, format_skeleton
from fastapi import Request, Response
from fastapi.datastructures import URL
from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from regulars.app.web.page_language import choose_language, keep_choice, languages_for
from regulars.shop.staff.accounts import SHARED_ACCOUNT
from regulars.storage.ids import digest
from regulars.text.locales import Language, Money, shipped
from regulars.text.words import storable

DATA = Path(__file__).parent / "data"

_TEMPLATES = Environment(
    loader=FileSystemLoader(DATA / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def link(path: str, **query: object) -> str:
    """Return the URL of a console page. Query parameters with empty values are left out."""
    query = {name: value for name, value in query.items() if value}
    return f"/console/{path}{'?' if query else ''}{urlencode(query)}"


def page(
    request: Request, name: str, status: int = 200, *, here: str = "", **values: Any
) -> Response:
    """Render the template `name` with `values`, or answer 304 if the browser's copy is current.

    `here` is the URL that shows this page again, for when the request's own URL only takes a POST.
    """
    container = request.app.state.container
    settings = container.settings
    section = "chat" if name == "chat.html" else "console"
    offered = languages_for(section, container.languages)
    language = choose_language(request, section, offered, settings.language)
    address = URL(here or f"{request.url.path}?{request.url.query}").remove_query_params("done")
    done = f"console.done_{request.query_params.get('done')}"
    shared = {
        **_writers(language, settings.time_zone),
        "section": section,
        "language": language,
        "languages": offered,
        "at_page": lambda number: address.include_query_params(page=number),
        "done": language.text(done) if shipped().has(done) else None,
        "form_error": None,
        "is_posted": request.method == "POST",
        "channels": list(request.app.state.relay.channels),
        "count_unsent": request.app.state.relay.outbox.count_for_staff,
        "model_fault": container.model_fault.cause,
        "me": getattr(request.state, "member", None),
        "shop_name": settings.shop_name,
        "path": address.path,
        "here": address.remove_query_params("lang"),
        "csrf": getattr(request.state, "csrf", None),
        "link": link,
        "digest": digest,
    }
    html = storable(_TEMPLATES.get_template(name).render(shared | values))
    response = unless_cached(request, HTMLResponse(html, status))
    if not values.get("embed"):  # the widget's language is its site's, and no choice of the reader
        keep_choice(request, response, section, language)
    return response


def unless_cached(request: Request, response: Response) -> Response:
    """Return the response with an ETag, or a 304 if the browser has the same already."""
    etag = f'"{digest(bytes(response.body).decode())}"'
    if request.method == "GET" and etag in request.headers.get("if-none-match", ""):
        response = Response(None, 304)
    response.headers["ETag"] = etag
    return response


def came_from(request: Request) -> str:
    """Return the console page that the request came from, or else the inbox."""
    source = URL(request.headers.get("referer", ""))
    is_ours = source.path.startswith("/console/") and source.path != "/console/sign-in"
    return f"{source.path}?{source.query}".rstrip("?") if is_ours else link("queue")


def _writers(language: Language, time_zone: tzinfo) -> dict[str, Callable[..., str]]:
    """Return the functions with which a template writes messages and values in its language."""

    def when(at: datetime | str) -> str:
        at = datetime.fromisoformat(at) if isinstance(at, str) else at
        local = at.astimezone(time_zone)
        clock = format_skeleton("Hm", local, local.tzinfo, locale=language.locale)
        return f"{format_date(local, 'medium', language.locale)} {clock}"

    def day(day: date) -> str:
        return format_skeleton("MMMd", datetime.combine(day, time()), locale=language.locale)

    def label(prefix: str, name: str) -> str:
        """Write the message `prefix + name`, or the name itself if there is no such message."""
        return language.text(prefix + name) if shipped().has(prefix + name) else name

    def colleague(name: str) -> str:
        return language.text("console.the_owner") if name == SHARED_ACCOUNT else name

    return {
        "t": language.text,
        "when": when,
        "day": day,
        "amount": lambda amount, currency: language.show(Money(amount, currency)),
        "name_of": lambda other: other.locale.get_display_name(language.locale) or other.name,
        "label": label,
        "colleague": colleague,
    }
