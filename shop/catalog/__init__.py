"""The shop's products: where they come from, finding them, and whom they suit."""
