"""Scenes and regions, read from files as users have them. Every upload is untrusted."""
