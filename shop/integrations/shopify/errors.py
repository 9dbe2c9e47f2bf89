"""Shopify's failures, split by whether the request may have run."""

from regulars.storage.errors import RegularsError


class ShopifyError(RegularsError):
    """Shopify failed. Unless this is a `NotRunError`, the request may have run."""


class NotRunError(ShopifyError):
    """The request never arrived, or was turned away before it ran."""


class ShopifyTimeoutError(ShopifyError, TimeoutError):
    """Shopify took too long, and may still be at work."""
