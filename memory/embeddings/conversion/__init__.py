"""Turning a model from the hub into the files that the local embedder loads. It happens once."""
