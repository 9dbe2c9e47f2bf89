"""What the agent does only after a yes: proposing it, asking, and carrying it out once."""
