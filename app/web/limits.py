"""Middleware for every request: a limit on the body's size, and security headers."""

import asyncio

from fastapi import HTTPException, Request
from fastapi.responses import JSONResponse
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as AsgiMessage

from regulars.agent.settings import Settings
from regulars.app.web import pushes
from regulars.app.web.metrics import Metrics
from regulars.app.web.sign_ins import SignIns
from regulars.shop.importing.files.reading import MAX_BYTES, MB
from regulars.shop.photos import cleaning
from regulars.text.locales import Message

MOST_BYTES = 1 * MB
UPLOADS = "/console/data/"
PHOTOS = "/api/v1/photos"
CHATWOOT, MOST_FROM_CHATWOOT = "/channels/chatwoot", 32 * MB
"""Chatwoot's event for a mail holds the mail's body about a dozen times."""
_POLICY = (
    "default-src 'self'; img-src 'self' data: blob: https:; base-uri 'none'; form-action 'self'"
)


class RequestLimits:
    """ASGI middleware that limits bodies, adds the headers, and counts responses by status."""

    def __init__(
        self, app: ASGIApp, settings: Settings, sign_ins: SignIns, metrics: Metrics
    ) -> None:
        self._app = app
        self._settings = settings
        self._sign_ins = sign_ins
        self._metrics = metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request, received = Request(scope), 0
        max_bytes = await self._most_bytes(request)
        refusal = Message("error.request.too_large", most=max_bytes // MB)

        async def limited_receive() -> AsgiMessage:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > max_bytes:
                raise HTTPException(413, refusal)
            return message

        async def send_with_headers(message: AsgiMessage) -> None:
            if message["type"] == "http.response.start":
                self._metrics.requests.labels(message["status"]).inc()
                MutableHeaders(scope=message).update(self._headers(scope["path"]))
            await send(message)

        declared = request.headers.get("content-length", "0")
        too_large = declared.isdecimal() and int(declared) > max_bytes
        app = JSONResponse({"detail": refusal}, 413) if too_large else self._app
        return await app(scope, limited_receive, send_with_headers)

    async def _most_bytes(self, request: Request) -> int:
        """Return the limit for this request. Photos, mail and uploads get a higher one."""
        path = request.scope["path"]
        if path == PHOTOS:
            return cleaning.MOST_IN_A_MESSAGE * cleaning.MOST_BYTES + MB
        if path == CHATWOOT and self._settings.chatwoot_url:
            return MOST_FROM_CHATWOOT
        if path.startswith(UPLOADS) and await asyncio.to_thread(self._sign_ins.of, request):
            return MAX_BYTES + MB
        is_a_push = path.startswith(pushes.PREFIX) and pushes.has_the_key(request, self._settings)
        return MAX_BYTES if is_a_push else MOST_BYTES

    def _headers(self, path: str) -> dict[str, str]:
        """Return the security and caching headers for a path.

        Only the chat page may be framed, and only by the shop's own sites.
        """
        origins = self._settings.allowed_origins
        frame_ancestors = " ".join(["'self'", *origins]) if path == "/" else "'none'"
        is_static = path.startswith("/static/") or path == "/widget.js"
        return {
            "Content-Security-Policy": f"{_POLICY}; frame-ancestors {frame_ancestors}",
            "X-Content-Type-Options": "nosniff",
            "Referrer-Policy": "same-origin",
            "Cache-Control": "no-cache" if is_static else "no-store",
        }
