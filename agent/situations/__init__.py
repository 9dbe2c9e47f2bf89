"""Special cases of a turn, one to a file: detecting it, its line of prompt, and its note."""
