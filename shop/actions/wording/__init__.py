"""Putting a change into words. The sentences are in the `action` section of the language files."""

from regulars.shop.actions.wording.refusal import Refusal
from regulars.shop.actions.wording.sentences import Wording

__all__ = ["Refusal", "Wording"]
