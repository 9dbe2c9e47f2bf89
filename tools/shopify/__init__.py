"""A live shop on Shopify's Admin GraphQL API."""

from regulars.tools.shopify.addresses import parse_address
from regulars.tools.shopify.errors import ShopifyError
from regulars.tools.shopify.shop import ShopifyShop, open_shopify

__all__ = ["ShopifyError", "ShopifyShop", "open_shopify", "parse_address"]
