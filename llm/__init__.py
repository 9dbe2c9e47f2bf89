"""Language models: their clients, failures and budget, and the narrow questions put to them."""
