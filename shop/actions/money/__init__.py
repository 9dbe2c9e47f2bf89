"""What was paid for an order, what the shop has promised, and what can still be refunded."""
