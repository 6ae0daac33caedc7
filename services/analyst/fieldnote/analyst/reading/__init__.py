"""Finds signals in text, by rules."""
