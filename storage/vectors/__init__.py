"""Where vectors are kept. They hold no text, and can all be made again."""
