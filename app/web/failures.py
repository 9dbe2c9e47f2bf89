"""Turning exceptions into HTTP responses. Errors that only an operator can fix go to the log."""

import asyncio
import logging
from http import HTTPStatus

from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from sqlalchemy.exc import DataError, OperationalError
from starlette.exceptions import HTTPException as AnyHTTPException

from regulars.app.web.pages import came_from, page
from regulars.graphs.identity import BadTokenError
from regulars.graphs.turns import KeyReusedError
from regulars.storage.errors import InputError, NotYourThreadError, RegularsError, one_line
from regulars.text.locales import Message, message_of

log = logging.getLogger(__name__)

NO_THREAD = Message("error.request.no_such_conversation")


def as_http_error(error: Exception) -> AnyHTTPException:
    """Return the HTTP error for an exception. A server's fault is logged, and becomes a 503."""
    if isinstance(error, DataError):
        return HTTPException(422, Message("error.request.unstorable_id"))
    if isinstance(error, AnyHTTPException):
        return error
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        return HTTPException(422, f"{'.'.join(map(str, first['loc']))}: {first['msg']}.")
    if isinstance(error, NotYourThreadError):
        return HTTPException(404, NO_THREAD)
    if isinstance(error, KeyReusedError):
        return HTTPException(409, message_of(error))
    if isinstance(error, InputError):
        return HTTPException(401 if isinstance(error, BadTokenError) else 422, message_of(error))
    is_expected = isinstance(error, RegularsError | OperationalError)
    log.error("A request failed: %s", one_line(error), exc_info=None if is_expected else error)
    return HTTPException(503, Message("error.request.unavailable"))


def add_error_handlers(app: FastAPI) -> None:
    """Install the exception handlers: an error page for the console, and JSON elsewhere."""

    async def answer(request: Request, error: Exception) -> Response:
        failure = as_http_error(error)
        if request.url.path.startswith("/console") and failure.status_code >= 400:
            back = came_from(request)
            status, detail = failure.status_code, failure.detail
            if detail == HTTPStatus.NOT_FOUND.phrase:  # no route has that path
                detail = Message("error.console.no_such_page")
            return await asyncio.to_thread(
                page, request, "failure.html", status, here=back, back=back, detail=detail
            )
        if request.url.path.startswith("/channels/") and failure.status_code == 503:
            failure = HTTPException(500, failure.detail)  # Chatwoot retries a 500, but not a 503
        detail = failure.detail.encode(errors="replace").decode()
        return JSONResponse({"detail": detail}, failure.status_code, failure.headers)

    for kind in (
        AnyHTTPException,
        RequestValidationError,
        RegularsError,
        OperationalError,
        DataError,
    ):
        app.add_exception_handler(kind, answer)
