"""Evidence becomes plain sentences."""
