"""Taking in a user's own model."""
