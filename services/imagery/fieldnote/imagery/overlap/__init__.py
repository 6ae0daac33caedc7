"""Results laid over each other, or on one map."""
