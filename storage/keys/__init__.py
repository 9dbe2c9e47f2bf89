"""Encryption: the master key, and each customer's own."""
