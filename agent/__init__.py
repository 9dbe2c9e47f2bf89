"""The agent: its state, its nodes, its prompt and its chat models. Nothing here is public."""
