"""The shop's policies and products: reading them from files, and searching them."""
