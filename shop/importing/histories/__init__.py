"""Importing customers' history from other systems: mem0's memories and a helpdesk's chats."""
