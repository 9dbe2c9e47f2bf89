"""Finding the memories that are relevant to a message, and choosing which a prompt shows."""
