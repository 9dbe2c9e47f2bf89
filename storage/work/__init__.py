"""Background jobs, the worker that runs them, and the locks that processes share."""
