"""What the shop holds of an order, what it has promised, and what can be refunded."""
