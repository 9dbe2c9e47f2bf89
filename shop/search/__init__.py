"""Searching pages and products, by keyword and by meaning."""
