"""Talking to a language model: choosing it, asking it, and coping when it fails."""
