"""Answers about watches, exports and what is remembered."""
