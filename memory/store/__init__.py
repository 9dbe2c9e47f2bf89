"""Reading and writing one customer's records."""
