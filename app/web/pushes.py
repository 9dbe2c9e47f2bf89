"""The routes by which a shop's own system pushes its orders and stock, under a key of their own."""

import asyncio
import hmac
import re
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from fastapi import APIRouter, Depends, HTTPException, Request

from regulars.agent.settings import Settings
from regulars.app.web.dependencies import CatalogDep, OperationsDep, SettingsDep
from regulars.shop.catalog.stock_levels import Level
from regulars.shop.importing.options import Options
from regulars.storage.errors import InputError

PREFIX = "/shop/v1"
_STATUS_OPTION = re.compile(r"Say what it means with --status .{0,400}? (?=\(\w+, )")


def has_the_key(request: Request, settings: Settings) -> bool:
    key, given = settings.push_key, request.headers.get("authorization", "")
    wanted = f"Bearer {key.get_secret_value()}" if key else None
    return bool(wanted and hmac.compare_digest(given.encode(errors="replace"), wanted.encode()))


def _the_shop_only(request: Request, settings: SettingsDep) -> None:
    if not has_the_key(request, settings):
        raise HTTPException(401, "Give REGULARS_PUSH_KEY as a bearer token.")


router = APIRouter(prefix=PREFIX, dependencies=[Depends(_the_shop_only)])


@router.post("/orders")
async def orders(
    request: Request,
    settings: SettingsDep,
    operations: OperationsDep,
    dry_run: bool = False,
    overwrite: bool = False,
) -> dict[str, Any]:
    """The body is a file that `regulars orders import` takes, which is true as of now."""
    kind = "csv" if "csv" in request.headers.get("content-type", "") else "json"
    options = Options(
        zone=settings.time_zone,
        shop_currency=settings.currency,
        dry_run=dry_run,
        overwrite=overwrite,
    )

    def import_(body: bytes) -> dict[str, Any]:
        with TemporaryDirectory(prefix="regulars-upload-") as folder:
            path = Path(folder, f"orders.{kind}")
            path.write_bytes(body)
            try:
                return asdict(operations.import_orders([path], options))
            except InputError as error:
                raise InputError(_STATUS_OPTION.sub("Send one of ", str(error))) from None

    return await asyncio.to_thread(import_, await request.body())


@router.post("/stock")
def stock(levels: list[Level], catalog: CatalogDep, operations: OperationsDep) -> dict[str, int]:
    if catalog.is_live():
        raise InputError("Customers are shown a live catalogue, which has its own stock.")
    return {"updated": operations.set_stock(levels)}
