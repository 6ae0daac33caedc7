"""What an operator sees of the installation, and does about it."""
