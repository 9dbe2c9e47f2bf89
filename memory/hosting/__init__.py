"""Memory for a host's own agent: building its prompts, saving its turns and tracking its runs."""
