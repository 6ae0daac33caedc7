"""Answers about markets. Every figure, date and quote in them comes from the analyst."""
