"""The webhook that channels call. Messages are stored at once, and answered in the background."""

import asyncio

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import PlainTextResponse

from regulars.app.channels.channel import BadSignatureError, WebhookCall
from regulars.app.web.dependencies import RelayDep

router = APIRouter()


@router.api_route("/channels/{name}", methods=["GET", "POST"])
async def callback(name: str, request: Request, relay: RelayDep) -> Response:
    if name not in relay.channels:
        raise HTTPException(404, "That channel is not set up.")
    call = WebhookCall(request.method, request.query_params, request.headers, await request.body())
    try:
        return PlainTextResponse(await asyncio.to_thread(relay.receive, name, call))
    except BadSignatureError as error:
        raise HTTPException(401, str(error)) from None
