"""The routes by which a shop's own system pushes orders and stock, with `REGULARS_PUSH_KEY`."""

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
from regulars.shop.catalog.stock_levels import StockLevel
from regulars.shop.importing.options import Options
from regulars.storage.errors import InputError

PREFIX = "/shop/v1"
_STATUS_OPTION = re.compile(r"Say what it means with --status .{0,400}? (?=\(\w+, )")
"""The importer's advice to use --status, which is reworded here, where there is no such option."""


def has_the_key(request: Request, settings: Settings) -> bool:
    """Whether the request has the push key as its bearer token."""
    key, header = settings.push_key, request.headers.get("authorization", "")
    expected = f"Bearer {key.get_secret_value()}" if key else None
    return bool(
        expected and hmac.compare_digest(header.encode(errors="replace"), expected.encode())
    )


def _require_push_key(request: Request, settings: SettingsDep) -> None:
    if not has_the_key(request, settings):
        raise HTTPException(401, "Give REGULARS_PUSH_KEY as a bearer token.")


router = APIRouter(prefix=PREFIX, dependencies=[Depends(_require_push_key)])


@router.post("/orders")
async def orders(
    request: Request,
    settings: SettingsDep,
    operations: OperationsDep,
    dry_run: bool = False,
    overwrite: bool = False,
) -> dict[str, Any]:
    """Import the body, a CSV or JSON file as for `regulars orders import`, as current now."""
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
def stock(
    levels: list[StockLevel], catalog: CatalogDep, operations: OperationsDep
) -> dict[str, int]:
    if catalog.is_live():
        raise InputError("Customers are shown a live catalogue, which has its own stock.")
    return {"updated": operations.set_stock(levels)}
