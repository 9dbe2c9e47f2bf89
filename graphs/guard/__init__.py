"""What holds however the graph is run: the lock, the owner's check, and the input's checks."""
