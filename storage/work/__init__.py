"""Queued work, the worker that runs it, and the locks that processes share."""
