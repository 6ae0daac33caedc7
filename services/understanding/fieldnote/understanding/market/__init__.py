"""Turns about markets: what they ask, and of which topic."""
