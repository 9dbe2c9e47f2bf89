"""Forgetting, on request and with time."""
