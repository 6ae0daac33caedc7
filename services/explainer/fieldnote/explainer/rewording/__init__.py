"""A language model may say an answer in other words, and never say anything else."""
