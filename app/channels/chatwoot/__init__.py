"""Chatwoot, as an agent bot. The bot has a conversation while its status is `pending`."""
