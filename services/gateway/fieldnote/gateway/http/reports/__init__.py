"""A conversation as one page that needs nothing else."""
