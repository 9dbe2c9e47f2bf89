"""The Redis Store for long-term memory, and moving memories to and from it."""
