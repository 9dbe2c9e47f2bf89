"""The actions that Regulars comes with, one to a file."""
