"""The checks around every run of the graph: the thread's lock, its owner, and the input."""
