"""Finding the memories that bear on a message, and choosing those that a prompt shows."""
