"""Parsing Chinese and English with word lists, for when there is no language model."""
