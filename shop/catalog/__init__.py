"""The shop's products: where they are stored, searching them, and whether they suit a customer."""
