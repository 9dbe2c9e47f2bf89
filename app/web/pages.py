"""Rendering a page in the reader's language. Every value is escaped."""

from datetime import datetime
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from fastapi import Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from regulars.memory.language.resources import load_yaml
from regulars.memory.language.words import storable

DATA = Path(__file__).parent / "data"
LANGUAGES = ("en", "zh")

_TEXTS = {
    language: {
        part: {name: versions[at] for name, versions in texts.items()}
        for part, texts in load_yaml(DATA / "texts.yaml").items()
    }
    for at, language in enumerate(LANGUAGES)
}
_TEMPLATES = Environment(
    loader=FileSystemLoader(DATA / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def link(path: str, **query: str) -> str:
    return f"/console/{path}{'?' if query else ''}{urlencode(query)}"


def page(request: Request, name: str, status: int = 200, **values: Any) -> HTMLResponse:
    settings, language = request.app.state.site.settings, _language(request)
    other = LANGUAGES[language == "en"]

    def when(at: datetime) -> str:
        return f"{at.astimezone(settings.time_zone):%Y-%m-%d %H:%M}"

    shared = {
        "t": _TEXTS[language]["chat" if name == "chat.html" else "console"],
        "language": language,
        "other_language": f"?{urlencode({**request.query_params, 'lang': other})}",
        "shop_name": settings.shop_name,
        "path": request.url.path,
        "csrf": getattr(request.state, "csrf", None),
        "link": link,
        "when": when,
    }
    response = HTMLResponse(storable(_TEMPLATES.get_template(name).render(shared | values)), status)
    if "lang" in request.query_params:
        response.set_cookie("lang", language, max_age=365 * 24 * 3600, samesite="lax")
    return response


def _language(request: Request) -> str:
    wishes = (request.query_params.get("lang"), request.cookies.get("lang"))
    wish = next(filter(None, wishes), request.headers.get("accept-language", ""))
    return "zh" if wish.lower().startswith("zh") else "en"
