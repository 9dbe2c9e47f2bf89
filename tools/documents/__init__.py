"""A shop's documents, as passages that are short enough to search and quote."""

from regulars.tools.documents.reading import SUFFIXES, read_document
from regulars.tools.documents.sections import Section

__all__ = ["SUFFIXES", "Section", "read_document"]
