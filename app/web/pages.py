"""Rendering a page in the reader's language. Every value is escaped."""

from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from fastapi import Request, Response
from fastapi.datastructures import URL
from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from regulars.app.web.translation import translated
from regulars.storage.ids import digest
from regulars.text.resources import load_yaml
from regulars.text.words import storable

DATA = Path(__file__).parent / "data"
LANGUAGES = ("en", "zh")

_TEXTS = {
    language: {
        part: {name: versions[index] for name, versions in texts.items()}
        for part, texts in load_yaml(DATA / "texts.yaml").items()
    }
    for index, language in enumerate(LANGUAGES)
}
"""The pages' texts, as `[language][part][name]`.

texts.yaml lists each in the order of `LANGUAGES`.
"""
_TEMPLATES = Environment(
    loader=FileSystemLoader(DATA / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.tests["holds_line"] = lambda text, line: line in text.splitlines()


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
    settings, language = request.app.state.container.settings, _language(request)
    address = URL(here or f"{request.url.path}?{request.url.query}").remove_query_params("done")
    texts = _TEXTS[language]["chat" if name == "chat.html" else "console"]

    def when(at: datetime | str) -> str:
        at = datetime.fromisoformat(at) if isinstance(at, str) else at
        return f"{at.astimezone(settings.time_zone):%Y-%m-%d %H:%M}"

    shared = {
        "t": texts,
        "language": language,
        "other_language": address.include_query_params(lang="zh" if language == "en" else "en"),
        "at_page": lambda number: address.include_query_params(page=number),
        "done": texts.get(f"done_{request.query_params.get('done')}"),
        "form_error": None,
        "translated": partial(translated, language=language),
        "channels": list(request.app.state.relay.channels),
        "count_unsent": request.app.state.relay.outbox.count_for_staff,
        "me": getattr(request.state, "member", None),
        "shop_name": settings.shop_name,
        "path": address.path,
        "here": address.remove_query_params("lang"),
        "csrf": getattr(request.state, "csrf", None),
        "link": link,
        "when": when,
    }
    html = storable(_TEMPLATES.get_template(name).render(shared | values))
    etag = {"ETag": f'"{digest(html)}"'}
    is_cached = request.method == "GET" and etag["ETag"] in request.headers.get("if-none-match", "")
    response = Response(None, 304, etag) if is_cached else HTMLResponse(html, status, etag)
    if "lang" in request.query_params:
        response.set_cookie("lang", language, max_age=365 * 24 * 3600, samesite="lax")
    return response


def came_from(request: Request) -> str:
    """Return the console page that the request came from, or else the inbox."""
    source = URL(request.headers.get("referer", ""))
    is_ours = source.path.startswith("/console/") and source.path != "/console/sign-in"
    return f"{source.path}?{source.query}".rstrip("?") if is_ours else link("queue")


def _language(request: Request) -> str:
    """Choose the language from `?lang=`, else the cookie, else the browser's preference."""
    preferred = (
        request.query_params.get("lang")
        or request.cookies.get("lang")
        or request.headers.get("accept-language", "")
    )
    return "zh" if preferred.lower().startswith("zh") else "en"
