"""Importing order exports."""
