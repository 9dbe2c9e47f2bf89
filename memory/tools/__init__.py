"""The tools that let a model read and change one person's memory, and the checks on them."""
