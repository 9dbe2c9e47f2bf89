"""A shop's documents, as passages that are short enough to search and quote."""

from regulars.tools.knowledge.documents.reading import SUFFIXES, read_document
from regulars.tools.knowledge.documents.sections import Section

__all__ = ["SUFFIXES", "Section", "read_document"]
