"""A live shop on Shopify's Admin GraphQL API."""

from regulars.tools.integrations.shopify.addresses import parse_address
from regulars.tools.integrations.shopify.errors import ShopifyError
from regulars.tools.integrations.shopify.shop import ShopifyShop, open_shopify

__all__ = ["ShopifyError", "ShopifyShop", "open_shopify", "parse_address"]
