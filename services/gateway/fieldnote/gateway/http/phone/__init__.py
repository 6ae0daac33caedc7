"""What the farmer's app reads: in every language at once, so that one kept copy serves all."""
