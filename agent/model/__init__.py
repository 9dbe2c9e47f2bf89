"""Calling the model for a turn's next message, streaming it, and coping when it fails."""
