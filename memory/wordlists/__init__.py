"""Reading Chinese and English by word lists, for when there is no language model."""
