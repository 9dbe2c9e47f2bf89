"""Actions: changes that the model proposes, the customer confirms, and code carries out once."""
