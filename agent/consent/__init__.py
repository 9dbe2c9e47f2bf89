"""Whether a customer's message agrees to the changes that they were asked to confirm."""

from regulars.agent.consent.phrases import Asked
from regulars.agent.consent.reading import Reading, read_answer

__all__ = ["Asked", "Reading", "read_answer"]
