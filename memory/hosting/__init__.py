"""Memory inside another program's agent: what the middleware shows, saves and keeps in state."""
