"""Encryption: the master key, and the keys of each customer and thread."""
