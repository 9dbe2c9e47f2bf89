"""Memory within a thread: the verbatim window, and the summary of what has left it."""
