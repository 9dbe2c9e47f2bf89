"""The shop's staff: their accounts, and the record of what they did."""
