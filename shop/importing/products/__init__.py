"""Reading products from a merchant's files."""
