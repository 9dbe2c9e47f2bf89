"""Orders: the interface that a shop implements, the home's own copies, and who may see them."""
