"""Trying the agent on scripted conversations."""
