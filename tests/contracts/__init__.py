"""One suite for each seam, which every implementation of it must pass."""
