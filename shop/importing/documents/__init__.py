"""Splitting a shop's documents into passages that are short enough to search and quote."""
