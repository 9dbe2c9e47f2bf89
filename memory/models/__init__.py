"""Clients for chat models, from a name and the settings."""
