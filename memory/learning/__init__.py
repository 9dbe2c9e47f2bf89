"""Reflection: drawing facts, episodes and thoughts from turns, by a model or by rules."""

from pathlib import Path

from regulars.text.resources import templates

PROMPTS = templates(Path(__file__).parent / "prompts")
