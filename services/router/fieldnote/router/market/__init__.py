"""Requests about markets, which the analyst and the scheduler carry out."""
