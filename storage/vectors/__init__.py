"""The vector indexes. They hold no text, and every vector can be embedded again if lost."""
