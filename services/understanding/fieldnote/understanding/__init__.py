"""Text and context become a typed request, or a question back."""
