"""HTTP, keys and roles, and the life of each turn."""
