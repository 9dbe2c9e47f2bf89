"""Long-term memory outside the database: the Store on Redis, and the way there and back."""
