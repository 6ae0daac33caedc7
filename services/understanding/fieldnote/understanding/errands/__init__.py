"""Watches, exports and what is remembered."""
