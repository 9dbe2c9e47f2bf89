"""The tools by which a customer sees and controls their own memory."""
