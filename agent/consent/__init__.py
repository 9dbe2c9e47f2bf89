"""Deciding whether a customer's message agrees to the changes that they were asked to confirm."""

from regulars.agent.consent.grammar import ParsedAnswer, read_answer
from regulars.agent.consent.phrases import AskedChange
from regulars.agent.consent.reader import AnswerReader

__all__ = ["AnswerReader", "AskedChange", "ParsedAnswer", "read_answer"]
