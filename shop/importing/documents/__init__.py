"""A shop's documents, as passages that are short enough to search and quote."""
