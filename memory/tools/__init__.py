"""The tools by which a model reads and changes one person's memory, with their guards."""
