"""The market analyst: sources, signals, and beliefs over time."""
