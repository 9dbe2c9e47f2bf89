"""Turning text into vectors, locally or through a provider."""
