"""tau2's retail tasks, through the real graph. `__main__.py` says how to run them."""
