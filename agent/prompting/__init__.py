"""The text that code writes: the prompt for the model, and notices for the customer."""
