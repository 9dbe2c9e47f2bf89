"""The entry points for people: the command line, the web and the messaging channels."""
