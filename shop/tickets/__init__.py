"""What is passed to staff: tickets, hand-offs, and the webhook that announces them."""
