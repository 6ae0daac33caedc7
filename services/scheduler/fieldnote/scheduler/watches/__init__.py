"""Regions under watch."""
