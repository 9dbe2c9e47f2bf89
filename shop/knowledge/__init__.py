"""The shop's help pages: storing them, searching them, and keeping out personal data."""
