"""The nodes of the support graph, one to a file."""
