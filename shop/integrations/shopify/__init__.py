"""A live shop on Shopify's Admin GraphQL API."""

from regulars.shop.integrations.shopify.addresses import parse_address
from regulars.shop.integrations.shopify.errors import ShopifyError
from regulars.shop.integrations.shopify.shop import ShopifyShop, open_shopify

__all__ = ["ShopifyError", "ShopifyShop", "open_shopify", "parse_address"]
