"""Reading the files that a merchant hands in."""
