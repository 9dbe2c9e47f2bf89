"""Checking what a language model writes, before a customer sees any of it."""
