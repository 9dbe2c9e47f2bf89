"""The routes with no sign-in: the chat page, its widget, the API's docs, health and metrics."""

import ipaddress
import json

import anyio.to_thread
from fastapi import APIRouter, HTTPException, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from regulars.app.web.api.visitors import DEMO_TOKENS
from regulars.app.web.dependencies import (
    LanguagesDep,
    MetricsDep,
    ModelDep,
    OperationsDep,
    SignInsDep,
)
from regulars.app.web.page_language import choose_language, languages_for
from regulars.app.web.pages import DATA, page, unless_cached
from regulars.app.web.rate_limiter import address_of
from regulars.shop.demo import CUSTOMERS
from regulars.storage.errors import StorageError
from regulars.text.locales import SOURCE

HEALTH_SECONDS = 3

_WIDGET = (DATA / "widget.js").read_text("utf-8")

router = APIRouter(tags=["Operations"])


@router.get("/", include_in_schema=False)
def chat_page(
    request: Request, operations: OperationsDep, model: ModelDep, embed: bool = False
) -> Response:
    demo = DEMO_TOKENS if operations.serves_demo() else {}
    return page(
        request,
        "chat.html",
        demo=demo,
        demo_customer=lambda code: CUSTOMERS.get(code, CUSTOMERS[SOURCE]),
        embed=embed,
        built_in=model is None,
    )


@router.get("/widget.js", include_in_schema=False)
def widget(request: Request, languages: LanguagesDep) -> Response:
    """The script, with its few texts in every language, since only it knows its page's."""
    offered = languages_for("chat", languages)
    readers = choose_language(request, "chat", offered, languages.shop_code)
    texts = {language.code: language.section("widget") for language in offered}
    served = {"texts": texts, "readersLanguage": readers.code}
    script = _WIDGET.replace("FROM_THE_SERVER", json.dumps(served))
    response = unless_cached(request, Response(script, media_type="text/javascript"))
    response.headers["Vary"] = "Accept-Language, Cookie"
    return response


@router.get("/docs", include_in_schema=False)
def docs(request: Request) -> Response:
    return page(request, "api.html", api=request.app.openapi())


@router.get("/health")
async def health(operations: OperationsDep) -> dict[str, str]:
    """200 while a turn could be saved: the database and Redis answer, and the disk has room."""
    check = operations.check_database
    own_thread = anyio.CapacityLimiter(1)  # so that it does not queue behind other routes
    with anyio.move_on_after(HEALTH_SECONDS):
        await anyio.to_thread.run_sync(check, abandon_on_cancel=True, limiter=own_thread)
        return {"status": "ok"}
    raise StorageError(f"The database or Redis did not answer within {HEALTH_SECONDS} seconds.")


@router.get("/metrics")
def metrics(request: Request, sign_ins: SignInsDep, app_metrics: MetricsDep) -> Response:
    """For Prometheus. From another machine, give the staff's password as a bearer token."""
    password = request.headers.get("authorization", "").removeprefix("Bearer ")
    if not (_is_local(request) or sign_ins.authenticate_member(request, password)):
        raise HTTPException(401, "Give the staff's password as a bearer token.")
    return Response(generate_latest(app_metrics.registry), media_type=CONTENT_TYPE_LATEST)


def _is_local(request: Request) -> bool:
    """Whether the request came from this machine, and not through a proxy."""
    try:
        local = ipaddress.ip_address(address_of(request)).is_loopback
    except ValueError:
        return False
    return local and not {"x-forwarded-for", "forwarded", "x-real-ip"} & set(request.headers)
