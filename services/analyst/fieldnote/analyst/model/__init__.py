"""What a language model adds to a run, and the checks on it."""
